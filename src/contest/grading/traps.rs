//! Generated tests for each kind of problem. A trap is a test that is built to fail a usual wrong program.

use crate::{
    contest::ProblemKind,
    format::{Layout, write_board},
    sudoku::{Board, Difficulty, Generator, Shape, Solutions, Unit, solve},
};

const PUZZLES_PER_EULER_TEST: usize = 10;

/// Returns the input of a sample, then the inputs of the graded tests: at least `count`, and more if the traps need it.
/// A text problem gets none.
pub(crate) fn generate_tests(
    kind: ProblemKind,
    shape: Shape,
    difficulty: Difficulty,
    count: usize,
    seed: u64,
) -> Vec<String> {
    let mut maker = TestMaker { random: Generator::new(seed), shape, difficulty };
    maker.random.reseed_for((kind, shape, difficulty));
    maker.tests(kind, count).iter().map(|boards| write_input(kind, boards)).collect()
}

fn write_input(kind: ProblemKind, boards: &[Board]) -> String {
    boards
        .iter()
        .zip(1..)
        .map(|(board, number)| write_in_classic_layout(kind, board, number) + "\n")
        .collect()
}

/// Writes `board` as the kind's classic problem does, unless it would not be read back the same.
fn write_in_classic_layout(kind: ProblemKind, board: &Board, number: usize) -> String {
    let side = board.shape().side();
    let has_unusual_boxes = Shape::for_side(side) != Ok(board.shape());
    let could_be_sixteen_4x4_boards = side == 16 && board.cells().iter().all(|&value| value <= 4);
    if has_unusual_boxes || could_be_sixteen_4x4_boards {
        return write_board(board, Layout::Grid);
    }
    let symbols: Vec<char> = write_board(board, Layout::Line).chars().collect();
    let rows = symbols.chunks(side);
    match kind {
        ProblemKind::Solve | ProblemKind::Solved | ProblemKind::Text => write_board(board, Layout::Rows),
        ProblemKind::Euler => {
            let lines: Vec<String> = rows.map(String::from_iter).collect();
            format!("Grid {number:02}\n{}", lines.join("\n").replace('.', "0"))
        }
        ProblemKind::Valid => {
            let lists = rows.map(|row| bracketed(row.iter().map(|symbol| format!("\"{symbol}\""))));
            format!("board = {}", bracketed(lists))
        }
    }
}

