//! The programs that rejudges run again, from when they are queued until the rejudge is applied.

use super::contest::ContestState;
use crate::contest::{
    Change, Contest, Edit, PendingProgram, ProblemId, ProblemSlot, RerunState, RunKind, SubmissionId,
    SubmissionSummary,
};

/// How the rejudge of one problem stands.
pub(crate) struct RejudgeState {
    pub problem: ProblemId,
    /// Submissions that were last judged on earlier tests.
    pub outdated_count: u32,
    pub program_count: u32,
    pub finished_count: u32,
}

impl ContestState {
    /// The submissions that have a rerun, whether it is finished or not.
    pub fn with_reruns(&self) -> impl Iterator<Item = &SubmissionSummary> {
        self.reruns.keys().filter_map(|&id| self.submissions.get(id))
    }

    pub fn rerun_state(&self, id: SubmissionId) -> Option<RerunState> {
        self.reruns.get(&id).copied()
    }

    pub fn waiting_reruns(&self) -> impl Iterator<Item = PendingProgram> {
        let waiting = self.with_reruns().filter(|one| self.rerun_state(one.id) == Some(RerunState::Waiting));
        waiting.filter_map(|submission| self.as_pending(submission, RunKind::Rerun))
    }

    /// All that waits for a runner.
    pub(super) fn pending_programs(&self) -> impl Iterator<Item = PendingProgram> {
        let pending = self.submissions.all().iter().filter(|submission| submission.is_pending());
        pending
            .filter_map(|submission| self.as_pending(submission, RunKind::First))
            .chain(self.waiting_reruns())
    }

    fn as_pending(&self, submission: &SubmissionSummary, kind: RunKind) -> Option<PendingProgram> {
        let language = self.submissions.language_of(submission.id)?.clone();
        Some(PendingProgram { contest: self.settings().id.clone(), submission: *submission, language, kind })
    }

    /// Returns the change that deletes the reruns whose problems `edit` has graded in another way, if there are any.
    pub fn deletion_of_outdated_reruns(&self, edit: &Edit) -> Option<Change> {
        let changes_grading =
            |change: &Change| matches!(change, Change::SaveSettings(_) | Change::SaveProblem(..));
        if self.reruns.is_empty() || !edit.changes.iter().any(changes_grading) {
            return None;
        }
        let mut edited = Contest::clone(&self.contest);
        for change in &edit.changes {
            match change {
                Change::SaveSettings(settings) => edited.settings = settings.clone(),
                Change::SaveProblem(slot, problem) => edited.set_problem(*slot, problem.clone()),
                _ => {}
            }
        }
        let slots = self.contest.problems().map(|(slot, _)| slot);
        let changed: Vec<_> = slots.filter(|&slot| !self.contest.grades_like(&edited, slot)).collect();
        let ids: Vec<_> =
            self.with_reruns().filter(|one| changed.contains(&one.problem)).map(|one| one.id).collect();
        (!ids.is_empty()).then_some(Change::DeleteReruns(ids))
    }

    pub fn outdated_count(&self, slot: ProblemSlot) -> u32 {
        let revision = self.contest.problem(slot).map(|problem| problem.tests.revision);
        revision.map_or(0, |revision| self.submissions.count_judged_before(slot, revision))
    }

    /// Returns the problems that need a rejudge, or have one under way.
    pub fn rejudge_states(&self) -> Vec<RejudgeState> {
        let mut by_slot = vec![Vec::new(); self.contest.slot_count()];
        for submission in self.with_reruns() {
            by_slot[submission.problem.index()].extend(self.rerun_state(submission.id));
        }
        let states = self.contest.problems().map(|(slot, problem)| {
            let reruns = &by_slot[slot.index()];
            RejudgeState {
                problem: problem.settings.id.clone(),
                outdated_count: if problem.is_withdrawn { 0 } else { self.outdated_count(slot) },
                program_count: reruns.len() as u32,
                finished_count: reruns.iter().filter(|&&state| state == RerunState::Finished).count() as u32,
            }
        });
        states.filter(|state| state.outdated_count > 0 || state.program_count > 0).collect()
    }
}
