//! Announcements, and the contestants' questions with their answers.

pub(super) mod announcements;
pub(super) mod clarifications;
pub(super) mod questions;
