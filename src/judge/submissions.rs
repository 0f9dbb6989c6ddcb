//! Reading submissions back.

use super::{Caller, Direction, Error, Judge, Page, Paged, Result, ledger::Order};
use crate::contest::{Audience, Moment, SubmissionId, SubmissionView, Verdict, redact, verdict_shown};

#[derive(Debug, Clone, Default, Hash)]
pub(crate) struct Filter {
    pub participant: Option<String>,
    pub problem: Option<String>,
    pub verdict: Option<Verdict>,
    pub from: Option<Moment>,
    pub before: Option<Moment>,
    pub direction: Direction,
}

impl Judge {
    pub async fn get_submission(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
    ) -> Result<SubmissionView> {
        let unknown = || Error::NotFound("submission", id.to_string());
        {
            let state = self.state()?;
            let (contest, audience) = state.enter(caller, contest_id)?;
            let owner = contest.ledger.get(id).ok_or_else(unknown)?.participant;
            if audience == Audience::Owner && caller.seat_in(contest_id).is_none_or(|seat| seat.slot != owner)
            {
                return Err(unknown());
            }
        }
        let submission = self.reads.submission(id).await?;
        let (state, entry) = (self.state()?, submission.entry());
        let (contest, audience) = state.enter(caller, contest_id)?;
        Ok(redact(&entry, Some(submission), contest.context_of(&entry)?, audience))
    }

    pub fn list_submissions(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &Filter,
        page: &Page,
    ) -> Result<Paged<SubmissionView>> {
        let state = self.state()?;
        let (contest, audience) = state.enter(caller, contest_id)?;
        let participant =
            match (caller.seat_in(contest_id).filter(|_| audience == Audience::Owner), &filter.participant) {
                (Some(seat), Some(id)) if **id != *seat.participant.id => {
                    return Err(Error::Denied("a contestant reads only their own submissions"));
                }
                (Some(seat), _) => Some(seat.slot),
                (None, id) => {
                    id.as_ref().map(|id| contest.find_member(id)).transpose()?.map(|(slot, _)| slot)
                }
            };
        let problem =
            filter.problem.as_ref().map(|id| contest.find_problem(id)).transpose()?.map(|(slot, _)| slot);
        // By the verdict that the caller is shown, or the filter would tell them the true one.
        let shown = |slot, verdict| {
            contest.rules.problem(slot).map(|problem| verdict_shown(verdict, problem, audience))
        };
        let wanted = |slot, verdict| {
            problem.is_none_or(|problem| problem == slot)
                && (filter.verdict.is_none() || shown(slot, verdict) == filter.verdict)
        };
        let cursor = page.open::<Order>(("submissions", contest_id, filter))?;
        let bound = |time: Option<Moment>, open_end| (time.unwrap_or(Moment(open_end)), SubmissionId(0));
        let (from, to) = (bound(filter.from, i64::MIN), bound(filter.before, i64::MAX));
        let range = match (cursor.after, filter.direction) {
            (None, _) => (from, to),
            (Some((time, id)), Direction::OldestFirst) => ((time, SubmissionId(id.0.saturating_add(1))), to),
            (Some(last), Direction::NewestFirst) => (from, last),
        };
        let entries = cursor.take(
            contest.ledger.list(participant, wanted, range, filter.direction),
            |entry| entry.order(),
            |_| 0,
        );
        let views = entries
            .items
            .into_iter()
            .map(|entry| Ok(redact(entry, None, contest.context_of(entry)?, audience)));
        Ok(Paged { items: views.collect::<Result<_>>()?, next_token: entries.next_token })
    }
}
