//! Reading the standings.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::Mutex;

use super::{
    Caller, Error, Judge, Page, Result,
    state::{ContestState, State},
};
use crate::{
    contest::{Leaderboard, Moment, ParticipantSlot, ProblemStatistics, RowView},
    limits::{MAX_ID_BYTES, MAX_SNAPSHOTS_PER_LEADERBOARD},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum View {
    Public,
    /// With the frozen verdicts.
    Unfrozen,
}

/// Some rows of a leaderboard.
pub(crate) struct Standings {
    pub rows: Vec<RowView>,
    /// The caller's, where it was asked for.
    pub own_row: Option<RowView>,
    pub next_token: String,
    pub version: u64,
    pub frozen: bool,
    /// The whole, as of the same version.
    pub board: Arc<Leaderboard>,
}

/// The leaderboards that unfinished listings page through, least recently used first.
#[derive(Default)]
pub(super) struct Snapshots([Mutex<VecDeque<Snapshot>>; 2]);

struct Snapshot {
    version: u64,
    board: Arc<Leaderboard>,
    /// Whether a second page has been asked for. Most callers only ever poll the first.
    is_followed: bool,
}

impl Snapshots {
    fn keep(&self, view: View, version: u64, board: &Arc<Leaderboard>, is_followed: bool) {
        let mut kept = self.0[view as usize].lock();
        let same =
            kept.iter().position(|snapshot| snapshot.version == version).and_then(|at| kept.remove(at));
        if kept.len() == MAX_SNAPSHOTS_PER_LEADERBOARD {
            let mut older_half = kept.iter().take(MAX_SNAPSHOTS_PER_LEADERBOARD / 2);
            let dispensable = older_half.position(|snapshot| !snapshot.is_followed);
            kept.remove(dispensable.unwrap_or(0));
        }
        let is_followed = is_followed || same.is_some_and(|same| same.is_followed);
        kept.push_back(Snapshot { version, board: board.clone(), is_followed });
    }

    fn find(&self, view: View, version: u64) -> Option<Arc<Leaderboard>> {
        self.0[view as usize]
            .lock()
            .iter()
            .find(|kept| kept.version == version)
            .map(|kept| kept.board.clone())
    }
}

impl State {
    pub(super) fn spectate(&self, caller: &Caller, contest: &str, view: View) -> Result<&ContestState> {
        if view == View::Unfrozen && !matches!(caller, Caller::Admin) {
            return Err(caller.refusal("only an admin may read the unfrozen standings"));
        }
        self.watch(caller, contest)
    }
}

impl Standings {
    pub(super) fn without_rows(board: Arc<Leaderboard>, view: View, version: u64, now: Moment) -> Self {
        let frozen = view == View::Public && board.rules.contest.is_frozen_at(now);
        Self { rows: Vec::new(), own_row: None, next_token: String::new(), version, frozen, board }
    }
}

impl ContestState {
    /// The leaderboard as it is now, with the row of `slot` as its own.
    pub(super) fn current(&self, view: View, slot: Option<ParticipantSlot>, now: Moment) -> Standings {
        let board = self.standings.board(view);
        let own_row = slot
            .and_then(|slot| self.standings.row(view, slot))
            .map(|row| board.view((board.rank_of(row), row)));
        Standings { own_row, ..Standings::without_rows(board.clone(), view, self.version(view), now) }
    }
}

impl Judge {
    pub fn leaderboard_page(
        &self,
        caller: &Caller,
        contest_id: &str,
        view: View,
        page: &Page,
    ) -> Result<Standings> {
        let state = self.state()?;
        let contest = state.spectate(caller, contest_id, view)?;
        let cursor = page.open::<(u64, u32)>(("leaderboard", contest_id, view))?;
        let (version, offset) = cursor.after.unwrap_or((contest.version(view), 0));
        let board = match version == contest.version(view) {
            true => contest.standings.board(view).clone(),
            false => contest.snapshots.find(view, version).ok_or(Error::SnapshotGone)?,
        };
        let cell_bytes: usize =
            board.rules.each_problem().map(|(_, problem)| problem.settings.id.len() + 32).sum();
        let rows = cursor.take(
            board.ranked_from(offset as usize).zip(u64::from(offset) + 1..),
            |(_, place)| (version, *place as u32),
            |((_, row), _)| row.participant.display_name.len() + 2 * MAX_ID_BYTES + cell_bytes,
        );
        if offset > 0 || !rows.next_token.is_empty() {
            contest.snapshots.keep(view, version, &board, offset > 0);
        }
        drop(state);
        let rows = rows.map(|(row, _)| board.view(row));
        Ok(Standings {
            rows: rows.items,
            next_token: rows.next_token,
            ..Standings::without_rows(board, view, version, self.now())
        })
    }

    /// One contestant's row; none if they are not ranked.
    pub fn leaderboard_row(
        &self,
        caller: &Caller,
        contest: &str,
        view: View,
        participant: &str,
    ) -> Result<Standings> {
        let state = self.state()?;
        let contest = state.spectate(caller, contest, view)?;
        let mut standings = contest.current(view, Some(contest.find_member(participant)?.0), self.now());
        standings.rows.extend(standings.own_row.take());
        Ok(standings)
    }

    /// The whole leaderboard and the caller's own row, for the caller to pick rows from.
    pub fn leaderboard(&self, caller: &Caller, contest: &str, view: View) -> Result<Standings> {
        let state = self.state()?;
        state.reconfirm(caller)?;
        Ok(state.spectate(caller, contest, view)?.current(
            view,
            caller.seat_in(contest).map(|seat| seat.slot),
            self.now(),
        ))
    }

    pub fn statistics(&self, caller: &Caller, contest: &str, view: View) -> Result<Vec<ProblemStatistics>> {
        Ok(self.leaderboard(caller, contest, view)?.board.statistics())
    }
}
