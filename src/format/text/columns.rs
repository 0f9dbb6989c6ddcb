//! Chooses which column of a data set, or which member of a JSON object, holds the boards.

use super::{fields, marks::is_empty_word};
use crate::{
    format::{Fault, ReadError, ReadOptions, Result, Setting, Spot, escape},
    limits::MIN_SIDE,
};

/// What the puzzle's column is usually called, with the best name first. A name may also end in an `s`.
pub(crate) const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "quiz", "quizze", "givens", "question", "board", "grid", "sudoku", "input", "problem",
    "mission",
];
const SOLUTION_NAMES: [&str; 9] = [
    "solution",
    "answer",
    "solved",
    "expected",
    "expected_output",
    "target",
    "gold",
    "reference",
    "ground_truth",
];
/// The name of a solver's attempt ends in one of these.
const ATTEMPT_NAMES: [&str; 7] =
    ["output", "response", "reply", "prediction", "completion", "guess", "attempt"];
/// Any text with this many digits may have a board somewhere in it.
const MIN_DIGITS_OF_BOARD_IN_PROSE: usize = 64;

const MAX_NAMES_IN_MESSAGE: usize = 12;

/// A column of one record. Its name may be a path.
pub(crate) struct Field<'a> {
    pub name: String,
    pub text: &'a str,
}

impl Field<'_> {
    pub fn holds_board(&self) -> bool {
        is_meant_as_board(&self.text.replace("\\n", "\n"))
    }

    pub fn is_solution(&self) -> bool {
        lies_under(&self.name, &SOLUTION_NAMES)
    }

    fn may_have_failed(&self) -> bool {
        let is_flag_or_number =
            self.text.parse::<f64>().is_ok() || self.text.to_lowercase().parse::<bool>().is_ok();
        let has_telling_name =
            ends_like(&self.name, &ATTEMPT_NAMES) || ends_like(&self.name, &SOLUTION_NAMES);
        (has_telling_name && !is_flag_or_number)
            || self.text.bytes().filter(u8::is_ascii_digit).count() >= MIN_DIGITS_OF_BOARD_IN_PROSE
    }
}

/// The steps of `path`, each without an `s` at its end, and the last one first.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('.').map(|step| step.trim().trim_end_matches(['s', 'S']))
}

pub(crate) fn has_name(path: &str, name: &str) -> bool {
    steps(path).next().is_some_and(|own| own.eq_ignore_ascii_case(name.trim_end_matches('s')))
}

pub(crate) fn lies_under(path: &str, names: &[&str]) -> bool {
    steps(path).any(|step| names.iter().any(|name| step.eq_ignore_ascii_case(name.trim_end_matches('s'))))
}

fn ends_like(path: &str, names: &[&str]) -> bool {
    steps(path).map(str::to_ascii_lowercase).any(|step| names.iter().any(|name| step.ends_with(name)))
}

/// Returns the index of the field to read when the options name none: the field that is named like a puzzle, or else
/// the only one that holds a board. An error points at `spot`.
pub(crate) fn choose(fields: &[Field], spot: Spot, options: &ReadOptions) -> Result<usize> {
    let with_board: Vec<_> = (0..fields.len()).filter(|&index| fields[index].holds_board()).collect();
    let others: Vec<_> = with_board
        .iter()
        .copied()
        .filter(|&index| !options.is_answer() && !fields[index].is_solution())
        .collect();
    let others_where = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
        others.iter().copied().filter(|&index| is_wanted(&fields[index].name)).collect()
    };
    let mut by_preference = Vec::new();
    for name in PUZZLE_NAMES {
        by_preference.push(others_where(&|path| has_name(path, name)));
        let below = others_where(&|path| lies_under(path, &[name]));
        by_preference.extend((below.len() == 1).then_some(below));
    }
    // A puzzle column that is empty or damaged in the first record is still the puzzle column.
    let is_puzzle =
        |field: &Field| !field.is_solution() && PUZZLE_NAMES.iter().any(|name| has_name(&field.name, name));
    by_preference.extend([Vec::from_iter(fields.iter().position(is_puzzle)), others]);
    let best = by_preference.iter().find(|indexes| !indexes.is_empty() && !options.is_answer());
    match best.unwrap_or(&with_board)[..] {
        // Rows of letters look like words, but an answer's only member must be its board.
        [] if options.is_answer() && fields.len() == 1 => Ok(0),
        [] => Err(not_found("no board", fields, spot).of_kind(Fault::NoBoard)),
        [only] => Ok(only),
        _ => Err(not_found("more than one board", fields, spot).of_kind(Fault::SeveralBoards)),
    }
}

/// The column that was chosen from a text's first record, and is used for all records.
pub(crate) struct Chosen {
    pub name: String,
    /// Whether the column is named like a solution, and was taken only because no other had a board.
    is_last_resort: bool,
}

impl Chosen {
    pub fn new(name: String, options: &ReadOptions) -> Self {
        let is_last_resort =
            options.column.is_none() && !options.is_answer() && ends_like(&name, &SOLUTION_NAMES);
        Self { name, is_last_resort }
    }

    /// Fails if this column is a last resort and another of the record's `fields` holds a board, or what may be a
    /// failed attempt at one.
    pub fn refuse_rival<'a>(&self, fields: impl FnOnce() -> Vec<Field<'a>>, spot: Spot) -> Result<()> {
        // Beside a `solution`, a `model_answer` is the attempt.
        let is_rival = |field: &Field| {
            field.name != self.name
                && (lies_under(&self.name, &SOLUTION_NAMES) || !field.is_solution())
                && (field.holds_board() || field.may_have_failed())
        };
        let Some(rival) = self.is_last_resort.then(fields).into_iter().flatten().find(is_rival) else {
            return Ok(());
        };
        let [rival, key] = [&rival.name, &self.name].map(|name| escape(name));
        let cause = format!("ambiguous: the boards may be in `{rival}`, and `{key}` only their key");
        Err(spot.error(cause).settled_by(Setting::Column))
    }
}

fn not_found(what: &str, fields: &[Field], spot: Spot) -> ReadError {
    let names: Vec<_> = fields.iter().take(MAX_NAMES_IN_MESSAGE).map(|field| escape(&field.name)).collect();
    spot.error(format!("{what} among {}", names.join(", "))).settled_by(Setting::Column)
}

pub(crate) fn no_column(column: &str, fields: &[Field], spot: Spot) -> ReadError {
    not_found(&format!("no column `{}`", escape(column)), fields, spot)
}

/// Whether the `text` of a column is a board, or was meant as one, in any layout.
pub(crate) fn is_meant_as_board(text: &str) -> bool {
    // Spreadsheets keep a long number as text by writing `'530...` or `="530..."`.
    let text = text.trim().trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    fields::is_board(text) || fields::is_near_board(text) || is_separated_cells(text)
}

fn is_separated_cells(text: &str) -> bool {
    if !text.contains([' ', ',', '\n']) {
        return false;
    }
    let cell_characters = text.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).count();
    let mut letter_runs = text.split(|c: char| !c.is_ascii_alphabetic());
    let lone_letters = letter_runs.clone().filter(|run| run.len() == 1).count();
    cell_characters + lone_letters >= MIN_SIDE * MIN_SIDE
        && letter_runs.all(|run| run.len() <= 1 || is_empty_word(run))
}
