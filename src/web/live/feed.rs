//! A page's data as named parts, and the frames that take a viewer from one edition of the parts to the next.
//!
//! A frame is a four-byte length followed by JSON, which may be compressed with zlib. Each frame is compressed by
//! itself, so the same bytes serve every viewer. A payload that starts with `{` is plain JSON.

use std::{
    collections::{BTreeMap, VecDeque},
    hash::{BuildHasher, Hash},
    io::Read,
    sync::{Arc, LazyLock},
};

use bytes::Bytes;
use flate2::{Compression, bufread::ZlibEncoder};
use hashbrown::{DefaultHashBuilder, HashMap};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

/// A viewer who is further behind than this many editions is sent everything again.
const CHANGES_KEPT: usize = 4;

static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);

#[derive(Clone)]
struct Part {
    hash: u64,
    /// `None` if the feed already has this part unchanged.
    json: Option<Arc<RawValue>>,
}

#[derive(Clone, Default)]
pub(in crate::web) struct Parts(BTreeMap<String, Part>);

impl Parts {
    pub fn add(&mut self, name: impl Into<String>, value: &impl Serialize) {
        let json = to_json(value);
        self.0.insert(name.into(), Part { hash: HASHER.hash_one(json.get()), json: Some(json) });
    }

    /// Adds a part that seldom changes, and serializes it only if `feed` lacks it. These parts can then only update `feed`.
    pub fn add_if_new_to(&mut self, feed: &Feed, name: String, value: &(impl Serialize + Hash)) {
        let hash = HASHER.hash_one(value);
        let json = (feed.hashes.get(&name) != Some(&hash)).then(|| to_json(value));
        self.0.insert(name, Part { hash, json });
    }
}

fn to_json(value: &impl Serialize) -> Arc<RawValue> {
    to_raw_value(value).unwrap_or_default().into()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message<'a> {
    /// All the parts, which replace whatever the page has.
    Whole(BTreeMap<&'a str, Option<&'a RawValue>>),
    /// The changed parts, with `null` for one that is gone.
    Changes(BTreeMap<&'a str, Option<&'a RawValue>>),
}

/// The edition of a feed that a viewer has, if they have any yet.
#[derive(Default)]
pub(in crate::web) struct SeenEdition(Option<usize>);

/// A feed's current edition. Only a hash of each part is kept, because each of thousands of viewers may have a feed.
#[derive(Default)]
pub(in crate::web) struct Feed {
    hashes: HashMap<String, u64>,
    edition: usize,
    /// The frames that led to the latest editions, oldest first.
    changes: VecDeque<Bytes>,
    /// The frame with the whole current edition, cached once a viewer has needed it.
    whole: Option<Bytes>,
}

impl Feed {
    /// Makes a new edition, if `parts` differ from the current one.
    pub fn update(&mut self, parts: &Parts) {
        let gone = self.hashes.keys().filter(|&name| !parts.0.contains_key(name)).map(|name| (&**name, None));
        let changed = parts.0.iter().filter(|&(name, part)| self.hashes.get(name) != Some(&part.hash));
        let changes: BTreeMap<_, _> =
            changed.map(|(name, part)| (&**name, part.json.as_deref())).chain(gone).collect();
        if changes.is_empty() {
            return;
        }
        // No viewer has edition 0, so the first edition needs no frame of changes.
        if self.edition > 0 {
            self.changes.push_back(frame_of(&Message::Changes(changes)));
        }
        if self.changes.len() > CHANGES_KEPT {
            self.changes.pop_front();
        }
        self.hashes = parts.0.iter().map(|(name, part)| (name.clone(), part.hash)).collect();
        self.edition += 1;
        self.whole = None;
    }

    /// Returns the frames that bring a viewer from `seen_edition` to the current edition. `parts` rebuilds that edition.
    pub fn catch_up(&mut self, seen_edition: &mut SeenEdition, parts: impl FnOnce() -> Parts) -> Vec<Bytes> {
        let missed = seen_edition.0.replace(self.edition).map(|seen| self.edition - seen);
        match missed.and_then(|missed| self.changes.len().checked_sub(missed)) {
            Some(first) => self.changes.range(first..).cloned().collect(),
            None => vec![self.whole.get_or_insert_with(|| whole_frame(&parts())).clone()],
        }
    }
}

fn whole_frame(parts: &Parts) -> Bytes {
    frame_of(&Message::Whole(parts.0.iter().map(|(name, part)| (&**name, part.json.as_deref())).collect()))
}

/// A shorter message would gain little, and setting up the compressor costs more than sending it.
const MIN_BYTES_TO_COMPRESS: usize = 256;

/// Encodes a message as a frame. Every message is one of our own structs, so serializing it cannot fail.
pub(super) fn frame_of(message: &impl Serialize) -> Bytes {
    let json = serde_json::to_vec(message).unwrap_or_default();
    let mut compressed = Vec::new();
    let is_compressed = json.len() >= MIN_BYTES_TO_COMPRESS
        && ZlibEncoder::new(&json[..], Compression::default()).read_to_end(&mut compressed).is_ok();
    let payload = if is_compressed { compressed } else { json };
    [&(payload.len() as u32).to_be_bytes(), &payload[..]].concat().into()
}
