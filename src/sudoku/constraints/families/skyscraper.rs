//! How many values of a row or column are higher than all before them.

use crate::{
    limits::MAX_SIDE,
    sudoku::{
        Board,
        constraints::clue::{Clue, Family, Fault, PartialSum},
        narrowing::{
            Model,
            values::{Values, above_some, below_some, only},
        },
    },
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// The possible heights of the tallest value so far, indexed by how many values have been seen.
type Heights = [Values; MAX_SIDE + 1];

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let mut height = 0;
    let mut seen = 0;
    for value in clue.cells.iter().map_while(|&cell| board.value_at(cell)) {
        seen += i32::from(value > height);
        height = height.max(value);
    }
    // The highest value is always seen.
    let is_final = height == clue.side() as i32;
    let count =
        if is_final { PartialSum::exactly(seen) } else { PartialSum { least: seen + 1, most: i32::MAX } };
    let mismatch = count.mismatch_with(PartialSum::exactly(clue.number()));
    Vec::from_iter(mismatch.map(|mismatch| clue.fault(format!("sees {mismatch}"))))
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let wanted = clue.number() as usize;
    model.add_narrower(&clue.cells, move |cells| {
        (1..=cells.len()).contains(&wanted).then(|| narrow(cells, wanted))
    });
}

/// Works out which heights can be reached before each cell, and then, backwards, which of them lead to the wanted count.
fn narrow(cells: &mut [Values], wanted: usize) -> Values {
    let mut reached = [Heights::default(); MAX_SIDE + 1];
    // Bit 0 stands for the ground.
    reached[0][0] = 1;
    for (place, &cell) in cells.iter().enumerate() {
        for seen in 1..=wanted {
            let before = reached[place];
            reached[place + 1][seen] =
                (cell & above_some(before[seen - 1])) | (before[seen] & above_some(cell));
        }
    }
    let mut leading_on = Heights::default();
    leading_on[wanted] = only(cells.len() as i32);
    for (place, cell) in cells.iter_mut().enumerate().rev() {
        let before = reached[place];
        let after = std::mem::take(&mut leading_on);
        let mut kept = 0;
        for seen in 1..=wanted {
            let if_seen = after[seen] & *cell & above_some(before[seen - 1]);
            let hidden_behind = after[seen] & before[seen] & above_some(*cell);
            kept |= if_seen | below_some(hidden_behind);
            leading_on[seen - 1] |= before[seen - 1] & below_some(if_seen);
            leading_on[seen] |= hidden_behind;
        }
        *cell &= kept;
    }
    0
}
