//! Puzzles with one solution, from a seed.

use super::{Board, Shape, Solutions, Transform, solver::general};

/// Large puzzles keep a given rather than search long for the proof that it can go.
const MAX_STEPS_PER_PROOF: u64 = 100_000;
const MAX_STEPS_PER_GRID: u64 = 20_000_000;
/// The smallest boards have few puzzles that need search, and 4x4 has none.
const TRIES_AT_HARD: usize = 200;

/// How much a puzzle asks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles solve it, and many cells are given.
    Easy,
    /// Singles solve it, and would not with any given taken away.
    #[default]
    Medium,
    /// Singles do not solve it, where the shape has such puzzles.
    Hard,
}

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

    /// A number under `bound`, whatever the machine's word size.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A solved board.
    pub fn solved(&mut self, shape: Shape) -> Board {
        loop {
            let mut seeds = Board::from_fn(shape, |_| 0);
            for _ in 0..2 * shape.side() {
                let next = seeds.with(self.below(shape.cell_count()), self.below(shape.side()) as u8 + 1);
                seeds = if next.is_valid() { next } else { seeds };
            }
            // Of many solutions, only this solver finds the same one on every processor.
            if let Some(board) = general::solve(&seeds, &mut { MAX_STEPS_PER_GRID }).board() {
                return Transform::draw(shape, &mut |bound| self.below(bound)).apply(board);
            }
        }
    }

    /// A puzzle with exactly one solution.
    pub fn puzzle(&mut self, shape: Shape, difficulty: Difficulty) -> Board {
        let is_unique = |puzzle: &Board| {
            matches!(general::solve(puzzle, &mut { MAX_STEPS_PER_PROOF }), Solutions::One(_))
        };
        match difficulty {
            Difficulty::Easy => self.dig(
                shape,
                shape.cell_count() * if shape.side() <= 9 { 47 } else { 60 } / 100,
                general::yields_to_singles,
            ),
            Difficulty::Medium => self.dig(shape, 0, general::yields_to_singles),
            Difficulty::Hard => (1..TRIES_AT_HARD).fold(self.dig(shape, 0, is_unique), |puzzle, _| {
                match general::yields_to_singles(&puzzle) {
                    true => self.dig(shape, 0, is_unique),
                    false => puzzle,
                }
            }),
        }
    }

    /// Empties the cells of a solved board in a random order, wherever that leaves it `acceptable`.
    fn dig(&mut self, shape: Shape, fewest_givens: usize, acceptable: impl Fn(&Board) -> bool) -> Board {
        let (mut puzzle, mut givens) = (self.solved(shape), shape.cell_count());
        let mut cells: Vec<_> = (0..givens).collect();
        self.shuffle(&mut cells);
        for cell in cells {
            let emptier = puzzle.with(cell, 0);
            if givens > fewest_givens && acceptable(&emptier) {
                (puzzle, givens) = (emptier, givens - 1);
            }
        }
        puzzle
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::solve;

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
            assert_eq!(puzzles.each_ref().map(general::yields_to_singles), [true, true, false]);
            let givens = puzzles.map(|puzzle| puzzle.cells().iter().filter(|&&value| value != 0).count());
            assert!(givens[0] > givens[1]);
        }
    }
}
