//! Finds a roster's header, and learns from it the delimiter and what each column holds.

use std::cmp::Reverse;

use csv::StringRecord;

// Each list has the best heading first. The headings are written as `simplify` leaves them.
const ID_HEADINGS: &[&str] = &[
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
const NAME_HEADINGS: &[&str] = &["displayname", "name", "fullname", "teamname", "studentname", "team"];
const FIRST_NAME_HEADINGS: &[&str] = &["firstname", "givenname"];
const LAST_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname"];
const ROLE_HEADINGS: &[&str] = &["role"];

/// Where two delimiters fit equally well, the later one wins.
const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];
/// A title or notes may stand above the header.
const MAX_RECORDS_SEARCHED: usize = 20;

pub(super) struct Header {
    record: StringRecord,
    delimiter: u8,
    records_above: usize,
    pub id_column: usize,
    /// The display name is these columns joined by spaces.
    pub name_columns: Vec<usize>,
    pub role_column: Option<usize>,
}

impl Header {
    /// A header is a record with a heading for the id. The best is the earliest, and then the widest.
    pub fn find(text: &str) -> Option<Self> {
        DELIMITERS
            .into_iter()
            .filter_map(|delimiter| Self::find_with_delimiter(text, delimiter))
            .max_by_key(|header| (Reverse(header.records_above), header.column_count()))
    }

    fn find_with_delimiter(text: &str, delimiter: u8) -> Option<Self> {
        for (records_above, record) in records(text, delimiter).take(MAX_RECORDS_SEARCHED).enumerate() {
            let headings: Vec<String> = record.iter().map(simplify).collect();
            if let Some(id_column) = find_column(&headings, ID_HEADINGS) {
                let name_columns = find_name_columns(&headings);
                let role_column = find_column(&headings, ROLE_HEADINGS);
                return Some(Self { record, delimiter, records_above, id_column, name_columns, role_column });
            }
        }
        None
    }

    pub fn column_count(&self) -> usize {
        self.record.len()
    }

    /// Leaves out empty records, and repeats of the header.
    pub fn records_below(&self, text: &str) -> impl Iterator<Item = StringRecord> {
        records(text, self.delimiter)
            .skip(self.records_above + 1)
            .filter(|record| record.iter().any(|field| !field.is_empty()))
            .filter(|record| *record != self.record)
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // The reader cannot fail: the text is valid UTF-8 in memory, and a record may have any length.
    reader.into_records().map_while(Result::ok)
}

/// Takes out a heading's spaces and punctuation, and puts it in lower case.
fn simplify(heading: &str) -> String {
    heading.chars().filter(|character| character.is_alphanumeric()).collect::<String>().to_lowercase()
}

fn find_column(headings: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted))
}

fn find_name_columns(headings: &[String]) -> Vec<usize> {
    let first_name = find_column(headings, FIRST_NAME_HEADINGS);
    let last_name = find_column(headings, LAST_NAME_HEADINGS);
    let Some(name) = find_column(headings, NAME_HEADINGS) else {
        return first_name.into_iter().chain(last_name).collect();
    };
    // In a header such as `Name,Surname`, the first column holds only the first name.
    let may_be_first_name = headings[name] == "name" && first_name.is_none();
    match last_name {
        Some(last_name) if may_be_first_name => vec![name, last_name],
        _ => vec![name],
    }
}
