//! Reads many submissions to one problem from the disk, a chunk at a time, with the tests that they answered.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use crate::{
    contest::{ParticipantId, ProblemSlot, Revision, Submission, SubmissionId, TestSet},
    judge::{Judge, Result},
};

const MAX_SUBMISSIONS_PER_CHUNK: usize = 2_000;

pub(in crate::judge) struct StoredWork {
    pub submission: Submission,
    pub contestant: ParticipantId,
    /// The revision that was current when the submission was sent.
    pub tests: Arc<TestSet>,
}

pub(in crate::judge) struct StoredWorkReader<'a> {
    judge: &'a Judge,
    contest_id: &'a str,
    problem: ProblemSlot,
    unread: &'a [SubmissionId],
    revisions: HashMap<Revision, Arc<TestSet>>,
}

impl<'a> StoredWorkReader<'a> {
    /// `ids` must ascend.
    pub fn new(judge: &'a Judge, contest_id: &'a str, problem: ProblemSlot, ids: &'a [SubmissionId]) -> Self {
        Self { judge, contest_id, problem, unread: ids, revisions: HashMap::new() }
    }

    pub async fn next_chunk(&mut self) -> Result<Option<Vec<StoredWork>>> {
        if self.unread.is_empty() {
            return Ok(None);
        }
        let ids = &self.unread[..self.unread.len().min(MAX_SUBMISSIONS_PER_CHUNK)];
        let submissions = self.judge.reads.submissions(ids).await?;
        self.unread = &self.unread[submissions.len()..];
        let mut test_sets = Vec::with_capacity(submissions.len());
        for submission in &submissions {
            test_sets.push(self.tests_at(submission.first_judgement.revision).await?);
        }

        let state = self.judge.state()?;
        let contest = state.contest(self.contest_id)?;
        let mut chunk = Vec::with_capacity(submissions.len());
        for (submission, tests) in submissions.into_iter().zip(test_sets) {
            let contestant = contest.context_of(&submission.summary())?.participant.id.clone();
            chunk.push(StoredWork { submission, contestant, tests });
        }
        Ok(Some(chunk))
    }

    async fn tests_at(&mut self, revision: Revision) -> Result<Arc<TestSet>> {
        match self.revisions.entry(revision) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(unknown) => {
                let tests = self.judge.reads.test_set(self.contest_id, self.problem, revision).await?;
                Ok(unknown.insert(Arc::new(tests)).clone())
            }
        }
    }
}
