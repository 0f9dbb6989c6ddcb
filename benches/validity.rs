//! The 9x9 validity checker beside the textbook solution, on 1,000 solved boards and 1,000 puzzles.

use std::{collections::HashSet, hint::black_box, time::Instant};

use sudoku_judge::sudoku::{Board, Difficulty, Generator, Shape};

const ROUNDS: usize = 501;

/// The textbook solution, with a set for each row, column and box.
fn with_27_hash_sets(board: &Board) -> bool {
    let mut seen: [HashSet<u8>; 27] = Default::default();
    board.cells().iter().enumerate().filter(|&(_, &value)| value != 0).all(|(cell, &value)| {
        let row = cell / 9;
        let column = cell % 9;
        [row, 9 + column, 18 + row / 3 * 3 + column / 3].into_iter().all(|unit| seen[unit].insert(value))
    })
}

/// The median of the rounds.
fn nanoseconds_a_board(boards: &[Board], is_valid: impl Fn(&Board) -> bool) -> f64 {
    let time_round = |_| {
        let started = Instant::now();
        assert!(black_box(boards).iter().all(&is_valid));
        started.elapsed()
    };
    let mut times: Vec<_> = (0..ROUNDS).map(time_round).collect();
    times.sort();
    times[ROUNDS / 2].as_nanos() as f64 / boards.len() as f64
}

fn main() {
    let mut generator = Generator::new(1);
    let solved: Vec<_> = (0..1_000).map(|_| generator.solved(Shape::CLASSIC)).collect();
    let puzzles: Vec<_> = (0..1_000).map(|_| generator.puzzle(Shape::CLASSIC, Difficulty::Easy)).collect();
    for (name, boards) in [("solved boards", solved), ("puzzles", puzzles)] {
        let own = nanoseconds_a_board(&boards, Board::is_valid);
        let textbook = nanoseconds_a_board(&boards, with_27_hash_sets);
        println!("{name}: {own:.1} ns; 27 hash sets take {:.0}x as long", textbook / own);
    }
}
