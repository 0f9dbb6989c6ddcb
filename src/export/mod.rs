//! Results for other programs. Pure: no I/O and no clock.

mod clics;
mod csv;

pub(crate) use self::clics::{Clics, ClicsProblem, ClicsRun, ClicsVersion};
pub(crate) use self::csv::{as_text, csv, standings_csv};
