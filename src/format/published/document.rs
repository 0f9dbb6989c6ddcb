//! Decides what a published puzzle is judged by: the rules that the judge knows, or its setter's solution.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    contents::{Caption, Contents, RowsAndColumns},
    digits::{self, Digits},
    shapes::write::write_shapes,
};
use crate::{
    format::{
        Notation, ReadOptions, Symbols,
        drawing::{Artwork, Canvas, Layer, Pen, Shows, outline},
        further_rules::givens_leave_no_choice,
        svg,
    },
    sudoku::{
        Basis, Board, Constraint, Constraints, Figure, Gaps, Position, Puzzle, Rule, SettersSolution, Shape,
    },
};

/// The most items that a warning lists.
const MAX_THINGS_NAMED: usize = 10;
/// The rules that do not ask what a digit is worth, and so hold for any symbols.
const RULES_FOR_ANY_SYMBOLS: [Rule; 8] = [
    Rule::ExtraRegion,
    Rule::RisingDiagonal,
    Rule::FallingDiagonal,
    Rule::DisjointGroups,
    Rule::AntiKnight,
    Rule::AntiKing,
    Rule::Clone,
    Rule::Palindrome,
];

/// One file or link.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    pub caption: Caption,
    pub artwork: Option<Artwork>,
    /// The setter's solution. It has been checked only if it is the puzzle's basis.
    pub solution: Option<Board>,
    /// Whether a row or a column may repeat a value.
    pub may_repeat: bool,
    pub gaps: Gaps,
    /// The rules that were only read off the picture.
    pub(super) inferred_rules: Vec<Rule>,
    pub(super) passed_over: BTreeSet<String>,
}

impl<T: Into<Puzzle>> From<T> for Document {
    fn from(puzzle: T) -> Self {
        Self {
            puzzle: puzzle.into(),
            symbols: Symbols::FromOne,
            caption: Caption::default(),
            artwork: None,
            solution: None,
            may_repeat: false,
            gaps: Gaps::None,
            inferred_rules: Vec::new(),
            passed_over: BTreeSet::new(),
        }
    }
}

impl Document {
    pub fn warning(&self) -> Option<String> {
        let things: Vec<_> = self.passed_over.iter().take(MAX_THINGS_NAMED).map(String::as_str).collect();
        (!things.is_empty()).then(|| format!("this is neither judged nor shown: {}", things.join("; ")))
    }

    pub fn notation(&self) -> Notation {
        Notation { symbols: self.symbols, ..Notation::default() }
    }

    /// Returns a text that changes when the setter's rules in words or the drawings do.
    pub fn words_and_artwork(&self) -> String {
        let shapes = self.artwork.as_ref().map(|artwork| write_shapes(&artwork.canvas).to_string());
        self.caption.ruleset.split_whitespace().chain(shapes.as_deref()).join(" ")
    }

    /// Returns the known rules that a solver must be told of. A setter who drew the clues and wrote the rules has
    /// explained the clues already.
    pub fn rules_to_explain(&self) -> Vec<Rule> {
        let is_setters_own = !self.caption.ruleset.is_empty()
            && self.artwork.as_ref().is_some_and(|artwork| artwork.shows == Shows::AllRules);
        let rules = self.puzzle.constraints().iter().map(|constraint| constraint.rule).dedup();
        rules.filter(|rule| !is_setters_own || rule.description().figure == Figure::WholeGrid).collect()
    }

    pub(super) fn new(mut contents: Contents, options: &ReadOptions) -> Result<Self, String> {
        let side = contents.side;
        let all_digits = contents.givens.iter().chain(contents.solution.iter().flatten()).flatten().copied();
        let symbols = contents.symbols.map_or_else(|| digits::symbols_for(all_digits, side), Ok)?;
        let shape = Shape::without_boxes(side).ok_or("the grid has no allowed size")?;
        let givens = digits::to_board(&contents.givens, shape, symbols)?;
        let with_givens = |digits: &Digits| -> Digits {
            let givens = contents.givens.iter().copied().chain(std::iter::repeat(None));
            digits.iter().zip(givens).map(|(digit, given)| digit.or(given)).collect()
        };
        let solution =
            contents.solution.as_ref().map(|digits| digits::to_board(&with_givens(digits), shape, symbols));
        let solution = solution.transpose().map_err(|fault| format!("`solution`: {fault}"))?;
        if symbols != Symbols::FromOne {
            drop_rules_of_worth(&mut contents, &givens)?;
        }
        let has_further_rules =
            !options.rules_only && (contents.has_unknown_rule || contents.has_words_or_artwork());
        let guide = solution.as_ref().filter(|_| has_further_rules);
        if has_further_rules {
            drop_broken_regions(&mut contents, &givens, guide);
        }
        let puzzle = known_rules(&mut contents, givens, guide)?;
        let solution = solution.map(|solution| solution.in_shape(puzzle.givens().shape()));
        let may_repeat = match contents.rows_and_columns {
            RowsAndColumns::Stated => false,
            RowsAndColumns::Assumed => solution.as_ref().is_some_and(|solution| !solution.is_valid()),
            RowsAndColumns::MayRepeat => solution.as_ref().is_none_or(|solution| !solution.is_valid()),
        };
        let Contents { caption, artwork, gaps, passed_over, inferred, .. } = contents;
        let inferred_rules = inferred.iter().map(|constraint| constraint.rule).dedup().collect();
        artwork.canvas.check_limits()?;
        let artwork = (artwork.canvas.count() > 0).then_some(artwork);
        let mut document = Self {
            puzzle,
            symbols,
            caption,
            artwork,
            solution,
            may_repeat,
            gaps,
            inferred_rules,
            passed_over,
        };
        if has_further_rules {
            document.puzzle = document.puzzle.clone().with_basis(document.basis()?);
        }
        Ok(document)
    }

