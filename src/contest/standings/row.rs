//! One contestant's cells and score.

use std::sync::Arc;

use crate::contest::{
    Attempt, Cell, Contest, Participant, Score, SubmissionOrder,
    scoring::{RankKey, count_attempt},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Row {
    pub participant: Arc<Participant>,
    /// Indexed by problem slot.
    pub cells: Box<[Cell]>,
    pub score: Score,
    pub(super) rank_key: RankKey,
}

impl Row {
    /// `attempts` are all of the contestant's, in the order in which they count.
    pub fn new(
        contest: &Contest,
        participant: Arc<Participant>,
        attempts: impl Iterator<Item = Attempt>,
    ) -> Self {
        let mut cells = vec![Cell::default(); contest.slot_count()].into_boxed_slice();
        for attempt in attempts {
            count_attempt(contest, &mut cells, attempt);
        }
        Self::from_cells(contest, participant, cells)
    }

    /// This row after one more attempt, which must be later than all its others.
    pub fn after(&self, contest: &Contest, attempt: Attempt) -> Self {
        let mut cells = self.cells.clone();
        count_attempt(contest, &mut cells, attempt);
        Self::from_cells(contest, self.participant.clone(), cells)
    }

    fn from_cells(contest: &Contest, participant: Arc<Participant>, cells: Box<[Cell]>) -> Self {
        let score = Score::new(&contest.settings, &cells);
        Self { participant, cells, score, rank_key: score.rank_key(contest.settings.scoring) }
    }

    /// The submission that solved the problem with this slot index.
    pub(super) fn solve(&self, slot: usize) -> Option<SubmissionOrder> {
        self.cells.get(slot)?.solve
    }
}
