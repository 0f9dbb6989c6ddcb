//! Who takes part: the roster, registration, and each contestant's window.

pub(super) mod import_participants;
pub(super) mod match_accounts;
pub(super) mod participants;
pub(super) mod read_participants;
pub(super) mod read_roster;
pub(super) mod register;
pub(super) mod slips;
pub(super) mod windows;
