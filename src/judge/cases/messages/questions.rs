//! Asking the jury a question, and answering one.

use super::clarifications::Reader;
use crate::{
    contest::{
        Action, Audience, Change, Clarification, ClarificationId, Edit, Fact, FactName, FactValue,
        JuryAnswer, Moment, NoticedBy, RequestDigest, RequestId, admission,
    },
    judge::{
        Caller, ClarificationView, Error, Judge, Result,
        access::Acting,
        state::{ContestState, State},
        writer::Planned,
    },
    limits::{MAX_QUESTIONS_PER_MINUTE, MAX_UNANSWERED_QUESTIONS_PER_CONTESTANT},
};

struct NewQuestion {
    caller: Caller,
    contest_id: String,
    problem_id: Option<String>,
    text: String,
    request: Option<RequestDigest>,
}

pub(crate) struct NewAnswer {
    pub text: String,
    pub audience: Audience,
    /// If set, the question must still have this answer. An empty text stands for no answer.
    pub expected_answer: Option<String>,
}

impl Judge {
    pub async fn ask_question(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: Option<String>,
        text: String,
        request_id: Option<RequestId>,
    ) -> Result<ClarificationView> {
        let content = [problem_id.as_deref().unwrap_or_default(), &text];
        let request = caller.request_digest(&contest_id, request_id, Action::AskQuestion, &content);
        let question = NewQuestion { caller: caller.clone(), contest_id, problem_id, text, request };
        // Plan the edit here first, so that neither a refusal nor a repeat takes the writer's time.
        let planned = question.plan(&*self.state()?, self.now())?;
        if planned.edit.changes.is_empty() {
            return Ok(planned.reply);
        }
        self.queue.edit(None, move |state, now| question.plan(state, now)).await
    }

    /// A question that has been answered to everybody stays public, so it takes no answer for the asker alone.
    pub async fn answer_question(
        &self,
        caller: &Caller,
        contest_id: String,
        id: String,
        NewAnswer { text, audience, expected_answer }: NewAnswer,
    ) -> Result<ClarificationView> {
        let actor = caller.actor_in(&contest_id)?;
        self.edit_as_official(caller, contest_id, move |contest, now| {
            let all = &contest.clarifications;
            let position = ClarificationId::parse(&id).and_then(|id| all.position_of(&id));
            let old = all.at(position.ok_or_else(|| Error::unknown("clarification", &id))?);
            if old.public_number.is_some() && audience != Audience::Everybody {
                return Err(Error::AlreadyPublic);
            }
            let old_text = old.answer.as_ref().map_or("", |answer| &answer.text);
            if expected_answer.is_some_and(|expected| expected != old_text && text != old_text) {
                return Err(Error::Changed("the question's answer"));
            }
            let next_public_number =
                (audience == Audience::Everybody).then(|| all.published().len() as u32 + 1);
            let public_number = old.public_number.or(next_public_number);
            let facts = vec![
                FactName::Participant.is(FactValue::participant(&old.id.asker)),
                FactName::Question.is(FactValue::text(&id)),
                FactName::Text.is(FactValue::text(&text)),
                FactName::ToEverybody.is(public_number.is_some()),
            ];
            let new = Clarification {
                answer: Some(JuryAnswer::new(now, text, actor, contest.settings())?),
                public_number,
                ..old.clone()
            };
            Ok(plan_save(contest, Action::AnswerQuestion, facts, new, Reader::Official))
        })
        .await
    }
}

impl NewQuestion {
    fn plan(&self, state: &State, now: Moment) -> Result<Planned<ClarificationView>> {
        let entered = state.enter(&self.caller, &self.contest_id)?;
        let contest = entered.contest;
        let Acting::Contestant(asker) = entered.acting else {
            return Err(Error::Denied("only a contestant asks questions"));
        };
        let question = Clarification::checked_question(self.text.clone())?;
        let mut problem = None;
        if let Some(id) = &self.problem_id {
            // Before the start, even whether there is such a problem is a secret.
            admission::require_started(contest.settings(), self.caller.in_roster_of(contest), now)?;
            problem = Some(contest.find_problem(id)?.1.settings.id.clone());
        }
        let reader = Reader::contestant(&self.caller, asker, contest, now);

        let positions = contest.clarifications.asked_by(&asker.participant.id);
        let earlier = positions.iter().map(|&position| contest.clarifications.at(position));
        let own: Vec<_> = earlier.filter(|one| one.asker == asker.slot).collect();
        if let Some(&same) = own.iter().rfind(|one| one.problem == problem && one.question == question)
            && (same.answer.is_none() || contest.has_done(self.request))
        {
            let edit = contest.no_edit(Action::AskQuestion);
            return Ok(Planned { edit, reply: reader.view(contest, same) });
        }
        require_room_for_another(&own, now)?;
        let id = ClarificationId { asker: asker.participant.id.clone(), number: positions.len() as u32 + 1 };
        let new = Clarification {
            id,
            asker: asker.slot,
            problem,
            ask_time: now,
            question,
            answer: None,
            public_number: None,
        };
        let Planned { edit, reply } = plan_save(contest, Action::AskQuestion, Vec::new(), new, reader);
        Ok(Planned { edit: edit.once_for(self.request), reply })
    }
}

fn require_room_for_another(own: &[&Clarification], now: Moment) -> Result<()> {
    if own.iter().filter(|one| one.answer.is_none()).count() >= MAX_UNANSWERED_QUESTIONS_PER_CONTESTANT {
        let limit = MAX_UNANSWERED_QUESTIONS_PER_CONTESTANT;
        return Err(Error::TooManyQuestions(format!(
            "{limit} of your questions have no answer yet; ask this when one has"
        )));
    }
    if own.iter().filter(|one| now < one.ask_time.plus_minutes(1)).count() >= MAX_QUESTIONS_PER_MINUTE {
        return Err(Error::TooManyQuestions(format!(
            "the limit is {MAX_QUESTIONS_PER_MINUTE} questions a minute"
        )));
    }
    Ok(())
}

/// No question changes the leaderboard, so its public version stays as it is.
fn plan_save(
    contest: &ContestState,
    action: Action,
    facts: Vec<Fact>,
    clarification: Clarification,
    reader: Reader<'_>,
) -> Planned<ClarificationView> {
    let reply = reader.view(contest, &clarification);
    let edit = contest.new_edit(action, facts, vec![Change::SaveClarification(clarification)]);
    Planned { edit: Edit { noticed_by: NoticedBy::JuryOnly, ..edit }, reply }
}
