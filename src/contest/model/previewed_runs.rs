//! What the programs of one problem got when they were run for the preview of a rejudge.
//!
//! A run near a limit may end either way, so applying a rejudge uses these results and does not run the programs again.

use std::{collections::HashMap, sync::Arc};

use super::{GradingSettings, Judgement, Problem, SubmissionId};

#[derive(Clone)]
pub(crate) enum Rerun {
    ScoresAsBefore,
    ScoresOtherwise(Judgement),
}

#[derive(Clone)]
pub(crate) struct PreviewedRuns {
    problem: Arc<Problem>,
    grading: GradingSettings,
    pub reruns: HashMap<SubmissionId, Rerun>,
}

impl PreviewedRuns {
    pub fn new(problem: Arc<Problem>, grading: GradingSettings) -> Self {
        Self { problem, grading, reruns: HashMap::new() }
    }

    pub fn hold_for(&self, problem: &Problem, grading: GradingSettings) -> bool {
        self.problem.grades_like(problem) && self.grading == grading
    }
}
