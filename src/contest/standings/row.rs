//! One contestant's cells and score.

use std::sync::Arc;

use crate::contest::{
    Attempt, Cell, Contest, LeaderboardKind, Participant, ProblemSlot, Score, SubmissionOrder,
    SubmissionSummary,
    scoring::{RankKey, Scorecard},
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
    /// `submissions` are all of the contestant's submissions, in the order in which they count.
    pub fn new(
        contest: &Contest,
        participant: Arc<Participant>,
        kind: LeaderboardKind,
        submissions: impl Iterator<Item = SubmissionSummary>,
    ) -> Self {
        let mut scorecard = Scorecard::new(contest);
        for attempt in submissions.filter_map(|one| Attempt::new(&one, &contest.settings, &participant, kind))
        {
            scorecard.add(attempt);
        }
        Self::from_cells(contest, participant, scorecard.cells)
    }

    pub fn with_cell(&self, contest: &Contest, slot: ProblemSlot, cell: Cell) -> Self {
        let mut cells = self.cells.clone();
        cells[slot.index()] = cell;
        Self::from_cells(contest, self.participant.clone(), cells)
    }

    fn from_cells(contest: &Contest, participant: Arc<Participant>, cells: Box<[Cell]>) -> Self {
        let score = Score::new(contest, &participant, &cells);
        Self { participant, cells, score, rank_key: score.rank_key(contest.settings.scoring) }
    }

    /// `slot` is the index of a problem's slot.
    pub(super) fn earliest_possible_solve(&self, slot: usize) -> Option<SubmissionOrder> {
        self.cells.get(slot)?.earliest_possible_solve()
    }
}
