//! The bulk of an edit: new tests, and the contents of attachments. It may be stored ahead of the edit, in steps.
//!
//! Nothing reads a test until its problem has reached its revision, or a content until an attachment names it. If the
//! edit never comes, `leftovers` removes them.

use std::collections::VecDeque;

use sqlx::SqliteConnection;

use super::{attachments, test_sets};
use crate::contest::{
    Attachment, Change, Contest, Edit, ExpectedAnswer, ProblemSlot, Revision, Test, TestSet,
};

/// Bytes per commit (about 10 ms).
const BYTES_PER_STEP: usize = 1 << 20;
/// A statement takes about as long as writing this many bytes.
const BYTES_PER_STATEMENT: usize = 8 << 10;

/// What is still to be stored, in order.
pub(crate) struct Uploads<'a> {
    contest: &'a str,
    parts: VecDeque<Part<'a>>,
    bytes: usize,
}

enum Part<'a> {
    /// Deletes any tests that a failed edit has left at this revision or later.
    Clearing(ProblemSlot, Revision),
    Test(ProblemSlot, Revision, &'a Test),
    Content(&'a Attachment),
}

impl Part<'_> {
    fn bytes(&self) -> usize {
        let own_bytes = match self {
            Self::Clearing(..) => 0,
            Self::Test(_, _, Test { input, expected: ExpectedAnswer::Text(answer), .. }) => {
                input.len() + answer.len()
            }
            // A test's boards and their solutions are stored beside its text.
            Self::Test(_, _, test) => 3 * test.input.len(),
            Self::Content(attachment) => attachment.content.len(),
        };
        BYTES_PER_STATEMENT + own_bytes
    }
}

impl<'a> Uploads<'a> {
    /// `before` is the contest that the edit changes, unless it makes a new one.
    pub fn of(edit: &'a Edit, before: Option<&Contest>) -> Self {
        let mut parts = VecDeque::new();
        for change in &edit.changes {
            let Change::SaveProblem(slot, problem) = change else { continue };
            let old = before.and_then(|contest| contest.problem(*slot));
            let TestSet { revision, tests, .. } = &*problem.tests;
            if old.is_none_or(|old| old.tests.revision != *revision) {
                parts.push_back(Part::Clearing(*slot, *revision));
                parts.extend(tests.iter().map(|test| Part::Test(*slot, *revision, test)));
            }
            let is_new = |new: &&Attachment| {
                old.is_none_or(|old| old.settings.attachments.iter().all(|old| old.digest != new.digest))
            };
            parts.extend(problem.settings.attachments.iter().filter(is_new).map(Part::Content));
        }
        Self { contest: &edit.contest, bytes: parts.iter().map(Part::bytes).sum(), parts }
    }

    /// Whether the uploads take more than one step.
    pub(super) fn are_large(&self) -> bool {
        self.bytes > BYTES_PER_STEP
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes as u64
    }

    pub(super) fn are_stored(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) async fn store_some(&mut self, connection: &mut SqliteConnection) -> sqlx::Result<()> {
        let bytes_left_afterwards = self.bytes.saturating_sub(BYTES_PER_STEP);
        while self.bytes > bytes_left_afterwards
            && let Some(part) = self.parts.pop_front()
        {
            self.bytes -= part.bytes();
            match part {
                Part::Clearing(slot, first) => {
                    test_sets::delete_from(connection, self.contest, slot, first).await?
                }
                Part::Test(slot, revision, test) => {
                    test_sets::insert_test(connection, self.contest, slot, revision, test).await?
                }
                Part::Content(attachment) => attachments::insert_content(connection, attachment).await?,
            }
        }
        Ok(())
    }
}
