//! Finds a roster's values that look alike, and gives them one spelling.

use std::collections::HashMap;

use super::Line;
use crate::{
    contest::{AttributeName, LookAlikes, Participant, find_look_alikes, look_of},
    limits::MAX_LOOK_ALIKES,
};

/// The spelling that an attribute's value and all its look-alikes are to have.
pub(crate) struct Spelling {
    pub attribute: AttributeName,
    pub value: String,
}

/// Counts the people who are `present` too, since a newcomer's class must be spelt as theirs is.
pub(crate) fn look_alikes(lines: &[Line], present: &[Participant]) -> Vec<LookAlikes> {
    let stated = lines.iter().flat_map(|line| &line.participant.attributes);
    let in_file =
        stated.filter_map(|(name, value)| Some((AttributeName::parse("", name).ok()?, value.as_str())));
    let stored =
        present.iter().flat_map(|one| one.attributes.iter()).map(|one| (one.name.clone(), &*one.value));
    let mut found = find_look_alikes(in_file.chain(stored));
    found.truncate(MAX_LOOK_ALIKES);
    found
}

pub(crate) fn respell(lines: &mut [Line], spellings: &[Spelling]) {
    let by_look: HashMap<_, _> =
        spellings.iter().map(|one| ((one.attribute.clone(), look_of(&one.value)), &one.value)).collect();
    for (name, value) in lines.iter_mut().flat_map(|line| &mut line.participant.attributes) {
        if let Some(spelling) =
            AttributeName::parse("", name).ok().and_then(|name| by_look.get(&(name, look_of(value))))
        {
            value.clone_from(spelling);
        }
    }
}
