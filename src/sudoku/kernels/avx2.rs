//! The kernels in AVX2. All the kernels' `unsafe` code is here.

use std::{
    arch::x86_64::*,
    mem::transmute,
    ops::{BitAnd, BitOr},
};

use super::{
    CELLS,
    lanes::{Lanes, Stored},
    search,
};
use crate::sudoku::{Board, Budget, SearchResult};

/// Proof that this processor has AVX2.
#[derive(Debug, Clone, Copy)]
pub(in crate::sudoku) struct Available(());

impl Available {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn is_valid(self, cells: &[u8; CELLS]) -> bool {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { is_valid(cells) }
    }

    pub(super) fn solve(self, puzzles: &[Board], budget: &mut Budget) -> Vec<SearchResult> {
        #[target_feature(enable = "avx2")]
        fn solve(puzzles: &[Board], budget: &mut Budget) -> Vec<SearchResult> {
            search::solve::<Avx2>(puzzles, budget)
        }
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { solve(puzzles, budget) }
    }
}

/// This type is private to this file and is used only by `Available::solve`. So its methods run only on a
/// processor that has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Defines methods that combine two vectors, each with one instruction.
macro_rules! instructions {
    ($($name:ident = |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let $a = self.0;
            let $b = other.0;
            // SAFETY: an `Avx2` exists only where the processor has AVX2.
            Self(unsafe { $result })
        }
    )*};
}

impl BitAnd for Avx2 {
    type Output = Self;
    instructions! { bitand = |a, b| _mm256_and_si256(a, b); }
}

impl BitOr for Avx2 {
    type Output = Self;
    instructions! { bitor = |a, b| _mm256_or_si256(a, b); }
}

impl Lanes for Avx2 {
    instructions! {
        without = |a, b| _mm256_andnot_si256(b, a);
        plus = |a, b| _mm256_add_epi16(a, b);
        minus = |a, b| _mm256_sub_epi16(a, b);
        equals = |a, b| _mm256_cmpeq_epi16(a, b);
        min = |a, b| _mm256_min_epu16(a, b);
        max = |a, b| _mm256_max_epu16(a, b);
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::load(&Stored([value; _]))
    }

    #[inline(always)]
    fn load(from: &Stored) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; 16], __m256i>(from.0) })
    }

    #[inline(always)]
    fn store(self) -> Stored {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Stored(unsafe { transmute::<__m256i, [u16; 16]>(self.0) })
    }

    #[inline(always)]
    fn lane_set(self) -> u32 {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        let bit_per_byte = unsafe { _mm256_movemask_epi8(self.0) };
        // A lane is two bytes, so every other bit is dropped.
        bit_per_byte.cast_unsigned() & 0x5555_5555
    }
}

/// Three sets of values, taken together.
#[derive(Clone, Copy)]
struct Merged {
    union: __m256i,
    /// The values that are in more than one of the three.
    repeats: __m256i,
}

/// What three rows that share their boxes hold and repeat.
struct Band {
    /// The byte of each column holds that column's values, and those that it repeats.
    columns: Merged,
    /// The byte of each box's first column holds the values that stand in two columns of that box.
    box_repeats: __m256i,
    /// The first byte holds the values that one of the rows has in two boxes.
    row_repeats: __m256i,
}

/// Each row becomes a vector with one byte for each column. A byte is a set of values. Nine values need nine
/// bits, so the vector's low half has the bits for 1 to 8, and its high half has the bit for 9.
///
/// Two sets of cells repeat a value where their bytes share a bit. So rows are compared with each other as
/// they lie, and columns are compared by shifting the bytes. Bytes that mean nothing are masked at the end.
///
/// The helpers are closures because a closure inherits this function's AVX2 feature.
#[target_feature(enable = "avx2")]
fn is_valid(cells: &[u8; CELLS]) -> bool {
    let and = |a, b| _mm256_and_si256(a, b);
    let or = |a, b| _mm256_or_si256(a, b);
    let in_both_halves =
        |bytes: u128| _mm256_broadcastsi128_si256(_mm_set_epi64x((bytes >> 64) as i64, bytes as i64));
    let mask_of = |columns: &[u32]| in_both_halves(columns.iter().map(|column| 0xff << (8 * column)).sum());

    // The shuffle looks up each cell's value in this table of bytes.
    let bit_of_value = _mm256_set_epi64x(0x0100, 0, 0x80, 0x4020_1008_0402_0100);
    // SAFETY: the slice is the 16 bytes that are read, and the load needs no alignment.
    let sixteen_from = |start: usize| unsafe { _mm_loadu_si128(cells[start..start + 16].as_ptr().cast()) };
    let to_sets = |values| _mm256_shuffle_epi8(bit_of_value, _mm256_broadcastsi128_si256(values));
    let row = |index: usize| to_sets(sixteen_from(9 * index));
    // The last row is loaded from further back and then shifted, so that the load stays inside the board.
    let last_row = to_sets(_mm_srli_si128::<7>(sixteen_from(CELLS - 16)));

    let merge = |a, b, c| Merged { union: or(or(a, b), c), repeats: or(and(a, b), and(or(a, b), c)) };
    let merge_within_boxes = |sets| merge(sets, _mm256_srli_si256::<1>(sets), _mm256_srli_si256::<2>(sets));
    let merge_across_boxes = |sets| merge(sets, _mm256_srli_si256::<3>(sets), _mm256_srli_si256::<6>(sets));
    // A repeat inside one box is caught by that box's check, so a row is checked only across its boxes.
    let repeats_in_row = |sets| merge_across_boxes(merge_within_boxes(sets).union).repeats;
    let band = |a, b, c| {
        let columns = merge(a, b, c);
        let box_repeats = merge_within_boxes(columns.union).repeats;
        let row_repeats = or(or(repeats_in_row(a), repeats_in_row(b)), repeats_in_row(c));
        Band { columns, box_repeats, row_repeats }
    };
    let top = band(row(0), row(1), row(2));
    let middle = band(row(3), row(4), row(5));
    let bottom = band(row(6), row(7), last_row);

    let within_bands = or(or(top.columns.repeats, middle.columns.repeats), bottom.columns.repeats);
    let across_bands = merge(top.columns.union, middle.columns.union, bottom.columns.union).repeats;
    let in_columns = and(or(within_bands, across_bands), mask_of(&[0, 1, 2, 3, 4, 5, 6, 7, 8]));
    let in_boxes = and(or(or(top.box_repeats, middle.box_repeats), bottom.box_repeats), mask_of(&[0, 3, 6]));
    let in_rows = and(or(or(top.row_repeats, middle.row_repeats), bottom.row_repeats), mask_of(&[0]));
    let repeats = or(or(in_columns, in_boxes), in_rows);
    _mm256_testz_si256(repeats, repeats) == 1
}
