//! Asking the jury a question, and answering one.

use super::clarifications::Reader;
use crate::{
    contest::{
        Action, Audience, Change, Clarification, ClarificationId, Edit, JuryAnswer, Moment, NoticedBy,
        admission,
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
}

enum Asked {
    New(Box<Planned<ClarificationView>>),
    /// The same question is still waiting for its answer.
    Before(Box<Planned<ClarificationView>>),
}

impl Judge {
    pub async fn ask_question(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: Option<String>,
        text: String,
    ) -> Result<ClarificationView> {
        let question = NewQuestion { caller: caller.clone(), contest_id, problem_id, text };
        // Plan the edit here first, so that neither a refusal nor a repeat takes the writer's time.
        let asked = question.plan(&*self.state()?, self.now())?;
        if let Asked::Before(planned) = asked {
            return Ok(planned.reply);
        }
        let plan = move |state: &State, now| match question.plan(state, now)? {
            Asked::New(planned) | Asked::Before(planned) => Ok(*planned),
        };
        self.queue.edit(None, plan).await
    }

    /// A question that has been answered to everybody stays public, whatever the `audience`.
    pub async fn answer_question(
        &self,
        caller: &Caller,
        contest_id: String,
        id: String,
        text: String,
        audience: Audience,
    ) -> Result<ClarificationView> {
        let actor = caller.actor()?;
        self.edit_as_official(caller, contest_id, move |contest, now| {
            let all = &contest.clarifications;
            let position = ClarificationId::parse(&id).and_then(|id| all.position_of(&id));
            let old = all.at(position.ok_or_else(|| Error::unknown("clarification", &id))?);
            let next_public_number =
                (audience == Audience::Everybody).then(|| all.published().len() as u32 + 1);
            let public_number = old.public_number.or(next_public_number);
            let detail =
                format!("{id}{}: {text:?}", if public_number.is_some() { " to everybody" } else { "" });
            let new = Clarification {
                answer: Some(JuryAnswer::new(now, text, actor, contest.settings())?),
                public_number,
                ..old.clone()
            };
            Ok(plan_save(contest, Action::AnswerQuestion, detail, new, Reader::Official))
        })
        .await
    }
}

impl NewQuestion {
    fn plan(&self, state: &State, now: Moment) -> Result<Asked> {
        let entered = state.enter(&self.caller, &self.contest_id)?;
        let contest = entered.contest;
        let Acting::AsContestant(asker) = entered.acting else {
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
        let save = |clarification| {
            Box::new(plan_save(contest, Action::AskQuestion, String::new(), clarification, reader))
        };

        let positions = contest.clarifications.asked_by(&asker.participant.id);
        let earlier = positions.iter().map(|&position| contest.clarifications.at(position));
        let own: Vec<_> = earlier.filter(|one| one.asker == asker.slot).collect();
        if let Some(&same) =
            own.iter().find(|one| one.answer.is_none() && one.problem == problem && one.question == question)
        {
            return Ok(Asked::Before(save(same.clone())));
        }
        require_room_for_another(&own, now)?;
        let id = ClarificationId { asker: asker.participant.id.clone(), number: positions.len() as u32 + 1 };
        Ok(Asked::New(save(Clarification {
            id,
            asker: asker.slot,
            problem,
            ask_time: now,
            question,
            answer: None,
            public_number: None,
        })))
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
    detail: String,
    clarification: Clarification,
    reader: Reader<'_>,
) -> Planned<ClarificationView> {
    let reply = reader.view(contest, &clarification);
    let edit = contest.new_edit(action, detail, vec![Change::SaveClarification(clarification)]);
    Planned { edit: Edit { noticed_by: NoticedBy::JuryOnly, ..edit }, reply }
}
