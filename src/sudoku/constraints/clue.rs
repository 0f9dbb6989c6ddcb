//! The types that every rule's file uses: a constraint with the rest of its puzzle, and a fault in a board.

use std::ops::Deref;

use super::{constraint::Constraint, rule::Rule};
use crate::sudoku::{Board, Position, Shape, narrowing::Model, unit::box_cells};

/// The code of a rule, or of several that are alike.
pub(super) struct Family {
    /// Finds the faults of a board, which may have empty cells. A fault must hold however those cells are filled.
    pub check: fn(&Clue, &Board) -> Vec<Fault>,
    pub tell_solver: fn(&Clue, &mut Model),
}

pub(super) struct Fault {
    pub cells: Vec<Position>,
    /// The rest of a sentence that starts with the constraint's name: "sums to 17, not 15".
    pub text: String,
}

/// A constraint, with the rest of its puzzle.
pub(super) struct Clue<'a> {
    pub constraint: &'a Constraint,
    /// All the puzzle's constraints, sorted.
    pub all: &'a [Constraint],
    pub shape: Shape,
}

impl Deref for Clue<'_> {
    type Target = Constraint;

    fn deref(&self) -> &Constraint {
        self.constraint
    }
}

impl Clue<'_> {
    pub fn side(&self) -> usize {
        self.shape.side()
    }

    pub fn all_of(&self, rule: Rule) -> &[Constraint] {
        let start = self.all.partition_point(|other| other.rule < rule);
        &self.all[start..self.all.partition_point(|other| other.rule <= rule)]
    }

    /// Whether a constraint of this rule has just these cells, which are in reading order.
    pub fn is_marked(&self, rule: Rule, cells: &[Position]) -> bool {
        self.all_of(rule).binary_search_by(|other| other.cells[..].cmp(cells)).is_ok()
    }

    pub fn regions(&self) -> Vec<Vec<Position>> {
        regions(self.all, self.shape)
    }

    /// Returns every pair of cells that are one of `moves` apart. A move is (rows down, columns right).
    pub fn pairs_apart(&self, moves: &[(i32, i32)]) -> Vec<[Position; 2]> {
        let mut pairs = Vec::new();
        for cell in Position::all(self.shape) {
            pairs.extend(
                moves.iter().filter_map(|&(down, right)| Some([cell, cell.moved(down, right, self.side())?])),
            );
        }
        pairs
    }

    /// Returns a fault that covers all the constraint's cells.
    pub fn fault(&self, text: String) -> Fault {
        Fault { cells: [&self.other_cells[..], &self.cells].concat(), text }
    }
}

/// The boxes, or what the puzzle has in their place.
pub(in crate::sudoku) fn regions(all: &[Constraint], shape: Shape) -> Vec<Vec<Position>> {
    let stated = all.iter().take_while(|constraint| constraint.rule == Rule::Region);
    box_cells(shape).chain(stated.map(|region| region.cells.clone())).collect()
}

/// What some cells of a board add up to so far.
#[derive(Clone, Copy)]
pub(super) struct PartialSum {
    pub least: i32,
    pub most: i32,
}

impl PartialSum {
    pub fn of(cells: &[Position], board: &Board) -> Self {
        let sum_with = |empty: i32| cells.iter().map(|&cell| board.value_at(cell).unwrap_or(empty)).sum();
        Self { least: sum_with(1), most: sum_with(board.shape().side() as i32) }
    }

    pub fn exactly(sum: i32) -> Self {
        Self { least: sum, most: sum }
    }

    /// Returns a text such as "17, not 15" if the two sums cannot be equal.
    pub fn mismatch_with(self, wanted: Self) -> Option<String> {
        let bound = |sum: Self, word: &str, number: i32| {
            if sum.least == sum.most { number.to_string() } else { format!("at {word} {number}") }
        };
        if self.least > wanted.most {
            Some(format!("{}, not {}", bound(self, "least", self.least), bound(wanted, "most", wanted.most)))
        } else if self.most < wanted.least {
            Some(format!("{}, not {}", bound(self, "most", self.most), bound(wanted, "least", wanted.least)))
        } else {
            None
        }
    }
}

/// A fault for each value that `cells` hold more than once.
pub(super) fn repeats(cells: &[Position], board: &Board) -> Vec<Fault> {
    let repeat_of = |value: i32| {
        let holders = || cells.iter().copied().filter(|&cell| board.value_at(cell) == Some(value));
        holders().nth(1)?;
        let cells: Vec<_> = holders().collect();
        Some(Fault { text: format!("repeats {value} at {}", Position::short_names(&cells)), cells })
    };
    (1..=board.shape().side() as i32).filter_map(repeat_of).collect()
}

/// A fault for each pair of filled cells whose values are not allowed. `why` ends its text.
pub(super) fn wrong_pairs(
    pairs: impl IntoIterator<Item = [Position; 2]>,
    board: &Board,
    are_allowed: impl Fn(i32, i32) -> bool,
    why: &str,
) -> Vec<Fault> {
    let fault_of = |[one, other]: [Position; 2]| {
        let (first, second) = (board.value_at(one)?, board.value_at(other)?);
        let text = || {
            format!(
                "is broken by {first} at {} and {second} at {}, which {why}",
                one.short_name(),
                other.short_name()
            )
        };
        (!are_allowed(first, second)).then(|| Fault { cells: vec![one, other], text: text() })
    };
    pairs.into_iter().filter_map(fault_of).collect()
}

/// A rule that constrains two cells at a time.
pub(super) struct PairRule {
    pub pairs: Vec<[Position; 2]>,
    pub are_allowed: Box<dyn Fn(i32, i32) -> bool>,
    /// The words that follow "which" in a fault's text, such as "do not rise".
    pub why_not: String,
}

impl PairRule {
    pub fn new(
        pairs: Vec<[Position; 2]>,
        are_allowed: impl Fn(i32, i32) -> bool + 'static,
        why_not: impl Into<String>,
    ) -> Self {
        Self { pairs, are_allowed: Box::new(are_allowed), why_not: why_not.into() }
    }

    pub fn check(self, board: &Board) -> Vec<Fault> {
        wrong_pairs(self.pairs, board, self.are_allowed, &self.why_not)
    }

    pub fn tell_solver(self, model: &mut Model) {
        for pair in self.pairs {
            model.add_pair(pair, &self.are_allowed);
        }
    }
}
