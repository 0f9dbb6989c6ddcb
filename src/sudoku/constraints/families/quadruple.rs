//! Values that stand among the cells round a corner, each as often as it is listed.

use smallvec::SmallVec;

use crate::sudoku::{
    Board,
    constraints::clue::{Clue, Family, Fault},
    narrowing::{
        Model,
        values::{is_settled, lowest, only},
    },
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// The listed values that are left when each of `held` has struck one out.
fn missing(listed: &[u32], held: impl Iterator<Item = i32>) -> SmallVec<[u32; 4]> {
    let mut missing = SmallVec::from_slice(listed);
    for value in held {
        if let Some(place) = missing.iter().position(|&wanted| wanted == value as u32) {
            missing.remove(place);
        }
    }
    missing
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let held = || clue.cells.iter().filter_map(|&cell| board.value_at(cell));
    let missing = missing(&clue.numbers, held());
    if missing.len() <= clue.cells.len() - held().count() {
        return Vec::new();
    }
    let values: Vec<_> = missing.iter().map(u32::to_string).collect();
    vec![clue.fault(format!("has no room for {}", values.join(" and ")))]
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let listed = clue.numbers.clone();
    model.add_narrower(&clue.cells, move |cells| {
        let missing =
            missing(&listed, cells.iter().filter(|&&cell| is_settled(cell)).map(|&cell| lowest(cell)));
        let needed = missing.iter().fold(0, |all, &value| all | only(value as i32));
        let open_count = cells.iter().filter(|&&cell| !is_settled(cell)).count();
        if open_count.checked_sub(missing.len())? == 0 {
            cells.iter_mut().filter(|cell| !is_settled(**cell)).for_each(|cell| *cell &= needed);
        }
        Some(needed)
    });
}
