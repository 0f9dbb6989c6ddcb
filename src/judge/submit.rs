//! The way of a submission: check the caller, stamp the time, grade, queue for the writer.

use std::sync::Arc;

use super::{
    Caller, Error, Judge, Result,
    state::ContestState,
    writer::{Graded, Recorded},
};
use crate::{
    contest::{
        Audience, Contest, Invalid, Moment, Participant, ParticipantSlot, Problem, ProblemSlot, RequestId,
        RequestKey, Revision, Role, Sender, Submission, SubmissionId, SubmissionView, Submitter, Work, grade,
        redact,
    },
    limits::{MAX_INLINE_WORK_BYTES, MAX_SUBMISSIONS_PER_BATCH},
};

pub(crate) struct Submit {
    pub problem: String,
    pub request_id: Option<RequestId>,
    pub participant: Option<String>,
    pub time: Option<Moment>,
    pub revision: Option<Revision>,
    pub work: Work,
}

/// A submission whose sender may make it, with the things that it names.
pub(super) struct Draft {
    pub rules: Arc<Contest>,
    pub participant_slot: ParticipantSlot,
    pub participant: Arc<Participant>,
    pub problem_slot: ProblemSlot,
    pub problem: Arc<Problem>,
    pub stated_time: Option<Moment>,
    pub submitter: Submitter,
    pub request: Option<(RequestId, RequestKey)>,
    pub work: Work,
}

/// How far one submission of a call has got before the writer sees the call.
enum Step {
    Grade(Draft),
    Repeat(SubmissionId, Draft),
}

/// What is needed to show a submission once the writer has it.
type Context = (Arc<Participant>, Arc<Problem>);

enum Outcome {
    Queued(Context),
    Known(Result<Box<Recorded>>),
}

impl Judge {
    pub async fn submit(&self, caller: &Caller, contest: &str, submit: Submit) -> Result<SubmissionView> {
        let mut results = self.submit_batch(caller, contest, vec![Ok(submit)]).await?;
        results.pop().unwrap_or_else(|| Err(Error::Internal("a submission has no result".to_owned())))
    }

    /// One result for each of `batch`, whose faulty items keep their places.
    pub async fn submit_batch(
        &self,
        caller: &Caller,
        contest: &str,
        batch: Vec<Result<Submit>>,
    ) -> Result<Vec<Result<SubmissionView>>> {
        if batch.len() > MAX_SUBMISSIONS_PER_BATCH {
            return Err(Invalid::past_limit(
                "requests",
                format!("{MAX_SUBMISSIONS_PER_BATCH} submissions a batch"),
            )
            .into());
        }
        let now = self.now();
        let (steps, audience) = {
            let state = self.state()?;
            let (contest, audience) = state.enter_started(caller, contest, now)?;
            let steps: Vec<_> = batch
                .into_iter()
                .map(|submit| self.admit(caller, (contest, audience), submit?, now))
                .collect();
            (steps, audience)
        };
        // Personal puzzles and missing answers cost by the test, however short the text.
        let effort = |step: &Result<Step>| match step {
            Ok(Step::Grade(draft)) => draft.work.bytes() + 100 * draft.problem.tests.tests.len(),
            _ => 0,
        };
        let (outcomes, graded) = match steps.iter().map(effort).sum::<usize>() <= MAX_INLINE_WORK_BYTES {
            true => grade_all(steps, audience, now),
            false => self.grading.run(move || grade_all(steps, audience, now)).await?,
        };
        let mut recorded =
            if graded.is_empty() { Vec::new() } else { self.queue.submit(graded).await? }.into_iter();
        // As they are after the commit, since the writer goes by the contest's times as it finds them.
        let rules = self.shared.state.read().contest(contest)?.rules.clone();
        let mut views = Vec::with_capacity(outcomes.len());
        for outcome in outcomes {
            let (recorded, context) = match outcome {
                Outcome::Queued(context) => (recorded.next().unwrap_or(Err(Error::Stopping)), Some(context)),
                Outcome::Known(known) => (known.map(|recorded| *recorded), None),
            };
            let found = match (recorded, context) {
                (Ok(Recorded::New(submission)), Some(context)) => Ok((submission, context)),
                (Ok(Recorded::Repeat(id, draft)), _) => Box::pin(self.first_result(caller, id, draft)).await,
                (Ok(Recorded::New(_)), None) => {
                    Err(Error::Internal("a submission was stored ungraded".to_owned()))
                }
                (Err(error), _) => Err(error),
            };
            views.push(found.map(|(submission, (participant, problem))| {
                redact(
                    &submission.entry(),
                    Some(submission),
                    (&participant.id, &problem, &rules.contest),
                    audience,
                )
            }));
        }
        Ok(views)
    }

