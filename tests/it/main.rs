//! Tests through the real thing: a server on a loopback port, a database file, the built binary.

mod access;
mod adapters;
mod browsers;
mod championship;
mod checkers;
mod clarifications;
mod commands;
mod corpus;
mod corrections;
mod crowding;
mod data_sets;
#[cfg(unix)]
mod documents;
mod encodings;
#[cfg(target_os = "linux")]
mod faults;
mod feeds;
mod folders;
mod freeze;
mod fuzz;
mod grade;
mod grading;
mod housekeeping;
mod imports;
mod json_api;
mod jurors;
mod limits;
mod local_commands;
mod model;
mod organiser;
mod pages;
mod people;
mod personal;
mod privacy;
mod programs;
mod proxies;
mod queries;
mod regrouping;
mod released;
mod rosters;
mod runs;
#[cfg(target_os = "linux")]
mod sandbox;
mod scoring;
mod served;
mod setup;
mod statements;
mod steps;
mod submitting;
mod support;
mod time;
mod tls;
mod transport;
mod upgrading;
mod variants;
mod views;
