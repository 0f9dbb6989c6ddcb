//! Counts the replies to each puzzle of a group, for pass@k.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use itertools::Itertools;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    graded: u32,
    accepted: u32,
}

/// A puzzle is known by the hash of its text.
#[derive(Default)]
pub(super) struct Replies(HashMap<u64, Tally>);

pub(super) struct PassAtK {
    pub k: u32,
    pub chance: f64,
}

impl Replies {
    pub fn add(&mut self, puzzle: &str, is_accepted: bool) {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(puzzle.trim());
        self.add_tally(hash, Tally { graded: 1, accepted: is_accepted.into() });
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(hash, tally)| self.add_tally(hash, tally));
    }

    fn add_tally(&mut self, hash: u64, Tally { graded, accepted }: Tally) {
        let own = self.0.entry(hash).or_default();
        *own = Tally {
            graded: own.graded.saturating_add(graded),
            accepted: own.accepted.saturating_add(accepted),
        };
    }

    pub fn puzzle_count(&self) -> usize {
        self.0.len()
    }

    /// The mean chance that `k` of a puzzle's replies, drawn at random, include an accepted one. That is the unbiased
    /// estimate of Chen and others (2021). By default `k` is the fewest replies that any puzzle has, if that is several.
    pub fn pass_at(&self, wanted_k: Option<u32>) -> Option<PassAtK> {
        let fewest = self.0.values().map(|tally| tally.graded).min()?;
        let k = wanted_k.or(Some(fewest).filter(|&count| count > 1)).filter(|&k| k <= fewest)?;
        let chance_to_fail = |&Tally { graded, accepted }: &Tally| -> f64 {
            (0..k)
                .map(|drawn| f64::from((graded - accepted).saturating_sub(drawn)) / f64::from(graded - drawn))
                .product()
        };
        // A sum of floats depends on its order.
        let failing: f64 = self.0.values().sorted_unstable().map(chance_to_fail).sum();
        Some(PassAtK { k, chance: 1.0 - failing / self.0.len() as f64 })
    }
}
