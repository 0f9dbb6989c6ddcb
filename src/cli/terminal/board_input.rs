//! Streams boards from a file or from standard input.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::Result;
use indicatif::ProgressBar;

use super::{failure::bad_file, input, progress, read_flags::ReadFlags};
use crate::{format::Reader, sudoku::Board};

const LARGE_FILE_BYTES: u64 = 1024 * 1024;

#[derive(clap::Args)]
pub(crate) struct BoardInput {
    /// The boards, in any layout; standard input if it is left out or -
    #[arg(default_value = input::STANDARD_INPUT, hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    read_flags: ReadFlags,
}

impl BoardInput {
    /// What messages call this input.
    pub fn name(&self) -> &Path {
        input::display_name(&self.file)
    }

    pub fn boards(&self) -> Result<impl Iterator<Item = Result<Board>> + Send> {
        let input = input::open(&self.file)?;
        let stream = progress_bar(input.length_in_bytes).wrap_read(input.stream);
        let reader = Reader::new(stream, self.read_flags.options());
        Ok(reader.map(|board| board.map_err(|error| bad_file(self.name(), error))))
    }
}

fn progress_bar(length_in_bytes: Option<u64>) -> ProgressBar {
    let is_large_file = length_in_bytes.is_some_and(|length| length >= LARGE_FILE_BYTES);
    // Results that scroll by on the terminal show the progress themselves, and they would tear a bar.
    if io::stdout().is_terminal() && !is_large_file {
        return ProgressBar::hidden();
    }
    match length_in_bytes {
        Some(length) => progress::bar(length, "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => progress::bar_of_unknown_length("{spinner} {bytes} read"),
    }
}
