//! A contest with its problems: all that a score depends on besides the submissions.

use std::sync::Arc;

use super::{ContestSettings, Invalid, Problem, ProblemSlot};
use crate::limits::MAX_PROBLEMS_PER_CONTEST;

#[derive(Debug, Clone)]
pub(crate) struct Contest {
    pub settings: ContestSettings,
    /// Indexed by slot. A deleted problem leaves `None`, until a new one takes its slot.
    slots: Vec<Option<Arc<Problem>>>,
    /// The slots of the problems, in the order in which they were added.
    order: Vec<ProblemSlot>,
}

impl Contest {
    /// A contest with no problems yet.
    pub fn new(settings: ContestSettings) -> Self {
        Self { settings, slots: Vec::new(), order: Vec::new() }
    }

    /// Fails, blaming the request's `field`, if a contest may not have `count` problems.
    pub fn check_problem_count(field: &str, count: usize) -> Result<(), Invalid> {
        if count > MAX_PROBLEMS_PER_CONTEST {
            return Err(Invalid::past_limit(field, format!("{MAX_PROBLEMS_PER_CONTEST} problems a contest")));
        }
        Ok(())
    }

    /// May reuse a deleted problem's slot. That is safe, since a problem that has submissions cannot be deleted.
    pub fn slot_for_new_problem(&self) -> Result<ProblemSlot, Invalid> {
        Self::check_problem_count("problem", self.order.len() + 1)?;
        let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        Ok(ProblemSlot(index as u16))
    }

    /// Whether the same submissions give the same rows as in `other`, apart from the lifting of a freeze.
    pub fn ranks_like(&self, other: &Self) -> bool {
        let ContestSettings {
            title,
            encoding,
            rules,
            visibility,
            public_attributes,
            registration,
            unfrozen,
            ..
        } = other.settings.clone();
        let relabelled = ContestSettings {
            title,
            encoding,
            rules,
            visibility,
            public_attributes,
            registration,
            unfrozen,
            ..self.settings.clone()
        };
        relabelled == other.settings
            && self.slots.len() == other.slots.len()
            && self.order == other.order
            && self.problems().zip(other.problems()).all(|((_, ours), (_, theirs))| ours.ranks_like(theirs))
    }

    /// Whether any work for the problem in `slot` gets the same judgement in `other`.
    pub fn grades_like(&self, other: &Self, slot: ProblemSlot) -> bool {
        let problems = self.problem(slot).zip(other.problem(slot));
        self.settings.grading() == other.settings.grading()
            && problems.is_some_and(|(ours, theirs)| ours.grades_like(theirs))
    }

    /// The number of slots, including the gaps left by deleted problems.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn problem(&self, slot: ProblemSlot) -> Option<&Arc<Problem>> {
        self.slots.get(slot.index())?.as_ref()
    }

    /// Returns the problems in the order in which they were added.
    pub fn problems(&self) -> impl Iterator<Item = (ProblemSlot, &Arc<Problem>)> + Clone {
        self.order.iter().filter_map(|&slot| Some((slot, self.problem(slot)?)))
    }

    /// Returns the problems that are not withdrawn, in the order in which they were added.
    pub fn counted_problems(&self) -> impl Iterator<Item = (ProblemSlot, &Arc<Problem>)> + Clone {
        self.problems().filter(|(_, problem)| !problem.is_withdrawn)
    }

    /// Replaces the problem in `slot`, or else adds this one after all the others.
    pub fn set_problem(&mut self, slot: ProblemSlot, problem: Arc<Problem>) {
        if self.slots.len() <= slot.index() {
            self.slots.resize(slot.index() + 1, None);
        }
        let replaced = self.slots[slot.index()].replace(problem);
        if replaced.is_none() {
            self.order.push(slot);
        }
    }

    pub fn remove_problem(&mut self, slot: ProblemSlot) {
        if let Some(problem) = self.slots.get_mut(slot.index()) {
            *problem = None;
        }
        self.order.retain(|&other| other != slot);
    }
}
