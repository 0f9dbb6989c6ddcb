//! The kernels in AVX2. All `unsafe` code of the crate is here.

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
use crate::sudoku::{Board, Budget, Solutions};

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

    pub(super) fn solve(self, puzzles: &[Board], budget: &mut Budget) -> Vec<Solutions> {
        #[target_feature(enable = "avx2")]
        fn solve(puzzles: &[Board], budget: &mut Budget) -> Vec<Solutions> {
            search::solve::<Avx2>(puzzles, budget)
        }
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { solve(puzzles, budget) }
    }
}

/// Private to this file, and named only in `Available::solve`, so its methods run only where AVX2 does.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! instructions {
    ($($name:ident = |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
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
        least = |a, b| _mm256_min_epu16(a, b);
        most = |a, b| _mm256_max_epu16(a, b);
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
    fn which(self) -> u32 {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        unsafe { _mm256_movemask_epi8(self.0) }.cast_unsigned() & 0x5555_5555
    }
}

/// A row is a byte a column, with a bit for each of the values 1 to 8 in the vector's low half and one for 9
/// in its high half. Two sets of cells repeat a value where their bytes share a bit, so rows are
/// compared with each other as they lie, and columns by shifting.
#[target_feature(enable = "avx2")]
fn is_valid(cells: &[u8; CELLS]) -> bool {
    let (and, or) = (|a, b| _mm256_and_si256(a, b), |a, b| _mm256_or_si256(a, b));
    let in_both_halves =
        |bytes: u128| _mm256_broadcastsi128_si256(_mm_set_epi64x((bytes >> 64) as i64, bytes as i64));
    let at = |columns: &[u32]| in_both_halves(columns.iter().map(|column| 0xff << (8 * column)).sum());
    let bit_of_value = _mm256_set_epi64x(0x0100, 0, 0x80, 0x4020_1008_0402_0100);
    // SAFETY: the slice is the 16 bytes that are read, and the load needs no alignment.
    let sixteen_from = |start: usize| unsafe { _mm_loadu_si128(cells[start..start + 16].as_ptr().cast()) };
    let row = |bytes| _mm256_shuffle_epi8(bit_of_value, _mm256_broadcastsi128_si256(bytes));
    let from = |start| row(sixteen_from(start));
    // Each gives the union of three sets, and what they repeat.
    let three = |a, b, c| (or(or(a, b), c), or(and(a, b), and(or(a, b), c)));
    let neighbours = |bits| three(bits, _mm256_srli_si256::<1>(bits), _mm256_srli_si256::<2>(bits));
    let across_boxes = |bits| three(bits, _mm256_srli_si256::<3>(bits), _mm256_srli_si256::<6>(bits)).1;

    // A repeat within a box is caught there, so a row needs checking only across boxes.
    let in_row = |bits| across_boxes(neighbours(bits).0);
    let band = |a, b, c| {
        let (union, in_columns) = three(a, b, c);
        [union, in_columns, neighbours(union).1, or(or(in_row(a), in_row(b)), in_row(c))]
    };

    // The last row is read from further back, to stay inside the board.
    let last = row(_mm_srli_si128::<7>(sixteen_from(CELLS - 16)));
    let (top, middle, bottom) = (
        band(from(0), from(9), from(18)),
        band(from(27), from(36), from(45)),
        band(from(54), from(63), last),
    );
    let in_any = |part: usize| or(or(top[part], middle[part]), bottom[part]);
    let (in_columns, in_boxes, in_rows) =
        (or(in_any(1), three(top[0], middle[0], bottom[0]).1), in_any(2), in_any(3));
    let repeats = or(
        or(and(in_columns, at(&[0, 1, 2, 3, 4, 5, 6, 7, 8])), and(in_boxes, at(&[0, 3, 6]))),
        and(in_rows, at(&[0])),
    );
    _mm256_testz_si256(repeats, repeats) == 1
}
