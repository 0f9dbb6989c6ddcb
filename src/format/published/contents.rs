//! What the readers of the formats find in a file, before the judge decides what to judge by.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::{
    digits::{Digits, FileSolution},
    json::text_of,
    window::Window,
};
use crate::{
    format::{
        Symbols,
        drawing::{Artwork, Canvas, Shows},
    },
    limits::{MAX_NAME_CHARS, MAX_RULESET_CHARS},
    sudoku::{Constraint, Gaps, Position},
};

pub(super) const FOG: &str = "the puzzle has fog, which the judge cannot lift as cells are solved";
const MIXED_GAPS: &str = "the solution has both cells that stay empty and cells that are not judged (`?`), and the judge takes only one kind";

/// Whether a cage's label makes the cage a light in SudokuPad's fog.
pub(super) fn is_fog_light(label: &Value) -> bool {
    ["fow", "foglight"].iter().any(|word| word.eq_ignore_ascii_case(&text_of(label)))
}

/// What the setter says of a puzzle.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Caption {
    pub title: String,
    pub author: String,
    pub ruleset: String,
}

impl Caption {
    /// Cuts a long name short. Long rules are refused, since the puzzle may need their end.
    pub(super) fn new(title: &str, author: &str, ruleset: &str) -> Result<Self, String> {
        if ruleset.trim().chars().count() > MAX_RULESET_CHARS {
            return Err(format!("the rules in words are past the limit of {MAX_RULESET_CHARS} characters"));
        }
        let name = |text: &str| text.trim().chars().take(MAX_NAME_CHARS).collect();
        Ok(Self { title: name(title), author: name(author), ruleset: ruleset.trim().to_owned() })
    }

    /// Returns the title, the author and the rules, each on lines of its own.
    pub fn to_text(&self) -> String {
        let credit = if self.author.is_empty() { String::new() } else { format!("by {}", self.author) };
        let parts = [&self.title, &credit, &self.ruleset].into_iter().filter(|part| !part.is_empty());
        itertools::join(parts, "\n").replace(|letter: char| letter.is_control() && letter != '\n', " ")
    }
}

/// Whether a file says that no row or column repeats a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RowsAndColumns {
    Stated,
    /// The format has no way to say so, and nearly every puzzle means it.
    Assumed,
    MayRepeat,
}

pub(super) struct Contents {
    pub side: usize,
    pub givens: Digits,
    pub solution: Option<Digits>,
    pub gaps: Gaps,
    /// If `None`, the digits tell.
    pub symbols: Option<Symbols>,
    pub rows_and_columns: RowsAndColumns,
    /// The boxes, or the regions in their place.
    pub regions: Vec<Vec<Position>>,
    /// A solution that breaks one of these is refused.
    pub stated: Vec<Constraint>,
    /// Rules that are only read off the picture. They give way to the solution.
    pub inferred: Vec<Constraint>,
    /// Whether the file may have a rule that shows in neither its words nor its artwork.
    pub has_unknown_rule: bool,
    pub caption: Caption,
    pub artwork: Artwork,
    /// The parts of the file that are ignored but may have been meant as rules.
    pub passed_over: BTreeSet<String>,
}

impl Contents {
    pub fn new(side: usize, shows: Shows) -> Self {
        Self {
            side,
            givens: Vec::new(),
            solution: None,
            gaps: Gaps::None,
            symbols: None,
            rows_and_columns: RowsAndColumns::Stated,
            regions: Vec::new(),
            stated: Vec::new(),
            inferred: Vec::new(),
            has_unknown_rule: false,
            caption: Caption::default(),
            artwork: Artwork { canvas: Canvas::for_file(side), shows },
            passed_over: BTreeSet::new(),
        }
    }

    /// Takes the part of `solution` that lies in the window. A cell without a digit stays empty, unless it is free.
    pub fn set_solution(&mut self, solution: &FileSolution, window: Window) -> Result<(), String> {
        let (digits, is_free) = (window.cut(&solution.digits), window.cut(&solution.is_free));
        let gaps = digits.iter().zip(is_free).filter(|(digit, _)| digit.is_none());
        let kinds = gaps.map(|(_, is_free)| if is_free { Gaps::Free } else { Gaps::StayEmpty });
        let kind = kinds.dedup().at_most_one().map_err(|_| MIXED_GAPS)?;
        self.gaps = kind.unwrap_or_default();
        self.solution = Some(digits);
        Ok(())
    }

    pub fn has_words_or_artwork(&self) -> bool {
        !self.caption.ruleset.is_empty() || self.artwork.canvas.count() > 0
    }
}
