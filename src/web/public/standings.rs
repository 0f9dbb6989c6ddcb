//! A cached snapshot (a "look") of a contest's leaderboard, which all its viewers share, whatever their page or search.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::directory::{Directory, EntryIndex};
use crate::{
    contest::{Contest, Leaderboard, Measure, Moment, Total},
    judge::{Error, LeaderHistory, LeaderboardQuery, Result, Sight, Watcher},
    web::{
        heading::{Heading, UnixMillis},
        live::Parts,
    },
};

/// How long a look is cached. This is shorter than a feed's interval, so a lone viewer always gets a fresh one.
pub(super) const MAX_AGE: Duration = Duration::from_millis(500);
const LEADERS_PLOTTED: usize = 5;

pub(super) struct Standings {
    pub leaderboard: Arc<Leaderboard>,
    pub directory: Arc<Directory>,
    /// The directory's entry for each row.
    pub entries: Vec<EntryIndex>,
    /// The feed's parts, except the rows.
    pub parts: Parts,
    frozen: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Columns<'a> {
    counts_solves: bool,
    totals: Vec<&'static str>,
    problems: Vec<&'a str>,
    withdrawn: Vec<&'a str>,
    public_attributes: Vec<&'a str>,
}

impl<'a> Columns<'a> {
    pub fn of(contest: &'a Contest) -> Self {
        let name = |total: &Total| match total {
            Total::Solved => "solved",
            Total::Penalty => "penalty",
            Total::Points => "points",
            Total::Bonus => "bonus",
            Total::LastSolve => "lastSolve",
            Total::LastSolveMinute => "lastSolveMinute",
        };
        let withdrawn = contest.problems().filter(|(_, problem)| problem.is_withdrawn);
        Self {
            counts_solves: contest.settings.scoring.measure() == Measure::Solves,
            totals: contest
                .settings
                .scoring
                .totals(contest.settings.bonus_per_minute)
                .iter()
                .map(name)
                .collect(),
            public_attributes: contest.settings.public_attributes.iter().map(|name| &**name).collect(),
            problems: contest.problems().map(|(_, problem)| &*problem.settings.id).collect(),
            withdrawn: withdrawn.map(|(_, problem)| &*problem.settings.id).collect(),
        }
    }
}

#[derive(Serialize)]
struct PlotLine<'a> {
    id: &'a str,
    name: &'a str,
    namesake: bool,
    steps: Vec<PlotStep>,
}

#[derive(Serialize)]
struct PlotStep {
    time: UnixMillis,
    score: u32,
}

impl Standings {
    fn new(
        leaderboard: Arc<Leaderboard>,
        leaders: &[LeaderHistory],
        earlier: Arc<Directory>,
        now: Moment,
    ) -> Self {
        let (directory, entries) = match earlier.entries_in_order(&leaderboard) {
            Some(entries) => (earlier, entries),
            None => {
                let (directory, entries) = Directory::new(&leaderboard, &earlier);
                (Arc::new(directory), entries)
            }
        };
        let has_namesake = |leader: &LeaderHistory| {
            let mut rows = leaderboard.ranked_from(0).take(LEADERS_PLOTTED);
            let own = rows.find(|ranked| ranked.row.participant.id == leader.id);
            own.is_some_and(|ranked| directory.has_namesake(entries[ranked.offset]))
        };
        let mut plot = Vec::new();
        for leader in leaders.iter().filter(|leader| !leader.steps.is_empty()) {
            let steps =
                leader.steps.iter().map(|step| PlotStep { time: step.time.into(), score: step.score });
            let namesake = has_namesake(leader);
            plot.push(PlotLine {
                id: &leader.id,
                name: &leader.display_name,
                namesake,
                steps: steps.collect(),
            });
        }
        let contest = &leaderboard.contest;
        let mut parts = Parts::default();
        parts.add("contest", &Heading::new(&contest.settings, now));
        parts.add("columns", &Columns::of(contest));
        parts.add("plot", &plot);
        Self { frozen: contest.settings.is_frozen_at(now), leaderboard, directory, entries, parts }
    }
}

struct Look {
    standings: Arc<Standings>,
    /// The contest at the time of the look. An admin's change invalidates the look at once.
    contest: Arc<Contest>,
    taken_at: Instant,
}

/// What one viewer is shown.
pub(super) enum Seen {
    Standings(Arc<Standings>),
    /// The viewer may not see other people's results yet, and so shares nothing with the viewers who may.
    Withheld,
}

/// The latest look at one contest. Viewers wait while one of them takes the next.
#[derive(Default)]
pub(super) struct LatestStandings(tokio::sync::Mutex<Option<Look>>);

impl LatestStandings {
    /// Returns the standings, or fails if the watcher may not ask for this leaderboard now.
    pub async fn get(
        &self,
        Watcher { judge, caller, .. }: &Watcher,
        contest_id: &str,
        query: &LeaderboardQuery,
    ) -> Result<Seen> {
        let mut latest = self.0.lock().await;
        let Sight { contest, withheld } = judge.contest_in_sight(caller, contest_id, query)?;
        if withheld {
            return Ok(Seen::Withheld);
        }
        if let Some(look) = &*latest
            && look.taken_at.elapsed() < MAX_AGE
            && Arc::ptr_eq(&look.contest, &contest)
        {
            return Ok(Seen::Standings(look.standings.clone()));
        }
        let view = judge.leaderboard(caller, contest_id, query)?;
        if view.withheld {
            return Ok(Seen::Withheld);
        }
        let now = judge.now();
        let mut leaderboard = view.leaderboard;
        // This watcher may be a juror, who sees the problems before the start. The other viewers must not.
        if now < leaderboard.contest.settings.start {
            leaderboard = Arc::new(leaderboard.without_problems());
        }
        let standings = match latest.as_ref().map(|look| look.standings.clone()) {
            Some(earlier)
                if Arc::ptr_eq(&earlier.leaderboard, &leaderboard)
                    && earlier.frozen == leaderboard.contest.settings.is_frozen_at(now) =>
            {
                earlier
            }
            earlier => {
                let leaders = judge.leader_histories(
                    caller,
                    contest_id,
                    query,
                    leaderboard.ranked_from(0).take(LEADERS_PLOTTED),
                )?;
                let directory = earlier.map(|earlier| earlier.directory.clone()).unwrap_or_default();
                // The first look at a large contest is too slow for an async task.
                let work = tokio::task::spawn_blocking(move || {
                    Standings::new(leaderboard, &leaders, directory, now)
                });
                Arc::new(work.await.map_err(|error| Error::Internal(error.to_string()))?)
            }
        };
        *latest = Some(Look { standings: standings.clone(), contest, taken_at: Instant::now() });
        Ok(Seen::Standings(standings))
    }
}
