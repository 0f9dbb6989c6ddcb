//! Results for other programs. Pure: no I/O and no clock.

mod clics;
mod table;

pub(crate) use clics::{Clics, ClicsProblem, ClicsRun};
pub(crate) use table::{csv, standings_csv};
