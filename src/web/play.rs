//! The parts of a contestant's page.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use askama::Template;
use axum::{
    Extension, Json,
    extract::{Path, State},
    response::Html,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{Called, Judged, clock, length, render};
use crate::{
    contest::{
        Announcement, Answer, Content, ContestSettings, Invalid, Participant, ProblemKind, ProblemSettings,
        RequestId, Revision, Role, RowView, SubmissionView, TestNumber, TestVisibility, Timing, Verdict,
        Work,
    },
    format::{Layout, write_board},
    judge::{Caller, Direction, Error, Filter, Page, Paged, ProblemView, Result, Submit, TestView, View},
    limits::MAX_ITEMS_PER_PAGE,
};

const HISTORY_ROWS: i32 = 30;

fn all<T>(list: impl Fn(&Page) -> Result<Paged<T>>) -> Result<Vec<T>> {
    let (mut items, mut page) = (Vec::new(), Page { size: MAX_ITEMS_PER_PAGE as i32, token: String::new() });
    loop {
        let found = list(&page)?;
        items.extend(found.items);
        page.token = found.next_token;
        if page.token.is_empty() {
            return Ok(items);
        }
    }
}

/// Tells a script whether something is what it was.
fn fingerprint(value: impl Hash) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

#[derive(Template)]
#[template(path = "desk.html", config = "src/web/askama.toml")]
struct Desk<'a> {
    contest: &'a ContestSettings,
    announcements: Vec<Announcement>,
    history: Vec<SubmissionView>,
}

impl Desk<'_> {
    fn when(&self, time: &crate::contest::Moment) -> String {
        length(time.millis_since(self.contest.start))
    }
}

fn contestant<'a>(caller: &'a Caller, contest: &str) -> Result<&'a Participant> {
    let participant = caller
        .seat_in(contest)
        .map(|seat| &*seat.participant)
        .filter(|participant| participant.role == Role::Contestant);
    participant
        .ok_or_else(|| caller.refusal("this page needs the token of one of this contest's contestants"))
}

/// All that changes while a contestant works.
pub(super) async fn desk(
    State(judge): Judged,
    Extension(caller): Called,
    Path(id): Path<String>,
) -> Result<Json<Value>> {
    let (participant, standings) =
        (contestant(&caller, &id)?, judge.leaderboard(&caller, &id, View::Public)?);
    let problems = match all(|page| judge.list_problems(&caller, &id, page)) {
        Err(Error::NotStarted(_)) => Vec::new(),
        listed => listed?,
    };
    let newest = Filter { direction: Direction::NewestFirst, ..Filter::default() };
    let desk = Desk {
        contest: &standings.board.rules.contest,
        announcements: all(|page| judge.list_announcements(&caller, &id, page))?,
        history: judge
            .list_submissions(&caller, &id, &newest, &Page { size: HISTORY_ROWS, token: String::new() })?
            .items,
    };
    let rank = |row: &RowView| {
        format!(
            "rank {} of {}{}",
            row.rank,
            standings.board.len(),
            if standings.frozen { " (frozen)" } else { "" }
        )
    };
    let tab = |ProblemView { problem, scoring }: &ProblemView| {
        let ProblemSettings { id, title, statement, .. } = &problem.settings;
        let edition = fingerprint((title, statement, problem.tests.revision, problem.max_tries(*scoring)));
        json!({"id": **id, "title": title, "edition": edition})
    };
    Ok(Json(json!({
        "id": *participant.id,
        "title": desk.contest.title,
        "clock": clock(desk.contest, judge.now()),
        "who": format!("{}, {}", participant.display_name, standings.own_row.as_ref().map_or("disqualified".to_owned(), rank)),
        "problems": problems.iter().map(tab).collect::<Vec<_>>(),
        "html": render(&desk)?.0,
    })))
}

#[derive(Template)]
#[template(path = "problem.html", config = "src/web/askama.toml")]
struct ProblemPart {
    view: ProblemView,
    revision: Revision,
    tests: Vec<TestView>,
}

