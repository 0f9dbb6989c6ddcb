//! Reads a contest, a problem or a roster from a tree of files, with remarks for the user. Pure: no I/O and no clock.
//!
//! A contest is a folder with `contest.toml`, and a folder for each problem with its statement and tests.
//! Readers note a fault and go on, so that the user learns of all faults at once.

mod contest;
mod encoding;
mod files;
mod folder;
mod folder_contents;
mod judging;
mod jury_programs;
mod large_files;
mod manifest;
mod materials;
mod package;
mod polygon;
mod problem;
mod remarks;
mod replacement;
pub(crate) mod roster;
mod template;
mod test_files;
mod test_reader;
mod test_source;
#[cfg(test)]
mod tests;
mod times;
mod update;
mod words;
mod zip;

use std::io;

pub(crate) use self::{
    contest::{ImportedContest, Overrides, read_contest, read_contest_or_package},
    encoding::{ContestEncoding, ENCODING_REMEDY, encoding_named},
    files::{EntryKind, FileTree, ReadStream},
    folder::is_package,
    judging::JudgingChoices,
    jury_programs::JuryProgram,
    problem::{NewProblem, SettingFiles, blank_problem, read_problem, read_problem_update},
    remarks::{BadFile, Imported, Refusal},
    replacement::{CurrentProblem, KeptOptions, Replacement, read_replacement},
    template::Template,
    test_source::{TestSettings, TestSource},
    times::{When, parse_length},
    update::{ContestUpdate, CurrentContest, Difference, ProblemUpdate, plan_update},
    words::{parse_size, split_names, warnings_of_unknown_languages},
    zip::NamedZip,
};
use crate::contest::{ChunkDigest, Judging, Program};

/// What the caller supplies for reading contests and problems.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub files: &'a dyn FileTree,
    pub machine: &'a dyn Machine,
    /// The contest's encoding. When a manifest is read, the manifest's encoding replaces it.
    pub encoding: ContestEncoding,
    /// Called before each test is checked, which may take the solver a while.
    pub on_progress: &'a dyn Fn(Progress),
}

/// Returns a solution's output on an input, or why there is none.
pub(crate) type Solve = Box<dyn Fn(Vec<u8>) -> Result<Vec<u8>, String>>;

/// What an import needs done, besides the reading of files.
pub(crate) trait Machine {
    /// Keeps a chunk of a large file, to be uploaded with the problem.
    fn keep_chunk(&self, content: &[u8]) -> io::Result<ChunkDigest>;

    fn build_solution(&self, program: Program, judging: &Judging) -> Result<Solve, String>;
}

pub(crate) struct Progress<'a> {
    pub problem_id: &'a str,
    pub tests_checked: usize,
    pub test_count: usize,
}
