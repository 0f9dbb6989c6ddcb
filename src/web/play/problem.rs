//! The form for one problem: its statement, its tests, and the ways to answer each.

use std::{num::NonZeroU32, sync::Arc};

use askama::Template;
use axum::{
    Extension,
    extract::{Path, State},
    response::Html,
};

use super::{all_pages, fingerprint, require_contestant};
use crate::{
    contest::{Problem, ProblemKind, TestVisibility},
    format::{Layout, Notation, ReadOptions, Spelling, read_one, write_board, write_drawing, write_rows},
    judge::{Caller, Error, Judge, ProblemView, Result, TestView},
    sudoku::Board,
    web::render,
};

#[derive(Template)]
#[template(path = "problem.html", config = "src/web/askama.toml")]
struct ProblemForm {
    problem: Arc<Problem>,
    max_tries: Option<NonZeroU32>,
    tests: Vec<TestView>,
}

impl ProblemForm {
    /// The puzzle that the script draws a grid for, if the test asks for a solution.
    fn puzzle<'a>(&self, test: &'a TestView) -> Option<&'a Board> {
        test.boards.first().filter(|_| self.problem.settings.kind == ProblemKind::Solve)
    }

    fn as_line(&self, board: &Board) -> String {
        write_board(board, Layout::Line)
    }

    /// The character that the grid shows for each value, in order.
    fn symbols(&self, test: &TestView, puzzle: &Board) -> String {
        (1..=puzzle.shape().side() as u8).map(|value| test.symbols.character(value)).collect()
    }

    fn input_text(&self, test: &TestView) -> String {
        match &test.boards[..] {
            [board] => write_drawing(board, test.symbols),
            _ => test.input.clone(),
        }
    }

    /// A solution is shown in the characters that its puzzle is drawn with, however the API spells it.
    fn answer_text(&self, test: &TestView) -> String {
        let answer = test.answer.clone().unwrap_or_default();
        let Some(puzzle) = self.puzzle(test) else { return answer };
        let notation = Notation { symbols: test.symbols, spelling: Spelling::Characters };
        read_one(answer.as_bytes(), &ReadOptions::answer_to(puzzle.shape(), test.symbols))
            .map_or(answer, |solution| write_rows(&solution, notation))
    }

    /// The script keeps a draft under this, so that the draft survives a renumbering of the tests.
    fn input_fingerprint(&self, test: &TestView) -> String {
        if test.boards.is_empty() { fingerprint(&test.input) } else { fingerprint(&test.boards) }
    }

    /// Why a contestant cannot submit to this problem, if they cannot.
    fn refusal(&self) -> Option<Error> {
        Error::for_answers_to(&self.problem)
    }

    fn takes_only_typed_answers(&self) -> bool {
        matches!(self.problem.settings.kind, ProblemKind::Euler | ProblemKind::Text)
    }

    /// The answers to choose between, if the problem asks for a yes or a no.
    fn words(&self) -> Vec<&'static str> {
        let kind = self.problem.settings.kind;
        if kind.asks_for_words() { vec![kind.word(true), kind.word(false)] } else { Vec::new() }
    }
}

pub(in crate::web) async fn problem(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
) -> Result<Html<String>> {
    require_contestant(&caller, &contest_id)?;
    // The form gets the revision of the problem, which is read before the tests. If they are replaced in
    // between, a submission is refused as stale and not misjudged.
    let ProblemView { problem, max_tries } = judge.get_problem(&caller, &contest_id, &problem_id)?;
    let tests = all_pages(|page| Ok(judge.list_tests(&caller, &contest_id, &problem_id, None, page)?.tests))?;
    render(&ProblemForm { problem, max_tries, tests })
}
