//! The flags that say how to read a roster's columns.

use super::headings::simplify;

/// For `--id-column`.
pub(super) const NO_COLUMN: &str = "none";

#[derive(Default, clap::Args)]
pub(in crate::cli::remote::participant) struct ColumnFlags {
    /// The column of ids, by heading or number from 1; `none` has ids made up
    #[arg(long, value_name = "COLUMN")]
    pub(super) id_column: Option<String>,
    /// The column of names, by heading or number; repeat it to join several
    #[arg(long, value_name = "COLUMN")]
    pub(super) name_column: Vec<String>,
    /// Leave this column out; repeat it for several
    #[arg(long, value_name = "COLUMN")]
    pub(super) ignore_column: Vec<String>,
    /// The line that has the headings, or 0 if none has [default: a guess]
    #[arg(long, value_name = "N")]
    pub(super) header_line: Option<usize>,
}

impl ColumnFlags {
    pub(super) fn named_headings(&self) -> impl Iterator<Item = &str> {
        let all =
            self.id_column.iter().chain(&self.name_column).chain(&self.ignore_column).map(String::as_str);
        all.filter(|column| {
            *column != NO_COLUMN && column.parse::<usize>().is_err() && !simplify(column).is_empty()
        })
    }
}
