//! Reading a contestant's file for their form. Nothing is graded or stored.

use crate::{
    contest::{FormEntry, Revision, TestAccess, TestNumber, read_form_entry, test_for},
    judge::{Caller, Error, Judge, Result, access::Acting},
};

impl Judge {
    /// Reads `bytes` as the answer to `test` of the problem's `revision`, or as a program's source if there is no
    /// `test`. The inner error says why they cannot be read.
    pub async fn read_answer(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
        revision: Revision,
        test: Option<TestNumber>,
        bytes: Vec<u8>,
    ) -> Result<std::result::Result<FormEntry, String>> {
        let arrival = self.shared.time.read();
        let kind;
        let encoding;
        let mut parsed = None;
        {
            let state = self.state()?;
            let entered = state.enter_started(caller, contest_id, arrival.now)?;
            let Acting::Contestant(own) = entered.acting else {
                return Err(Error::Denied("only a contestant has a form to fill"));
            };
            self.submission_rate.charge(own.token, bytes.len())?;
            let (_, problem) = entered.contest.find_problem(problem_id)?;
            kind = problem.settings.kind;
            encoding = entered.contest.settings().encoding;
            if let Some(number) = test {
                if revision != problem.tests.revision {
                    return Err(Error::StaleRevision(problem.tests.revision));
                }
                let test = problem.tests.get(number).filter(|test| {
                    TestAccess::of(entered.acting.party(), entered.contest.settings(), self.now())
                        .shows_input(test)
                });
                let test = test.ok_or_else(|| Error::NotFound("test", number.to_string()))?;
                parsed = Some(test_for(problem, test, &own.participant.id).parsed.clone());
            }
        }
        self.pools
            .large_submissions
            .run(move || read_form_entry(kind, parsed.as_ref(), bytes, encoding))
            .await
    }
}
