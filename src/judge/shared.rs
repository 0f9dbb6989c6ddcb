//! What the use cases and the writer both hold.

use parking_lot::{Mutex, RwLock};

use super::{Metrics, clock::ServerTime, first_times::FirstTimes, programs::Programs, state::State};

pub(super) struct Shared {
    /// Only the writer changes the state, and only after a commit.
    pub state: RwLock<State>,
    pub time: ServerTime,
    /// Whoever needs both locks must lock `state` first.
    pub first_times: Mutex<FirstTimes>,
    pub programs: Programs,
    pub metrics: Metrics,
}
