//! The feed of the home page: the public contests, with those that are running first.

use std::{sync::Arc, time::Instant};

use axum::{
    Extension,
    extract::{Query, State},
    response::Response,
};
use bytes::Bytes;
use parking_lot::Mutex;

use super::{paging::Paging, standings::MAX_AGE};
use crate::{
    contest::{ContestSettings, Moment, Visibility},
    judge::{Caller, Judge, Result, SharedByKey, Watcher},
    limits::MAX_ROWS_PER_WEB_PAGE,
    web::{
        all_pages,
        heading::Heading,
        live::{self, Feed, Parts, SeenEdition, Source},
    },
};

/// The shared lists, keyed by page number.
#[derive(Clone, Default)]
pub(in crate::web) struct ContestLists(Arc<SharedByKey<usize, Mutex<List>>>);

#[derive(Default)]
struct List {
    parts: Parts,
    made_at: Option<Instant>,
    feed: Feed,
}

struct Viewer {
    page: usize,
    list: Arc<Mutex<List>>,
    seen_edition: SeenEdition,
}

impl Source for Viewer {
    async fn look(&mut self, watcher: &Watcher) -> Result<Vec<Bytes>> {
        let List { parts, made_at, feed } = &mut *self.list.lock();
        if made_at.is_none_or(|time| time.elapsed() > MAX_AGE) {
            *parts = list_parts(watcher, self.page)?;
            *made_at = Some(Instant::now());
            feed.update(parts);
        }
        Ok(feed.catch_up(&mut self.seen_edition, || parts.clone()))
    }
}

/// Builds one page of the list. Viewers share it, so it must hold nothing that only this watcher's token can see.
fn list_parts(Watcher { judge, caller, .. }: &Watcher, page: usize) -> Result<Parts> {
    let now = judge.now();
    let mut contests = all_pages(|page| judge.list_contests(caller, page))?;
    contests.retain(|contest| contest.visibility == Visibility::Public);
    contests.sort_by_key(|contest| Phase::of(contest, now));
    let paging = Paging::new(page, MAX_ROWS_PER_WEB_PAGE, contests.len());
    let shown: Vec<_> = contests[paging.range()].iter().map(|contest| Heading::new(contest, now)).collect();
    let mut parts = Parts::default();
    parts.add("contests", &shown);
    parts.add("paging", &paging);
    Ok(parts)
}

/// Contests are listed in this order, and within a phase those nearest to now come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Running { millis_left: i64 },
    Coming { millis_until_start: i64 },
    Ended { millis_ago: i64 },
}

impl Phase {
    fn of(contest: &ContestSettings, now: Moment) -> Self {
        if now < contest.start {
            Self::Coming { millis_until_start: contest.start.millis_since(now) }
        } else if now < contest.end {
            Self::Running { millis_left: contest.end.millis_since(now) }
        } else {
            Self::Ended { millis_ago: now.millis_since(contest.end) }
        }
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(in crate::web) struct ListQuery {
    page: usize,
}

pub(in crate::web) async fn contest_list(
    State(judge): State<Arc<Judge>>,
    Extension(lists): Extension<ContestLists>,
    Extension(caller): Extension<Caller>,
    Query(ListQuery { page }): Query<ListQuery>,
) -> Result<Response> {
    live::serve(
        judge.add_watcher(caller)?,
        Viewer { page, list: lists.0.get(page, Mutex::default), seen_edition: SeenEdition::default() },
    )
    .await
}
