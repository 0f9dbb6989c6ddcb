//! A contestant's own submissions, as they are judged now.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize};

use super::{
    findings::{Findings, verdict_name},
    require_contestant,
};
use crate::{
    contest::{Answer, Content, SubmissionId, SubmissionView, TestNumber, Timing, Verdict},
    format::decode_text,
    judge::{Caller, Direction, Judge, PageRequest, Result, SubmissionFilter},
    web::heading::UnixMillis,
};

const ENTRIES_PER_PAGE: i32 = 10;

#[derive(Serialize)]
pub(in crate::web) struct Entry {
    id: SubmissionId,
    problem: String,
    time: UnixMillis,
    verdict: String,
    points: Option<u32>,
    practice: bool,
}

impl Entry {
    pub fn of(submission: &SubmissionView) -> Self {
        Self {
            id: submission.id,
            problem: submission.problem.to_string(),
            time: submission.time.into(),
            verdict: verdict_name(submission.verdict),
            points: submission.points,
            practice: submission.timing == Timing::Practice,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct HistoryQuery {
    /// The `older` of the page before.
    after: String,
}

#[derive(Serialize)]
pub(in crate::web) struct History {
    entries: Vec<Entry>,
    /// It is empty on the last page.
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
    /// Whether the source or the answers are wanted.
    work: bool,
}

#[derive(Serialize)]
pub(in crate::web) struct Detail {
    #[serde(flatten)]
    entry: Entry,
    /// Its tests are those that failed.
    #[serde(flatten)]
    findings: Findings,
    overridden: bool,
    /// Whether it was judged against other tests than the problem has now.
    outdated: bool,
    language: Option<String>,
    source: Option<String>,
    answers: Vec<SentText>,
}

#[derive(Serialize)]
struct SentText {
    test: TestNumber,
    text: String,
}

impl SentText {
    fn of(answer: Answer) -> Self {
        let text = match answer.content {
            Content::Text(text) => text,
            Content::Cells(cells) => cells.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
            Content::Output(bytes) => decode_text(&bytes).unwrap_or_default(),
        };
        Self { test: answer.test, text }
    }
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
    let failed = view.results.into_iter().filter(|result| result.verdict != Verdict::Accepted);
    let program = view.program.as_ref();
    Ok(Json(Detail {
        entry,
        findings: Findings::new(note, failed, view.usage),
        overridden,
        outdated,
        language: program.map(|program| program.language.to_string()),
        source: program.filter(|_| query.work).and_then(|program| decode_text(&program.source).ok()),
        answers: view.answers.into_iter().filter(|_| query.work).map(SentText::of).collect(),
    }))
}
