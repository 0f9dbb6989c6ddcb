//! The bonus for solving every problem with time to spare.

use super::Cell;
use crate::contest::{Contest, Participant};

/// The times in `cells` are on the contest's clock.
pub(super) fn time_bonus(contest: &Contest, participant: &Participant, cells: &[Cell]) -> u32 {
    let settings = &contest.settings;
    if settings.bonus_per_minute == 0 {
        return 0;
    }
    minutes_to_spare(contest, participant, cells).unwrap_or(0).saturating_mul(settings.bonus_per_minute)
}

fn minutes_to_spare(contest: &Contest, participant: &Participant, cells: &[Cell]) -> Option<u32> {
    let mut last_solve = None;
    for (slot, _) in contest.counted_problems() {
        last_solve = last_solve.max(Some(cells.get(slot.index())?.solve_time()?));
    }
    let window = contest.settings.window_of(participant)?;
    let deadline = contest.settings.contest_time(window, window.bonus_end);
    Some(deadline.minutes_since(last_solve?.min(deadline)))
}
