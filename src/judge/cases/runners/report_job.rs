//! Taking a runner's report on a job: grade its runs, and when the job is over, deliver the judgement.

use std::sync::Arc;

use super::claim_job::{TestInput, next_handout};
use crate::{
    contest::{GradingSettings, Judgement, Moment, Problem, ProgramGrader, TestRun, Verdict},
    judge::{
        Caller, Error, Judge, LeaseId, Result,
        programs::{Job, Purpose, RunnerKey},
        writer::JudgedProgram,
    },
};

pub(crate) enum JobReport {
    Runs(Vec<TestRun>),
    /// The compiler's message.
    CompileError(String),
    /// What failed in the sandbox or the toolchain.
    Fault(String),
    /// How the checker or the interactor failed.
    ToolFailure(String),
}

enum Progress {
    MoreTests(Vec<TestInput>),
    Judged(Judgement),
}

impl Judge {
    /// Returns the tests to run next. If there are none, the job is over for this runner.
    pub async fn report_job(
        &self,
        caller: &Caller,
        lease: LeaseId,
        report: JobReport,
    ) -> Result<Vec<TestInput>> {
        self.runner_scope(caller)?;
        let programs = &self.shared.programs;
        let now_micros = self.end_old_leases();
        let claim = programs.queue.renew(lease, caller.key(), now_micros).ok_or(Error::LeaseLost)?;
        let now = self.now();
        let revision = claim.grader.lock().problem.tests.revision;
        let judgement = match report {
            JobReport::Runs(runs) => {
                let grader = claim.grader.clone();
                match self.pools.programs.run(move || grade(&mut grader.lock(), runs, now)).await? {
                    Progress::MoreTests(tests) => return Ok(tests),
                    Progress::Judged(judgement) => judgement,
                }
            }
            JobReport::CompileError(message) => {
                Judgement::not_run(Verdict::CompileError, &message, revision, now)
            }
            JobReport::ToolFailure(message) => {
                Judgement::not_run(Verdict::JudgeError, &message, revision, now)
            }
            JobReport::Fault(fault) => {
                self.note_fault(&claim.runner, &fault);
                programs.queue.count_fault(lease, &claim.runner);
                if programs.queue.runner_of_final_fault(lease).is_none() {
                    programs.queue.queue_again(lease);
                    return Ok(Vec::new());
                }
                let message = format!("runner {}: {fault}", claim.runner.name);
                Judgement::not_run(Verdict::JudgeError, &message, revision, now)
            }
        };
        let (problem, grading) = {
            let grader = claim.grader.lock();
            (grader.problem.clone(), grader.grading)
        };
        self.deliver(lease, &claim.job, judgement, problem, grading).await?;
        programs.runners.lock().note_finished_job(&claim.runner);
        Ok(Vec::new())
    }

    pub(super) fn note_fault(&self, runner: &RunnerKey, fault: &str) {
        self.shared.programs.runners.lock().note_fault(runner, fault);
        self.metrics().runner_faults.inc();
    }

    /// Ends a job with a `judgement` that was made against this `problem` and `grading`.
    pub(super) async fn deliver(
        &self,
        lease: LeaseId,
        job: &Job,
        judgement: Judgement,
        problem: Arc<Problem>,
        grading: GradingSettings,
    ) -> Result<()> {
        let jobs = &self.shared.programs.queue;
        let Purpose::Stored(kind, submission) = job.purpose else {
            jobs.finish(lease, Some(judgement));
            return Ok(());
        };
        let judged =
            JudgedProgram { kind, contest: job.contest.clone(), submission, judgement, problem, grading };
        // The writer takes the job off the queue once the judgement is stored. After a failure of the storage
        // the lease stands, so the runner can repeat its report.
        match self.queue.record_judgement(judged).await {
            Err(Error::Changed(_)) => {
                jobs.queue_again(lease);
                Err(Error::LeaseLost)
            }
            result => result,
        }
    }
}

fn grade(grader: &mut ProgramGrader, runs: Vec<TestRun>, now: Moment) -> Progress {
    for run in runs {
        grader.add(run);
    }
    let tests = next_handout(grader);
    if tests.is_empty() { Progress::Judged(grader.judgement(now)) } else { Progress::MoreTests(tests) }
}
