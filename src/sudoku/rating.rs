//! Rates how long a person needs for a classic puzzle, by a model of one at work.
//!
//! The model always takes one of the easiest steps that are open. Finding a step costs more looks the more cells are
//! empty, and the fewer of them hold a value that has no other place in some row, column or box. The choice among
//! equal steps changes the sum, so the rating is the mean of several runs.

use std::fmt;

use itertools::Itertools;

use super::{Board, SearchResult, Shape, Unit};

/// A larger board gets fewer runs, since each has more steps that even out.
const RUNS_UP_TO_9X9: usize = 32;
/// The ratings from which a 9x9 puzzle is medium and hard.
const MEDIUM_FROM: f64 = 150.0;
const HARD_FROM: f64 = 400.0;

/// How long a person needs for a puzzle, beside others of its size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Many easy steps are open all the way.
    Easy,
    /// The steps have to be searched for.
    #[default]
    Medium,
    /// Few steps are open, or they are harder than singles.
    Hard,
}

impl Difficulty {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// A way to make progress. The easiest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    /// A value has one place in a box.
    BoxSingle,
    /// A value has one place in a row or a column.
    LineSingle,
    /// A cell has one candidate.
    NakedSingle,
    /// A value's places in a box lie in one line, or its places in a line lie in one box.
    LockedCandidates,
    /// Two cells of a row, column or box must hold two values between them.
    Pair,
    /// Anything harder. The model is told the value of a cell with the fewest candidates.
    Advanced,
}

impl Step {
    pub fn word(self) -> &'static str {
        match self {
            Self::BoxSingle => "box-single",
            Self::LineSingle => "line-single",
            Self::NakedSingle => "naked-single",
            Self::LockedCandidates => "locked-candidates",
            Self::Pair => "pair",
            Self::Advanced => "advanced",
        }
    }

    /// How often the empty cells are looked through, until such a step is found.
    fn passes(self) -> f64 {
        match self {
            Self::BoxSingle | Self::LineSingle | Self::NakedSingle => 1.0,
            Self::LockedCandidates => 3.0,
            Self::Pair => 5.0,
            Self::Advanced => 15.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rating {
    /// How many looks at a cell the model needs, to a tenth.
    pub looks: f64,
    pub hardest_step: Step,
    pub difficulty: Difficulty,
}

/// Why a puzzle has no rating.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unrated {
    NoSolution,
    SeveralSolutions,
    Undecided,
}

impl fmt::Display for Unrated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "none",
            Self::SeveralSolutions => "many",
            Self::Undecided => "undecided",
        })
    }
}

/// `found` is the result of a search for the puzzle's solutions.
pub(crate) fn rate(puzzle: &Board, found: &SearchResult) -> Result<Rating, Unrated> {
    match found {
        SearchResult::One(solution) => Ok(rate_with_solution(puzzle, solution)),
        SearchResult::None => Err(Unrated::NoSolution),
        SearchResult::Many(_) => Err(Unrated::SeveralSolutions),
        SearchResult::AtLeastOne(_) | SearchResult::Undecided => Err(Unrated::Undecided),
    }
}

/// `solution` must be the puzzle's only one.
pub(super) fn rate_with_solution(puzzle: &Board, solution: &Board) -> Rating {
    let shape = puzzle.shape();
    let units: Vec<Vec<usize>> = Unit::all(shape).map(|unit| unit.cells(shape).collect()).collect();
    let mut start = Sheet {
        shape,
        units: &units,
        solution,
        candidates: vec![(1 << shape.side()) - 1; shape.cell_count()],
    };
    puzzle.cells().iter().positions(|&value| value != 0).for_each(|given| start.fill(given));

    let mut random = fastrand::Rng::with_seed(0);
    let run_count = RUNS_UP_TO_9X9 * 81 / shape.cell_count().max(81);
    let (mut looks, mut hardest_step) = (0.0, Step::BoxSingle);
    for _ in 0..run_count {
        let mut sheet = start.clone();
        while let empty_count @ 1.. = sheet.candidates.iter().filter(|&&values| values != 0).count() {
            let (step, easy_count) = sheet.take_easiest_step(&mut random);
            looks += step.passes() * empty_count as f64 / (1 + easy_count) as f64;
            hardest_step = hardest_step.max(step);
        }
    }
    let looks = (10.0 * looks / run_count as f64).round() / 10.0;
    Rating { looks, hardest_step, difficulty: difficulty_of(looks, shape) }
}

/// A level is relative to the board's size. Its bounds grow as the cube of the side.
fn difficulty_of(looks: f64, shape: Shape) -> Difficulty {
    match looks * 729.0 / shape.side().pow(3) as f64 {
        ..MEDIUM_FROM => Difficulty::Easy,
        MEDIUM_FROM..HARD_FROM => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}

/// A puzzle that is being solved.
#[derive(Clone)]
struct Sheet<'a> {
    shape: Shape,
    /// The cells of each row, then of each column, then of each box.
    units: &'a [Vec<usize>],
    solution: &'a Board,
    /// A bit for each value that a cell may hold. A cell that is filled has none.
    candidates: Vec<u32>,
}

