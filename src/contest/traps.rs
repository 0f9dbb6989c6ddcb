//! Generated tests for each kind of problem, built to fail the usual wrong programs.

use super::ProblemKind;
use crate::{
    format::{Layout, write_board},
    sudoku::{Board, Difficulty, Generator, Shape, Solutions, Unit, solve},
};

const PUZZLES_PER_EULER_TEST: usize = 10;

/// A sample's input, then those of the graded tests: at least `count`, and more if the traps need it.
pub(crate) fn generate_tests(
    kind: ProblemKind,
    (shape, difficulty): (Shape, Difficulty),
    count: usize,
    seed: u64,
) -> Vec<String> {
    let mut maker = Maker { random: Generator::new(seed), shape, difficulty };
    let tests = maker.tests(kind, count);
    tests.iter().map(|boards| write_input(kind, boards)).collect()
}

/// In the layout of the kind's classic problem.
fn write_input(kind: ProblemKind, boards: &[Board]) -> String {
    let lines = |board: &Board| {
        write_board(board, Layout::Line)
            .as_bytes()
            .chunks(board.shape().side())
            .map(|row| String::from_utf8_lossy(row).into_owned())
            .collect::<Vec<_>>()
    };
    let write = |(board, number): (&Board, usize)| match kind {
        _ if Shape::for_side(board.shape().side()) != Ok(board.shape()) => write_board(board, Layout::Grid),
        // Undrawn, it could as well be sixteen 4x4 boards.
        _ if board.shape().side() == 16 && board.cells().iter().all(|&value| value <= 4) => {
            write_board(board, Layout::Grid)
        }
        ProblemKind::Solve | ProblemKind::Solved => write_board(board, Layout::Rows),
        ProblemKind::Euler => format!("Grid {number:02}\n{}", lines(board).join("\n").replace('.', "0")),
        ProblemKind::Valid => {
            let list = |row: String| {
                format!("[{}]", row.chars().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(","))
            };
            format!("board = [{}]", lines(board).into_iter().map(list).collect::<Vec<_>>().join(","))
        }
    };
    boards.iter().zip(1..).map(|numbered| write(numbered) + "\n").collect()
}

struct Maker {
    random: Generator,
    shape: Shape,
    difficulty: Difficulty,
}

/// Which kinds of unit a board breaks: rows, columns, boxes.
fn broken(board: &Board) -> [bool; 3] {
    let conflicts = board.conflicts();
    let any = |is: fn(&Unit) -> bool| conflicts.iter().any(|conflict| is(&conflict.unit));
    [
        any(|unit| matches!(unit, Unit::Row(_))),
        any(|unit| matches!(unit, Unit::Column(_))),
        any(|unit| matches!(unit, Unit::Box(_))),
    ]
}

impl Maker {
    fn tests(&mut self, kind: ProblemKind, count: usize) -> Vec<Vec<Board>> {
        let mut graded: Vec<_> = match kind {
            ProblemKind::Solved => self.solved_traps(),
            ProblemKind::Valid => self.valid_traps(),
            ProblemKind::Solve | ProblemKind::Euler => Vec::new(),
        }
        .into_iter()
        .map(|board| vec![board])
        .collect();
        // As many that say yes as say no, so that neither is a good guess.
        while graded.len() < count
            || graded.iter().filter(|test| test[0].is_valid()).count() * 2 < graded.len()
        {
            graded.push(self.ordinary(kind, graded.len()));
        }
        self.random.shuffle(&mut graded);
        std::iter::once(self.ordinary(kind, 1)).chain(graded).collect()
    }

    fn ordinary(&mut self, kind: ProblemKind, nth: usize) -> Vec<Board> {
        match kind {
            ProblemKind::Solved => vec![self.random.solved(self.shape)],
            ProblemKind::Valid => vec![self.random.puzzle(self.shape, Difficulty::Easy)],
            ProblemKind::Solve if nth.is_multiple_of(2) => vec![self.needing_last_cell(|_, _| true)],
            ProblemKind::Solve => vec![self.random.puzzle(self.shape, self.difficulty)],
            ProblemKind::Euler => {
                let mut puzzles: Vec<_> = (2..PUZZLES_PER_EULER_TEST)
                    .map(|_| self.random.puzzle(self.shape, self.difficulty))
                    .collect();
                puzzles.push(puzzles[0].clone()); // it counts twice
                puzzles.push(self.needing_last_cell(|right, other| right.cells()[..3] != other.cells()[..3]));
                puzzles
            }
        }
    }

