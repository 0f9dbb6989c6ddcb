//! Boards, their rules, the solver, the generator and the rating. Nothing here does I/O or reads a clock.
//!
//! ```
//! use sudoku_judge::sudoku::{Board, Shape, Solutions, solve};
//!
//! let cells = [1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 0, 0, 0, 4, 0];
//! let puzzle = Board::new(Shape::for_side(4)?, &cells)?;
//! assert!(puzzle.is_valid() && !puzzle.is_solved());
//! assert!(matches!(solve(&puzzle), Solutions::One(board) if board.is_solved()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod basis;
mod board;
mod budget;
mod constraints;
mod euler;
mod generator;
mod kernels;
mod narrowing;
mod position;
mod puzzle;
mod rating;
mod rules;
mod shape;
mod solutions;
mod solver;
mod transform;
mod unit;
mod variant_generator;

pub(crate) use basis::{Basis, Gaps, NoGrounds, SettersSolution};
pub use board::{Board, BoardError};
pub use budget::Budget;
pub use constraints::Violation;
pub(crate) use constraints::{Constraint, Constraints, Figure, Rule};
pub use euler::{EulerError, EulerFault, euler_sum};
pub(crate) use euler::{corner_number, euler_solutions};
pub use generator::Generator;
pub use position::Position;
pub use puzzle::Puzzle;
pub use rating::Difficulty;
pub(crate) use rating::{Rating, Step, Unrated, rate};
pub use rules::Conflict;
pub use shape::{Shape, ShapeError};
pub use solutions::{SearchResult, Solutions};
pub use solver::{search, solve, solve_all, solve_within};
pub(crate) use solver::{search_boards, search_puzzles};
pub(crate) use transform::Transform;
pub use unit::Unit;
pub(crate) use variant_generator::Variant;
