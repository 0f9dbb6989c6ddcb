//! Hands a puzzle to CaDiCaL, which learns from its dead ends. The hardest large grids need that.
//!
//! There is a variable for each candidate of each open cell. Each cell takes exactly one value, and each value exactly
//! one cell of each house.

use super::{
    tally::{Stop, Tally},
    variant::narrow_without_guessing,
};
use crate::sudoku::{
    Board, SearchResult,
    budget::Steps,
    narrowing::{
        Model,
        values::{Values, each, is_settled, lowest, only},
    },
};

/// These costs make a step take about as long here as in the other searches.
const STEPS_PER_LEARNT_CLAUSE: u64 = 2_500;
const STEPS_PER_GIVEN_CLAUSE: u64 = 5;
/// Bounds the memory of the links' clauses. A link takes one literal for each pair of values.
const MAX_LITERALS_OF_LINKS: usize = 3_000_000;

/// Whether the model can be encoded. Narrowers, such as sums, have no encoding as clauses.
pub(super) fn can_solve(model: &Model) -> bool {
    model.narrowers.is_empty() && model.links.len() * model.shape.side().pow(2) <= MAX_LITERALS_OF_LINKS
}

pub(super) fn solve(model: &Model, steps: &mut Steps, first_solution: Option<Board>) -> SearchResult {
    let Some(candidates) = narrow_without_guessing(model, steps) else { return SearchResult::None };
    if !steps.has_some_left() {
        return Tally::new(first_solution).into_result(Err(Stop::OutOfSteps));
    }
    // These settings take the least time on hard 25x25 puzzles, the proof of uniqueness included.
    let solver = cadical::Solver::with_config("sat").unwrap_or_default();
    let mut formula = Formula { solver, candidates, side: model.shape.side() };
    formula.add_rules(model);
    steps.spend(STEPS_PER_GIVEN_CLAUSE * formula.solver.num_clauses() as u64);
    let mut tally = Tally::new(first_solution);
    formula.solver.set_callbacks(Some(Meter(steps)));
    let ending = formula.find_solutions(model, &mut tally);
    tally.into_result(ending)
}

struct Meter<'a>(&'a mut Steps);

impl cadical::Callbacks for Meter<'_> {
    fn terminate(&mut self) -> bool {
        !self.0.has_some_left()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.0.spend(STEPS_PER_LEARNT_CLAUSE);
    }
}

struct Formula<'a> {
    solver: cadical::Solver<Meter<'a>>,
    /// The candidates left after narrowing. They agree with the settled cells, so no clause needs to name a settled cell.
    candidates: Vec<Values>,
    side: usize,
}

impl Formula<'_> {
    fn open_values(&self, cell: usize) -> Values {
        if is_settled(self.candidates[cell]) { 0 } else { self.candidates[cell] }
    }

    fn variable(&self, cell: usize, value: i32) -> i32 {
        (cell * self.side) as i32 + value
    }

    /// Returns the variables for those of `values` that the cell may take.
    fn variables(&self, cell: usize, values: Values) -> Vec<i32> {
        each(self.open_values(cell) & values).map(|value| self.variable(cell, value)).collect()
    }

    fn add_rules(&mut self, model: &Model) {
        for cell in 0..self.candidates.len() {
            let own = self.variables(cell, Values::MAX);
            for (place, &one) in own.iter().enumerate() {
                own[..place].iter().for_each(|&other| self.solver.add_clause([-one, -other]));
            }
            self.add_at_least_one(own);
            for &peer in model.peers.of(cell).iter().filter(|&&peer| peer < cell) {
                for value in each(self.open_values(cell) & self.open_values(peer)) {
                    self.solver.add_clause([-self.variable(cell, value), -self.variable(peer, value)]);
                }
            }
        }
        for house in &model.houses {
            for value in 1..=self.side as i32 {
                self.add_at_least_one(
                    house.iter().flat_map(|&cell| self.variables(cell, only(value))).collect(),
                );
            }
        }
        for (&(from, to), link) in &model.links {
            for value in each(self.open_values(from))
                .filter(|&value| self.open_values(to) & !link[value as usize] != 0)
                .collect::<Vec<_>>()
            {
                let left = self.variables(to, link[value as usize]);
                self.solver.add_clause(left.into_iter().chain([-self.variable(from, value)]));
            }
        }
    }

    /// Requires one of `variables` to be true. The list is empty if a settled cell already meets the requirement.
    fn add_at_least_one(&mut self, variables: Vec<i32>) {
        if !variables.is_empty() {
            self.solver.add_clause(variables);
        }
    }

    fn find_solutions(&mut self, model: &Model, tally: &mut Tally) -> Result<(), Stop> {
        loop {
            if let Some(known) = tally.first() {
                let taken = known
                    .cells()
                    .iter()
                    .enumerate()
                    .flat_map(|(cell, &value)| self.variables(cell, only(value.into())));
                let not_again: Vec<i32> = taken.map(|variable| -variable).collect();
                self.solver.add_clause(not_again);
            }
            if !self.solver.solve().ok_or(Stop::OutOfSteps)? {
                return Ok(());
            }
            let value_of = |cell: usize| {
                let is_taken = |&value: &i32| self.solver.value(self.variable(cell, value)) == Some(true);
                each(self.open_values(cell)).find(is_taken).unwrap_or(lowest(self.candidates[cell])) as u8
            };
            tally.add(Board::from_fn(model.shape, value_of))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::discriminant;

    use super::*;
    use crate::{
        sudoku::{Budget, Generator, Puzzle, Rule, Shape, search},
        testing::with_random_constraint,
    };

    fn by_sat(puzzle: &Puzzle, mut budget: Budget) -> Option<SearchResult> {
        budget.lend(0, u64::MAX, |steps| solve(&puzzle.model(steps), steps, None))
    }

    #[test]
    fn it_counts_as_the_other_searches_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut kinds = std::collections::HashSet::new();
        for seed in 0..200 {
            let solved = Generator::new(seed).solved(Shape::CLASSIC);
            let givens =
                Board::from_fn(Shape::CLASSIC, |cell| solved.cells()[cell] * u8::from(rng.u8(..10) < 4));
            let rule = [Rule::Whispers, Rule::Thermometer, Rule::Odd][seed as usize % 3];
            for puzzle in [with_random_constraint(&givens, rule, &mut rng), givens.into()] {
                let found = by_sat(&puzzle, Budget::default()).unwrap();
                assert_eq!(
                    discriminant(&found),
                    discriminant(&search(&puzzle, &mut Budget::default())),
                    "{puzzle:?}"
                );
                assert!(found.board().is_none_or(|board| puzzle.is_solved_by(board)));
                kinds.insert(discriminant(&found));
            }
        }
        assert_eq!(kinds.len(), 3);
    }

    #[test]
    fn it_stops_when_the_steps_run_out_or_the_caller_has_gone() {
        use std::sync::atomic::{AtomicU32, Ordering};

        static TIMES_ASKED: AtomicU32 = AtomicU32::new(0);
        let empty = Puzzle::from(Board::from_fn(Shape::for_side(16).unwrap(), |_| 0));
        let hangs_up_soon = || TIMES_ASKED.fetch_add(1, Ordering::Relaxed) >= 2;
        assert!(by_sat(&empty, Budget::default()).unwrap().is_decided());
        assert!(!by_sat(&empty, Budget::per_puzzle(100_000)).unwrap().is_decided());
        assert!(!by_sat(&empty, Budget::default().cancelled_by(hangs_up_soon)).unwrap().is_decided());
    }
}
