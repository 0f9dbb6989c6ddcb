//! Turns what a contestant uploads or pastes into the answer that their form shows.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::{Deserialize, Serialize};

use super::{SentBytes, require_contestant};
use crate::{
    contest::{FormEntry, Revision, TestNumber},
    format::{Layout, write_board},
    judge::{Caller, Judge, Result},
};

#[derive(Deserialize)]
pub(in crate::web) struct SentFile {
    revision: Revision,
    /// The test that the file answers. `None` for a program's source.
    test: Option<TestNumber>,
    base64: SentBytes,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) enum Reading {
    /// The answer or the source. A board is one line in the usual symbols.
    Value(String),
    Guessed {
        value: String,
        encoding: &'static str,
    },
    /// Why the file cannot be read.
    Unreadable(String),
}

pub(in crate::web) async fn read_answer(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
    Json(file): Json<SentFile>,
) -> Result<Json<Reading>> {
    require_contestant(&caller, &contest_id)?;
    let read = judge.read_answer(&caller, &contest_id, &problem_id, file.revision, file.test, file.base64.0);
    Ok(Json(match read.await? {
        Ok(FormEntry::Board(board)) => Reading::Value(write_board(&board, Layout::Line)),
        Ok(FormEntry::Text(text)) => Reading::Value(text),
        Ok(FormEntry::GuessedText(value, guess)) => Reading::Guessed { value, encoding: guess.name() },
        Err(reason) => Reading::Unreadable(reason),
    }))
}
