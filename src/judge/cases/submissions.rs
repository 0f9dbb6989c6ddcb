//! Reading submissions back.

use std::ops::Range;

use crate::{
    contest::{Moment, ProblemSlot, SubmissionId, SubmissionOrder, SubmissionView, Verdict, verdict_shown},
    judge::{
        Caller, Error, Judge, Page, PageRequest, Result,
        access::{Acting, Entered},
        paging::Cursor,
        state::Direction,
    },
};

#[derive(Debug, Clone, Default, Hash)]
pub(crate) struct SubmissionFilter {
    pub participant_id: Option<String>,
    pub problem_id: Option<String>,
    pub verdict: Option<Verdict>,
    pub from: Option<Moment>,
    pub before: Option<Moment>,
    pub direction: Direction,
}

impl SubmissionFilter {
    /// The part of its span of time that is left after the `last` submission of the page before.
    fn range_after(&self, last: Option<SubmissionOrder>) -> Range<SubmissionOrder> {
        let first_at = |time| SubmissionOrder { time, id: SubmissionId(0) };
        let start = first_at(self.from.unwrap_or(Moment(i64::MIN)));
        let end = first_at(self.before.unwrap_or(Moment(i64::MAX)));
        match (last, self.direction) {
            (None, _) => start..end,
            (Some(last), Direction::NewestFirst) => start..last,
            (Some(last), Direction::OldestFirst) => {
                SubmissionOrder { id: SubmissionId(last.id.0.saturating_add(1)), ..last }..end
            }
        }
    }
}

impl Judge {
    pub async fn get_submission(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
    ) -> Result<SubmissionView> {
        require_readable(self.state()?.enter(caller, contest_id)?, id)?;
        // The state cannot be held while the disk is read, so the contest is entered again afterwards.
        let submission = self.reads.submission(id).await?;
        let state = self.state()?;
        let Entered { contest, acting } = state.enter(caller, contest_id)?;
        let context = contest.context_of(&submission.summary())?;
        Ok(SubmissionView::detailed(submission, context, acting.party()))
    }

    pub fn list_submissions(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &SubmissionFilter,
        page: &PageRequest,
    ) -> Result<Page<SubmissionView>> {
        let state = self.state()?;
        let entered = state.enter(caller, contest_id)?;
        let contest = entered.contest;
        let reader = entered.acting.party();
        let participant = entered.participant_meant(
            filter.participant_id.as_deref(),
            "a contestant reads only their own submissions",
        )?;
        let wanted_problem = filter.problem_id.as_deref().map(|id| contest.problem_slot(id)).transpose()?;
        let is_wanted = |slot: ProblemSlot, verdict| {
            // The filter goes by the verdict that the reader is shown. Otherwise it would tell them the true one.
            let shown =
                || contest.contest.problem(slot).map(|problem| verdict_shown(verdict, problem, reader));
            wanted_problem.is_none_or(|wanted| wanted == slot)
                && filter.verdict.is_none_or(|wanted| shown() == Some(wanted))
        };

        let cursor = Cursor::<SubmissionOrder>::new(page, ("submissions", contest_id, filter))?;
        let rest = contest.submissions.list(
            participant,
            is_wanted,
            filter.range_after(cursor.after),
            filter.direction,
        );
        let found = cursor.fill(rest, |submission| submission.order());
        let mut views = Vec::with_capacity(found.items.len());
        for submission in found.items {
            views.push(SubmissionView::brief(submission, contest.context_of(submission)?, reader));
        }
        Ok(Page { items: views, next_token: found.next_token })
    }
}

/// A contestant is told that somebody else's submission does not exist.
fn require_readable(Entered { contest, acting }: Entered<'_, '_>, id: SubmissionId) -> Result<()> {
    let owner = contest.find_submission(id)?.participant;
    match acting {
        Acting::AsJury => Ok(()),
        Acting::AsContestant(caller) if caller.slot == owner => Ok(()),
        Acting::AsContestant(_) => Err(Error::NotFound("submission", id.to_string())),
    }
}
