//! Reads the participants from a roster: a spreadsheet, or a CSV file as a program or a person writes one.

mod columns;
mod file;
mod headings;
mod matching;
mod outline;
mod sheet;
mod spellings;
mod warnings;
mod workbook;

use std::{collections::HashMap, fmt::Display, path::Path};

use itertools::Itertools;

use self::{
    columns::Columns,
    file::Origin,
    headings::simplify,
    sheet::{Row, Sheet},
};
pub(crate) use self::{
    file::{Choices, ColumnChoice, IdChoice, Interface, RosterFile},
    matching::{Existing, Plan, plan},
    outline::{ColumnOutline, ColumnUse, Outline, outline},
    spellings::{Spelling, look_alikes, respell},
};
use super::{
    remarks::{BadFile, Imported, Refusal, Remarks},
    words::parse_word,
};
use crate::{
    contest::{NameAndEmail, Participant, Role, StatedParticipant, has_time_of_day},
    export::as_text,
    format::{ChosenEncoding, escape},
    limits::MAX_PARTICIPANTS_PER_IMPORT,
};

/// Words that mark a grade book's summary rows, which name no person.
const FILLER_WORDS: &[&str] =
    &["pointspossible", "total", "totals", "average", "итого", "всего", "gesamt", "summe", "totaal", "razem"];
/// Words that a school's roster may use for `contestant`.
const PUPIL_ROLES: &[&str] = &["student", "pupil", "learner"];
const MAX_LINES_NAMED: usize = 20;
const MADE_UP_ID_START: &str = "p";
const MIN_DIGITS_OF_MADE_UP_ID: usize = 3;
/// Ids count as row numbers if none exceeds twice their count plus this margin, since deleted rows leave gaps.
const SPARE_ROW_NUMBERS: usize = 10;

/// One person of a roster.
pub(crate) struct Line {
    /// The line's location, for messages.
    pub place: String,
    /// The id is empty if the roster gives none.
    pub participant: StatedParticipant,
    pub credentials: Credentials,
}

/// What a person signs in with. All is empty unless the roster is a credentials file.
#[derive(Clone, Default)]
pub(crate) struct Credentials {
    pub token: String,
    pub username: String,
    /// Empty for somebody who has one from before.
    pub password: String,
}

/// Whether a line may have a blank id when the roster has an id column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlankIds {
    Refused,
    Allowed,
}

/// Reads a roster. The notes in the result say how the file was interpreted.
pub(crate) fn read(
    file: &RosterFile,
    contest_id: &str,
    choices: &Choices,
    blank_ids: BlankIds,
) -> Imported<Vec<Line>> {
    let path = file.name;
    Remarks::collect(path.display(), |remarks| {
        let text = file.decode(choices)?;
        if choices.interface == Interface::Command {
            note_origin(path, &text.origin, remarks);
        }
        let sheet = Sheet::new(&text, choices);
        let columns = Columns::choose(&sheet, choices).map_err(|fault| BadFile::new(path, fault))?;
        columns::check_guesses(&sheet, &columns, choices).map_err(|doubt| BadFile::new(path, doubt))?;
        if choices.interface == Interface::Command {
            note_columns(&sheet, &columns, remarks);
        }
        let mut people = read_people(path, &sheet, &columns, blank_ids, choices.interface, remarks)?;
        if choices.guesses_id()
            && mark_made_up_ids(&mut people, numbers_responses(&sheet, &columns), contest_id)
        {
            let advice = choices.interface.advise("if it should, pass --id-column");
            remarks.note(format!("  the ids only number the rows, so a season does not go by them{advice}"));
        }
        let people = without_repeats(people, remarks);
        for warning in warnings::find(&people, choices.interface) {
            remarks.warn(path, warning);
        }
        Ok(people.into_iter().map(|person| person.into_line(path)).collect())
    })
}

fn note_origin(path: &Path, origin: &Origin, remarks: &mut Remarks) {
    remarks.note(match origin {
        Origin::Sheet(name) => format!("{} is read from its sheet `{}`.", path.display(), escape(name)),
        Origin::Text(chosen) => {
            let is_guess = matches!(chosen, ChosenEncoding::Guessed(_));
            let advice = if is_guess { " If names look wrong, give its --encoding." } else { "" };
            format!("{} is read as {}.{advice}", path.display(), chosen.encoding().name())
        }
    });
}

fn note_columns(sheet: &Sheet, columns: &Columns, remarks: &mut Remarks) {
    remarks.note(match &sheet.header {
        Some(header) => format!("  headings: line {}", header.line),
        None => "  headings: none, so the first line is a person too; if not, pass --header-line".to_owned(),
    });
    for line in columns.describe(sheet) {
        remarks.note(format!("  {line}"));
    }
}

