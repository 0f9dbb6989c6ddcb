//! Compares the solvers and checkers with brute force and with each other.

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
    for value in &mut cells {
        if random.u8(..100) >= kept_percent {
            *value = 0;
        }
    }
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
        assert_eq!(solve_within(&empty, &mut Budget::per_puzzle(10)), Solutions::Undecided);
        let mut shared = Budget::default().with_total(100_000);
        let answers: Vec<_> = (0..200).map(|_| solve_within(&empty, &mut shared)).collect();
        assert!(matches!(answers[0], Solutions::Many(_)));
        assert_eq!(answers[199], Solutions::Undecided);
    }
}

/// Puzzles with none, one and many solutions, that need few guesses and many.
fn classic_mixture(seed: u64) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(seed);
    let hard = crate::sudoku::Generator::new(seed).puzzle(Shape::CLASSIC, crate::sudoku::Difficulty::Hard);
    let mut puzzles: Vec<_> = (0..12).map(|_| hard.with(random.usize(..81), random.u8(..=9))).collect();
    puzzles.extend((0..12).map(|_| puzzle(Shape::CLASSIC, random.u64(..), random.u8(25..=100))));
    puzzles.push(hard);
    puzzles
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn both_forms_of_the_fast_solver_agree_with_the_general_one(seed: u64) {
        let puzzles = classic_mixture(seed);
        let expected: Vec<_> = puzzles.iter().map(|puzzle| Solutions::from(general::solve(puzzle, &mut { u64::MAX }))).collect();
        prop_assert!((0..3).all(|solutions| expected.iter().any(|found| count(found) == solutions)));
        let alone = puzzles.iter().flat_map(|puzzle| Kernels::best().solve(std::slice::from_ref(puzzle), &mut Budget::default()));
        let [portable, best] = [Kernels::Portable, Kernels::best()].map(|kernels| kernels.solve(&puzzles, &mut Budget::default()));
        prop_assert_eq!(&portable, &best);
        for ((found, expected), puzzle) in best.into_iter().chain(alone).zip(expected.iter().cycle()).zip(puzzles.iter().cycle()) {
            prop_assert_eq!(count(&found.clone().into()), count(expected));
            prop_assert!(found.board().is_none_or(|board| board.solves(puzzle)));
        }
    }
}

#[test]
fn both_forms_of_the_fast_checker_agree_with_the_general_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let empty = Board::classic([0; 81]);
    let pairs = (0..81 * 81).map(|pair| {
        empty.with(pair / 81, (pair % 11 % 9 + 1) as u8).with(pair % 81, (pair % 11 % 9 + 1) as u8)
    });
    let nines = (0..81 * 81).map(|pair| empty.with(pair / 81, 9).with(pair % 81, 9));
    let filled = (0..200).map(|seed| puzzle(Shape::CLASSIC, seed, random.u8(..=110)));
    for board in pairs.chain(nines).chain(filled) {
        let answers = [Kernels::Portable, Kernels::best()]
            .map(|kernels| kernels.is_valid(board.cells().try_into().unwrap()));
        assert_eq!(answers, [crate::sudoku::rules::is_valid_at_any_size(&board); 2], "{board:?}");
    }
}
