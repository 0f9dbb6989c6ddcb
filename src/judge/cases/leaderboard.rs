//! Reading a leaderboard, and what is derived from it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    contest::{
        Attempt, Leaderboard, LeaderboardKind, Moment, ParticipantId, ParticipantSlot, ProblemStatistics,
        RankedRow, RowView, ScoreStep, problem_statistics, score_history,
    },
    judge::{Caller, Error, Judge, Page, PageRequest, Result, paging::Cursor, state::ContestState},
    limits::MAX_ID_BYTES,
};

const MAX_CELL_BYTES_BESIDES_PROBLEM_ID: usize = 32;
const MAX_ROW_BYTES_BESIDES_NAME_AND_CELLS: usize = 2 * MAX_ID_BYTES;

/// One version of a whole leaderboard.
pub(crate) struct LeaderboardView {
    pub leaderboard: Arc<Leaderboard>,
    pub version: u64,
    /// Whether it is the public one and the freeze has begun.
    pub frozen: bool,
    /// The caller's row, where it was asked for and they have one.
    pub own_row: Option<RowView>,
}

impl LeaderboardView {
    fn new(
        caller: &Caller,
        leaderboard: &Arc<Leaderboard>,
        kind: LeaderboardKind,
        version: u64,
        now: Moment,
    ) -> Self {
        let settings = &leaderboard.contest.settings;
        let frozen = kind == LeaderboardKind::Public && settings.is_frozen_at(now);
        let shows_problems = caller.may_know_problems(settings, now);
        let leaderboard =
            if shows_problems { leaderboard.clone() } else { Arc::new(leaderboard.without_problems()) };
        Self { leaderboard, version, frozen, own_row: None }
    }

    fn current(caller: &Caller, contest: &ContestState, kind: LeaderboardKind, now: Moment) -> Self {
        Self::new(caller, contest.standings.leaderboard(kind), kind, contest.leaderboard_version(kind), now)
    }

    fn row_of(
        &self,
        contest: &ContestState,
        kind: LeaderboardKind,
        slot: ParticipantSlot,
    ) -> Option<RowView> {
        let row = contest.standings.row(kind, slot)?;
        Some(self.leaderboard.row_view(self.leaderboard.rank_of(row), row))
    }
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

/// Where a listing has got to. It stays with one version, so that no row is missed or seen twice.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct ListingPlace {
    version: u64,
    rows_sent: u32,
}

impl Judge {
    /// The whole leaderboard, with the caller's own row.
    pub fn leaderboard(
        &self,
        caller: &Caller,
        contest_id: &str,
        kind: LeaderboardKind,
    ) -> Result<LeaderboardView> {
        let state = self.state()?;
        state.require_token_still_valid(caller)?;
        let contest = state.contest_for_leaderboard(caller, contest_id, kind)?;
        let view = LeaderboardView::current(caller, contest, kind, self.now());
        let own_row =
            caller.as_participant_of(contest_id).and_then(|own| view.row_of(contest, kind, own.slot));
        Ok(LeaderboardView { own_row, ..view })
    }

    pub fn leaderboard_page(
        &self,
        caller: &Caller,
        contest_id: &str,
        kind: LeaderboardKind,
        page: &PageRequest,
    ) -> Result<LeaderboardPage> {
        let state = self.state()?;
        let contest = state.contest_for_leaderboard(caller, contest_id, kind)?;
        let cursor = Cursor::<ListingPlace>::new(page, ("leaderboard", contest_id, kind))?;
        let current_version = contest.leaderboard_version(kind);
        let version = cursor.after.map_or(current_version, |place| place.version);
        let offset = cursor.after.map_or(0, |place| place.rows_sent as usize);
        let leaderboard = if version == current_version {
            contest.standings.leaderboard(kind).clone()
        } else {
            contest.snapshots.find(kind, version).ok_or(Error::SnapshotGone)?
        };

        let max_bytes_besides_name = max_row_bytes_besides_name(&leaderboard);
        let rows = cursor.fill_within_bytes(
            leaderboard.ranked_from(offset),
            |ranked| ListingPlace { version, rows_sent: ranked.offset as u32 + 1 },
            |ranked| ranked.row.participant.display_name.len() + max_bytes_besides_name,
        );
        let has_several_pages = offset > 0 || !rows.next_token.is_empty();
        if has_several_pages {
            contest.snapshots.keep(kind, version, &leaderboard, offset);
        }
        // Copying out a large page takes a while, and must not keep the writer waiting.
        drop(state);
        let whole = LeaderboardView::new(caller, &leaderboard, kind, version, self.now());
        let rows = rows.map(|ranked| whole.leaderboard.row_view(ranked.rank, ranked.row));
        Ok(LeaderboardPage { rows, whole })
    }

    /// A page with just this participant's row, or with none if they are not ranked.
    pub fn leaderboard_row(
        &self,
        caller: &Caller,
        contest_id: &str,
        kind: LeaderboardKind,
        participant_id: &str,
    ) -> Result<LeaderboardPage> {
        let state = self.state()?;
        let contest = state.contest_for_leaderboard(caller, contest_id, kind)?;
        let whole = LeaderboardView::current(caller, contest, kind, self.now());
        let row = whole.row_of(contest, kind, contest.roster.slot_of(participant_id)?);
        Ok(LeaderboardPage {
            whole,
            rows: Page { items: row.into_iter().collect(), next_token: String::new() },
        })
    }

    pub fn statistics(
        &self,
        caller: &Caller,
        contest_id: &str,
        kind: LeaderboardKind,
    ) -> Result<Vec<ProblemStatistics>> {
        Ok(problem_statistics(&self.leaderboard(caller, contest_id, kind)?.leaderboard))
    }

    /// How the public scores of the first `count` contestants grew.
    pub fn leader_histories(
        &self,
        caller: &Caller,
        contest_id: &str,
        count: usize,
    ) -> Result<Vec<LeaderHistory>> {
        let kind = LeaderboardKind::Public;
        let state = self.state()?;
        let contest = state.contest_for_leaderboard(caller, contest_id, kind)?;
        let history = |RankedRow { row, .. }| {
            let submissions =
                contest.submissions.of_participant(contest.roster.slot_of(&row.participant.id)?);
            let attempts =
                submissions.filter_map(|submission| Attempt::new(submission, contest.settings(), kind));
            let steps = score_history(&contest.contest, attempts);
            Ok(LeaderHistory {
                id: row.participant.id.clone(),
                display_name: row.participant.display_name.clone(),
                steps,
            })
        };
        contest.standings.leaderboard(kind).ranked_from(0).take(count).map(history).collect()
    }
}

fn max_row_bytes_besides_name(leaderboard: &Leaderboard) -> usize {
    let problems = leaderboard.contest.problems();
    let cells: usize =
        problems.map(|(_, problem)| problem.settings.id.len() + MAX_CELL_BYTES_BESIDES_PROBLEM_ID).sum();
    cells + MAX_ROW_BYTES_BESIDES_NAME_AND_CELLS
}
