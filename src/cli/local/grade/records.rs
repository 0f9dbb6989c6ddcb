//! The records of a data set, and the values of the user's columns in each record.
//!
//! Only one thread at a time can split records off the input, so that step does as little as possible. The columns are
//! extracted later, on all threads.

use std::borrow::Cow;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use crate::{
    cli::local::parallel::Item,
    format::{
        Column, escape,
        further_rules::{RuleColumns, member_with_rules},
        path::{self, Selection},
    },
    limits::{MAX_ANSWERS_PER_RECORD, MAX_NAME_CHARS, MAX_RECORD_BYTES},
};

const MAX_NAMES_IN_MESSAGE: usize = 20;
/// The index of the answer column in [`Columns::all`].
const ANSWER_COLUMN: usize = 1;

#[derive(clap::Args)]
pub(super) struct Columns {
    /// The column with the puzzles
    #[arg(long, value_name = "COLUMN")]
    pub puzzle: Column,
    /// The column with the answers
    #[arg(long, value_name = "COLUMN")]
    pub answer: Column,
    /// The column that names each record in the results [default: its number]
    #[arg(long, value_name = "COLUMN")]
    id: Option<Column>,
    /// Print the accuracy and the reasons for each group of records that have the same values in these columns
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    pub by: Vec<Column>,
}

impl Columns {
    pub fn all(&self) -> impl Iterator<Item = &Column> {
        [&self.puzzle, &self.answer].into_iter().chain(&self.id).chain(&self.by)
    }
}

pub(super) enum Record {
    Fields(csv::ByteRecord),
    Json(String),
}

impl Item for Record {
    fn bytes(&self) -> usize {
        match self {
            Self::Fields(fields) => fields.as_slice().len() + fields.len() * size_of::<usize>(),
            Self::Json(json) => json.len(),
        }
    }
}

/// One answer to grade. A record has several if a path with `*` finds several.
#[derive(Default)]
pub(super) struct Entry<'a> {
    pub id: Cow<'a, str>,
    pub puzzle: Cow<'a, str>,
    pub answer: Cow<'a, str>,
    pub group: Vec<Cow<'a, str>>,
    /// Why the record itself cannot be read.
    pub fault: Option<String>,
    /// The name of a field beside the puzzle that holds rules.
    pub rules_field: Option<String>,
}

/// Where the columns are in a table's records. Empty for JSON, where each record names its own fields.
#[derive(Default)]
pub(super) struct Layout {
    pub field_count: usize,
    /// For each of [`Columns::all`], the field's index, and the path into the JSON in it.
    pub places: Vec<(usize, String)>,
    pub rule_columns: RuleColumns,
}

/// The values of one column in one record.
#[derive(Default)]
struct Values<'a> {
    /// Usually one value, and none if the record lacks the column.
    texts: SmallVec<[Cow<'a, str>; 1]>,
    is_one_per_item: bool,
}

impl<'a> Values<'a> {
    fn one(text: Cow<'a, str>) -> Self {
        Self { texts: SmallVec::from_buf([text]), is_one_per_item: false }
    }

    fn selected(selection: Option<Selection<'a>>) -> Self {
        selection.map_or_else(Self::default, |Selection { values, is_one_per_item }| Self {
            texts: values.into_iter().map(text_of).collect(),
            is_one_per_item,
        })
    }
}

