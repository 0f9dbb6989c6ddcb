//! Contests and their problems, from creation to the archive.

mod chunks;
pub(super) mod contests;
pub(super) mod generate;
pub(super) mod housekeeping;
pub(super) mod imports;
pub(super) mod problems;
pub(super) mod read_problems;
pub(super) mod readiness;
pub(super) mod upload;
pub(super) mod uploaded_zip;
