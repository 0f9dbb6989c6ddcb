//! Reading a leaderboard, and what is derived from it.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{
    contest::{
        Attempt, Clearance, Contest, Leaderboard, LeaderboardKind, ParticipantId, ParticipantSlot,
        ProblemStatistics, RankedRow, Row, RowView, ScoreStep, problem_statistics, score_history,
    },
    judge::{
        Caller, Error, Judge, LeaderboardQuery, Page, PageRequest, Result,
        paging::Cursor,
        state::{ContestState, Snapshot, SnapshotKey, Snapshots},
    },
    limits::MAX_ID_BYTES,
};

const MAX_CELL_BYTES_BESIDES_PROBLEM_ID: usize = 32;
const MAX_ROW_BYTES_BESIDES_NAME_AND_CELLS: usize = 2 * MAX_ID_BYTES;
const ROWS_COUNTED_AT_A_TIME: usize = 500;
/// Ranking some of the contestants takes a sort, so watchers share the result for this long.
const MAX_AGE_FOR_WATCHERS: Duration = Duration::from_millis(500);

/// One version of a whole leaderboard.
pub(crate) struct LeaderboardView {
    pub leaderboard: Arc<Leaderboard>,
    pub version: u64,
    /// Changes whenever the rows that this reader is shown change.
    pub stamp: u64,
    pub clearance: Clearance,
    /// Whether this is the public leaderboard and the freeze has begun.
    pub frozen: bool,
    /// Whether the leaderboard has no row but the reader's own, because they may not see other people's results yet.
    pub withheld: bool,
    /// The row that was asked for, if that participant has one.
    pub own_row: Option<RowView>,
}

impl LeaderboardView {
    pub fn row_view(&self, ranked: RankedRow<'_>) -> RowView {
        self.leaderboard.row_view(if self.withheld { 0 } else { ranked.rank }, ranked.row, self.clearance)
    }
}

/// Which version of a leaderboard will do.
#[derive(Clone, Copy)]
enum Wanted {
    Current,
    Recent,
    WithStamp(u64),
}

/// A leaderboard that has been read, with the means to keep it for later pages.
struct Reading {
    view: LeaderboardView,
    snapshot: Snapshot,
    key: SnapshotKey,
    snapshots: Arc<Snapshots>,
}

/// Some rows of a leaderboard.
pub(crate) struct LeaderboardPage {
    pub whole: LeaderboardView,
    pub rows: Page<RowView>,
}

pub(crate) struct LeaderHistory {
    pub id: ParticipantId,
    pub display_name: String,
    pub steps: Vec<ScoreStep>,
}

/// The position of a listing. A listing stays with one version, so that no row is missed or seen twice.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct RowCursor {
    stamp: u64,
    rows_sent: u32,
}

impl Judge {
    /// Returns the whole leaderboard with the caller's own row, for a watcher. A filtered leaderboard may be a moment old.
    pub fn leaderboard(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
    ) -> Result<LeaderboardView> {
        let own_slot = caller.as_participant_of(contest_id).map(|own| own.slot);
        Ok(self.read_leaderboard(caller, contest_id, query, Wanted::Recent, |_| Ok(own_slot))?.view)
    }

    pub fn current_leaderboard(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
    ) -> Result<LeaderboardView> {
        Ok(self.read_leaderboard(caller, contest_id, query, Wanted::Current, |_| Ok(None))?.view)
    }

    pub fn leaderboard_page(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
        page: &PageRequest,
    ) -> Result<LeaderboardPage> {
        let cursor = Cursor::<RowCursor>::new(page, ("leaderboard", contest_id, query))?;
        let wanted = cursor.after.map_or(Wanted::Current, |place| Wanted::WithStamp(place.stamp));
        let offset = cursor.after.map_or(0, |place| place.rows_sent as usize);
        let Reading { view, snapshot, key, snapshots } =
            self.read_leaderboard(caller, contest_id, query, wanted, |_| Ok(None))?;

        let max_bytes_besides_name = max_row_bytes_besides_name(&view.leaderboard);
        let rows = cursor.fill_within_bytes(
            view.leaderboard.ranked_from(offset).map(|ranked| (ranked.offset, view.row_view(ranked))),
            |(offset, _)| RowCursor { stamp: view.stamp, rows_sent: *offset as u32 + 1 },
            |(_, row)| row.display_name.len() + row.attributes.max_bytes() + max_bytes_besides_name,
        );
        let has_several_pages = offset > 0 || !rows.next_token.is_empty();
        if has_several_pages {
            snapshots.keep(&key, &snapshot, offset);
        }
        Ok(LeaderboardPage { rows: rows.map(|(_, row)| row), whole: view })
    }

