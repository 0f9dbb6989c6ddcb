//! The records of a data set, and the values of the user's columns in each record.
//!
//! Only one thread at a time can split records off the input, so that step does as little as possible. The columns are
//! extracted later, on all threads.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    columns::{Columns, Supplied, no_column},
    entries::{Entry, Values, add_entries},
};
use crate::{
    cli::local::parallel::Item,
    format::{
        Column,
        further_rules::{RuleColumns, member_with_rules},
        path::{self, Selection},
    },
    limits::MAX_RECORD_BYTES,
};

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

/// Where the columns are in a table's records. Empty for JSON, where each record names its own fields.
#[derive(Default)]
pub(super) struct Layout {
    pub field_count: usize,
    /// For each of [`Columns::all`], the field's index, and the path into the JSON in it. `None` if the table lacks it.
    pub places: Vec<Option<(usize, String)>>,
    pub rule_columns: RuleColumns,
}

impl<'a> From<Option<Selection<'a>>> for Values<'a> {
    fn from(selection: Option<Selection<'a>>) -> Self {
        match selection {
            None => Self::Missing,
            Some(Selection::One(json)) => Self::One(text_of(json)),
            Some(Selection::PerItem(items)) => {
                Self::PerItem(items.into_iter().map(|item| Some(item).into()).collect())
            }
        }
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
            match self.read_values(record, columns, &mut values) {
                Ok(rules_field) => {
                    let count_before = entries.len();
                    add_entries(&values, number, columns, &mut entries);
                    entries[count_before..]
                        .iter_mut()
                        .for_each(|entry| entry.rules_field.clone_from(&rules_field));
                }
                Err(fault) => entries.push(Entry::faulty(&number.to_string(), &fault, columns)),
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
                values.extend(columns.all().map(|column| match column {
                    Column::Number(number) => {
                        members.get(number.get() - 1).map(|member| Selection::One(member.value)).into()
                    }
                    Column::Name(name) => path::select(&members, name).into(),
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
                values.extend(self.places.iter().map(|place| {
                    let Some((index, inside)) = place else { return Values::Missing };
                    match String::from_utf8_lossy(fields.get(*index).unwrap_or_default()) {
                        Cow::Borrowed(json) if !inside.is_empty() => {
                            path::select_in(json.trim(), inside).into()
                        }
                        text => Values::One(text),
                    }
                }));
                Ok(self.rule_columns.find(|index| str::from_utf8(fields.get(index)?).ok()).map(str::to_owned))
            }
        }
    }

    /// Returns, for each column of `--by`, what the judge is to supply because none of these first `records` has it.
    ///
    /// Fails if they all lack another column, which is then most likely mistyped. A column that only some lack is
    /// just empty there.
    pub fn find_lacking(
        &self,
        records: &[Record],
        columns: &Columns,
    ) -> Result<Vec<Option<Supplied>>, String> {
        let mut lacking: Vec<_> = columns.all().enumerate().collect();
        let (mut names, mut faults) = (Vec::new(), Vec::new());
        for record in records {
            let mut values = Vec::new();
            if lacking.is_empty() {
                break;
            } else if let Err(fault) = self.read_values(record, columns, &mut values) {
                faults.push(fault);
            } else {
                lacking.retain(|&(index, _)| matches!(values[index], Values::Missing));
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
        if faults.len() == records.len()
            && let Some(first) = faults.first()
        {
            return Err(format!("record 1: {first}"));
        }
        let is_lacking = |column: &&Column| lacking.iter().any(|(_, own)| own == column);
        match columns.required().find(is_lacking) {
            Some(column)
                if let Some(list) =
                    columns.wrapping_name().filter(|list| !column.to_string().starts_with(list)) =>
            {
                Err(format!(
                    "{}; in a file of over {MAX_RECORD_BYTES} bytes, what stands beside `{list}` must come before the list",
                    no_column(column, &names)
                ))
            }
            Some(column) => Err(no_column(column, &names)),
            None => Ok(columns
                .by
                .iter()
                .map(|column| Supplied::named(column).filter(|_| is_lacking(&column)))
                .collect()),
        }
    }
}

/// Returns a JSON value as text: a string unquoted and unescaped, `null` as empty, a message as its texts, and anything else as written.
fn text_of(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(escaped) => serde_json::from_str::<String>(json).map_or(escaped.into(), Cow::Owned),
        None if json == "null" => Cow::default(),
        None if let Some(texts) = path::texts_of_message(json) => {
            texts.into_iter().map(text_of).join("\n").into()
        }
        None => json.into(),
    }
}
