//! Reads a contest, a problem or a roster from a tree of files, with remarks for the user. Pure: no I/O and no clock.
//!
//! A contest is a folder with `contest.toml`, and a folder for each problem with its statement and tests.
//! Readers note a fault and go on, so that the user learns of all faults at once.

mod contest;
mod encoding;
mod files;
mod jury_programs;
mod manifest;
mod materials;
mod package;
mod problem;
mod remarks;
mod replacement;
pub(crate) mod roster;
mod test_files;
mod test_reader;
#[cfg(test)]
mod tests;
mod times;
mod update;
mod words;

pub(crate) use self::{
    contest::{ImportedContest, read_contest},
    encoding::{ContestEncoding, ENCODING_REMEDY, encoding_named},
    files::{EntryKind, FileTree},
    jury_programs::{JuryProgram, find_jury_programs},
    problem::{NewProblem, SettingFiles, TestSource, blank_problem, read_problem, read_problem_update},
    remarks::{BadFile, Imported, Refusal},
    replacement::{CurrentProblem, KeptOptions, Replacement, read_replacement},
    test_files::test_inputs,
    test_reader::TestSettings,
    times::{When, parse_length},
    update::{ContestUpdate, CurrentContest, Difference, ProblemUpdate, plan_update},
    words::{LanguageTable, parse_size, split_names},
};

/// What the caller supplies for reading contests and problems.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub files: &'a dyn FileTree,
    pub languages: &'a dyn LanguageTable,
    /// The contest's encoding. When a manifest is read, the manifest's encoding replaces it.
    pub encoding: ContestEncoding,
    /// Called before each test is checked, which may take the solver a while.
    pub on_progress: &'a dyn Fn(Progress),
}

pub(crate) struct Progress<'a> {
    pub problem_id: &'a str,
    pub tests_checked: usize,
    pub test_count: usize,
}
