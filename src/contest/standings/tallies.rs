//! Each problem's sums over a leaderboard's rows, kept up to date as they change.

use super::Row;
use crate::contest::{Cell, ProblemSlot};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    pub contestants: u32,
    pub solvers: u32,
    pub tries: u32,
    pub pending: u32,
}

impl Tally {
    fn combine(&mut self, cell: &Cell, operation: fn(u32, u32) -> u32) {
        self.contestants = operation(
            self.contestants,
            u32::from(cell.tries + cell.pending + cell.points > 0 || cell.solve.is_some()),
        );
        self.solvers = operation(self.solvers, u32::from(cell.solve.is_some()));
        self.tries = operation(self.tries, cell.tries);
        self.pending = operation(self.pending, cell.pending);
    }
}

/// The sums over all rows, indexed by problem slot.
#[derive(Debug, Clone)]
pub(super) struct Tallies(Vec<Tally>);

impl Tallies {
    pub fn new(slot_count: usize) -> Self {
        Self(vec![Tally::default(); slot_count])
    }

    pub fn of(&self, slot: ProblemSlot) -> Tally {
        self.0.get(slot.index()).copied().unwrap_or_default()
    }

    pub fn add(&mut self, row: &Row) {
        self.0.iter_mut().zip(&row.cells).for_each(|(tally, cell)| tally.combine(cell, u32::wrapping_add));
    }

    pub fn subtract(&mut self, row: &Row) {
        self.0.iter_mut().zip(&row.cells).for_each(|(tally, cell)| tally.combine(cell, u32::wrapping_sub));
    }
}
