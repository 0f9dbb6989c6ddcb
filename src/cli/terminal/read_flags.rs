//! The flags that say how to read boards, where the text alone cannot settle it.

use std::path::Path;

use super::input::EncodingFlag;
pub(crate) use crate::import::parse_size;
use crate::{
    format::{ReadOptions, Symbols},
    sudoku::Shape,
};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading boards")]
pub(crate) struct ReadFlags {
    /// The side of every board, 4 to 25
    #[arg(long, value_name = "N", value_parser = parse_size)]
    pub size: Option<Shape>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC")]
    pub shape: Option<Shape>,
    /// How values are written: 1-9A-G, 0-F or letters
    #[arg(long)]
    pub symbols: Option<Symbols>,
    /// The column of a data set that holds the boards, by name, number or a path such as messages.-1.content
    #[arg(long)]
    pub column: Option<String>,
    /// Judge by the rules that the judge knows, whatever words or drawings a puzzle has
    #[arg(long)]
    rules_only: bool,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

impl ReadFlags {
    pub fn read_boards_text(&self, path: &Path, max_bytes: usize) -> anyhow::Result<String> {
        Ok(self.encoding.read_text(path, max_bytes)?.text)
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions::stated(self.size.map(Shape::side), self.shape, self.symbols, self.column.as_deref())
            .with_rules_only(self.rules_only)
    }
}
