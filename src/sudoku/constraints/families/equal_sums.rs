//! Lines whose parts all have one sum: double arrows, region sum lines and zipper lines.

use crate::sudoku::{
    Board, Position,
    constraints::{
        clue::{Clue, Family, Fault, PartialSum},
        rule::Rule,
    },
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// Comparing each part with several others narrows more than comparing it with one.
const MAX_PARTS_COMPARED: usize = 4;

fn parts(clue: &Clue) -> Vec<Vec<Position>> {
    let cells = &clue.cells[..];
    match (clue.rule, cells) {
        (Rule::DoubleArrow, [first, inner @ .., last]) => vec![vec![*first, *last], inner.to_vec()],
        (Rule::RegionSumLine, _) => visits_to_regions(clue),
        _ => {
            let half = cells.len() / 2;
            let middle = (cells.len() % 2 == 1).then(|| vec![cells[half]]);
            let pairs = (0..half).rev().map(|place| vec![cells[place], cells[cells.len() - 1 - place]]);
            middle.into_iter().chain(pairs).collect()
        }
    }
}

/// A closed line has no start, so its last visit may be part of its first.
fn visits_to_regions(clue: &Clue) -> Vec<Vec<Position>> {
    let regions = clue.regions();
    let region_of = |cell: &Position| regions.iter().position(|region| region.binary_search(cell).is_ok());
    let visits = clue.cells.chunk_by(|one, next| region_of(one) == region_of(next));
    let mut visits: Vec<_> = visits.map(<[Position]>::to_vec).collect();
    if let [first, .., last] = &mut visits[..]
        && first.first() == last.last()
    {
        first.extend(&last[..last.len() - 1]);
        visits.pop();
    }
    visits
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let parts = parts(clue);
    for (place, part) in parts.iter().enumerate() {
        for earlier in &parts[..place] {
            if let Some(mismatch) = PartialSum::of(part, board).mismatch_with(PartialSum::of(earlier, board))
            {
                let text = format!(
                    "sums at {} to {mismatch} as at {}",
                    Position::short_names(part),
                    Position::short_names(earlier)
                );
                return vec![Fault { cells: [&earlier[..], part].concat(), text }];
            }
        }
    }
    Vec::new()
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let mut parts = parts(clue);
    parts.sort_by_key(Vec::len);
    for (place, part) in parts.iter().enumerate() {
        for shorter in parts[..place].iter().take(MAX_PARTS_COMPARED) {
            model.add_equal_sums(part, shorter);
        }
    }
}
