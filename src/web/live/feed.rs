//! What a page shows, as named parts, and the frames that take a viewer from one edition of them to the next.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    hash::BuildHasher,
};

use bytes::Bytes;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::frame;

/// A viewer who is further behind than this many editions is sent everything again.
const CHANGES_KEPT: usize = 4;

#[derive(Clone, Default)]
pub(in crate::web) struct Parts(BTreeMap<String, Box<RawValue>>);

impl Parts {
    pub fn add(&mut self, name: impl Into<String>, value: &impl Serialize) {
        self.0.insert(name.into(), to_raw_value(value).unwrap_or_default());
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message<'a> {
    /// They replace all that the page has.
    Whole(&'a BTreeMap<String, Box<RawValue>>),
    /// A part that is gone is `null`.
    Changes(BTreeMap<&'a str, Option<&'a RawValue>>),
}

/// The edition of a feed that a viewer has, if they have any yet.
#[derive(Default)]
pub(in crate::web) struct Place(Option<usize>);

/// It keeps only a hash of each part, because there may be a feed for each of thousands of viewers.
#[derive(Default)]
pub(in crate::web) struct Feed {
    hashes: HashMap<String, u64>,
    edition: usize,
    /// The frames that led to the latest editions, oldest first.
    changes: VecDeque<Bytes>,
    /// The frame with all of the current edition, once somebody has needed it.
    whole: Option<Bytes>,
}

impl Feed {
    /// Makes a new edition, if `parts` differ from the current one.
    pub fn update(&mut self, parts: &Parts) {
        let hash = |value: &RawValue| self.hashes.hasher().hash_one(value.get());
        let gone = self.hashes.keys().filter(|&name| !parts.0.contains_key(name)).map(|name| (&**name, None));
        let changed = parts.0.iter().filter(|&(name, value)| self.hashes.get(name) != Some(&hash(value)));
        let changes: BTreeMap<_, _> =
            changed.map(|(name, value)| (&**name, Some(&**value))).chain(gone).collect();
        if changes.is_empty() {
            return;
        }
        let hashes: Vec<_> = parts.0.iter().map(|(name, value)| (name.clone(), hash(value))).collect();
        // Nobody can be waiting for the changes that make the first edition.
        if self.edition > 0 {
            self.changes.push_back(frame::of(&Message::Changes(changes)));
        }
        if self.changes.len() > CHANGES_KEPT {
            self.changes.pop_front();
        }
        self.hashes.clear();
        self.hashes.extend(hashes);
        self.edition += 1;
        self.whole = None;
    }

    /// The frames that bring a viewer from `place` to the current edition. `parts` gives that edition again.
    pub fn catch_up(&mut self, place: &mut Place, parts: impl FnOnce() -> Parts) -> Vec<Bytes> {
        let missed = place.0.replace(self.edition).map(|seen| self.edition - seen);
        match missed.and_then(|missed| self.changes.len().checked_sub(missed)) {
            Some(first) => self.changes.range(first..).cloned().collect(),
            None => vec![self.whole.get_or_insert_with(|| frame::of(&Message::Whole(&parts().0))).clone()],
        }
    }
}
