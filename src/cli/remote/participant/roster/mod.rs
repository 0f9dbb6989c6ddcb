//! Reads the participants from a roster: a CSV file, as a spreadsheet or a person writes one.

mod columns;
mod doubts;
mod flags;
mod headings;
mod made_up_ids;
mod sheet;
mod warnings;

use std::{collections::HashMap, fmt::Display, path::Path};

use anyhow::Result;
use encoding_rs::Encoding;
use itertools::Itertools;

use self::{
    columns::Columns,
    sheet::{Row, Sheet},
};
pub(super) use self::{
    flags::ColumnFlags,
    made_up_ids::{MADE_UP_ID_START, MIN_DIGITS_OF_MADE_UP_ID},
};
use crate::{
    cli::{
        folder::ContestEncoding,
        terminal::{
            failure::{bad_file, fail_on_faults},
            input::{EncodingFlag, display_name, read_bytes},
            output::note,
            words::{Role, Word, wire_number_or_zero},
        },
    },
    contest::{NameAndEmail, Participant},
    export::as_text,
    format::{ChosenEncoding, decode_as},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_PARTICIPANTS_PER_IMPORT},
    wire::v1,
};

/// A grade book has rows like these, in place of a person.
const FILLER_WORDS: &[&str] =
    &["pointspossible", "total", "totals", "average", "итого", "всего", "gesamt", "summe", "totaal", "razem"];
/// A school's roster may say these for `contestant`.
const PUPIL_ROLES: &[&str] = &["student", "pupil", "learner"];
const MAX_LINES_NAMED: usize = 20;

/// One person of a roster.
pub(super) struct Line {
    /// Where a message sends the user to look.
    pub place: String,
    /// Its id is empty if the roster gives none.
    pub participant: v1::Participant,
    /// Only a file of credentials has one.
    pub token: String,
}

/// Whether a line may leave its id out, where the roster has a column of ids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankIds {
    Refused,
    Allowed,
}

/// It tells the user how it has read the file.
pub(super) fn read(
    path: &Path,
    contest: &v1::Contest,
    flag: EncodingFlag,
    flags: &ColumnFlags,
    blank_ids: BlankIds,
) -> Result<Vec<Line>> {
    let (text, chosen) = read_text(path, contest, flag)?;
    let path = display_name(path);
    let is_guess = matches!(chosen, ChosenEncoding::Guessed(_));
    let advice = if is_guess { " If names look wrong, give its --encoding." } else { "" };
    note(format!("{} is read as {}.{advice}", path.display(), chosen.encoding().name()));
    let sheet = Sheet::new(&text, flags);
    let columns = Columns::choose(&sheet, flags).map_err(|fault| bad_file(path, fault))?;
    doubts::check(&sheet, &columns, flags).map_err(|question| bad_file(path, question))?;
    note(match &sheet.header {
        Some(header) => format!("  headings: line {}", header.line),
        None => "  headings: none, so the first line is a person too; if not, pass --header-line".to_owned(),
    });
    for line in columns.describe(&sheet) {
        note(format!("  {line}"));
    }
    let mut people = read_people(path, &sheet, &columns, blank_ids)?;
    if flags.id_column.is_none() {
        made_up_ids::mark(&mut people, &sheet, &columns, &contest.id);
    }
    let people = without_repeats(people);
    for warning in warnings::find(&people) {
        note(format!("warning: {}: {warning}", path.display()));
    }
    Ok(people.into_iter().map(|person| person.into_line(path)).collect())
}

/// Only a byte order mark overrides the flag.
fn read_text(path: &Path, contest: &v1::Contest, flag: EncodingFlag) -> Result<(String, ChosenEncoding)> {
    let bytes = read_bytes(path, MAX_ADMIN_REQUEST_BYTES)?;
    let chosen = match flag.encoding.filter(|_| Encoding::for_bom(&bytes).is_none()) {
        Some(stated) => ChosenEncoding::Stated(stated),
        None => ContestEncoding::of(contest).choose(path, &bytes)?,
    };
    Ok((decode_as(chosen.encoding(), &bytes), chosen))
}

/// Somebody who fills a form in twice has two lines with the same name and e-mail address. The later one counts, under
/// the earlier one's id, which the contest may have already.
fn without_repeats(lines: Vec<Person>) -> Vec<Person> {
    let mut people: Vec<Person> = Vec::new();
    let mut places = HashMap::new();
    let mut repeats = Vec::new();
    for mut person in lines {
        let key = person.name_and_email().filter(|_| !person.has_chosen_id());
        let place = key.map_or(people.len(), |key| *places.entry(key).or_insert(people.len()));
        match people.get_mut(place) {
            Some(earlier) => {
                repeats.push(format!("{} (see {})", earlier.line, person.line));
                person.participant.id.clone_from(&earlier.participant.id);
                person.participant.id_made_up_for.clone_from(&earlier.participant.id_made_up_for);
                *earlier = person;
            }
            None => people.push(person),
        }
    }
    note_lines_left_out("a later one has the same name and e-mail address", &repeats);
    people
}

