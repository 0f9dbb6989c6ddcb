//! Taking submissions: check each request, grade it, have the writer record it, and show the result.

use std::sync::Arc;

use crate::{
    contest::{
        Contest, Grader, Invalid, KeyedRequestId, Moment, Participant, ParticipantSlot, Party, RequestId,
        Revision, Submission, SubmissionContext, SubmissionView, Submitter, Work,
    },
    judge::{
        Caller, Error, Judge, Result,
        access::Entered,
        clock::Reading,
        writer::{Draft, Graded, NewOrRepeat, Recorded, Repeat, SubmissionResults},
    },
    limits::{MAX_INLINE_WORK_BYTES, MAX_SUBMISSIONS_PER_BATCH},
};

/// The fixed cost of grading a test, expressed in bytes of text. Even a short answer takes some work, above all on a
/// personal test.
const EFFORT_BYTES_PER_TEST: usize = 100;

pub(crate) struct SubmitRequest {
    pub problem_id: String,
    pub request_id: Option<RequestId>,
    /// The jury must name the contestant. A contestant need not name themselves.
    pub participant_id: Option<String>,
    /// The time at which the submission counts. Only the jury may set it.
    pub time: Option<Moment>,
    /// The revision of the tests that the submission answers, if the caller wants that checked.
    pub revision: Option<Revision>,
    pub work: Work,
}

/// The submissions of one call at the stage `T`, in the caller's order. A submission that has failed keeps its place.
type Items<T> = Vec<Result<NewOrRepeat<T>>>;

impl Judge {
    pub async fn submit(
        &self,
        caller: &Caller,
        contest_id: &str,
        request: SubmitRequest,
        arrival: Reading,
    ) -> Result<SubmissionView> {
        let mut results = self.submit_batch(caller, contest_id, vec![Ok(request)], arrival).await?;
        results.pop().unwrap_or_else(|| Err(Error::Internal("a submission has no result".to_owned())))
    }

    /// Returns one result for each of `requests`. A request that is already an error is returned as that error.
    pub async fn submit_batch(
        &self,
        caller: &Caller,
        contest_id: &str,
        requests: Vec<Result<SubmitRequest>>,
        arrival: Reading,
    ) -> Result<Vec<Result<SubmissionView>>> {
        if requests.len() > MAX_SUBMISSIONS_PER_BATCH {
            let limit = format!("{MAX_SUBMISSIONS_PER_BATCH} submissions a batch");
            return Err(Invalid::past_limit("requests", limit).into());
        }
        let now = arrival.now;
        let party;
        let drafts: Items<Draft>;
        {
            let state = self.shared.state.read();
            let entered = state.enter_started(caller, contest_id, now);
            if state.in_doubt {
                if let Ok(entered) = entered {
                    self.remember_times(caller, entered, requests, arrival);
                }
                return Err(Error::InDoubt);
            }
            let entered = entered?;
            party = entered.acting.party();
            drafts =
                requests.into_iter().map(|request| self.draft(caller, entered, request?, arrival)).collect();
        }

        let graded = if grading_effort(&drafts) <= MAX_INLINE_WORK_BYTES {
            grade_all(drafts, party, now)
        } else {
            self.pools.large_submissions.run(move || grade_all(drafts, party, now)).await?
        };
        let results = self.record_all(graded).await?;

        // The writer may have seen newer contest times, so read the contest again for the reply.
        let contest = self.shared.state.read().contest(contest_id)?.contest.clone();
        let mut views = Vec::with_capacity(results.len());
        for result in results {
            let recorded = match result {
                Ok(NewOrRepeat::New(recorded)) => Ok(recorded),
                // Boxed, so that this rare step does not make every call's future larger.
                Ok(NewOrRepeat::Repeat(repeat)) => Box::pin(self.read_original(caller, *repeat)).await,
                Err(error) => Err(error),
            };
            views.push(recorded.map(|recorded| show(recorded, &contest, party)));
        }
        Ok(views)
    }

    /// While the state is in doubt, submissions do not reach the writer. So their times are kept here, for
    /// their retries.
    fn remember_times(
        &self,
        caller: &Caller,
        entered: Entered<'_, '_>,
        requests: Vec<Result<SubmitRequest>>,
        arrival: Reading,
    ) {
        for request in requests.into_iter().flatten() {
            if let Ok(NewOrRepeat::New(draft)) = self.draft(caller, entered, request, arrival) {
                self.shared.first_times.lock().remember(draft.as_sent(), arrival.now);
            }
        }
    }