    fn admit(
        &self,
        caller: &Caller,
        (contest, audience): (&ContestState, Audience),
        submit: Submit,
        now: Moment,
    ) -> Result<Step> {
        let seat = caller.seat_in(&contest.rules.contest.id);
        let (participant_slot, participant) = match seat.filter(|_| audience == Audience::Owner) {
            Some(seat) => {
                if submit.participant.is_some_and(|id| *id != *seat.participant.id) {
                    return Err(Error::Denied("only a runner or an admin may submit for somebody else"));
                }
                if submit.time.is_some() || matches!(submit.work, Work::CompileError(_)) {
                    return Err(Error::Denied(
                        "only a runner or an admin may send submit_time or compile_error",
                    ));
                }
                (seat.slot, &seat.participant)
            }
            None => {
                let (slot, member) =
                    contest.find_member(submit.participant.as_deref().unwrap_or_default())?;
                (slot, &member.participant)
            }
        };
        if participant.role != Role::Contestant {
            return Err(Invalid::new(
                "participant_id",
                format!("`{}` is a runner, not a contestant", participant.id),
            )
            .into());
        }
        let (problem_slot, problem) = contest.find_problem(&submit.problem)?;
        let submitter = seat.map_or(Submitter::Admin, |seat| Submitter::Participant(seat.slot));
        let request = submit.request_id.map(|id| (RequestKey::new(submitter, participant_slot, &id), id));
        let earlier =
            request.as_ref().and_then(|&(key, _)| contest.ledger.find_request(participant_slot, key));
        let draft = Draft {
            rules: contest.rules.clone(),
            participant_slot,
            participant: participant.clone(),
            problem_slot,
            problem: problem.clone(),
            stated_time: submit.time,
            submitter,
            request: request.map(|(key, id)| (id, key)),
            work: submit.work,
        };
        // A repeat gets its first result, whatever would refuse it now.
        if let Some(id) = earlier {
            return Ok(Step::Repeat(id, draft));
        }
        if let Some(seat) = seat.filter(|_| audience == Audience::Owner) {
            self.rate.admit(seat.token, draft.work.bytes())?;
        }
        match submit.time {
            Some(time) if time > now => Err(Invalid::new(
                "submit_time",
                format!("{time} is in the future; the server's time is {now}"),
            )
            .into()),
            _ if audience == Audience::Owner && problem.tests.hidden().next().is_some() => {
                Err(Error::HiddenTests)
            }
            _ if submit.revision.is_some_and(|revision| revision != problem.tests.revision) => {
                Err(Error::StaleRevision(problem.tests.revision))
            }
            _ => Ok(Step::Grade(draft)),
        }
    }

    async fn first_result(
        &self,
        caller: &Caller,
        id: SubmissionId,
        draft: Draft,
    ) -> Result<(Submission, Context)> {
        let _turn = self.turns.take(caller.key()).await;
        let first = Submission { later: Vec::new(), ..self.reads.submission(id).await? };
        let is_same = (first.problem, first.stated_time, &first.request, &first.work)
            == (draft.problem_slot, draft.stated_time, &draft.request, &draft.work);
        if is_same {
            Ok((first, (draft.participant, draft.problem)))
        } else {
            Err(Error::RequestIdReused(id))
        }
    }
}

fn grade_all(steps: Vec<Result<Step>>, audience: Audience, now: Moment) -> (Vec<Outcome>, Vec<Graded>) {
    let sender = if audience == Audience::Owner { Sender::Contestant } else { Sender::Jury };
    let mut graded = Vec::with_capacity(steps.len());
    let mut take = |step: Result<Step>| match step? {
        Step::Repeat(id, draft) => Ok(Outcome::Known(Ok(Box::new(Recorded::Repeat(id, draft))))),
        Step::Grade(draft) => {
            let judgement = grade(
                &draft.problem,
                draft.rules.contest.scoring,
                (&draft.participant.id, sender),
                &draft.work,
                now,
            )?;
            let context = (draft.participant.clone(), draft.problem.clone());
            graded.push(Graded { draft, judgement });
            Ok(Outcome::Queued(context))
        }
    };
    let outcomes =
        steps.into_iter().map(|step| take(step).unwrap_or_else(|error| Outcome::Known(Err(error)))).collect();
    (outcomes, graded)
}
