//! The fast checker and solver for 9x9 boards. Each has an AVX2 form, which is chosen at run time, and a
//! portable twin.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod lanes;
mod portable;
mod search;
mod survey;
mod sweep;
mod threes;

use super::{Board, Budget, SearchResult};

pub(super) const CELLS: usize = 81;

/// Which form of the kernels to run.
#[derive(Debug, Clone, Copy)]
pub(super) enum Kernels {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Available),
}

impl Kernels {
    #[inline]
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(available) = avx2::Available::detect() {
            return Self::Avx2(available);
        }
        Self::Portable
    }

    #[inline]
    pub fn is_valid(self, cells: &[u8; CELLS]) -> bool {
        match self {
            Self::Portable => portable::is_valid(cells),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(available) => available.is_valid(cells),
        }
    }

    /// Returns one result for each puzzle. A puzzle that is not 9x9, or takes many guesses, is left undecided.
    pub fn solve(self, puzzles: &[Board], budget: &mut Budget) -> Vec<SearchResult> {
        match self {
            Self::Portable => search::solve::<portable::Portable>(puzzles, budget),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(available) => available.solve(puzzles, budget),
        }
    }
}
