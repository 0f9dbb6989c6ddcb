//! Handing a job to a runner, keeping its lease alive, and telling the jury how the queue stands.

use std::{sync::Arc, time::Duration};

use crate::{
    contest::{
        Invalid, Judgement, LanguageId, Party, Problem, Program, ProgramGrader, RunLimits, TestChoice,
        TestNumber, Verdict,
    },
    judge::{
        Caller, Error, Judge, LeaseId, RejudgeState, Result, RunnerInfo, RunnerState,
        access::Scope,
        programs::{Job, Purpose, RunnerKey},
        state::ContestState,
    },
    limits::{MAX_BYTES_PER_HANDOUT, MAX_JOB_SLOTS_PER_RUNNER, MAX_TESTS_PER_HANDOUT, MAX_WAIT_PER_CALL},
};

/// Nothing announces the end of a lease, so a waiting claim checks for expired leases this often.
const LEASE_CHECK_INTERVAL: Duration = Duration::from_millis(250);
const LOST_LEASE: &str = "its lease ran out before it reported on a job";

pub(crate) struct JobOrder {
    pub lease: LeaseId,
    pub program: Program,
    pub limits: RunLimits,
    pub tests: Vec<TestInput>,
}

pub(crate) struct TestInput {
    pub number: TestNumber,
    pub input: String,
}

/// The first few of the tests that are still to be run.
pub(super) fn next_handout(grader: &ProgramGrader) -> Vec<TestInput> {
    let mut handout = Vec::new();
    let mut bytes = 0;
    for test in grader.tests_to_run().take(MAX_TESTS_PER_HANDOUT) {
        bytes += test.input.len();
        if bytes > MAX_BYTES_PER_HANDOUT && !handout.is_empty() {
            break;
        }
        handout.push(TestInput { number: test.number, input: test.input.clone() });
    }
    handout
}

fn problem_of(job: &Job, contest: &ContestState) -> Result<Arc<Problem>> {
    contest
        .contest
        .problem(job.problem)
        .cloned()
        .ok_or_else(|| Error::NotFound("problem", job.problem.to_string()))
}

