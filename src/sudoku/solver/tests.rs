use proptest::prelude::*;

use super::*;
use crate::{sudoku::Shape, testing::seeded};

/// Counts solutions up to two by trying every value in the first empty cell.
fn count_by_brute_force(shape: Shape, cells: &mut [u8]) -> usize {
    if !Board::new(shape, cells).unwrap().is_valid() {
        return 0;
    }
    let Some(empty) = cells.iter().position(|&value| value == 0) else { return 1 };
    let mut count = 0;
    for value in 1..=shape.side() as u8 {
        cells[empty] = value;
        count += if count < 2 { count_by_brute_force(shape, cells) } else { 0 };
    }
    cells[empty] = 0;
    count.min(2)
}

/// Some of a solved board's cells, and now and then a wrong one.
fn puzzle(shape: Shape, seed: u64, kept_percent: u8) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    let first_row = Board::from_fn(shape, |cell| u8::from(cell == seed as usize % shape.cell_count()));
    let mut cells = general::solve(&first_row, &mut 1_000_000).board().unwrap().cells().to_vec();
    cells.iter_mut().for_each(|value| *value *= u8::from(random.u8(..100) < kept_percent));
    if random.bool() {
        cells[random.usize(..shape.cell_count())] = random.u8(1..=shape.side() as u8);
    }
    Board::new(shape, &cells).unwrap()
}

fn count(solutions: &Solutions) -> usize {
    match solutions {
        Solutions::None => 0,
        Solutions::One(_) => 1,
        Solutions::Many(_) => 2,
        Solutions::Undecided => panic!("undecided"),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_solver_counts_as_brute_force_does(rows in 2..=3_usize, seed: u64, kept in 35..70_u8) {
        let puzzle = puzzle(Shape::new(rows, 5 - rows).unwrap(), seed, kept);
        let solutions = solve(&puzzle);
        prop_assert_eq!(count(&solutions), count_by_brute_force(puzzle.shape(), &mut puzzle.cells().to_vec()));
        prop_assert!(solutions.board().is_none_or(|board| board.solves(&puzzle)));
    }
}

#[test]
fn an_empty_board_of_any_shape_has_many_solutions() {
    for shape in Shape::all() {
        let solutions = solve(&Board::from_fn(shape, |_| 0));
        assert!(matches!(solutions, Solutions::Many(board) if board.is_solved()), "{shape}");
    }
}

#[test]
fn a_spent_budget_says_undecided_and_never_none() {
    for shape in [Shape::CLASSIC, Shape::new(4, 4).unwrap()] {
        let empty = Board::from_fn(shape, |_| 0);
        assert_eq!(solve_within(&empty, &mut Budget::a_puzzle(10)), Solutions::Undecided);
        let mut shared = Budget::default().in_all(100_000);
        let answers: Vec<_> = (0..200).map(|_| solve_within(&empty, &mut shared)).collect();
        assert!(matches!(answers[0], Solutions::Many(_)));
        assert_eq!(answers[199], Solutions::Undecided);
    }
}
