//! Reading a series, which is worked out from its contests' leaderboards and never stored.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Weak},
};

use itertools::Itertools;
use lru::LruCache;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    contest::{
        AttributeFilter, Clearance, Contest, Invalid, Leaderboard, Round, RoundHeading, SeriesHeading,
        SeriesRow, rank_series,
    },
    format::escape,
    judge::{
        Caller, Error, Judge, LeaderboardQuery, LeaderboardView, Page, PageRequest, Result, paging::Cursor,
    },
    limits::{MAX_CACHED_SERIES, MAX_CONTESTS_PER_SERIES, MAX_ID_BYTES},
};

/// The most bytes that one result takes in a reply. Also bounds a row without its results, name and attributes.
const MAX_BYTES_PER_PART: usize = 2 * MAX_ID_BYTES;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SeriesQuery {
    pub contest_ids: Vec<String>,
    /// How many of each contestant's results count. With 0, all do.
    pub best: u32,
    pub standings: LeaderboardQuery,
}

pub(crate) struct Series {
    pub heading: SeriesHeading,
    pub rows: Arc<Vec<SeriesRow>>,
    /// Changes whenever the rows change.
    stamp: u64,
}

pub(crate) struct SeriesPage {
    pub whole: Series,
    pub rows: Page<SeriesRow>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct RowCursor {
    stamp: u64,
    rows_sent: usize,
}

/// Readers with the same key are shown the same rows.
#[derive(PartialEq, Eq, Hash)]
struct SeriesKey {
    query: SeriesQuery,
    /// The reader's clearance in each round, or `None` if the round is withheld from them.
    clearances: Vec<Option<Clearance>>,
    stamp: u64,
}

struct RankedSeries {
    /// A contest that is deleted and made again may reach the same stamp, but its pointer differs.
    contests: Vec<Weak<Contest>>,
    rows: Arc<Vec<SeriesRow>>,
}

/// The series that were ranked last, cached for later pages and for other readers.
pub(in crate::judge) struct SeriesCache(Mutex<LruCache<SeriesKey, RankedSeries>>);

impl SeriesCache {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(MAX_CACHED_SERIES)))
    }

    fn find(&self, key: &SeriesKey, contests: &[Weak<Contest>]) -> Option<Arc<Vec<SeriesRow>>> {
        let mut cache = self.0.lock();
        let series = cache.get(key)?;
        series.contests.iter().zip(contests).all(|(a, b)| a.ptr_eq(b)).then(|| series.rows.clone())
    }
}

impl Judge {
    pub async fn series(&self, caller: &Caller, query: &SeriesQuery) -> Result<Series> {
        self.read_series(caller, query, None).await
    }

    pub async fn series_page(
        &self,
        caller: &Caller,
        query: &SeriesQuery,
        page: &PageRequest,
    ) -> Result<SeriesPage> {
        let cursor = Cursor::<RowCursor>::new(page, ("series", query))?;
        let whole = self.read_series(caller, query, cursor.after.map(|place| place.stamp)).await?;
        let rows = cursor.fill_within_bytes(
            whole.rows.iter().enumerate().skip(cursor.after.map_or(0, |place| place.rows_sent)),
            |(offset, _)| RowCursor { stamp: whole.stamp, rows_sent: offset + 1 },
            |(_, row)| {
                row.display_name.len()
                    + row.attributes.max_bytes()
                    + (row.results.len() + 1) * MAX_BYTES_PER_PART
            },
        );
        Ok(SeriesPage { rows: rows.map(|(_, row)| row.clone()), whole })
    }

