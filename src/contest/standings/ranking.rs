//! Rows in rank order, cheap both to change and to copy.
//!
//! The rows lie in chunks. A copy of the ranking shares all the chunks, and a change copies only the one
//! that it touches. So a caller can page through a snapshot while submissions go on.

use std::{cmp::Ordering, sync::Arc};

use super::Row;
use crate::contest::scoring::RankKey;

/// A chunk is split when it reaches twice this size. Tests use tiny chunks so that they meet many splits.
const ROWS_PER_CHUNK: usize = if cfg!(test) { 2 } else { 128 };

#[derive(Debug, Clone)]
struct Item {
    /// A copy of the row's key, so that a search seldom has to follow the pointer.
    key: RankKey,
    row: Arc<Row>,
}

impl Item {
    fn new(row: Arc<Row>) -> Self {
        Self { key: row.rank_key, row }
    }

    fn compare(&self, row: &Row) -> Ordering {
        self.key.cmp(&row.rank_key).then_with(|| self.row.participant.id.cmp(&row.participant.id))
    }
}

#[derive(Debug, Clone)]
struct Chunk {
    /// Never empty.
    items: Arc<Vec<Item>>,
    // These two fields repeat what `items` says, so that a walk over the chunks follows no pointer.
    last: Item,
    length: usize,
}

impl Chunk {
    /// Returns `None` if there are no `items`.
    fn new(items: Vec<Item>) -> Option<Self> {
        Some(Self { last: items.last()?.clone(), length: items.len(), items: Arc::new(items) })
    }
}

struct ItemIndex {
    chunk: usize,
    /// The index within the chunk.
    index: usize,
}

/// Rows are ordered by their rank keys, and then by participant id.
#[derive(Debug, Clone, Default)]
pub(super) struct Ranking {
    chunks: Vec<Chunk>,
}

impl Ranking {
    pub fn new(rows: impl Iterator<Item = Arc<Row>>) -> Self {
        let mut items: Vec<_> = rows.map(Item::new).collect();
        items.sort_unstable_by(|a, b| a.key.cmp(&b.key).then_with(|| a.compare(&b.row)));
        Self { chunks: items.chunks(ROWS_PER_CHUNK).filter_map(|items| Chunk::new(items.to_vec())).collect() }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.length).sum()
    }

    /// How many rows are better than one with this key.
    pub fn count_ahead_of(&self, key: RankKey) -> usize {
        let at = self.first_index_after(|item| item.key < key);
        self.chunks[..at.chunk].iter().map(|chunk| chunk.length).sum::<usize>() + at.index
    }

    pub fn rows_from(&self, mut offset: usize) -> impl Iterator<Item = &Arc<Row>> {
        let mut chunks = &self.chunks[..];
        while let [first, rest @ ..] = chunks
            && first.length <= offset
        {
            offset -= first.length;
            chunks = rest;
        }
        chunks.iter().flat_map(|chunk| chunk.items.iter()).skip(offset).map(|item| &item.row)
    }

    /// Replaces `old` with `new`. Both rows belong to the same contestant.
    pub fn replace(&mut self, old: Option<&Row>, new: Option<Arc<Row>>) {
        match (old, new) {
            (Some(old), Some(new)) if old.rank_key == new.rank_key => {
                self.change_at(self.place_of(old), |items, index| items[index].row = new);
            }
            (old, new) => {
                if let Some(old) = old {
                    self.change_at(self.place_of(old), |items, index| drop(items.remove(index)));
                }
                if let Some(new) = new {
                    self.insert(new);
                }
            }
        }
    }

    fn insert(&mut self, row: Arc<Row>) {
        if self.chunks.is_empty() {
            self.chunks.extend(Chunk::new(vec![Item::new(row)]));
        } else {
            self.change_at(self.place_of(&row), |items, index| items.insert(index, Item::new(row)));
        }
    }

    /// Where `row` is, or where it belongs.
    fn place_of(&self, row: &Row) -> ItemIndex {
        self.first_index_after(|item| item.compare(row).is_lt())
    }

    /// Returns the index after all the items that pass `is_before`. If all pass, that is the end of the last chunk.
    fn first_index_after(&self, is_before: impl Fn(&Item) -> bool) -> ItemIndex {
        let last_chunk = self.chunks.len().saturating_sub(1);
        let chunk = self.chunks.partition_point(|chunk| is_before(&chunk.last)).min(last_chunk);
        let index = self.chunks.get(chunk).map_or(0, |chunk| chunk.items.partition_point(is_before));
        ItemIndex { chunk, index }
    }

    /// Lets `change` work on the chunk at `at`. The chunk is then split if it is too long, or dropped if empty.
    fn change_at(&mut self, at: ItemIndex, change: impl FnOnce(&mut Vec<Item>, usize)) {
        let Some(chunk) = self.chunks.get_mut(at.chunk) else { return };
        let items = Arc::make_mut(&mut chunk.items);
        change(items, at.index);
        let second_half = (items.len() >= 2 * ROWS_PER_CHUNK).then(|| items.split_off(ROWS_PER_CHUNK));
        let Some(last) = items.last() else {
            self.chunks.remove(at.chunk);
            return;
        };
        chunk.last = last.clone();
        chunk.length = items.len();
        if let Some(second_half) = second_half.and_then(Chunk::new) {
            self.chunks.insert(at.chunk + 1, second_half);
        }
    }
}
