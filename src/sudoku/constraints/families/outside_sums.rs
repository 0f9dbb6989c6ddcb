//! The sum of a part of a row or column that its own values mark off: sandwiches and X-sums.

use std::ops::Range;

use smallvec::SmallVec;

use crate::sudoku::{
    Board,
    constraints::{
        clue::{Clue, Family, Fault, PartialSum},
        rule::Rule,
    },
    narrowing::{
        Model, narrow_to_total,
        values::{Values, each, only},
    },
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

type Line = SmallVec<[Values; 25]>;

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let place_of =
        |value: usize| clue.cells.iter().position(|&cell| board.value_at(cell) == Some(value as i32));
    let summed = match clue.rule {
        Rule::Sandwich => {
            place_of(1).zip(place_of(clue.side())).map(|(one, other)| one.min(other) + 1..one.max(other))
        }
        _ => board.value_at(clue.cells[0]).map(|count| 0..count as usize),
    };
    let sum = summed.map(|places| PartialSum::of(&clue.cells[places], board));
    let mismatch = sum.and_then(|sum| sum.mismatch_with(PartialSum::exactly(clue.number())));
    Vec::from_iter(mismatch.map(|mismatch| clue.fault(format!("sums to {mismatch}"))))
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let total = clue.number();
    let narrow = if clue.rule == Rule::Sandwich { narrow_sandwich } else { narrow_x_sum };
    model.add_narrower_costing(clue.side().pow(3) / 8, &clue.cells, move |cells| {
        let kept = narrow(cells, total);
        cells.copy_from_slice(&kept);
        Some(0)
    });
}

fn narrow_sandwich(cells: &[Values], total: i32) -> Line {
    let (low, high) = (only(1), only(cells.len() as i32));
    let mut kept = Line::from_elem(0, cells.len());
    let places_of = |value: Values| (0..cells.len()).filter(move |&place| cells[place] & value != 0);
    for one in places_of(low) {
        for other in places_of(high).filter(|&other| other != one) {
            let mut tried: Line = cells.iter().map(|cell| cell & !low & !high).collect();
            tried[one] = low;
            tried[other] = high;
            keep_if_possible(&mut kept, tried, one.min(other) + 1..one.max(other), total);
        }
    }
    kept
}

fn narrow_x_sum(cells: &[Values], total: i32) -> Line {
    let mut kept = Line::from_elem(0, cells.len());
    for count in each(cells[0]) {
        let mut tried: Line = cells.iter().map(|cell| cell & !only(count)).collect();
        tried[0] = only(count);
        keep_if_possible(&mut kept, tried, 0..count as usize, total);
    }
    kept
}

/// Adds to `kept` what is left of `tried` if its `summed` cells make up `total`.
fn keep_if_possible(kept: &mut Line, mut tried: Line, summed: Range<usize>, total: i32) {
    if tried.contains(&0) {
        return;
    }
    let Some(needed) = narrow_to_total(&mut tried[summed.clone()], total) else { return };
    for place in (0..tried.len()).filter(|place| !summed.contains(place)) {
        tried[place] &= !needed;
    }
    if !tried.contains(&0) {
        kept.iter_mut().zip(tried).for_each(|(kept, tried)| *kept |= tried);
    }
}
