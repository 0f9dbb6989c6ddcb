//! Reading a series, which is worked out from its contests' leaderboards whenever they have changed.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Weak},
};

use itertools::Itertools;
use lru::LruCache;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::seasons::common_measure;
use crate::{
    contest::{
        AttributeFilter, Clearance, Contest, ContestId, Invalid, Leaderboard, Round, RoundHeading,
        SeriesHeading, SeriesRow, SeriesRules, Username, rank_series,
    },
    judge::{
        Caller, Error, Judge, LeaderboardQuery, LeaderboardView, Page, PageRequest, Result, paging::Cursor,
        state::State,
    },
    limits::{MAX_CACHED_SERIES, MAX_ID_BYTES},
};

/// The most bytes that one result takes in a reply. Also bounds a row without its results, name and attributes.
const MAX_BYTES_PER_PART: usize = 2 * MAX_ID_BYTES;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum WhichSeries {
    Stated(SeriesRules),
    Season(String),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SeriesQuery {
    pub which: WhichSeries,
    pub standings: LeaderboardQuery,
}

pub(crate) struct Series {
    pub rules: SeriesRules,
    /// The title of a stored season.
    pub title: Option<String>,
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
    rules: SeriesRules,
    standings: LeaderboardQuery,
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
        let Readers { rules, title, by_round } = readers_of(&*self.state()?, caller, &query.which)?;
        let views = self.read_rounds(&by_round, &query.standings)?;
        let heading = heading_of(&rules, &views)?;
        let contests = self.contests_in_series(&by_round, &query.standings)?;
        let clearances = views.iter().map(|view| (!view.withheld).then_some(view.clearance)).collect();
        let mut hasher = DefaultHasher::new();
        views.iter().map(|view| (!view.withheld).then_some(view.stamp)).collect_vec().hash(&mut hasher);
        let current_stamp = hasher.finish();
        let stamp = wanted_stamp.unwrap_or(current_stamp);
        let best = rules.best.filter(|best| (best.get() as usize) < views.len());
        let key = SeriesKey {
            rules: SeriesRules { best, ..rules.clone() },
            standings: query.standings.clone(),
            clearances,
            stamp,
        };
        if let Some(rows) = self.series_cache.find(&key, &contests) {
            return Ok(Series { rules, title, heading, rows, stamp });
        }
        if stamp != current_stamp {
            return Err(Error::SnapshotGone);
        }

        let filter = query.standings.attributes.clone();
        let rounds: Vec<_> = views.into_iter().map(round_of).collect();
        let (shared, counted) = (self.shared.clone(), rules.clone());
        let rank = move || {
            let personal =
                rounds.iter().flat_map(|round| personal_accounts_in(round, &shared.state.read())).collect();
            rank_series(&rounds, &counted, &personal, &filter)
        };
        let rows = Arc::new(self.work_on_series(rank).await?);
        self.series_cache.0.lock().put(key, RankedSeries { contests, rows: rows.clone() });
        Ok(Series { rules, title, heading, rows, stamp })
    }

    /// Reads each round unfiltered, since somebody may have an attribute in one contest and lack it in another.
    fn read_rounds(
        &self,
        readers: &[(ContestId, Caller)],
        query: &LeaderboardQuery,
    ) -> Result<Vec<LeaderboardView>> {
        let whole = LeaderboardQuery { attributes: AttributeFilter::default(), ..query.clone() };
        readers.iter().map(|(id, reader)| self.current_leaderboard(reader, id, &whole)).collect()
    }

    /// Fails unless at least one of the contests allows the caller's filter.
    fn contests_in_series(
        &self,
        readers: &[(ContestId, Caller)],
        query: &LeaderboardQuery,
    ) -> Result<Vec<Weak<Contest>>> {
        let state = self.state()?;
        let may_filter_in =
            |(id, reader): &(ContestId, Caller)| state.contest_for_leaderboard(reader, id, query).map(drop);
        readers.iter().map(may_filter_in).reduce(Result::or).transpose()?;
        readers.iter().map(|(id, _)| Ok(Arc::downgrade(&state.contest(id)?.contest))).collect()
    }
}

/// A series' rules, and as whom each of its rounds is read.
struct Readers {
    rules: SeriesRules,
    title: Option<String>,
    by_round: Vec<(ContestId, Caller)>,
}

fn readers_of(state: &State, caller: &Caller, which: &WhichSeries) -> Result<Readers> {
    state.require_token_still_valid(caller)?;
    let person = state.as_whole_person(caller);
    let (rules, title) = match which {
        WhichSeries::Stated(rules) => (rules.clone(), None),
        WhichSeries::Season(id) => {
            let season = state.seasons.get(&**id).filter(|season| state.may_read_season(&person, season));
            let season = season.ok_or_else(|| Error::unknown("season", id))?;
            (season.rules.clone(), Some(season.title.clone()))
        }
    };
    let is_opened_by_season = |id| title.is_some() && state.visible_contest(&person, id).is_err();
    let reader = |id| if is_opened_by_season(id) { Caller::Spectator } else { person.clone() };
    let by_round = rules.contest_ids.iter().map(|id| (id.clone(), reader(id))).collect();
    Ok(Readers { rules, title, by_round })
}

fn personal_accounts_in(round: &Round, state: &State) -> Vec<Username> {
    let accounts =
        round.entries().into_iter().filter_map(|entry| state.accounts.get(entry.account.as_ref()?));
    accounts.filter(|one| !one.account.origin.is_roster()).map(|one| one.account.username.clone()).collect()
}

fn heading_of(rules: &SeriesRules, views: &[LeaderboardView]) -> std::result::Result<SeriesHeading, Invalid> {
    let settings = || views.iter().map(|view| &view.leaderboard.contest.settings);
    let measure = common_measure(rules, settings().map(|contest| contest.scoring.measure()).collect())?;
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
