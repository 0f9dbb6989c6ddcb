//! Takes the answers from a problem's form, and gives back the verdict with the cells to mark.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{require_contestant, verdict_text};
use crate::{
    contest::{Answer, Content, Invalid, RequestId, Revision, TestNumber, TestResult, Timing, Verdict, Work},
    format::{Layout, write_board},
    judge::{Caller, Judge, Result, SubmitRequest},
};

#[derive(Deserialize)]
pub(in crate::web) struct SentForm {
    request_id: String,
    revision: Revision,
    answers: Vec<SentAnswer>,
}

/// The script sends it as an array of these two.
#[derive(Deserialize)]
struct SentAnswer {
    test: TestNumber,
    base64: String,
}

impl SentAnswer {
    fn decode(self) -> Result<Answer> {
        let bytes = STANDARD.decode(self.base64).map_err(|error| Invalid::new("answers", error))?;
        Ok(Answer { test: self.test, content: Content::Output(bytes), run: None })
    }
}

#[derive(Serialize)]
pub(in crate::web) struct Graded {
    accepted: bool,
    practice: bool,
    verdict: String,
    message: Option<String>,
    marks: Vec<Marks>,
}

/// A wrong board as the judge read it, and the cells that make it wrong.
#[derive(Serialize)]
struct Marks {
    test: TestNumber,
    cells: Vec<MarkedCell>,
    board: String,
}

#[derive(Serialize)]
struct MarkedCell {
    row: u8,
    column: u8,
}

impl Marks {
    fn of(result: &TestResult) -> Option<Self> {
        let evidence = result.evidence.as_ref()?;
        let in_conflict = evidence.conflicts.iter().flat_map(|conflict| &conflict.cells);
        let cells = in_conflict.chain(&evidence.changed_givens);
        Some(Self {
            test: result.test,
            cells: cells.map(|cell| MarkedCell { row: cell.row, column: cell.column }).collect(),
            board: write_board(&evidence.board, Layout::Line),
        })
    }
}

pub(in crate::web) async fn submit(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
    Json(form): Json<SentForm>,
) -> Result<Json<Graded>> {
    require_contestant(&caller, &contest_id)?;
    let answers = form.answers.into_iter().map(SentAnswer::decode).collect::<Result<_>>()?;
    let request = SubmitRequest {
        problem_id,
        request_id: Some(RequestId::parse("request_id", &form.request_id)?),
        participant_id: None,
        time: None,
        revision: Some(form.revision),
        work: Work::new(answers, None)?,
    };
    let submission = judge.submit(&caller, &contest_id, request).await?;
    Ok(Json(Graded {
        accepted: submission.verdict == Verdict::Accepted,
        practice: submission.timing == Timing::Practice,
        verdict: verdict_text(&submission),
        message: submission.judgements.last().map(|judgement| judgement.message.clone()),
        marks: submission.results.iter().filter_map(Marks::of).collect(),
    }))
}