    /// Runs work that goes through all the rows of a series. Anybody may ask for such work, so it gets only one thread.
    pub async fn work_on_series<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.pools.series.run(work).await
    }

    async fn read_series(
        &self,
        caller: &Caller,
        query: &SeriesQuery,
        wanted_stamp: Option<u64>,
    ) -> Result<Series> {
        let views = self.read_rounds(caller, query)?;
        let contests = self.contests_in_series(caller, query)?;
        let heading = heading_of(&views)?;
        let clearances = views.iter().map(|view| (!view.withheld).then_some(view.clearance)).collect();
        let best = if query.best == 0 { views.len() } else { views.len().min(query.best as usize) };
        let mut hasher = DefaultHasher::new();
        views.iter().map(|view| (!view.withheld).then_some(view.stamp)).collect_vec().hash(&mut hasher);
        let current_stamp = hasher.finish();
        let stamp = wanted_stamp.unwrap_or(current_stamp);
        let key = SeriesKey { query: SeriesQuery { best: best as u32, ..query.clone() }, clearances, stamp };
        if let Some(rows) = self.series_cache.find(&key, &contests) {
            return Ok(Series { heading, rows, stamp });
        }
        if stamp != current_stamp {
            return Err(Error::SnapshotGone);
        }

        let filter = query.standings.attributes.clone();
        let rounds: Vec<_> = views.into_iter().map(round_of).collect();
        let rows = Arc::new(self.work_on_series(move || rank_series(&rounds, best, &filter)).await?);
        self.series_cache.0.lock().put(key, RankedSeries { contests, rows: rows.clone() });
        Ok(Series { heading, rows, stamp })
    }

    /// Reads each round unfiltered, since somebody may have an attribute in one contest and lack it in another.
    fn read_rounds(&self, caller: &Caller, query: &SeriesQuery) -> Result<Vec<LeaderboardView>> {
        check_contest_ids(&query.contest_ids)?;
        let whole = LeaderboardQuery { attributes: AttributeFilter::default(), ..query.standings.clone() };
        query.contest_ids.iter().map(|id| self.current_leaderboard(caller, id, &whole)).collect()
    }

    /// Fails unless at least one of the contests allows the caller's filter.
    fn contests_in_series(&self, caller: &Caller, query: &SeriesQuery) -> Result<Vec<Weak<Contest>>> {
        let state = self.state()?;
        let may_filter_in =
            |id: &String| state.contest_for_leaderboard(caller, id, &query.standings).map(drop);
        query.contest_ids.iter().map(may_filter_in).reduce(Result::or).transpose()?;
        query.contest_ids.iter().map(|id| Ok(Arc::downgrade(&state.contest(id)?.contest))).collect()
    }
}

fn check_contest_ids(ids: &[String]) -> std::result::Result<(), Invalid> {
    if ids.is_empty() {
        return Err(Invalid::missing("contest_ids"));
    }
    if ids.len() > MAX_CONTESTS_PER_SERIES {
        return Err(Invalid::past_limit(
            "contest_ids",
            format!("{MAX_CONTESTS_PER_SERIES} contests a series"),
        ));
    }
    match ids.iter().duplicates().next() {
        Some(id) => Err(Invalid::new("contest_ids", format!("`{}` is given twice", escape(id)))),
        None => Ok(()),
    }
}

fn heading_of(views: &[LeaderboardView]) -> std::result::Result<SeriesHeading, Invalid> {
    let settings = || views.iter().map(|view| &view.leaderboard.contest.settings);
    let Ok(measure) = settings().map(|contest| contest.scoring.measure()).all_equal_value() else {
        return Err(Invalid::new(
            "contest_ids",
            "some count solves and others points, which cannot be added up",
        ));
    };
    let rounds = views.iter().zip(settings()).map(|(view, contest)| RoundHeading {
        contest_id: contest.id.to_string(),
        title: contest.title.clone(),
        frozen: view.frozen,
        withheld: view.withheld,
    });
    let public_attributes =
        settings().flat_map(|contest| &contest.public_attributes).unique().cloned().collect();
    Ok(SeriesHeading { rounds: rounds.collect(), measure, public_attributes })
}

/// A round that is withheld counts for nobody, the reader included, so that all are ranked on the same rounds.
fn round_of(LeaderboardView { leaderboard, clearance, withheld, .. }: LeaderboardView) -> Round {
    let empty = || Arc::new(Leaderboard::of_only(leaderboard.contest.clone(), None));
    Round { leaderboard: if withheld { empty() } else { leaderboard.clone() }, clearance }
}
