//! What an admin is told beside the result of a change that succeeded.

use crate::limits::MAX_WARNINGS_PER_REPLY;

pub(crate) struct WithWarnings<T> {
    pub value: T,
    /// For people to read.
    pub warnings: Vec<String>,
}

impl<T> WithWarnings<T> {
    /// If there are too many warnings, the last one says how many are left out.
    pub(super) fn new(value: T, mut warnings: Vec<String>) -> Self {
        if warnings.len() > MAX_WARNINGS_PER_REPLY {
            let left_out = warnings.split_off(MAX_WARNINGS_PER_REPLY - 1);
            warnings.push(format!("and {} more", left_out.len()));
        }
        Self { value, warnings }
    }
}
