//! Gathers the submissions, judgements, checks and starts of one commit, gives them their ids, and replies to their callers.
//!
//! A submission was graded before it joined the queue, and the contest may have changed since. So all that
//! it depends on is looked up again here, where nothing else can change it.

use std::{collections::HashMap, sync::Arc};

use super::{
    Draft, Graded, JudgedProgram, NewOrRepeat, Recorded, Starter,
    queue::{AppendOperation, ReplyTo, SubmissionResults},
};
use crate::{
    contest::{
        Check, CheckId, ContestId, LeaderboardKind, NoticedBy, Participant, ParticipantId, ParticipantSlot,
        Problem, ProblemSlot, RequestKey, RerunState, RunKind, Submission, SubmissionId, Submitter, Timing,
        Window, admission,
    },
    judge::{
        Error, Result,
        first_times::{FirstTimes, Sent},
        state::{ContestState, State},
    },
    limits::MAX_PENDING_PROGRAMS_PER_CONTESTANT,
    store::{LastIds, NewJudgement, NewStarts, NewSubmission},
};

/// A submission that is to be stored. It becomes a [`Recorded`] after the commit.
struct Admitted {
    participant: Arc<Participant>,
    problem: Arc<Problem>,
}

/// What one call is told if the commit succeeds.
enum PendingReply {
    Submissions(Vec<Result<NewOrRepeat<Admitted>>>, ReplyTo<SubmissionResults>),
    Judgement(Result<()>, ReplyTo<()>),
    Check(CheckId, ReplyTo<CheckId>),
    Start(Result<Window>, ReplyTo<Window>),
}

#[derive(PartialEq, Eq, Hash)]
struct RequestScope {
    contest: ContestId,
    participant: ParticipantSlot,
    key: RequestKey,
}

