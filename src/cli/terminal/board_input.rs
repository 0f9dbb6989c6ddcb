//! Streams boards from a file or from standard input.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{failure::bad_file, input, output::note, read_flags::ReadFlags};
use crate::{
    format::{CellOrder, Reader},
    sudoku::Board,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Rows,
    Boxes,
}

#[derive(clap::Args)]
pub(crate) struct BoardInput {
    /// The boards, in any layout; standard input if it is left out or -
    #[arg(default_value = input::STANDARD_INPUT, hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    read_flags: ReadFlags,
    /// Whether the cells come row after row or box after box, however they are grouped
    #[arg(long)]
    order: Option<Order>,
}

impl BoardInput {
    /// What messages call this input.
    pub fn name(&self) -> &Path {
        input::display_name(&self.file)
    }

    pub fn boards(&self) -> Result<impl Iterator<Item = Result<Board>> + Send> {
        let options = match self.order {
            Some(Order::Rows) => self.read_flags.options().with_order(CellOrder::Rows),
            Some(Order::Boxes) => self.read_flags.options().with_order(CellOrder::Boxes),
            None => self.read_flags.options(),
        };
        let mut reader = Reader::new(self.read_flags.encoding.open_with_progress(&self.file)?, options);
        let mut is_over = false;
        Ok(std::iter::from_fn(move || {
            let next = reader.next();
            if next.is_none() && !is_over {
                for text in reader.notes() {
                    note(format!("warning: {}: {text}", self.name().display()));
                }
            }
            is_over = !matches!(next, Some(Ok(_)));
            next.map(|board| board.map_err(|error| bad_file(self.name(), error)))
        }))
    }
}
