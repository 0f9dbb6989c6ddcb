//! Handing a job to a runner, keeping its lease alive, and telling the jury how the queue stands.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use encoding_rs::Encoding;

use crate::{
    contest::{
        ContestId, Invalid, Judgement, LanguageId, Party, Problem, ProblemKind, Program, ProgramGrader,
        TestChoice, TestFiles, TestNumber, Verdict,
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
    pub contest: ContestId,
    pub problem: Arc<Problem>,
    pub encoding: Option<&'static Encoding>,
    pub output_limit_bytes: u64,
    pub reported_output_bytes: usize,
    pub tests: Vec<TestInput>,
}

pub(crate) struct TestInput {
    pub number: TestNumber,
    pub content: TestContent,
}

pub(crate) enum TestContent {
    /// The server checks the output.
    Input(String),
    InputAndAnswer(String, String),
    Files(Arc<TestFiles>),
}

/// The first few of the tests that are still to be run.
pub(super) fn next_handout(grader: &ProgramGrader) -> Vec<TestInput> {
    let mut handout = Vec::new();
    let mut bytes = 0;
    for test in grader.tests_to_run().take(MAX_TESTS_PER_HANDOUT) {
        let answer = || test.expected.text(ProblemKind::Text);
        let content = match &test.files {
            Some(files) => TestContent::Files(files.clone()),
            None if grader.is_checked_by_runner(test) => {
                TestContent::InputAndAnswer(test.input.clone(), answer())
            }
            None => TestContent::Input(test.input.clone()),
        };
        bytes += test.input.len();
        if let TestContent::InputAndAnswer(_, answer) = &content {
            bytes += answer.len();
        }
        if bytes > MAX_BYTES_PER_HANDOUT && !handout.is_empty() {
            break;
        }
        handout.push(TestInput { number: test.number, content });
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
        let key = self.note_runners_call(caller, runner.clone(), scope);
        let queue = &self.shared.programs.queue;
        let deadline = tokio::time::Instant::now() + MAX_WAIT_PER_CALL;
        while tokio::time::Instant::now() < deadline && !self.stopping.is_cancelled() {
            let arrival = queue.next_arrival();
            // The token may have been reset while the claim waited.
            let scope = self.runner_scope(caller)?;
            let now_micros = self.end_old_leases();
            let Some((lease, job)) = self.take_job(&key, &runner, &scope, now_micros)? else {
                _ = tokio::time::timeout(LEASE_CHECK_INTERVAL, arrival).await;
                continue;
            };
            let order = match queue.runner_of_final_fault(lease) {
                None => self.prepare_order(lease, job, &runner).await.map(Some),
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

    fn take_job(
        &self,
        key: &RunnerKey,
        runner: &RunnerInfo,
        scope: &Scope,
        now_micros: i64,
    ) -> Result<Option<(LeaseId, Job)>> {
        let state = self.state()?;
        let problem_for = |job: &Job| state.contests.get(&job.contest)?.contest.problem(job.problem);
        // A job whose problem is gone is claimed too, which ends it.
        let can_judge =
            |job: &Job| problem_for(job).is_none_or(|problem| runner.can_judge(problem, &job.language));
        let has_other_runner = |job: &Job, failed: &[RunnerKey]| {
            let runners = self.shared.programs.runners.lock();
            problem_for(job).is_some_and(|problem| {
                runners.has_one_besides(failed, &job.contest, problem, &job.language, now_micros)
            })
        };
        Ok(self.shared.programs.queue.claim(
            key,
            scope,
            &runner.languages,
            now_micros,
            can_judge,
            has_other_runner,
        ))
    }

    /// Returns the file extensions of the languages that the contest's runners have.
    pub fn language_extensions(&self, contest_id: &str) -> BTreeMap<LanguageId, Vec<String>> {
        self.shared.programs.runners.lock().extensions(contest_id)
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

    async fn prepare_order(&self, lease: LeaseId, job: Job, runner: &RunnerInfo) -> Result<JobOrder> {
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
        // The problem may have changed since the claim.
        if !runner.can_judge(&problem, &job.language) {
            self.shared.programs.queue.queue_again(lease);
            return Err(Error::LeaseLost);
        }
        // Decoding a long source, and writing many personal puzzles, is too slow for an async task.
        let prepare = move || {
            let program = problem.settings.programs.whole_program(program, grading.encoding);
            let grader = ProgramGrader::new(problem.clone(), grading, contestant.as_ref(), choice);
            let order = JobOrder {
                lease,
                contest: job.contest,
                program,
                problem,
                encoding: grading.encoding,
                output_limit_bytes: grader.output_limit_bytes(),
                reported_output_bytes: grader.kept_output_bytes(),
                tests: next_handout(&grader),
            };
            (order, grader)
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

        let problems = || entered.contest.contest.problems().map(|(_, problem)| problem);
        let runners = programs.runners.lock();
        let has_runner = |problem: &Problem, language: &LanguageId| {
            runners.has_one_for(contest_id, problem, language, now_micros)
        };
        let mut languages: BTreeSet<_> = counts.waiting_languages;
        languages.retain(|language| !problems().any(|problem| has_runner(problem, language)));
        for problem in problems() {
            let taken = problem.settings.programs.languages.iter();
            languages.extend(taken.filter(|language| !has_runner(problem, language)).cloned());
        }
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
