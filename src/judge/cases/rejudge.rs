//! Grading stored submissions again, against their problems as they are now.

use std::sync::Arc;

use super::{
    Effect, RejudgeReport, Skipped,
    corrections::Proposal,
    stored_work::{StoredWork, StoredWorkReader},
};
use crate::{
    contest::{Action, Correction, Moment, Problem, ProblemSlot, Regraded, Regrader, SubmissionId},
    judge::{Caller, Judge, Result, state::ContestState},
};

/// A problem that is to be rejudged, with the submissions that it had when the rejudge began. Later ones
/// are graded against the current problem anyway.
struct Target {
    slot: ProblemSlot,
    problem: Arc<Problem>,
    submissions: Vec<SubmissionId>,
}

impl Judge {
    /// Rejudges one problem, or else all of them.
    pub async fn rejudge(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: Option<&str>,
        effect: Effect,
    ) -> Result<RejudgeReport> {
        caller.require_admin()?;
        let subject = problem_id.map_or("all problems".to_owned(), |id| format!("problem {id}"));
        let targets;
        let mut proposal;
        {
            let state = self.state()?;
            let contest = state.contest(contest_id)?;
            targets = find_targets(contest, problem_id)?;
            proposal = Proposal::new(contest, Action::Rejudge, subject);
        }

        let now = self.now();
        for Target { slot, problem, submissions } in targets {
            let mut reader = StoredWorkReader::new(self, contest_id, slot, &submissions);
            while let Some(chunk) = reader.next_chunk().await? {
                let problem = problem.clone();
                proposal = self.pools.jury_work.run(move || regrade(proposal, &problem, &chunk, now)).await?;
            }
        }
        self.preview_or_apply(caller, proposal, effect).await
    }
}

fn find_targets(contest: &ContestState, problem_id: Option<&str>) -> Result<Vec<Target>> {
    let problems = match problem_id {
        Some(id) => vec![contest.find_problem(id)?],
        None => contest.contest.problems().collect(),
    };
    let targets = problems.into_iter().map(|(slot, problem)| {
        let to_problem = contest.submissions.all().iter().filter(|submission| submission.problem == slot);
        Target {
            slot,
            problem: problem.clone(),
            submissions: to_problem.map(|submission| submission.id).collect(),
        }
    });
    Ok(targets.collect())
}

/// Adds the results for one chunk of submissions to `proposal`.
fn regrade(mut proposal: Proposal, problem: &Problem, chunk: &[StoredWork], now: Moment) -> Proposal {
    let mut regrader = Regrader::new(problem, proposal.contest.settings.scoring, now);
    for StoredWork { submission, contestant, tests } in chunk {
        let before = submission.summary();
        let judgement = match regrader.regrade(submission, contestant, tests) {
            Regraded::Graded(judgement) => {
                proposal.graded_count += 1;
                judgement
            }
            Regraded::PartlyGraded(judgement) => {
                proposal.graded_count += 1;
                proposal.partly_graded.push(before.id);
                judgement
            }
            Regraded::Skipped(reason) => {
                proposal.skipped.push(Skipped { submission: before.id, reason });
                let Some(judgement) = regrader.restate_solve(submission) else { continue };
                judgement
            }
        };
        if !problem.scores_alike(before.outcome, judgement.outcome()) {
            proposal.corrections.push(Correction { before, judgement });
        }
    }
    proposal
}
