//! Reading submissions back.

use std::{collections::HashMap, ops::Range};

use crate::{
    contest::{
        AttributeFilter, Moment, Party, ProblemSlot, RunKind, SubmissionId, SubmissionOrder,
        SubmissionSummary, SubmissionView, Verdict, WorkKind, verdict_shown,
    },
    judge::{
        Caller, Error, Judge, Page, PageRequest, Result,
        access::Entered,
        paging::Cursor,
        state::{Among, Direction, State},
    },
    limits::MAX_WAIT_PER_CALL,
};

/// The most bytes that a listed program takes in a reply, besides its source.
const MAX_BYTES_BESIDES_SOURCE: usize = 1_200;
/// The most bytes that a listed submission takes in a reply besides its judgements, and a judgement besides its message.
const MAX_BYTES_BESIDES_JUDGEMENTS: usize = 1_200;
const MAX_JUDGEMENT_BYTES_BESIDES_MESSAGE: usize = 32;

#[derive(Debug, Clone, Default, Hash)]
pub(crate) struct SubmissionFilter {
    pub participant_id: Option<String>,
    pub problem_id: Option<String>,
    pub verdict: Option<Verdict>,
    pub attributes: AttributeFilter,
    pub language: Option<String>,
    pub from: Option<Moment>,
    pub before: Option<Moment>,
    pub direction: Direction,
}

impl SubmissionFilter {
    /// Returns the part of the filter's time range that is left after `last`, the previous page's last submission.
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
        // The state cannot stay locked while the disk is read, so the contest is entered again afterwards.
        let submission = self.reads.submission(id).await?;
        let problem = submission.problem;
        let (mut view, reader) = {
            let state = self.state()?;
            let Entered { contest, acting } = state.enter(caller, contest_id)?;
            let context = contest.context_of(&submission.summary())?;
            (SubmissionView::detailed(submission, context, acting.party()), acting.party())
        };
        for numbering in view.result_numbering.iter_mut().chain(&mut view.answer_numbering) {
            if reader == Party::Jury && numbering.names.0.is_empty() {
                numbering.names = self.reads.test_names(contest_id, problem, numbering.revision).await?;
            }
        }
        Ok(view)
    }

    /// Returns the submission once it has a verdict, or as it stands when the wait times out.
    pub async fn wait_for_verdict(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
    ) -> Result<SubmissionView> {
        require_readable(self.state()?.enter(caller, contest_id)?, id)?;
        let verdict = tokio::time::timeout(
            MAX_WAIT_PER_CALL,
            self.shared.programs.queue.wait_for_stored(RunKind::First, id),
        );
        self.stopping.run_until_cancelled(verdict).await;
        let _turn = self.turns.take(caller.key()).await;
        self.get_submission(caller, contest_id, id).await
    }

    /// The programs that the caller may read, in the order of their ids.
    pub async fn list_programs(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &PageRequest,
    ) -> Result<Page<SubmissionView>> {
        let cursor = Cursor::<SubmissionId>::new(page, ("programs", contest_id))?;
        // Fetch one extra item, to learn whether there is a next page.
        let ids = program_ids(self.state()?.enter(caller, contest_id)?, cursor.after, cursor.size + 1);
        // The store stops early only after far more bytes than a page holds.
        let stored = if ids.is_empty() { Vec::new() } else { self.reads.submissions(&ids).await? };
        let found =
            cursor.fill_within_bytes(stored, |one| one.id, |one| one.work.bytes() + MAX_BYTES_BESIDES_SOURCE);

        let state = self.state()?;
        let Entered { contest, acting } = state.enter(caller, contest_id)?;
        let mut views = Vec::with_capacity(found.items.len());
        for submission in found.items {
            let summary = submission.summary();
            let brief = SubmissionView::brief(&summary, contest.context_of(&summary)?, acting.party());
            views.push(SubmissionView { program: submission.work.program().cloned(), ..brief });
        }
        Ok(Page { items: views, next_token: found.next_token })
    }

    pub fn list_submissions(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &SubmissionFilter,
        page: &PageRequest,
    ) -> Result<Page<SubmissionView>> {
        let state = self.state()?;
        let Entered { contest, acting } = state.enter(caller, contest_id)?;
        let found = find_submissions(&state, caller, contest_id, filter, page)?;
        let mut views = Vec::with_capacity(found.items.len());
        for submission in &found.items {
            views.push(SubmissionView::brief(submission, contest.context_of(submission)?, acting.party()));
        }
        Ok(Page { items: views, next_token: found.next_token })
    }

    /// Like [`Self::list_submissions`], but also reads each submission's judgements from the disk.
    pub async fn list_submissions_with_judgements(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &SubmissionFilter,
        page: &PageRequest,
    ) -> Result<Page<SubmissionView>> {
        let found = find_submissions(&*self.state()?, caller, contest_id, filter, page)?;
        let mut ids: Vec<_> = found.items.iter().map(|submission| submission.id).collect();
        ids.sort();
        let mut by_id = HashMap::new();
        while by_id.len() < ids.len() {
            let stored = self.reads.submissions(&ids[by_id.len()..]).await?;
            let state = self.state()?;
            let Entered { contest, acting } = state.enter(caller, contest_id)?;
            for submission in stored {
                let context = contest.context_of(&submission.summary())?;
                by_id.insert(
                    submission.id,
                    SubmissionView::with_judgements(submission, context, acting.party()),
                );
            }
        }
        let views = found.items.iter().filter_map(|submission| by_id.remove(&submission.id));
        let place = |view: &SubmissionView| SubmissionOrder { time: view.time, id: view.id };
        let that_fit = submission_cursor(contest_id, filter, page)?.fill_within_bytes(
            views,
            place,
            max_bytes_with_judgements,
        );
        let has_all = that_fit.next_token.is_empty();
        Ok(if has_all { Page { next_token: found.next_token, ..that_fit } } else { that_fit })
    }
}

