//! The solver for every shape.
//!
//! It places naked and hidden singles, then branches on the constraint (a cell, or a value in a unit)
//! with the fewest options for the number of dead ends it has caused. Restarts let those counts steer
//! the search from the top, so a sparse puzzle with a small contradiction is refuted at once.

use super::Solutions;
use crate::sudoku::{Board, Shape, Unit};

/// Marks a cell whose value has been taken from its peers; the bits below it are candidates.
const PLACED: u32 = 1 << 31;
const FIRST_RESTART_DEAD_ENDS: u64 = 64;

pub(in crate::sudoku) fn solve(puzzle: &Board, steps_left: &mut u64) -> Solutions {
    let mut search = Search::new(puzzle.shape(), steps_left);
    let Ok(start) = search.place_givens(puzzle) else { return Solutions::None };
    let mut patience = FIRST_RESTART_DEAD_ENDS;
    loop {
        search.dead_ends_left = patience;
        match search.explore(start.clone()) {
            Ok(()) => return search.first.map_or(Solutions::None, Solutions::One),
            Err(Stop::Second(first)) => return Solutions::Many(first),
            Err(Stop::OutOfSteps) => return Solutions::Undecided,
            Err(Stop::Restart) => patience += patience / 2,
        }
    }
}

/// Whether naked and hidden singles alone fill the board.
pub(in crate::sudoku) fn yields_to_singles(puzzle: &Board) -> bool {
    let placed = Search::new(puzzle.shape(), &mut 0).place_givens(puzzle);
    placed.is_ok_and(|cells| cells.iter().all(|cell| cell & PLACED != 0))
}

struct DeadEnd;

enum Stop {
    Second(Board),
    OutOfSteps,
    Restart,
}

struct Search<'a> {
    shape: Shape,
    side: usize,
    all_values: u32,
    /// The cells of each unit, `side` at a time.
    unit_cells: Vec<usize>,
    /// The units of each cell, a bit each.
    cell_units: Vec<u128>,
    /// Dead ends met in each cell, and for each value of each unit.
    cell_weights: Vec<u32>,
    value_weights: Vec<u32>,
    singles: Vec<usize>,
    changed_units: u128,
    first: Option<Board>,
    dead_ends_left: u64,
    steps_left: &'a mut u64,
}

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

impl<'a> Search<'a> {
    fn new(shape: Shape, steps_left: &'a mut u64) -> Self {
        let side = shape.side();
        let unit_cells: Vec<_> = Unit::all(shape).flat_map(|unit| unit.cells(shape)).collect();
        let mut cell_units = vec![0; side * side];
        for (nth, &cell) in unit_cells.iter().enumerate() {
            cell_units[cell] |= 1 << (nth / side);
        }
        Self {
            shape,
            side,
            all_values: (1 << side) - 1,
            unit_cells,
            cell_units,
            cell_weights: vec![1; side * side],
            value_weights: vec![1; 3 * side * side],
            singles: Vec::new(),
            changed_units: 0,
            first: None,
            dead_ends_left: 0,
            steps_left,
        }
    }

    fn place_givens(&mut self, puzzle: &Board) -> Result<Vec<u32>, DeadEnd> {
        let mut cells = vec![self.all_values; puzzle.cells().len()];
        for (cell, &value) in puzzle.cells().iter().enumerate().filter(|&(_, &value)| value != 0) {
            cells[cell] = 1 << (value - 1);
            self.singles.push(cell);
        }
        self.changed_units = (1 << (3 * self.side)) - 1;
        self.propagate(&mut cells).map(|()| cells)
    }

    fn spend(&mut self, steps: usize) {
        *self.steps_left = self.steps_left.saturating_sub(steps as u64);
    }

