//! What the programs of one problem got when they were run for the preview of a rejudge.
//!
//! A run near a limit may end either way, so applying a rejudge uses these and does not run the programs again.

use std::{collections::HashMap, sync::Arc};

use super::{Judgement, Problem, Scoring, SubmissionId};

#[derive(Clone)]
pub(crate) enum Rerun {
    ScoresAsBefore,
    ScoresOtherwise(Judgement),
}

#[derive(Clone)]
pub(crate) struct PreviewedRuns {
    problem: Arc<Problem>,
    scoring: Scoring,
    pub reruns: HashMap<SubmissionId, Rerun>,
}

impl PreviewedRuns {
    pub fn new(problem: Arc<Problem>, scoring: Scoring) -> Self {
        Self { problem, scoring, reruns: HashMap::new() }
    }

    pub fn hold_for(&self, problem: &Problem, scoring: Scoring) -> bool {
        self.problem.grades_like(problem) && self.scoring == scoring
    }
}
