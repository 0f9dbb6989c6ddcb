//! A puzzle: its givens, and the constraints that make it a variant.

use std::collections::BTreeSet;

use super::{
    Basis, Board, Constraint, Constraints, NoGrounds, Position, Rule, SearchResult, Shape, Violation,
    budget::Steps, narrowing::Model, unit::box_cells,
};

/// A classic puzzle has no constraints. A jigsaw has its regions among them, and givens whose shape has no boxes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Board,
    constraints: Constraints,
    basis: Basis,
}

impl From<Board> for Puzzle {
    fn from(givens: Board) -> Self {
        Self::from_parts(givens, Constraints::default())
    }
}

impl Puzzle {
    /// Builds a puzzle, in which any regions replace the boxes of `givens`. Regions that are
    /// ordinary boxes become its shape.
    pub(crate) fn new(givens: Board, mut constraints: Vec<Constraint>) -> Result<Self, String> {
        let side = givens.shape().side();
        // Not in `Constraints::new`, because that also restores stored tests, whose solutions must not change.
        constraints.iter_mut().for_each(Constraint::put_as_drawn);
        let constraints = Constraints::new(constraints, side)?;
        if let Some(arrow) = constraints.iter().find(|constraint| constraint.has_unreadable_bulb()) {
            return Err(format!(
                "{} has a bulb with no clear order; each of its cells must touch the one before, to the right or below",
                arrow.name()
            ));
        }
        let (regions, others): (Vec<_>, Vec<_>) =
            constraints.iter().partition(|one| one.rule == Rule::Region);
        let regions: BTreeSet<_> = regions.into_iter().map(|region| region.cells.clone()).collect();
        let Some(boxless) = Shape::without_boxes(side).filter(|_| !regions.is_empty()) else {
            return Ok(Self::from_parts(givens, constraints));
        };
        let mut shapes = (2..side).filter_map(|rows| Shape::new(rows, side / rows).ok());
        Ok(
            match shapes
                .find(|&shape| shape.side() == side && BTreeSet::from_iter(box_cells(shape)) == regions)
            {
                Some(shape) => Self::from_parts(
                    givens.in_shape(shape),
                    Constraints::new(others.into_iter().cloned().collect(), side)?,
                ),
                None => Self::from_parts(givens.in_shape(boxless), constraints),
            },
        )
    }

    /// `constraints` must be those of a puzzle of this shape.
    pub(crate) fn from_parts(givens: Board, constraints: Constraints) -> Self {
        Self { givens, constraints, basis: Basis::Rules }
    }

    pub(crate) fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    pub(crate) fn basis(&self) -> &Basis {
        &self.basis
    }

    /// Checks that answers can be judged, given what a search of this puzzle has `found`.
    pub(crate) fn check_grounds(&self, found: &SearchResult) -> Result<(), NoGrounds> {
        match (&self.basis, found) {
            (Basis::MissingSolution, _) => Err(NoGrounds::NoRowsOrColumns),
            (Basis::RulesIfUnique, SearchResult::Many(_)) => Err(NoGrounds::SeveralSolutions),
            (Basis::RulesIfUnique, SearchResult::None) => Err(NoGrounds::NoSolution),
            (Basis::RulesIfUnique, _) if !found.is_decided() => Err(NoGrounds::Undecided),
            _ => Ok(()),
        }
    }

    /// Returns what one who asked for the puzzle to be solved must be told beside the result that was `found`.
    pub(crate) fn caveat(&self, found: &SearchResult) -> Result<Option<&'static str>, NoGrounds> {
        match self.check_grounds(found) {
            // The result itself says that it is undecided.
            Err(NoGrounds::Undecided) => Ok(None),
            Err(why) => Err(why),
            Ok(()) => Ok((self.basis.solution().is_some() && !found.is_decided())
                .then_some("this is the setter's solution, and the judge has proved nothing of it")),
        }
    }

    /// The values that the puzzle starts with.
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    pub(crate) fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    pub(super) fn model(&self, steps: &mut Steps) -> Model {
        self.constraints.model(&self.givens, steps)
    }

    /// Whether the puzzle's only rules are rows, columns and boxes.
    pub fn is_classic(&self) -> bool {
        self.has_only_classic_constraints() && self.basis == Basis::Rules
    }

    pub(super) fn has_only_classic_constraints(&self) -> bool {
        self.constraints.is_empty() && self.givens.shape().has_boxes()
    }

    /// Returns the givens, or refuses a variant, for callers that know only rows, columns and boxes.
    pub(crate) fn into_classic(self) -> Result<Board, &'static str> {
        let refusal = "the puzzle is a variant, and the checkers and the rating know only the classic rules; `solve` and `grade` take it";
        if self.is_classic() { Ok(self.givens) } else { Err(refusal) }
    }

    /// Returns the boxes, or the regions that replace them.
    pub(crate) fn regions(&self) -> Vec<Vec<Position>> {
        super::constraints::regions(&self.constraints, self.givens.shape())
    }

    /// The constraints that `board` breaks, however its empty cells are filled. [`Board::conflicts`] gives the repeats
    /// in rows, columns and boxes. A board of another shape breaks none.
    pub fn violations(&self, board: &Board) -> Vec<Violation> {
        if board.shape() == self.givens.shape() {
            self.constraints.violations(board).collect()
        } else {
            Vec::new()
        }
    }

    /// Whether `board` keeps the givens and every rule, and is full. If the puzzle may have rules that the judge does not
    /// know, only its setter's solution does.
    pub fn is_solved_by(&self, board: &Board) -> bool {
        match self.basis.solution() {
            Some(solution) => solution.is_matched_by(board),
            None => board.solves(&self.givens) && self.constraints.violations(board).next().is_none(),
        }
    }
}