fn bracketed(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum UnitKind {
    Rows,
    Columns,
    Boxes,
}

/// Whether `board` has conflicts, and all of them are in this kind of unit.
fn breaks_only(board: &Board, kind: UnitKind) -> bool {
    let kind_of = |unit| match unit {
        Unit::Row(_) => UnitKind::Rows,
        Unit::Column(_) => UnitKind::Columns,
        Unit::Box(_) => UnitKind::Boxes,
    };
    let conflicts = board.conflicts();
    !conflicts.is_empty() && conflicts.iter().all(|conflict| kind_of(conflict.unit) == kind)
}

/// Maps `a` to `b`, `b` to `a`, and every other index to itself.
fn swap(a: usize, b: usize) -> impl Fn(usize) -> usize {
    move |index| match index {
        _ if index == a => b,
        _ if index == b => a,
        _ => index,
    }
}

struct TestMaker {
    random: Generator,
    shape: Shape,
    difficulty: Difficulty,
}

impl TestMaker {
    /// The boards of a sample, then those of each graded test.
    fn tests(&mut self, kind: ProblemKind, count: usize) -> Vec<Vec<Board>> {
        let traps = match kind {
            ProblemKind::Solved => self.solved_traps(),
            ProblemKind::Valid => self.valid_traps(),
            ProblemKind::Solve | ProblemKind::Euler => Vec::new(),
            ProblemKind::Text => return Vec::new(),
        };
        let mut graded: Vec<_> = traps.into_iter().map(|board| vec![board]).collect();
        // Most traps are answered no. Ordinary tests are answered yes, and are added until "always no" is
        // not a good guess either.
        let is_mostly_no =
            |tests: &[Vec<Board>]| tests.iter().filter(|test| test[0].is_valid()).count() * 2 < tests.len();
        while graded.len() < count || is_mostly_no(&graded) {
            graded.push(self.ordinary_test(kind, graded.len()));
        }
        self.random.shuffle(&mut graded);
        let sample = self.ordinary_test(kind, 1);
        std::iter::once(sample).chain(graded).collect()
    }

    fn ordinary_test(&mut self, kind: ProblemKind, index: usize) -> Vec<Board> {
        match kind {
            ProblemKind::Solved => vec![self.random.solved(self.shape)],
            ProblemKind::Valid => vec![self.random.puzzle(self.shape, Difficulty::Easy)],
            ProblemKind::Solve if index.is_multiple_of(2) => vec![self.puzzle_needing_last_cell(|_, _| true)],
            ProblemKind::Solve => vec![self.random.puzzle(self.shape, self.difficulty)],
            ProblemKind::Euler => self.euler_test(),
            ProblemKind::Text => Vec::new(),
        }
    }

    /// The last two puzzles are traps: a repeat, which counts twice, and one whose corner needs its last cell.
    fn euler_test(&mut self) -> Vec<Board> {
        let mut puzzles: Vec<_> = (0..PUZZLES_PER_EULER_TEST - 2)
            .map(|_| self.random.puzzle(self.shape, self.difficulty))
            .collect();
        puzzles.push(puzzles[0].clone());
        puzzles.push(self.puzzle_needing_last_cell(|right, other| right.cells()[..3] != other.cells()[..3]));
        puzzles
    }

    fn repeat_until_found(&mut self, attempt: impl Fn(&mut Self) -> Option<Board>) -> Board {
        loop {
            if let Some(board) = attempt(self) {
                return board;
            }
        }
    }

    /// A puzzle that a program gets wrong if it does not read the last cell: without that given, there is another
    /// solution that `differs` from the right one. If a few attempts find none, an ordinary puzzle is returned.
    fn puzzle_needing_last_cell(&mut self, differs: impl Fn(&Board, &Board) -> bool) -> Board {
        let last = self.shape.cell_count() - 1;
        let side = self.shape.side() as u8;
        let needs_last_cell = |puzzle: &Board| {
            let Solutions::One(right) = solve(puzzle) else { return false };
            let mut other_values = (1..=side).filter(|&value| value != right.cells()[last]);
            other_values.any(|value| {
                solve(&puzzle.with(last, value)).board().is_some_and(|other| differs(&right, other))
            })
        };
        let attempts = if side <= 9 { 60 } else { 3 };
        let mut first_attempt = None;
        for _ in 0..attempts {
            let puzzle = self.random.puzzle(self.shape, self.difficulty);
            if puzzle.cells()[last] != 0 && needs_last_cell(&puzzle) {
                return puzzle;
            }
            first_attempt.get_or_insert(puzzle);
        }
        first_attempt.unwrap_or_else(|| self.random.puzzle(self.shape, self.difficulty))
    }

    /// Full boards that are not solved.
    fn solved_traps(&mut self) -> Vec<Board> {
        let side = self.shape.side();
        let last = self.shape.cell_count() - 1;
        let mut traps = vec![
            self.rearranged_solution(UnitKind::Rows, swap(last, last - side)),
            self.rearranged_solution(UnitKind::Columns, swap(last, last - 1)),
            self.repeat_until_found(Self::wrong_board_with_right_sums),
        ];
        // Swapping two rows of different bands spoils the boxes of those bands only. So a program that
        // checks a single box, whichever it is, misses one of these.
        let band_height = self.shape.box_rows();
        let bands = side / band_height;
        for band in 0..bands.min(3) {
            let source_row = swap(band * band_height, (band + 1) % bands * band_height);
            traps.push(
                self.rearranged_solution(UnitKind::Boxes, |cell| {
                    source_row(cell / side) * side + cell % side
                }),
            );
        }
        let solved = self.random.solved(self.shape);
        let wrong_last_value = solved.cells()[last] % side as u8 + 1;
        traps.push(solved.with(last, wrong_last_value));
        traps
    }

    /// A board that takes each cell from the `source` cell of a solved one, and breaks only this kind of unit.
    fn rearranged_solution(&mut self, broken: UnitKind, source: impl Fn(usize) -> usize) -> Board {
        self.repeat_until_found(|maker| {
            let solved = maker.random.solved(maker.shape);
            let board = Board::from_fn(maker.shape, |cell| solved.cells()[source(cell)]);
            breaks_only(&board, broken).then_some(board)
        })
    }

    /// Moves the four values in a solved board's corner up and down, so that every row, column and box keeps its sum.
    /// Returns `None` if a value leaves the range, or the board is still solved.
    fn wrong_board_with_right_sums(&mut self) -> Option<Board> {
        let side = self.shape.side();
        let mut board = self.random.solved(self.shape);
        for (cell, change) in [(0, 1), (1, -1), (side, -1), (side + 1, 1)] {
            let value = board.cells()[cell].checked_add_signed(change)?;
            if !(1..=side as u8).contains(&value) {
                return None;
            }
            board = board.with(cell, value);
        }
        (!board.is_valid()).then_some(board)
    }

    /// Boards that are barely invalid, and boards that are valid though they may not look it.
    fn valid_traps(&mut self) -> Vec<Board> {
        let last = self.shape.cell_count() - 1;
        let mut traps = vec![
            self.puzzle_with_extra_value(None, |board| breaks_only(board, UnitKind::Rows)),
            self.puzzle_with_extra_value(None, |board| breaks_only(board, UnitKind::Columns)),
            self.puzzle_with_extra_value(Some(last), |board| !board.is_valid()),
            self.puzzle_with_extra_value(None, |board| board.is_valid() && solve(board) == Solutions::None),
            Board::from_fn(self.shape, |_| 0),
            self.random.solved(self.shape),
        ];
        for corner in [0, self.shape.side() - 1, last] {
            traps.push(
                self.puzzle_with_extra_value(Some(corner), |board| breaks_only(board, UnitKind::Boxes)),
            );
        }
        traps
    }

    /// Returns part of a solved board, plus a value at `cell` (or else at any cell) that makes the board pass `is_wanted`.
    fn puzzle_with_extra_value(&mut self, cell: Option<usize>, is_wanted: impl Fn(&Board) -> bool) -> Board {
        self.repeat_until_found(|Self { random, shape, .. }| {
            let solved = random.solved(*shape);
            let cell = cell.unwrap_or_else(|| random.below(shape.cell_count()));
            let kept_percent = 30 + random.below(if shape.side() <= 9 { 15 } else { 50 });
            let puzzle = Board::from_fn(*shape, |index| {
                if random.below(100) < kept_percent { solved.cells()[index] } else { 0 }
            });
            (1..=shape.side() as u8).map(|value| puzzle.with(cell, value)).find(&is_wanted)
        })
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
        let inputs = generate_tests(kind, shape, Difficulty::Medium, count, seed);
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
