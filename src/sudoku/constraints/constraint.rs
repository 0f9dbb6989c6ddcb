//! One use of a rule in a puzzle, and what makes it well formed.

use std::collections::BTreeSet;

use super::rule::{Figure, Numbers, Rule};
use crate::{
    limits::{MAX_CELLS_PER_BULB, MAX_CELLS_PER_CONSTRAINT, MAX_CLUE_NUMBER},
    sudoku::Position,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Constraint {
    pub rule: Rule,
    pub cells: Vec<Position>,
    /// An arrow's bulb, or the copies of a clone's cells.
    pub other_cells: Vec<Position>,
    pub numbers: Vec<u32>,
}

impl Constraint {
    pub fn new(rule: Rule, cells: Vec<Position>) -> Self {
        Self { rule, cells, other_cells: Vec::new(), numbers: Vec::new() }
    }

    pub fn with_numbers(self, numbers: impl IntoIterator<Item = u32>) -> Self {
        Self { numbers: numbers.into_iter().collect(), ..self }
    }

    /// Returns the constraint's first number, or 0.
    pub fn number(&self) -> i32 {
        self.numbers.first().map_or(0, |&number| number as i32)
    }

    /// Returns a name such as "the cage at r1c1".
    pub fn name(&self) -> String {
        let name = match self.rule {
            Rule::Xv if self.number() == 5 => "V",
            Rule::Xv if self.number() == 10 => "X",
            _ => self.rule.description().name,
        };
        match self.cells.first() {
            Some(cell) => format!("the {name} at {}", cell.short_name()),
            None => format!("the {name}"),
        }
    }

    /// Returns the step, as (rows down, columns right), in which a clue outside the grid looks along its cells.
    pub fn direction(&self) -> (i32, i32) {
        match self.cells[..] {
            [first, second, ..] => (
                i32::from(second.row) - i32::from(first.row),
                i32::from(second.column) - i32::from(first.column),
            ),
            // A diagonal of one cell cuts a corner.
            [corner] if corner.row == corner.column => (1, -1),
            _ => (1, 1),
        }
    }

    /// Returns the distinct cells, sorted. A line repeats a cell if it ends where it began.
    pub fn cells_without_repeats(&self) -> Vec<Position> {
        BTreeSet::from_iter(self.cells.iter().copied()).into_iter().collect()
    }

    /// The number that a constraint of this rule has if it states none.
    pub fn usual_number(rule: Rule, side: usize) -> Option<u32> {
        match rule {
            Rule::Difference => Some(1),
            Rule::Ratio => Some(2),
            Rule::Whispers => Some(side.div_ceil(2) as u32),
            _ => None,
        }
    }

    /// Normalises an arrow to what its drawing shows: sorts the bulb's cells, and drops the part of the line that
    /// lies inside the bulb, except for one cell.
    pub fn put_as_drawn(&mut self) {
        if self.rule == Rule::Arrow {
            self.other_cells.sort_unstable();
            let inside = self.cells.iter().take_while(|cell| self.other_cells.contains(cell)).count();
            self.cells.drain(..inside.saturating_sub(1));
        }
    }

    /// Whether this is an arrow whose bulb's cells, in their stored order, do not run right or down without a gap.
    pub fn has_unreadable_bulb(&self) -> bool {
        let follows = |[one, next]: &[Position; 2]| {
            let step = (next.row.checked_sub(one.row), next.column.checked_sub(one.column));
            matches!(step, (Some(0), Some(1)) | (Some(1), Some(0 | 1)))
        };
        self.rule == Rule::Arrow && !self.other_cells.array_windows().all(follows)
    }

    /// Validates and normalises the constraint, so that equivalent ones compare equal. An error's text is the rest of
    /// a sentence that starts with the constraint's name.
    pub(super) fn checked(mut self, side: usize) -> Result<Self, String> {
        let description = self.rule.description();
        if self.cells.len().max(self.other_cells.len()) > MAX_CELLS_PER_CONSTRAINT {
            return Err(format!("is past the limit of {MAX_CELLS_PER_CONSTRAINT} cells"));
        }
        if let Some(cell) = self.cells.iter().chain(&self.other_cells).find(|cell| !cell.is_within(side)) {
            return Err(format!("has {}, which is outside the {side}x{side} grid", cell.short_name()));
        }
        if matches!(description.figure, Figure::Area | Figure::TwoCells) {
            self.cells = self.cells_without_repeats();
        }
        if self.rule == Rule::Cage && self.numbers == [0] {
            self.numbers.clear();
        }
        if self.numbers.is_empty() {
            self.numbers.extend(Self::usual_number(self.rule, side));
        }
        self.numbers.sort_unstable();
        if self.rule == Rule::Candidates {
            self.numbers.dedup();
        }
        check_figure(description.figure, &self.cells, side)?;
        check_numbers(description.numbers, &self.numbers, side)?;
        self.check_what_its_rule_needs(side)?;
        Ok(self)
    }

    fn check_what_its_rule_needs(&self, side: usize) -> Result<(), String> {
        let other_count = self.other_cells.len();
        let fault = match self.rule {
            Rule::Arrow if !(1..=MAX_CELLS_PER_BULB).contains(&other_count) => {
                format!("needs a bulb of 1 to {MAX_CELLS_PER_BULB} cells")
            }
            Rule::Arrow if other_count > 1 && side > 9 => {
                "has a bulb of several cells, which needs values of one digit".into()
            }
            Rule::Arrow if self.cells.len() < 2 => "has no cell after its first".into(),
            Rule::Arrow if !self.other_cells.contains(&self.cells[0]) => "does not start in its bulb".into(),
            Rule::Clone if other_count != self.cells.len() => "needs as many copies as it has cells".into(),
            Rule::Arrow | Rule::Clone => return Ok(()),
            _ if other_count > 0 => "takes no second list of cells".into(),
            Rule::Region | Rule::ExtraRegion | Rule::Cage | Rule::Renban | Rule::Nabner
                if self.cells_without_repeats().len() > side =>
            {
                format!("has more than {side} cells, so it would repeat a value")
            }
            Rule::DoubleArrow | Rule::BetweenLine if self.cells.len() < 2 => "needs two ends".into(),
            Rule::Quadruple if self.cells.len() > 4 || self.numbers.len() > self.cells.len() => {
                "has up to four cells, and no more values than cells".into()
            }
            Rule::Xv if ![5, 10].contains(&self.number()) => "sums to 10 or to 5".into(),
            Rule::Ratio | Rule::Difference if self.number() == 0 => "cannot have the number 0".into(),
            _ => return Ok(()),
        };
        Err(fault)
    }
}

fn check_figure(figure: Figure, cells: &[Position], side: usize) -> Result<(), String> {
    let crosses_grid = |steps: [(i32, i32); 4]| {
        let Some(&first) = cells.first() else { return false };
        let starts_at_edge = |(down, right): (i32, i32)| first.moved(-down, -right, side).is_none();
        steps.into_iter().any(|step| starts_at_edge(step) && first.ray(step.0, step.1, side) == cells)
    };
    let (is_right, needs) = match figure {
        Figure::WholeGrid => (cells.is_empty(), "no cells"),
        Figure::OneCell => (cells.len() == 1, "one cell"),
        Figure::TwoCells => (cells.len() == 2, "two cells"),
        Figure::Area | Figure::Line => (!cells.is_empty(), "cells"),
        Figure::RowOrColumn => (crosses_grid([(0, 1), (0, -1), (1, 0), (-1, 0)]), "a whole row or column"),
        Figure::Diagonal => {
            (crosses_grid([(1, 1), (1, -1), (-1, 1), (-1, -1)]), "a diagonal from edge to edge")
        }
    };
    if is_right { Ok(()) } else { Err(format!("needs {needs}")) }
}

fn check_numbers(wanted: Numbers, numbers: &[u32], side: usize) -> Result<(), String> {
    let (is_right, needs) = match wanted {
        Numbers::None => (numbers.is_empty(), "no number".to_owned()),
        Numbers::One => (numbers.len() == 1, "one number".to_owned()),
        Numbers::OneOrNone => (numbers.len() <= 1, "one number or none".to_owned()),
        Numbers::Values => (
            !numbers.is_empty() && numbers.iter().all(|value| (1..=side as u32).contains(value)),
            format!("values from 1 to {side}"),
        ),
    };
    if numbers.iter().any(|&number| number > MAX_CLUE_NUMBER) {
        return Err(format!("has a number past the limit of {MAX_CLUE_NUMBER}"));
    }
    if is_right { Ok(()) } else { Err(format!("needs {needs}")) }
}