    /// A page with just this participant's row, or with none if they are not ranked.
    pub fn leaderboard_row(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
        participant_id: &str,
    ) -> Result<LeaderboardPage> {
        let slot = |contest: &ContestState| contest.roster.slot_of(participant_id).map(Some);
        let mut whole = self.read_leaderboard(caller, contest_id, query, Wanted::Current, slot)?.view;
        let rows = Page { items: whole.own_row.take().into_iter().collect(), next_token: String::new() };
        Ok(LeaderboardPage { whole, rows })
    }

    /// `whose_row` picks the participant whose row becomes the view's `own_row`.
    fn read_leaderboard(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
        wanted: Wanted,
        whose_row: impl FnOnce(&ContestState) -> Result<Option<ParticipantSlot>>,
    ) -> Result<Reading> {
        let state = self.state()?;
        let (contest, clearance) = state.contest_for_leaderboard(caller, contest_id, query)?;
        let slot = whose_row(contest)?;
        let key = SnapshotKey { query: query.clone(), clearance };
        let snapshots = contest.snapshots.clone();
        let whole = current_snapshot(contest, &key);
        let now = self.now();
        let withheld = !caller.may_see_results(contest, now);
        let knows_problems = caller.may_know_problems(contest, now);
        let readers_slot = caller.as_participant_of(contest_id).map(|own| own.slot);
        let own_row = slot
            .filter(|&slot| !withheld || Some(slot) == readers_slot)
            .and_then(|slot| contest.selected_row(query, slot));
        let snapshot = match wanted {
            Wanted::WithStamp(_) if withheld => return Err(Error::SnapshotGone),
            _ if withheld => {
                snapshot_of_only(contest, readers_slot.and_then(|slot| contest.selected_row(query, slot)))
            }
            Wanted::WithStamp(stamp) if stamp != whole.stamp => {
                snapshots.find(&key, |kept| kept.stamp == stamp).ok_or(Error::SnapshotGone)?
            }
            _ if query.is_of_everybody() => whole,
            _ => match snapshots
                .find(&key, |kept| kept.stamp == whole.stamp || is_recent_enough(kept, &whole, wanted))
            {
                Some(kept) => kept,
                None => {
                    let slots = contest.roster.candidates_for(&query.attributes);
                    let current_rows = query.minute.is_none().then(|| contest.selected_rows(query, &slots));
                    // Sorting many rows takes a while, and must not keep the writer waiting.
                    drop(state);
                    let rows = match current_rows {
                        Some(rows) => rows,
                        None => self.count_earlier_rows(&whole.leaderboard.contest, query, &slots)?,
                    };
                    let narrowed =
                        Snapshot { leaderboard: Arc::new(whole.leaderboard.narrowed_to(rows)), ..whole };
                    snapshots.share(&key, &narrowed);
                    narrowed
                }
            },
        };

        let settings = &snapshot.leaderboard.contest.settings;
        let leaderboard = if knows_problems {
            snapshot.leaderboard.clone()
        } else {
            Arc::new(snapshot.leaderboard.without_problems())
        };
        let rank_of = |row: &Row| if withheld { 0 } else { leaderboard.rank_of(row) };
        let view = LeaderboardView {
            own_row: own_row.map(|row| leaderboard.row_view(rank_of(&row), &row, clearance)),
            leaderboard,
            version: snapshot.version,
            stamp: snapshot.stamp,
            clearance,
            withheld,
            frozen: query.kind == LeaderboardKind::Public && settings.is_frozen_at(now),
        };
        Ok(Reading { view, snapshot, key, snapshots })
    }

