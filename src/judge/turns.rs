//! Keeps one caller's many reads from getting in front of everybody else's.
//!
//! The runtime and the database's connections serve first come, first served. So a caller's reads wait
//! here, in a line of their own, and only a few at a time join the common ones.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Account, Judge};
use crate::limits::READS_A_CALLER;

#[derive(Default)]
pub(super) struct Turns(Mutex<HashMap<Account, Weak<Semaphore>>>);

/// The caller's next read may start when this is dropped.
pub(crate) struct Turn {
    _permit: Option<OwnedSemaphorePermit>,
}

impl Turns {
    fn line(&self, account: Account) -> Arc<Semaphore> {
        let mut lines = self.0.lock();
        if let Some(line) = lines.get(&account).and_then(Weak::upgrade) {
            return line;
        }
        if lines.len() == lines.capacity() {
            lines.retain(|_, line| line.strong_count() > 0);
            let in_use = lines.len();
            lines.reserve(in_use);
        }
        let line = Arc::new(Semaphore::new(READS_A_CALLER));
        lines.insert(account, Arc::downgrade(&line));
        line
    }
}

impl Judge {
    pub async fn turn_of(&self, account: Account) -> Turn {
        let turn = Turn { _permit: self.turns.line(account).acquire_owned().await.ok() };
        // A read from memory never waits, so without this none would find the turns taken.
        tokio::task::yield_now().await;
        turn
    }
}
