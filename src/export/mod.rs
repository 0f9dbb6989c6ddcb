//! Results for other programs. Pure: no I/O and no clock.

mod table;

pub(crate) use table::{csv, standings_csv};