/// Reads a file that has a token or a password on every line.
pub(crate) fn read_credentials(file: &RosterFile) -> Imported<Vec<Line>> {
    let path = file.name;
    Remarks::collect(path.display(), |remarks| {
        let choices = Choices::default();
        let text = file.decode(&choices)?;
        let sheet = Sheet::new(&text, &choices);
        let columns = Columns::choose(&sheet, &choices).ok().filter(|columns| columns.token.is_some());
        let fault = "no header with `id` and `token`; give the file that `participant import` wrote";
        let columns = columns.ok_or_else(|| BadFile::new(path, fault))?;
        let people = read_people(path, &sheet, &columns, BlankIds::Allowed, choices.interface, remarks)?;
        if let Some(person) = people.iter().find(|Person { credentials, .. }| {
            credentials.token.is_empty() && credentials.password.is_empty()
        }) {
            remarks.fault(path, format!("line {} has no token", person.line));
        }
        Ok(people.into_iter().map(|person| person.into_line(path)).collect())
    })
}

/// Makes a roster of another contest's contestants. Disqualifications are not carried over.
pub(crate) fn from_contest(contest_id: &str, participants: Vec<StatedParticipant>) -> Imported<Vec<Line>> {
    Remarks::collect(contest_id, |remarks| {
        let mut lines = Vec::new();
        for one in participants.into_iter().filter(|one| one.role == Some(Role::Contestant)) {
            if one.disqualified {
                remarks
                    .note(format!("note: {} is disqualified in {contest_id}, but will not be here", one.id));
            }
            let place = format!("{} of {contest_id}", one.id);
            let participant = StatedParticipant { disqualified: false, ..one };
            lines.push(Line { place, participant, credentials: Credentials::default() });
        }
        if lines.is_empty() {
            remarks.add_fault(format!("`{contest_id}` has no contestants"));
        }
        Ok(lines)
    })
}

struct Person {
    line: usize,
    participant: StatedParticipant,
    credentials: Credentials,
}

impl Person {
    fn has_chosen_id(&self) -> bool {
        !self.participant.id.is_empty() && self.participant.id_made_up_for.is_none()
    }

    fn name_and_email(&self) -> Option<NameAndEmail> {
        let StatedParticipant { display_name, attributes, .. } = &self.participant;
        NameAndEmail::new(display_name, attributes.values().map(String::as_str))
    }

    fn into_line(self, path: &Path) -> Line {
        Line {
            place: format!("{}, line {}", path.display(), self.line),
            participant: self.participant,
            credentials: self.credentials,
        }
    }
}

