//! What the jury has last corrected in a problem, as its sheet shows it.

use serde::Serialize;

use crate::{
    contest::{TestChanges, TestNumber},
    web::{findings::CellAddress, heading::UnixMillis},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Correction {
    time: UnixMillis,
    corrected: Vec<CorrectedTest>,
    added: Vec<TestNumber>,
    removed_count: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CorrectedTest {
    test: TestNumber,
    givens: Vec<CellAddress>,
    constraints_changed: bool,
}

impl From<&TestChanges> for Correction {
    fn from(changes: &TestChanges) -> Self {
        let corrected = changes.corrected.iter().map(|one| CorrectedTest {
            test: one.test,
            givens: one.givens.iter().map(Into::into).collect(),
            constraints_changed: one.constraints_changed,
        });
        Self {
            time: changes.time.into(),
            corrected: corrected.collect(),
            added: changes.added.clone(),
            removed_count: changes.removed_count,
        }
    }
}
