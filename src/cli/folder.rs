//! Runs imports on the files on disk and prints their remarks.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::disk::Disk;
use super::terminal::{
    failure::bad_input,
    output::{escape_controls, note},
    progress,
};
use crate::{
    contest::Moment,
    format::escape,
    import::{self, ContestEncoding, Imported, ImportedContest, Progress, Refusal},
};

/// Runs `read` against the files on disk, with a progress bar.
pub(super) fn read<T>(
    disk: &Disk,
    encoding: ContestEncoding,
    read: impl FnOnce(import::Context) -> Imported<T>,
) -> Imported<T> {
    let bar = progress::bar(0, "{msg} {wide_bar} {pos}/{len} tests");
    let on_progress = |Progress { problem_id, tests_checked, test_count }: Progress| {
        if tests_checked == 0 {
            bar.set_length(test_count as u64);
            bar.set_message(escape(problem_id));
        }
        bar.set_position(tests_checked as u64);
    };
    read(import::Context { files: disk, machine: disk, encoding, on_progress: &on_progress })
}

pub(super) fn read_contest(disk: &Disk, path: &Path, now: Moment) -> Imported<ImportedContest> {
    read(disk, ContestEncoding::default(), |context| import::read_contest(context, path, now))
}

/// Prints the notes and warnings, and fails if the import was refused.
pub(super) fn report<T>(Imported { notes, warnings, result }: Imported<T>) -> Result<T> {
    let warnings = warnings.into_iter().map(|warning| format!("warning: {warning}"));
    for remark in notes.into_iter().chain(warnings) {
        note(escape_controls(&remark));
    }
    result.map_err(|refusal| match refusal {
        Refusal::BadInput(faults) => bad_input(faults),
        Refusal::AlreadyExists(cause) => anyhow!(cause),
    })
}
