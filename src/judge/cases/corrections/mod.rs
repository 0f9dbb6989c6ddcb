//! Changing verdicts after the fact, by a rejudge or an override.

mod overrides;
mod proposal;
pub(super) mod rejudge;
pub(super) mod report;
mod reruns;
pub(super) mod scope;
pub(super) mod stored_work;
