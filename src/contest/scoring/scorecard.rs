//! Counts one contestant's attempts into their cells.

use std::collections::BTreeMap;

use super::{Attempt, Cell, Measure, rule::Try};
use crate::contest::{Contest, Earned, GroupingId, Problem, ProblemSlot, Scoring};

/// The groups passed under groupings that are no longer current. The cell holds the groups passed under the current
/// grouping.
type EarlierPasses = BTreeMap<(ProblemSlot, GroupingId), Earned>;

pub(in crate::contest) struct Scorecard<'a> {
    contest: &'a Contest,
    /// Indexed by problem slot.
    pub cells: Box<[Cell]>,
    earlier_passes: EarlierPasses,
}

impl<'a> Scorecard<'a> {
    pub fn new(contest: &'a Contest) -> Self {
        let cells = vec![Cell::default(); contest.slot_count()].into();
        Self { contest, cells, earlier_passes: EarlierPasses::new() }
    }

    /// Attempts must be added in the order in which they count.
    pub fn add(&mut self, attempt: Attempt) {
        let Some(problem) = self.contest.problem(attempt.problem) else { return };
        let Some(cell) = self.cells.get_mut(attempt.problem.index()) else { return };
        cell.add(self.contest.settings.scoring, problem, attempt, &mut self.earlier_passes);
    }
}

impl Cell {
    /// `attempts` are all of one contestant's attempts at `problem`, in the order in which they count.
    pub fn count(scoring: Scoring, problem: &Problem, attempts: impl Iterator<Item = Attempt>) -> Self {
        let mut cell = Self::default();
        let mut earlier_passes = EarlierPasses::new();
        for attempt in attempts {
            cell.add(scoring, problem, attempt, &mut earlier_passes);
            if cell.solve.is_some() && scoring.max_tries(problem).is_none() {
                break;
            }
        }
        cell
    }

    /// `attempt` must be later than all the others, and have been judged against the current tests.
    pub fn after_latest(mut self, scoring: Scoring, problem: &Problem, attempt: Attempt) -> Self {
        self.add(scoring, problem, attempt, &mut EarlierPasses::new());
        self
    }

    /// Adds an `attempt` that may be earlier than others. Returns `None` if it can move the solve, or if its points
    /// depend on the tries before it. The cell must then be counted again.
    pub fn after_any(self, scoring: Scoring, problem: &Problem, attempt: Attempt) -> Option<Self> {
        if self.solve.is_some_and(|solve| solve < attempt.order) {
            return Some(self.after_latest(scoring, problem, attempt));
        }
        let mut cell = Self { solve: None, ..self }.after_latest(scoring, problem, attempt);
        if cell.tries == self.tries {
            return Some(Self { solve: self.solve, ..cell });
        }
        if cell.solve.is_some()
            || (scoring.measure() == Measure::Points && !problem.groupings.are_all_equal())
        {
            return None;
        }
        // Under IOI scoring this branch is not reached: the groups passed so far make the try a solve, which returns
        // above.
        if self.solve.is_some() {
            cell.solve = self.solve;
            cell.points =
                scoring.rule().points_for_solve(problem.points(), cell.tries - 1).unwrap_or(cell.points);
        }
        Some(cell)
    }

    fn add(
        &mut self,
        scoring: Scoring,
        problem: &Problem,
        attempt: Attempt,
        earlier_passes: &mut EarlierPasses,
    ) {
        let is_a_try = attempt.outcome.is_none_or(|outcome| outcome.verdict.is_a_try());
        // A void submission is no try, but keeps the groups that the jury's mistake did not touch.
        let passes_groups = scoring.gives_partial_credit()
            && attempt.outcome.is_some_and(|outcome| outcome.earned() != Earned::NOTHING);
        if problem.is_withdrawn || !(is_a_try || passes_groups) {
            return;
        }
        self.tries_against_cap += u32::from(is_a_try && scoring.max_tries(problem).is_some());
        if self.solve.is_some() {
            return;
        }
        let Some(outcome) = attempt.outcome else {
            self.pending += 1;
            self.first_pending =
                Some(self.first_pending.map_or(attempt.order, |first| first.min(attempt.order)));
            return;
        };

        let grouping_id = problem.groupings.id_at(outcome.revision);
        let earned = if grouping_id == problem.groupings.id_at(problem.tests.revision) {
            &mut self.earned
        } else {
            earlier_passes.entry((attempt.problem, grouping_id)).or_default()
        };
        *earned = earned.best_with(outcome.earned());
        let this_try = Try {
            verdict: outcome.verdict,
            tries_before: self.tries,
            problem_points: problem.points_at(outcome.revision),
            grouping: problem.groupings.at(outcome.revision),
            earned: outcome.earned(),
            earned_so_far: *earned,
        };
        let rule = scoring.rule();
        self.tries += u32::from(is_a_try);
        self.points = self.points.max(rule.points(&this_try));
        if rule.solves(&this_try) {
            self.solve = Some(attempt.order);
        }
    }
}