    /// Drops the inferred rules that `solution` breaks, as if the file itself had held that solution.
    pub fn give_way_to(&mut self, solution: &Board) -> Result<(), String> {
        let givens = self.puzzle.givens().clone();
        let mut constraints: Vec<_> = self.puzzle.constraints().iter().cloned().collect();
        for &rule in &self.inferred_rules {
            let clues: Vec<_> = constraints.iter().filter(|clue| clue.rule == rule).cloned().collect();
            if !can_hold(&clues, &givens, Some(solution)) {
                constraints.retain(|clue| clue.rule != rule);
            }
        }
        self.puzzle = Puzzle::new(givens, constraints)?.with_basis(self.puzzle.basis().clone());
        Ok(())
    }

    /// Returns the basis of a puzzle that may have more rules than the judge knows.
    fn basis(&self) -> Result<Basis, String> {
        if let Some(solution) = &self.solution {
            self.check_solution(solution)
                .map_err(|why| format!("the puzzle's own `solution` does not solve it: {why}"))?;
        }
        let is_latin_square = !self.may_repeat && self.gaps == Gaps::None;
        let is_plain = self.puzzle.is_classic() && self.symbols == Symbols::FromOne && is_latin_square;
        Ok(match &self.solution {
            _ if is_plain && givens_leave_no_choice(self.puzzle.givens()) => Basis::Rules,
            Some(board) => Basis::Solution(SettersSolution { board: board.clone(), gaps: self.gaps }),
            None if is_latin_square => Basis::RulesIfUnique,
            None => Basis::MissingSolution,
        })
    }

    /// Checks a board that is to stand as the setter's solution. The board must have the puzzle's shape.
    pub fn check_solution(&self, solution: &Board) -> Result<(), String> {
        if let Some(given) = solution.changed_givens(self.puzzle.givens()).next() {
            Err(format!("the given at {given} is changed"))
        } else if let Some(conflict) = solution.conflicts().first().filter(|_| !self.may_repeat) {
            Err(conflict.describe_with(self.symbols.character(conflict.value)))
        } else if let Some(violation) = self.puzzle.violations(solution).first() {
            Err(violation.to_string())
        } else if !solution.is_full() && self.gaps == Gaps::None {
            Err("it has empty cells".to_owned())
        } else {
            Ok(())
        }
    }
}

/// The known rules count the values from 1. With other symbols, those that add or compare values are only drawn.
fn drop_rules_of_worth(contents: &mut Contents, givens: &Board) -> Result<(), String> {
    let holds = |constraint: &Constraint| RULES_FOR_ANY_SYMBOLS.contains(&constraint.rule);
    contents.inferred.retain(holds);
    if contents.stated.iter().all(holds) {
        return Ok(());
    }
    if contents.artwork.shows == Shows::OnlyExtras {
        let mut canvas = Canvas::for_file(contents.side);
        let puzzle = Puzzle::new(givens.clone(), contents.stated.clone())?;
        svg::draw_clues(&puzzle, Some(&contents.artwork), &mut canvas);
        contents.artwork = Artwork { canvas, shows: Shows::AllRules };
    }
    contents.stated.retain(holds);
    contents.has_unknown_rule = true;
    Ok(())
}

fn region(cells: &[Position]) -> Constraint {
    Constraint::new(Rule::Region, cells.to_vec())
}

/// Regions that are too large, or in which `solution` repeats a value, are only drawn.
fn drop_broken_regions(contents: &mut Contents, givens: &Board, solution: Option<&Board>) {
    let regions: Vec<_> = contents.regions.iter().map(|cells| region(cells)).collect();
    if !can_hold(&regions, givens, solution) {
        for cells in contents.regions.drain(..) {
            contents.artwork.canvas.lines(Layer::Grid, Pen::REGION, outline(&cells, 0.0));
        }
    }
}

/// Builds the puzzle from the regions, the stated rules, and those inferred rules that `solution` obeys.
fn known_rules(contents: &mut Contents, givens: Board, solution: Option<&Board>) -> Result<Puzzle, String> {
    let mut constraints: Vec<_> = contents.regions.iter().map(|cells| region(cells)).collect();
    // A rule is kept or dropped with all its clues. Otherwise a contestant could tell from the messages which of the
    // cages lie, or which hold a doubler.
    contents.inferred.sort();
    let of_rules = contents.inferred.chunk_by(|one, next| one.rule == next.rule);
    constraints.extend(of_rules.filter(|clues| can_hold(clues, &givens, solution)).flatten().cloned());
    constraints.append(&mut contents.stated);
    Puzzle::new(givens, constraints)
}

/// Whether the `constraints` are well formed, and `solution` obeys them.
fn can_hold(constraints: &[Constraint], givens: &Board, solution: Option<&Board>) -> bool {
    Constraints::new(constraints.to_vec(), givens.shape().side()).is_ok_and(|constraints| {
        solution.is_none_or(|solution| constraints.violations(solution).next().is_none())
    })
}
