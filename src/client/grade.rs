//! Has the server grade answers to puzzles.

use super::{Client, Error};
use crate::{
    contest::{Grade, OpenCells, Pick, Reason, pairs::Pair},
    limits::{MAX_ITEMS_PER_GRADE_CALL, MAX_REQUEST_BYTES},
    wire::{OnWire, v1},
};

impl Client {
    /// Returns a grade for each pair, in order, as [`grade_all`](crate::grade::grade_all) does without a server. A long
    /// list takes several calls, and the server records each. Needs a runner's or the admin's token.
    pub async fn grade(&self, pairs: &[Pair<'_>], pick: Pick) -> Result<Vec<Grade>, Error> {
        let mut grades = Vec::with_capacity(pairs.len());
        while grades.len() < pairs.len() {
            let items = items_for_one_call(&pairs[grades.len()..]);
            let count = items.len();
            let reply =
                self.call(v1::GradeRequest { items, pick: pick.number(), ..Default::default() }).await?;
            if reply.results.len() != count {
                return Err(Error::unreadable_reply("it has not one result for each item"));
            }
            for result in reply.results {
                grades.push(read_grade(result)?);
            }
        }
        Ok(grades)
    }
}

/// Takes as many pairs as fit in one call. The first is always taken, so that the server can say if it is too large.
fn items_for_one_call(pairs: &[Pair]) -> Vec<v1::GradeItem> {
    let mut items = Vec::new();
    let mut bytes = 0;
    for pair in pairs.iter().take(MAX_ITEMS_PER_GRADE_CALL) {
        bytes += pair.puzzle.len() + pair.answer.len();
        if bytes > MAX_REQUEST_BYTES / 2 && !items.is_empty() {
            break;
        }
        items.push(v1::GradeItem {
            typed_puzzle: None,
            id: String::new(),
            puzzle: pair.puzzle.to_owned(),
            answer: pair.answer.to_owned(),
        });
    }
    items
}

/// Returns a stand-in for a reason that a newer server has added. The message still gives the true reason.
fn broadest_reason_for(verdict: v1::GradeVerdict) -> Option<Reason> {
    match verdict {
        v1::GradeVerdict::Accepted => Some(Reason::Solved),
        v1::GradeVerdict::WrongAnswer => Some(Reason::BrokenRule),
        v1::GradeVerdict::Incomplete => Some(Reason::EmptyCells),
        v1::GradeVerdict::Malformed => Some(Reason::UnreadableBoard),
        v1::GradeVerdict::BadPuzzle => Some(Reason::BadPuzzle),
        v1::GradeVerdict::Unspecified => None,
    }
}

fn read_grade(result: v1::GradeResult) -> Result<Grade, Error> {
    let unknown = || Error::unreadable_reply("it has a verdict that this release does not know");
    let reason = Reason::from_number(result.reason).or_else(|| broadest_reason_for(result.verdict()));
    Ok(Grade {
        reason: reason.ok_or_else(unknown)?,
        message: result.message,
        cells: result.cells.iter().map(Into::into).collect(),
        open_cells: result.open_cells.map(|v1::OpenCells { right, total }| OpenCells { right, total }),
        answer: result
            .answer
            .map(|board| board.read_with_or_without_boxes())
            .transpose()
            .map_err(Error::unreadable_reply)?,
    })
}

#[cfg(test)]
#[test]
fn a_reason_from_a_later_release_keeps_its_verdict() {
    let verdict = v1::GradeVerdict::Malformed.into();
    let grade = read_grade(v1::GradeResult { verdict, reason: 999, ..Default::default() }).unwrap();
    assert_eq!(grade.verdict().word(), "malformed");
}
