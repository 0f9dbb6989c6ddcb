//! Finds what in a roster is allowed, but is more likely a mistake.

use std::collections::HashMap;

use itertools::Itertools;

use super::Person;
use crate::format::escape;

const MAX_WARNINGS_OF_A_KIND: usize = 20;

pub(super) fn find(people: &[Person]) -> Vec<String> {
    let mut warnings = twins(people);
    if warnings.len() > MAX_WARNINGS_OF_A_KIND {
        let more = warnings.split_off(MAX_WARNINGS_OF_A_KIND).len();
        warnings.push(format!("and {more} more such pairs"));
    }
    let names = people.iter().map(|person| &person.participant.display_name).filter(|name| !name.is_empty());
    if names.clone().unique().count() * 2 <= names.count()
        && people.iter().any(|person| !person.participant.display_name.is_empty())
    {
        warnings.push(
            "most names are there several times; if those are teams or classes, pass --name-column"
                .to_owned(),
        );
    }
    if let Some(person) = people.iter().find(|person| person.participant.id.contains('@')) {
        let line = person.line;
        warnings.push(format!(
            "ids are public, and line {line} has an e-mail address for one; --id-column none keeps it private"
        ));
    }
    warnings
}

/// Pairs of lines that may be one person.
fn twins(people: &[Person]) -> Vec<String> {
    let mut by_id = HashMap::new();
    let mut by_content = HashMap::new();
    let mut warnings = Vec::new();
    for Person { line, participant, .. } in people {
        if participant.id.is_empty() {
            if let Some(earlier) =
                by_content.insert((&participant.display_name, &participant.attributes), line)
            {
                let name = escape(&participant.display_name);
                warnings.push(format!(
                    "line {earlier} and line {line} are the same, and become two people called {name}"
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
