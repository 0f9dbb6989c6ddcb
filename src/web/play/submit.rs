//! Takes a contestant's answers or program, for a submission or for a try on the samples.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::{Deserialize, Serialize};

use super::{SentBytes, require_contestant};
use crate::{
    contest::{Answer, Content, Invalid, Program, RequestId, Revision, TestNumber, Verdict, Work},
    judge::{Caller, Judge, Result, SubmitRequest},
    web::{findings::Findings, submission::Entry},
};

#[derive(Deserialize)]
pub(in crate::web) struct SentForm {
    request_id: String,
    revision: Revision,
    answers: Vec<SentAnswer>,
    program: Option<SentProgram>,
}

#[derive(Deserialize)]
struct SentAnswer {
    test: TestNumber,
    base64: SentBytes,
}

#[derive(Deserialize)]
pub(in crate::web) struct SentProgram {
    language: String,
    source: String,
}

impl SentProgram {
    fn checked(self) -> std::result::Result<Program, Invalid> {
        Program::new(&self.language, self.source.into_bytes())
    }
}

pub(in crate::web) async fn submit(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
    Json(form): Json<SentForm>,
) -> Result<Json<Entry>> {
    let arrival = judge.read_time();
    require_contestant(&caller, &contest_id)?;
    let answer = |SentAnswer { test, base64 }| Answer { test, content: Content::Output(base64.0), run: None };
    let answers = form.answers.into_iter().map(answer).collect();
    let program = form.program.map(SentProgram::checked).transpose()?;
    let request = SubmitRequest {
        problem_id,
        request_id: Some(RequestId::parse("request_id", &form.request_id)?),
        participant_id: None,
        time: None,
        revision: Some(form.revision),
        work: Work::new(answers, None)?.or_program(program)?,
    };
    Ok(Json(Entry::of(&judge.submit(&caller, &contest_id, request, arrival).await?)))
}

#[derive(Serialize)]
pub(in crate::web) struct Trial {
    verdict: String,
    #[serde(flatten)]
    findings: Findings,
}

pub(in crate::web) async fn try_program(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
    Json(program): Json<SentProgram>,
) -> Result<Json<Trial>> {
    require_contestant(&caller, &contest_id)?;
    let trial = judge.try_program(&caller, &contest_id, &problem_id, program.checked()).await?;
    let note = (trial.verdict == Verdict::CompileError).then_some(trial.message);
    let findings = Findings::new(note, trial.results.into_iter(), trial.usage);
    Ok(Json(Trial { verdict: trial.verdict.word(), findings }))
}
