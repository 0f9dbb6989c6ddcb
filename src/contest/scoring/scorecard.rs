//! Counts one contestant's attempts into their cells.

use std::collections::BTreeMap;

use super::{Attempt, Cell, rule::Try};
use crate::contest::{Contest, GroupSet, GroupingId, ProblemSlot};

pub(in crate::contest) struct Scorecard<'a> {
    contest: &'a Contest,
    /// Indexed by problem slot.
    pub cells: Box<[Cell]>,
    /// The groups passed under groupings that are no longer current. Those under the current one are in the cell.
    earlier_passes: BTreeMap<(ProblemSlot, GroupingId), GroupSet>,
}

impl<'a> Scorecard<'a> {
    pub fn new(contest: &'a Contest) -> Self {
        Self::resume(contest, vec![Cell::default(); contest.slot_count()].into())
    }

    /// Goes on from `cells`, for attempts that were judged against the current tests.
    pub fn resume(contest: &'a Contest, cells: Box<[Cell]>) -> Self {
        Self { contest, cells, earlier_passes: BTreeMap::new() }
    }

    /// Attempts must be added in the order in which they count.
    pub fn add(&mut self, attempt: Attempt) {
        let Some(problem) = self.contest.problem(attempt.problem) else { return };
        let Some(cell) = self.cells.get_mut(attempt.problem.index()) else { return };
        if cell.solve.is_some() {
            return;
        }
        let Some(outcome) = attempt.outcome else {
            cell.pending += 1;
            cell.first_pending.get_or_insert(attempt.order);
            return;
        };
        if !outcome.verdict.is_a_try() {
            return;
        }

        let grouping_id = problem.groupings.id_at(outcome.revision);
        let passed = if grouping_id == problem.groupings.id_at(problem.tests.revision) {
            &mut cell.passed
        } else {
            self.earlier_passes.entry((attempt.problem, grouping_id)).or_default()
        };
        *passed = passed.union(outcome.passed);
        let this_try = Try {
            verdict: outcome.verdict,
            tries_before: cell.tries,
            problem_points: problem.points_at(outcome.revision),
            grouping: problem.groupings.at(outcome.revision),
            passed_so_far: *passed,
        };
        let rule = self.contest.settings.scoring.rule();
        cell.tries += 1;
        cell.points = cell.points.max(rule.points(&this_try));
        if rule.solves(&this_try) {
            cell.solve = Some(attempt.order);
        }
    }
}
