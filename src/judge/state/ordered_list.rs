//! A list of submissions in the order in which they count. The list is split into chunks, so that inserting a late
//! submission is as cheap as appending.

use std::ops::Range;

use smallvec::SmallVec;

use crate::contest::{SubmissionOrder, SubmissionSummary};

/// An index into a contest's summaries. It is half the size of a `usize`, since four positions are stored for each
/// submission.
pub(super) type Position = u32;

/// Tests use tiny chunks so that they meet many splits.
const MAX_PER_CHUNK: usize = if cfg!(test) { 3 } else { 1024 };

#[derive(Default)]
pub(super) struct OrderedList {
    /// No chunk is empty.
    chunks: SmallVec<[Vec<Position>; 1]>,
}

#[derive(Clone, Copy)]
struct ItemIndex {
    chunk: usize,
    /// The index within the chunk.
    index: usize,
}

impl OrderedList {
    pub fn len(&self) -> usize {
        self.chunks.iter().map(Vec::len).sum()
    }

    pub fn last(&self) -> Option<Position> {
        self.chunks.last()?.last().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = Position> {
        self.chunks.iter().flatten().copied()
    }

    /// `position` must count after all the others.
    pub fn push(&mut self, position: Position) {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < MAX_PER_CHUNK => chunk.push(position),
            _ => self.chunks.push(vec![position]),
        }
    }

    pub fn insert(&mut self, position: Position, summaries: &[SubmissionSummary]) {
        let order = summaries[position as usize].order();
        if self.last().is_none_or(|last| summaries[last as usize].order() < order) {
            return self.push(position);
        }
        let at = self.place_of(order, summaries);
        let chunk = &mut self.chunks[at.chunk];
        chunk.insert(at.index, position);
        if chunk.len() > MAX_PER_CHUNK {
            let second_half = chunk.split_off(MAX_PER_CHUNK / 2);
            self.chunks.insert(at.chunk + 1, second_half);
        }
    }

    pub fn remove(&mut self, position: Position, summaries: &[SubmissionSummary]) {
        let at = self.place_of(summaries[position as usize].order(), summaries);
        if let Some(chunk) = self.chunks.get_mut(at.chunk)
            && chunk.get(at.index) == Some(&position)
        {
            chunk.remove(at.index);
            if chunk.is_empty() {
                self.chunks.remove(at.chunk);
            }
        }
    }

    pub fn within(
        &self,
        range: &Range<SubmissionOrder>,
        summaries: &[SubmissionSummary],
    ) -> impl DoubleEndedIterator<Item = Position> + use<'_> {
        let from = self.place_of(range.start, summaries);
        let to = self.place_of(range.end, summaries);
        let parts = (from.chunk..=to.chunk).filter_map(move |nth| {
            let chunk = self.chunks.get(nth)?;
            let start = if nth == from.chunk { from.index } else { 0 };
            let end = if nth == to.chunk { to.index } else { chunk.len() };
            chunk.get(start..end)
        });
        parts.flatten().copied()
    }

    /// Returns the index after all the submissions that are earlier than `order`. If all are, that is the end of the
    /// last chunk.
    fn place_of(&self, order: SubmissionOrder, summaries: &[SubmissionSummary]) -> ItemIndex {
        let is_earlier = |position: &Position| summaries[*position as usize].order() < order;
        let earlier_chunks = self.chunks.partition_point(|chunk| chunk.last().is_some_and(is_earlier));
        let chunk = earlier_chunks.min(self.chunks.len().saturating_sub(1));
        ItemIndex {
            chunk,
            index: self.chunks.get(chunk).map_or(0, |chunk| chunk.partition_point(is_earlier)),
        }
    }
}
