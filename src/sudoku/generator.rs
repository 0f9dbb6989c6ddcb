//! Makes puzzles with one solution, from a seed.

use std::fmt;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{
    Board, SearchResult, Shape, Transform,
    rating::{Difficulty, rate_with_solution},
    solver::general,
};

/// A given stays if the proof that it can be removed takes longer than this, as it may in a large puzzle.
pub(super) const MAX_STEPS_PER_PROOF: u64 = 100_000;
const MAX_STEPS_PER_SOLVED_BOARD: u64 = 20_000_000;
/// The tries are limited because the smallest boards have few hard puzzles, and 4x4 has none.
const MAX_TRIES_PER_PUZZLE: usize = 200;
const EASY_GIVENS_PERCENT_UP_TO_9X9: usize = 47;
const EASY_GIVENS_PERCENT_ABOVE_9X9: usize = 60;

/// Makes boards. The same seed gives the same boards on every machine, within one release.
#[derive(Debug, Clone)]
pub struct Generator {
    random: fastrand::Rng,
}

impl Generator {
    /// A generator with this seed.
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed) }
    }

    /// Mixes `request` into the random state. Otherwise one seed would give an easy puzzle and a hard one the same
    /// solution, and whoever has seen one could answer the other.
    pub(crate) fn reseed_for(&mut self, request: impl fmt::Debug) {
        let hash = Sha256::digest(format!("{} {request:?}", self.random.u64(..)));
        self.random.seed(u64::from_le_bytes(std::array::from_fn(|index| hash[index])));
    }

    /// A random number under `bound`. It is drawn as a `u32`, so that the word size does not change it.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A solved board.
    pub fn solved(&mut self, shape: Shape) -> Board {
        loop {
            let start = self.scatter_values(shape);
            let mut steps_left = MAX_STEPS_PER_SOLVED_BOARD;
            // Where there are many solutions, only the general solver finds the same one on every processor.
            if let Some(board) = general::solve(&start, &mut steps_left).board() {
                return Transform::draw(shape, &mut |bound| self.below(bound)).apply(board);
            }
        }
    }

    /// A valid board with a few random values in it.
    pub(super) fn scatter_values(&mut self, shape: Shape) -> Board {
        let mut board = Board::from_fn(shape, |_| 0);
        for _ in 0..2 * shape.side() {
            let cell = self.below(shape.cell_count());
            let value = self.below(shape.side()) as u8 + 1;
            let changed = board.with(cell, value);
            if changed.is_valid() {
                board = changed;
            }
        }
        board
    }

    /// A puzzle with exactly one solution, which is rated as `difficulty` if the shape has such puzzles.
    pub fn puzzle(&mut self, shape: Shape, difficulty: Difficulty) -> Board {
        self.reseed_for((shape, difficulty));
        let mut tries_left = MAX_TRIES_PER_PUZZLE;
        loop {
            let solution = self.solved(shape);
            let mut puzzle = match difficulty {
                Difficulty::Easy => {
                    self.dig_out(solution.clone(), min_givens_when_easy(shape), general::is_solved_by_singles)
                }
                Difficulty::Medium => self.dig_out(solution.clone(), 0, general::is_solved_by_singles),
                Difficulty::Hard => self.dig_out(solution.clone(), 0, has_one_solution),
            };
            let mut rated = rate_with_solution(&puzzle, &solution).difficulty;
            while rated > difficulty {
                let empty: Vec<_> = puzzle.cells().iter().positions(|&value| value == 0).collect();
                let cell = empty[self.below(empty.len())];
                puzzle = puzzle.with(cell, solution.cells()[cell]);
                rated = rate_with_solution(&puzzle, &solution).difficulty;
            }
            tries_left -= 1;
            if rated == difficulty || tries_left == 0 {
                return puzzle;
            }
        }
    }

    /// Empties the cells of a solved board in a random order. A cell keeps its value if the puzzle would not
    /// be acceptable without it.
    pub(super) fn dig_out(
        &mut self,
        mut puzzle: Board,
        min_givens: usize,
        is_acceptable: impl Fn(&Board) -> bool,
    ) -> Board {
        let shape = puzzle.shape();
        let mut givens = shape.cell_count();
        let mut cells: Vec<_> = (0..shape.cell_count()).collect();
        self.shuffle(&mut cells);
        for cell in cells {
            let emptier = puzzle.with(cell, 0);
            if givens > min_givens && is_acceptable(&emptier) {
                puzzle = emptier;
                givens -= 1;
            }
        }
        puzzle
    }
}

pub(super) fn min_givens_when_easy(shape: Shape) -> usize {
    let percent =
        if shape.side() <= 9 { EASY_GIVENS_PERCENT_UP_TO_9X9 } else { EASY_GIVENS_PERCENT_ABOVE_9X9 };
    shape.cell_count() * percent / 100
}

fn has_one_solution(puzzle: &Board) -> bool {
    let mut steps_left = MAX_STEPS_PER_PROOF;
    matches!(general::solve(puzzle, &mut steps_left), SearchResult::One(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::{Solutions, solve};

    #[test]
    fn puzzles_are_unique_repeatable_and_as_hard_as_asked() {
        for shape in [Shape::new(3, 2).unwrap(), Shape::CLASSIC] {
            let make = |seed| {
                [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]
                    .map(|level| Generator::new(seed).puzzle(shape, level))
            };
            let puzzles = make(5);
            assert_eq!(puzzles, make(5));
            assert_ne!(puzzles[0], Generator::new(6).puzzle(shape, Difficulty::Easy));
            assert!(puzzles.iter().all(|puzzle| matches!(solve(puzzle), Solutions::One(_))));
            let level = |puzzle| rate_with_solution(puzzle, solve(puzzle).board().unwrap()).difficulty;
            assert_eq!(
                puzzles.each_ref().map(level),
                [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]
            );
            let givens = puzzles.map(|puzzle| puzzle.cells().iter().filter(|&&value| value != 0).count());
            assert!(givens[0] > givens[1]);
        }
    }
}
