//! Pairs the values of one record's columns, to make an entry for each answer.

use std::borrow::Cow;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use super::columns::Columns;
use crate::limits::{MAX_ANSWERS_PER_RECORD, MAX_NAME_CHARS, MAX_PAIRED_BYTES_PER_RECORD};

/// One answer to grade.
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

impl Entry<'_> {
    /// `place` is the record's number, or an item's within it.
    pub fn faulty(place: &str, fault: &str, columns: &Columns) -> Self {
        Self {
            id: if columns.id.is_empty() { place.to_owned() } else { format!("record {place}") }.into(),
            group: vec![Cow::default(); columns.by.len()],
            fault: Some(format!("record {place}: {fault}")),
            ..Self::default()
        }
    }
}

/// The values of one column in one record.
pub(super) enum Values<'a> {
    Missing,
    One(Cow<'a, str>),
    PerItem(Vec<Self>),
}

impl<'a> Values<'a> {
    fn item_count(&self) -> Option<usize> {
        if let Self::PerItem(items) = self { Some(items.len()) } else { None }
    }

    fn text(&self) -> Cow<'a, str> {
        if let Self::One(text) = self { text.clone() } else { Cow::default() }
    }

    /// Looks inside each list that has only one item. A lone answer stays a list, since sharing that answer among
    /// several items would hide the missing ones.
    fn without_lone_lists(&self, is_answer: bool) -> &Self {
        match self {
            Self::PerItem(items)
                if let [only] = &items[..]
                    && (!is_answer || only.item_count().is_some()) =>
            {
                only.without_lone_lists(is_answer)
            }
            _ => self,
        }
    }
}

type Row<'row, 'a> = SmallVec<[&'row Values<'a>; 6]>;

/// Adds the entries of one record, which has `values` for each of [`Columns::all`].
pub(super) fn add_entries<'a>(
    values: &[Values<'a>],
    record_number: usize,
    columns: &Columns,
    entries: &mut Vec<Entry<'a>>,
) {
    let count_before = entries.len();
    let mut pairing = Pairing { columns, entries, count_before, bytes: 0 };
    pairing.add(values.iter().collect(), record_number.to_string());
    if pairing.is_past_limit() {
        entries.truncate(count_before);
        entries.push(Entry::faulty(
            &record_number.to_string(),
            "its answers, each with its puzzle, are past the limit",
            columns,
        ));
    }
}

struct Pairing<'own, 'a> {
    columns: &'own Columns,
    entries: &'own mut Vec<Entry<'a>>,
    count_before: usize,
    bytes: usize,
}

impl<'a> Pairing<'_, 'a> {
    fn is_past_limit(&self) -> bool {
        self.entries.len() - self.count_before > MAX_ANSWERS_PER_RECORD
            || self.bytes > MAX_PAIRED_BYTES_PER_RECORD
    }

    /// Goes through the columns' lists side by side. A column that has no list here is shared by all the items.
    fn add(&mut self, mut row: Row<'_, 'a>, place: String) {
        let longest = |row: &Row| row.iter().filter_map(|column| column.item_count()).max();
        match longest(&row) {
            None => return self.add_entry(&row, place),
            Some(1) => {}
            Some(_) => {
                for (index, column) in row.iter_mut().enumerate() {
                    *column = column.without_lone_lists(index == Columns::ANSWER);
                }
            }
        }
        let count = longest(&row).unwrap_or(1);
        if let Some(fewer) = row.iter().filter_map(|column| column.item_count()).find(|&own| own != count) {
            let fault = format!("one column has {count} values, and another {fewer}");
            return self.entries.push(Entry::faulty(&place, &fault, self.columns));
        }
        for index in 0..count {
            if self.is_past_limit() {
                return;
            }
            let items = row
                .iter()
                .map(|&column| if let Values::PerItem(items) = column { &items[index] } else { column });
            self.add(
                items.collect(),
                if count > 1 { format!("{place}.{}", index + 1) } else { place.clone() },
            );
        }
    }

    fn add_entry(&mut self, row: &Row<'_, 'a>, place: String) {
        let mut texts = row.iter().map(|column| column.text()).inspect(|text| self.bytes += text.len());
        let puzzle = texts.next().unwrap_or_default();
        let answer = texts.next().unwrap_or_default();
        let id_parts = texts.by_ref().take(self.columns.id.len()).map(shortened);
        let id = id_parts.reduce(|start, part| format!("{start}/{part}").into()).unwrap_or(place.into());
        self.entries.push(Entry {
            id,
            puzzle,
            answer,
            group: texts.map(shortened).collect(),
            ..Entry::default()
        });
    }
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
