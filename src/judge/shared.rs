//! What the use cases and the writer both hold.

use parking_lot::RwLock;

use super::{Metrics, clock::ServerTime, state::State};

pub(super) struct Shared {
    /// Only the writer changes it, and only after a commit.
    pub state: RwLock<State>,
    pub time: ServerTime,
    pub metrics: Metrics,
}
