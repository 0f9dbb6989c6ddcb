//! Reads the participants from a roster: a CSV file, as a spreadsheet or a person writes one.

mod header;

use std::{collections::HashMap, path::Path};

use anyhow::Result;
use csv::StringRecord;

use self::header::Header;
use crate::{
    cli::terminal::{
        failure::{bad_file, fail_on_faults},
        input::{DecodedText, EncodingFlag},
        output::note,
        words::{Role, Word, wire_number_or_zero},
    },
    contest::Participant,
    format::guess_encoding,
    limits::MAX_ADMIN_REQUEST_BYTES,
    wire::v1,
};

pub(super) fn read(path: &Path, flag: EncodingFlag) -> Result<Vec<v1::Participant>> {
    let DecodedText { text, encoding } = flag.read_text(path, MAX_ADMIN_REQUEST_BYTES, guess_encoding)?;
    if flag.encoding.is_none() && !encoding.name().starts_with("UTF") {
        note(format!(
            "{} is read as {}. If names look wrong, give its --encoding.",
            path.display(),
            encoding.name()
        ));
    }
    let Some(header) = Header::find(&text) else {
        return Err(bad_file(path, "no header with an `id` column; start the file with the line id,name"));
    };
    let mut participants = Vec::new();
    let mut faults = Vec::new();
    let mut line_by_id = HashMap::new();
    for record in header.records_below(&text) {
        let place = Place::of(&record, &text);
        let mut add_fault = |fault| faults.push(format!("{}, line {}: {fault}", path.display(), place.line));
        match read_participant(&record, &header, place.rest_of_file) {
            Ok(participant) => match line_by_id.insert(participant.id.clone(), place.line) {
                Some(earlier_line) => {
                    add_fault(format!("the id `{}` is on line {earlier_line} too", participant.id))
                }
                None => participants.push(participant),
            },
            Err(fault) => add_fault(fault),
        }
    }
    fail_on_faults(path.display(), &faults)?;
    if participants.is_empty() {
        return Err(bad_file(path, "no participants under the header"));
    }
    Ok(participants)
}

/// Where a record lies in the file.
struct Place<'a> {
    line: usize,
    /// The text from this record on.
    rest_of_file: &'a str,
}

impl<'a> Place<'a> {
    fn of(record: &StringRecord, text: &'a str) -> Self {
        let start_line = record.position().map_or(0, |position| position.line() as usize);
        let start_byte = record.position().map_or(0, |position| position.byte() as usize);
        let rest_of_file = &text[start_byte..];
        // When empty lines come before a record, the CSV reader gives the position of the first of them.
        let empty_lines = rest_of_file.bytes().take_while(|&byte| byte == b'\n').count();
        Self { line: start_line + empty_lines, rest_of_file }
    }
}

fn read_participant(
    record: &StringRecord,
    header: &Header,
    rest_of_file: &str,
) -> Result<v1::Participant, String> {
    check_quoting(record, header, rest_of_file)?;
    let field = |column: usize| record.get(column).unwrap_or_default();
    let role = match header.role_column.map(field) {
        None | Some("") => None,
        Some(word) => Some(Role::parse(word).map_err(|fault| format!("role: {fault}"))?),
    };
    let name_parts: Vec<&str> = header.name_columns.iter().copied().map(field).collect();
    let participant = v1::Participant {
        id: field(header.id_column).to_owned(),
        display_name: name_parts.join(" ").trim().to_owned(),
        role: wire_number_or_zero(role),
        disqualified: None,
    };
    // The server checks this too, but could not say which line is at fault.
    Participant::try_from(participant.clone()).map_err(|fault| fault.to_string())?;
    Ok(participant)
}

fn check_quoting(record: &StringRecord, header: &Header, rest_of_file: &str) -> Result<(), String> {
    let has_extra_fields = record.iter().skip(header.column_count()).any(|field| !field.is_empty());
    if has_extra_fields {
        return Err(format!(
            "{} fields under {} headings; put quotes round a name that holds the delimiter",
            record.len(),
            header.column_count()
        ));
    }
    // After an unclosed quote, the CSV reader silently takes the following lines into one field.
    let spans_lines = record.iter().any(|field| field.contains('\n'));
    if spans_lines && rest_of_file.matches('"').count() % 2 == 1 {
        return Err("a quote is never closed".to_owned());
    }
    Ok(())
}
