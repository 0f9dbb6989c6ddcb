//! The sections "Rejudges" and "Overrides".

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Judgement, Oracle, Submission,
    scores::View,
    verdicts::{self, Outcome},
};
use crate::support::v1::{self, Scoring, SkipReason, Verdict};

impl Oracle {
    fn submission_mut(&mut self, id: i64) -> &mut Submission {
        self.submissions.iter_mut().find(|submission| submission.id == id).unwrap()
    }

    fn judgement_by_hand(&self, problem: &str, verdict: Verdict) -> Judgement {
        let groups = self.problems[problem].revision.groups.clone();
        let passed =
            if verdict == Verdict::Accepted { groups.keys().copied().collect() } else { BTreeSet::new() };
        Judgement { verdict, groups, moves: self.problems[problem].moves, passed }
    }

    pub fn override_verdict(&mut self, id: i64, verdict: Verdict) {
        let problem = self.submission_mut(id).problem;
        let judgement = self.judgement_by_hand(problem, verdict);
        let submission = self.submission_mut(id);
        submission.judgement = judgement;
        submission.overridden = true;
    }

    /// The report's lists are in the order of the ids.
    pub fn rejudge(&mut self, only_problem: Option<&str>) -> v1::RejudgeReport {
        let before = self.clone();
        let mut report = v1::RejudgeReport::default();
        let mut chosen = before.in_order();
        chosen.retain(|submission| only_problem.is_none_or(|problem| submission.problem == problem));
        // The submissions that are tries already keep their places, and the others follow in order.
        chosen.sort_by_key(|submission| !submission.judgement.is_a_try());

        for old in chosen {
            let judgement = verdicts::judge(&old.sent, &self.problems[old.problem], self.scoring);
            if let Some(reason) = self.reason_to_skip(old, &judgement) {
                report.skipped.push(v1::SkippedSubmission { submission_id: old.id, reason: reason.into() });
                if old.judgement.verdict == Verdict::Accepted {
                    // The submission is now worth what the problem is now worth.
                    self.submission_mut(old.id).judgement =
                        self.judgement_by_hand(old.problem, Verdict::Accepted);
                }
                continue;
            }
            report.graded_count += 1;
            if self.is_partly_graded(old, &judgement) {
                report.partly_graded_submission_ids.push(old.id);
            }
            self.submission_mut(old.id).judgement = judgement;
        }

        report.skipped.sort_by_key(|skipped| skipped.submission_id);
        report.skipped_count = report.skipped.len() as u32;
        report.partly_graded_submission_ids.sort();
        report.partly_graded_count = report.partly_graded_submission_ids.len() as u32;
        report.verdict_changes = self.verdict_changes_since(&before, None);
        report.verdict_change_count = report.verdict_changes.len() as u32;
        report.rank_changes = self.rank_changes_since(&before);
        report.rank_change_count = report.rank_changes.len() as u32;
        report.total_changes = self.total_changes_since(&before);
        report.total_change_count = report.total_changes.len() as u32;
        report
    }

    fn total_changes_since(&self, before: &Self) -> Vec<v1::TotalChange> {
        let totals = |oracle: &Self| -> BTreeMap<String, v1::Total> {
            let total = |row: &v1::LeaderboardRow| v1::Total {
                solved: row.solved,
                penalty_minutes: row.penalty_minutes,
                points: row.points,
            };
            oracle
                .leaderboard(View::Unfrozen)
                .iter()
                .map(|row| (row.participant_id.clone(), total(row)))
                .collect()
        };
        let new = totals(self);
        let changed = totals(before).into_iter().filter(|(id, old)| new[id] != *old);
        changed
            .map(|(id, old)| v1::TotalChange {
                old_total: Some(old),
                new_total: Some(new[&id]),
                display_name: id.clone(),
                participant_id: id,
            })
            .collect()
    }

    fn reason_to_skip(&self, old: &Submission, new: &Judgement) -> Option<SkipReason> {
        if old.overridden {
            return Some(SkipReason::Overridden);
        }
        if self.scoring != Scoring::Ioi && new.verdict != Verdict::CompileError {
            let tests = &self.problems[old.problem].revision.tests;
            if !tests.iter().all(|test| old.sent.was_given(test)) {
                return Some(SkipReason::InputChanged);
            }
            if old.was_a_try_when_sent && new.verdict == Verdict::Malformed {
                return Some(if old.sent.has_runs() {
                    SkipReason::TestsNotRun
                } else {
                    SkipReason::InputChanged
                });
            }
        }
        let becomes_a_try = self.counts(old) && !old.judgement.is_a_try() && new.is_a_try();
        if becomes_a_try && !self.has_a_try_left(old.contestant, old.problem) {
            return Some(SkipReason::NoTriesLeft);
        }
        None
    }

    /// A failed try is if it was not given, or not run on, one of the current tests.
    fn is_partly_graded(&self, submission: &Submission, new: &Judgement) -> bool {
        let sent = &submission.sent;
        if self.scoring != Scoring::Ioi || !new.is_a_try() || new.verdict == Verdict::Accepted {
            return false;
        }
        let problem = &self.problems[submission.problem];
        problem.revision.tests.iter().any(|test| {
            let was_not_run = sent.has_runs() && sent.outcome(test, problem.limits) == Outcome::Missing;
            !sent.was_given(test) || was_not_run
        })
    }

    pub fn verdict_changes_since(&self, before: &Self, overridden_id: Option<i64>) -> Vec<v1::VerdictChange> {
        let mut changes = Vec::new();
        for (old, new) in before.submissions.iter().zip(&self.submissions) {
            let change = v1::VerdictChange {
                submission_id: new.id,
                participant_id: new.contestant.into(),
                display_name: new.contestant.into(),
                problem_id: new.problem.into(),
                old_verdict: old.judgement.verdict.into(),
                new_verdict: new.judgement.verdict.into(),
                old_points: before.points_by_itself(old),
                new_points: self.points_by_itself(new),
            };
            if change.old_verdict != change.new_verdict
                || self.scores_differently(new.problem, &old.judgement, &new.judgement)
                || overridden_id == Some(new.id)
            {
                changes.push(change);
            }
        }
        changes
    }

    fn scores_differently(&self, problem: &str, old: &Judgement, new: &Judgement) -> bool {
        match self.scoring {
            Scoring::Icpc | Scoring::Unspecified => false,
            Scoring::Ioi => {
                let has_other_groups = old.groups != new.groups || old.moves != new.moves;
                old.passed != new.passed || (!new.passed.is_empty() && has_other_groups)
            }
            Scoring::Puzzle => {
                new.verdict == Verdict::Accepted
                    && self.worth(problem, &old.groups) != self.worth(problem, &new.groups)
            }
        }
    }

    pub fn rank_changes_since(&self, before: &Self) -> Vec<v1::RankChange> {
        let new_rows = self.leaderboard(View::Unfrozen);
        let mut changes = Vec::new();
        for old in before.leaderboard(View::Unfrozen) {
            let new = new_rows.iter().find(|new| new.participant_id == old.participant_id).unwrap();
            if old.rank != new.rank {
                changes.push(v1::RankChange {
                    display_name: old.display_name,
                    participant_id: old.participant_id,
                    old_rank: old.rank,
                    new_rank: new.rank,
                });
            }
        }
        changes.sort_by_key(|change| change.participant_id.clone());
        changes
    }
}
