//! Reads a TOML table one key at a time, so that one fault does not hide the next, and parses each type of value.

use std::str::FromStr;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    contest::{Aggregation, Group, TestVisibility, TestWorth, Tolerances, Word},
    format::escape,
    import::words::{parse_word, split_names},
};

/// A fault in the manifest. Faults sort by their position in the text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub message: String,
}

pub(super) struct Keys<'text, 'faults> {
    unread: DeTable<'text>,
    /// Where the table starts. A missing key is reported there.
    table_offset: usize,
    /// The keys asked for so far, in order. The message for an unknown key lists them.
    known: Vec<&'static str>,
    faults: &'faults mut Vec<Fault>,
}

impl<'text, 'faults> Keys<'text, 'faults> {
    pub fn new(table: DeTable<'text>, table_offset: usize, faults: &'faults mut Vec<Fault>) -> Self {
        Self { unread: table, table_offset, known: Vec::new(), faults }
    }

    pub fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'text>>> {
        self.known.push(key);
        self.unread.remove(key)
    }

    /// Returns `None` if the key is absent. If `read` rejects the value, reports a fault and returns `None`.
    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&DeValue) -> Result<T, String>,
    ) -> Option<T> {
        let value = self.take(key)?;
        match read(value.get_ref()) {
            Ok(value) => Some(value),
            Err(fault) => {
                self.faults.push(Fault { offset: value.span().start, message: format!("{key}: {fault}") });
                None
            }
        }
    }

    /// Like [`Self::optional`], but an absent key is a fault too.
    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&DeValue) -> Result<T, String>,
    ) -> Option<T> {
        if !self.unread.contains_key(key) {
            self.faults.push(Fault { offset: self.table_offset, message: format!("`{key}` is missing") });
        }
        self.optional(key, read)
    }

    /// Reports each unread key as a fault. A mistyped key would otherwise leave its setting at the default, unnoticed.
    pub fn refuse_unknown_keys(self) {
        for key in self.unread.keys() {
            let message = format!("`{}` is none of {}", escape(&key.to_string()), self.known.join(", "));
            self.faults.push(Fault { offset: key.span().start, message });
        }
    }
}

/// Reads text. Integers and times are accepted too, so that they need no quotes.
pub(super) fn text(value: &DeValue) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        other => Err(format!("text is expected, not a {}", other.type_str())),
    }
}

pub(super) fn whole_number(value: &DeValue) -> Result<u32, String> {
    let number =
        value.as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
    number.ok_or_else(|| "a whole number from 0 is expected, without quotes".to_owned())
}

/// Reads one number for both tolerances, or a table with `absolute` or `relative`.
pub(super) fn tolerances(value: &DeValue) -> Result<Tolerances, String> {
    let Some(table) = value.as_table() else { return Ok(number_text(value)?.parse()?) };
    let mut tolerances = Tolerances::default();
    for (key, value) in table.iter() {
        let number = Some(number_text(value.get_ref())?.parse()?);
        match &**key.get_ref() {
            "absolute" => tolerances.absolute = number,
            "relative" => tolerances.relative = number,
            other => return Err(format!("`{}` is none of absolute, relative", escape(other))),
        }
    }
    Ok(tolerances)
}

fn number_text(value: &DeValue) -> Result<String, String> {
    value.as_float().map_or_else(|| text(value), |number| Ok(number.as_str().to_owned()))
}

pub(super) fn boolean(value: &DeValue) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| "true or false is expected".to_owned())
}

pub(super) fn word<W: Word>(value: &DeValue) -> Result<W, String> {
    parse_word(&text(value)?)
}

pub(super) fn parsed<T: FromStr<Err: ToString>>(value: &DeValue) -> Result<T, String> {
    T::from_str(&text(value)?).map_err(|error| error.to_string())
}

pub(super) fn graded_visibility(value: &DeValue) -> Result<TestVisibility, String> {
    match keyword(value).as_deref() {
        Some("open") => Ok(TestVisibility::Open),
        Some("hidden") => Ok(TestVisibility::Hidden),
        _ => Err("is open or hidden".to_owned()),
    }
}

pub(super) fn is_open(value: &DeValue) -> Result<bool, String> {
    match keyword(value).as_deref() {
        Some("open") => Ok(true),
        Some("closed") => Ok(false),
        _ => Err(r#"is "open" or "closed""#.to_owned()),
    }
}

fn keyword(value: &DeValue) -> Option<String> {
    value.as_str().map(|text| text.trim().to_ascii_lowercase())
}

/// Reads a list of names, or one comma-separated string.
pub(super) fn names(value: &DeValue) -> Result<Vec<String>, String> {
    match value.as_array() {
        Some(items) => items.iter().map(|item| text(item.get_ref())).collect(),
        None => Ok(split_names(&text(value)?)),
    }
}

pub(super) fn groups(value: &DeValue) -> Result<Vec<Group>, String> {
    let table = value.as_table().ok_or("a table is expected, such as { small = 30, large = 70 }")?;
    table.iter().map(|(name, value)| group(name.get_ref(), value.get_ref())).collect()
}

/// Reads a group's points, or a table of its points and its rule.
fn group(name: &str, value: &DeValue) -> Result<Group, String> {
    let Some(table) = value.as_table() else { return Ok(Group::new(name, Some(whole_number(value)?))) };
    let mut group = Group::new(name, None);
    for (key, value) in table.iter() {
        let value = value.get_ref();
        match &**key.get_ref() {
            "points" => group.points = Some(whole_number(value)?),
            "points_per_test" => {
                group.rule.aggregation = if boolean(value)? { Aggregation::Sum } else { Aggregation::Least };
            }
            "requires" => group.rule.requires = names(value)?,
            "test_worth" => {
                let worth = number_text(value)?.parse().ok().and_then(TestWorth::new);
                group.rule.test_worth = Some(worth.ok_or("`test_worth` is a number above 0")?);
            }
            other => {
                return Err(format!(
                    "`{}` is none of points, points_per_test, requires, test_worth",
                    escape(other)
                ));
            }
        }
    }
    Ok(group)
}
