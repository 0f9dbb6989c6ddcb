//! Chooses where to guess.
//!
//! A choice is a cell with its candidates, or a value with its places in a house. The best choice is the one whose
//! options left the least work when they were tried before, and whose cells were most involved in dead ends.

use super::narrow::Culprit;
use crate::{
    limits::MAX_SIDE,
    sudoku::{
        budget::Steps,
        narrowing::{
            Model,
            values::{Values, each, is_settled},
        },
    },
};

// These numbers change only the speed. They were chosen by trial, on the puzzles of the benchmark.
const FIRST_SHARE: f32 = 0.05;
const SHARE_AT_DEAD_END: f32 = 0.01;
/// A guess cuts the remaining work far less than it cuts the number of ways to fill the cells.
const SOFTENING_POWER: f32 = 0.4;
const LEARNING_RATE: f32 = 0.05;
/// A value's places are chosen only if they are cheaper than the best cell's candidates by this factor.
const HANDICAP_OF_HOUSES: f32 = 1.2;
/// Old blame fades.
const DEAD_ENDS_PER_HALVING: u32 = 16_384;

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub value: i32,
}

pub(super) struct Guesser<'a> {
    model: &'a Model,
    /// For each value of each cell, a moving average of the share of the work that remains after guessing it.
    shares_left: Vec<[f32; MAX_SIDE + 1]>,
    /// For each cell, how much it has been involved in dead ends.
    blame: Vec<f32>,
    /// For each cell, a factor on the cost of its guesses, which falls as its blame rises.
    discounts: Vec<f32>,
    dead_ends: u32,
}

impl<'a> Guesser<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut blame = vec![1.0_f32; model.candidates.len()];
        let constrained = model
            .narrowers
            .iter()
            .flat_map(|narrower| &narrower.cells)
            .chain(model.links.keys().map(|(from, _)| from));
        constrained.for_each(|&cell| blame[cell] += 1.0);
        let discounts = blame.iter().map(|blame| blame.sqrt().recip()).collect();
        Self { model, shares_left: vec![[FIRST_SHARE; _]; blame.len()], blame, discounts, dead_ends: 0 }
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
    pub fn choose(&self, cells: &[Values], steps: &mut Steps) -> Option<Guess> {
        steps.spend((2 * self.model.houses.len()) as u64);
        let open = |cell: usize| {
            each(if is_settled(cells[cell]) { 0 } else { cells[cell] })
                .map(move |value| Guess { cell, value })
        };
        let cheapest = |options: &mut dyn Iterator<Item = Guess>| {
            options.min_by(|&a, &b| self.cost(a).total_cmp(&self.cost(b)))
        };
        let costs_of_cells = (0..cells.len())
            .filter(|&cell| !is_settled(cells[cell]))
            .map(|cell| (cell, open(cell).map(|guess| self.cost(guess)).sum::<f32>()));
        let (cell, cost) = costs_of_cells.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let mut best = cheapest(&mut open(cell));
        let mut cost_to_beat = cost / HANDICAP_OF_HOUSES;
        for house in &self.model.houses {
            let mut costs = [0.0; MAX_SIDE + 1];
            let mut open_values = 0;
            for guess in house.iter().flat_map(|&cell| open(cell)) {
                costs[guess.value as usize] += self.cost(guess);
                open_values |= 1 << guess.value;
            }
            for value in each(open_values) {
                if costs[value as usize] < cost_to_beat {
                    cost_to_beat = costs[value as usize];
                    best = cheapest(
                        &mut house.iter().flat_map(|&cell| open(cell)).filter(|guess| guess.value == value),
                    );
                }
            }
        }
        best
    }
}
