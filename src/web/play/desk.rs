//! The feed of a contestant's desk: all that changes on their page while they work.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Path, State},
    response::Response,
};
use bytes::Bytes;
use serde::Serialize;

use super::{Editions, edition::Edition, entry::ContestRules, require_contestant};
use crate::{
    contest::{LeaderboardKind, Measure},
    judge::{Caller, Judge, LeaderboardQuery, Result, Watcher},
    web::{
        heading::Heading,
        live::{self, Feed, Parts, SeenEdition, Source},
        submission::Entry,
    },
};

#[derive(Serialize)]
struct Contestant<'a> {
    id: &'a str,
    name: &'a str,
    disqualified: bool,
}

#[derive(Serialize)]
struct Points {
    total: u32,
    bonus: u32,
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
    /// The edition of the problem's sheet.
    edition: &'a str,
    solved: bool,
    worth_of_solve: Option<u32>,
    max_tries: Option<u32>,
    tries_used: u32,
    void_count: usize,
    withdrawn: bool,
    latest: Option<Entry>,
}

#[derive(Default)]
struct Desk {
    contest_id: String,
    editions: Editions,
    /// The edition of each tab's problem, held to keep it in the cache.
    own_editions: Vec<Arc<Edition>>,
    feed: Feed,
    seen_edition: SeenEdition,
}

impl Source for Desk {
    async fn look(&mut self, Watcher { judge, caller, .. }: &Watcher) -> Result<Vec<Bytes>> {
        let progress = judge.progress(caller, &self.contest_id)?;
        let view = judge.leaderboard(
            caller,
            &self.contest_id,
            &LeaderboardQuery::of_everybody(LeaderboardKind::Public),
        )?;
        self.own_editions = progress.problems.iter().map(|one| self.editions.of(&one.view.problem)).collect();
        let mut tabs = Vec::new();
        for (problem, edition) in progress.problems.iter().zip(&self.own_editions) {
            tabs.push(Tab {
                id: &edition.problem.settings.id,
                title: &edition.problem.settings.title,
                edition: &edition.name,
                solved: problem.is_solved,
                worth_of_solve: problem.worth_of_solve,
                max_tries: problem.view.max_tries.map(Into::into),
                tries_used: problem.tries_used,
                void_count: problem.void_count,
                withdrawn: edition.problem.is_withdrawn,
                latest: problem.latest.as_ref().map(Entry::of),
            });
        }
        let own = &progress.contestant;
        let mut parts = Parts::default();
        let contest = &view.leaderboard.contest.settings;
        parts.add("contest", &Heading::new(contest, judge.now()).within(contest.window_of(own)));
        parts.add("rules", &ContestRules::new(contest, Some(own)));
        if let Some(score) = progress.score.filter(|_| contest.scoring.measure() == Measure::Points) {
            parts.add("points", &Points { total: score.points, bonus: score.bonus });
        }
        parts.add(
            "contestant",
            &Contestant { id: &own.id, name: &own.display_name, disqualified: own.disqualified },
        );
        if let Some(row) = view.own_row.as_ref().filter(|_| !view.withheld) {
            parts.add("standing", &Standing { rank: row.rank, of: view.leaderboard.len() });
        }
        parts.add("tabs", &tabs);
        parts.add("historyStamp", &progress.history_stamp.to_string());
        parts.add("correctionCount", &progress.correction_count);
        parts.add("announcementCount", &progress.announcement_count);
        parts.add("questionStamp", &progress.clarification_stamp.to_string());
        self.feed.update(&parts);
        Ok(self.feed.catch_up(&mut self.seen_edition, || parts))
    }
}

pub(in crate::web) async fn desk(
    State(judge): State<Arc<Judge>>,
    Extension(editions): Extension<Editions>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Response> {
    require_contestant(&caller, &contest_id)?;
    live::serve(judge.add_watcher(caller)?, Desk { contest_id, editions, ..Desk::default() }).await
}
