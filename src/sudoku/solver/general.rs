//! The solver for classic puzzles of every size.
//!
//! The solver first places singles. A naked single is a cell with one candidate, and a hidden single is a value with
//! one place in a unit. When no single is left, it guesses at a cell, or at a value in a unit, and prefers one that
//! has few options and has caused many dead ends.
//!
//! From time to time the search restarts and keeps its counts of dead ends. The counts then steer it from the first
//! guess on, so a sparse puzzle with a small contradiction is refuted at once.

use std::ops::Range;

use super::tally::{Stop, Tally};
use crate::sudoku::{Board, SearchResult, Shape, Unit};

/// The state of one cell. It has a bit for each value that the cell may still take, from the lowest bit
/// for 1, and it may have the [`PLACED`] bit.
type Candidates = u32;

/// Marks a cell whose value has been removed from the other cells of its units.
const PLACED: Candidates = 1 << 31;
const DEAD_ENDS_BEFORE_FIRST_RESTART: u64 = 64;
const UNITS_PER_CELL: usize = 3;

pub(in crate::sudoku) fn solve(puzzle: &Board, steps_left: &mut u64) -> SearchResult {
    let mut search = Search::new(puzzle.shape(), steps_left);
    let Ok(start) = search.place_givens(puzzle) else { return SearchResult::None };
    let mut dead_ends_allowed = DEAD_ENDS_BEFORE_FIRST_RESTART;
    loop {
        search.dead_ends_left = dead_ends_allowed;
        match search.explore(start.clone()) {
            Ok(()) => return search.tally.into_result(Ok(())),
            Err(Interruption::Stop(stop)) => return search.tally.into_result(Err(stop)),
            Err(Interruption::Restart) => dead_ends_allowed += dead_ends_allowed / 2,
        }
    }
}

/// Whether naked and hidden singles alone fill the board.
pub(in crate::sudoku) fn is_solved_by_singles(puzzle: &Board) -> bool {
    // The budget is checked only before a guess, so placing singles needs no steps.
    let mut steps_left = 0;
    let placed = Search::new(puzzle.shape(), &mut steps_left).place_givens(puzzle);
    placed.is_ok_and(|cells| cells.iter().all(|cell| cell & PLACED != 0))
}

struct DeadEnd;

enum Interruption {
    Stop(Stop),
    Restart,
}

struct Guess {
    cell: usize,
    value_bit: Candidates,
}

/// Units are numbered here from 0, in the order of [`Unit::all`].
struct Search<'a> {
    shape: Shape,
    side: usize,
    all_values: Candidates,
    /// The `side` cells of the first unit, then those of the second, and so on.
    unit_cells: Vec<usize>,
    /// For each cell, a bit for each unit that it is in.
    cell_units: Vec<u128>,
    /// For each cell, one more than the number of times that it has run out of candidates.
    cell_weights: Vec<u32>,
    /// For each value of each unit, one more than the number of times that it has run out of places.
    value_weights: Vec<u32>,
    /// The cells that have one candidate and are not placed yet.
    naked_singles: Vec<usize>,
    /// A bit for each unit that has changed since it was last searched for hidden singles.
    changed_units: u128,
    tally: Tally,
    dead_ends_left: u64,
    steps_left: &'a mut u64,
}

