//! A contest as a folder: `contest.toml`, and a folder for each problem with its statement and tests.
//!
//! A reader here does not stop at a fault. It adds the fault to a list and goes on, so that the user learns
//! of all faults at once.

mod contest;
mod example;
mod file_names;
mod manifest;
mod statement;
mod test_files;
mod test_reader;

pub(super) use self::{
    contest::read_contest, example::write_example, statement::read_statement, test_reader::TestReader,
};
