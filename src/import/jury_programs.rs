//! Finds the jury's programs in a problem's `submissions` folder, where each subfolder names an expected verdict.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    files::{FileTree, file_name},
    remarks::{Imported, Remarks},
};
use crate::contest::Verdict;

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

/// The subfolders of `submissions`. The first seven come from the Kattis format.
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
    /// Whether a program got the expected result. `points` is `None` if the scoring rule has no partial points.
    pub fn is_met_by(self, verdict: Verdict, points: Option<u32>) -> bool {
        let lacks_points = self.folder == PARTIALLY_ACCEPTED && points == Some(0);
        self.verdicts.contains(&verdict) && !lacks_points
    }
}

pub(crate) struct JuryProgram {
    pub problem_id: String,
    pub problem_folder: PathBuf,
    pub path: PathBuf,
    pub expectation: Expectation,
}

/// Finds the programs of every problem. `problem_folders` is keyed by problem id.
pub(crate) fn find_jury_programs(
    files: &dyn FileTree,
    contest_folder: &Path,
    problem_folders: &BTreeMap<String, PathBuf>,
) -> Imported<Vec<JuryProgram>> {
    Remarks::collect(contest_folder.display(), |remarks| {
        Ok(problem_folders.iter().flat_map(|(id, folder)| programs_of(files, id, folder, remarks)).collect())
    })
}

fn programs_of(
    files: &dyn FileTree,
    problem_id: &str,
    problem_folder: &Path,
    remarks: &mut Remarks,
) -> Vec<JuryProgram> {
    let mut programs = Vec::new();
    for folder in files.list(&problem_folder.join("submissions")).unwrap_or_default() {
        if !files.has_folder(&folder) {
            remarks.warn(&folder, "is not read; only the programs in folders such as `accepted` are");
            continue;
        }
        let name = file_name(&folder).to_lowercase().replace(['-', ' '], "_");
        let Some(&expectation) = FOLDERS.iter().find(|known| known.folder == name) else {
            let known = FOLDERS.map(|known| known.folder).join(", ");
            remarks.fault(&folder, format!("names no verdict; the names are {known}"));
            continue;
        };
        match files.list(&folder) {
            Ok(paths) => {
                let sources = paths.into_iter().filter_map(|path| only_file_of(files, path, remarks));
                programs.extend(sources.map(|path| JuryProgram {
                    problem_id: problem_id.to_owned(),
                    problem_folder: problem_folder.to_owned(),
                    path,
                    expectation,
                }));
            }
            Err(error) => remarks.fault(&folder, error),
        }
    }
    programs
}

/// Returns the program's source file. In a Kattis package a program may be a folder, which must hold just one file.
fn only_file_of(files: &dyn FileTree, program: PathBuf, remarks: &mut Remarks) -> Option<PathBuf> {
    if !files.has_folder(&program) {
        return Some(program);
    }
    match &files.list(&program).unwrap_or_default()[..] {
        [file] if files.has_file(file) => Some(file.clone()),
        _ => {
            remarks.warn(&program, "is not run, since a program here is one file");
            None
        }
    }
}
