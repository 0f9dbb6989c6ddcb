//! Finds the ids in a roster that nobody chose, and that are somebody else's in another contest.

use super::{Person, columns::Columns, headings::simplify, sheet::Sheet};
use crate::{cli::terminal::output::note, contest::has_time_of_day};

pub(in crate::cli::remote::participant) const MADE_UP_ID_START: &str = "p";
pub(in crate::cli::remote::participant) const MIN_DIGITS_OF_MADE_UP_ID: usize = 3;
/// Deleted rows leave gaps, so row numbers may run to twice their count and this many more.
const SPARE_ROW_NUMBERS: usize = 10;

/// For a column of ids that was found by its heading.
pub(super) fn mark(people: &mut [Person], sheet: &Sheet, columns: &Columns, contest_id: &str) {
    let number = |person: &Person| person.participant.id.parse::<usize>().ok();
    let count = people.iter().filter_map(number).count();
    let highest = people.iter().filter_map(number).max().unwrap_or(0);
    let are_row_numbers = highest <= 2 * count + SPARE_ROW_NUMBERS || numbers_responses(sheet, columns);
    for person in people {
        // A file of credentials does not say where its ids come from.
        let is_from_an_import = !person.token.is_empty() && looks_made_up(&person.participant.id);
        if is_from_an_import || (are_row_numbers && number(person).is_some()) {
            contest_id.clone_into(&mut person.participant.id_made_up_for);
        }
    }
    if are_row_numbers && count > 0 {
        note(
            "  the ids only number the rows, so a season does not go by them; if it should, pass --id-column",
        );
    }
}

/// Microsoft Forms gives each response an `ID`, a start time and a completion time. It counts on after old responses
/// are deleted, so the numbers may start anywhere.
fn numbers_responses(sheet: &Sheet, columns: &Columns) -> bool {
    columns.id.is_some_and(|column| simplify(sheet.heading(column)) == "id")
        && sheet.rows.iter().any(|row| row.cells().filter(|cell| has_time_of_day(cell)).count() >= 2)
}

fn looks_made_up(id: &str) -> bool {
    let digits = id.strip_prefix(MADE_UP_ID_START).unwrap_or_default();
    digits.len() >= MIN_DIGITS_OF_MADE_UP_ID && digits.bytes().all(|digit| digit.is_ascii_digit())
}
