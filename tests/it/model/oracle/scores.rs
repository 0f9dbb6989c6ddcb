//! The sections "Scores" and "The freeze", and how "Corrections" scores tries under different groups.

use std::collections::{BTreeMap, BTreeSet};

use super::{Oracle, Submission};
use crate::{
    model::steps::{CONTESTANTS, Groups, PROBLEMS},
    support::{
        at,
        v1::{self, Scoring, Verdict},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Public,
    Unfrozen,
}

/// How one contestant stands on one problem.
#[derive(Default)]
struct Progress<'a> {
    tries: u32,
    pending: u32,
    solve: Option<&'a Submission>,
    points: u32,
}

impl Oracle {
    pub(super) fn worth(&self, problem: &str, groups: &Groups) -> u32 {
        let sum_of_groups: Option<u32> = groups.values().copied().sum();
        self.problems[problem].points.or(sum_of_groups).unwrap_or(100)
    }

    fn share(&self, problem: &str, groups: &Groups, passed: &BTreeSet<&str>) -> u32 {
        let weight = |name: &&str| groups[name].unwrap_or(1);
        let passed_weight: u32 = passed.iter().map(weight).sum();
        let whole_weight: u32 = groups.keys().map(weight).sum();
        self.worth(problem, groups) * passed_weight / whole_weight
    }

    pub(super) fn points_by_itself(&self, submission: &Submission) -> Option<u32> {
        let judgement = &submission.judgement;
        let points = self.share(submission.problem, &judgement.groups, &judgement.passed);
        (self.scoring == Scoring::Ioi).then_some(points)
    }

    fn is_pending(&self, submission: &Submission, view: View) -> bool {
        let after_the_freeze = self.times.freeze.is_some_and(|freeze| submission.time >= freeze);
        view == View::Public && after_the_freeze && !self.freeze_lifted
    }

    fn progress(&self, contestant: &str, problem: &str, view: View) -> Progress<'_> {
        let mut progress = Progress::default();
        let mut passed_under: BTreeMap<(&Groups, u32), BTreeSet<&str>> = BTreeMap::new();
        if self.problems[problem].withdrawn {
            return progress;
        }
        for submission in self.counting(contestant, problem) {
            let judgement = &submission.judgement;
            if self.is_pending(submission, view) {
                progress.pending += 1;
                continue;
            }
            // A void submission is no try, but still earns the groups that it passes.
            if !judgement.is_a_try() && judgement.verdict != Verdict::Void {
                continue;
            }
            progress.tries += u32::from(judgement.is_a_try());
            let mut solved = judgement.verdict == Verdict::Accepted;
            if self.scoring == Scoring::Ioi {
                let passed = passed_under.entry((&judgement.groups, judgement.moves)).or_default();
                passed.extend(&judgement.passed);
                progress.points = progress.points.max(self.share(problem, &judgement.groups, passed));
                solved = passed.len() == judgement.groups.len();
            }
            if self.scoring == Scoring::Puzzle && solved {
                let percent = [100, 90, 70, 40].get(progress.tries as usize - 1).unwrap_or(&0);
                progress.points = self.worth(problem, &judgement.groups) * percent / 100;
            }
            if solved {
                // Tries after a solve change nothing.
                progress.solve = Some(submission);
                break;
            }
        }
        progress
    }

    fn ranked_contestants(&self) -> impl Iterator<Item = &'static str> {
        CONTESTANTS
            .into_iter()
            .filter(|contestant| !self.disqualified.contains(contestant) && self.window(contestant).is_some())
    }

    pub(super) fn shows_a_solve(&self, problem: &str) -> bool {
        self.ranked_contestants()
            .any(|contestant| self.progress(contestant, problem, View::Unfrozen).solve.is_some())
    }

    fn is_first_solve(&self, solve: &Submission, view: View) -> bool {
        self.ranked_contestants()
            .filter_map(|contestant| self.progress(contestant, solve.problem, view).solve)
            .all(|other| self.elapsed(solve) <= self.elapsed(other))
    }

    /// The row has no rank yet.
    fn row(&self, contestant: &str, view: View) -> v1::LeaderboardRow {
        let mut row = v1::LeaderboardRow {
            participant_id: contestant.into(),
            display_name: contestant.into(),
            ..Default::default()
        };
        let mut tie_break = None;
        let mut last_solve = 0;
        for problem in PROBLEMS {
            let progress = self.progress(contestant, problem, view);
            let mut cell = v1::LeaderboardCell {
                problem_id: problem.into(),
                tries: progress.tries,
                pending: progress.pending,
                points: progress.points,
                ..Default::default()
            };
            if let Some(solve) = progress.solve {
                let minute = self.elapsed(solve) / 60;
                cell.solved = true;
                cell.solve_minute = Some(minute as u32);
                cell.first_to_solve = self.is_first_solve(solve, view);
                row.solved += 1;
                last_solve = last_solve.max(solve.time);
                if self.scoring == Scoring::Icpc {
                    let for_earlier_tries = self.penalty_minutes * (progress.tries - 1);
                    row.penalty_minutes += minute as u64 + u64::from(for_earlier_tries);
                    tie_break = tie_break.max(Some(self.times.start + 60 * minute));
                }
                if self.scoring == Scoring::Puzzle && progress.points > 0 {
                    tie_break = tie_break.max(Some(self.times.start + self.elapsed(solve)));
                }
            }
            row.points += cell.points;
            row.cells.push(cell);
        }
        if row.solved > 0
            && row.solved as usize == self.problems.values().filter(|one| !one.withdrawn).count()
        {
            row.bonus_points = self.bonus(contestant, last_solve);
            row.points += row.bonus_points;
        }
        row.tie_break_time = tie_break.and_then(at);
        row
    }

    fn is_ahead(&self, row: &v1::LeaderboardRow, other: &v1::LeaderboardRow) -> bool {
        let last_solve = |row: &v1::LeaderboardRow| row.tie_break_time.map(|time| time.seconds);
        let most_solves = other.solved.cmp(&row.solved);
        let least_penalty = row.penalty_minutes.cmp(&other.penalty_minutes);
        let most_points = other.points.cmp(&row.points);
        let earliest_last_solve = last_solve(row).cmp(&last_solve(other));
        let order = match self.scoring {
            Scoring::Best => unimplemented!("no random contest has this rule"),
            Scoring::Icpc | Scoring::Unspecified => most_solves.then(least_penalty).then(earliest_last_solve),
            Scoring::Ioi => most_points,
            Scoring::Puzzle => most_points.then(earliest_last_solve),
        };
        order.is_lt()
    }

    pub fn leaderboard(&self, view: View) -> Vec<v1::LeaderboardRow> {
        let unranked: Vec<_> =
            self.ranked_contestants().map(|contestant| self.row(contestant, view)).collect();
        let mut rows = unranked.clone();
        for row in &mut rows {
            row.rank = 1 + unranked.iter().filter(|other| self.is_ahead(other, row)).count() as u32;
        }
        rows.sort_by_key(|row| (row.rank, row.participant_id.clone()));
        rows
    }
}