    fn until(&mut self, make: impl Fn(&mut Self) -> Option<Board>) -> Board {
        loop {
            if let Some(board) = make(self) {
                return board;
            }
        }
    }

    /// A puzzle whose last cell is given, and which has another solution without it, where a few tries find one.
    fn needing_last_cell(&mut self, matters: impl Fn(&Board, &Board) -> bool) -> Board {
        let last = self.shape.cell_count() - 1;
        let misleads = |puzzle: &Board| {
            let Solutions::One(right) = solve(puzzle) else { return false };
            let others = (1..=self.shape.side() as u8).filter(|&value| value != right.cells()[last]);
            others.into_iter().any(|value| {
                solve(&puzzle.with(last, value)).board().is_some_and(|other| matters(&right, other))
            })
        };
        let tries = if self.shape.side() <= 9 { 60 } else { 3 };
        let (mut random, first) = (self.random.clone(), self.random.puzzle(self.shape, self.difficulty));
        let candidates = std::iter::repeat_with(|| random.puzzle(self.shape, self.difficulty));
        let found = candidates.take(tries).find(|puzzle| puzzle.cells()[last] != 0 && misleads(puzzle));
        self.random = random;
        found.unwrap_or(first)
    }

    /// A solved board with its cells moved by `source`, which breaks exactly `kinds`.
    fn rearranged(&mut self, kinds: [bool; 3], source: impl Fn(usize) -> usize) -> Board {
        self.until(|maker| {
            let solved = maker.random.solved(maker.shape);
            Some(Board::from_fn(maker.shape, |cell| solved.cells()[source(cell)]))
                .filter(|board| broken(board) == kinds)
        })
    }

    fn solved_traps(&mut self) -> Vec<Board> {
        let (side, height, last) = (self.shape.side(), self.shape.box_rows(), self.shape.cell_count() - 1);
        let swap = |a: usize, b: usize| {
            move |index: usize| {
                if index == a {
                    b
                } else if index == b {
                    a
                } else {
                    index
                }
            }
        };
        let mut traps = vec![
            self.rearranged([true, false, false], swap(last, last - side)),
            self.rearranged([false, true, false], swap(last, last - 1)),
            // Every row, column and box keeps its sum.
            self.until(|maker| {
                let solved = maker.random.solved(maker.shape);
                let shifts = [(0, 1), (1, -1), (side, -1), (side + 1, 1)];
                let shift = |board: Board, (cell, by): (usize, i8)| {
                    let value = board.cells()[cell]
                        .checked_add_signed(by)
                        .filter(|value| (1..=side as u8).contains(value))?;
                    Some(board.with(cell, value))
                };
                shifts.into_iter().try_fold(solved, shift).filter(|board| !board.is_valid())
            }),
        ];
        // Latin squares whose bad boxes lie in two bands alone, so that no one box shows them all.
        let bands = side / height;
        for band in 0..bands.min(3) {
            let rows = swap(band * height, (band + 1) % bands * height);
            traps.push(self.rearranged([false, false, true], |cell| rows(cell / side) * side + cell % side));
        }
        let solved = self.random.solved(self.shape);
        traps.push(solved.with(last, solved.cells()[last] % side as u8 + 1));
        traps
    }

    /// A puzzle with one more value at `cell`, which makes it `wanted`.
    fn puzzle_with(&mut self, cell: impl Fn(&mut Self) -> usize, wanted: impl Fn(&Board) -> bool) -> Board {
        self.until(|maker| {
            let (solved, cell) = (maker.random.solved(maker.shape), cell(maker));
            let kept_percent = 30 + maker.random.below(if maker.shape.side() <= 9 { 15 } else { 50 });
            let puzzle = Board::from_fn(maker.shape, |index| {
                solved.cells()[index] * u8::from(maker.random.below(100) < kept_percent)
            });
            (1..=maker.shape.side() as u8).map(|value| puzzle.with(cell, value)).find(&wanted)
        })
    }

    fn valid_traps(&mut self) -> Vec<Board> {
        let (count, last) = (self.shape.cell_count(), self.shape.cell_count() - 1);
        let anywhere = move |maker: &mut Self| maker.random.below(count);
        let mut traps = vec![
            self.puzzle_with(anywhere, |board| broken(board) == [true, false, false]),
            self.puzzle_with(anywhere, |board| broken(board) == [false, true, false]),
            self.puzzle_with(|_| last, |board| !board.is_valid()),
            self.puzzle_with(anywhere, |board| board.is_valid() && solve(board) == Solutions::None),
            Board::from_fn(self.shape, |_| 0),
            self.random.solved(self.shape),
        ];
        for corner in [0, self.shape.side() - 1, last] {
            traps.push(self.puzzle_with(|_| corner, |board| broken(board) == [false, false, true]));
        }
        traps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        format::{ReadOptions, read_all},
        sudoku::corner_number,
    };

