//! Running a program on some of a problem's tests, which costs nothing and is not stored.

use std::{sync::Arc, time::Duration};

use crate::{
    contest::{Invalid, Judgement, LanguageId, Problem, Program, TestAccess, TestChoice, TrialView},
    judge::{
        Caller, Error, Judge, Result,
        access::{Acting, Entered},
        programs::{Job, Purpose, Ticket},
    },
    limits::MAX_TRIAL_TIME,
};

const TIME_BETWEEN_LOOKS_AT_RUNNERS: Duration = Duration::from_millis(250);

impl Judge {
    /// Runs the program on `tests`, whose answers the caller must be allowed to read.
    pub async fn try_program(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
        program: std::result::Result<Program, Invalid>,
        tests: TestChoice,
    ) -> Result<TrialView> {
        let arrival = self.shared.time.read();
        let reader;
        let source_encoding;
        let job;
        let tried_problem;
        {
            let state = self.state()?;
            let Entered { contest, acting } = state.enter_started(caller, contest_id, arrival.now)?;
            let program = program?;
            let (slot, problem) = contest.find_problem(problem_id)?;
            problem.settings.programs.check_takes(&program)?;
            check_may_try(tests, problem, TestAccess::of(acting.party(), contest.settings(), arrival.now))?;
            let mut contestant = None;
            if let Acting::Contestant(own) = acting {
                if own.participant.disqualified {
                    return Err(Error::Disqualified);
                }
                self.submission_rate.charge(own.token, program.source.len())?;
                contestant = Some(own.slot);
            }
            tried_problem = problem.clone();
            reader = acting.party();
            source_encoding = program.source_encoding(contest.settings().encoding);
            job = Job {
                contest: contest.settings().id.clone(),
                contestant,
                problem: slot,
                language: program.language.clone(),
                purpose: Purpose::Trial { program: Arc::new(program), tests, caller: caller.key() },
            };
        }
        self.require_runner(contest_id, &tried_problem, &job.language)?;
        let language = job.language.clone();
        let ticket = self.shared.programs.queue.add_with_ticket(job)?;
        let in_time = tokio::time::timeout(
            MAX_TRIAL_TIME,
            self.wait_for_runs(ticket, contest_id, &tried_problem, &language),
        );
        let too_slow = |_| Error::Busy(format!("no runner finished it in {} s", MAX_TRIAL_TIME.as_secs()));
        Ok(TrialView::new(in_time.await.map_err(too_slow)??, source_encoding, reader))
    }

    /// Waits for the ticket's judgement. Fails once no runner is left that could run the program.
    async fn wait_for_runs(
        &self,
        ticket: Ticket,
        contest_id: &str,
        problem: &Problem,
        language: &LanguageId,
    ) -> Result<Judgement> {
        let mut judgement = std::pin::pin!(self.stopping.run_until_cancelled(ticket.judgement()));
        loop {
            match tokio::time::timeout(TIME_BETWEEN_LOOKS_AT_RUNNERS, &mut judgement).await {
                Ok(judgement) => return judgement.ok_or(Error::Stopping)?,
                Err(_) => self.require_runner(contest_id, problem, language)?,
            }
        }
    }

    /// A caller who has to wait for a run is told at once if no runner is connected that could do it.
    pub(in crate::judge) fn require_runner(
        &self,
        contest_id: &str,
        problem: &Problem,
        language: &LanguageId,
    ) -> Result<()> {
        let now_micros = self.shared.time.read().steady_micros;
        if self.shared.programs.runners.lock().has_one_for(contest_id, problem, language, now_micros) {
            Ok(())
        } else {
            Err(Error::NoRunner(language.clone()))
        }
    }
}

fn check_may_try(tests: TestChoice, problem: &Problem, access: TestAccess) -> Result<()> {
    match tests {
        TestChoice::Samples if problem.tests.tests.iter().all(|test| test.is_graded()) => {
            Err(Error::NoSamples)
        }
        TestChoice::One(number)
            if !problem.tests.get(number).is_some_and(|test| access.shows_answer(test)) =>
        {
            Err(Invalid::new("test", "is no test that you may try").into())
        }
        TestChoice::Graded if access != TestAccess::Everything => {
            Err(Error::Denied("only the jury may try a program on the graded tests"))
        }
        TestChoice::Samples | TestChoice::One(_) | TestChoice::Graded => Ok(()),
    }
}
