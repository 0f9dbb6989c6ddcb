//! The solver's deductions, made on sixteen boards at once.
//!
//! A vector holds one cell of all sixteen, as nine bits of candidates a lane. So every step works on
//! all nine values of all the boards, and none needs a shuffle, a table or a branch.
//!
//! The rules are about *triads*, the three cells where a line crosses a box. Three parallel lines and
//! their three boxes make a *chute* of 3x3 triads, in which a value takes one triad of each line and of
//! each box. A triad that is in no such placement loses the value, which covers locked candidates; a
//! triad that is the last of its line must hold it, which covers hidden singles; and a triad holds
//! exactly three values, which covers some triples.

use super::{
    CELLS,
    lanes::{Lanes, Stored},
};

pub(super) type Boards = [Stored; CELLS];

pub(super) const ALL_VALUES: u16 = 0x1ff;
/// A guess's key has the cell in its low bits, and above them its open peers.
pub(super) const CELL_BITS: u16 = 7;

/// `std::array::from_fn` for three, but sure to be inlined and so compiled for the caller's vectors.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [three!($index = 0, $item), three!($index = 1, $item), three!($index = 2, $item)]
    };
    ($index:ident = $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}

/// The other two of three.
#[inline(always)]
fn others<T: Copy>(items: &[T; 3], index: usize) -> (T, T) {
    (items[(index + 1) % 3], items[(index + 2) % 3])
}

#[inline(always)]
fn rest<V: Lanes>(items: &[V; 3], index: usize) -> V {
    let (a, b) = others(items, index);
    a | b
}

#[inline(always)]
fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn sum<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.plus(b).plus(c)
}

/// Applies the rules once to the three bands, then to the three stacks.
#[inline(always)]
pub(super) fn sweep<V: Lanes>(boards: &mut Boards) {
    for band in 0..3 {
        chute::<V, 9, 1>(boards, 27 * band);
    }
    for stack in 0..3 {
        chute::<V, 1, 9>(boards, 3 * stack);
    }
}

/// The chute from the cell `first`, whose lines lie `ACROSS` apart and whose cells in a line `ALONG`.
#[inline(always)]
fn chute<V: Lanes, const ACROSS: usize, const ALONG: usize>(boards: &mut Boards, first: usize) {
    let index = |line: usize, part: usize, nth: usize| first + line * ACROSS + (3 * part + nth) * ALONG;

    let mut possible = [[V::splat(0); 3]; 3];
    for (line, possible) in possible.iter_mut().enumerate() {
        let triads = three!(|part| {
            let cells = three!(|nth| V::load(&boards[index(line, part, nth)]));
            let singles = three!(|nth| cells[nth] & cells[nth].without_lowest_bit().is_zero());
            let cells = three!(|nth| cells[nth].without(rest(&singles, nth)));
            let _ = three!(|nth| boards[index(line, part, nth)] = cells[nth].store());
            let any = union(cells);
            let is_triple = any.without_lowest_bit().without_lowest_bit().without_lowest_bit().is_zero();
            (any, union(singles) | (any & is_triple))
        });
        let claimed = three!(|part| triads[part].1);
        *possible = three!(|part| triads[part].0.without(rest(&claimed, part)));
    }

    for line in 0..3 {
        let (second, third) = others(&possible, line);
        let placeable = three!(|part| {
            let ((a, b), (c, d)) = (others(&second, part), others(&third, part));
            possible[line][part] & ((a & d) | (b & c))
        });
        let _ = three!(|part| {
            let needed = placeable[part].without(rest(&placeable, part));
            let has_room = needed.without_lowest_bit().without_lowest_bit().is_zero();
            let allowed = needed | (placeable[part] & has_room);
            let cells = three!(|nth| V::load(&boards[index(line, part, nth)]) & allowed);
            three!(|nth| {
                let only_here = (cells[nth] & needed).without(rest(&cells, nth));
                boards[index(line, part, nth)] = (only_here | (cells[nth] & only_here.is_zero())).store();
            })
        });
    }
}

/// Where each board stands.
pub(super) struct Survey<V> {
    /// A comparison: a cell has no candidate, or a unit has no place for a value.
    pub is_dead: V,
    /// Cells with several candidates.
    pub open_cells: V,
    /// The key of the two-candidate cell with the most open peers, or 0 if there is none.
    pub guess: V,
}

#[inline(always)]
pub(super) fn survey<V: Lanes>(boards: &Boards) -> Survey<V> {
    let (zero, all) = (V::splat(0), V::splat(ALL_VALUES));
    let cell = |row: usize, column: usize| V::load(&boards[9 * row + column]);
    let (mut fewest, mut placeable) = (all, all);
    // The open cells of each triad, counted in the high bits of a key.
    let (mut in_row, mut in_column) = ([[zero; 3]; 9], [[zero; 3]; 9]);
    let (mut row_values, mut column_values) = ([zero; 9], [zero; 9]);
    for (band, stack) in (0..9).map(|index| (index / 3, index % 3)) {
        let cells = three!(|row| three!(|column| cell(3 * band + row, 3 * stack + column)));
        let open = three!(|row| three!(
            |column| V::splat(1 << CELL_BITS).without(cells[row][column].without_lowest_bit().is_zero())
        ));
        let _ = three!(|nth| {
            let (row, column) = (3 * band + nth, 3 * stack + nth);
            fewest = fewest.least(cells[nth][0]).least(cells[nth][1]).least(cells[nth][2]);
            row_values[row] = row_values[row] | union(cells[nth]);
            column_values[column] = column_values[column] | union(three!(|row| cells[row][nth]));
            in_row[row][stack] = sum(open[nth]);
            in_column[column][band] = sum(three!(|row| open[row][nth]));
        });
        placeable = placeable & union(three!(|row| union(cells[row])));
    }
    let (mut guess, mut open_cells) = (zero, zero);
    for line in 0..9 {
        placeable = placeable & row_values[line] & column_values[line];
        open_cells = open_cells.plus(sum(in_row[line]));
    }
    for (band, stack) in (0..9).map(|index| (index / 3, index % 3)) {
        let in_box = sum(three!(|row| in_row[3 * band + row][stack]));
        let by_row = three!(|row| in_box
            .plus(sum(in_row[3 * band + row]))
            .minus(in_row[3 * band + row][stack])
            .plus(V::splat((9 * (3 * band + row)) as u16)));
        let by_column = three!(|column| sum(in_column[3 * stack + column])
            .minus(in_column[3 * stack + column][band])
            .plus(V::splat((3 * stack + column) as u16)));
        let _ = three!(|row| three!(|column| {
            let others = cell(3 * band + row, 3 * stack + column).without_lowest_bit();
            let is_pair = others.without_lowest_bit().is_zero().without(others.is_zero());
            guess = guess.most(by_row[row].plus(by_column[column]) & is_pair);
        }));
    }
    Survey {
        is_dead: fewest.is_zero() | V::splat(u16::MAX).without(placeable.equals(all)),
        open_cells,
        guess,
    }
}
