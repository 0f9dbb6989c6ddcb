//! Takes candidates away until no rule takes any more.

use std::collections::VecDeque;

use super::wiring::Wiring;
use crate::{
    limits::MAX_SIDE,
    sudoku::{
        budget::Steps,
        narrowing::{
            Model,
            values::{Values, each, is_settled, span},
        },
    },
};

/// An implied narrower loses one credit for each run that changes nothing, and is dropped when it has none left.
const FIRST_CREDIT: i64 = 2_000;
const CREDIT_FOR_A_CHANGE: i64 = 10;
const CREDIT_FOR_A_DEAD_END: i64 = 200;

/// Where a dead end showed.
#[derive(Clone, Copy)]
pub(super) enum Culprit {
    Cell(usize),
    Narrower(usize),
    House,
}

type Outcome = Result<(), Culprit>;

/// A first-in, first-out queue that holds each item at most once.
struct Queue {
    items: VecDeque<usize>,
    has: Vec<bool>,
}

impl Queue {
    fn of_none(count: usize) -> Self {
        Self { items: VecDeque::new(), has: vec![false; count] }
    }

    #[inline]
    fn push(&mut self, item: usize) {
        if !std::mem::replace(&mut self.has[item], true) {
            self.items.push_back(item);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.items.pop_front().inspect(|&item| self.has[item] = false)
    }
}

pub(super) struct Narrowing<'a> {
    model: &'a Model,
    wiring: &'a Wiring<'a>,
    pub steps: &'a mut Steps,
    pub cells: Vec<Values>,
    changed_cells: Queue,
    changed_narrowers: Queue,
    changed_houses: Queue,
    changed_implied_narrowers: Queue,
    /// Each narrower's credit. See `FIRST_CREDIT`.
    credits: Vec<i64>,
    /// Each narrower's cells as it last left them, cached so that it need not run on the same cells again.
    last_results: Vec<Vec<Values>>,
}

impl<'a> Narrowing<'a> {
    pub fn new(model: &'a Model, wiring: &'a Wiring<'a>, steps: &'a mut Steps) -> Self {
        Self {
            model,
            wiring,
            steps,
            cells: model.candidates.clone(),
            changed_cells: Queue::of_none(model.candidates.len()),
            changed_narrowers: Queue::of_none(model.narrowers.len()),
            changed_houses: Queue::of_none(model.houses.len()),
            changed_implied_narrowers: Queue::of_none(model.narrowers.len()),
            credits: vec![FIRST_CREDIT; model.narrowers.len()],
            last_results: model.narrowers.iter().map(|narrower| vec![0; narrower.cells.len()]).collect(),
        }
    }

    pub fn start(&mut self) -> Outcome {
        if let Some(empty) = self.cells.iter().position(|&values| values == 0) {
            return Err(Culprit::Cell(empty));
        }
        // An equation whose terms cancel out has no cell to wake it.
        for (index, narrower) in
            self.model.narrowers.iter().enumerate().filter(|(_, one)| one.cells.is_empty())
        {
            (narrower.narrow)(&mut []).ok_or(Culprit::Narrower(index))?;
        }
        (0..self.cells.len()).for_each(|cell| self.changed_cells.push(cell));
        self.narrow_all()
    }

    /// Restricts `cell` to `values`, and narrows the rest. After a dead end, the caller must restore the
    /// cells to an earlier state.
    pub fn assume(&mut self, cell: usize, values: Values) -> Outcome {
        self.keep(cell, values).and_then(|()| self.narrow_all()).inspect_err(|_| {
            for queue in [
                &mut self.changed_cells,
                &mut self.changed_narrowers,
                &mut self.changed_houses,
                &mut self.changed_implied_narrowers,
            ] {
                while queue.pop().is_some() {}
            }
        })
    }

    /// Leaves `cell` only those of its candidates that are among `values`.
    #[inline]
    fn keep(&mut self, cell: usize, values: Values) -> Outcome {
        let left = self.cells[cell] & values;
        if left == self.cells[cell] {
            return Ok(());
        }
        if left == 0 {
            return Err(Culprit::Cell(cell));
        }
        self.cells[cell] = left;
        self.changed_cells.push(cell);
        Ok(())
    }

    /// Empties the queues, starting with the work that does most for its cost. If the steps run out, the
    /// cells may still break a rule.
    fn narrow_all(&mut self) -> Outcome {
        while self.steps.left > 0 {
            if let Some(cell) = self.changed_cells.pop() {
                self.pass_on_change(cell)?;
            } else if let Some(narrower) = self.changed_narrowers.pop() {
                self.run_narrower(narrower)?;
            } else if let Some(house) = self.changed_houses.pop() {
                self.narrow_house(house)?;
            } else if let Some(narrower) = self.changed_implied_narrowers.pop() {
                self.run_narrower(narrower)
                    .inspect_err(|_| self.credits[narrower] += CREDIT_FOR_A_DEAD_END)?;
                self.credits[narrower] +=
                    if self.changed_cells.items.is_empty() { -1 } else { CREDIT_FOR_A_CHANGE };
            } else {
                break;
            }
        }
        Ok(())
    }

