//! What a contestant reads before they come in: the rules, and the form with which they register.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Serialize;

use crate::{
    contest::{ContestSettings, Participant, Word},
    judge::{Caller, Error, Judge, Result},
    web::heading::{Heading, UnixMillis},
};

/// What a contestant should know before they start.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ContestRules {
    /// The scoring rule's name in the message files.
    scoring: &'static str,
    penalty_minutes: u32,
    bonus_per_minute: u32,
    /// The time to which the bonus counts, if that is not the end of the contestant's window.
    bonus_end: Option<UnixMillis>,
    /// The window's length in milliseconds, with the contestant's extension. `None` if all share the contest's clock.
    length: Option<i64>,
    /// Whether the jury has added time, which earns no bonus.
    has_extension: bool,
    /// The organiser's own rules.
    text: String,
}

impl ContestRules {
    pub fn new(contest: &ContestSettings, contestant: Option<&Participant>) -> Self {
        let extension = contestant.map(|contestant| contestant.clock.extension).unwrap_or_default();
        let bonus_end = match contestant.and_then(|contestant| contest.window_of(contestant)) {
            Some(window) => Some(window.bonus_end).filter(|&end| end != window.end),
            None => contest.promised_end.filter(|_| contest.duration.is_none()),
        };
        Self {
            scoring: contest.scoring.word(),
            penalty_minutes: contest.penalty_minutes,
            bonus_per_minute: contest.bonus_per_minute,
            bonus_end: bonus_end.map(Into::into),
            length: contest.duration.map(|duration| duration.millis() + extension.millis()),
            has_extension: extension.millis() > 0,
            text: contest.rules.clone(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct RegistrationForm {
    contest: Heading,
    rules: ContestRules,
    needs_code: bool,
    attributes: Vec<AskedAttribute>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AskedAttribute {
    name: String,
    is_public: bool,
}

/// Returns the form, or `None` unless registration is open now.
pub(in crate::web) async fn registration_form(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Json<Option<RegistrationForm>>> {
    let contest = match judge.contest_to_register_for(&caller, &contest_id) {
        Err(Error::RegistrationClosed | Error::NotFound(..) | Error::Archived(_)) => return Ok(Json(None)),
        found => found?,
    };
    let attributes = contest.registration.attributes.iter().map(|name| AskedAttribute {
        name: name.to_string(),
        is_public: contest.public_attributes.contains(name),
    });
    Ok(Json(Some(RegistrationForm {
        contest: Heading::new(&contest, judge.now()),
        rules: ContestRules::new(&contest, None),
        needs_code: contest.registration.needs_code(),
        attributes: attributes.collect(),
    })))
}
