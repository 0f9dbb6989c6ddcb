//! The part of a rejudge that has runners run the stored programs again. The runs are stored, and need no caller.

use std::collections::BTreeSet;

use super::scope::RejudgeScope;
use crate::{
    contest::{Action, Change, Edit, NoticedBy, PreviewKey, RunKind, SubmissionId, Verdict, WorkKind},
    judge::{Caller, Error, Judge, Result, state::ContestState, writer::Planned},
};

const MAX_JUDGEMENTS_PER_READ: usize = 2_000;

impl Judge {
    /// Queues the programs of `scope` that have no rerun yet, waits for all its reruns, and returns their submissions.
    pub(super) async fn rerun_programs(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
    ) -> Result<Vec<SubmissionId>> {
        let mut submissions = scope.submissions(self.state()?.officiate(caller, contest_id)?)?;
        submissions.retain(|submission| submission.work == WorkKind::Program && !submission.is_pending());
        let mut programs: Vec<_> = submissions.iter().map(|submission| submission.id).collect();
        if !scope.takes_override_off() {
            programs = self.without_overridden(&programs).await?;
        }
        self.add_reruns(caller, contest_id, &programs).await?;
        let all_are_run = async {
            for &id in &programs {
                self.shared.programs.queue.wait_for_stored(RunKind::Rerun, id).await;
            }
        };
        self.stopping.run_until_cancelled(all_are_run).await.ok_or(Error::Stopping)?;
        Ok(programs)
    }

    async fn without_overridden(&self, ids: &[SubmissionId]) -> Result<Vec<SubmissionId>> {
        let mut judged = Vec::new();
        for chunk in ids.chunks(MAX_JUDGEMENTS_PER_READ) {
            let judgements = self.reads.current_judgements(chunk).await?;
            judged.extend(
                chunk.iter().zip(judgements).filter(|(_, one)| !one.is_override()).map(|(&id, _)| id),
            );
        }
        Ok(judged)
    }

    /// Returns the programs among `ids` whose reruns the runners failed on.
    async fn with_judge_errors(&self, ids: &[SubmissionId]) -> Result<BTreeSet<SubmissionId>> {
        let mut failed = BTreeSet::new();
        for chunk in ids.chunks(MAX_JUDGEMENTS_PER_READ) {
            let reruns = self.reads.finished_reruns(chunk).await?;
            failed.extend(
                reruns.iter().filter(|(_, run)| run.verdict == Verdict::JudgeError).map(|(id, _)| id),
            );
        }
        Ok(failed)
    }

    async fn add_reruns(&self, caller: &Caller, contest_id: &str, programs: &[SubmissionId]) -> Result<()> {
        let mut ids = programs.to_vec();
        {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            // A rejudge that is under way waits for its runners to come back. A new one needs them now.
            let is_under_way = ids.iter().any(|&id| contest.rerun_state(id).is_some());
            let need_of =
                |&id| Some((contest.submissions.get(id)?.problem, contest.submissions.language_of(id)?));
            let needs: BTreeSet<_> = ids.iter().filter_map(need_of).filter(|_| !is_under_way).collect();
            for (slot, language) in needs {
                let problem = contest.contest.problem(slot);
                problem.map_or(Ok(()), |problem| self.require_runner(contest_id, problem, language))?;
            }
        }
        if ids.is_empty() {
            return Ok(());
        }
        let failed = self.with_judge_errors(&ids).await?;
        self.note_for_rejudge(caller, contest_id, move |contest| {
            let needs_a_run = |id| contest.rerun_state(id).is_none() || failed.contains(&id);
            ids.retain(|&id| contest.submissions.get(id).is_some() && needs_a_run(id));
            Change::AddReruns(ids)
        })
        .await
    }

    /// Stores a step of a rejudge that changes no result, and so is not in the audit log.
    pub(super) async fn note_for_rejudge(
        &self,
        caller: &Caller,
        contest_id: &str,
        plan: impl FnOnce(&ContestState) -> Change + Send + 'static,
    ) -> Result<()> {
        let (caller, contest_id) = (caller.clone(), contest_id.to_owned());
        self.queue
            .edit(None, move |state, _| {
                let contest = state.officiate(&caller, &contest_id)?;
                let edit = contest.new_edit(Action::Rejudge, Vec::new(), vec![plan(contest)]);
                Ok(Planned { edit: Edit { noticed_by: NoticedBy::JuryOnly, ..edit }, reply: () })
            })
            .await
    }

    /// Cancels the rejudge of one problem, or else of all.
    pub async fn cancel_rejudge(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: Option<String>,
    ) -> Result<()> {
        let actor = caller.actor_in(&contest_id)?;
        self.edit_as_official(caller, contest_id, move |contest, _| {
            let problem = problem_id.as_deref().map(|id| contest.find_problem(id)).transpose()?;
            let cancelled =
                contest.with_reruns().filter(|one| problem.is_none_or(|(slot, _)| slot == one.problem));
            let key = PreviewKey { actor, problem: problem.map(|(_, problem)| problem.settings.id.clone()) };
            let changes = vec![
                Change::DeleteReruns(cancelled.map(|one| one.id).collect()),
                Change::DeletePreviews(key),
            ];
            let facts = problem_id.map_or(RejudgeScope::AllProblems, RejudgeScope::Problem).facts(contest)?;
            let edit = contest.new_edit(Action::CancelRejudge, facts, changes);
            Ok(Planned { edit: Edit { noticed_by: NoticedBy::JuryOnly, ..edit }, reply: () })
        })
        .await
    }
}
