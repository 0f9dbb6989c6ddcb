//! Helpers shared by the unit tests.

pub(crate) mod growth;
mod linear_readers;

use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed};

use crate::sudoku::{Board, Constraint, Figure, Position, Puzzle, Rule, Shape};

/// Runs the same `cases` every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(96), failure_persistence: None, ..Config::default() }
}

/// A well-formed puzzle with one random constraint of this rule.
pub(crate) fn with_random_constraint(givens: &Board, rule: Rule, rng: &mut Rng) -> Puzzle {
    let mut tries = (0..10_000).map(|_| random_constraint(rule, givens.shape(), rng));
    tries.find_map(|constraint| Puzzle::new(givens.clone(), vec![constraint]).ok()).unwrap()
}

/// Returns a random constraint, which is often malformed.
fn random_constraint(rule: Rule, shape: Shape, rng: &mut Rng) -> Constraint {
    let side = shape.side();
    let line = |length: usize, rng: &mut Rng| {
        let mut cells = vec![Position::of_index(rng.usize(..shape.cell_count()), shape)];
        // The line may cross itself.
        while let Some(&last) = cells.last().filter(|_| cells.len() < length) {
            cells.extend(last.moved(rng.i32(-1..=1), rng.i32(-1..=1), side).filter(|&next| next != last));
        }
        cells
    };
    let cells = match rule.description().figure {
        Figure::WholeGrid => Vec::new(),
        Figure::OneCell => line(1, rng),
        Figure::TwoCells => line(2, rng),
        Figure::Area | Figure::Line => line(rng.usize(2..=side + 1), rng),
        Figure::RowOrColumn | Figure::Diagonal => line(1, rng)[0].ray(rng.i32(-1..=1), rng.i32(-1..=1), side),
    };
    let other_cells = match rule {
        Rule::Arrow => [line(1, rng), cells[..1].to_vec()][usize::from(rng.u8(..4) > 0)..].concat(),
        Rule::Clone => line(cells.len(), rng),
        _ => Vec::new(),
    };
    let highest = [3, side, 3 * side, side * side / 2][rng.usize(..4)] as u32;
    let numbers = (0..rng.usize(..=3)).map(|_| rng.u32(..=highest)).collect();
    Constraint { rule, cells, other_cells, numbers }
}
