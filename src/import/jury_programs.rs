//! Finds the jury's programs in a problem's `submissions` folder, where each subfolder names an expected verdict.

use std::path::{Path, PathBuf};

use super::{
    Context,
    files::{FileTree, file_name},
    polygon::{PolygonPackage, Solution},
    remarks::Remarks,
};
use crate::{contest::Verdict, format::escape};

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
const ACCEPTED: &str = "accepted";
const PARTIALLY_ACCEPTED: &str = "partially_accepted";

/// The subfolders of `submissions`. The first seven come from the Kattis format.
const FOLDERS: [Expectation; 10] = [
    Expectation { folder: ACCEPTED, verdicts: &[Verdict::Accepted] },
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
    pub verdicts: &'static [Verdict],
}

impl Expectation {
    /// Whether a program got the expected result. `points` is `None` if the scoring rule has no partial points.
    pub fn is_met_by(self, verdict: Verdict, points: Option<u32>) -> bool {
        let lacks_points = self.folder == PARTIALLY_ACCEPTED && points == Some(0);
        self.verdicts.contains(&verdict) && !lacks_points
    }
}

#[derive(Clone)]
pub(crate) struct JuryProgram {
    pub path: PathBuf,
    pub expectation: Expectation,
}

impl JuryProgram {
    pub fn is_to_be_accepted(&self) -> bool {
        self.expectation.folder == ACCEPTED
    }
}

/// Finds the programs in a problem's `submissions`, and those that its `problem.xml` lists.
pub(super) fn find_jury_programs(
    context: Context,
    problem_folder: &Path,
    remarks: &mut Remarks,
) -> Vec<JuryProgram> {
    let mut programs = programs_in_folders(context.files, problem_folder, remarks);
    let solutions = PolygonPackage::with(context, problem_folder, &mut Remarks::default(), |package, _| {
        package.solutions()
    });
    for Solution { path, tag } in solutions.unwrap_or_default() {
        let folder = match tag.as_str() {
            "main" => ACCEPTED,
            "presentation-error" => "wrong_answer",
            "time-limit-exceeded-or-memory-limit-exceeded" => "brute_force",
            other => other,
        };
        match expectation_named(folder) {
            Some(expectation) => programs.push(JuryProgram { path, expectation }),
            None => remarks
                .warn(&path, format!("is not run, since its tag `{}` names no one verdict", escape(&tag))),
        }
    }
    programs
}

fn expectation_named(name: &str) -> Option<Expectation> {
    let name = name.to_lowercase().replace(['-', ' '], "_");
    FOLDERS.into_iter().find(|known| known.folder == name)
}

fn programs_in_folders(
    files: &dyn FileTree,
    problem_folder: &Path,
    remarks: &mut Remarks,
) -> Vec<JuryProgram> {
    let mut programs = Vec::new();
    for folder in files.list(&problem_folder.join("submissions")).unwrap_or_default() {
        if !files.has_folder(&folder) {
            remarks.warn(&folder, "is not read; only the programs in folders such as `accepted` are");
            continue;
        }
        let Some(expectation) = expectation_named(&file_name(&folder)) else {
            let known = FOLDERS.map(|known| known.folder).join(", ");
            remarks.warn(
                &folder,
                format!("names no verdict, so its programs are not run; the names are {known}"),
            );
            continue;
        };
        match files.list(&folder) {
            Ok(paths) => {
                let sources = paths.into_iter().filter_map(|path| only_file_of(files, path, remarks));
                programs.extend(sources.map(|path| JuryProgram { path, expectation }));
            }
            Err(error) => remarks.warn(&folder, error),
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
