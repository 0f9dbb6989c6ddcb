//! A contest as a folder: `contest.toml`, and a folder for each problem with its statement and tests.
//!
//! A reader here does not stop at a fault. It adds the fault to a list and goes on, so that the user learns
//! of all faults at once.

mod attachments;
mod contest;
mod encoding;
mod example;
mod file_names;
mod file_roles;
mod harnesses;
mod jury_programs;
mod manifest;
mod package;
mod remarks;
mod statement;
mod test_files;
mod test_reader;

pub(super) use self::{
    attachments::{attach_folder, attach_pictures, pictures_shown},
    contest::read_contest,
    encoding::{ContestEncoding, ENCODING_REMEDY, TestReading},
    example::write_example,
    harnesses::read_harnesses,
    jury_programs::{JuryProgram, find_jury_programs},
    package::{Package, is_package},
    remarks::Remarks,
    statement::read_statement,
    test_files::{TestFile, find_tests},
    test_reader::{TestChecker, read_tests},
};
