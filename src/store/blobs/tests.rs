use std::fmt::Debug;

use super::*;
use crate::{
    contest::{Answer, Content, ExpectedAnswer, Findings, RunReport, TestNumber, Work},
    format::ReadOptions,
    sudoku::Board,
};

#[track_caller]
fn comes_back<T: Blob + PartialEq + Debug>(value: T) {
    assert_eq!(decode(&pack(&value)), Some(value));
}

/// Protobuf leaves out what is empty or zero, so these are the values that could be mistaken for each other.
#[test]
fn empty_values_stay_apart() {
    for content in [Content::Text(String::new()), Content::Output(Vec::new()), Content::Cells(Vec::new())] {
        for run in [None, Some(RunReport { time_ms: 0, memory_bytes: 0, exit_status: 0 })] {
            comes_back(Work::Answers(vec![Answer { test: TestNumber(0), content: content.clone(), run }]));
        }
    }
    comes_back(Work::Answers(Vec::new()));
    comes_back(Work::CompileError(String::new()));
    comes_back(Findings::Graded { results: Vec::new(), hidden: Vec::new(), choices: Default::default() });
    comes_back(Findings::Kept);
    comes_back(Findings::Overridden { reason: String::new() });
    comes_back(Findings::NotRun { message: String::new() });
    comes_back(ExpectedAnswer::Word(false));
    comes_back(ExpectedAnswer::Text(String::new()));
    comes_back(ReadOptions::default());
}

#[test]
fn a_board_that_could_not_be_made_is_not_read() {
    let mut bytes = pack(&Board::literal("1..............4"));
    assert!(decode::<Board>(&bytes).is_some());
    *bytes.last_mut().unwrap() = 5;
    assert_eq!(decode::<Board>(&bytes), None);
}
