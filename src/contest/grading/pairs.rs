//! Grades answers to puzzles outside any contest. The crate's `grade` module offers this.

use std::iter::repeat_n;

use super::compare::NOT_THE_SOLUTION;
use crate::{
    contest::{Grade, OpenCells, Pick, Reason},
    format::{Fault, FoundPuzzle, ReadError, ReadOptions, find_puzzle, read_last, read_single},
    sudoku::{Board, Budget, Position, SearchResult, Unit, search_puzzles},
};

/// A puzzle and an answer to it, each in any layout.
#[derive(Debug, Clone, Copy)]
pub struct Pair<'a> {
    /// The puzzle. A variant is a file or link of f-puzzles, SudokuPad or SudokuMaker.
    pub puzzle: &'a str,
    /// The answer, which is read with the puzzle's shape and symbols.
    pub answer: &'a str,
}

/// Returns a grade for each pair, in order. `options` are for reading the puzzles.
///
/// Puzzles are solved sixteen at a time, so one call with a list is much faster than a loop. If `budget` leaves a
/// puzzle undecided, its answer is still graded by the rules.
pub fn grade_all(pairs: &[Pair], pick: Pick, options: &ReadOptions, budget: &mut Budget) -> Vec<Grade> {
    // A record with many answers repeats its puzzle for each, and the puzzle may be far longer than they are.
    let runs = || pairs.chunk_by(|one, next| one.puzzle == next.puzzle);
    let puzzles: Vec<_> = runs().map(|run| find_puzzle(run[0].puzzle, options)).collect();
    let mut solutions =
        search_puzzles(puzzles.iter().flatten().map(|found| &found.puzzle), budget).into_iter();
    let mut grades = Vec::with_capacity(pairs.len());
    for (run, puzzle) in runs().zip(&puzzles) {
        match puzzle {
            Ok(puzzle) => {
                let solutions = solutions.next().unwrap_or(SearchResult::Undecided);
                grades.extend(run.iter().map(|pair| grade_one(puzzle, &solutions, pair.answer, pick)));
            }
            Err(error) => {
                let message = format!("the puzzle: {}", error.in_one_line());
                grades.extend(repeat_n(Grade::without_board(Reason::BadPuzzle, message), run.len()));
            }
        }
    }
    grades
}

fn grade_one(asked: &FoundPuzzle, solutions: &SearchResult, answer: &str, pick: Pick) -> Grade {
    if let Err(why) = asked.puzzle.check_grounds(solutions) {
        return Grade::without_board(Reason::BadPuzzle, why.to_string());
    }
    if *solutions == SearchResult::None {
        return Grade::without_board(Reason::BadPuzzle, "the puzzle has no solution".to_owned());
    }
    let givens = asked.puzzle.givens();
    let options = ReadOptions::answer_to(givens.shape(), asked.notation.symbols);
    let found = match pick {
        Pick::Only => read_single(answer.as_bytes(), &options),
        Pick::Last => read_last(answer, &options),
    };
    let mut grade = match found {
        Ok(found) => hold_to_the_rules(found.board, asked),
        Err(error) => Grade::without_board(reason_for(&error), error.in_one_line()),
    };
    let only_solution = if let SearchResult::One(solution) = solutions { Some(solution) } else { None };
    if let Some(solution) = only_solution.or(asked.puzzle.basis().solution().map(|solution| &solution.board))
    {
        grade.open_cells = Some(count_open_cells(givens, solution, grade.answer.as_ref()));
    }
    grade
}

fn reason_for(error: &ReadError) -> Reason {
    match error.fault() {
        Fault::NoBoard => Reason::NoBoard,
        Fault::SeveralBoards => Reason::SeveralBoards,
        Fault::Unreadable => Reason::UnreadableBoard,
    }
}

fn hold_to_the_rules(answer: Board, FoundPuzzle { puzzle, notation }: &FoundPuzzle) -> Grade {
    let mut cells: Vec<_> = answer.changed_givens(puzzle.givens()).collect();
    let setters = puzzle.basis().solution();
    let conflicts = match setters {
        _ if !cells.is_empty() => Vec::new(),
        Some(solution) => solution.conflicts_in(&answer),
        None => answer.conflicts(),
    };
    let (reason, message) = if setters.is_some_and(|solution| solution.is_matched_by(&answer)) {
        (Reason::Solved, String::new())
    } else if let Some(given) = cells.first() {
        (Reason::ChangedGiven, format!("the given at {given} is changed"))
    } else if let Some(first) = conflicts.first() {
        cells.extend(conflicts.iter().flat_map(|conflict| &conflict.cells));
        let reason = match first.unit {
            Unit::Row(_) => Reason::RowRepeats,
            Unit::Column(_) => Reason::ColumnRepeats,
            Unit::Box(_) => Reason::BoxRepeats,
        };
        (reason, first.describe_with(notation.word(first.value)))
    } else if let violations @ [first, ..] = &puzzle.violations(&answer)[..] {
        cells.extend(violations.iter().flat_map(|violation| violation.cells()));
        (Reason::BrokenRule, first.to_string())
    } else if setters.is_some_and(|solution| solution.counts_as_finished(&answer)) {
        (Reason::BrokenRule, NOT_THE_SOLUTION.to_owned())
    } else if answer.is_full() {
        (Reason::Solved, String::new())
    } else {
        let empty = answer.cells().iter().enumerate().filter(|&(_, &value)| value == 0);
        cells.extend(empty.map(|(index, _)| Position::of_index(index, answer.shape())));
        (Reason::EmptyCells, format!("empty cells: {}", cells.len()))
    };
    cells.sort_unstable();
    cells.dedup();
    Grade { reason, message, cells, open_cells: None, answer: Some(answer) }
}

fn count_open_cells(puzzle: &Board, solution: &Board, answer: Option<&Board>) -> OpenCells {
    let cells = puzzle.cells().iter().zip(solution.cells()).zip(answer.unwrap_or(puzzle).cells());
    OpenCells {
        right: cells.map(|((&given, right), value)| u32::from(given == 0) & u32::from(right == value)).sum(),
        total: puzzle.cells().iter().map(|&given| u32::from(given == 0)).sum(),
    }
}
