//! The title, the rules, the solution and other facts that SudokuPad keeps beside a puzzle.

use std::collections::BTreeMap;

use serde_json::Value;

use super::json::text_of;
use crate::sudoku::{Constraint, Rule};

const GLOBAL_RULES: [(&str, Rule); 3] = [
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("nonconsecutive", Rule::NonConsecutive),
];

/// Such a label is never drawn, on whichever cage it stands.
pub(super) fn holds_solution(label: &Value) -> bool {
    text_of(label).starts_with("solution:")
}

#[derive(Default)]
pub(super) struct Metadata(BTreeMap<String, Value>);

impl Metadata {
    /// Adds a fact that is written as a cage's label, such as `title: Snakes`. Returns whether the label is one.
    pub fn add_label(&mut self, label: &Value) -> bool {
        let label = text_of(label);
        let Some((name, value)) = label.split_once(':') else { return false };
        if name.len() < 2 || !name.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return false;
        }
        match self.0.get_mut(name) {
            Some(Value::Array(paragraphs)) => paragraphs.push(value.trim().into()),
            _ if name == "rules" => _ = self.0.insert(name.to_owned(), vec![value.trim()].into()),
            // A solution may start with a space, for an empty cell.
            _ => _ = self.0.insert(name.to_owned(), value.strip_prefix(' ').unwrap_or(value).into()),
        }
        true
    }

    pub fn add_members(&mut self, object: &Value) {
        self.0.extend(object.as_object().cloned().unwrap_or_default());
    }

    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == true || self.text(name).trim() == "true"
    }

    /// Returns the rules for the whole grid that are switched on here, or named in `listed`.
    pub fn global_rules(&self, listed: &[Value]) -> impl Iterator<Item = Constraint> {
        let is_set = |(name, _): &(&str, Rule)| self.is_on(name) || listed.iter().any(|word| word == name);
        GLOBAL_RULES.into_iter().filter(is_set).map(|(_, rule)| Constraint::new(rule, Vec::new()))
    }

    pub fn text(&self, name: &str) -> String {
        match self.get(name) {
            Value::Array(paragraphs) => itertools::join(paragraphs.iter().map(text_of), "\n"),
            value => text_of(value).into_owned(),
        }
    }
}
