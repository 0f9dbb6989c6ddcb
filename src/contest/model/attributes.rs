//! What is known of a participant besides their name, such as their class or school.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use itertools::Itertools;

use super::{Invalid, checked_text};
use crate::{
    format::escape,
    limits::{
        MAX_ATTRIBUTE_NAME_CHARS, MAX_ATTRIBUTE_VALUE_CHARS, MAX_ATTRIBUTES_PER_PARTICIPANT,
        MAX_VALUES_PER_CONDITION,
    },
};

/// A name that keeps its spelling, but compares equal in any letter case.
#[derive(Debug, Clone)]
pub(crate) struct AttributeName(Arc<str>);

impl AttributeName {
    pub fn parse(field: &str, text: &str) -> Result<Self, Invalid> {
        let name = checked_text(field, text.trim().to_owned(), MAX_ATTRIBUTE_NAME_CHARS)?;
        // Flags write a filter as NAME=VALUE, and a list of names with commas.
        if name.is_empty() || name.contains(|letter: char| letter.is_control() || "=,".contains(letter)) {
            let rule = "it needs a character, and cannot hold `=`, `,` or a line break";
            return Err(Invalid::new(
                field,
                format!("`{}` is no name for an attribute: {rule}", escape(text)),
            ));
        }
        Ok(Self(name.into()))
    }

    /// Parses the names in the order given, and drops repeats.
    pub fn parse_list(field: &str, texts: &[String]) -> Result<Vec<Self>, Invalid> {
        check_count(field, texts.len())?;
        let mut names = Vec::new();
        for text in texts {
            let name = Self::parse(field, text)?;
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn lower_case(&self) -> impl Iterator<Item = char> {
        self.0.chars().flat_map(char::to_lowercase)
    }
}

impl Ord for AttributeName {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.0 == other.0 { Ordering::Equal } else { self.lower_case().cmp(other.lower_case()) }
    }
}

impl PartialOrd for AttributeName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for AttributeName {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for AttributeName {}

impl Hash for AttributeName {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lower_case().collect::<String>().hash(hasher);
    }
}

impl Deref for AttributeName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AttributeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Names and values, unchecked.
pub(crate) type StatedAttributes = BTreeMap<String, String>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Attribute {
    pub name: AttributeName,
    pub value: Arc<str>,
}

/// A participant's attributes, in the order of their names. No value is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Attributes(Box<[Attribute]>);

impl Attributes {
    pub fn new(stated: &StatedAttributes) -> Result<Self, Invalid> {
        Self::default().changed_by(stated)
    }

    /// Returns a copy in which each of `changes` replaces the attribute with its name. An empty value removes the
    /// attribute.
    pub fn changed_by(&self, changes: &StatedAttributes) -> Result<Self, Invalid> {
        let changes = checked_attributes(changes)?;
        let kept = self.iter().filter(|old| changes.iter().all(|new| new.name != old.name));
        let given = changes.iter().filter(|new| !new.value.is_empty());
        let mut all: Vec<Attribute> = kept.chain(given).cloned().collect();
        check_count("attributes", all.len())?;
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self(all.into()))
    }

    /// Adds the attributes of `others` whose names are missing here, as far as there is room.
    pub fn add_missing(&mut self, others: &Self) {
        let missing = others.iter().filter(|other| self.value(&other.name).is_empty());
        let mut all: Vec<Attribute> =
            self.iter().chain(missing).take(MAX_ATTRIBUTES_PER_PARTICIPANT).cloned().collect();
        all.sort_by(|a, b| a.name.cmp(&b.name));
        self.0 = all.into();
    }

