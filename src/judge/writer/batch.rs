//! Decides which queued submissions are stored, rechecking all that may have changed since their grading.

use std::{collections::HashMap, sync::Arc};

use tokio::sync::oneshot;

use super::queue::AppendJob;
use crate::{
    contest::{
        CheckId, ContestId, Judgement, ParticipantSlot, ProblemSlot, RequestKey, Submission, SubmissionId,
        Timing,
    },
    judge::{Error, Result, state::State, submit::Draft},
    store::{Check, Progress},
};

pub(in crate::judge) struct Graded {
    pub draft: Draft,
    pub judgement: Judgement,
}

pub(in crate::judge) enum Recorded {
    New(Submission),
    /// Its request id has been used, by the same request or another.
    Repeat(SubmissionId, Draft),
}

enum Decision {
    /// The next of the batch's submissions.
    Store,
    Repeat(SubmissionId, Box<Draft>),
    Refuse(Error),
}

enum Reply {
    Submissions(Vec<Decision>, oneshot::Sender<Result<Vec<Result<Recorded>>>>),
    Check(CheckId, oneshot::Sender<Result<CheckId>>),
}

pub(super) struct Batch {
    pub submissions: Vec<(ContestId, Submission)>,
    pub checks: Vec<Check>,
    /// Where the logs will stand after the commit.
    pub progress: Progress,
    replies: Vec<Reply>,
    /// The state does not know of these yet.
    requests: HashMap<(ContestId, ParticipantSlot, RequestKey), SubmissionId>,
    tries: HashMap<(ContestId, ParticipantSlot, ProblemSlot), u32>,
}

impl Batch {
    pub fn admit(state: &State, progress: Progress, jobs: Vec<AppendJob>) -> Self {
        let count = jobs.iter().map(AppendJob::len).sum();
        let mut batch = Self {
            submissions: Vec::with_capacity(count),
            checks: Vec::new(),
            progress,
            replies: Vec::with_capacity(jobs.len()),
            requests: HashMap::with_capacity(count),
            tries: HashMap::new(),
        };
        for job in jobs {
            let reply = match job {
                AppendJob::Submissions(all, reply) => {
                    let decide = |graded| batch.decide(state, graded).unwrap_or_else(Decision::Refuse);
                    Reply::Submissions(all.into_iter().map(decide).collect(), reply)
                }
                AppendJob::Check(check, reply) => {
                    batch.progress.check += 1;
                    let id = CheckId(batch.progress.check);
                    batch.checks.push(Check { id, ..check });
                    Reply::Check(id, reply)
                }
            };
            batch.replies.push(reply);
        }
        batch
    }

    fn decide(&mut self, state: &State, Graded { draft, judgement }: Graded) -> Result<Decision> {
        let graded_for = &draft.rules.contest;
        let contest = state.contest(&graded_for.id)?;
        let (settings, slot) = (&contest.rules.contest, draft.participant_slot);
        let request = draft.request.as_ref().map(|&(_, key)| (settings.id.clone(), slot, key));
        let earlier = |request: &(_, _, _)| {
            contest.ledger.find_request(slot, request.2).or_else(|| self.requests.get(request).copied())
        };
        if let Some(id) = request.as_ref().and_then(earlier) {
            return Ok(Decision::Repeat(id, Box::new(draft)));
        }
        let member = contest.member(slot).filter(|member| member.participant.id == draft.participant.id);
        if member
            .ok_or_else(|| Error::unknown("participant", &draft.participant.id))?
            .participant
            .disqualified
        {
            return Err(Error::Disqualified);
        }
        let problem = contest
            .rules
            .problem(draft.problem_slot)
            .ok_or_else(|| Error::unknown("problem", &draft.problem.settings.id))?;
        if !Arc::ptr_eq(&problem.tests, &draft.problem.tests) {
            return Err(Error::StaleRevision(problem.tests.revision));
        }
        if (problem.settings.limits, settings.scoring) != (draft.problem.settings.limits, graded_for.scoring)
        {
            return Err(Error::Changed("the problem's limits or the scoring"));
        }
        let timing = match draft.stated_time.unwrap_or(judgement.time) {
            time if time < settings.start => return Err(Error::NotStarted(settings.start)),
            time if time < settings.end => Timing::InContest,
            _ => Timing::Practice,
        };
        if let Some(most) = problem.max_tries(settings.scoring).filter(|_| timing == Timing::InContest) {
            // Tries after an accept count too, or a refusal would show rivals whether a frozen one was accepted.
            let own = contest.ledger.of_participant(slot).filter(|entry| entry.problem == draft.problem_slot);
            let used = own.filter(|entry| settings.counts(entry) && entry.verdict.is_a_try()).count() as u32;
            let in_batch = self.tries.entry((settings.id.clone(), slot, draft.problem_slot)).or_default();
            if used + *in_batch >= most.get() {
                return Err(Error::NoTriesLeft(most.get()));
            }
            *in_batch += u32::from(judgement.verdict.is_a_try());
        }
        self.progress.submission += 1;
        let id = SubmissionId(self.progress.submission);
        self.requests.extend(request.map(|request| (request, id)));
        let Draft { problem_slot: problem, stated_time, submitter, request, work, .. } = draft;
        let submission = Submission {
            id,
            participant: slot,
            problem,
            stated_time,
            timing,
            submitter,
            request,
            work,
            first: judgement,
            later: Vec::new(),
        };
        self.submissions.push((settings.id.clone(), submission));
        Ok(Decision::Store)
    }

    /// Tells every caller. A failed commit fails them all, as even a refusal may rest on a lost neighbour.
    pub fn reply(self, committed: Result<()>) {
        let mut stored = self.submissions.into_iter().map(|(_, submission)| Recorded::New(submission));
        let mut result = |decision| match decision {
            Decision::Store => {
                stored.next().ok_or_else(|| Error::Internal("a stored submission is missing".to_owned()))
            }
            Decision::Repeat(id, draft) => Ok(Recorded::Repeat(id, *draft)),
            Decision::Refuse(error) => Err(error),
        };
        for reply in self.replies {
            match reply {
                Reply::Submissions(decisions, to) => {
                    _ = to.send(committed.clone().map(|()| decisions.into_iter().map(&mut result).collect()));
                }
                Reply::Check(id, to) => _ = to.send(committed.clone().map(|()| id)),
            }
        }
    }
}
