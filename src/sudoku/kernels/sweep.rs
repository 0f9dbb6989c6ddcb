//! The solver's deductions, made on sixteen boards at once.
//!
//! A vector holds one cell of all sixteen boards. Each lane has nine bits, one for each candidate. So every
//! step works on all nine values of all the boards, and no step needs a shuffle, a table or a branch.
//!
//! A *triad* is the three cells where a line (a row or a column) crosses a box. A *chute* is three parallel
//! lines and the three boxes that they cross, so it has 3x3 triads. In a chute, each value takes one triad
//! of each line and one triad of each box. The deductions follow from that:
//!
//! - If no such placement of a value uses a triad, the triad loses the value. This covers locked candidates.
//! - If a triad is the last in its line that can hold a value, it must hold it. This covers hidden singles.
//! - A triad holds exactly three values. This covers some triples.

use super::{
    lanes::{Boards, Lanes},
    threes::{three, union},
};

/// The two items other than the one at `index`.
#[inline(always)]
fn others<T: Copy>(items: &[T; 3], index: usize) -> [T; 2] {
    [items[(index + 1) % 3], items[(index + 2) % 3]]
}

#[inline(always)]
fn union_of_others<V: Lanes>(items: &[V; 3], index: usize) -> V {
    let [a, b] = others(items, index);
    a | b
}

/// Makes the deductions once in each of the three chutes of rows, and then in each chute of columns.
#[inline(always)]
pub(super) fn sweep<V: Lanes>(boards: &mut Boards) {
    for band in 0..3 {
        sweep_chute::<V, 9, 1>(boards, 27 * band);
    }
    for stack in 0..3 {
        sweep_chute::<V, 1, 9>(boards, 3 * stack);
    }
}

#[derive(Clone, Copy)]
struct Triad<V> {
    /// The values that any of the triad's cells may take.
    candidates: V,
    /// The values that the triad is sure to hold.
    claimed: V,
}

/// Sweeps the chute that starts at `first_cell`. Its lines start `LINE_STEP` cells apart, and the cells of
/// a line lie `CELL_STEP` apart.
#[inline(always)]
fn sweep_chute<V: Lanes, const LINE_STEP: usize, const CELL_STEP: usize>(
    boards: &mut Boards,
    first_cell: usize,
) {
    let index =
        |line: usize, triad: usize, nth: usize| first_cell + line * LINE_STEP + (3 * triad + nth) * CELL_STEP;

    // First find the values that are possible in each triad, going by its own line alone.
    let mut possible = [[V::splat(0); 3]; 3];
    for (line, possible_in_line) in possible.iter_mut().enumerate() {
        let triads = three!(|triad| {
            let cells = three!(|nth| V::load(&boards[index(line, triad, nth)]));
            let singles = three!(|nth| cells[nth] & cells[nth].without_lowest_bit().is_zero());
            let cells = three!(|nth| cells[nth].without(union_of_others(&singles, nth)));
            let _ = three!(|nth| boards[index(line, triad, nth)] = cells[nth].store());
            let candidates = union(cells);
            let has_at_most_three =
                candidates.without_lowest_bit().without_lowest_bit().without_lowest_bit().is_zero();
            Triad { candidates, claimed: union(singles) | (candidates & has_at_most_three) }
        });
        let claimed = three!(|triad| triads[triad].claimed);
        *possible_in_line =
            three!(|triad| triads[triad].candidates.without(union_of_others(&claimed, triad)));
    }

    for line in 0..3 {
        // A value can go in a triad only if the other two lines can hold it in the other two boxes.
        let [second_line, third_line] = others(&possible, line);
        let placeable = three!(|triad| {
            let second = others(&second_line, triad);
            let third = others(&third_line, triad);
            possible[line][triad] & ((second[0] & third[1]) | (second[1] & third[0]))
        });
        let _ = three!(|triad| {
            let needed = placeable[triad].without(union_of_others(&placeable, triad));
            // A triad that needs three values has no room for any other.
            let has_room = needed.without_lowest_bit().without_lowest_bit().is_zero();
            let allowed = needed | (placeable[triad] & has_room);
            let cells = three!(|nth| V::load(&boards[index(line, triad, nth)]) & allowed);
            // A cell that is the only place for a needed value loses its other candidates.
            three!(|nth| {
                let only_here = (cells[nth] & needed).without(union_of_others(&cells, nth));
                boards[index(line, triad, nth)] = (only_here | (cells[nth] & only_here.is_zero())).store();
            })
        });
    }
}
