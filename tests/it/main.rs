//! Tests through the real thing: a server on a loopback port, a database file, the built binary.

mod checkers;
mod commands;
mod corpus;
mod corrections;
#[cfg(unix)]
mod documents;
mod folders;
mod freeze;
mod grading;
mod local_commands;
mod personal;
mod runs;
mod scoring;
mod setup;
mod submitting;
mod support;
