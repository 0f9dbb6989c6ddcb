//! Results for other programs, and pages to print. Pure: no I/O and no clock.

mod clics;
mod csv;
mod folder;
mod series;
mod slips;
mod tables;
mod winners;

pub(crate) use self::clics::{Clics, ClicsFeed, ClicsProblem, ClicsRun, ClicsVersion};
pub(crate) use self::csv::{BYTE_ORDER_MARK, as_text, csv, csv_lines};
pub(crate) use self::folder::{FileContent, manifest_text, problem_files};
pub(crate) use self::series::series_records;
pub(crate) use self::slips::{SlipOwner, SlipSecret, SlipSheet};
pub(crate) use self::tables::{standings_records, submission_headings, submission_record};
pub(crate) use self::winners::{WinnerOptions, Winners};