    fn graded(kind: ProblemKind, shape: Shape, count: usize, seed: u64) -> Vec<Vec<Board>> {
        let inputs = generate_tests(kind, (shape, Difficulty::Medium), count, seed);
        inputs[1..].iter().map(|input| read_all(input.as_bytes(), &ReadOptions::default()).unwrap()).collect()
    }

    fn breaks(board: &Board, checked: impl Fn(Unit) -> bool) -> bool {
        board.conflicts().iter().any(|conflict| checked(conflict.unit))
    }

    fn sums_agree(board: &Board) -> bool {
        let (shape, side) = (board.shape(), board.shape().side());
        let sum = |member: &dyn Fn(usize) -> bool| {
            (0..side * side)
                .filter(|&cell| member(cell))
                .map(|cell| usize::from(board.cells()[cell]))
                .sum::<usize>()
        };
        (0..side).all(|nth| {
            [
                sum(&|cell| cell / side == nth),
                sum(&|cell| cell % side == nth),
                sum(&|cell| shape.box_of(cell / side, cell % side) == nth),
            ] == [side * (side + 1) / 2; 3]
        })
    }

    #[test]
    fn the_usual_wrong_checkers_fail() {
        let shapes = [Shape::CLASSIC, Shape::CLASSIC, Shape::new(2, 3).unwrap()];
        for (kind, (shape, seed)) in [ProblemKind::Solved, ProblemKind::Valid]
            .into_iter()
            .flat_map(|kind| shapes.into_iter().zip(1..).map(move |case| (kind, case)))
        {
            let tests = graded(kind, shape, 1, seed);
            let right = |board: &Board| {
                if kind == ProblemKind::Solved { board.is_solved() } else { board.is_valid() }
            };
            let fails = |name: &str, program: &dyn Fn(&Board) -> bool| {
                assert!(
                    tests.iter().any(|test| program(&test[0]) != right(&test[0])),
                    "{name} passes {kind:?} {shape}, seed {seed}"
                );
            };
            fails("always yes", &|_| true);
            fails("always no", &|_| false);
            fails("sums only", &sums_agree);
            fails("rows and columns only", &|board| !breaks(board, |unit| !matches!(unit, Unit::Box(_))));
            fails("no rows", &|board| !breaks(board, |unit| !matches!(unit, Unit::Row(_))));
            fails("no columns", &|board| !breaks(board, |unit| !matches!(unit, Unit::Column(_))));
            fails("last cell unread", &|board| board.with(shape.cell_count() - 1, 0).is_valid());
            for only in 1..=shape.side() as u8 {
                fails("one box only", &|board| {
                    !breaks(board, |unit| !matches!(unit, Unit::Box(number) if number != only))
                });
            }
            if kind == ProblemKind::Valid {
                fails("solvable", &|board| solve(board) != Solutions::None);
            }
        }
    }

    #[test]
    fn the_empty_board_reads_back_at_every_shape() {
        for shape in Shape::all() {
            let empty = vec![Board::from_fn(shape, |_| 0)];
            for kind in [ProblemKind::Valid, ProblemKind::Solve] {
                assert_eq!(
                    read_all(write_input(kind, &empty).as_bytes(), &ReadOptions::default()).as_ref(),
                    Ok(&empty)
                );
            }
        }
    }

    #[test]
    fn solvers_that_skip_the_last_cell_or_a_repeated_puzzle_can_go_wrong() {
        let puzzle = &graded(ProblemKind::Solve, Shape::CLASSIC, 1, 1)[0][0];
        assert!(matches!(
            (solve(puzzle), solve(&puzzle.with(80, 0))),
            (Solutions::One(_), Solutions::Many(_))
        ));
        let list = &graded(ProblemKind::Euler, Shape::CLASSIC, 1, 1)[0];
        assert_eq!(list.iter().filter(|&puzzle| *puzzle == list[0]).count(), 2);
        let corners: std::collections::HashSet<_> =
            (1..=9).filter_map(|value| solve(&list[9].with(80, value)).board().map(corner_number)).collect();
        assert!(corners.len() > 1);
    }
}
