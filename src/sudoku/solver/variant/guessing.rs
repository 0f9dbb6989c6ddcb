//! Chooses where to guess.
//!
//! A choice is a cell with its candidates, or a value with its places in a house. The best choice is the one whose
//! options left the least work when they were tried before, and whose cells were most involved in dead ends.

use std::array::from_fn;

use super::{narrow::Culprit, wiring::Wiring};
use crate::{
    limits::MAX_SIDE,
    sudoku::{
        budget::Steps,
        narrowing::{
            Model,
            values::{Values, each, is_settled, only},
        },
    },
};

// These numbers change only the speed. They were chosen by trial, on the puzzles of the benchmark.
const FIRST_SHARE: f32 = 0.05;
const SHARE_AT_DEAD_END: f32 = 0.01;
/// A guess cuts the remaining work far less than it cuts the number of ways to fill the cells.
const SOFTENING_POWER: f32 = 0.3;
const LEARNING_RATE: f32 = 0.05;
/// A value's places are chosen only if they are cheaper than the best cell's candidates by this factor.
const HANDICAP_OF_HOUSES: f32 = 1.2;
/// Old blame fades.
const DEAD_ENDS_PER_HALVING: u32 = 16_384;

/// For each set of four bits, 1.0 where a bit is set.
const PRESENCE: [[f32; 4]; 16] = {
    let mut table = [[0.0; 4]; 16];
    let mut bits = 0;
    while bits < 16 {
        table[bits] = [(bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2 & 1) as f32, (bits >> 3) as f32];
        bits += 1;
    }
    table
};

/// A number for each value, and some to spare, so that they come in fours.
type ByValue = [f32; (MAX_SIDE + 1).next_multiple_of(4)];

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub value: i32,
}

pub(super) struct Guesser<'a> {
    model: &'a Model,
    wiring: &'a Wiring<'a>,
    /// For each value of each cell, a moving average of the share of the work that remains after guessing it.
    shares_left: Vec<ByValue>,
    /// For each cell, how much it has been involved in dead ends.
    blame: Vec<f32>,
    /// For each cell, a factor on the cost of its guesses, which falls as its blame rises.
    discounts: Vec<f32>,
    dead_ends: u32,
    /// For each value of each house, the cost of trying all its places. These are zero except within `choose`.
    costs_in_houses: Vec<ByValue>,
}

impl<'a> Guesser<'a> {
    pub fn new(model: &'a Model, wiring: &'a Wiring) -> Self {
        let mut blame = vec![1.0_f32; model.candidates.len()];
        let constrained = model
            .narrowers
            .iter()
            .flat_map(|narrower| &narrower.cells)
            .chain(model.links.keys().map(|(from, _)| from));
        constrained.for_each(|&cell| blame[cell] += 1.0);
        let discounts = blame.iter().map(|blame| blame.sqrt().recip()).collect();
        Self {
            model,
            wiring,
            costs_in_houses: vec![[0.0; _]; model.houses.len()],
            shares_left: vec![[FIRST_SHARE; _]; blame.len()],
            blame,
            discounts,
            dead_ends: 0,
        }
    }

    pub fn blame(&mut self, culprit: Culprit) {
        let cells = match &culprit {
            Culprit::Cell(cell) => std::slice::from_ref(cell),
            Culprit::Narrower(index) => &self.model.narrowers[*index].cells,
            Culprit::House => &[],
        };
        for &cell in cells {
            self.blame[cell] += 1.0 / cells.len() as f32;
            self.discounts[cell] = self.blame[cell].sqrt().recip();
        }
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(DEAD_ENDS_PER_HALVING) {
            for (blame, discount) in self.blame.iter_mut().zip(&mut self.discounts) {
                *blame = *blame / 2.0 + 0.5;
                *discount = blame.sqrt().recip();
            }
        }
    }

    /// Records how much `guess` narrowed the cells. `after` is `None` if the guess led to a dead end.
    pub fn note_effect(&mut self, guess: Guess, before: &[Values], after: Option<&[Values]>) {
        let share_of_ways = |after: &[Values]| -> f32 {
            let changed = before.iter().zip(after).filter(|(before, after)| before != after);
            changed.map(|(before, after)| after.count_ones() as f32 / before.count_ones() as f32).product()
        };
        let share = after.map_or(SHARE_AT_DEAD_END, |after| share_of_ways(after).powf(SOFTENING_POWER));
        let known = &mut self.shares_left[guess.cell][guess.value as usize];
        *known += (share - *known) * LEARNING_RATE;
    }

    fn cost(&self, Guess { cell, value }: Guess) -> f32 {
        self.shares_left[cell][value as usize] * self.discounts[cell]
    }

    /// Returns `None` if every cell is settled.
    pub fn choose(&mut self, cells: &[Values], steps: &mut Steps) -> Option<Guess> {
        steps.spend(self.model.houses.len() as u64);
        let open_cells = (0..cells.len()).filter(|&cell| !is_settled(cells[cell]));
        let costs_of_cells = open_cells.map(|cell| (cell, self.add_up_costs(cell, cells[cell])));
        let (cell, cost) = costs_of_cells.reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        let in_house = self.take_cheapest_in_a_house(cost / HANDICAP_OF_HOUSES);
        let by_cost = |a: &Guess, b: &Guess| self.cost(*a).total_cmp(&self.cost(*b));
        match in_house {
            None => each(cells[cell]).map(|value| Guess { cell, value }).min_by(by_cost),
            Some((house, value)) => {
                let places = house.iter().filter(|&&cell| cells[cell] & only(value) != 0);
                places.map(|&cell| Guess { cell, value }).min_by(by_cost)
            }
        }
    }

    /// Returns the cost of trying all of a cell's candidates, and adds the cost of each to the cell's houses. It works
    /// on four values at a time, which compiles to vector instructions.
    #[inline]
    fn add_up_costs(&mut self, cell: usize, candidates: Values) -> f32 {
        let add = |sums: &mut [f32; 4], costs: [f32; 4]| *sums = from_fn(|nth| sums[nth] + costs[nth]);
        let mut sums = [0.0; 4];
        let fours = &self.shares_left[cell].as_chunks::<4>().0[..=self.model.shape.side() / 4];
        for (four, shares) in fours.iter().enumerate() {
            let presence = PRESENCE[(candidates >> (4 * four)) as usize % 16];
            let costs = from_fn(|nth| presence[nth] * shares[nth] * self.discounts[cell]);
            add(&mut sums, costs);
            for &house in &self.wiring.neighbourhoods[cell].houses {
                add(&mut self.costs_in_houses[house].as_chunks_mut().0[four], costs);
            }
        }
        sums.iter().sum()
    }

    /// Returns the house and the value whose places cost least to try, if they cost less than `cost_to_beat`.
    fn take_cheapest_in_a_house(&mut self, mut cost_to_beat: f32) -> Option<(&'a [usize], i32)> {
        // Positive floats are ordered as their bits are. A placed value has no cost, which wraps to the last rank.
        let rank = |cost: f32| cost.to_bits().wrapping_sub(1);
        let mut cheapest = None;
        for (house, costs) in self.model.houses.iter().zip(&mut self.costs_in_houses) {
            for (value, &cost) in (1..).zip(&costs[1..=house.len()]) {
                if rank(cost) < rank(cost_to_beat) {
                    cost_to_beat = cost;
                    cheapest = Some((&house[..], value));
                }
            }
            costs.fill(0.0);
        }
        cheapest
    }
}