impl Judge {
    /// Returns `None` if no job comes in time.
    pub async fn claim_job(&self, caller: &Caller, runner: RunnerInfo) -> Result<Option<JobOrder>> {
        let scope = self.runner_scope(caller)?;
        if runner.languages.is_empty() {
            return Err(Invalid::missing("runner.languages").into());
        }
        let languages = runner.languages.clone();
        let key = self.note_runners_call(caller, runner, scope);
        let queue = &self.shared.programs.queue;
        let deadline = tokio::time::Instant::now() + MAX_WAIT_PER_CALL;
        while tokio::time::Instant::now() < deadline && !self.stopping.is_cancelled() {
            let arrival = queue.next_arrival();
            // The token may have been reset while the claim waited.
            let scope = self.runner_scope(caller)?;
            let now_micros = self.end_old_leases();
            let has_other_runner = |job: &Job, failed: &[RunnerKey]| {
                self.shared.programs.runners.lock().has_one_besides(
                    failed,
                    &job.contest,
                    &job.language,
                    now_micros,
                )
            };
            let Some((lease, job)) = queue.claim(&key, &scope, &languages, now_micros, has_other_runner)
            else {
                _ = tokio::time::timeout(LEASE_CHECK_INTERVAL, arrival).await;
                continue;
            };
            let order = match queue.runner_of_final_fault(lease) {
                None => self.prepare_order(lease, job).await.map(Some),
                Some(runner) => self.give_up(lease, &job, &runner).await.map(|()| None),
            };
            match order {
                Ok(Some(order)) => return Ok(Some(order)),
                Ok(None) | Err(Error::LeaseLost) => {}
                // Only a trial's problem can be deleted. Finishing the job tells the ticket's holder.
                Err(Error::NotFound(..)) => queue.finish(lease, None),
                // The lease is left to run out, so that a job that cannot be read does not hold up the others.
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    /// Renews `leases`, and returns the ones that the caller no longer holds.
    pub fn renew_leases(
        &self,
        caller: &Caller,
        runner: RunnerInfo,
        mut leases: Vec<LeaseId>,
    ) -> Result<Vec<LeaseId>> {
        let scope = self.runner_scope(caller)?;
        if leases.len() > MAX_JOB_SLOTS_PER_RUNNER as usize {
            return Err(Invalid::past_limit("leases", MAX_JOB_SLOTS_PER_RUNNER).into());
        }
        self.note_runners_call(caller, runner, scope);
        let now_micros = self.end_old_leases();
        leases.retain(|&lease| self.shared.programs.queue.renew(lease, caller.key(), now_micros).is_none());
        Ok(leases)
    }

    /// Ends the leases that have run out, and returns the steady time that it used.
    pub(super) fn end_old_leases(&self) -> i64 {
        let now_micros = self.shared.time.read().steady_micros;
        for runner in self.shared.programs.queue.end_old_leases(now_micros) {
            self.note_fault(&runner, LOST_LEASE);
        }
        now_micros
    }

    /// Gives a judge error to a job whose last fault was a lease that ran out, which no runner could report.
    async fn give_up(&self, lease: LeaseId, job: &Job, runner: &RunnerKey) -> Result<()> {
        let problem;
        let grading;
        {
            let state = self.state()?;
            let contest = state.contest(&job.contest)?;
            problem = problem_of(job, contest)?;
            grading = contest.settings().grading();
        }
        let message = format!("runner {}: {LOST_LEASE}", runner.name);
        let judgement = Judgement::not_run(Verdict::JudgeError, &message, problem.tests.revision, self.now());
        self.deliver(lease, job, judgement, problem, grading).await
    }

    fn note_runners_call(&self, caller: &Caller, runner: RunnerInfo, scope: Scope) -> RunnerKey {
        let key = RunnerKey { caller: caller.key(), name: runner.name.clone() };
        let now_micros = self.shared.time.read().steady_micros;
        self.shared.programs.runners.lock().note_call(&key, runner, scope, now_micros);
        key
    }

    async fn prepare_order(&self, lease: LeaseId, job: Job) -> Result<JobOrder> {
        let (program, choice) = match &job.purpose {
            Purpose::Trial { program, tests, .. } => (Program::clone(program), *tests),
            Purpose::Stored(_, submission) => {
                let program = self.reads.submission(*submission).await?.work.program().cloned();
                let no_program = || Error::Internal(format!("submission {submission} has no program"));
                (program.ok_or_else(no_program)?, TestChoice::Graded)
            }
        };
        let problem;
        let grading;
        let contestant;
        {
            let state = self.state()?;
            let contest = state.contest(&job.contest)?;
            problem = problem_of(&job, contest)?;
            grading = contest.settings().grading();
            contestant =
                job.contestant.and_then(|slot| contest.roster.participant(slot)).map(|one| one.id.clone());
        }
        // Decoding a long source, and writing many personal puzzles, is too slow for an async task.
        let prepare = move || {
            let program = problem.settings.programs.whole_program(program, grading.encoding);
            let limits = problem.settings.limits;
            let grader = ProgramGrader::new(problem, grading, contestant.as_ref(), choice);
            (JobOrder { lease, program, limits, tests: next_handout(&grader) }, grader)
        };
        let (order, grader) = self.pools.programs.run(prepare).await?;
        self.shared.programs.queue.attach_grader(lease, grader);
        Ok(order)
    }
}

pub(crate) struct QueueState {
    /// Counts submissions and trials, but not rejudges.
    pub waiting_count: u32,
    pub running_count: u32,
    /// The runs that rejudges still need.
    pub rejudge_count: u32,
    pub judge_error_count: u32,
    pub languages_without_runner: Vec<LanguageId>,
    pub runners: Vec<RunnerState>,
    pub rejudges: Vec<RejudgeState>,
}

impl Judge {
    pub fn queue_state(&self, caller: &Caller, contest_id: &str) -> Result<QueueState> {
        let state = self.state()?;
        let entered = state.enter(caller, contest_id)?;
        if entered.acting.party() != Party::Jury {
            return Err(Error::Denied("only a runner, a juror or an admin may read the queue"));
        }
        let now_micros = self.end_old_leases();
        let programs = &self.shared.programs;
        let counts = programs.queue.counts(|contest| **contest == *contest_id);
        let lease_counts = programs.queue.lease_counts();

        let rejudges = entered.contest.rejudge_states();

        let mut languages = counts.waiting_languages;
        for (_, problem) in entered.contest.contest.problems() {
            languages.extend(problem.settings.programs.languages.iter().cloned());
        }
        let runners = programs.runners.lock();
        languages.retain(|language| !runners.has_one_for(contest_id, language, now_micros));
        Ok(QueueState {
            waiting_count: counts.waiting,
            running_count: counts.running,
            rejudge_count: counts.for_rejudges,
            judge_error_count: entered.contest.submissions.count_with(Verdict::JudgeError) as u32,
            languages_without_runner: languages.into_iter().collect(),
            runners: runners.states(|scope| scope.covers(contest_id), &lease_counts, now_micros),
            rejudges,
        })
    }

    pub(in crate::judge) fn update_program_metrics(&self) {
        let now_micros = self.end_old_leases();
        let programs = &self.shared.programs;
        let metrics = self.metrics();
        let counts = programs.queue.counts(|_| true);
        metrics.programs_waiting.set(counts.waiting.into());
        metrics.programs_running.set(counts.running.into());
        metrics.programs_to_rejudge.set(counts.for_rejudges.into());
        let lease_counts = programs.queue.lease_counts();
        metrics.set_runners(&programs.runners.lock().states(|_| true, &lease_counts, now_micros));
    }
}
