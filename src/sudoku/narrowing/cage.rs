//! Narrows a group of distinct cells, using the sets of values that the group may hold.
//!
//! Each function returns the values that the open cells must hold, or `None` at a dead end.

use std::sync::LazyLock;

use super::values::{Values, each, highest, is_settled, lowest, only, span, taken_from};

/// There are too many sets of higher values to list them.
const HIGHEST_LISTED_VALUE: usize = 16;

/// Every set of values up to `HIGHEST_LISTED_VALUE`, indexed by size and then by sum. Each list is sorted.
static SETS: LazyLock<Vec<Vec<Vec<Values>>>> = LazyLock::new(|| {
    let highest_sum = HIGHEST_LISTED_VALUE * (HIGHEST_LISTED_VALUE + 1) / 2;
    let mut sets = vec![vec![Vec::new(); highest_sum + 1]; HIGHEST_LISTED_VALUE + 1];
    for set in (0..1 << HIGHEST_LISTED_VALUE).map(|bits: Values| bits << 1) {
        sets[set.count_ones() as usize][each(set).sum::<i32>() as usize].push(set);
    }
    sets
});

/// Narrows `cells`, which must hold the values of one of the `sets`.
pub(in crate::sudoku) fn narrow_to_sets(cells: &mut [Values], sets: &[Values]) -> Option<Values> {
    let settled = cells.iter().filter(|&&cell| is_settled(cell)).fold(0, |all, cell| all | cell);
    let rests = sets.iter().filter(|&set| set & settled == settled).map(|set| set & !settled);
    narrow_open_cells(cells, rests)
}

/// Narrows `cells`, which must sum to `total`.
pub(in crate::sudoku) fn narrow_to_total(cells: &mut [Values], total: i32) -> Option<Values> {
    let mut rest = total;
    let mut settled = 0;
    let mut offered = 0;
    let mut open_count = 0;
    let mut last_open = [0; 2];
    for (index, &cell) in cells.iter().enumerate() {
        if is_settled(cell) {
            rest -= lowest(cell);
            settled |= cell;
        } else {
            offered |= cell;
            open_count += 1;
            last_open = [last_open[1], index];
        }
    }
    offered &= !settled;
    let [one, other] = last_open;
    match open_count {
        0 => (rest == 0).then_some(0),
        1 => {
            cells[other] &= only(rest) & offered;
            (cells[other] != 0).then_some(0)
        }
        2 => {
            let half = if rest % 2 == 0 { only(rest / 2) } else { 0 };
            cells[one] &= offered & !half & taken_from(rest, cells[other] & offered);
            cells[other] &= taken_from(rest, cells[one]);
            let both = cells[one] | cells[other];
            (both != 0).then_some(if both.count_ones() == 2 { both } else { 0 })
        }
        _ if highest(offered) <= HIGHEST_LISTED_VALUE as i32 => {
            let sets = SETS.get(open_count)?.get(usize::try_from(rest).ok()?)?;
            let possible = sets.iter().take_while(|&&set| set <= offered).filter(|&set| set & !offered == 0);
            narrow_open_cells(cells, possible.copied())
        }
        _ => narrow_by_extremes(cells, offered, open_count, rest),
    }
}

#[inline]
fn narrow_open_cells(cells: &mut [Values], sets: impl Iterator<Item = Values>) -> Option<Values> {
    let mut allowed = None;
    let mut needed = Values::MAX;
    for set in sets {
        let mut covered = 0;
        let mut suits_each = true;
        for &cell in cells.iter().filter(|&&cell| !is_settled(cell)) {
            covered |= cell;
            suits_each &= cell & set != 0;
        }
        if suits_each && set & !covered == 0 {
            *allowed.get_or_insert(0) |= set;
            needed &= set;
        }
    }
    let allowed = allowed?;
    for cell in cells.iter_mut().filter(|cell| !is_settled(**cell)) {
        *cell &= allowed;
    }
    Some(needed)
}

/// Bounds each open cell by what the others can sum to: at least the lowest `offered` values, and at most the highest.
fn narrow_by_extremes(cells: &mut [Values], offered: Values, open_count: usize, rest: i32) -> Option<Values> {
    let skipped = (offered.count_ones() as usize + 1).checked_sub(open_count)?;
    let least: i32 = each(offered).take(open_count - 1).sum();
    let most: i32 = each(offered).skip(skipped).sum();
    for cell in cells.iter_mut().filter(|cell| !is_settled(**cell)) {
        *cell &= offered & span(rest - most, rest - least);
    }
    cells.iter().all(|&cell| cell != 0).then_some(0)
}
