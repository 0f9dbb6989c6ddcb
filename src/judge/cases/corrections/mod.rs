//! Changing verdicts after the fact, by a rejudge or an override.

pub(super) mod proposal;
pub(super) mod rejudge;
pub(super) mod report;
pub(super) mod reruns;
pub(super) mod stored_work;