impl RequestScope {
    fn of(draft: &Draft) -> Option<Self> {
        let key = draft.request.as_ref()?.key;
        Some(Self { contest: draft.contest.settings.id.clone(), participant: draft.participant_slot, key })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TriesScope {
    contest: ContestId,
    participant: ParticipantSlot,
    problem: ProblemSlot,
}

impl TriesScope {
    fn of(draft: &Draft) -> Self {
        let contest = draft.contest.settings.id.clone();
        Self { contest, participant: draft.participant_slot, problem: draft.problem_slot }
    }
}

pub(super) struct Batch {
    pub submissions: Vec<NewSubmission>,
    pub judgements: Vec<NewJudgement>,
    pub checks: Vec<Check>,
    pub starts: NewStarts,
    /// The last ids as they will be after the commit.
    pub last_ids: LastIds,
    replies: Vec<PendingReply>,
    /// The request ids of this batch, which the state does not know yet.
    requests: HashMap<RequestScope, SubmissionId>,
    /// The try counts that `admission` has asked for so far, including this batch's tries.
    tries_used: HashMap<TriesScope, u32>,
}

impl Batch {
    pub fn new(
        state: &State,
        first_times: &FirstTimes,
        last_ids: LastIds,
        operations: Vec<AppendOperation>,
    ) -> Self {
        let row_count = operations.iter().map(AppendOperation::row_count).sum();
        let mut batch = Self {
            submissions: Vec::with_capacity(row_count),
            judgements: Vec::new(),
            checks: Vec::new(),
            starts: NewStarts::new(),
            last_ids,
            replies: Vec::with_capacity(operations.len()),
            requests: HashMap::with_capacity(row_count),
            tries_used: HashMap::new(),
        };
        for operation in operations {
            let reply = match operation {
                AppendOperation::Submissions(submissions, reply_to) => {
                    let decisions = submissions
                        .into_iter()
                        .map(|graded| batch.add_submission(state, first_times, graded));
                    PendingReply::Submissions(decisions.collect(), reply_to)
                }
                AppendOperation::Judgement(judged, reply_to) => {
                    PendingReply::Judgement(batch.add_judgement(state, judged), reply_to)
                }
                AppendOperation::Check(check, reply_to) => {
                    PendingReply::Check(batch.add_check(check), reply_to)
                }
                AppendOperation::Start(starter, reply_to) => {
                    PendingReply::Start(batch.add_start(state, starter), reply_to)
                }
            };
            batch.replies.push(reply);
        }
        batch
    }

    pub fn is_empty(&self) -> bool {
        self.submissions.is_empty()
            && self.judgements.is_empty()
            && self.checks.is_empty()
            && self.starts.is_empty()
    }

    /// Only a contestant's first start is stored, whether an earlier batch has it or this one.
    fn add_start(&mut self, state: &State, starter: Starter) -> Result<Window> {
        let contest = state.contest(&starter.contest)?;
        let contestant = current_participant(contest, starter.slot, &starter.id)?;
        let in_batch = self.starts.get(&starter.contest).and_then(|times| times.get(&starter.slot)).copied();
        let window =
            admission::admit_start(contest.settings(), contestant, in_batch.unwrap_or(starter.time))?;
        if contest.settings().window_of(contestant).is_none() && in_batch.is_none() {
            self.starts.entry(starter.contest).or_default().insert(starter.slot, starter.time);
            self.last_ids.edit_count += 1;
        }
        Ok(window)
    }

    fn add_check(&mut self, check: Check) -> CheckId {
        self.last_ids.check.0 += 1;
        self.checks.push(Check { id: self.last_ids.check, ..check });
        self.last_ids.check
    }

    /// Only a program that waits for it accepts a judgement, so no program is judged twice.
    fn add_judgement(&mut self, state: &State, judged: JudgedProgram) -> Result<()> {
        let contest = state.contest(&judged.contest)?;
        let submission = contest.find_submission(judged.submission)?;
        let is_waiting = match judged.kind {
            RunKind::First => submission.is_pending(),
            RunKind::Rerun => contest.rerun_state(submission.id) == Some(RerunState::Waiting),
        };
        if !is_waiting || self.judgements.iter().any(|new| new.submission == submission.id) {
            return Err(Error::LeaseLost);
        }
        let settings = contest.settings();
        if !contest.context_of(submission)?.problem.grades_like(&judged.problem)
            || settings.grading() != judged.grading
        {
            return Err(Error::Changed("the problem or the contest's settings"));
        }
        let noticed_by = match judged.kind {
            RunKind::First => contest.who_notices_verdict_of(submission),
            RunKind::Rerun => NoticedBy::JuryOnly,
        };
        let first = (judged.kind == RunKind::First).then_some((judged.submission, &judged.judgement));
        let changed_verdicts =
            contest.changed_verdicts(first, self.last_ids.submission, judged.judgement.time);
        let JudgedProgram { kind, contest, submission, judgement, .. } = judged;
        self.judgements.push(NewJudgement {
            kind,
            contest,
            submission,
            judgement,
            noticed_by,
            changed_verdicts,
        });
        self.last_ids.later_judgement += i64::from(kind == RunKind::First);
        self.last_ids.edit_count += 1;
        Ok(())
    }

    fn add_submission(
        &mut self,
        state: &State,
        first_times: &FirstTimes,
        Graded { mut draft, mut judgement, blobs }: Graded,
    ) -> Result<NewOrRepeat<Admitted>> {
        let contest = state.contest(&draft.contest.settings.id)?;
        let request = RequestScope::of(&draft);
        if let Some(original) = request.as_ref().and_then(|request| self.find_request(contest, request)) {
            return Ok(NewOrRepeat::repeat(draft, original));
        }

        let participant = current_participant(contest, draft.participant_slot, &draft.participant.id)?;
        // The contestant's window may have been extended since the draft was made.
        if !Arc::ptr_eq(participant, &draft.participant) {
            draft.participant = participant.clone();
        }
        let problem = current_problem_if_graded_alike(contest, &draft)?;
        // The start may have been moved since the submission first arrived, and a retry must not be refused for that.
        if let Some(first_time) = first_times.find(draft.as_sent())
            && admission::require_started(contest.settings(), Some(participant), first_time).is_ok()
        {
            judgement.time = first_time;
        }
        let time = draft.stated_time.unwrap_or(judgement.time);
        let tries_used = || self.count_tries(contest, &draft);
        let timing = admission::admit(contest.settings(), participant, problem, time, tries_used)?;
        let is_own_program = draft.work.program().is_some()
            && draft.submitter == Submitter::Participant(draft.participant_slot);
        if is_own_program
            && self.count_pending(contest, draft.participant_slot) >= MAX_PENDING_PROGRAMS_PER_CONTESTANT
        {
            return Err(Error::TooManyPending);
        }

        self.last_ids.submission.0 += 1;
        let id = self.last_ids.submission;
        if let Some(request) = request {
            self.requests.insert(request, id);
        }
        Ok(NewOrRepeat::New(self.push(contest, id, Graded { draft, judgement, blobs }, timing)))
    }

    fn find_request(&self, contest: &ContestState, request: &RequestScope) -> Option<SubmissionId> {
        let stored = contest.submissions.find_request(request.participant, request.key);
        stored.or_else(|| self.requests.get(request).copied())
    }

    fn count_tries(&mut self, contest: &ContestState, draft: &Draft) -> u32 {
        *self.tries_used.entry(TriesScope::of(draft)).or_insert_with(|| {
            let row = contest.standings.row(LeaderboardKind::Unfrozen, draft.participant_slot);
            row.and_then(|row| row.cells.get(draft.problem_slot.index()))
                .map_or(0, |cell| cell.tries_against_cap)
        })
    }

    fn count_pending(&self, contest: &ContestState, contestant: ParticipantSlot) -> usize {
        let in_batch = self.submissions.iter().filter(|NewSubmission { contest: id, submission, .. }| {
            submission.participant == contestant
                && submission.work.program().is_some()
                && *id == contest.settings().id
        });
        contest.submissions.pending_count_of(contestant) + in_batch.count()
    }

    fn push(
        &mut self,
        contest: &ContestState,
        id: SubmissionId,
        Graded { draft, judgement, blobs }: Graded,
        timing: Timing,
    ) -> Admitted {
        let tries_used = self.tries_used.get_mut(&TriesScope::of(&draft));
        let submission = Submission {
            id,
            participant: draft.participant_slot,
            problem: draft.problem_slot,
            stated_time: draft.stated_time,
            timing,
            submitter: draft.submitter,
            request: draft.request,
            work: draft.work,
            first_judgement: judgement,
            later_judgements: Vec::new(),
        };
        if let Some(tries_used) = tries_used {
            *tries_used +=
                admission::count_tries(contest.settings(), &draft.participant, [&submission.summary()]);
        }
        self.submissions.push(NewSubmission { contest: contest.settings().id.clone(), submission, blobs });
        Admitted { participant: draft.participant, problem: draft.problem }
    }

    /// After a failed commit, keeps the submissions' times for their retries.
    pub fn remember_times(&self, first_times: &mut FirstTimes) {
        for NewSubmission { contest, submission, .. } in &self.submissions {
            let sent = Sent {
                contest,
                participant: submission.participant,
                problem: submission.problem,
                request: submission.request.as_ref(),
                stated_time: submission.stated_time,
                work: &submission.work,
            };
            first_times.remember(sent, submission.first_judgement.time);
        }
    }

    /// Tells every caller what became of their call.
    ///
    /// If the commit failed, all get its error. Even a refusal or a repeat may have been caused by an earlier
    /// submission of this batch, which is now perhaps lost.
    pub fn reply(self, committed: Result<()>) {
        // The submissions are in the same order as the `Admitted` among the replies.
        let mut stored = self.submissions.into_iter().map(|new| new.submission);
        let mut after_commit = |decision: Result<NewOrRepeat<Admitted>>| match decision? {
            NewOrRepeat::New(Admitted { participant, problem }) => {
                let missing = || Error::Internal("a stored submission is missing".to_owned());
                Ok(NewOrRepeat::New(Recorded {
                    submission: stored.next().ok_or_else(missing)?,
                    participant,
                    problem,
                }))
            }
            NewOrRepeat::Repeat(repeat) => Ok(NewOrRepeat::Repeat(repeat)),
        };
        // A send fails only if its caller has hung up.
        for reply in self.replies {
            match reply {
                PendingReply::Submissions(decisions, reply_to) => {
                    let results = decisions.into_iter().map(&mut after_commit);
                    _ = reply_to.send(committed.clone().map(|()| results.collect()));
                }
                PendingReply::Judgement(decision, reply_to) => {
                    _ = reply_to.send(committed.clone().and(decision))
                }
                PendingReply::Start(decision, reply_to) => _ = reply_to.send(committed.clone().and(decision)),
                PendingReply::Check(id, reply_to) => _ = reply_to.send(committed.clone().map(|()| id)),
            }
        }
    }
}

/// The id is compared as well as the slot, in case the whole contest was deleted and made again.
fn current_participant<'a>(
    contest: &'a ContestState,
    slot: ParticipantSlot,
    id: &ParticipantId,
) -> Result<&'a Arc<Participant>> {
    let found = contest.roster.participant(slot).filter(|participant| participant.id == *id);
    found.ok_or_else(|| Error::unknown("participant", id))
}

/// Fails if the draft might get another verdict now than it got when it was graded.
fn current_problem_if_graded_alike<'a>(contest: &'a ContestState, draft: &Draft) -> Result<&'a Problem> {
    let Some(problem) = contest.contest.problem(draft.problem_slot) else {
        return Err(Error::unknown("problem", &draft.problem.settings.id));
    };
    if !Arc::ptr_eq(&problem.tests, &draft.problem.tests) {
        return Err(Error::StaleRevision(problem.tests.revision));
    }
    let contest_changed = contest.settings().grading() != draft.contest.settings.grading();
    if contest_changed || !problem.grades_like(&draft.problem) {
        return Err(Error::Changed("the problem's or the contest's settings"));
    }
    Ok(problem)
}