impl<'a> Sheet<'a> {
    fn units_of(&self, cell: usize) -> [&'a [usize]; 3] {
        let side = self.shape.side();
        let (row, column) = (cell / side, cell % side);
        [row, side + column, 2 * side + self.shape.box_of(row, column)].map(|index| &self.units[index][..])
    }

    fn fill(&mut self, cell: usize) {
        let value = 1 << (self.solution.cells()[cell] - 1);
        for &peer in self.units_of(cell).into_iter().flatten() {
            self.candidates[peer] &= !value;
        }
        self.candidates[cell] = 0;
    }

    /// Returns the step, and how many cells held a box single or a line single.
    fn take_easiest_step(&mut self, random: &mut fastrand::Rng) -> (Step, usize) {
        let (lines, boxes) = self.units.split_at(2 * self.shape.side());
        let mut cells = Vec::with_capacity(self.candidates.len());
        self.add_singles(boxes, &mut cells);
        let box_count = cells.len();
        self.add_singles(lines, &mut cells);
        let easy_count = cells.len();
        let step = if box_count > 0 {
            cells.truncate(box_count);
            Step::BoxSingle
        } else if easy_count > 0 {
            Step::LineSingle
        } else {
            let counts = || self.candidates.iter().map(|values| values.count_ones());
            let fewest = counts().filter(|&count| count > 0).min();
            cells.extend(counts().positions(|count| Some(count) == fewest));
            match fewest {
                Some(1) => Step::NakedSingle,
                _ if self.remove(self.ruled_out_by_locks()) => return (Step::LockedCandidates, 0),
                _ if self.remove(self.ruled_out_by_pairs()) => return (Step::Pair, 0),
                _ => Step::Advanced,
            }
        };
        // A `u32` is drawn, so that the word size does not change the rating.
        self.fill(cells[random.u32(..cells.len() as u32) as usize]);
        (step, easy_count)
    }

    /// Adds the cells that hold a value which has no other place in one of `units`.
    fn add_singles(&self, units: &[Vec<usize>], cells: &mut Vec<usize>) {
        for unit in units {
            let (mut once, mut twice) = (0, 0);
            for &cell in unit {
                twice |= once & self.candidates[cell];
                once |= self.candidates[cell];
            }
            for &cell in if once == twice { &[][..] } else { unit } {
                if self.candidates[cell] & !twice != 0 && !cells.contains(&cell) {
                    cells.push(cell);
                }
            }
        }
    }

    /// Takes these values from these cells, and returns whether any had them.
    fn remove(&mut self, ruled_out: Vec<(usize, u32)>) -> bool {
        let is_progress = ruled_out.iter().any(|&(cell, values)| self.candidates[cell] & values != 0);
        ruled_out.into_iter().for_each(|(cell, values)| self.candidates[cell] &= !values);
        is_progress
    }

    fn values_in<'b>(&self, cells: impl IntoIterator<Item = &'b usize>) -> u32 {
        cells.into_iter().fold(0, |values, &cell| values | self.candidates[cell])
    }

    fn ruled_out_by_locks(&self) -> Vec<(usize, u32)> {
        let box_around = |cell: &usize| self.units_of(*cell)[2];
        let mut ruled_out = Vec::new();
        for line in &self.units[..2 * self.shape.side()] {
            for shared in line.chunk_by(|one, next| box_around(one)[0] == box_around(next)[0]) {
                let rests = [&line[..], box_around(&shared[0])]
                    .map(|unit| unit.iter().filter(|cell| !shared.contains(cell)));
                // A value that only one of the two rests has must be in the shared cells, for the other unit's sake.
                let [in_line, in_box] = rests.clone().map(|rest| self.values_in(rest));
                let locked = self.values_in(shared) & (in_line ^ in_box);
                if locked != 0 {
                    ruled_out.extend(rests.into_iter().flatten().map(|&cell| (cell, locked)));
                }
            }
        }
        ruled_out
    }

    fn ruled_out_by_pairs(&self) -> Vec<(usize, u32)> {
        let mut ruled_out = Vec::new();
        for unit in self.units {
            let empty: Vec<usize> = unit.iter().copied().filter(|&cell| self.candidates[cell] != 0).collect();
            for pair in empty.iter().array_combinations::<2>() {
                let others = || empty.iter().filter(|cell| !pair.contains(cell));
                let own = self.values_in(pair);
                let only_here = own & !self.values_in(others());
                if own.count_ones() == 2 {
                    ruled_out.extend(others().map(|&cell| (cell, own)));
                } else if only_here.count_ones() == 2 {
                    ruled_out.extend(pair.map(|&cell| (cell, !only_here)));
                }
            }
        }
        ruled_out
    }
}