impl ProblemPart {
    /// A puzzle's cells and its box, for the script to draw.
    fn grid(&self, test: &TestView) -> Option<(String, usize, usize)> {
        let board = test.boards.first().filter(|_| self.view.problem.settings.kind == ProblemKind::Solve)?;
        Some((write_board(board, Layout::Line), board.shape().box_rows(), board.shape().box_columns()))
    }

    fn input(&self, test: &TestView) -> String {
        match &test.boards[..] {
            [board] => write_board(board, Layout::Grid),
            _ => test.input.clone(),
        }
    }

    fn input_fingerprint(&self, test: &TestView) -> String {
        fingerprint(&test.boards)
    }

    /// Why a contestant cannot submit to it, if they cannot.
    fn refusal(&self) -> Option<Error> {
        self.view.problem.tests.hidden().next().map(|_| Error::HiddenTests)
    }

    fn words(&self) -> Vec<&'static str> {
        let kind = self.view.problem.settings.kind;
        if kind.asks_for_words() { vec![kind.word(true), kind.word(false)] } else { Vec::new() }
    }
}

pub(super) async fn problem(
    State(judge): Judged,
    Extension(caller): Called,
    Path((id, problem)): Path<(String, String)>,
) -> Result<Html<String>> {
    contestant(&caller, &id)?;
    // The revision is read first: if the tests change in between, a submission is refused and not misjudged.
    let view = judge.get_problem(&caller, &id, &problem)?;
    let tests = all(|page| Ok(judge.list_tests(&caller, (&id, &problem), None, page)?.1))?;
    render(&ProblemPart { revision: view.problem.tests.revision, view, tests })
}

#[derive(serde::Deserialize)]
pub(super) struct Sent {
    request_id: String,
    revision: u32,
    /// Each test's number, and its answer's bytes in base64.
    answers: Vec<(u32, String)>,
}

pub(super) async fn submit(
    State(judge): Judged,
    Extension(caller): Called,
    Path((id, problem)): Path<(String, String)>,
    Json(sent): Json<Sent>,
) -> Result<Json<Value>> {
    contestant(&caller, &id)?;
    let answer = |(test, bytes): (u32, String)| {
        let content =
            Content::Output(STANDARD.decode(bytes).map_err(|error| Invalid::new("answers", error))?);
        Ok(Answer { test: TestNumber(test), content, run: None })
    };
    let work = Work::Answers(sent.answers.into_iter().map(answer).collect::<Result<_>>()?);
    let request_id = Some(RequestId::parse("request_id", &sent.request_id)?);
    let graded = judge
        .submit(
            &caller,
            &id,
            Submit {
                problem,
                request_id,
                participant: None,
                time: None,
                revision: Some(Revision(sent.revision)),
                work,
            },
        )
        .await?;
    let marks = graded.results.iter().filter_map(|result| {
        let evidence = result.evidence.as_ref()?;
        let cells: Vec<_> = evidence
            .conflicts
            .iter()
            .flat_map(|conflict| &conflict.cells)
            .chain(&evidence.changed_givens)
            .map(|cell| json!({"row": cell.row, "column": cell.column}))
            .collect();
        Some(
            json!({"test": result.test, "cells": cells, "board": write_board(&evidence.board, Layout::Line)}),
        )
    });
    Ok(Json(json!({
        "accepted": graded.verdict == Verdict::Accepted,
        "practice": graded.timing == Timing::Practice,
        "verdict": outcome(&graded),
        "message": graded.judgements.last().map(|judgement| &judgement.message),
        "marks": marks.collect::<Vec<_>>(),
    })))
}

fn outcome(submission: &SubmissionView) -> String {
    let points = submission.points.map(|points| format!(", {points} points")).unwrap_or_default();
    let sign = if submission.verdict == Verdict::Accepted { '✓' } else { '✗' };
    format!(
        "{sign} {}{points}{}",
        submission.verdict,
        if submission.timing == Timing::Practice { " (practice)" } else { "" }
    )
}
