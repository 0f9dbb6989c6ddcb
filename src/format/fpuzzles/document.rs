//! Reads one f-puzzles file, and notes the parts of it that are not judged.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    cell_names::read_cells,
    clues, grid,
    json::{File, has_content, members_with_content},
    link,
};
use crate::{
    limits::{MAX_NAME_CHARS, MAX_NOTE_CHARS},
    sudoku::{Board, Constraint, Figure, Position, Puzzle},
};

/// The most items that a warning lists.
const MAX_THINGS_NAMED: usize = 10;
/// Settings of the editor, which say nothing of the puzzle.
const SETTINGS: [&str; 3] = ["highlightConflicts", "disabledlogic", "truecandidatesoptions"];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
const DESCRIBING_KEYS: [&str; 6] = ["size", "grid", "title", "author", "ruleset", "solution"];

/// What the setter says of a puzzle.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Caption {
    pub title: String,
    pub author: String,
    pub ruleset: String,
}

/// One file or link.
#[derive(Debug)]
pub(crate) struct Document {
    pub puzzle: Puzzle,
    pub caption: Caption,
    /// The setter's solution, which has not been checked.
    pub solution: Option<Board>,
    /// The parts of the file that are ignored but may have been meant as rules.
    passed_over: BTreeSet<String>,
}

impl Document {
    pub fn warning(&self) -> Option<String> {
        let things: Vec<_> = self.passed_over.iter().take(MAX_THINGS_NAMED).map(String::as_str).collect();
        (!things.is_empty()).then(|| format!("this is neither judged nor shown: {}", things.join("; ")))
    }

    pub(super) fn read(File(json): &File) -> Result<Self, String> {
        if json["grid"].is_null() && !json["cells"].is_null() {
            return Err(link::ONLY_DRAWINGS.to_owned());
        }
        let mut passed_over = BTreeSet::new();
        let grid::Grid { givens, mut constraints } =
            grid::read(&json["size"], &json["grid"], &mut passed_over)?;
        let is_of_rule =
            |key| !SETTINGS.contains(&key) && !DESCRIBING_KEYS.contains(&key) && !DRAWINGS.contains(&key);
        for (key, value) in members_with_content(json).filter(|&(key, _)| is_of_rule(key)) {
            constraints.extend(clues::read(key, value, givens.shape().side(), &mut passed_over)?);
        }
        let puzzle = Puzzle::new(givens, constraints)?;
        for (kind, drawings) in members_with_content(json).filter(|(key, _)| DRAWINGS.contains(key)) {
            if !only_repeat_lines(drawings, puzzle.constraints()) {
                passed_over.insert(format!("drawings ({kind})"));
            }
        }
        let text = |key: &str, max_chars: usize| {
            json[key].as_str().unwrap_or_default().trim().chars().take(max_chars).collect()
        };
        let caption = Caption {
            title: text("title", MAX_NAME_CHARS),
            author: text("author", MAX_NAME_CHARS),
            ruleset: text("ruleset", MAX_NOTE_CHARS),
        };
        let solution = grid::read_solution(&json["solution"], puzzle.givens().shape())?;
        Ok(Self { puzzle, caption, solution, passed_over })
    }
}

/// Whether the drawings only repeat the lines of constraints. Scripts that add rules to the editor write each line
/// again as a drawing, for sites that do not know the rule.
fn only_repeat_lines(drawings: &Value, constraints: &[Constraint]) -> bool {
    let of_lines =
        constraints.iter().filter(|constraint| constraint.rule.description().figure == Figure::Line);
    let lines: BTreeSet<&[Position]> = of_lines.map(|line| &line.cells[..]).collect();
    let cells_on_lines: BTreeSet<_> = lines.iter().copied().flatten().collect();
    let is_repeat = |drawing: &Value| {
        let is_known_line = |line| read_cells(line).is_ok_and(|cells| lines.contains(&cells[..]));
        (has_content(&drawing["isNewConstraint"]) || has_content(&drawing["fromConstraint"]))
            && drawing["lines"].as_array().into_iter().flatten().all(is_known_line)
            && read_cells(&drawing["cells"])
                .is_ok_and(|cells| cells.iter().all(|cell| cells_on_lines.contains(cell)))
    };
    drawings.as_array().is_some_and(|all| all.iter().all(is_repeat))
}
