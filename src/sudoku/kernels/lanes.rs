//! Sixteen 16-bit numbers that are worked on together, and the kernels' portable forms.

use std::ops::{BitAnd, BitOr};

use super::CELLS;

pub(super) const LANES: usize = 16;

/// One number for each lane, in memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Stored(pub [u16; LANES]);

/// The same in a register. A comparison gives all ones in the lanes where it holds.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn splat(value: u16) -> Self;
    fn load(from: &Stored) -> Self;
    fn store(self) -> Stored;
    fn without(self, bits: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// Bit `2 * lane` for each lane of a comparison that holds.
    fn which(self) -> u32;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.plus(Self::splat(u16::MAX))
    }
}

/// Plain arrays, which the compiler maps to whatever vectors the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable([u16; LANES]);

macro_rules! lane_by_lane {
    ($($name:ident = |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            let mut lane = 0;
            while lane < LANES {
                let ($a, $b) = (self.0[lane], other.0[lane]);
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
        least = |a, b| a.min(b);
        most = |a, b| a.max(b);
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
    fn which(self) -> u32 {
        self.0.iter().rev().fold(0, |set, &lane| set << 2 | u32::from(lane & 1))
    }
}

/// Gives each value a bit: a unit repeats nothing exactly if adding its bits equals or-ing them.
pub(super) fn is_valid(cells: &[u8; CELLS]) -> bool {
    let (mut sum, mut ored, mut columns) = (0, 0, [0; 9]);
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (column, &value) in row.iter().enumerate() {
                let bit = (1_u32 << (value & 15)) >> 1;
                sum += bit;
                in_row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            ored += in_row;
        }
        ored += boxes.iter().sum::<u32>();
    }
    3 * sum == ored + columns.iter().sum::<u32>()
}
