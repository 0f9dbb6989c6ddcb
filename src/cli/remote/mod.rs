//! The commands that call a server over gRPC.

pub(super) mod account;
pub(super) mod backup;
pub(super) mod check_history;
pub(super) mod contest;
pub(super) mod export;
pub(super) mod leaderboard;
pub(super) mod participant;
pub(super) mod problem;
pub(super) mod question;
pub(super) mod queue;
pub(super) mod record_check;
pub(super) mod rejudge;
pub(super) mod season;
pub(super) mod submissions;
pub(super) mod submit;
pub(super) mod token;

pub(super) mod connection;

mod changed_fields;
mod lookup;
mod series;
mod standings_flags;
mod watching;
