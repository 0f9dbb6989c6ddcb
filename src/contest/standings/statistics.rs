//! How each problem has fared, added up over a leaderboard's rows.

use super::{CellView, Leaderboard};
use crate::contest::{ParticipantId, ProblemId};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ProblemStatistics {
    pub problem: ProblemId,
    /// Those who have a try or a pending submission.
    pub contestants: u32,
    pub solvers: u32,
    pub tries: u32,
    pub pending: u32,
    pub first_solve: Option<FirstSolve>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FirstSolve {
    pub participant: ParticipantId,
    pub minute: u32,
}

impl ProblemStatistics {
    fn new(problem: ProblemId) -> Self {
        Self { problem, contestants: 0, solvers: 0, tries: 0, pending: 0, first_solve: None }
    }

    fn add(&mut self, participant: &ParticipantId, cell: CellView) {
        self.contestants += u32::from(cell.tries + cell.pending > 0);
        self.tries += cell.tries;
        self.pending += cell.pending;
        if let Some(minute) = cell.solve_minute {
            self.solvers += 1;
            if cell.first_to_solve {
                self.first_solve = Some(FirstSolve { participant: participant.clone(), minute });
            }
        }
    }
}

/// In the order of the problems.
pub(crate) fn problem_statistics(leaderboard: &Leaderboard) -> Vec<ProblemStatistics> {
    let mut all: Vec<_> = leaderboard.problem_ids().into_iter().map(ProblemStatistics::new).collect();
    for ranked in leaderboard.ranked_from(0) {
        for (statistics, (slot, _)) in all.iter_mut().zip(leaderboard.contest.problems()) {
            statistics.add(&ranked.row.participant.id, leaderboard.cell_view(ranked.row, slot));
        }
    }
    all
}
