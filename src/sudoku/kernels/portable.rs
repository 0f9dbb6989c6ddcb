//! The kernels in plain Rust, for any processor.

use std::ops::{BitAnd, BitOr};

use super::{
    CELLS,
    lanes::{LANES, Lanes, Stored},
};

/// A plain array. The compiler maps it to whatever vector instructions the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable([u16; LANES]);

/// Defines methods that combine two vectors, each from what it does to one pair of lanes.
macro_rules! lane_by_lane {
    ($($name:ident = |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            let mut lane = 0;
            while lane < LANES {
                let $a = self.0[lane];
                let $b = other.0[lane];
                self.0[lane] = $result;
                lane += 1;
            }
            self
        }
    )*};
}

impl BitAnd for Portable {
    type Output = Self;
    lane_by_lane! { bitand = |a, b| a & b; }
}

impl BitOr for Portable {
    type Output = Self;
    lane_by_lane! { bitor = |a, b| a | b; }
}

impl Lanes for Portable {
    lane_by_lane! {
        without = |a, b| a & !b;
        plus = |a, b| a.wrapping_add(b);
        minus = |a, b| a.wrapping_sub(b);
        equals = |a, b| if a == b { u16::MAX } else { 0 };
        min = |a, b| a.min(b);
        max = |a, b| a.max(b);
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(from: &Stored) -> Self {
        Self(from.0)
    }

    #[inline(always)]
    fn store(self) -> Stored {
        Stored(self.0)
    }

    #[inline(always)]
    fn lane_set(self) -> u32 {
        self.0.iter().rev().fold(0, |set, &lane| set << 2 | u32::from(lane & 1))
    }
}

/// Gives each value a bit. A unit repeats nothing exactly if the sum of its bits equals their union.
///
/// A sum is never less than a union, so one comparison of the totals checks all 27 units. Each cell is in
/// three units, so the total of their sums is three times the sum of the cells.
pub(super) fn is_valid(cells: &[u8; CELLS]) -> bool {
    let mut sum_of_cells = 0;
    let mut sum_of_unions = 0;
    let mut column_unions = [0; 9];
    for band in cells.as_chunks::<27>().0 {
        let mut box_unions = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut row_union = 0;
            for (column, &value) in row.iter().enumerate() {
                // An empty cell gets no bit.
                let bit = (1_u32 << (value & 15)) >> 1;
                sum_of_cells += bit;
                row_union |= bit;
                column_unions[column] |= bit;
                box_unions[column / 3] |= bit;
            }
            sum_of_unions += row_union;
        }
        sum_of_unions += box_unions.iter().sum::<u32>();
    }
    3 * sum_of_cells == sum_of_unions + column_unions.iter().sum::<u32>()
}
