//! Tries a contestant's program on the samples, and renders what was found.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::{Deserialize, Serialize};

use super::require_contestant;
use crate::{
    contest::{Program, TestChoice, TestNames, Verdict, Word},
    judge::{Caller, Judge, Result},
    web::findings::Findings,
};

#[derive(Deserialize)]
pub(in crate::web) struct SentProgram {
    language: String,
    source: String,
}

#[derive(Serialize)]
pub(in crate::web) struct Trial {
    verdict: &'static str,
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
    let program = Program::new(&program.language, program.source.into_bytes());
    let trial = judge.try_program(&caller, &contest_id, &problem_id, program, TestChoice::Samples).await?;
    let note = (trial.verdict == Verdict::CompileError).then_some(trial.message);
    let findings = Findings::new(note, trial.results.into_iter(), &TestNames::default(), trial.usage);
    Ok(Json(Trial { verdict: trial.verdict.word(), findings }))
}
