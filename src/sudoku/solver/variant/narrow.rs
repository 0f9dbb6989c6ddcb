//! Takes candidates away until no rule takes any more.

use super::{
    agenda::{Agenda, Task},
    queue::Queue,
    wiring::{Overlap, Wiring},
};
use crate::sudoku::{
    budget::Steps,
    narrowing::{
        Model,
        values::{Values, each, is_settled, span},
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

pub(super) struct Narrowing<'a> {
    model: &'a Model,
    wiring: &'a Wiring<'a>,
    pub steps: &'a mut Steps,
    pub cells: Vec<Values>,
    changed_cells: Queue,
    agenda: Agenda,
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
            agenda: Agenda::new(model),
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
            self.changed_cells.clear();
            self.agenda.clear();
        })
    }

    /// Leaves `cell` only those of its candidates that are among `values`.
    #[inline]
    fn keep(&mut self, cell: usize, values: Values) -> Outcome {
        let left = self.cells[cell] & values;
        if left == 0 {
            return Err(Culprit::Cell(cell));
        }
        self.changed_cells.push_if(left != self.cells[cell], cell);
        self.cells[cell] = left;
        Ok(())
    }

    /// Passes on each change, and does each task that falls due. If the steps run out, the cells may still break a rule.
    fn narrow_all(&mut self) -> Outcome {
        while self.steps.left > 0 {
            if let Some(cell) = self.changed_cells.pop() {
                self.pass_on_change(cell)?;
                continue;
            }
            match self.agenda.pop() {
                None => break,
                Some(Task::Narrower(index)) => self.run_narrower(index)?,
                Some(Task::House(index)) => self.narrow_house(index)?,
                Some(Task::ImpliedNarrower(index)) => self.run_on_credit(index)?,
            }
        }
        Ok(())
    }

    fn run_on_credit(&mut self, narrower: usize) -> Outcome {
        self.run_narrower(narrower).inspect_err(|_| self.credits[narrower] += CREDIT_FOR_A_DEAD_END)?;
        self.credits[narrower] += if self.changed_cells.is_empty() { -1 } else { CREDIT_FOR_A_CHANGE };
        if self.credits[narrower] <= 0 {
            self.agenda.drop_latest();
        }
        Ok(())
    }

    fn pass_on_change(&mut self, cell: usize) -> Outcome {
        let near = &self.wiring.neighbourhoods[cell];
        self.steps.spend(1 + (near.links.len() + near.narrower_count) as u64 / 8);
        let values = self.cells[cell];
        if is_settled(values) {
            for &peer in self.model.peers.of(cell) {
                self.keep(peer, !values)?;
            }
        }
        for &(other, link) in &near.links {
            self.keep(other, each(values).fold(0, |left, value| left | link[value as usize]))?;
        }
        self.agenda.add_tasks_of(cell);
        Ok(())
    }

    /// Places each value that has one place in the house. Locked candidates would cost more time than they save.
    fn narrow_house(&mut self, index: usize) -> Outcome {
        let house = &self.model.houses[index];
        self.steps.spend(1 + house.len() as u64 / 4);
        self.place_singles(span(1, house.len() as i32), house, Culprit::House).map(drop)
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
        if needed == 0 {
            return Ok(());
        }
        let unplaced = self.place_singles(needed, &narrower.cells, Culprit::Narrower(index))?;
        if unplaced == 0 {
            return Ok(());
        }
        self.wiring.overlaps[index].iter().try_for_each(|overlap| self.clear_onlookers(unplaced, overlap))
    }

    /// Given that `group` must hold each of the `needed` values, places those that have one place in it. Returns those
    /// that have several.
    #[inline]
    fn place_singles(
        &mut self,
        needed: Values,
        group: &[usize],
        culprit: Culprit,
    ) -> Result<Values, Culprit> {
        let mut seen_once = 0;
        let mut seen_twice = 0;
        let mut settled = 0;
        for values in group.iter().map(|&cell| self.cells[cell]) {
            seen_twice |= seen_once & values;
            seen_once |= values;
            settled |= if is_settled(values) { values } else { 0 };
        }
        if needed & !seen_once != 0 {
            return Err(culprit);
        }
        let singles = needed & !settled & !seen_twice;
        if singles != 0 {
            for &cell in group {
                let own = self.cells[cell] & singles;
                if own != 0 {
                    self.keep(cell, if is_settled(own) { own } else { 0 })?;
                }
            }
        }
        Ok(needed & !settled & seen_twice)
    }

    /// Takes from the onlookers each of the `needed` values that a narrower can hold only within `overlap`.
    #[inline]
    fn clear_onlookers(&mut self, needed: Values, overlap: &Overlap) -> Outcome {
        self.steps.spend((overlap.cells_outside.len() + overlap.onlookers.len()) as u64 / 12);
        let candidates_of = |group: &[usize]| group.iter().fold(0, |all, &cell| all | self.cells[cell]);
        let confined = needed & !candidates_of(&overlap.cells_outside);
        if confined & candidates_of(&overlap.onlookers) == 0 {
            return Ok(());
        }
        overlap.onlookers.iter().try_for_each(|&cell| self.keep(cell, !confined))
    }
}