fn note_lines_left_out(reason: &str, lines: &[impl Display]) {
    if lines.is_empty() {
        return;
    }
    let named = lines.iter().take(MAX_LINES_NAMED).join(", ");
    let more = match lines.len().saturating_sub(MAX_LINES_NAMED) {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    note(format!("  lines left out, since {reason}: {named}{more}"));
}

/// Reads a file that has a token on every line.
pub(super) fn read_credentials(path: &Path, contest: &v1::Contest, flag: EncodingFlag) -> Result<Vec<Line>> {
    let (text, _) = read_text(path, contest, flag)?;
    let path = display_name(path);
    let flags = ColumnFlags::default();
    let sheet = Sheet::new(&text, &flags);
    let Some(columns) = Columns::choose(&sheet, &flags).ok().filter(|columns| columns.token.is_some()) else {
        return Err(bad_file(
            path,
            "no header with `id` and `token`; give the file that `participant import` wrote",
        ));
    };
    let people = read_people(path, &sheet, &columns, BlankIds::Allowed)?;
    if let Some(person) = people.iter().find(|person| person.token.is_empty()) {
        return Err(bad_file(path, format!("line {} has no token", person.line)));
    }
    Ok(people.into_iter().map(|person| person.into_line(path)).collect())
}

struct Person {
    line: usize,
    participant: v1::Participant,
    token: String,
}

impl Person {
    fn has_chosen_id(&self) -> bool {
        !self.participant.id.is_empty() && self.participant.id_made_up_for.is_empty()
    }

    fn name_and_email(&self) -> Option<NameAndEmail> {
        let v1::Participant { display_name, attributes, .. } = &self.participant;
        NameAndEmail::new(display_name, attributes.values().map(String::as_str))
    }

    fn into_line(self, path: &Path) -> Line {
        Line {
            place: format!("{}, line {}", path.display(), self.line),
            participant: self.participant,
            token: self.token,
        }
    }
}

fn read_people(path: &Path, sheet: &Sheet, columns: &Columns, blank_ids: BlankIds) -> Result<Vec<Person>> {
    if sheet.rows.len() > MAX_PARTICIPANTS_PER_IMPORT {
        return Err(bad_file(path, format!("past the limit of {MAX_PARTICIPANTS_PER_IMPORT} people")));
    }
    let width = sheet.width();
    let mut people = Vec::new();
    let mut faults = Vec::new();
    let mut filler_lines = Vec::new();
    let mut line_by_id = HashMap::new();
    let mut add_fault = |line, fault| faults.push(format!("{}, line {line}: {fault}", path.display()));
    if let Some(header) = &sheet.header
        && let Err(fault) = sheet.check_quoting(header, width)
    {
        add_fault(header.line, fault);
    }
    for row in &sheet.rows {
        // Without a header, a title is known by having no room for the name.
        let is_title = sheet.header.is_none()
            && people.is_empty()
            && columns.name.iter().any(|&column| column >= row.width());
        match sheet.check_quoting(row, width) {
            Err(fault) => add_fault(row.line, fault),
            Ok(()) if is_title || is_filler(row, columns) => filler_lines.push(row.line),
            Ok(()) => match read_person(row, columns, blank_ids) {
                Err(fault) => add_fault(row.line, fault),
                Ok(person) => match line_by_id.insert(person.participant.id.clone(), row.line) {
                    Some(earlier) if !person.participant.id.is_empty() => {
                        add_fault(
                            row.line,
                            format!("the id `{}` is on line {earlier} too", person.participant.id),
                        );
                    }
                    _ => people.push(person),
                },
            },
        }
    }
    note_lines_left_out("they name nobody", &filler_lines);
    fail_on_faults(path.display(), &faults)?;
    if people.is_empty() {
        return Err(bad_file(path, "no participants under the header"));
    }
    Ok(people)
}

/// Whether its id and name are empty, or are only numbers and words such as `Total`.
fn is_filler(row: &Row, columns: &Columns) -> bool {
    let letters = |cell: &str| headings::simplify(cell).replace(char::is_numeric, "");
    let is_filler_word = |cell: &str| FILLER_WORDS.contains(&&*letters(cell)) || cell.ends_with(':');
    let mut own = columns.id.iter().chain(&columns.name).map(|&column| row.cell(column));
    // With no column of names, `total` is an id like any other.
    let may_be_total = !columns.name.is_empty() && row.cells().any(is_filler_word);
    own.all(|cell| cell.is_empty() || (may_be_total && (letters(cell).is_empty() || is_filler_word(cell))))
}

fn read_person(row: &Row, columns: &Columns, blank_ids: BlankIds) -> Result<Person, String> {
    let cell = |column: usize| {
        let cell = row.cell(column);
        // A file of credentials has an apostrophe before what a spreadsheet would take for a formula.
        let unescaped =
            cell.strip_prefix('\'').filter(|rest| columns.token.is_some() && as_text(rest) == cell);
        unescaped.unwrap_or(cell)
    };
    let role = match columns.role.map(cell) {
        None | Some("") => None,
        Some(word) if PUPIL_ROLES.contains(&&*word.to_lowercase()) => Some(Role::Contestant),
        Some(word) => Some(
            Role::parse(word)
                .map_err(|fault| format!("role: {fault}; to have all compete, pass --ignore-column role"))?,
        ),
    };
    let participant = v1::Participant {
        id: columns.id.map_or("", cell).to_owned(),
        display_name: columns.name.iter().copied().map(cell).filter(|part| !part.is_empty()).join(" "),
        role: wire_number_or_zero(role),
        attributes: columns
            .attributes
            .iter()
            .map(|(column, name)| (name.to_string(), cell(*column).to_owned()))
            .collect(),
        ..Default::default()
    };
    // The server checks this too, but could not say which line is at fault.
    let gets_an_id = participant.id.is_empty() && (columns.id.is_none() || blank_ids == BlankIds::Allowed);
    let id = if gets_an_id { "any".to_owned() } else { participant.id.clone() };
    Participant::try_from(v1::Participant { id, ..participant.clone() }).map_err(|fault| {
        match &*fault.field {
            "id" => format!("{fault}; to have ids made up, pass --id-column none"),
            _ => fault.to_string(),
        }
    })?;
    Ok(Person { line: row.line, participant, token: columns.token.map_or("", cell).to_owned() })
}
