//! What the jury and the metrics are told of the queue and the runners.

use crate::{
    contest::{LanguageId, Party, Verdict},
    judge::{Caller, Error, Judge, Result, RunnerState},
};

pub(crate) struct QueueState {
    /// Of submissions and trials.
    pub waiting_count: u32,
    pub running_count: u32,
    /// The runs that rejudges still need.
    pub rejudge_count: u32,
    pub judge_error_count: u32,
    pub languages_without_runner: Vec<LanguageId>,
    pub runners: Vec<RunnerState>,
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
        })
    }

    pub(super) fn update_program_metrics(&self) {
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
