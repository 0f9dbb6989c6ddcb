//! Slows the guessing of passwords, by account and by address.
//!
//! A try is made to wait and is not refused, since a refusal would let a rival lock the owner out. Each address has one
//! place in an account's queue, so the owner waits behind at most one try of each rival's address.

use std::{hash::Hash, sync::Arc, time::Duration};

use lru::LruCache;
use parking_lot::Mutex;
use tokio::{
    sync::{Mutex as Queue, OwnedMutexGuard},
    time::Instant,
};

use super::SharedByKey;
use crate::{
    contest::Username,
    judge::{CallerKey, Error, Result},
    limits::{
        FREE_GUESSES_PER_ACCOUNT, FREE_GUESSES_PER_ADDRESS, MAX_GUESSERS, MAX_WAITING_GUESSES,
        PAUSE_PER_GUESS_AT_ACCOUNT, PAUSE_PER_GUESS_FROM_ADDRESS,
    },
};

/// The wrong guesses of each key, of which one is forgiven after every pause.
struct Debts<Key> {
    pause: Duration,
    free_guesses: u32,
    queues: SharedByKey<Key, Queue<()>>,
    /// When all of a key's guesses will have been forgiven.
    clear_at: Mutex<LruCache<Key, Instant>>,
}

impl<Key: Hash + Eq + Clone> Debts<Key> {
    fn new(pause: Duration, free_guesses: u32) -> Self {
        let clear_at = Mutex::new(LruCache::sparse(MAX_GUESSERS));
        Self { pause, free_guesses, queues: SharedByKey::default(), clear_at }
    }

    async fn wait_for_turn(&self, key: &Key) -> OwnedMutexGuard<()> {
        let turn = self.queues.get(key.clone(), Queue::default).lock_owned().await;
        let debt = self.clear_at.lock().get(key).map(|time| time.saturating_duration_since(Instant::now()));
        if let Some(wait) = debt.and_then(|debt| debt.checked_sub(self.pause * (self.free_guesses - 1))) {
            tokio::time::sleep(wait).await;
        }
        turn
    }

    fn forgive(&self, key: &Key) {
        if let Some(clear_at) = self.clear_at.lock().get_mut(key) {
            *clear_at = clear_at.checked_sub(self.pause).unwrap_or(*clear_at);
        }
    }

    fn add(&self, key: Key) {
        let now = Instant::now();
        let mut all = self.clear_at.lock();
        let clear_at = all.get_or_insert_mut(key, || now);
        *clear_at = now.max(*clear_at) + self.pause;
    }
}

pub(in crate::judge) struct Guesses {
    pairs: SharedByKey<(Username, CallerKey), Queue<()>>,
    by_account: Debts<Username>,
    by_address: Debts<CallerKey>,
}

/// The turn to try one password. Unless it is found right, it counts as a wrong guess when it is dropped.
pub(in crate::judge) struct Guess<'a> {
    guesses: &'a Guesses,
    username: Username,
    address: CallerKey,
    is_right: bool,
    _turns: [OwnedMutexGuard<()>; 2],
}

impl Guesses {
    pub fn new() -> Self {
        Self {
            pairs: SharedByKey::default(),
            by_account: Debts::new(PAUSE_PER_GUESS_AT_ACCOUNT, FREE_GUESSES_PER_ACCOUNT),
            by_address: Debts::new(PAUSE_PER_GUESS_FROM_ADDRESS, FREE_GUESSES_PER_ADDRESS),
        }
    }

    /// The account need not exist.
    pub async fn wait_for_turn(&self, username: Username, address: CallerKey) -> Result<Guess<'_>> {
        let pair = self.pairs.get((username.clone(), address), Queue::default);
        if Arc::strong_count(&pair) > MAX_WAITING_GUESSES {
            let limit = format!(
                "past the limit of {MAX_WAITING_GUESSES} waiting tries at one account from one address"
            );
            return Err(Error::Busy(limit));
        }
        let pairs_turn = pair.lock_owned().await;
        // The address pays in advance and then lets its queue go, so that neither queue ever waits for the other.
        let addresses_turn = self.by_address.wait_for_turn(&address).await;
        self.by_address.add(address);
        drop(addresses_turn);
        let _turns = [pairs_turn, self.by_account.wait_for_turn(&username).await];
        Ok(Guess { guesses: self, username, address, is_right: false, _turns })
    }
}

impl Guess<'_> {
    pub fn was_right(mut self) {
        self.is_right = true;
    }
}

impl Drop for Guess<'_> {
    fn drop(&mut self) {
        if self.is_right {
            self.guesses.by_address.forgive(&self.address);
        } else {
            self.guesses.by_account.add(self.username.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    async fn time_for_turn(guesses: &Guesses, name: &str, host: u8) -> Duration {
        let started = Instant::now();
        let address = CallerKey::Address([10, 0, 0, host].into());
        _ = guesses.wait_for_turn(Username::parse("", name).unwrap(), address).await;
        started.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn guesses_at_one_account_are_slowed_from_any_address() {
        let guesses = Guesses::new();
        let times = join_all((0..35).map(|host| time_for_turn(&guesses, "ann", host))).await;
        assert_eq!(times[4], Duration::ZERO);
        assert_eq!(times[34].as_secs(), 60);
        assert_eq!(time_for_turn(&guesses, "bob", 0).await, Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn guesses_from_one_address_are_slowed_at_any_account() {
        let guesses = Guesses::new();
        let names: Vec<_> = (0..400).map(|number| format!("u{number}")).collect();
        let times = join_all(names.iter().map(|name| time_for_turn(&guesses, name, 1))).await;
        assert_eq!(times.iter().max().unwrap().as_secs(), 60);
    }

    #[tokio::test(start_paused = true)]
    async fn a_rivals_flood_holds_the_owner_up_for_two_pauses_at_most() {
        let guesses = Guesses::new();
        let others = (0..500).map(|number| format!("u{number}"));
        let names: Vec<_> =
            vec!["ann".to_owned(); 8].into_iter().chain(others).chain(["ann".to_owned()]).collect();
        let flood = join_all(names.iter().map(|name| time_for_turn(&guesses, name, 1)));
        let owner = async {
            tokio::time::sleep(Duration::from_secs(10)).await;
            time_for_turn(&guesses, "ann", 2).await
        };
        assert!(tokio::join!(flood, owner).1 <= 2 * PAUSE_PER_GUESS_AT_ACCOUNT);
    }

    #[tokio::test(start_paused = true)]
    async fn a_right_password_is_not_counted() {
        let (guesses, started) = (Guesses::new(), Instant::now());
        for _ in 0..200 {
            let turn = guesses.wait_for_turn(Username::parse("", "ann").unwrap(), CallerKey::Admin);
            turn.await.unwrap().was_right();
        }
        assert_eq!(started.elapsed(), Duration::ZERO);
    }
}
