//! Notices a record of a data set whose other fields hold rules, so that its board is not taken for a classic puzzle.

use super::{
    ReadOptions, Result, Spot, escape,
    path::{self, Member},
    text::columns::lies_under,
};
use crate::{
    limits::MAX_SOLVER_STEPS_WHILE_READING,
    sudoku::{Board, Budget, Solutions, solve_within},
};

/// A name may also end in an `s`.
const NAMES_OF_RULES: [&str; 28] = [
    "cage",
    "killer",
    "killercage",
    "killer_cage",
    "thermo",
    "thermometer",
    "arrow",
    "constraint",
    "rule",
    "ruleset",
    "region",
    "jigsaw",
    "diagonal",
    "kropki",
    "dot",
    "inequality",
    "inequalities",
    "renban",
    "whisper",
    "sandwich",
    "palindrome",
    "antiknight",
    "anti_knight",
    "antiking",
    "anti_king",
    "variant",
    "visual_element",
    "encoded_puzzle",
];
const WORDS_FOR_NO_RULE: [&str; 15] = [
    "",
    "null",
    "none",
    "false",
    "no",
    "0",
    "[]",
    "{}",
    "classic",
    "standard",
    "normal",
    "easy",
    "medium",
    "hard",
    "normal sudoku rules apply",
];
/// A layout of regions has a symbol for each cell. A shorter `region` is a part of the world.
const MIN_CHARS_OF_REGIONS: usize = 16;

/// `name` may be a path.
pub(crate) fn names_rules(name: &str) -> bool {
    lies_under(name, &NAMES_OF_RULES)
}

/// `text` is the field's text, or its JSON.
fn is_some_rule(name: &str, text: &str) -> bool {
    let word = text.trim().trim_matches('"').trim_end_matches('.');
    let is_place = name.eq_ignore_ascii_case("region") && word.len() < MIN_CHARS_OF_REGIONS;
    !is_place && !WORDS_FOR_NO_RULE.iter().any(|none| none.eq_ignore_ascii_case(word))
}

/// The columns of a table that are named like rules.
#[derive(Default)]
pub(crate) struct RuleColumns(Vec<(usize, String)>);

impl RuleColumns {
    pub fn among(names: &[impl AsRef<str>], board_column: usize) -> Self {
        let named = names.iter().map(|name| name.as_ref().to_owned()).enumerate();
        Self(
            named
                .filter(|(index, name)| *index != board_column && names_rules(name))
                .take(NAMES_OF_RULES.len())
                .collect(),
        )
    }

    /// Returns the name of a column in which a record has rules.
    pub fn find<'text>(&self, field_at: impl Fn(usize) -> Option<&'text str>) -> Option<&str> {
        self.0
            .iter()
            .find(|(index, name)| field_at(*index).is_some_and(|text| is_some_rule(name, text)))
            .map(|(_, name)| name.as_str())
    }
}

/// Returns the name of a member that holds rules, among `members` or beside the board at `board_path` within them.
pub(crate) fn member_with_rules(members: &[Member], board_path: &str) -> Option<String> {
    let find = |members: &[Member], own_name: &str| {
        let found = members.iter().find(|member| {
            member.name != own_name && names_rules(&member.name) && is_some_rule(&member.name, member.value)
        });
        found.map(|member| member.name.to_string())
    };
    let beside_board = || {
        let (parent, own_name) = board_path.rsplit_once('.')?;
        // A name may stand for itself in each item of a list.
        let parents =
            path::select(members, parent)?.values().into_iter().flat_map(|value| {
                match path::members(value) {
                    Ok(items) if value.starts_with('[') => items.iter().map(|item| item.value).collect(),
                    _ => vec![value],
                }
            });
        parents
            .filter(|value| value.starts_with('{'))
            .find_map(|value| find(&path::members(value).ok()?, own_name))
    };
    find(members, board_path.split('.').next().unwrap_or_default()).or_else(beside_board)
}

/// Whether a short search shows that no further rule could matter, since the classic ones leave one solution or none.
pub(super) fn givens_leave_no_choice(givens: &Board) -> bool {
    let solutions = solve_within(givens, &mut Budget::per_puzzle(MAX_SOLVER_STEPS_WHILE_READING));
    matches!(solutions, Solutions::One(_) | Solutions::None)
}

pub(crate) fn refusal(field: &str) -> String {
    format!(
        "`{}` holds rules that the judge does not read, and the givens alone do not settle the solution; give the \
         puzzle's file or link, or pass --rules-only if it is a classic",
        escape(field)
    )
}

/// Refuses `board` if the rules in `field`, which stands beside it, could decide which answer is right.
pub(super) fn check(board: &Board, field: Option<&str>, spot: Spot, options: &ReadOptions) -> Result<()> {
    match field.filter(|_| !options.rules_only && !options.is_answer()) {
        Some(field) if !givens_leave_no_choice(board) => Err(spot.error(refusal(field))),
        _ => Ok(()),
    }
}
