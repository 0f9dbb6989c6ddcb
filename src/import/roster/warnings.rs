//! Finds things in a roster that are allowed, but are probably mistakes.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Interface, Person};
use crate::{
    contest::{NameKey, has_time_of_day},
    format::escape,
};

const MAX_WARNINGS_OF_A_KIND: usize = 20;

pub(super) fn find(people: &[Person], interface: Interface) -> Vec<String> {
    let mut warnings = twins(people);
    if warnings.len() > MAX_WARNINGS_OF_A_KIND {
        let more = warnings.split_off(MAX_WARNINGS_OF_A_KIND).len();
        warnings.push(format!("and {more} more such pairs"));
    }
    warnings.extend(odd_names(people));
    warnings.extend(gaps(people));
    let names = people.iter().map(|person| &person.participant.display_name).filter(|name| !name.is_empty());
    if names.clone().unique().count() * 2 <= names.count()
        && people.iter().any(|person| !person.participant.display_name.is_empty())
    {
        let advice = interface.advise("if those are teams or classes, pass --name-column");
        warnings.push(format!("most names are there several times{advice}"));
    }
    warnings
}

/// Warns of names with digits, which are often headings or footers inside the list: `Class 9A`, `Page 1 of 1`.
fn odd_names(people: &[Person]) -> Vec<String> {
    let is_odd = |person: &&Person| {
        person.participant.display_name.contains(|letter: char| letter.is_numeric() || letter == '#')
    };
    let odd: Vec<_> = people.iter().filter(is_odd).collect();
    if 2 * odd.len() > people.len() {
        return Vec::new();
    }
    let describe = |Person { line, participant, .. }: &Person| {
        format!(
            "line {line}: `{}` is taken for a person; if it is none, delete the line",
            escape(&participant.display_name)
        )
    };
    odd.into_iter().take(MAX_WARNINGS_OF_A_KIND).map(describe).collect()
}

/// Warns of attributes that only some people have. Merged cells leave a value in only their first row, and a comma in a
/// name shifts the cells after it.
fn gaps(people: &[Person]) -> Vec<String> {
    let names = people.first().into_iter().flat_map(|person| person.participant.attributes.keys());
    let describe = |name: &String| {
        let lacking: Vec<_> = people
            .iter()
            .filter(|person| person.participant.attributes.get(name).is_none_or(String::is_empty))
            .collect();
        let first = lacking.first().filter(|_| lacking.len() < people.len())?;
        Some(format!(
            "`{name}` is empty for {} of {}, first on line {}",
            lacking.len(),
            people.len(),
            first.line
        ))
    };
    names.filter_map(describe).collect()
}

/// Warns of pairs of lines that may be one person.
fn twins(people: &[Person]) -> Vec<String> {
    let mut by_id = HashMap::new();
    let mut by_content = HashMap::new();
    let mut by_address = HashMap::new();
    let mut warnings = Vec::new();
    for person in people {
        let Person { line, participant, .. } = person;
        let name = || escape(&participant.display_name);
        if let Some(earlier) = person.name_and_email().and_then(|key| by_address.insert(key, line)) {
            warnings.push(format!(
                "line {earlier} and line {line} have the same name and e-mail address, but their ids make them two people called {}",
                name()
            ));
        }
        if !person.has_chosen_id() {
            let values: Vec<_> =
                participant.attributes.values().filter(|value| !has_time_of_day(value)).collect();
            if let Some(earlier) = by_content.insert((NameKey::new(&participant.display_name), values), line)
            {
                warnings.push(format!(
                    "line {earlier} and line {line} are the same, and become two people called {}",
                    name()
                ));
            }
        } else if let Some((earlier, other)) =
            by_id.insert(participant.id.to_lowercase(), (line, &participant.id))
        {
            let id = &participant.id;
            warnings.push(format!("`{other}` on line {earlier} and `{id}` on line {line} differ only in letter case, and become two people"));
        }
    }
    warnings
}
