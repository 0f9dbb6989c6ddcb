//! The attributes by which a reader may filter contestants.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Serialize;

use crate::judge::{Caller, Judge, Result};

#[derive(Serialize)]
pub(in crate::web) struct Choice {
    pub name: String,
    pub values: Vec<String>,
}

pub(in crate::web) async fn attribute_choices(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Json<Vec<Choice>>> {
    let choices = judge.attribute_choices(&caller, &contest_id)?.into_iter().map(|choice| Choice {
        name: choice.name.to_string(),
        values: choice.values.iter().map(ToString::to_string).collect(),
    });
    Ok(Json(choices.collect()))
}