    /// Counts the rows as they were at the query's minute, a few at a time, so that the writer never waits for long.
    fn count_earlier_rows(
        &self,
        contest: &Arc<Contest>,
        query: &LeaderboardQuery,
        slots: &[ParticipantSlot],
    ) -> Result<Vec<Arc<Row>>> {
        let mut rows = Vec::new();
        for some in slots.chunks(ROWS_COUNTED_AT_A_TIME) {
            let state = self.state()?;
            let current = state.contest(&contest.settings.id)?;
            if !Arc::ptr_eq(&current.contest, contest) {
                return Err(Error::Changed("the contest"));
            }
            rows.extend(current.selected_rows(query, some));
        }
        Ok(rows)
    }

    /// Returns `None` while the results are withheld from the caller.
    pub fn statistics(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
    ) -> Result<Option<Vec<ProblemStatistics>>> {
        let LeaderboardView { leaderboard, withheld, .. } =
            self.current_leaderboard(caller, contest_id, query)?;
        let leaderboard =
            if query.is_of_everybody() { leaderboard } else { Arc::new(leaderboard.on_its_own()) };
        Ok((!withheld).then(|| problem_statistics(&leaderboard)))
    }

    /// How the scores of these `leaders` grew, on the leaderboard that `query` asks for.
    pub fn leader_histories<'a>(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
        leaders: impl Iterator<Item = RankedRow<'a>>,
    ) -> Result<Vec<LeaderHistory>> {
        let state = self.state()?;
        let (contest, _) = state.contest_for_leaderboard(caller, contest_id, query)?;
        if !caller.may_see_results(contest, self.now()) {
            return Ok(Vec::new());
        }
        let history = |RankedRow { row, .. }| {
            let submissions =
                contest.submissions.of_participant(contest.roster.slot_of(&row.participant.id).ok()?);
            let attempts = submissions
                .filter(|submission| query.is_in_time(contest.settings(), &row.participant, submission))
                .filter_map(|submission| {
                    Attempt::new(submission, contest.settings(), &row.participant, query.kind)
                });
            let steps = score_history(&contest.contest, &row.participant, attempts);
            Some(LeaderHistory {
                id: row.participant.id.clone(),
                display_name: row.participant.display_name.clone(),
                steps,
            })
        };
        Ok(leaders.filter_map(history).collect())
    }
}

/// Takes a snapshot of the unfiltered leaderboard.
fn current_snapshot(contest: &ContestState, SnapshotKey { query, clearance }: &SnapshotKey) -> Snapshot {
    let version = contest.leaderboard_version(query.kind);
    let stamp = match clearance {
        Clearance::Public => version,
        Clearance::All => contest.leaderboard_version(LeaderboardKind::Unfrozen),
    };
    Snapshot {
        leaderboard: contest.standings.leaderboard(query.kind).clone(),
        version,
        stamp,
        taken_at: Instant::now(),
    }
}

/// Makes the snapshot for a reader from whom the results are withheld. Even its version and stamp reveal nothing of the
/// others.
fn snapshot_of_only(contest: &ContestState, own_row: Option<Arc<Row>>) -> Snapshot {
    let leaderboard = Leaderboard::of_only(contest.contest.clone(), own_row.clone());
    let mut stamp = DefaultHasher::new();
    own_row.map(|row| leaderboard.row_view(0, &row, Clearance::Public)).hash(&mut stamp);
    Snapshot {
        leaderboard: Arc::new(leaderboard),
        version: 0,
        stamp: stamp.finish(),
        taken_at: Instant::now(),
    }
}

/// A change of the settings or the problems is shown without delay.
fn is_recent_enough(kept: &Snapshot, current: &Snapshot, wanted: Wanted) -> bool {
    matches!(wanted, Wanted::Recent)
        && kept.taken_at.elapsed() < MAX_AGE_FOR_WATCHERS
        && Arc::ptr_eq(&kept.leaderboard.contest, &current.leaderboard.contest)
}

fn max_row_bytes_besides_name(leaderboard: &Leaderboard) -> usize {
    let problems = leaderboard.contest.problems();
    let cells: usize =
        problems.map(|(_, problem)| problem.settings.id.len() + MAX_CELL_BYTES_BESIDES_PROBLEM_ID).sum();
    cells + MAX_ROW_BYTES_BESIDES_NAME_AND_CELLS
}
