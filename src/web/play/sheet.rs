//! A problem's sheet: its statement, limits, samples, attachments and tests.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Serialize;

use super::{Editions, correction::Correction, require_contestant};
use crate::{
    contest::{Attachment, Comparison, Harness, Measure, ProblemKind, Revision},
    judge::{Caller, Error, Judge, Result, WhichTests},
    limits::MAX_SUDOKUPAD_LINKS_PER_PROBLEM,
    web::{all_pages, shown_test::ShownTest},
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
    /// The file extensions of the runners' languages.
    extensions: BTreeMap<String, Vec<String>>,
    judging: ShownJudging,
    harnesses: Vec<ListedHarness>,
    tests: Vec<ShownTest>,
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
#[serde(rename_all = "camelCase")]
struct ShownJudging {
    comparison: Comparison,
    has_checker: bool,
    is_interactive: bool,
    input_file: Option<String>,
    output_file: Option<String>,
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
            Ok(judge
                .list_tests(
                    caller,
                    &contest_id,
                    &problem_id,
                    contestant_id.as_deref(),
                    WhichTests::OfTheSheet,
                    page,
                )?
                .tests)
        })?;
        let contest = judge.get_contest(caller, &contest_id)?;
        let counts_points = contest.scoring.measure() == Measure::Points;
        let has_links = problem.settings.kind == ProblemKind::Solve && !contest.hide_sudokupad_links;
        let link_count = if has_links { MAX_SUDOKUPAD_LINKS_PER_PROBLEM } else { 0 };
        let show = |(index, test)| match index < link_count {
            true => ShownTest::with_link(test, problem.settings.kind),
            false => ShownTest::new(test, problem.settings.kind),
        };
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
            extensions: judge
                .language_extensions(&contest_id)
                .into_iter()
                .map(|(id, own)| (id.to_string(), own))
                .collect(),
            judging: ShownJudging {
                comparison: settings.judging.comparison,
                has_checker: settings.judging.checker.is_some(),
                is_interactive: settings.judging.interactor.is_some(),
                input_file: settings.judging.input_file.clone(),
                output_file: settings.judging.output_file.clone(),
            },
            harnesses: settings.programs.harnesses.iter().map(list_harness).collect(),
            tests: tests.into_iter().enumerate().map(show).collect(),
            correction: problem.last_correction.as_deref().map(Into::into),
        })
    }
}
