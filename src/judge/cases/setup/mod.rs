//! Contests and their problems, from creation to the archive.

mod chunks;
pub(super) mod contests;
pub(super) mod housekeeping;
pub(super) mod problems;
pub(super) mod read_problems;
pub(super) mod upload;
