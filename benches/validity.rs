//! The 9x9 validity checker beside the textbook solution, on 1,000 solved boards and 1,000 puzzles.

use std::{collections::HashSet, hint::black_box};

use criterion::{Criterion, Throughput};
use sudoku_judge::sudoku::{Board, Difficulty, Generator, Shape};

/// The textbook solution, with a set for each row, column and box.
fn with_27_hash_sets(board: &Board) -> bool {
    let mut seen: [HashSet<u8>; 27] = Default::default();
    board.cells().iter().enumerate().filter(|&(_, &value)| value != 0).all(|(cell, &value)| {
        let row = cell / 9;
        let column = cell % 9;
        [row, 9 + column, 18 + row / 3 * 3 + column / 3].into_iter().all(|unit| seen[unit].insert(value))
    })
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut generator = Generator::new(1);
    let solved: Vec<_> = (0..1_000).map(|_| generator.solved(Shape::CLASSIC)).collect();
    let puzzles: Vec<_> = (0..1_000).map(|_| generator.puzzle(Shape::CLASSIC, Difficulty::Easy)).collect();
    for (name, boards) in [("solved boards", solved), ("puzzles", puzzles)] {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function("is_valid", |timer| {
            timer.iter(|| black_box(&boards).iter().filter(|board| board.is_valid()).count())
        });
        group.bench_function("27 hash sets", |timer| {
            timer.iter(|| black_box(&boards).iter().filter(|board| with_27_hash_sets(board)).count())
        });
    }
    criterion.final_summary();
}