/// The indices of the bits of `set`, from the lowest.
fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl<'a> Search<'a> {
    fn new(shape: Shape, steps_left: &'a mut u64) -> Self {
        let side = shape.side();
        let unit_cells: Vec<_> = Unit::all(shape).flat_map(|unit| unit.cells(shape)).collect();
        let mut cell_units = vec![0; shape.cell_count()];
        for (index, &cell) in unit_cells.iter().enumerate() {
            let unit = index / side;
            cell_units[cell] |= 1 << unit;
        }
        Self {
            shape,
            side,
            all_values: (1 << side) - 1,
            unit_cells,
            cell_units,
            cell_weights: vec![1; shape.cell_count()],
            value_weights: vec![1; UNITS_PER_CELL * shape.cell_count()],
            naked_singles: Vec::new(),
            changed_units: 0,
            tally: Tally::new(None),
            dead_ends_left: 0,
            steps_left,
        }
    }

    fn place_givens(&mut self, puzzle: &Board) -> Result<Vec<Candidates>, DeadEnd> {
        let mut cells = vec![self.all_values; puzzle.cells().len()];
        for (cell, &value) in puzzle.cells().iter().enumerate() {
            if value != 0 {
                cells[cell] = 1 << (value - 1);
                self.naked_singles.push(cell);
            }
        }
        let unit_count = UNITS_PER_CELL * self.side;
        self.changed_units = (1 << unit_count) - 1;
        self.place_singles(&mut cells)?;
        Ok(cells)
    }

    fn spend(&mut self, steps: usize) {
        *self.steps_left = self.steps_left.saturating_sub(steps as u64);
    }

    /// Where the cells of `unit` are in `unit_cells`.
    #[inline]
    fn range_of(&self, unit: usize) -> Range<usize> {
        unit * self.side..(unit + 1) * self.side
    }

    /// Tries every way to fill `cells`. Uses a stack instead of recursion, since a 25x25 search runs deep.
    fn explore(&mut self, cells: Vec<Candidates>) -> Result<(), Interruption> {
        let mut branches = vec![cells];
        while let Some(cells) = branches.pop() {
            let Some(guess) = self.choose_guess(&cells) else {
                let solution = Board::from_fn(self.shape, |cell| cells[cell].trailing_zeros() as u8 + 1);
                self.tally.add(solution).map_err(Interruption::Stop)?;
                continue;
            };
            if *self.steps_left == 0 {
                return Err(Interruption::Stop(Stop::OutOfSteps));
            }
            let other_values = cells[guess.cell] & !guess.value_bit;
            // The branch in which the guess is right is pushed last, so that it is explored first.
            self.push_branch(&mut branches, cells.clone(), guess.cell, other_values)?;
            self.push_branch(&mut branches, cells, guess.cell, guess.value_bit)?;
        }
        Ok(())
    }

    /// Pushes the board in which `cell` has only these `candidates`, unless that is a dead end.
    #[inline]
    fn push_branch(
        &mut self,
        branches: &mut Vec<Vec<Candidates>>,
        mut cells: Vec<Candidates>,
        cell: usize,
        candidates: Candidates,
    ) -> Result<(), Interruption> {
        match self.narrow(&mut cells, cell, candidates).and_then(|()| self.place_singles(&mut cells)) {
            Ok(()) => branches.push(cells),
            Err(DeadEnd) => {
                self.naked_singles.clear();
                self.changed_units = 0;
                self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(Interruption::Restart)?;
            }
        }
        Ok(())
    }

    /// The guess with the best score, or `None` if the board is full. The score is the weight divided by
    /// the square of the number of options.
    fn choose_guess(&mut self, cells: &[Candidates]) -> Option<Guess> {
        // Scanning the cells costs `side` steps, and scanning each of the three kinds of unit costs as many.
        self.spend((UNITS_PER_CELL + 1) * self.side);
        let mut best = None;
        let mut best_score = 0.0;
        for (cell, &candidates) in cells.iter().enumerate() {
            if candidates & PLACED != 0 {
                continue;
            }
            let score = self.cell_weights[cell] as f32 / candidates.count_ones().pow(2) as f32;
            if score > best_score {
                let lowest_candidate = candidates & candidates.wrapping_neg();
                best = Some(Guess { cell, value_bit: lowest_candidate });
                best_score = score;
            }
        }
        for (unit, members) in self.unit_cells.chunks(self.side).enumerate() {
            for value in bits(self.values_with_two_places(cells, members).into()) {
                let score = self.value_weights[unit * self.side + value] as f32 / 4.0;
                if score > best_score {
                    let value_bit = 1 << value;
                    let first_place = members.iter().find(|&&cell| cells[cell] & value_bit != 0);
                    best = first_place.map(|&cell| Guess { cell, value_bit });
                    best_score = score;
                }
            }
        }
        best
    }

    #[inline]
    fn values_with_two_places(&self, cells: &[Candidates], members: &[usize]) -> Candidates {
        let mut seen_once = 0;
        let mut seen_twice = 0;
        let mut seen_thrice = 0;
        for &cell in members {
            seen_thrice |= seen_twice & cells[cell];
            seen_twice |= seen_once & cells[cell];
            seen_once |= cells[cell];
        }
        seen_twice & !seen_thrice & self.all_values
    }

    /// Leaves `cell` with only these `candidates`, and notes what has to be looked at because of it.
    fn narrow(
        &mut self,
        cells: &mut [Candidates],
        cell: usize,
        candidates: Candidates,
    ) -> Result<(), DeadEnd> {
        if candidates & self.all_values == 0 {
            self.cell_weights[cell] = self.cell_weights[cell].saturating_add(1);
            return Err(DeadEnd);
        }
        cells[cell] = candidates;
        self.changed_units |= self.cell_units[cell];
        if candidates.is_power_of_two() {
            self.naked_singles.push(cell);
        }
        Ok(())
    }

    /// Places naked and hidden singles until there are none left.
    fn place_singles(&mut self, cells: &mut [Candidates]) -> Result<(), DeadEnd> {
        loop {
            while let Some(cell) = self.naked_singles.pop() {
                self.place(cells, cell)?;
            }
            let Some(unit) = bits(self.changed_units).next() else { return Ok(()) };
            self.changed_units &= !(1 << unit);
            self.find_hidden_singles(cells, unit)?;
        }
    }

    /// Removes the only candidate of `cell` from the other cells of its units.
    fn place(&mut self, cells: &mut [Candidates], cell: usize) -> Result<(), DeadEnd> {
        self.spend(UNITS_PER_CELL);
        let value_bit = cells[cell] & self.all_values;
        cells[cell] |= PLACED;
        for unit in bits(self.cell_units[cell]) {
            for index in self.range_of(unit) {
                let peer = self.unit_cells[index];
                if peer != cell && cells[peer] & value_bit != 0 {
                    self.narrow(cells, peer, cells[peer] & !value_bit)?;
                }
            }
        }
        Ok(())
    }

    fn find_hidden_singles(&mut self, cells: &mut [Candidates], unit: usize) -> Result<(), DeadEnd> {
        self.spend(1);
        let mut seen_once = 0;
        let mut seen_twice = 0;
        let mut placed = 0;
        for &cell in &self.unit_cells[self.range_of(unit)] {
            seen_twice |= seen_once & cells[cell];
            seen_once |= cells[cell];
            placed |= if cells[cell] & PLACED == 0 { 0 } else { cells[cell] };
        }
        let values_with_no_place = self.all_values & !seen_once;
        if let Some(value) = bits(values_with_no_place.into()).next() {
            let weight = &mut self.value_weights[unit * self.side + value];
            *weight = weight.saturating_add(1);
            return Err(DeadEnd);
        }
        let hidden_singles = self.all_values & !seen_twice & !placed;
        if hidden_singles == 0 {
            return Ok(());
        }
        for index in self.range_of(unit) {
            let cell = self.unit_cells[index];
            let needed = cells[cell] & hidden_singles;
            if needed != 0 {
                // A cell that is the only place for two values can take neither, which is a dead end.
                let candidates = if needed.is_power_of_two() { needed } else { 0 };
                self.narrow(cells, cell, candidates)?;
            }
        }
        Ok(())
    }
}
