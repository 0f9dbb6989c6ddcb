//! The feed of one page of a leaderboard. Viewers with the same page and search share it.

use std::sync::{Arc, Weak};

use axum::{
    Extension,
    extract::{Path, Query, State},
    response::Response,
};
use bytes::Bytes;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{
    directory::Matches,
    paging::Paging,
    standings::{Columns, LatestStandings, Seen, Standings},
};
use crate::{
    contest::{CellView, Clearance, LeaderboardKind, NameSearch, RowView, checked_text},
    judge::{Caller, Judge, LeaderboardQuery, Result, SharedByKey, Watcher},
    limits::{MAX_ROWS_PER_WEB_PAGE, MAX_SEARCH_CHARS},
    web::{
        filter::Where,
        heading::{Heading, UnixMillis},
        live::{self, Feed, Parts, SeenEdition, Source},
    },
};

#[derive(Clone, Default)]
pub(in crate::web) struct Leaderboards {
    /// Keyed by contest id and query.
    standings: Arc<SharedByKey<(String, LeaderboardQuery), LatestStandings>>,
    pages: Arc<SharedByKey<Choice, Mutex<SharedPage>>>,
}

/// What a viewer has chosen to see.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    contest_id: String,
    query: LeaderboardQuery,
    search: NameSearch,
    page: usize,
    rows_per_page: usize,
}

/// One page, shared by its viewers. The references are weak, so that a stalled viewer keeps no old standings in memory.
#[derive(Default)]
struct SharedPage {
    feed: Feed,
    /// The standings that the feed's current edition was made from.
    standings: Weak<Standings>,
    matches: Matches,
}

struct Viewer {
    choice: Choice,
    standings: Arc<LatestStandings>,
    page: Arc<Mutex<SharedPage>>,
    seen_edition: SeenEdition,
    /// The viewer's own feed while the results are withheld from them. `seen_edition` then refers to this feed.
    waiting_feed: Option<Feed>,
}

impl Source for Viewer {
    async fn look(&mut self, watcher: &Watcher) -> Result<Vec<Bytes>> {
        let seen = self.standings.get(watcher, &self.choice.contest_id, &self.choice.query).await?;
        if matches!(seen, Seen::Withheld) != self.waiting_feed.is_some() {
            self.seen_edition = SeenEdition::default();
        }
        Ok(match seen {
            Seen::Standings(standings) => self.frames_of(standings),
            Seen::Withheld => self.frames_while_waiting(watcher)?,
        })
    }
}

impl Viewer {
    /// A contestant who is still playing gets their own row, without a rank.
    fn frames_while_waiting(&mut self, Watcher { judge, caller, .. }: &Watcher) -> Result<Vec<Bytes>> {
        let view = judge.leaderboard(caller, &self.choice.contest_id, &self.choice.query)?;
        let contest = &view.leaderboard.contest;
        let mut parts = Parts::default();
        parts.add("contest", &Heading::new(&contest.settings, judge.now()));
        parts.add("withheld", &true);
        if let Some((row, own)) = view.own_row.zip(caller.as_contestant_of(&self.choice.contest_id)) {
            let id = &*own.participant.id;
            parts.add("columns", &Columns::of(contest));
            parts.add("ranks", &[Rank { id, rank: 0 }]);
            parts.add_if_new_to(&Feed::default(), format!("row {id}"), &Row::new(row, false));
        }
        let feed = self.waiting_feed.get_or_insert_default();
        feed.update(&parts);
        Ok(feed.catch_up(&mut self.seen_edition, || parts))
    }

    fn frames_of(&mut self, standings: Arc<Standings>) -> Vec<Bytes> {
        self.waiting_feed = None;
        let page = &mut *self.page.lock();
        page.matches.update(&self.choice.search, &standings.directory);
        let parts_for = |feed: &Feed| page_parts(&standings, &page.matches, &self.choice, feed);
        if page.standings.as_ptr() != Arc::as_ptr(&standings) {
            page.feed.update(&parts_for(&page.feed));
            page.standings = Arc::downgrade(&standings);
        }
        page.feed.catch_up(&mut self.seen_edition, || parts_for(&Feed::default()))
    }
}

