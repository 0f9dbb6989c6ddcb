//! The pool of puzzles that the tests are made of.

/// A place in the pool of distinct boards. No revision has a board twice.
pub type Board = usize;

pub const BOARD_COUNT: usize = 5;

const SOLUTIONS: [&str; BOARD_COUNT] =
    ["1234341221434321", "2143432112343412", "3412123443212143", "1324241331424231", "4321214334121234"];

/// A board's two editions have different solutions, but more givens in common than any two boards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Edition {
    First,
    Second,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Puzzle {
    pub board: Board,
    pub edition: Edition,
}

impl Puzzle {
    pub fn other_edition(self) -> Self {
        let edition = match self.edition {
            Edition::First => Edition::Second,
            Edition::Second => Edition::First,
        };
        Self { edition, ..self }
    }

    pub fn solution(self) -> String {
        let mut cells: Vec<_> = SOLUTIONS[self.board].chars().collect();
        if self.edition == Edition::Second {
            // These four cells hold two values crosswise, so the board stays solved.
            cells.swap(0, 2);
            cells.swap(4, 6);
        }
        cells.into_iter().collect()
    }

    /// Empties one cell of each row, which leaves one solution.
    pub fn givens(self) -> String {
        self.solution().char_indices().map(|(cell, value)| if cell % 5 == 0 { '.' } else { value }).collect()
    }

    pub fn givens_in_common(self, other: Self) -> usize {
        let (own, others) = (self.givens(), other.givens());
        own.chars().zip(others.chars()).filter(|&(own, other)| own != '.' && own == other).count()
    }
}
