//! Questions and their answers.

use super::{OnWire, v1};
use crate::judge::ClarificationView;

impl From<ClarificationView> for v1::Clarification {
    fn from(view: ClarificationView) -> Self {
        let mut clarification = Self {
            id: view.id,
            problem_id: view.problem.map(|id| id.to_string()).unwrap_or_default(),
            question: view.question,
            ask_time: Some(view.ask_time.into()),
            ..Self::default()
        };
        if let Some(asker) = view.asker {
            clarification.participant_id = asker.id.to_string();
            clarification.display_name = asker.display_name;
        }
        if let Some(answer) = view.answer {
            clarification.answer = answer.text;
            clarification.answer_time = Some(answer.time.into());
            clarification.audience = answer.audience.number();
            clarification.answered_by = answer.by.map(|actor| actor.to_string()).unwrap_or_default();
        }
        clarification
    }
}
