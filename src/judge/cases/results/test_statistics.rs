//! How submissions have fared on each test.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    contest::{
        AttributeFilter, ParticipantSlot, Problem, ProblemSlot, Revision, SubmissionId, TestCounter,
        TestNumber, TestStatistics,
    },
    judge::{Caller, Error, Judge, Page, PageRequest, Result, paging::Cursor, state::ContestState},
};

const MAX_JUDGEMENTS_PER_READ: usize = 2_000;

#[derive(Serialize, Deserialize)]
struct TestCursor {
    problem: String,
    test: TestNumber,
}

/// The submissions to one problem that count, copied so that the state is not locked while the disk is read.
#[derive(Default)]
struct Counted {
    ids: Vec<SubmissionId>,
    /// The contestant of each of `ids`.
    contestants: Vec<ParticipantSlot>,
    revisions: BTreeSet<Revision>,
}

impl Counted {
    fn new(contest: &ContestState, problem: ProblemSlot, filter: &AttributeFilter) -> Self {
        let mut counted = Self::default();
        for submission in contest.submissions.all().iter().filter(|one| one.problem == problem) {
            if contest.ranks_among(filter, submission) {
                counted.ids.push(submission.id);
                counted.contestants.push(submission.participant);
                counted.revisions.insert(submission.outcome.revision);
            }
        }
        counted
    }
}

impl Judge {
    /// Lists the statistics of one problem's tests, or else of every problem's.
    pub async fn list_test_statistics(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: Option<&str>,
        filter: &AttributeFilter,
        page: &PageRequest,
    ) -> Result<Page<TestStatistics>> {
        let contest = self.state()?.officiate_among(caller, contest_id, filter)?.contest.clone();
        let cursor = Cursor::<TestCursor>::new(page, ("test statistics", contest_id, problem_id, filter))?;
        let is_wanted = |problem: &Problem| problem_id.is_none_or(|id| *problem.settings.id == *id);
        let problems: Vec<_> = contest.problems().filter(|(_, problem)| is_wanted(problem)).collect();
        if let (Some(id), []) = (problem_id, &problems[..]) {
            return Err(Error::unknown("problem", id));
        }
        let mut first = 0;
        if let Some(last) = &cursor.after {
            let position = problems.iter().position(|(_, problem)| *problem.settings.id == *last.problem);
            first = position.ok_or(Error::Changed("the problems"))?;
        }
        let is_sent = |one: &TestStatistics| {
            cursor.after.as_ref().is_some_and(|last| *one.problem == *last.problem && one.test <= last.test)
        };
        let mut found = Vec::new();
        for &(slot, problem) in &problems[first..] {
            // Find one extra item, to learn whether there is a next page.
            if found.len() > cursor.size {
                break;
            }
            found.extend(
                self.count_tests(contest_id, slot, problem, filter)
                    .await?
                    .into_iter()
                    .filter(|one| !is_sent(one)),
            );
        }
        Ok(cursor.fill(found, |one| TestCursor { problem: one.problem.to_string(), test: one.test }))
    }

    async fn count_tests(
        &self,
        contest_id: &str,
        slot: ProblemSlot,
        problem: &Arc<Problem>,
        filter: &AttributeFilter,
    ) -> Result<Vec<TestStatistics>> {
        let counted = Counted::new(self.state()?.contest(contest_id)?, slot, filter);
        let mut counter = TestCounter::new(problem.clone());
        for revision in counted.revisions {
            if !counter.knows(revision) {
                counter.learn(&self.reads.test_set(contest_id, slot, revision).await?);
            }
        }
        let chunks = counted
            .ids
            .chunks(MAX_JUDGEMENTS_PER_READ)
            .zip(counted.contestants.chunks(MAX_JUDGEMENTS_PER_READ));
        for (ids, contestants) in chunks {
            for (judgement, &contestant) in self.reads.current_judgements(ids).await?.iter().zip(contestants)
            {
                counter.add(contestant, judgement);
            }
        }
        Ok(counter.finish())
    }
}
