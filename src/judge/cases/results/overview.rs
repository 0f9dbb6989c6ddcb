//! How a contest stands, for its officials.

use std::sync::Arc;

use crate::{
    contest::{AttributeFilter, Contest, LeaderboardKind, Moment, Restore, Verdict},
    judge::{Caller, Judge, Result},
    limits::RESTORE_NOTICE_TIME,
};

pub(crate) struct Overview {
    pub contest: Arc<Contest>,
    pub contestant_count: usize,
    /// How many contestants have a row on the leaderboard.
    pub ranked_count: usize,
    pub submission_count: usize,
    pub unanswered_count: usize,
    /// Rises with every submission, judgement and edit.
    pub change_count: u64,
    /// Changes with the questions and their answers.
    pub clarification_stamp: u64,
    pub recent_restore: Option<Restore>,
}

/// The ranked submissions in one span of a contest's time.
#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub start: Moment,
    pub accepted_count: u32,
    pub other_count: u32,
}

impl Judge {
    pub fn require_official_of(&self, caller: &Caller, contest_id: &str) -> Result<()> {
        self.state()?.officiate(caller, contest_id).map(drop)
    }

    /// The contest's time, cut into about `count` equal periods.
    pub fn timeline(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &AttributeFilter,
        count: i64,
    ) -> Result<Vec<Period>> {
        let state = self.state()?;
        let contest = state.officiate(caller, contest_id)?;
        let settings = contest.settings();
        let micros_each = (settings.end.0 - settings.start.0 + count - 1) / count;
        let starts = (settings.start.0..settings.end.0).step_by(micros_each as usize);
        let mut periods: Vec<_> =
            starts.map(|start| Period { start: Moment(start), accepted_count: 0, other_count: 0 }).collect();
        for submission in contest.submissions.all().iter().filter(|one| contest.ranks_among(filter, one)) {
            let period = &mut periods[((submission.time.0 - settings.start.0) / micros_each) as usize];
            if submission.outcome.verdict == Verdict::Accepted {
                period.accepted_count += 1;
            } else {
                period.other_count += 1;
            }
        }
        Ok(periods)
    }

    pub fn overview(&self, caller: &Caller, contest_id: &str) -> Result<Overview> {
        let state = self.state()?;
        let contest = state.officiate(caller, contest_id)?;
        let submission_count = contest.submissions.all().len();
        Ok(Overview {
            contest: contest.contest.clone(),
            contestant_count: contest.roster.contestant_count(),
            ranked_count: contest.standings.leaderboard(LeaderboardKind::Unfrozen).len(),
            submission_count,
            unanswered_count: contest.clarifications.unanswered().len(),
            // The leaderboard's version leaves out practice submissions, so add the count of all submissions.
            change_count: contest.leaderboard_version(LeaderboardKind::Unfrozen) + submission_count as u64,
            clarification_stamp: contest.clarifications.stamp_for_jury(),
            recent_restore: self
                .last_restore
                .filter(|restore| self.now() < restore.time.plus_duration(RESTORE_NOTICE_TIME)),
        })
    }
}
