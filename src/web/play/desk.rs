//! The desk: all that changes on the page while a contestant works.

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Serialize;

use super::{all_pages, fingerprint, require_contestant, verdict_text};
use crate::{
    contest::{Announcement, LeaderboardKind, Moment, ProblemSettings, SubmissionView},
    judge::{
        Caller, Direction, Error, Judge, LeaderboardView, PageRequest, ProblemView, Result, SubmissionFilter,
    },
    web::{
        render,
        time_text::{countdown_text, duration_text},
    },
};

const SUBMISSIONS_SHOWN: i32 = 30;

#[derive(Serialize)]
pub(in crate::web) struct Desk {
    /// The contestant's.
    id: String,
    title: String,
    clock: String,
    /// Their name and rank.
    who: String,
    problems: Vec<Tab>,
    /// The announcements and their submissions.
    html: String,
}

#[derive(Serialize)]
struct Tab {
    id: String,
    title: String,
    /// It changes when the jury changes something that the problem's form shows.
    edition: String,
}

impl Tab {
    fn new(ProblemView { problem, max_tries }: &ProblemView) -> Self {
        let ProblemSettings { id, title, statement, .. } = &problem.settings;
        let edition = fingerprint((title, statement, problem.tests.revision, max_tries));
        Self { id: id.to_string(), title: title.clone(), edition }
    }
}

#[derive(Template)]
#[template(path = "desk.html", config = "src/web/askama.toml")]
struct History {
    contest_start: Moment,
    announcements: Vec<Announcement>,
    submissions: Vec<SubmissionView>,
}

impl History {
    fn contest_time(&self, time: &Moment) -> String {
        duration_text(time.millis_since(self.contest_start))
    }
}

pub(in crate::web) async fn desk(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
) -> Result<Json<Desk>> {
    let contestant = require_contestant(&caller, &id)?;
    let view = judge.leaderboard(&caller, &id, LeaderboardKind::Public)?;
    let contest = &view.leaderboard.contest.settings;
    let problems = match all_pages(|page| judge.list_problems(&caller, &id, page)) {
        Err(Error::NotStarted(_)) => Vec::new(),
        listed => listed?,
    };
    let newest_first = SubmissionFilter { direction: Direction::NewestFirst, ..SubmissionFilter::default() };
    let first_page = PageRequest { size: SUBMISSIONS_SHOWN, ..PageRequest::default() };
    let history = History {
        contest_start: contest.start,
        announcements: all_pages(|page| judge.list_announcements(&caller, &id, page))?,
        submissions: judge.list_submissions(&caller, &id, &newest_first, &first_page)?.items,
    };
    Ok(Json(Desk {
        id: contestant.id.to_string(),
        title: contest.title.clone(),
        clock: countdown_text(contest, judge.now()),
        who: format!("{}, {}", contestant.display_name, rank_text(&view)),
        problems: problems.iter().map(Tab::new).collect(),
        html: render(&history)?.0,
    }))
}

fn rank_text(view: &LeaderboardView) -> String {
    let Some(row) = &view.own_row else { return "disqualified".to_owned() };
    let frozen = if view.frozen { " (frozen)" } else { "" };
    format!("rank {} of {}{frozen}", row.rank, view.leaderboard.len())
}
