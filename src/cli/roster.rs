//! A roster CSV, as a spreadsheet or a person writes one.

use std::{collections::HashMap, path::Path};

use anyhow::Result;

use super::{
    failure::{bad_file, refuse_any},
    input::read_text,
    values::{Role, Word, number},
};
use crate::{contest::Participant, limits::MAX_ADMIN_REQUEST_BYTES, wire::v1};

/// Headings with their case, spaces and punctuation taken out, best first.
const ID: &[&str] = &[
    "id",
    "participantid",
    "username",
    "login",
    "userid",
    "studentid",
    "teamid",
    "handle",
    "user",
    "participant",
];
const NAME: &[&str] = &["displayname", "name", "fullname", "teamname", "studentname", "team"];
const FIRST_NAME: &[&str] = &["firstname", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
const LINES_ABOVE_HEADER: usize = 20;

struct Columns {
    id: usize,
    name: Vec<usize>,
    role: Option<usize>,
    count: usize,
}

impl Columns {
    fn of(header: &csv::StringRecord) -> Option<Self> {
        let plain: Vec<String> = header
            .iter()
            .map(|heading| heading.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase())
            .collect();
        let find =
            |known: &[&str]| known.iter().find_map(|name| plain.iter().position(|heading| heading == name));
        let name = match (find(NAME), find(FIRST_NAME), find(LAST_NAME)) {
            (Some(given), None, Some(last)) if plain[given] == "name" => vec![given, last],
            (Some(name), ..) => vec![name],
            (None, first, last) => first.into_iter().chain(last).collect(),
        };
        Some(Self { id: find(ID)?, name, role: find(&["role"]), count: header.len() })
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    // Valid UTF-8 in memory, read flexibly, has no way to fail.
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

pub(super) fn read(path: &Path) -> Result<Vec<v1::Participant>> {
    let text = read_text(path, MAX_ADMIN_REQUEST_BYTES)?;
    let header = |delimiter| {
        records(&text, delimiter)
            .take(LINES_ABOVE_HEADER)
            .enumerate()
            .find_map(|(nth, record)| Some((delimiter, nth, Columns::of(&record)?, record)))
    };
    let found = [b'|', b'\t', b';', b',']
        .into_iter()
        .filter_map(header)
        .max_by_key(|(_, nth, columns, _)| (std::cmp::Reverse(*nth), columns.count));
    let (delimiter, nth, columns, header) = found.ok_or_else(|| {
        bad_file(path, "no header with an `id` column; start the file with the line id,name")
    })?;
    let (mut participants, mut faults, mut lines) = (Vec::new(), Vec::new(), HashMap::new());
    for record in records(&text, delimiter)
        .skip(nth + 1)
        .filter(|record| record.iter().any(|field| !field.is_empty()) && *record != header)
    {
        // A record's position is that of the empty lines before it.
        let (line, byte) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let line = line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let read = participant(&record, &columns, &text[byte..]).and_then(|participant| {
            match lines.insert(participant.id.clone(), line) {
                Some(earlier) => Err(format!("the id `{}` is on line {earlier} too", participant.id)),
                None => Ok(participant),
            }
        });
        match read {
            Ok(participant) => participants.push(participant),
            Err(fault) => faults.push(format!("{}, line {line}: {fault}", path.display())),
        }
    }
    refuse_any(path, &faults)?;
    if participants.is_empty() {
        Err(bad_file(path, "no participants under the header"))
    } else {
        Ok(participants)
    }
}

/// `rest` is the file from this record on.
fn participant(record: &csv::StringRecord, columns: &Columns, rest: &str) -> Result<v1::Participant, String> {
    if record.iter().skip(columns.count).any(|field| !field.is_empty()) {
        return Err(format!(
            "{} fields under {} headings; put quotes round a name that holds the delimiter",
            record.len(),
            columns.count
        ));
    }
    if record.iter().any(|field| field.contains('\n')) && rest.matches('"').count() % 2 == 1 {
        return Err("a quote is never closed".to_owned());
    }
    let field = |column: usize| record.get(column).unwrap_or_default();
    let role = columns
        .role
        .map(field)
        .filter(|role| !role.is_empty())
        .map(Role::parse)
        .transpose()
        .map_err(|fault| format!("role: {fault}"))?;
    let display_name =
        columns.name.iter().map(|&column| field(column)).collect::<Vec<_>>().join(" ").trim().to_owned();
    let participant = v1::Participant {
        id: field(columns.id).to_owned(),
        display_name,
        role: number(role),
        disqualified: None,
    };
    Participant::try_from(participant.clone()).map(|_| participant).map_err(|fault| fault.to_string())
}