    /// Respells each name as it is spelt in `known`, and adds new names to `known`. SQL tells spellings apart.
    pub fn spell_as_in(&mut self, known: &mut BTreeSet<AttributeName>) {
        for Attribute { name, .. } in &mut self.0 {
            match known.get(name) {
                Some(spelling) => name.clone_from(spelling),
                None => _ = known.insert(name.clone()),
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Attribute> {
        self.0.iter()
    }

    /// Returns an empty string if there is no attribute of this name.
    pub fn value(&self, name: &AttributeName) -> &str {
        self.iter().find(|own| own.name == *name).map_or("", |own| &own.value)
    }

    /// Returns a value for each of `names`.
    pub fn values(&self, names: &[AttributeName]) -> Vec<String> {
        names.iter().map(|name| self.value(name).to_owned()).collect()
    }

    pub fn only(&self, names: &[AttributeName]) -> Self {
        Self(self.iter().filter(|own| names.contains(&own.name)).cloned().collect())
    }

    pub fn to_stated(&self) -> StatedAttributes {
        self.iter().map(|own| (own.name.to_string(), own.value.to_string())).collect()
    }

    /// The most bytes that these attributes take in a reply.
    pub fn max_bytes(&self) -> usize {
        const FRAMING_BYTES: usize = 10;
        self.iter().map(|own| own.name.len() + own.value.len() + FRAMING_BYTES).sum()
    }
}

/// Names, each with the values that will do for it, unchecked.
pub(crate) type StatedFilter = BTreeMap<String, Vec<String>>;

/// An attribute, and the values of which a participant must have one. An empty value matches those who lack it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub name: AttributeName,
    pub values: BTreeSet<Arc<str>>,
}

/// The conditions that a participant must all meet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct AttributeFilter(Vec<Condition>);

impl AttributeFilter {
    pub fn new(stated: impl IntoIterator<Item = (String, Vec<String>)>) -> Result<Self, Invalid> {
        let mut conditions = Vec::new();
        for (name, values) in stated {
            check_count("attributes", conditions.len() + 1)?;
            let name = AttributeName::parse("attributes", &name)?;
            if !(1..=MAX_VALUES_PER_CONDITION).contains(&values.len()) {
                let rule = format!("`{name}` needs 1 to {MAX_VALUES_PER_CONDITION} values");
                return Err(Invalid::new("attributes", rule));
            }
            let values = values.iter().map(|value| checked_value(&name, value)).try_collect()?;
            conditions.push(Condition { name, values });
        }
        conditions.sort_by(|a, b| a.name.cmp(&b.name));
        check_no_repeats(conditions.iter().map(|condition| &condition.name))?;
        Ok(Self(conditions))
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, attributes: &Attributes) -> bool {
        self.0.iter().all(|wanted| wanted.values.contains(attributes.value(&wanted.name)))
    }
}

/// Checks the attributes and sorts them by name. Empty values are kept.
fn checked_attributes(stated: &StatedAttributes) -> Result<Vec<Attribute>, Invalid> {
    check_count("attributes", stated.len())?;
    let mut attributes = Vec::with_capacity(stated.len());
    for (name, value) in stated {
        let name = AttributeName::parse("attributes", name)?;
        attributes.push(Attribute { value: checked_value(&name, value)?, name });
    }
    attributes.sort_by(|a, b| a.name.cmp(&b.name));
    check_no_repeats(attributes.iter().map(|attribute| &attribute.name))?;
    Ok(attributes)
}

fn checked_value(name: &AttributeName, value: &str) -> Result<Arc<str>, Invalid> {
    let value = checked_text(name, value.trim().to_owned(), MAX_ATTRIBUTE_VALUE_CHARS);
    Ok(value.map_err(|error| error.under("attributes"))?.into())
}

fn check_no_repeats<'a>(sorted_names: impl Iterator<Item = &'a AttributeName>) -> Result<(), Invalid> {
    match sorted_names.tuple_windows().find(|(a, b)| a == b) {
        Some((_, name)) => Err(Invalid::new("attributes", format!("`{name}` is given twice"))),
        None => Ok(()),
    }
}

fn check_count(field: &str, count: usize) -> Result<(), Invalid> {
    if count > MAX_ATTRIBUTES_PER_PARTICIPANT {
        return Err(Invalid::past_limit(field, format!("{MAX_ATTRIBUTES_PER_PARTICIPANT} attributes")));
    }
    Ok(())
}