    fn pass_on_change(&mut self, cell: usize) -> Outcome {
        let near = &self.wiring.neighbourhoods[cell];
        self.steps
            .spend(1 + (near.links.len() + near.narrowers.len() + near.implied_narrowers.len()) as u64 / 8);
        let values = self.cells[cell];
        if is_settled(values) {
            for &peer in self.model.peers.of(cell) {
                self.keep(peer, !values)?;
            }
        }
        for &(other, link) in &near.links {
            self.keep(other, each(values).fold(0, |left, value| left | link[value as usize]))?;
        }
        near.houses.iter().for_each(|&house| self.changed_houses.push(house));
        near.narrowers.iter().for_each(|&narrower| self.changed_narrowers.push(narrower));
        for &narrower in near.implied_narrowers.iter().filter(|&&narrower| self.credits[narrower] > 0) {
            self.changed_implied_narrowers.push(narrower);
        }
        Ok(())
    }

    /// Places each value that has one place in the house. If all of a value's places also lie in another house,
    /// removes the value from the rest of that house.
    fn narrow_house(&mut self, index: usize) -> Outcome {
        let house = &self.model.houses[index];
        let overlaps = &self.wiring.overlaps[index];
        self.steps.spend(1 + overlaps.len() as u64 / 2);
        let mut open = [0; MAX_SIDE];
        let mut seen_once = 0;
        let mut seen_twice = 0;
        let mut settled = 0;
        for (open, values) in open.iter_mut().zip(house.iter().map(|&cell| self.cells[cell])) {
            seen_twice |= seen_once & values;
            seen_once |= values;
            *open = if is_settled(values) { 0 } else { values };
            settled |= values ^ *open;
        }
        if seen_once != span(1, house.len() as i32) {
            return Err(Culprit::House);
        }
        let singles = seen_once & !seen_twice & !settled;
        if singles != 0 {
            for (&cell, own) in
                house.iter().zip(open.map(|values| values & singles)).filter(|&(_, own)| own != 0)
            {
                self.keep(cell, if is_settled(own) { own } else { 0 })?;
            }
            return Ok(());
        }
        for overlap in overlaps {
            let elsewhere = each(!overlap.places & ((1 << house.len()) - 1))
                .fold(0, |all, place| all | open[place as usize]);
            let confined = seen_twice & !elsewhere;
            if confined != 0 {
                overlap.rest_of_other.iter().try_for_each(|&cell| self.keep(cell, !confined))?;
            }
        }
        Ok(())
    }

    fn run_narrower(&mut self, index: usize) -> Outcome {
        let narrower = &self.model.narrowers[index];
        let own = &mut self.last_results[index];
        let mut is_as_it_was = true;
        for (own, &cell) in own.iter_mut().zip(&narrower.cells) {
            is_as_it_was &= std::mem::replace(own, self.cells[cell]) == self.cells[cell];
        }
        // If all the cells are settled, run again: the last run may have settled them without checking the result.
        if is_as_it_was && !own.iter().all(|&values| is_settled(values)) {
            return Ok(());
        }
        self.steps.spend(narrower.steps);
        let Some(needed) = (narrower.narrow)(own).filter(|_| !own.contains(&0)) else {
            own.fill(0);
            return Err(Culprit::Narrower(index));
        };
        for (place, &cell) in narrower.cells.iter().enumerate() {
            self.keep(cell, self.last_results[index][place])?;
        }
        each(needed).try_for_each(|value| self.make_room_for(1 << value, index))
    }

    /// Given that one of the narrower's cells must hold `value`, removes it from each cell that is
    /// a peer of all its places.
    fn make_room_for(&mut self, value: Values, narrower: usize) -> Outcome {
        let cells = &self.model.narrowers[narrower].cells;
        let places = cells
            .iter()
            .rev()
            .fold(0_u128, |places, &cell| places << 1 | u128::from(self.cells[cell] & value != 0));
        if places & places.wrapping_sub(1) == 0 {
            return self.keep(
                *cells.get(places.trailing_zeros() as usize).ok_or(Culprit::Narrower(narrower))?,
                value,
            );
        }
        let mut onlookers =
            self.wiring.onlookers[narrower].iter().filter(|onlooker| places & !onlooker.sees == 0);
        onlookers.try_for_each(|onlooker| self.keep(onlooker.cell, !value))
    }
}
