//! The columns that the user has named.

use crate::format::{Column, escape};

const MAX_NAMES_IN_MESSAGE: usize = 20;

#[derive(Clone, clap::Args)]
pub(super) struct Columns {
    /// The column with the puzzles
    #[arg(long, value_name = "COLUMN")]
    pub puzzle: Column,
    /// The column with the answers
    #[arg(long, value_name = "COLUMN")]
    pub answer: Column,
    /// The columns that name each record in the results [default: its number]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    pub id: Vec<Column>,
    /// Print the accuracy and the reasons for each group of records that have the same values in these columns; `difficulty` and `file` need not be in the data set
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    pub by: Vec<Column>,
}

/// A column of `--by` that the judge supplies if the data set lacks it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Supplied {
    Difficulty,
    File,
}

impl Supplied {
    pub fn named(column: &Column) -> Option<Self> {
        match &*column.to_string().to_lowercase() {
            "difficulty" => Some(Self::Difficulty),
            "file" => Some(Self::File),
            _ => None,
        }
    }
}

impl Columns {
    /// The index of the answers' column in [`Self::all`].
    pub const ANSWER: usize = 1;

    pub fn all(&self) -> impl Iterator<Item = &Column> {
        [&self.puzzle, &self.answer].into_iter().chain(&self.id).chain(&self.by)
    }

    /// The columns that the data set must have.
    pub fn required(&self) -> impl Iterator<Item = &Column> {
        let by = self.by.iter().filter(|column| Supplied::named(column).is_none());
        [&self.puzzle, &self.answer].into_iter().chain(&self.id).chain(by)
    }

    /// The name that the paths to the puzzles and to the answers both start with, if they do.
    pub fn wrapping_name(&self) -> Option<String> {
        let start = |column: &Column| Some(column.to_string().split_once('.')?.0.to_owned());
        start(&self.puzzle).filter(|name| Some(name) == start(&self.answer).as_ref())
    }

    pub fn has_number(&self) -> bool {
        self.all().any(|column| matches!(column, Column::Number(_)))
    }
}

pub(super) fn no_column(column: &Column, names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().take(MAX_NAMES_IN_MESSAGE).map(|name| escape(name.as_ref())).collect();
    let among = if names.is_empty() { String::new() } else { format!(" among {}", names.join(", ")) };
    format!("no column `{}`{among}", escape(&column.to_string()))
}
