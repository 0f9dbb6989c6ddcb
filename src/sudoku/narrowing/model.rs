//! What the rules of a puzzle tell the solver. Cells are numbered here from 0, in reading order.

use std::collections::BTreeMap;

use super::{
    Equation, Peers,
    implied_sums::implied_sums,
    sum::Sum,
    values::{Values, only, span},
};
use crate::{
    limits::MAX_SIDE,
    sudoku::{Board, Position, Shape, Unit, budget::Steps},
};

/// For each value of one cell, the values that another cell may then take.
pub(in crate::sudoku) type Link = [Values; MAX_SIDE + 1];

/// A function that removes impossible candidates. It returns values that its cells must hold, or `None` at a dead
/// end. It may leave impossible candidates, but must fail if its cells are all settled and break its rule.
type Narrow = dyn Fn(&mut [Values]) -> Option<Values>;

pub(in crate::sudoku) struct Narrower {
    pub cells: Vec<usize>,
    pub narrow: Box<Narrow>,
    /// The approximate cost of one run.
    pub steps: u64,
    /// Whether the narrower follows from the others, and only speeds up the search.
    pub is_implied: bool,
}

pub(in crate::sudoku) struct Model {
    pub shape: Shape,
    pub candidates: Vec<Values>,
    pub peers: Peers,
    /// The groups of cells that hold every value once: rows first, then columns, then any boxes.
    pub houses: Vec<Vec<usize>>,
    /// The links, keyed by the cell that they start from and the cell that they narrow.
    pub links: BTreeMap<(usize, usize), Link>,
    pub narrowers: Vec<Narrower>,
    /// [`Self::finish`] turns the equations into narrowers, once all peers are known.
    equations: Vec<Equation>,
}

impl Model {
    /// Returns a model with only the classic rules.
    pub fn new(givens: &Board) -> Self {
        let shape = givens.shape();
        let candidates_of =
            |&given: &u8| if given == 0 { span(1, shape.side() as i32) } else { only(given.into()) };
        let mut model = Self {
            shape,
            candidates: givens.cells().iter().map(candidates_of).collect(),
            peers: Peers::none(shape.cell_count()),
            houses: Vec::new(),
            links: BTreeMap::new(),
            narrowers: Vec::new(),
            equations: Vec::new(),
        };
        for unit in Unit::all(shape) {
            model.add_group(unit.cells(shape).collect());
        }
        model
    }

    fn indices(&self, cells: &[Position]) -> Vec<usize> {
        cells.iter().map(|cell| cell.index(self.shape)).collect()
    }

    fn values(&self) -> impl Iterator<Item = i32> + use<> {
        1..=self.shape.side() as i32
    }

    pub fn restrict(&mut self, cell: Position, is_allowed: impl Fn(i32) -> bool) {
        self.candidates[cell.index(self.shape)] &=
            self.values().filter(|&value| is_allowed(value)).map(only).sum::<Values>();
    }

    pub fn add_distinct(&mut self, cells: &[Position]) {
        self.add_group(self.indices(cells));
    }

    fn add_group(&mut self, cells: Vec<usize>) {
        for (place, &cell) in cells.iter().enumerate() {
            for &earlier in &cells[..place] {
                self.peers.add(earlier, cell);
            }
        }
        if cells.len() == self.shape.side() {
            self.houses.push(cells);
        }
    }

    pub fn add_pair(&mut self, cells: [Position; 2], are_allowed: impl Fn(i32, i32) -> bool) {
        let [one, other] = cells.map(|cell| cell.index(self.shape));
        if one == other {
            return self.restrict(cells[0], |value| are_allowed(value, value));
        }
        if self.values().all(|value| !are_allowed(value, value)) {
            self.peers.add(one, other);
        }
        self.add_link(one, other, &are_allowed);
        self.add_link(other, one, |own, theirs| are_allowed(theirs, own));
    }

    fn add_link(&mut self, from: usize, to: usize, are_allowed: impl Fn(i32, i32) -> bool) {
        for own in self.values() {
            let left: Values = self.values().filter(|&theirs| are_allowed(own, theirs)).map(only).sum();
            self.links.entry((from, to)).or_insert([Values::MAX; _])[own as usize] &= left;
        }
    }

    pub fn add_equation(&mut self, terms: impl IntoIterator<Item = (Position, i32)>, total: i32) {
        let mut equation = Equation { total, ..Equation::default() };
        for (cell, weight) in terms {
            equation.add_term(cell.index(self.shape), weight);
        }
        self.equations.push(equation);
    }

    pub fn add_equal_sums(&mut self, one: &[Position], other: &[Position]) {
        let taken_away = other.iter().map(|&cell| (cell, -1));
        self.add_equation(one.iter().map(|&cell| (cell, 1)).chain(taken_away), 0);
    }

    pub fn add_narrower(
        &mut self,
        cells: &[Position],
        narrow: impl Fn(&mut [Values]) -> Option<Values> + 'static,
    ) {
        let steps = (cells.len() * cells.len().min(self.shape.side()) / 2).max(2);
        self.add_narrower_costing(steps, cells, narrow);
    }

    /// Adds a narrower that costs about `steps` for each run.
    pub fn add_narrower_costing(
        &mut self,
        steps: usize,
        cells: &[Position],
        narrow: impl Fn(&mut [Values]) -> Option<Values> + 'static,
    ) {
        let cells = self.indices(cells);
        self.narrowers.push(Narrower {
            cells,
            narrow: Box::new(narrow),
            steps: steps as u64,
            is_implied: false,
        });
    }

    /// Turns the equations into narrowers, and charges `steps` roughly what the whole model cost to build.
    pub fn finish(mut self, steps: &mut Steps) -> Self {
        let side = self.shape.side();
        let cell_count = self.candidates.len();
        steps.spend(
            (side * cell_count + 2 * side * self.links.len() + cell_count * self.equations.len() / 4) as u64,
        );
        let families = self.families_of_houses();
        self.peers.regions = families.get(2).cloned().unwrap_or_default();
        let implied = implied_sums(side, &families, &self.equations, &self.peers, steps);
        for (index, equation) in self.equations.iter().chain(&implied).enumerate() {
            let (cells, sum) = Sum::new(equation, &self.peers);
            self.narrowers.push(Narrower {
                steps: 2 + cells.len() as u64 / 2,
                cells,
                is_implied: index >= self.equations.len(),
                narrow: Box::new(move |cells| sum.narrow(cells)),
            });
        }
        self
    }

    /// The first few runs of houses that share no cell.
    fn families_of_houses(&self) -> Vec<Vec<Vec<usize>>> {
        const MAX_FAMILIES: usize = 6;
        let mut families: Vec<Vec<Vec<usize>>> = Vec::new();
        for house in &self.houses {
            match families.last_mut() {
                Some(family) if !family.iter().flatten().any(|cell| house.contains(cell)) => {
                    family.push(house.clone())
                }
                _ => families.push(vec![house.clone()]),
            }
        }
        families.truncate(MAX_FAMILIES);
        families
    }
}