impl Layout {
    pub fn entries<'a>(
        &self,
        records: &'a [Record],
        records_before: usize,
        columns: &Columns,
    ) -> Vec<Entry<'a>> {
        let mut entries = Vec::with_capacity(records.len());
        let mut values = Vec::new();
        for (record, number) in records.iter().zip(records_before + 1..) {
            values.clear();
            let read = self.read_values(record, columns, &mut values);
            match read.and_then(|rules_field| Ok((count_entries(&values)?, rules_field))) {
                Ok((count, rules_field)) => entries.extend((0..count).map(|index| Entry {
                    rules_field: rules_field.clone(),
                    ..entry(&values, columns, number, index, count)
                })),
                Err(fault) => entries.push(Entry {
                    id: if columns.id.is_some() { format!("record {number}") } else { number.to_string() }
                        .into(),
                    group: vec![Cow::default(); columns.by.len()],
                    fault: Some(format!("record {number}: {fault}")),
                    ..Entry::default()
                }),
            }
        }
        entries
    }

    /// Returns the name of a field that holds rules, if the record has one.
    fn read_values<'a>(
        &self,
        record: &'a Record,
        columns: &Columns,
        values: &mut Vec<Values<'a>>,
    ) -> Result<Option<String>, String> {
        match record {
            Record::Json(json) => {
                let members = path::members(json).map_err(|error| format!("bad JSON: {error}"))?;
                values.extend(columns.all().map(|column| {
                    match column {
                        Column::Number(number) => members
                            .get(number.get() - 1)
                            .map(|member| Values::one(text_of(member.value)))
                            .unwrap_or_default(),
                        Column::Name(name) => Values::selected(path::select(&members, name)),
                    }
                }));
                Ok(member_with_rules(&members, &columns.puzzle.to_string()))
            }
            Record::Fields(fields) => {
                // An unquoted delimiter inside a value has shifted the fields after it.
                if fields.iter().skip(self.field_count).any(|field| !field.trim_ascii().is_empty()) {
                    return Err(format!(
                        "{} fields, where the header has {}; is a quote missing?",
                        fields.len(),
                        self.field_count
                    ));
                }
                values.extend(self.places.iter().map(|(index, inside)| {
                    match String::from_utf8_lossy(fields.get(*index).unwrap_or_default()) {
                        Cow::Borrowed(json) if !inside.is_empty() => {
                            Values::selected(path::select_in(json.trim(), inside))
                        }
                        text => Values::one(text),
                    }
                }));
                Ok(self.rule_columns.find(|index| str::from_utf8(fields.get(index)?).ok()).map(str::to_owned))
            }
        }
    }

    /// Returns an error message if every record lacks some column, which is then most likely mistyped. A column that
    /// only some records lack is just empty there.
    pub fn missing_column(&self, records: &[Record], columns: &Columns) -> Option<String> {
        let mut lacking: Vec<_> = columns.all().enumerate().collect();
        let mut names = Vec::new();
        for record in records {
            let mut values = Vec::new();
            if !lacking.is_empty() && self.read_values(record, columns, &mut values).is_ok() {
                lacking.retain(|&(index, _)| values[index].texts.is_empty());
                if let Record::Json(json) = record
                    && names.is_empty()
                {
                    names = path::members(json)
                        .unwrap_or_default()
                        .into_iter()
                        .map(|member| member.name)
                        .collect();
                }
            }
        }
        lacking.first().filter(|_| !records.is_empty()).map(|(_, column)| no_column(column, &names))
    }
}

pub(super) fn no_column(column: &Column, names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().take(MAX_NAMES_IN_MESSAGE).map(|name| escape(name.as_ref())).collect();
    let among = if names.is_empty() { String::new() } else { format!(" among {}", names.join(", ")) };
    format!("no column `{}`{among}", escape(&column.to_string()))
}

/// Counts a record's entries. A column with one value shares it among all the entries. A list with a single answer is
/// the exception, since sharing that answer would hide the missing ones.
fn count_entries(values: &[Values]) -> Result<usize, String> {
    let columns = || values.iter().map(|values| &values.texts);
    let count = columns().map(SmallVec::len).max().unwrap_or(0).max(1);
    let shared_bytes: usize = columns().filter(|texts| texts.len() == 1).map(|texts| texts[0].len()).sum();
    if count > MAX_ANSWERS_PER_RECORD || count * shared_bytes > 2 * MAX_RECORD_BYTES {
        return Err(format!("its {count} answers, each with its puzzle, are past the limit"));
    }
    let is_list = |index: usize| {
        values[index].texts.len() > 1 || (index == ANSWER_COLUMN && values[index].is_one_per_item)
    };
    match columns().enumerate().find(|&(index, texts)| is_list(index) && texts.len() != count) {
        Some((_, fewer)) => Err(format!("one column has {count} values, and another {}", fewer.len())),
        None => Ok(count),
    }
}

fn entry<'a>(
    values: &[Values<'a>],
    columns: &Columns,
    record_number: usize,
    index: usize,
    count: usize,
) -> Entry<'a> {
    let mut texts = values
        .iter()
        .map(|Values { texts, .. }| texts.get(index).or(texts.first()).cloned().unwrap_or_default());
    let puzzle = texts.next().unwrap_or_default();
    let answer = texts.next().unwrap_or_default();
    let id = match &columns.id {
        Some(_) => shortened(texts.next().unwrap_or_default()),
        None if count > 1 => format!("{record_number}.{}", index + 1).into(),
        None => record_number.to_string().into(),
    };
    Entry { id, puzzle, answer, group: texts.map(shortened).collect(), ..Entry::default() }
}

/// Trims and truncates a value. A truncated value ends with a hash of the whole, so that two with one prefix differ.
fn shortened(text: Cow<str>) -> Cow<str> {
    let trimmed = text.trim();
    match trimmed.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => {
            let hash = Sha256::digest(trimmed).iter().take(6).map(|byte| format!("{byte:02x}")).join("");
            format!("{}…{hash}", &trimmed[..end]).into()
        }
        None if trimmed.len() < text.len() => trimmed.to_owned().into(),
        None => text,
    }
}

/// Returns a JSON value as text: a string unquoted and unescaped, `null` as empty, and anything else as written.
fn text_of(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(escaped) => serde_json::from_str::<String>(json).map_or(escaped.into(), Cow::Owned),
        None if json == "null" => Cow::default(),
        None => json.into(),
    }
}