    /// Checks what the caller may send. The rules of time and tries are left to the writer, which alone
    /// knows the order of submissions.
    fn draft(
        &self,
        caller: &Caller,
        entered: Entered<'_, '_>,
        request: SubmitRequest,
        arrival: Reading,
    ) -> Result<NewOrRepeat<Draft>> {
        let now = arrival.now;
        let Entered { contest, acting } = entered;
        let (participant_slot, participant) = find_contestant(caller, entered, &request)?;
        let (problem_slot, problem) = contest.find_problem(&request.problem_id)?;
        // What a site sends counts as the contestant's own, with all their limits.
        let is_own = acting.party() == Party::Contestant;
        let submitter = match caller.as_participant_of(&contest.settings().id) {
            _ if is_own => Submitter::Participant(participant_slot),
            Some(runner) => Submitter::Participant(runner.slot),
            None => Submitter::Admin,
        };
        let draft = Draft {
            contest: contest.contest.clone(),
            participant_slot,
            participant,
            problem_slot,
            problem: problem.clone(),
            stated_time: request.time,
            submitter,
            request: request.request_id.map(|id| KeyedRequestId::new(id, submitter, participant_slot)),
            work: request.work,
        };

        // A repeat gets its first result, even where the checks below would refuse it now.
        if let Some(request) = &draft.request
            && let Some(original) = contest.submissions.find_request(participant_slot, request.key)
        {
            return Ok(NewOrRepeat::repeat(draft, original));
        }
        if matches!(draft.work, Work::Answers(_)) && problem.is_checked_by_runners() {
            return Err(Error::NeedsProgram);
        }
        if let Some(entry) = contest.roster.get(participant_slot).filter(|_| is_own) {
            self.submission_rate.charge(entry.token, draft.work.bytes())?;
            self.storage_limit.check(&contest.contest, contest.stored_bytes.of(participant_slot))?;
            if draft.work.program().is_none()
                && let Some(refusal) = Error::for_answers_to(problem)
            {
                return Err(refusal);
            }
        }
        if let Some(time) = request.time {
            time.require_not_after("submit_time", now)?;
        }
        if request.revision.is_some_and(|revision| revision != problem.tests.revision) {
            return Err(Error::StaleRevision(problem.tests.revision));
        }
        Ok(NewOrRepeat::New(draft))
    }

    /// Sends the new submissions to the writer, and puts its results back among the others.
    async fn record_all(&self, items: Items<Graded>) -> Result<SubmissionResults> {
        let mut for_writer = Vec::with_capacity(items.len());
        // `None` holds the place of a submission that goes to the writer.
        let mut known = Vec::with_capacity(items.len());
        for item in items {
            known.push(match item {
                Ok(NewOrRepeat::New(graded)) => {
                    for_writer.push(graded);
                    None
                }
                Ok(NewOrRepeat::Repeat(repeat)) => Some(Ok(NewOrRepeat::Repeat(repeat))),
                Err(error) => Some(Err(error)),
            });
        }
        let from_writer =
            if for_writer.is_empty() { Vec::new() } else { self.queue.submit(for_writer).await? };
        let mut from_writer = from_writer.into_iter();
        Ok(known
            .into_iter()
            .map(|known| known.or_else(|| from_writer.next()).unwrap_or(Err(Error::Stopping)))
            .collect())
    }

    /// The original submission as it was first judged, if the repeat has the same content.
    async fn read_original(&self, caller: &Caller, Repeat { draft, original }: Repeat) -> Result<Recorded> {
        let _turn = self.turns.take(caller.key()).await;
        let submission =
            Submission { later_judgements: Vec::new(), ..self.reads.submission(original).await? };
        let is_same = submission.problem == draft.problem_slot
            && submission.stated_time == draft.stated_time
            && submission.request == draft.request
            && submission.work.was_sent_as(&draft.work);
        if !is_same {
            return Err(Error::RequestIdReused(original));
        }
        Ok(Recorded { submission, participant: draft.participant, problem: draft.problem })
    }
}

/// Returns the contestant whom `request` is for. Fails if the caller may not send this request for them.
fn find_contestant(
    caller: &Caller,
    entered: Entered<'_, '_>,
    request: &SubmitRequest,
) -> Result<(ParticipantSlot, Arc<Participant>)> {
    let refusal = "only a runner, a site or an admin may submit for somebody else";
    let (slot, contestant) =
        entered.contestant_acted_for(caller, request.participant_id.as_deref(), refusal)?;
    let is_only_for_jury = request.time.is_some() || matches!(request.work, Work::CompileError(_));
    if is_only_for_jury && entered.acting.party() != Party::Jury {
        return Err(Error::Denied("only a runner or an admin may send submit_time or compile_error"));
    }
    Ok((slot, contestant.clone()))
}

/// Estimates the work of grading `items`, expressed in bytes of text.
fn grading_effort(items: &Items<Draft>) -> usize {
    let effort = |item: &NewOrRepeat<Draft>| match item {
        NewOrRepeat::New(draft) if draft.work.program().is_some() => 0,
        NewOrRepeat::New(draft) => {
            draft.work.bytes() + EFFORT_BYTES_PER_TEST * draft.problem.tests.tests.len()
        }
        NewOrRepeat::Repeat(_) => 0,
    };
    items.iter().flatten().map(effort).sum()
}

fn grade_all(items: Items<Draft>, sent_by: Party, now: Moment) -> Items<Graded> {
    let grade = |item: Result<NewOrRepeat<Draft>>| match item? {
        NewOrRepeat::New(draft) => {
            let grading = draft.contest.settings.grading();
            let grader =
                Grader { problem: &draft.problem, grading, contestant: &draft.participant.id, sent_by };
            let judgement = grader.grade(&draft.work, now)?;
            Ok(NewOrRepeat::New(Graded::new(draft, judgement)))
        }
        NewOrRepeat::Repeat(repeat) => Ok(NewOrRepeat::Repeat(repeat)),
    };
    items.into_iter().map(grade).collect()
}

fn show(recorded: Recorded, contest: &Contest, reader: Party) -> SubmissionView {
    let Recorded { submission, participant, problem } = recorded;
    let language = submission.language().cloned();
    let context = SubmissionContext {
        contest: &contest.settings,
        participant: &participant,
        problem: &problem,
        language: language.as_ref(),
    };
    SubmissionView::detailed(submission, context, reader)
}
