//! The report of answers that solve somebody else's personal puzzle.

use serde::{Deserialize, Serialize};

use crate::{
    contest::{CopyFinder, FoundCopy, ParticipantId, ProblemSlot, SubmissionId, TestNumber, Verdict},
    judge::{
        Caller, Error, Judge, Page, PageRequest, Result,
        cases::corrections::stored_work::{StoredWork, StoredWorkReader},
        paging::Cursor,
        state::ContestState,
    },
};

pub(crate) struct CopiedAnswer {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub test: TestNumber,
    pub test_name: String,
    /// The contestant whose puzzle the answer solves.
    pub owner: ParticipantId,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
struct AnswerCursor {
    submission: SubmissionId,
    test: TestNumber,
}

impl CopiedAnswer {
    fn place(&self) -> AnswerCursor {
        AnswerCursor { submission: self.submission, test: self.test }
    }
}

/// The part of the state that the search needs, copied so that the state is not locked during the search.
struct Search {
    problem: ProblemSlot,
    finder: CopyFinder,
    suspects: Vec<SubmissionId>,
}

impl Search {
    fn new(contest: &ContestState, problem_id: &str, after: Option<AnswerCursor>) -> Result<Self> {
        let (slot, problem) = contest.find_problem(problem_id)?;
        let secret = problem.secret.ok_or(Error::NotPersonal)?;
        let participants = contest.roster.entries().map(|(_, entry)| &entry.participant);
        let contestants = participants.filter(|one| one.is_contestant()).map(|one| one.id.clone()).collect();
        // An accepted submission solves its own puzzles. The previous page's last submission may have more copies.
        let all = contest.submissions.all();
        let done = after.map_or(0, |last| all.partition_point(|submission| submission.id < last.submission));
        let suspects = (all[done..].iter())
            .filter(|submission| {
                submission.problem == slot && submission.outcome.verdict != Verdict::Accepted
            })
            .map(|submission| submission.id)
            .collect();
        Ok(Self { problem: slot, finder: CopyFinder::new(secret, contestants), suspects })
    }
}

impl Judge {
    pub async fn list_copied_answers(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
        page: &PageRequest,
    ) -> Result<Page<CopiedAnswer>> {
        caller.require_official()?;
        let cursor = Cursor::<AnswerCursor>::new(page, ("copies", contest_id, problem_id))?;
        let search = Search::new(self.state()?.officiate(caller, contest_id)?, problem_id, cursor.after)?;
        let mut reader = StoredWorkReader::new(self, contest_id, search.problem, &search.suspects);
        let kept = self.kept_copy_finder.lock().take();
        let mut finder = kept.filter(|kept| kept.is_like(&search.finder)).unwrap_or(search.finder);
        let mut found = Vec::new();
        // Find one extra item, to learn whether there is a next page.
        while found.len() <= cursor.size
            && let Some(chunk) = reader.next_chunk().await?
        {
            let copies;
            (copies, finder) =
                self.pools.jury_work.run(move || (find_copies(&mut finder, &chunk), finder)).await?;
            found.extend(
                copies.into_iter().filter(|copy| cursor.after.is_none_or(|last| copy.place() > last)),
            );
        }
        if found.len() > cursor.size {
            *self.kept_copy_finder.lock() = Some(finder);
        }
        Ok(cursor.fill(found, CopiedAnswer::place))
    }
}

fn find_copies(finder: &mut CopyFinder, chunk: &[StoredWork]) -> Vec<CopiedAnswer> {
    let mut copies = Vec::new();
    for StoredWork { submission, contestant, tests } in chunk {
        for FoundCopy { test, owner } in finder.find(tests, contestant, &submission.work) {
            copies.push(CopiedAnswer {
                submission: submission.id,
                participant: contestant.clone(),
                test,
                test_name: tests.names.of(test),
                owner,
            });
        }
    }
    copies
}
