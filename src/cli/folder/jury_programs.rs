//! Finds the jury's programs in a problem's `submissions` folder, which are sorted by the verdict that they should get.

use std::path::{Path, PathBuf};

use super::{
    file_names::{file_name, list_folder},
    remarks::Remarks,
};
use crate::wire::v1::Verdict;

const WRONG: &[Verdict] = &[Verdict::WrongAnswer, Verdict::Incomplete, Verdict::Malformed];
/// Kattis has no verdict for memory, and counts it as an error at run time.
const CRASHED: &[Verdict] = &[Verdict::RuntimeError, Verdict::MemoryLimit];
const TOO_COSTLY: &[Verdict] = &[Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::RuntimeError];
const REJECTED: &[Verdict] = &[
    Verdict::WrongAnswer,
    Verdict::Incomplete,
    Verdict::Malformed,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::RuntimeError,
    Verdict::OutputLimit,
];
const PARTIALLY_ACCEPTED: &str = "partially_accepted";

/// The first seven are the Kattis format's.
const FOLDERS: [Expectation; 10] = [
    Expectation { folder: "accepted", verdicts: &[Verdict::Accepted] },
    Expectation { folder: "wrong_answer", verdicts: WRONG },
    Expectation { folder: "time_limit_exceeded", verdicts: &[Verdict::TimeLimit] },
    Expectation { folder: "run_time_error", verdicts: CRASHED },
    Expectation { folder: "brute_force", verdicts: TOO_COSTLY },
    Expectation { folder: "rejected", verdicts: REJECTED },
    Expectation { folder: PARTIALLY_ACCEPTED, verdicts: REJECTED },
    Expectation { folder: "memory_limit_exceeded", verdicts: &[Verdict::MemoryLimit] },
    Expectation { folder: "output_limit_exceeded", verdicts: &[Verdict::OutputLimit] },
    Expectation { folder: "compile_error", verdicts: &[Verdict::CompileError] },
];

#[derive(Clone, Copy)]
pub(crate) struct Expectation {
    pub folder: &'static str,
    verdicts: &'static [Verdict],
}

impl Expectation {
    /// `points` is unset where the scoring gives none for a part.
    pub fn is_met_by(self, verdict: Verdict, points: Option<u32>) -> bool {
        let lacks_points = self.folder == PARTIALLY_ACCEPTED && points == Some(0);
        self.verdicts.contains(&verdict) && !lacks_points
    }
}

pub(crate) struct JuryProgram {
    pub path: PathBuf,
    pub expectation: Expectation,
}

pub(crate) fn find_jury_programs(problem_folder: &Path, remarks: &mut Remarks) -> Vec<JuryProgram> {
    let mut programs = Vec::new();
    for folder in list_folder(&problem_folder.join("submissions")).unwrap_or_default() {
        if !folder.is_dir() {
            remarks.warn(&folder, "is not read; only the programs in folders such as `accepted` are");
            continue;
        }
        let name = file_name(&folder).to_lowercase().replace(['-', ' '], "_");
        let Some(&expectation) = FOLDERS.iter().find(|known| known.folder == name) else {
            let known = FOLDERS.map(|known| known.folder).join(", ");
            remarks.add_fault(&folder, format!("names no verdict; the names are {known}"));
            continue;
        };
        match list_folder(&folder) {
            Ok(paths) => {
                let files = paths.into_iter().filter_map(|path| only_file_of(path, remarks));
                programs.extend(files.map(|path| JuryProgram { path, expectation }));
            }
            Err(error) => remarks.add_fault(&folder, error),
        }
    }
    programs
}

/// In a Kattis package a program may be a folder of files.
fn only_file_of(program: PathBuf, remarks: &mut Remarks) -> Option<PathBuf> {
    if !program.is_dir() {
        return Some(program);
    }
    match &list_folder(&program).unwrap_or_default()[..] {
        [file] if file.is_file() => Some(file.clone()),
        _ => {
            remarks.warn(&program, "is not run, since a program here is one file");
            None
        }
    }
}
