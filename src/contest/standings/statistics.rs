//! How each problem has fared.

use super::{Leaderboard, tallies::Tally};
use crate::contest::{ParticipantId, ProblemId, ProblemSlot};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ProblemStatistics {
    pub problem: ProblemId,
    /// How many contestants have a try or a pending submission.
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

/// Returns each problem's statistics, in the order of the problems.
pub(crate) fn problem_statistics(leaderboard: &Leaderboard) -> Vec<ProblemStatistics> {
    let problems = leaderboard.contest.problems().map(|(slot, problem)| {
        let Tally { contestants, solvers, tries, pending } = leaderboard.tallies.of(slot);
        let first_solve = first_solve(leaderboard, slot);
        ProblemStatistics {
            problem: problem.settings.id.clone(),
            contestants,
            solvers,
            tries,
            pending,
            first_solve,
        }
    });
    problems.collect()
}

fn first_solve(leaderboard: &Leaderboard, slot: ProblemSlot) -> Option<FirstSolve> {
    let row = leaderboard.first_solves.holder(slot.index())?;
    let cell = leaderboard.cell_view(row, slot);
    let minute = cell.solve_minute.filter(|_| cell.first_to_solve)?;
    Some(FirstSolve { participant: row.participant.id.clone(), minute })
}
