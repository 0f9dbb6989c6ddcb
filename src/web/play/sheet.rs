//! A problem's sheet: its statement, limits, samples, attachments and tests.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Serialize;

use super::{Editions, correction::Correction, require_contestant};
use crate::{
    contest::{Attachment, Harness, Measure, ProblemKind, Revision, TestNumber, TestVisibility},
    format::{
        Layout,
        fpuzzles::{self, Caption},
        write_board,
    },
    judge::{Caller, Error, Judge, Result, TestView},
    sudoku::Board,
    web::{
        all_pages,
        variant::{VariantPicture, short_hash},
    },
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct Sheet {
    id: String,
    title: String,
    edition: String,
    revision: Revision,
    kind: &'static str,
    /// If `None`, the page shows the standard text for the problem's kind.
    statement_html: Option<String>,
    /// `None` if the contest counts solves rather than points.
    points: Option<u32>,
    time_limit_ms: u32,
    memory_limit_mb: u32,
    attachments: Vec<ListedFile>,
    /// `None` if the problem takes no answers.
    form: Option<Form>,
    languages: Vec<String>,
    harnesses: Vec<ListedHarness>,
    tests: Vec<Test>,
    correction: Option<Correction>,
}

/// Returns a kind's name in the message files.
fn kind_name(kind: ProblemKind) -> &'static str {
    match kind {
        ProblemKind::Solve => "solve",
        ProblemKind::Solved => "solved",
        ProblemKind::Valid => "valid",
        ProblemKind::Euler => "euler",
        ProblemKind::Text => "text",
    }
}

/// How each test is answered.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Form {
    Grid,
    Choice { words: [&'static str; 2] },
    Text,
}

impl Form {
    fn of(kind: ProblemKind) -> Self {
        match kind {
            ProblemKind::Solve => Self::Grid,
            ProblemKind::Solved | ProblemKind::Valid => {
                Self::Choice { words: [kind.yes_or_no(true), kind.yes_or_no(false)] }
            }
            ProblemKind::Euler | ProblemKind::Text => Self::Text,
        }
    }
}

#[derive(Serialize)]
struct ListedFile {
    name: String,
    bytes: usize,
}

#[derive(Serialize)]
struct ListedHarness {
    language: String,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    number: TestNumber,
    /// The browser stores the work on a test under this key, so that the work survives a renumbering of the tests.
    key: String,
    is_sample: bool,
    /// Only the jury is sent hidden tests.
    is_hidden: bool,
    input: String,
    answer: Option<String>,
    /// Set if the test is about one board.
    puzzle: Option<Puzzle>,
    /// A variant's title, author and rules, as its setter wrote them.
    caption: Option<Caption>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    /// The board as one line, in the usual symbols.
    cells: String,
    /// The test's own character for each value, in order.
    symbols: String,
    /// Whether the test writes the values above 9 as numbers, so that the page does too.
    in_numbers: bool,
    box_rows: usize,
    box_columns: usize,
    variant: Option<VariantPicture>,
    marked_rows: Vec<u32>,
    marked_columns: Vec<u32>,
}

impl Test {
    fn new(test: TestView, kind: ProblemKind) -> Self {
        let line = |board: &Board| write_board(board, Layout::Line);
        let caption = test.variant.as_ref().and_then(|_| Some(fpuzzles::read_one(&test.input).ok()?.caption));
        let variant = test.variant.as_ref().map(VariantPicture::of);
        let rules_key = variant.as_ref().map(|variant| variant.key.clone()).unwrap_or_default();
        let puzzle = |board: &Board| Puzzle {
            cells: line(board),
            symbols: (1..=board.shape().side() as u8).map(|value| test.symbols.character(value)).collect(),
            in_numbers: board.shape().side() > 9
                && (test.variant.is_some() || has_numbers_above_nine(&test.input)),
            box_rows: board.shape().box_rows(),
            box_columns: board.shape().box_columns(),
            variant,
            marked_rows: test.marked_lines.rows().to_vec(),
            marked_columns: test.marked_lines.columns().to_vec(),
        };
        let parsed =
            if test.boards.is_empty() { test.input.clone() } else { test.boards.iter().map(line).collect() };
        Self {
            number: test.number,
            key: short_hash(&(parsed + &rules_key)),
            is_sample: test.visibility == TestVisibility::Sample,
            is_hidden: test.visibility == TestVisibility::Hidden,
            puzzle: test.boards.first().filter(|_| kind != ProblemKind::Euler).map(puzzle),
            caption,
            input: test.input,
            answer: test.answer,
        }
    }
}

fn has_numbers_above_nine(input: &str) -> bool {
    let longest_run = input.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max();
    longest_run == Some(2) && !input.contains(|c: char| c.is_ascii_alphabetic())
}

pub(in crate::web) async fn sheet(
    State(judge): State<Arc<Judge>>,
    Extension(editions): Extension<Editions>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
) -> Result<Json<Sheet>> {
    require_contestant(&caller, &contest_id)?;
    let request = SheetRequest { contest_id, problem_id, contestant_id: None };
    Ok(Json(Sheet::read(&judge, &caller, &editions, request).await?))
}

pub(super) struct SheetRequest {
    pub contest_id: String,
    pub problem_id: String,
    /// Whose personal puzzles the jury wants.
    pub contestant_id: Option<String>,
}

impl Sheet {
    pub(super) async fn read(
        judge: &Judge,
        caller: &Caller,
        editions: &Editions,
        request: SheetRequest,
    ) -> Result<Self> {
        let SheetRequest { contest_id, problem_id, contestant_id } = request;
        // Read the problem, and so its revision, before the tests. If the tests are replaced in between, a submission
        // is then refused as stale rather than misjudged.
        let problem = judge.get_problem(caller, &contest_id, &problem_id)?.problem;
        let tests = all_pages(|page| {
            Ok(judge.list_tests(caller, &contest_id, &problem_id, contestant_id.as_deref(), page)?.tests)
        })?;
        let counts_points = judge.get_contest(caller, &contest_id)?.scoring.measure() == Measure::Points;
        let edition = editions.of(&problem);
        let statement_html = edition.statement_html().await?;
        let settings = &problem.settings;
        let list_file = |file: &Attachment| ListedFile { name: file.name.clone(), bytes: file.content.len() };
        let list_harness =
            |one: &Harness| ListedHarness { language: one.language.to_string(), text: one.text.clone() };
        Ok(Self {
            id: problem_id,
            title: settings.title.clone(),
            edition: edition.name.clone(),
            revision: problem.tests.revision,
            kind: kind_name(settings.kind),
            statement_html,
            points: counts_points.then(|| problem.points()),
            time_limit_ms: settings.limits.time_ms,
            memory_limit_mb: settings.limits.memory_mb,
            attachments: settings.attachments.iter().map(list_file).collect(),
            form: Error::for_answers_to(&problem).is_none().then(|| Form::of(settings.kind)),
            languages: settings.programs.languages.iter().map(ToString::to_string).collect(),
            harnesses: settings.programs.harnesses.iter().map(list_harness).collect(),
            tests: tests.into_iter().map(|test| Test::new(test, settings.kind)).collect(),
            correction: problem.last_correction.as_deref().map(Into::into),
        })
    }
}