fn read_people(
    path: &Path,
    sheet: &Sheet,
    columns: &Columns,
    blank_ids: BlankIds,
    interface: Interface,
    remarks: &mut Remarks,
) -> Result<Vec<Person>, Refusal> {
    if sheet.rows.len() > MAX_PARTICIPANTS_PER_IMPORT {
        return Err(
            BadFile::new(path, format!("past the limit of {MAX_PARTICIPANTS_PER_IMPORT} people")).into()
        );
    }
    let width = sheet.width();
    let mut people = Vec::new();
    let mut filler_lines = Vec::new();
    let mut line_by_id = HashMap::new();
    let mut add_fault = |line, fault| remarks.fault_on_line(path, line, fault);
    if let Some(header) = &sheet.header
        && let Err(fault) = sheet.check_quoting(header, width)
    {
        add_fault(header.line, fault);
    }
    for row in &sheet.rows {
        // Without a header, a leading row that is too short to hold the name is taken for a title.
        let is_title = sheet.header.is_none()
            && people.is_empty()
            && columns.name.iter().any(|&column| column >= row.width());
        match sheet.check_quoting(row, width) {
            Err(fault) => add_fault(row.line, fault),
            Ok(()) if is_title || is_filler(row, columns) => filler_lines.push(row.line),
            Ok(()) => match read_person(row, columns, blank_ids, interface) {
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
    note_lines_left_out("they name nobody", &filler_lines, remarks);
    remarks.refuse_if_faulty()?;
    if people.is_empty() {
        return Err(BadFile::new(path, "no participants under the header").into());
    }
    Ok(people)
}

/// Whether the row is a signature, or its id and name are empty, or are only numbers and words such as `Total`.
fn is_filler(row: &Row, columns: &Columns) -> bool {
    let letters = |cell: &str| simplify(cell).replace(char::is_numeric, "");
    let is_filler_word = |cell: &str| FILLER_WORDS.contains(&&*letters(cell)) || cell.ends_with(':');
    let mut own = columns.id.iter().chain(&columns.name).map(|&column| row.cell(column));
    // With no column of names, `total` is an id like any other.
    let may_be_total = !columns.name.is_empty() && row.cells().any(is_filler_word);
    // A signature, such as `Teacher: Ann Lee`, stands alone in a row of a wider table.
    let is_signature = row.filled_count() == 1
        && !columns.attributes.is_empty()
        && row.cells().any(|cell| cell.contains(": "));
    is_signature
        || own.all(|cell| {
            cell.is_empty() || (may_be_total && (letters(cell).is_empty() || is_filler_word(cell)))
        })
}

fn read_person(
    row: &Row,
    columns: &Columns,
    blank_ids: BlankIds,
    interface: Interface,
) -> Result<Person, String> {
    let cell = |column: usize| {
        let cell = row.cell(column);
        // A credentials file has an apostrophe before any value that a spreadsheet would take for a formula.
        let unescaped =
            cell.strip_prefix('\'').filter(|rest| columns.token.is_some() && as_text(rest) == cell);
        unescaped.unwrap_or(cell)
    };
    let role = match columns.role.map(cell) {
        None | Some("") => None,
        Some(word) if PUPIL_ROLES.contains(&&*word.to_lowercase()) => Some(Role::Contestant),
        Some(word) => Some(parse_word::<Role>(word).map_err(|fault| {
            format!("role: {fault}{}", interface.advise("to have all compete, pass --ignore-column role"))
        })?),
    };
    let participant = StatedParticipant {
        id: columns.id.map_or("", cell).to_owned(),
        display_name: columns.name.iter().copied().map(cell).filter(|part| !part.is_empty()).join(" "),
        role,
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
    Participant::new(StatedParticipant { id, ..participant.clone() }).map_err(|fault| {
        match &*fault.field {
            "id" => format!("{fault}{}", interface.advise("to have ids made up, pass --id-column none")),
            _ => fault.to_string(),
        }
    })?;
    let [token, username, password] =
        [columns.token, columns.username, columns.password].map(|column| column.map_or("", cell).to_owned());
    Ok(Person { line: row.line, participant, credentials: Credentials { token, username, password } })
}

/// Marks the ids that nobody chose, such as row numbers. The same id may mean another person in another contest.
/// Returns whether any are row numbers.
fn mark_made_up_ids(people: &mut [Person], numbers_responses: bool, contest_id: &str) -> bool {
    let number = |person: &Person| person.participant.id.parse::<usize>().ok();
    let count = people.iter().filter_map(number).count();
    let highest = people.iter().filter_map(number).max().unwrap_or(0);
    let are_row_numbers = highest <= 2 * count + SPARE_ROW_NUMBERS || numbers_responses;
    for person in people {
        // A credentials file does not say whether its ids were made up, so judge by their form.
        let is_from_an_import = !person.credentials.token.is_empty() && looks_made_up(&person.participant.id);
        if is_from_an_import || (are_row_numbers && number(person).is_some()) {
            person.participant.id_made_up_for = Some(contest_id.to_owned());
        }
    }
    are_row_numbers && count > 0
}

/// Whether the id column holds the response numbers of Microsoft Forms, which gives each response an `ID`, a start time
/// and a completion time. The numbers may start anywhere, since deleted responses keep theirs.
fn numbers_responses(sheet: &Sheet, columns: &Columns) -> bool {
    columns.id.is_some_and(|column| simplify(sheet.heading(column)) == "id")
        && sheet.rows.iter().any(|row| row.cells().filter(|cell| has_time_of_day(cell)).count() >= 2)
}

fn looks_made_up(id: &str) -> bool {
    let digits = id.strip_prefix(MADE_UP_ID_START).unwrap_or_default();
    digits.len() >= MIN_DIGITS_OF_MADE_UP_ID && digits.bytes().all(|digit| digit.is_ascii_digit())
}

/// Merges lines with the same name and e-mail address, as when somebody fills in a form twice. The later line wins, but
/// takes the earlier line's id, which the contest may have already.
fn without_repeats(lines: Vec<Person>, remarks: &mut Remarks) -> Vec<Person> {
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
    note_lines_left_out("a later one has the same name and e-mail address", &repeats, remarks);
    people
}

fn note_lines_left_out(reason: &str, lines: &[impl Display], remarks: &mut Remarks) {
    if lines.is_empty() {
        return;
    }
    let named = lines.iter().take(MAX_LINES_NAMED).join(", ");
    let more = match lines.len().saturating_sub(MAX_LINES_NAMED) {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    remarks.note(format!("  lines left out, since {reason}: {named}{more}"));
}
