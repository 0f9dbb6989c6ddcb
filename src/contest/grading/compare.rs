//! Decides whether one answer to one test is right.

use super::{
    parse::{ParsedAnswer, parse_answer},
    words::compare_words,
};
use crate::{
    contest::{
        Content, Evidence, ExpectedAnswer, Mismatch, ParsedInput, ProblemKind, TextDifference, Verdict,
    },
    sudoku::{Board, SettersSolution},
};

/// Saying which cells are wrong would give away part of the solution.
pub(super) const NOT_THE_SOLUTION: &str = "the board is not the setter's solution";

/// Why a test is not passed.
pub(super) struct Failure {
    pub verdict: Verdict,
    pub message: String,
    pub evidence: Option<Box<Evidence>>,
    pub difference: Option<Box<TextDifference>>,
}

impl Failure {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), evidence: None, difference: None }
    }

    pub fn no_answer(verdict: Verdict) -> Self {
        Self::new(verdict, "no answer")
    }
}

impl From<Mismatch> for Failure {
    fn from(Mismatch { message, difference }: Mismatch) -> Self {
        Self { difference, ..Self::new(Verdict::WrongAnswer, message) }
    }
}

pub(crate) struct AnswerCheck {
    pub verdict: Verdict,
    pub message: String,
}

/// Reads and judges an answer that stands alone, outside any submission.
pub(crate) fn check_answer(
    kind: ProblemKind,
    parsed: &ParsedInput,
    expected: &ExpectedAnswer,
    content: &Content,
) -> AnswerCheck {
    let answer = match parse_answer(kind, parsed, content) {
        Ok(answer) => answer,
        Err(message) => return AnswerCheck { verdict: Verdict::Malformed, message },
    };
    match compare(parsed, expected, answer) {
        Ok(()) => AnswerCheck { verdict: Verdict::Accepted, message: "the answer is right".to_owned() },
        Err(Failure { verdict, message, .. }) => AnswerCheck { verdict, message },
    }
}

pub(super) fn compare(
    parsed: &ParsedInput,
    expected: &ExpectedAnswer,
    answer: ParsedAnswer,
) -> Result<(), Failure> {
    match answer {
        ParsedAnswer::Word(word) if *expected == ExpectedAnswer::Word(word) => Ok(()),
        ParsedAnswer::Word(_) => Err(Failure::new(Verdict::WrongAnswer, "the other answer is right")),
        ParsedAnswer::Sum(sum) if expected.euler_sum() == Some(sum) => Ok(()),
        ParsedAnswer::Sum(sum) => Err(Failure::new(Verdict::WrongAnswer, format!("the sum is not {sum}"))),
        ParsedAnswer::Boards(boards) => {
            let setters = parsed.unknown_rules.zip(expected.solution());
            let setters =
                setters.map(|(rules, board)| SettersSolution { board: board.clone(), gaps: rules.gaps });
            check_solutions(boards, parsed, setters.as_ref())
        }
        ParsedAnswer::KeyValues(values) => match expected.solution() {
            Some(solution) if parsed.marked_lines.values_in(solution) == values => Ok(()),
            // Saying which value is wrong would give away part of the solution.
            _ => Err(Failure::new(Verdict::WrongAnswer, "the answer key is wrong")),
        },
        ParsedAnswer::Text(text, comparison) => {
            Ok(compare_words(&text, &expected.text(ProblemKind::Text), comparison)?)
        }
    }
}

/// Checks the boards against the rules, so any solution of a puzzle is right, unless a `setters_solution` is given.
fn check_solutions(
    boards: Vec<Board>,
    parsed: &ParsedInput,
    setters_solution: Option<&SettersSolution>,
) -> Result<(), Failure> {
    let puzzles = &parsed.boards;
    for (index, (board, puzzle)) in boards.into_iter().zip(puzzles).enumerate() {
        if let Err(mut failure) = check_solution(board, puzzle, parsed, setters_solution) {
            if puzzles.len() > 1 {
                failure.message = format!("board {}: {}", index + 1, failure.message);
            }
            return Err(failure);
        }
    }
    Ok(())
}

fn check_solution(
    board: Board,
    puzzle: &Board,
    parsed: &ParsedInput,
    setters_solution: Option<&SettersSolution>,
) -> Result<(), Failure> {
    if setters_solution.is_some_and(|solution| solution.is_matched_by(&board)) {
        return Ok(());
    }
    let notation = parsed.notation();
    let changed_givens: Vec<_> = board.changed_givens(puzzle).collect();
    let conflicts =
        setters_solution.map_or_else(|| board.conflicts(), |solution| solution.conflicts_in(&board));
    let failure = if let Some(given) = changed_givens.first() {
        Failure::new(
            Verdict::WrongAnswer,
            format!("the given at row {}, column {} is changed", given.row, given.column),
        )
    } else if let Some(conflict) = conflicts.first() {
        Failure::new(Verdict::WrongAnswer, conflict.describe_with(notation.word(conflict.value)))
    } else if let Some(violation) = parsed.constraints.violations(&board).next() {
        Failure::new(Verdict::WrongAnswer, violation.to_string())
    } else if setters_solution.is_some_and(|solution| solution.counts_as_finished(&board)) {
        Failure::new(Verdict::WrongAnswer, NOT_THE_SOLUTION)
    } else {
        match board.cells().iter().filter(|&&value| value == 0).count() {
            0 => return Ok(()),
            1 => Failure::new(Verdict::Incomplete, "1 cell is empty"),
            empty => Failure::new(Verdict::Incomplete, format!("{empty} cells are empty")),
        }
    };
    let constraints = parsed.constraints.clone();
    let evidence = Evidence { board, symbols: notation.symbols, conflicts, changed_givens, constraints };
    Err(Failure { evidence: Some(Box::new(evidence)), ..failure })
}
