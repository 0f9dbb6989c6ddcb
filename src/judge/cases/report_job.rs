//! Taking a runner's report on a job: grade its runs, and when the job is over, deliver the judgement.

use super::claim_job::{TestInput, next_handout};
use crate::{
    contest::{Judgement, Moment, ProgramGrader, TestRun, Verdict},
    judge::{
        Caller, Error, Judge, LeaseId, Result,
        programs::{Claim, Purpose},
        writer::JudgedProgram,
    },
    limits::MAX_FAULTS_PER_JOB,
};

pub(crate) enum JobReport {
    Runs(Vec<TestRun>),
    /// The compiler's message.
    CompileError(String),
    /// What failed in the sandbox or the toolchain.
    Fault(String),
}

enum Progress {
    MoreTests(Vec<TestInput>),
    Judged(Judgement),
}

impl Judge {
    /// Gives the tests to run next. If there are none, the job is over for this runner.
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
            JobReport::Fault(fault) => {
                programs.runners.lock().note_fault(&claim.runner, &fault);
                self.metrics().runner_faults.inc();
                if programs.queue.count_fault(lease, &claim.runner) < MAX_FAULTS_PER_JOB {
                    programs.queue.queue_again(lease);
                    return Ok(Vec::new());
                }
                let message = format!("runner {}: {fault}", claim.runner.name);
                Judgement::not_run(Verdict::JudgeError, &message, revision, now)
            }
        };
        self.deliver(lease, &claim, judgement).await?;
        programs.runners.lock().note_finished_job(&claim.runner);
        Ok(Vec::new())
    }

    async fn deliver(&self, lease: LeaseId, claim: &Claim, judgement: Judgement) -> Result<()> {
        let jobs = &self.shared.programs.queue;
        let Purpose::Submission(submission) = claim.job.purpose else {
            jobs.finish(lease, Some(judgement));
            return Ok(());
        };
        let judged = {
            let grader = claim.grader.lock();
            let contest = claim.job.contest.clone();
            JudgedProgram {
                contest,
                submission,
                judgement,
                problem: grader.problem.clone(),
                scoring: grader.scoring,
            }
        };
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
