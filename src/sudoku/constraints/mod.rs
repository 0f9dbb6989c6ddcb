//! The rules of variants: what a puzzle's constraints are, and which of them a board breaks.

mod clue;
mod constraint;
mod families;
mod rule;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, fmt, ops::Deref, sync::Arc};

pub(super) use self::clue::regions;
use self::{clue::Clue, families::family_of};
pub(crate) use self::{
    constraint::Constraint,
    rule::{Figure, Rule},
};
use super::{Board, Position, Shape, budget::Steps, narrowing::Model};
use crate::limits::{MAX_CELLS_IN_ALL_CONSTRAINTS, MAX_CONSTRAINTS_PER_PUZZLE};

/// A constraint that a board breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    pub(crate) rule: Rule,
    pub(crate) cells: Vec<Position>,
    message: String,
}

impl Violation {
    /// The rule's word, such as `cage` or `anti-knight`.
    pub fn rule(&self) -> &'static str {
        self.rule.word()
    }

    /// The cells that break the constraint.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }
}

/// Writes a message such as "the cage at r1c1 sums to 17, not 15".
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// One puzzle's constraints, validated and sorted, so that equal puzzles have equal lists. A classic puzzle has none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Constraints(Option<Arc<[Constraint]>>);

impl Deref for Constraints {
    type Target = [Constraint];

    fn deref(&self) -> &[Constraint] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Constraints {
    pub fn check_count(stated: &[Constraint]) -> Result<(), String> {
        // A file's boxes are read as regions. No two regions share a cell, so they need no limit.
        let limited = || stated.iter().filter(|constraint| constraint.rule != Rule::Region);
        if limited().count() > MAX_CONSTRAINTS_PER_PUZZLE
            || cell_count(limited()) > MAX_CELLS_IN_ALL_CONSTRAINTS
        {
            return Err(format!(
                "past the limit of {MAX_CONSTRAINTS_PER_PUZZLE} constraints, with {MAX_CELLS_IN_ALL_CONSTRAINTS} cells in all"
            ));
        }
        Ok(())
    }

    pub fn new(stated: Vec<Constraint>, side: usize) -> Result<Self, String> {
        Self::check_count(&stated)?;
        let mut all = BTreeSet::new();
        let mut cells_in_regions = BTreeSet::new();
        for constraint in stated {
            let name = constraint.name();
            let constraint = constraint.checked(side).map_err(|fault| format!("{name} {fault}"))?;
            if constraint.rule == Rule::Region
                && !constraint.cells.iter().all(|&cell| cells_in_regions.insert(cell))
            {
                return Err(format!("{name} shares a cell with another"));
            }
            all.insert(constraint);
        }
        let all: Arc<[Constraint]> = all.into_iter().collect();
        // A cell has one list of candidates, and a line one outside clue of a kind, so a second could only contradict it.
        let are_rivals = |[one, next]: &&[Constraint; 2]| {
            let is_alone =
                one.rule == Rule::Candidates || one.rule.description().figure == Figure::RowOrColumn;
            is_alone && next.rule == one.rule && one.cells == next.cells
        };
        if let Some([twice, _]) = all.array_windows().find(are_rivals) {
            return Err(format!("{} is given twice", twice.name()));
        }
        Ok(Self(Some(all).filter(|all| !all.is_empty())))
    }

    /// Returns the total size of the constraints, counting a cell once for each constraint that names it.
    pub fn cell_count(&self) -> usize {
        cell_count(self.iter())
    }

    fn clues(&self, shape: Shape) -> impl Iterator<Item = Clue<'_>> {
        self.iter().map(move |constraint| Clue { constraint, all: self, shape })
    }

    /// `board` must have the puzzle's shape, and may have empty cells.
    pub fn violations<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Violation> + 'a {
        self.clues(board.shape()).flat_map(|clue| {
            (family_of(clue.rule).check)(&clue, board).into_iter().map(move |fault| Violation {
                rule: clue.rule,
                cells: fault.cells,
                message: format!("{} {}", clue.name(), fault.text),
            })
        })
    }

    pub(super) fn model(&self, givens: &Board, steps: &mut Steps) -> Model {
        let mut model = Model::new(givens);
        for clue in self.clues(givens.shape()) {
            (family_of(clue.rule).tell_solver)(&clue, &mut model);
        }
        model.finish(steps)
    }
}

fn cell_count<'a>(constraints: impl Iterator<Item = &'a Constraint>) -> usize {
    constraints.map(|constraint| constraint.cells.len() + constraint.other_cells.len()).sum()
}