/// Builds a page's parts. The ranks are a part of their own, because they change far more often than the rows do.
fn page_parts(standings: &Standings, matches: &Matches, choice: &Choice, feed: &Feed) -> Parts {
    let Standings { leaderboard, directory, entries, .. } = standings;
    let paging = Paging::new(choice.page, choice.rows_per_page, matches.count());
    let offsets = (0..entries.len()).filter(|&offset| matches.has(entries[offset]));
    let shown = offsets.skip(paging.range().start).take(paging.range().len());
    let mut parts = standings.parts.clone();
    let mut ranks = Vec::new();
    for ranked in shown.filter_map(|offset| leaderboard.ranked_from(offset).next()) {
        let id = &*ranked.row.participant.id;
        let row = leaderboard.row_view(ranked.rank, ranked.row, Clearance::Public);
        parts.add_if_new_to(
            feed,
            format!("row {id}"),
            &Row::new(row, directory.has_namesake(entries[ranked.offset])),
        );
        ranks.push(Rank { id, rank: ranked.rank });
    }
    parts.add("ranks", &ranks);
    parts.add("paging", &paging);
    parts
}

#[derive(Serialize)]
struct Rank<'a> {
    id: &'a str,
    rank: u32,
}

#[derive(Serialize, Hash)]
#[serde(rename_all = "camelCase")]
struct Row {
    name: String,
    /// Whether somebody else has the same name.
    namesake: bool,
    solved: u32,
    penalty: u64,
    points: u32,
    bonus: u32,
    last_solve: Option<UnixMillis>,
    /// A cell for each problem, or `None` if the contestant has not tried it.
    cells: Vec<Option<Cell>>,
}

#[derive(Serialize, Hash)]
struct Cell {
    tries: u32,
    pending: u32,
    points: u32,
    minute: Option<u32>,
    first: bool,
}

impl Row {
    fn new(row: RowView, namesake: bool) -> Self {
        let cell = |CellView { tries, pending, points, solve_minute, first_to_solve }| {
            (tries + pending + points > 0 || solve_minute.is_some()).then_some(Cell {
                tries,
                pending,
                points,
                minute: solve_minute,
                first: first_to_solve,
            })
        };
        Self {
            name: row.display_name,
            namesake,
            solved: row.solved,
            penalty: row.penalty_minutes,
            points: row.points,
            bonus: row.bonus,
            last_solve: row.last_solve.map(Into::into),
            cells: row.cells.into_iter().map(cell).collect(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct PageQuery {
    search: String,
    page: usize,
    rows: Option<usize>,
    r#where: Where,
    submitted: bool,
    unfrozen: bool,
    minute: Option<std::num::NonZeroU32>,
}

pub(in crate::web) async fn leaderboard(
    State(judge): State<Arc<Judge>>,
    Extension(leaderboards): Extension<Leaderboards>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let kind = if query.unfrozen { LeaderboardKind::Unfrozen } else { LeaderboardKind::Public };
    let wanted = LeaderboardQuery {
        kind,
        attributes: query.r#where.0,
        submitted_only: query.submitted,
        minute: query.minute,
    };
    judge.contest_in_sight(&caller, &contest_id, &wanted)?;
    let choice = Choice {
        contest_id,
        query: wanted,
        search: NameSearch::new(&checked_text("search", query.search, MAX_SEARCH_CHARS)?),
        page: query.page.max(1),
        rows_per_page: query.rows.unwrap_or(MAX_ROWS_PER_WEB_PAGE).clamp(1, MAX_ROWS_PER_WEB_PAGE),
    };
    let viewer = Viewer {
        standings: leaderboards
            .standings
            .get((choice.contest_id.clone(), choice.query.clone()), LatestStandings::default),
        page: leaderboards.pages.get(choice.clone(), Mutex::default),
        seen_edition: SeenEdition::default(),
        waiting_feed: None,
        choice,
    };
    live::serve(judge.add_watcher(caller)?, viewer).await
}
