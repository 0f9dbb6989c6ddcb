//! Everybody's submissions, and one in full.

use axum::{
    Json,
    extract::{Path, Query},
};
use serde::{Deserialize, Serialize};

use super::{Listed, Office, listed, page_after};
use crate::{
    contest::{Invalid, Revision, SubmissionId, SubmissionView, Verdict},
    format::decode_text,
    judge::{Direction, Result, SubmissionFilter},
    web::{
        filter::Where,
        findings::Findings,
        heading::UnixMillis,
        submission::{Entry, SentText},
    },
};

pub(super) fn parse_verdict(word: &str) -> std::result::Result<Verdict, Invalid> {
    Verdict::ALL
        .into_iter()
        .find(|verdict| verdict.word() == word)
        .ok_or_else(|| Invalid::new("verdict", "is not known"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct SubmissionQuery {
    after: String,
    participant: Option<String>,
    problem: Option<String>,
    verdict: Option<String>,
    language: Option<String>,
    r#where: Where,
}

impl SubmissionQuery {
    pub(super) fn into_filter(self, direction: Direction) -> Result<SubmissionFilter> {
        Ok(SubmissionFilter {
            participant_id: self.participant,
            problem_id: self.problem,
            verdict: self.verdict.as_deref().map(parse_verdict).transpose()?,
            attributes: self.r#where.0,
            language: self.language,
            direction,
            ..SubmissionFilter::default()
        })
    }
}

#[derive(Serialize)]
pub(in crate::web) struct Line {
    #[serde(flatten)]
    entry: Entry,
    participant: String,
    name: String,
    language: Option<String>,
}

impl Line {
    fn of(view: &SubmissionView) -> Self {
        Self {
            entry: Entry::of(view),
            participant: view.participant.to_string(),
            name: view.display_name.clone(),
            language: view.language.as_ref().map(ToString::to_string),
        }
    }
}

pub(in crate::web) async fn submissions(
    Office { judge, caller, contest_id }: Office,
    Query(query): Query<SubmissionQuery>,
) -> Result<Json<Listed<Line>>> {
    let page = page_after(query.after.clone());
    let found =
        judge.list_submissions(&caller, &contest_id, &query.into_filter(Direction::NewestFirst)?, &page)?;
    Ok(listed(found.map(|view| Line::of(&view))))
}

#[derive(Serialize)]
pub(in crate::web) struct InFull {
    #[serde(flatten)]
    line: Line,
    /// Of every test, by the latest judgement.
    #[serde(flatten)]
    findings: Findings,
    source: Option<String>,
    answers: Vec<SentText>,
    judgements: Vec<Judged>,
}

#[derive(Serialize)]
struct Judged {
    time: UnixMillis,
    verdict: String,
    message: String,
    revision: Revision,
    overridden: bool,
}

pub(in crate::web) async fn submission(
    Office { judge, caller, contest_id }: Office,
    Path((_, id)): Path<(String, SubmissionId)>,
) -> Result<Json<InFull>> {
    let view = judge.get_submission(&caller, &contest_id, id).await?;
    let line = Line::of(&view);
    let judgements = view.judgements.into_iter().map(|one| Judged {
        time: one.time.into(),
        verdict: one.verdict.word(),
        message: one.message,
        revision: one.revision,
        overridden: one.overridden,
    });
    Ok(Json(InFull {
        line,
        findings: Findings::new(None, view.results.into_iter(), view.usage),
        source: view
            .program
            .map(|program| decode_text(&program.source).unwrap_or_else(|error| format!("({error})"))),
        answers: view.answers.into_iter().map(SentText::of).collect(),
        judgements: judgements.collect(),
    }))
}
