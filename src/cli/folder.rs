//! Runs imports on the files on disk and prints their remarks. Also writes out the example contest.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use include_dir::{Dir, include_dir};

use super::terminal::{
    failure::bad_input,
    input::{STANDARD_INPUT, read_bytes},
    new_folder::create_empty_folder,
    output::{escape_controls, note},
    progress,
};
use crate::{
    contest::Moment,
    format::escape,
    import::{
        self, BadFile, ContestEncoding, EntryKind, FileTree, Imported, ImportedContest, Progress, Refusal,
    },
    runner::{Languages, require_hidden_from_programs},
};

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/contest");

/// The file system, with standard input as the file `-`.
pub(super) struct Disk;

impl FileTree for Disk {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        if path == STANDARD_INPUT {
            return Some(EntryKind::File);
        }
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => EntryKind::File,
            found if found.is_dir() => EntryKind::Folder,
            _ => EntryKind::Other,
        })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn read(&self, path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadFile> {
        read_bytes(path, max_bytes).map_err(|error| BadFile(error.to_string()))
    }

    fn check_can_hold_tests(&self, path: &Path) -> Result<(), String> {
        if path == STANDARD_INPUT { Ok(()) } else { require_hidden_from_programs(path) }
    }
}

/// Runs `read` against the files on disk, with a progress bar.
pub(super) fn read<T>(
    encoding: ContestEncoding,
    read: impl FnOnce(import::Context) -> Imported<T>,
) -> Result<Imported<T>> {
    let bar = progress::bar(0, "{msg} {wide_bar} {pos}/{len} tests");
    let on_progress = |Progress { problem_id, tests_checked, test_count }: Progress| {
        if tests_checked == 0 {
            bar.set_length(test_count as u64);
            bar.set_message(escape(problem_id));
        }
        bar.set_position(tests_checked as u64);
    };
    let languages = Languages::built_in()?;
    Ok(read(import::Context { files: &Disk, languages: &languages, encoding, on_progress: &on_progress }))
}

pub(super) fn read_contest(path: &Path, now: Moment) -> Result<Imported<ImportedContest>> {
    read(ContestEncoding::default(), |context| import::read_contest(context, path, now))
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

pub(super) fn write_example(folder: &Path) -> Result<()> {
    create_empty_folder(folder)?;
    EXAMPLE.extract(folder).with_context(|| format!("cannot write {}", folder.display()))
}
