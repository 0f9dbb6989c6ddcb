//! The feed of a contestant's desk: all that changes on their page while they work.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
    response::Response,
};
use bytes::Bytes;
use serde::Serialize;

use super::{history::Entry, require_contestant, sheet};
use crate::{
    contest::{LeaderboardKind, Problem},
    judge::{Caller, Judge, ProblemProgress, ProblemView, Result, Watcher},
    web::{
        all_pages,
        heading::{Heading, UnixMillis},
        live::{self, Feed, Parts, Place, Source},
    },
};

#[derive(Serialize)]
struct Contestant<'a> {
    id: &'a str,
    name: &'a str,
    disqualified: bool,
}

#[derive(Serialize)]
struct Standing {
    rank: u32,
    of: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tab<'a> {
    id: &'a str,
    title: &'a str,
    /// That of the problem's sheet.
    edition: String,
    solved: bool,
    max_tries: Option<u32>,
    tries_used: u32,
    latest: Option<Entry>,
}

/// A problem's edition takes a while to work out, so it is kept until the problem changes.
struct KnownEdition {
    problem: Arc<Problem>,
    edition: String,
}

#[derive(Default)]
struct Desk {
    contest_id: String,
    editions: Vec<KnownEdition>,
    feed: Feed,
    place: Place,
}

impl Desk {
    fn know_editions(&mut self, problems: &[ProblemProgress]) {
        let know = |ProblemProgress { view: ProblemView { problem, .. }, .. }: &ProblemProgress| {
            let known = self.editions.iter().find(|known| Arc::ptr_eq(&known.problem, problem));
            let edition = known.map_or_else(|| sheet::edition(problem), |known| known.edition.clone());
            KnownEdition { problem: problem.clone(), edition }
        };
        self.editions = problems.iter().map(know).collect();
    }
}

impl Source for Desk {
    async fn look(&mut self, Watcher { judge, caller, .. }: &Watcher) -> Result<Vec<Bytes>> {
        let progress = judge.progress(caller, &self.contest_id)?;
        let view = judge.leaderboard(caller, &self.contest_id, LeaderboardKind::Public)?;
        self.know_editions(&progress.problems);
        let mut tabs = Vec::new();
        for (problem, known) in progress.problems.iter().zip(&self.editions) {
            tabs.push(Tab {
                id: &known.problem.settings.id,
                title: &known.problem.settings.title,
                edition: known.edition.clone(),
                solved: problem.is_solved,
                max_tries: problem.view.max_tries.map(Into::into),
                tries_used: problem.tries_used,
                latest: problem.latest.as_ref().map(Entry::of),
            });
        }
        let own = &progress.contestant;
        let mut parts = Parts::default();
        parts.add("contest", &Heading::new(&view.leaderboard.contest.settings, judge.now()));
        parts.add(
            "contestant",
            &Contestant { id: &own.id, name: &own.display_name, disqualified: own.disqualified },
        );
        if let Some(row) = &view.own_row {
            parts.add("standing", &Standing { rank: row.rank, of: view.leaderboard.len() });
        }
        parts.add("tabs", &tabs);
        parts.add("historyStamp", &progress.history_stamp.to_string());
        parts.add("announcementCount", &progress.announcement_count);
        self.feed.update(&parts);
        Ok(self.feed.catch_up(&mut self.place, || parts))
    }
}

pub(in crate::web) async fn desk(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Response> {
    require_contestant(&caller, &contest_id)?;
    live::serve(judge.add_watcher(caller)?, Desk { contest_id, ..Desk::default() }).await
}

#[derive(Serialize)]
pub(in crate::web) struct Announcement {
    number: u32,
    time: UnixMillis,
    text: String,
}

pub(in crate::web) async fn announcements(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Json<Vec<Announcement>>> {
    require_contestant(&caller, &contest_id)?;
    let all = all_pages(|page| judge.list_announcements(&caller, &contest_id, page))?.into_iter();
    Ok(Json(
        all.map(|one| Announcement { number: one.number, time: one.time.into(), text: one.text }).collect(),
    ))
}
