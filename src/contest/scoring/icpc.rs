//! Most problems solved; then least penalty; then the earliest minute of the last solve.

use super::{Cell, ContestSettings, Moment};

pub(super) fn penalty(cells: &[Cell], contest: &ContestSettings) -> u64 {
    let cost = |cell: &Cell| {
        let minutes = cell.solve?.0.minutes_since(contest.start);
        Some(u64::from(minutes) + u64::from(cell.tries - 1) * u64::from(contest.penalty_minutes))
    };
    cells.iter().filter_map(cost).sum()
}

pub(super) fn last_solve(cells: &[Cell], contest: &ContestSettings) -> Option<Moment> {
    let (time, _) = cells.iter().filter_map(|cell| cell.solve).max()?;
    Some(contest.start.plus_minutes(time.minutes_since(contest.start)))
}
