//! How much of the disk each contestant's submissions may take.

use std::num::NonZeroU32;

use crate::{
    contest::{Contest, ExpectedAnswer, Test, TestVisibility},
    judge::{Error, Result},
    limits::STORED_ANSWERS_PER_TEST,
};

const BYTES_PER_MB: u64 = 1 << 20;

pub(in crate::judge) struct StorageLimit {
    base_bytes: u64,
}

impl StorageLimit {
    pub fn new(megabytes: NonZeroU32) -> Self {
        Self { base_bytes: u64::from(megabytes.get()) * BYTES_PER_MB }
    }

    /// Fails if a contestant who has stored this much may store no more.
    pub fn check(&self, contest: &Contest, stored_bytes: u64) -> Result<()> {
        // Few contestants reach the base limit, so the tests are seldom scanned.
        if stored_bytes < self.base_bytes {
            return Ok(());
        }
        let tests = contest.problems().flat_map(|(_, problem)| &problem.tests.tests);
        let open_tests = tests.filter(|test| test.visibility == TestVisibility::Open);
        let limit =
            self.base_bytes + STORED_ANSWERS_PER_TEST * open_tests.map(likely_answer_bytes).sum::<u64>();
        if stored_bytes < limit { Ok(()) } else { Err(Error::StorageUsedUp(limit / BYTES_PER_MB)) }
    }
}

fn likely_answer_bytes(test: &Test) -> u64 {
    match &test.expected {
        ExpectedAnswer::Text(answer) => answer.len().max(test.input.len()) as u64,
        ExpectedAnswer::Word(_) | ExpectedAnswer::Solutions(_) => test.input.len() as u64,
    }
}
