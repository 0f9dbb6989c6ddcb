//! Rates how long a person needs for a classic puzzle, by a model of one at work.
//!
//! The model always takes one of the easiest steps that are open. Finding a step costs more looks the more cells are
//! empty, and the fewer of them hold a value that has no other place in some row, column or box. The choice among
//! equal steps changes the sum, so the rating is the mean of several runs.

use std::fmt;

use itertools::Itertools;

use super::{Board, SearchResult, Shape, Unit};
use crate::limits::MAX_SIDE;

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
    let (givens, empty): (Vec<usize>, _) =
        (0..shape.cell_count()).partition(|&cell| puzzle.cells()[cell] != 0);
    let candidates = vec![(1 << shape.side()) - 1; shape.cell_count()];
    let mut start = Sheet { geometry: &Geometry::new(shape), solution, candidates, empty };
    givens.into_iter().for_each(|given| start.fill(given));

    let mut random = fastrand::Rng::with_seed(0);
    let run_count = RUNS_UP_TO_9X9 * 81 / shape.cell_count().max(81);
    let (mut looks, mut hardest_step) = (0.0, Step::BoxSingle);
    for _ in 0..run_count {
        let mut sheet = start.clone();
        while let empty_count @ 1.. = sheet.empty.len() {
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

const MAX_UNITS: usize = 3 * MAX_SIDE;

/// Which cells belong together.
struct Geometry {
    /// The cells of each row, then of each column, then of each box.
    units: Vec<Vec<usize>>,
    /// For each cell, the indexes in `units` of its row, its column and its box.
    units_of: Vec<[usize; 3]>,
    crossings: Vec<Crossing>,
}

/// Where a line passes through a box.
struct Crossing {
    shared: Vec<usize>,
    /// The other cells of the line, and of the box.
    rests: [Vec<usize>; 2],
}

impl Geometry {
    fn new(shape: Shape) -> Self {
        let side = shape.side();
        let units: Vec<Vec<usize>> = Unit::all(shape).map(|unit| unit.cells(shape).collect()).collect();
        let cells = (0..side).cartesian_product(0..side);
        let units_of: Vec<_> =
            cells.map(|(row, column)| [row, side + column, 2 * side + shape.box_of(row, column)]).collect();
        let mut crossings = Vec::new();
        for line in &units[..2 * side] {
            for shared in line.chunk_by(|&one, &next| units_of[one][2] == units_of[next][2]) {
                let rest =
                    |unit: &Vec<usize>| unit.iter().copied().filter(|cell| !shared.contains(cell)).collect();
                crossings.push(Crossing {
                    shared: shared.to_vec(),
                    rests: [line, &units[units_of[shared[0]][2]]].map(rest),
                });
            }
        }
        Self { units, units_of, crossings }
    }
}

/// A puzzle that is being solved.
#[derive(Clone)]
struct Sheet<'a> {
    geometry: &'a Geometry,
    solution: &'a Board,
    /// A bit for each value that a cell may hold. A cell that is filled has none.
    candidates: Vec<u32>,
    empty: Vec<usize>,
}

impl Sheet<'_> {
    /// The bit of the value that the cell has in the solution.
    fn value_of(&self, cell: usize) -> u32 {
        1 << (self.solution.cells()[cell] - 1)
    }

    fn fill(&mut self, cell: usize) {
        let value = self.value_of(cell);
        for unit in self.geometry.units_of[cell] {
            self.geometry.units[unit].iter().for_each(|&peer| self.candidates[peer] &= !value);
        }
        self.candidates[cell] = 0;
    }

    /// Fills one of the `count` empty cells for which `is_open` holds.
    fn fill_any(&mut self, count: usize, is_open: impl Fn(&Self, usize) -> bool, random: &mut fastrand::Rng) {
        // A `u32` is drawn, so that the word size does not change the rating.
        let chosen = random.u32(..count as u32) as usize;
        let place = self.empty.iter().positions(|&cell| is_open(self, cell)).nth(chosen).unwrap_or(0);
        let cell = self.empty.swap_remove(place);
        self.fill(cell);
    }

    /// Returns the step, and how many cells held a box single or a line single.
    fn take_easiest_step(&mut self, random: &mut fastrand::Rng) -> (Step, usize) {
        let repeated = self.values_with_several_places();
        let is_single_in = |sheet: &Self, cell: usize, kind: usize| {
            sheet.candidates[cell] & !repeated[sheet.geometry.units_of[cell][kind]] != 0
        };
        let is_box_single = |sheet: &Self, cell| is_single_in(sheet, cell, 2);
        let is_easy = |sheet: &Self, cell| {
            is_single_in(sheet, cell, 0) | is_single_in(sheet, cell, 1) | is_box_single(sheet, cell)
        };
        let box_count = self.empty.iter().filter(|&&cell| is_box_single(self, cell)).count();
        let easy_count = self.empty.iter().filter(|&&cell| is_easy(self, cell)).count();
        if box_count > 0 {
            self.fill_any(box_count, is_box_single, random);
            return (Step::BoxSingle, easy_count);
        }
        if easy_count > 0 {
            self.fill_any(easy_count, is_easy, random);
            return (Step::LineSingle, easy_count);
        }
        let is_naked_single = |sheet: &Self, cell: usize| sheet.candidates[cell].is_power_of_two();
        let naked_count = self.empty.iter().filter(|&&cell| is_naked_single(self, cell)).count();
        let step = if naked_count > 0 {
            self.fill_any(naked_count, is_naked_single, random);
            Step::NakedSingle
        } else if self.remove(self.ruled_out_by_locks()) {
            Step::LockedCandidates
        } else if self.remove(self.ruled_out_by_pairs()) {
            Step::Pair
        } else {
            let best = self.best_cells_to_be_told();
            self.fill_any(best.len(), |_, cell| best.contains(&cell), random);
            Step::Advanced
        };
        (step, 0)
    }

    /// Which cell is told changes the rating much, so the choice goes by what a disguise keeps: first the fewest
    /// candidates, then the most cells that lose the value, then the most candidates around.
    fn best_cells_to_be_told(&self) -> Vec<usize> {
        let with_fewest =
            self.empty.iter().copied().min_set_by_key(|&cell| self.candidates[cell].count_ones());
        with_fewest.into_iter().max_set_by_key(|&cell| {
            let units = self.geometry.units_of[cell].map(|unit| &self.geometry.units[unit]);
            let around = || units.into_iter().flatten().map(|&peer| self.candidates[peer]);
            let losing = around().filter(|values| values & self.value_of(cell) != 0).count();
            (losing, around().map(u32::count_ones).sum::<u32>())
        })
    }

    /// Returns those values for each unit.
    fn values_with_several_places(&self) -> [u32; MAX_UNITS] {
        let (mut once, mut twice) = ([0; MAX_UNITS], [0; MAX_UNITS]);
        for &cell in &self.empty {
            for unit in self.geometry.units_of[cell] {
                twice[unit] |= once[unit] & self.candidates[cell];
                once[unit] |= self.candidates[cell];
            }
        }
        twice
    }

    /// Takes these values from these cells, and returns whether any had them.
    fn remove(&mut self, ruled_out: Vec<(usize, u32)>) -> bool {
        let is_progress = ruled_out.iter().any(|&(cell, values)| self.candidates[cell] & values != 0);
        ruled_out.into_iter().for_each(|(cell, values)| self.candidates[cell] &= !values);
        is_progress
    }

    fn ruled_out_by_locks(&self) -> Vec<(usize, u32)> {
        let values_in =
            |cells: &[usize]| cells.iter().fold(0, |values, &cell| values | self.candidates[cell]);
        let mut ruled_out = Vec::new();
        for Crossing { shared, rests } in &self.geometry.crossings {
            // A value that only one of the two rests has must be in the shared cells, for the other unit's sake.
            let locked = values_in(shared) & (values_in(&rests[0]) ^ values_in(&rests[1]));
            if locked != 0 {
                ruled_out.extend(rests.iter().flatten().map(|&cell| (cell, locked)));
            }
        }
        ruled_out
    }

    fn ruled_out_by_pairs(&self) -> Vec<(usize, u32)> {
        let is_two = |values: u32| values.count_ones() == 2;
        let mut ruled_out = Vec::new();
        for unit in &self.geometry.units {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for values in unit.iter().map(|&cell| self.candidates[cell]) {
                (once, twice, thrice) = (once | values, twice | (once & values), thrice | (twice & values));
            }
            for (index, &first) in unit.iter().enumerate().filter(|&(_, &cell)| self.candidates[cell] != 0) {
                for &second in &unit[..index] {
                    let (own, others) = (self.candidates[first], self.candidates[second]);
                    let only_here = own & others & !thrice;
                    if own == others && is_two(own) {
                        ruled_out.extend(
                            unit.iter()
                                .filter(|&&cell| cell != first && cell != second)
                                .map(|&cell| (cell, own)),
                        );
                    } else if only_here != 0 && is_two(only_here) {
                        ruled_out.extend([(first, !only_here), (second, !only_here)]);
                    }
                }
            }
        }
        ruled_out
    }
}
