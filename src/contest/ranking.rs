//! Rows in rank order, cheap both to change and to copy.
//!
//! The rows lie in shared chunks. A copy shares them all and a change copies one, so a listing can
//! keep its snapshot while submissions go on.

use std::{cmp::Ordering, sync::Arc};

use super::{Row, scoring::Merit};

const CHUNK_ROWS: usize = if cfg!(test) { 2 } else { 128 };

/// The merit stands beside its row so that a search seldom follows the pointer.
#[derive(Debug, Clone)]
struct Item(Merit, Arc<Row>);

impl Item {
    fn compare(&self, row: &Row) -> Ordering {
        self.0.cmp(&row.merit).then_with(|| self.1.participant.id.cmp(&row.participant.id))
    }
}

#[derive(Debug, Clone)]
struct Chunk {
    /// Never empty.
    items: Arc<Vec<Item>>,
    last: Item,
    length: usize,
}

impl Chunk {
    fn new(items: Arc<Vec<Item>>) -> Option<Self> {
        Some(Self { last: items.last()?.clone(), length: items.len(), items })
    }
}

/// Ordered by merit, then by participant id.
#[derive(Debug, Clone, Default)]
pub(super) struct Ranking {
    chunks: Vec<Chunk>,
}

impl Ranking {
    pub fn new(rows: impl Iterator<Item = Arc<Row>>) -> Self {
        let mut items: Vec<_> = rows.map(|row| Item(row.merit, row)).collect();
        items.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.compare(&b.1)));
        Self {
            chunks: items
                .chunks(CHUNK_ROWS)
                .filter_map(|items| Chunk::new(Arc::new(items.to_vec())))
                .collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.length).sum()
    }

    /// The chunk and the place in it of the first item that is not `before`.
    fn seek(&self, before: impl Fn(&Item) -> bool) -> (usize, usize) {
        let chunk =
            self.chunks.partition_point(|chunk| before(&chunk.last)).min(self.chunks.len().saturating_sub(1));
        (chunk, self.chunks.get(chunk).map_or(0, |chunk| chunk.items.partition_point(before)))
    }

    /// How many rows are better than `merit`.
    pub fn ahead_of(&self, merit: Merit) -> usize {
        let (chunk, place) = self.seek(|item| item.0 < merit);
        self.chunks[..chunk].iter().map(|chunk| chunk.length).sum::<usize>() + place
    }

    pub fn rows_from(&self, mut offset: usize) -> impl Iterator<Item = &Arc<Row>> {
        let mut chunks = &self.chunks[..];
        while let [first, rest @ ..] = chunks
            && first.length <= offset
        {
            (chunks, offset) = (rest, offset - first.length);
        }
        chunks.iter().flat_map(|chunk| chunk.items.iter()).skip(offset).map(|item| &item.1)
    }

    /// Takes out `old` and puts in `new`, which are the same contestant's.
    pub fn replace(&mut self, old: Option<&Row>, new: Option<Arc<Row>>) {
        match (old, new) {
            (Some(old), Some(new)) if old.merit == new.merit => {
                self.edit(old, |items, place| items[place].1 = new)
            }
            (old, new) => {
                old.into_iter().for_each(|old| self.edit(old, |items, place| drop(items.remove(place))));
                match new {
                    Some(new) if self.chunks.is_empty() => *self = Self::new(std::iter::once(new)),
                    Some(new) => {
                        self.edit(&new.clone(), |items, place| items.insert(place, Item(new.merit, new)))
                    }
                    None => {}
                }
            }
        }
    }

    /// Lets `change` work at the place of `row`.
    fn edit(&mut self, row: &Row, change: impl FnOnce(&mut Vec<Item>, usize)) {
        let (index, place) = self.seek(|item| item.compare(row).is_lt());
        let Some(chunk) = self.chunks.get_mut(index) else { return };
        let items = Arc::make_mut(&mut chunk.items);
        change(items, place);
        let overflow = (items.len() >= 2 * CHUNK_ROWS).then(|| items.split_off(CHUNK_ROWS));
        match items.last() {
            Some(last) => (chunk.last, chunk.length) = (last.clone(), items.len()),
            None => drop(self.chunks.remove(index)),
        }
        if let Some(overflow) = overflow.map(Arc::new).and_then(Chunk::new) {
            self.chunks.insert(index + 1, overflow);
        }
    }
}
