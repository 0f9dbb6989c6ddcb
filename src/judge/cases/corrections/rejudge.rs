//! Grading stored submissions again, against their problems as they are now.

use std::sync::Arc;

use crate::{
    contest::{
        Action, Change, Contest, Correction, Moment, Problem, ProblemSlot, Regraded, Regrader, SubmissionId,
    },
    judge::{
        Caller, Effect, Error, Judge, RejudgeReport, Result, Skipped,
        cases::corrections::{
            proposal::{Proposal, Settled},
            report::Basis,
            reruns::StoredProgram,
            stored_work::{StoredWork, StoredWorkReader},
        },
        state::ContestState,
        writer::Planned,
    },
};

/// A problem that is to be rejudged, with the submissions that it had when the rejudge began. Later and pending
/// submissions are graded against the current problem anyway.
struct Target {
    slot: ProblemSlot,
    problem: Arc<Problem>,
    submissions: Vec<SubmissionId>,
}

/// What must not have changed when a rejudge is applied.
struct Premises {
    contest: Arc<Contest>,
    /// Detects overrides to the same verdict, which leave a summary unchanged but which a rejudge must not undo.
    override_count: u64,
}

impl Premises {
    fn check(&self, contest: &ContestState, corrections: &[Correction]) -> Result<()> {
        let is_unchanged =
            |Correction { before, .. }: &Correction| contest.submissions.get(before.id) == Some(before);
        let still_hold = self.contest.grades_like(&contest.contest)
            && self.override_count == contest.override_count
            && corrections.iter().all(is_unchanged);
        if still_hold { Ok(()) } else { Err(Error::Changed("the contest")) }
    }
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
        let subject = problem_id.map_or("all problems".to_owned(), |id| format!("problem {id}"));
        let targets;
        let premises;
        let mut proposal;
        {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            targets = find_targets(contest, problem_id)?;
            premises = Premises { contest: contest.contest.clone(), override_count: contest.override_count };
            proposal = Proposal::new(contest, Action::Rejudge, subject);
        }

        let now = self.now();
        let slots: Vec<_> = targets.iter().map(|target| target.slot).collect();
        let mut all_reruns = Vec::new();
        for Target { slot, problem, submissions } in targets {
            let mut programs = Vec::new();
            let mut reader = StoredWorkReader::new(self, contest_id, slot, &submissions);
            while let Some(chunk) = reader.next_chunk().await? {
                let problem = problem.clone();
                let regrade_chunk = move || {
                    programs.extend(regrade(&mut proposal, &problem, &chunk, now));
                    (proposal, programs)
                };
                (proposal, programs) = self.pools.jury_work.run(regrade_chunk).await?;
            }
            all_reruns.push(self.start_reruns(&proposal, slot, problem, programs, effect)?);
        }
        for reruns in all_reruns {
            self.finish_reruns(reruns, &mut proposal, now).await?;
        }

        let basis = {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            premises.check(contest, &proposal.corrections)?;
            Basis::new(contest, &proposal.corrections)
        };
        let (settled, report) = self.pools.jury_work.run(move || proposal.settle(&basis)).await??;
        if effect == Effect::Apply {
            self.apply_rejudge(caller, premises, settled).await?;
            self.forget_previewed_runs(contest_id, &slots);
        }
        Ok(report)
    }

    async fn apply_rejudge(&self, caller: &Caller, premises: Premises, settled: Settled) -> Result<()> {
        let contest_id = premises.contest.settings.id.clone();
        let staging = self.queue.stage(&contest_id, &settled.corrections).await?;
        self.edit_as_official(caller, contest_id.to_string(), move |contest, _| {
            let corrections = settled.corrections.clone();
            premises.check(contest, corrections.as_slice())?;
            Ok(Planned {
                edit: settled.into_edit(contest, Change::ApplyStaged(*staging, corrections)),
                reply: (),
            })
        })
        .await
    }
}

fn find_targets(contest: &ContestState, problem_id: Option<&str>) -> Result<Vec<Target>> {
    let problems = match problem_id {
        Some(id) => vec![contest.find_problem(id)?],
        None => contest.contest.problems().collect(),
    };
    let targets = problems.into_iter().map(|(slot, problem)| {
        let to_problem =
            contest.submissions.all().iter().filter(|one| one.problem == slot && !one.is_pending());
        Target {
            slot,
            problem: problem.clone(),
            submissions: to_problem.map(|submission| submission.id).collect(),
        }
    });
    Ok(targets.collect())
}

/// Adds the results for one chunk of submissions to `proposal`, and returns the programs among them.
fn regrade(
    proposal: &mut Proposal,
    problem: &Problem,
    chunk: &[StoredWork],
    now: Moment,
) -> Vec<StoredProgram> {
    let mut programs = Vec::new();
    let mut regrader = Regrader::new(problem, proposal.contest.settings.grading(), now);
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
            Regraded::NeedsRun(language) => {
                programs.push(StoredProgram { submission: before, language });
                continue;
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
    programs
}
