//! What a report says of the difference between two states of the contest.

use std::collections::BTreeMap;

use super::{Judgement, Oracle, scores::View};
use crate::support::v1::{self, Scoring, Verdict};

impl Oracle {
    /// The report's lists are in the order of the ids. An override that is set or taken off is always listed.
    pub(super) fn changes_since(&self, before: &Self, overridden_id: Option<i64>) -> v1::RejudgeReport {
        let verdict_changes = self.verdict_changes_since(before, overridden_id);
        let rank_changes = self.rank_changes_since(before);
        let total_changes = self.total_changes_since(before);
        v1::RejudgeReport {
            verdict_change_count: verdict_changes.len() as u32,
            verdict_changes,
            rank_change_count: rank_changes.len() as u32,
            rank_changes,
            total_change_count: total_changes.len() as u32,
            total_changes,
            ..Default::default()
        }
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

    fn verdict_changes_since(&self, before: &Self, overridden_id: Option<i64>) -> Vec<v1::VerdictChange> {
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
            Scoring::Best => unimplemented!("no random contest has this rule"),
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

    fn rank_changes_since(&self, before: &Self) -> Vec<v1::RankChange> {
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
