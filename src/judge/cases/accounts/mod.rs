//! Accounts and their sessions, and the tokens for the whole server.

mod manage;
mod named_tokens;
pub(super) mod passwords;
pub(super) mod read;
pub(super) mod sessions;