    /// Searches everything below `cells`. The stack is explicit, as a 25x25 search runs deep.
    fn explore(&mut self, cells: Vec<u32>) -> Result<(), Stop> {
        let mut open = vec![cells];
        while let Some(cells) = open.pop() {
            let Some((cell, value)) = self.choose(&cells) else {
                self.record(&cells)?;
                continue;
            };
            if *self.steps_left == 0 {
                return Err(Stop::OutOfSteps);
            }
            let without = cells[cell] & !value;
            for (mut branch, candidates) in [(cells.clone(), without), (cells, value)] {
                match self.narrow(&mut branch, cell, candidates).and_then(|()| self.propagate(&mut branch)) {
                    Ok(()) => open.push(branch),
                    Err(DeadEnd) => {
                        self.singles.clear();
                        self.changed_units = 0;
                        self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(Stop::Restart)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn record(&mut self, cells: &[u32]) -> Result<(), Stop> {
        let solution = Board::from_fn(self.shape, |cell| cells[cell].trailing_zeros() as u8 + 1);
        match self.first.take() {
            // A restart finds the first solution again.
            Some(first) if first != solution => Err(Stop::Second(first)),
            _ => {
                self.first = Some(solution);
                Ok(())
            }
        }
    }

    /// The cell and value to try next, or none if the board is full.
    fn choose(&mut self, cells: &[u32]) -> Option<(usize, u32)> {
        self.spend(4 * self.side);
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, &candidates) in cells.iter().enumerate().filter(|&(_, &bits)| bits & PLACED == 0) {
            let score = self.cell_weights[cell] as f32 / candidates.count_ones().pow(2) as f32;
            if score > best_score {
                (best, best_score) = (Some((cell, candidates & candidates.wrapping_neg())), score);
            }
        }
        for (unit, members) in self.unit_cells.chunks(self.side).enumerate() {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &cell in members {
                thrice |= twice & cells[cell];
                twice |= once & cells[cell];
                once |= cells[cell];
            }
            for value in bits((twice & !thrice & self.all_values).into()) {
                let score = self.value_weights[unit * self.side + value] as f32 / 4.0;
                if score > best_score {
                    let holder = members.iter().find(|&&cell| cells[cell] >> value & 1 == 1);
                    (best, best_score) = (holder.map(|&cell| (cell, 1 << value)), score);
                }
            }
        }
        best
    }

    fn narrow(&mut self, cells: &mut [u32], cell: usize, candidates: u32) -> Result<(), DeadEnd> {
        if candidates & self.all_values == 0 {
            self.cell_weights[cell] = self.cell_weights[cell].saturating_add(1);
            return Err(DeadEnd);
        }
        cells[cell] = candidates;
        self.changed_units |= self.cell_units[cell];
        if candidates.is_power_of_two() {
            self.singles.push(cell);
        }
        Ok(())
    }

    fn propagate(&mut self, cells: &mut [u32]) -> Result<(), DeadEnd> {
        loop {
            while let Some(cell) = self.singles.pop() {
                self.place(cells, cell)?;
            }
            let Some(unit) = bits(self.changed_units).next() else { return Ok(()) };
            self.changed_units &= !(1 << unit);
            self.find_hidden_singles(cells, unit)?;
        }
    }

    fn place(&mut self, cells: &mut [u32], cell: usize) -> Result<(), DeadEnd> {
        self.spend(3);
        let value = cells[cell] & self.all_values;
        cells[cell] |= PLACED;
        for unit in bits(self.cell_units[cell]) {
            for nth in unit * self.side..(unit + 1) * self.side {
                let peer = self.unit_cells[nth];
                if peer != cell && cells[peer] & value != 0 {
                    self.narrow(cells, peer, cells[peer] & !value)?;
                }
            }
        }
        Ok(())
    }

    fn find_hidden_singles(&mut self, cells: &mut [u32], unit: usize) -> Result<(), DeadEnd> {
        self.spend(1);
        let members = unit * self.side..(unit + 1) * self.side;
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &cell in &self.unit_cells[members.clone()] {
            twice |= once & cells[cell];
            once |= cells[cell];
            placed |= if cells[cell] & PLACED == 0 { 0 } else { cells[cell] };
        }
        if let Some(homeless) = bits((self.all_values & !once).into()).next() {
            let weight = &mut self.value_weights[unit * self.side + homeless];
            *weight = weight.saturating_add(1);
            return Err(DeadEnd);
        }
        let hidden = self.all_values & !twice & !placed;
        if hidden != 0 {
            for nth in members {
                let cell = self.unit_cells[nth];
                let needed = cells[cell] & hidden;
                if needed != 0 {
                    self.narrow(cells, cell, if needed.is_power_of_two() { needed } else { 0 })?;
                }
            }
        }
        Ok(())
    }
}
