//! Finds out, for sixteen boards at once, whether each is solved or dead and where to guess next.
//!
//! A cell is *open* if it has several candidates. The best cell to guess at has two candidates and the most
//! open peers. To find it with no branch, each cell gets a *key*, which has the cell's index in its low bits
//! and the count of open cells in its units above them. The largest key is then that of the best cell.

use super::{
    lanes::{ALL_VALUES, Boards, Lanes},
    threes::{sum, three, union},
};

/// What one open cell adds to a count. The seven bits below it are left free for the index in a key.
pub(super) const ONE_OPEN_CELL: u16 = 1 << 7;

pub(super) struct Survey<V> {
    /// All ones if a cell has no candidate, or if a unit has no place for some value.
    pub is_dead: V,
    /// [`ONE_OPEN_CELL`] for each open cell.
    pub open_cells: V,
    /// The key of the best cell to guess at, or 0 if no cell has two candidates.
    pub guess_key: V,
}

/// The open cells of each triad, which is the three cells where a line crosses a box. A band is three boxes
/// side by side, and a stack is three boxes one above another.
struct OpenCells<V> {
    by_row_and_stack: [[V; 3]; 9],
    by_column_and_band: [[V; 3]; 9],
}

#[inline(always)]
pub(super) fn survey<V: Lanes>(boards: &Boards) -> Survey<V> {
    let zero = V::splat(0);
    let all_values = V::splat(ALL_VALUES);
    // `smallest_cell` ends as zero if any cell has no candidate.
    let mut smallest_cell = all_values;
    let mut values_in_every_unit = all_values;
    let mut row_values = [zero; 9];
    let mut column_values = [zero; 9];
    let mut open = OpenCells { by_row_and_stack: [[zero; 3]; 9], by_column_and_band: [[zero; 3]; 9] };

    for box_index in 0..9 {
        let band = box_index / 3;
        let stack = box_index % 3;
        let cells = three!(|row| three!(|column| load::<V>(boards, 3 * band + row, 3 * stack + column)));
        let counts = three!(|row| three!(|column| count_if_open(cells[row][column])));
        let _ = three!(|nth| {
            let row = 3 * band + nth;
            let column = 3 * stack + nth;
            smallest_cell = smallest_cell.min(cells[nth][0]).min(cells[nth][1]).min(cells[nth][2]);
            row_values[row] = row_values[row] | union(cells[nth]);
            column_values[column] = column_values[column] | union(three!(|row| cells[row][nth]));
            open.by_row_and_stack[row][stack] = sum(counts[nth]);
            open.by_column_and_band[column][band] = sum(three!(|row| counts[row][nth]));
        });
        let box_values = union(three!(|row| union(cells[row])));
        values_in_every_unit = values_in_every_unit & box_values;
    }

    let mut open_cells = zero;
    for line in 0..9 {
        values_in_every_unit = values_in_every_unit & row_values[line] & column_values[line];
        open_cells = open_cells.plus(sum(open.by_row_and_stack[line]));
    }
    let guess_key = best_guess_key(boards, &open);
    let unit_lacks_a_value = V::splat(u16::MAX).without(values_in_every_unit.equals(all_values));
    Survey { is_dead: smallest_cell.is_zero() | unit_lacks_a_value, open_cells, guess_key }
}

#[inline(always)]
fn load<V: Lanes>(boards: &Boards, row: usize, column: usize) -> V {
    V::load(&boards[9 * row + column])
}

#[inline(always)]
fn count_if_open<V: Lanes>(cell: V) -> V {
    V::splat(ONE_OPEN_CELL).without(cell.without_lowest_bit().is_zero())
}

#[inline(always)]
fn best_guess_key<V: Lanes>(boards: &Boards, open: &OpenCells<V>) -> V {
    let mut best_key = V::splat(0);
    for box_index in 0..9 {
        let band = box_index / 3;
        let stack = box_index % 3;
        // A key is the sum of a part that depends on the cell's row and a part that depends on its column.
        // Each line leaves out its triad in this box, so that no cell is counted twice.
        let open_in_box = sum(three!(|nth| open.by_row_and_stack[3 * band + nth][stack]));
        let row_parts = three!(|nth| {
            let row = 3 * band + nth;
            let triads = &open.by_row_and_stack[row];
            open_in_box.plus(sum(*triads)).minus(triads[stack]).plus(V::splat((9 * row) as u16))
        });
        let column_parts = three!(|nth| {
            let column = 3 * stack + nth;
            let triads = &open.by_column_and_band[column];
            sum(*triads).minus(triads[band]).plus(V::splat(column as u16))
        });
        let _ = three!(|row| three!(|column| {
            let after_first = load::<V>(boards, 3 * band + row, 3 * stack + column).without_lowest_bit();
            let has_two_candidates =
                after_first.without_lowest_bit().is_zero().without(after_first.is_zero());
            best_key = best_key.max(row_parts[row].plus(column_parts[column]) & has_two_candidates);
        }));
    }
    best_key
}
