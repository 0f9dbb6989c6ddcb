//! Who was first to solve each problem.

use std::sync::Arc;

use super::Row;
use crate::contest::SubmissionOrder;

#[derive(Debug, Clone)]
struct First {
    /// May belong to a pending submission, in which case nobody is marked as first yet.
    order: SubmissionOrder,
    row: Arc<Row>,
}

impl First {
    fn of(row: &Arc<Row>, slot: usize) -> Option<Self> {
        Some(Self { order: row.earliest_possible_solve(slot)?, row: row.clone() })
    }
}

/// Indexed by problem slot.
#[derive(Debug, Clone)]
pub(super) struct FirstSolves(Vec<Option<First>>);

impl FirstSolves {
    pub fn new(slot_count: usize) -> Self {
        Self(vec![None; slot_count])
    }

    pub fn order(&self, slot: usize) -> Option<SubmissionOrder> {
        Some(self.0.get(slot)?.as_ref()?.order)
    }

    pub fn holder(&self, slot: usize) -> Option<&Row> {
        Some(&self.0.get(slot)?.as_ref()?.row)
    }

    pub fn consider(&mut self, row: &Arc<Row>) {
        for (slot, first) in self.0.iter_mut().enumerate() {
            let Some(order) = row.earliest_possible_solve(slot) else { continue };
            if first.as_ref().is_none_or(|first| order <= first.order) {
                *first = First::of(row, slot);
            }
        }
    }

    /// Returns the slots whose first solve `old` holds and `new` does not. Those first solves must be found again.
    pub fn lost_between(&self, old: &Row, new: Option<&Row>) -> Vec<usize> {
        let is_lost = |&slot: &usize| {
            self.order(slot).is_some_and(|first| {
                old.earliest_possible_solve(slot) == Some(first)
                    && new.and_then(|new| new.earliest_possible_solve(slot)).is_none_or(|order| first < order)
            })
        };
        (0..self.0.len()).filter(is_lost).collect()
    }

    /// Only the earliest solve is remembered, so finding the next one scans every row.
    pub fn find_again<'a>(&mut self, slot: usize, rows: impl Iterator<Item = &'a Arc<Row>>) {
        let candidates = rows.filter(|row| row.earliest_possible_solve(slot).is_some());
        let earliest = candidates.min_by_key(|row| row.earliest_possible_solve(slot));
        self.0[slot] = earliest.and_then(|row| First::of(row, slot));
    }
}
