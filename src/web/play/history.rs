//! A contestant's own submissions, with their current verdicts.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize};

use super::require_contestant;
use crate::{
    contest::{SubmissionId, TestNames, Verdict, Word},
    format::decode_text,
    judge::{Caller, Direction, Judge, PageRequest, Result, SubmissionFilter},
    web::{
        findings::Findings,
        submission::{Entry, SentText},
    },
};

const ENTRIES_PER_PAGE: i32 = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct HistoryQuery {
    /// The `older` token from the previous page.
    after: String,
}

#[derive(Serialize)]
pub(in crate::web) struct History {
    entries: Vec<Entry>,
    /// The token of the next page. Empty on the last page.
    older: String,
}

pub(in crate::web) async fn history(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<History>> {
    require_contestant(&caller, &contest_id)?;
    let newest_first = SubmissionFilter { direction: Direction::NewestFirst, ..SubmissionFilter::default() };
    let page = PageRequest { size: ENTRIES_PER_PAGE, token: query.after };
    let found = judge.list_submissions(&caller, &contest_id, &newest_first, &page)?;
    Ok(Json(History { entries: found.items.iter().map(Entry::of).collect(), older: found.next_token }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct DetailQuery {
    /// Whether to include the source or the answers.
    work: bool,
}

#[derive(Serialize)]
pub(in crate::web) struct Detail {
    #[serde(flatten)]
    entry: Entry,
    /// The findings of the tests that failed, or that a rejudge has remarked on.
    #[serde(flatten)]
    findings: Findings,
    overridden: bool,
    /// Whether the problem's tests have been replaced since the submission was judged.
    outdated: bool,
    /// The verdict that the submission had before the jury changed it.
    earlier: Option<&'static str>,
    language: Option<String>,
    source: Option<String>,
    answers: Vec<SentText>,
}

pub(in crate::web) async fn submission(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, id)): Path<(String, SubmissionId)>,
    Query(query): Query<DetailQuery>,
) -> Result<Json<Detail>> {
    require_contestant(&caller, &contest_id)?;
    let mut view = judge.get_submission(&caller, &contest_id, id).await?;
    let revision = judge.get_problem(&caller, &contest_id, &view.problem)?.problem.tests.revision;
    let entry = Entry::of(&view);
    let judgement = view.judgements.pop();
    let overridden = judgement.as_ref().is_some_and(|judgement| judgement.overridden);
    let outdated = judgement.as_ref().is_some_and(|judgement| judgement.revision != revision);
    let note =
        judgement.filter(|_| overridden || view.verdict == Verdict::CompileError).map(|one| one.message);
    let earlier = view.judgements.iter().map(|one| one.verdict).rfind(|&verdict| verdict != view.verdict);
    let failed = view
        .results
        .into_iter()
        .filter(|result| result.verdict != Verdict::Accepted || !result.message.is_empty());
    let program = view.program.as_ref();
    Ok(Json(Detail {
        entry,
        findings: Findings::new(note, failed, &TestNames::default(), view.usage),
        overridden,
        outdated,
        earlier: earlier.map(Word::word),
        language: program.map(|program| program.language.to_string()),
        source: program
            .filter(|_| query.work)
            .and_then(|program| decode_text(&program.source, view.encoding).ok()),
        answers: view
            .answers
            .into_iter()
            .filter(|_| query.work)
            .map(|answer| SentText::of(answer, &TestNames::default(), view.encoding))
            .collect(),
    }))
}
