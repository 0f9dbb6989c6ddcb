//! From verdicts to a contestant's score.
//!
//! Each scoring rule is a file that implements [`ScoringRule`]. The rest of the program asks [`Scoring`]. Only
//! the CLICS export names a rule, because that format is the ICPC's own.

mod attempt;
mod best;
mod bonus;
mod icpc;
mod ioi;
mod puzzle;
mod rule;
mod scorecard;

use std::{cmp::Reverse, num::NonZeroU32};

use self::rule::{ScoringRule, Try};
pub(super) use self::scorecard::Scorecard;
pub(crate) use self::{
    attempt::{Attempt, LeaderboardKind},
    rule::{Cell, Measure, TieBreak, Total},
};
use super::{Contest, Moment, Outcome, Participant, Problem, Scoring, Verdict};

impl Scoring {
    fn rule(self) -> &'static dyn ScoringRule {
        match self {
            Self::Icpc => &icpc::Icpc,
            Self::Ioi => &ioi::Ioi,
            Self::Puzzle => &puzzle::Puzzle,
            Self::Best => &best::Best,
        }
    }

    pub fn measure(self) -> Measure {
        self.rule().measure()
    }

    /// Returns the columns of totals. If the contest has a bonus, its column follows the points.
    pub fn totals(self, bonus_per_minute: u32) -> Vec<Total> {
        let mut totals = Vec::new();
        for &total in self.rule().totals() {
            totals.push(total);
            if total == Total::Points && bonus_per_minute > 0 {
                totals.push(Total::Bonus);
            }
        }
        totals
    }

    pub fn gives_partial_credit(self) -> bool {
        self.rule().gives_partial_credit()
    }

    pub fn allows_time_bonus(self) -> bool {
        self.rule().allows_time_bonus()
    }

    /// What one submission earns by itself, if this rule gives partial credit.
    pub fn partial_credit(self, problem: &Problem, outcome: Outcome) -> Option<u32> {
        let grouping = problem.groupings.at(outcome.revision);
        self.gives_partial_credit()
            .then(|| grouping.share_of(problem.points_at(outcome.revision), outcome.earned()))
    }

    /// Returns the points that the solve in `cell` earned or, if there is none, that a solve on the next try would
    /// earn. Returns `None` if the points do not depend on the tries under this rule.
    pub fn worth_of_solve(self, problem: &Problem, cell: &Cell) -> Option<u32> {
        let next_try = self.rule().points_for_solve(problem.points(), cell.tries)?;
        Some(if cell.solve.is_some() { cell.points } else { next_try })
    }

    /// Whether one submission may score differently under this rule with the outcome `a` than with `b`.
    pub fn tells_apart(self, problem: &Problem, a: Outcome, b: Outcome) -> bool {
        if self.gives_partial_credit() {
            return !problem.scores_alike(a, b);
        }
        let earns_points = self.measure() == Measure::Points && a.verdict == Verdict::Accepted;
        a.verdict != b.verdict
            || (earns_points && problem.points_at(a.revision) != problem.points_at(b.revision))
    }

    /// The cap on each contestant's tries at `problem`, if there is one.
    pub fn max_tries(self, problem: &Problem) -> Option<NonZeroU32> {
        match problem.settings.max_tries {
            Some(stated) => NonZeroU32::new(stated),
            None => self.rule().default_max_tries(problem.settings.kind),
        }
    }
}

/// One contestant's result over all problems.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Score {
    pub solved: u32,
    /// The points, including the bonus.
    pub points: u32,
    pub bonus: u32,
    pub tie_break: TieBreak,
}

/// What rows are sorted by. Lower is better, and rows with equal keys share a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankKey {
    measured: Reverse<u32>,
    penalty_minutes: u64,
    last_solve: Moment,
}

impl Score {
    pub(super) fn new(contest: &Contest, participant: &Participant, cells: &[Cell]) -> Self {
        let bonus = bonus::time_bonus(contest, participant, cells);
        Self {
            solved: Measure::Solves.of(cells),
            points: Measure::Points.of(cells).saturating_add(bonus),
            bonus,
            tie_break: contest.settings.scoring.rule().tie_break(cells, &contest.settings),
        }
    }

    pub fn in_measure(&self, measure: Measure) -> u32 {
        match measure {
            Measure::Solves => self.solved,
            Measure::Points => self.points,
        }
    }

    pub(super) fn rank_key(&self, scoring: Scoring) -> RankKey {
        RankKey {
            measured: Reverse(self.in_measure(scoring.measure())),
            penalty_minutes: self.tie_break.penalty_minutes,
            last_solve: self.tie_break.last_solve.unwrap_or_default(),
        }
    }
}
