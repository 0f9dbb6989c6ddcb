//! Winnowing, after Schleimer, Wilkerson and Aiken (2003): of the hashes of all runs of tokens, keep the least in each
//! window. Two programs that share a long enough passage then share a fingerprint, wherever the passage stands.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hasher},
    ops::RangeInclusive,
};

use itertools::Itertools;

use super::tokens::{Token, tokenize};

/// A shorter passage is never noticed.
const TOKENS_PER_RUN: usize = 12;
/// A passage of `TOKENS_PER_RUN + RUNS_PER_WINDOW - 1` tokens is always noticed.
const RUNS_PER_WINDOW: usize = 4;

#[derive(Clone)]
pub(super) struct Fingerprint {
    pub hash: u64,
    pub lines: RangeInclusive<u32>,
}

/// The fingerprints of one source, in the order of its lines.
pub(crate) struct Fingerprints {
    pub(super) all: Vec<Fingerprint>,
    pub token_count: usize,
}

impl Fingerprints {
    pub fn new(source: &str, language: &str) -> Self {
        let tokens = tokenize(source, language);
        let runs = runs(&tokens);
        let windows =
            (0..runs.len().saturating_sub(RUNS_PER_WINDOW - 1)).map(|start| start..start + RUNS_PER_WINDOW);
        let chosen = windows.filter_map(|window| window.min_by_key(|&index| runs[index].hash)).dedup();
        Self { all: chosen.map(|index| runs[index].clone()).collect(), token_count: tokens.len() }
    }
}

/// Code that the jury has given to everybody, such as a harness.
#[derive(Default)]
pub(crate) struct GivenCode(pub(super) HashSet<u64>);

impl GivenCode {
    /// Takes every run, since a copy of a part may be winnowed to other fingerprints than the whole.
    pub fn add(&mut self, text: &str, language: &str) {
        self.0.extend(runs(&tokenize(text, language)).iter().map(|run| run.hash));
    }
}

fn runs(tokens: &[Token]) -> Vec<Fingerprint> {
    let fingerprint = |run: &[Token]| {
        let mut hasher = DefaultHasher::new();
        run.iter().for_each(|token| hasher.write_u64(token.hash));
        Fingerprint { hash: hasher.finish(), lines: run[0].line..=run[TOKENS_PER_RUN - 1].line }
    };
    tokens.windows(TOKENS_PER_RUN).map(fingerprint).collect()
}
