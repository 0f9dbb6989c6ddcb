//! Results for other programs. Pure: no I/O and no clock.

mod clics;
mod csv;
mod series;
mod tables;

pub(crate) use self::clics::{Clics, ClicsFeed, ClicsProblem, ClicsRun, ClicsVersion};
pub(crate) use self::csv::{BYTE_ORDER_MARK, as_text, csv, csv_lines};
pub(crate) use self::series::series_records;
pub(crate) use self::tables::{standings_records, submission_headings, submission_record};
