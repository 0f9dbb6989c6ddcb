//! A vector of sixteen 16-bit numbers that are worked on together. Each number is a lane.

use std::ops::{BitAnd, BitOr};

use super::CELLS;

pub(super) const LANES: usize = 16;
/// A lane holds a cell's candidates as nine bits, with the lowest for the value 1.
pub(super) const ALL_VALUES: u16 = 0x1ff;

/// Sixteen boards, one in each lane, with a vector for each cell.
pub(super) type Boards = [Stored; CELLS];

/// A vector in memory, where its lanes can be read and written one by one.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Stored(pub [u16; LANES]);

/// A vector in a register. A comparison gives all ones in the lanes where it holds, and zero in the others.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// A vector with `value` in every lane.
    fn splat(value: u16) -> Self;
    fn load(from: &Stored) -> Self;
    fn store(self) -> Stored;
    /// Clears the bits that are set in `bits`.
    fn without(self, bits: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The lanes in which a comparison holds, as a set that has the bit `2 * lane` for each of them.
    fn lane_set(self) -> u32;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.plus(Self::splat(u16::MAX))
    }
}
