//! A contestant's question, and the jury's answer to them or to everybody.

use std::fmt;

use super::{
    Actor, ContestSettings, Delivery, Invalid, Moment, ParticipantId, ParticipantSlot, ProblemId,
    checked_text, invalid::checked_note,
};
use crate::limits::MAX_QUESTION_CHARS;

/// Numbers each asker's questions separately. A shared counter would reveal how many questions rivals have asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ClarificationId {
    pub asker: ParticipantId,
    /// From 1.
    pub number: u32,
}

impl ClarificationId {
    pub fn parse(text: &str) -> Option<Self> {
        let (asker, number) = text.split_once('/')?;
        Some(Self { asker: ParticipantId::parse("", asker).ok()?, number: number.parse().ok()? })
    }
}

impl fmt::Display for ClarificationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.asker, self.number)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Audience {
    #[default]
    Asker,
    Everybody,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct JuryAnswer {
    pub time: Moment,
    pub text: String,
    pub by: Actor,
    pub delivery: Delivery,
}

impl JuryAnswer {
    pub fn new(time: Moment, text: String, by: Actor, contest: &ContestSettings) -> Result<Self, Invalid> {
        Ok(Self {
            time,
            text: checked_note("text", text)?,
            by,
            delivery: Delivery::of_message_at(time, contest),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Clarification {
    pub id: ClarificationId,
    /// The slot distinguishes a deleted asker from a later participant with the same id.
    pub asker: ParticipantSlot,
    pub problem: Option<ProblemId>,
    pub ask_time: Moment,
    pub question: String,
    pub answer: Option<JuryAnswer>,
    /// The question's number among those answered to everybody, from 1. Unset for any other question.
    pub public_number: Option<u32>,
}

impl Clarification {
    pub fn checked_question(text: String) -> Result<String, Invalid> {
        checked_note("text", checked_text("text", text, MAX_QUESTION_CHARS)?)
    }

    /// Returns `None` until the question is answered.
    pub fn audience(&self) -> Option<Audience> {
        let audience = if self.public_number.is_some() { Audience::Everybody } else { Audience::Asker };
        self.answer.as_ref().map(|_| audience)
    }
}
