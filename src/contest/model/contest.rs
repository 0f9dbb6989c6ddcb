//! A contest with its problems: all that a score depends on besides the submissions.

use std::sync::Arc;

use super::{ContestSettings, Invalid, Problem, ProblemSlot};
use crate::limits::MAX_PROBLEMS_PER_CONTEST;

#[derive(Debug, Clone)]
pub(crate) struct Contest {
    pub settings: ContestSettings,
    /// Indexed by slot. A deleted problem leaves `None`, unless it was the last.
    slots: Vec<Option<Arc<Problem>>>,
}

impl Contest {
    /// A contest with no problems yet.
    pub fn new(settings: ContestSettings) -> Self {
        Self { settings, slots: Vec::new() }
    }

    /// Fails, blaming the request's `field`, if a contest may not have `count` slots for problems.
    pub fn check_slot_count(field: &str, count: usize) -> Result<(), Invalid> {
        if count > MAX_PROBLEMS_PER_CONTEST {
            return Err(Invalid::past_limit(field, format!("{MAX_PROBLEMS_PER_CONTEST} problems a contest")));
        }
        Ok(())
    }

    /// Counts the gaps that deleted problems have left too.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn problem(&self, slot: ProblemSlot) -> Option<&Arc<Problem>> {
        self.slots.get(slot.index())?.as_ref()
    }

    pub fn problems(&self) -> impl Iterator<Item = (ProblemSlot, &Arc<Problem>)> + Clone {
        self.slots.iter().zip(0..).filter_map(|(problem, slot)| Some((ProblemSlot(slot), problem.as_ref()?)))
    }

    pub fn set_problem(&mut self, slot: ProblemSlot, problem: Arc<Problem>) {
        if self.slots.len() <= slot.index() {
            self.slots.resize(slot.index() + 1, None);
        }
        self.slots[slot.index()] = Some(problem);
    }

    pub fn remove_problem(&mut self, slot: ProblemSlot) {
        if let Some(problem) = self.slots.get_mut(slot.index()) {
            *problem = None;
        }
        // The database keeps no trace of gaps at the end, and memory must be the same after a restart.
        while self.slots.last().is_some_and(Option::is_none) {
            self.slots.pop();
        }
    }
}