fn submission_cursor(
    contest_id: &str,
    filter: &SubmissionFilter,
    page: &PageRequest,
) -> Result<Cursor<SubmissionOrder>> {
    Cursor::new(page, ("submissions", contest_id, filter))
}

fn max_bytes_with_judgements(view: &SubmissionView) -> usize {
    let mut judgements =
        view.judgements.iter().map(|one| one.message.len() + MAX_JUDGEMENT_BYTES_BESIDES_MESSAGE);
    // The last message is sent twice.
    judgements.clone().sum::<usize>() + judgements.next_back().unwrap_or(0) + MAX_BYTES_BESIDES_JUDGEMENTS
}

fn find_submissions(
    state: &State,
    caller: &Caller,
    contest_id: &str,
    filter: &SubmissionFilter,
    page: &PageRequest,
) -> Result<Page<SubmissionSummary>> {
    let entered = state.enter(caller, contest_id)?;
    let contest = entered.contest;
    let reader = entered.acting.party();
    state.clearance(caller, contest, &filter.attributes)?;
    let participant = entered.participant_meant(
        filter.participant_id.as_deref(),
        "a contestant reads only their own submissions",
    )?;
    let has_attributes = |slot: &_| {
        contest.roster.participant(*slot).is_some_and(|one| filter.attributes.matches(&one.attributes))
    };
    let among = if participant.is_some() {
        Among::ThoseOf(participant.into_iter().filter(has_attributes).collect())
    } else if !filter.attributes.is_empty() {
        Among::ThoseOf(contest.roster.matching(&filter.attributes).map(|(slot, _)| slot).collect())
    } else {
        filter.language.as_deref().map_or(Among::All, Among::ProgramsIn)
    };
    let wanted_problem = filter.problem_id.as_deref().map(|id| contest.problem_slot(id)).transpose()?;
    let is_wanted = |slot: ProblemSlot, verdict| {
        // The filter goes by the verdict that the reader is shown. Otherwise it would tell them the true one.
        let shown = || contest.contest.problem(slot).map(|problem| verdict_shown(verdict, problem, reader));
        wanted_problem.is_none_or(|wanted| wanted == slot)
            && filter.verdict.is_none_or(|wanted| shown() == Some(wanted))
    };
    let has_language = |submission: &&SubmissionSummary| {
        let own = || contest.submissions.language_of(submission.id).map(|language| &**language);
        filter.language.is_none() || filter.language.as_deref() == own()
    };

    let cursor = submission_cursor(contest_id, filter, page)?;
    let rest = contest.submissions.list(among, is_wanted, filter.range_after(cursor.after), filter.direction);
    Ok(cursor.fill(rest.filter(has_language).copied(), SubmissionSummary::order))
}

fn program_ids(
    Entered { contest, acting }: Entered<'_, '_>,
    after: Option<SubmissionId>,
    count: usize,
) -> Vec<SubmissionId> {
    let all = contest.submissions.all();
    let rest = &all[all.partition_point(|submission| Some(submission.id) <= after)..];
    let programs = rest.iter().filter(|one| one.work == WorkKind::Program && acting.may_read(one));
    programs.map(|submission| submission.id).take(count).collect()
}

/// A contestant is told that somebody else's submission does not exist.
fn require_readable(Entered { contest, acting }: Entered<'_, '_>, id: SubmissionId) -> Result<()> {
    if acting.may_read(contest.find_submission(id)?) {
        Ok(())
    } else {
        Err(Error::NotFound("submission", id.to_string()))
    }
}
