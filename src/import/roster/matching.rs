//! Works out which lines of a roster are newcomers, and which are people already in the contest.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{Interface, Line, MADE_UP_ID_START, MIN_DIGITS_OF_MADE_UP_ID};
use crate::{
    contest::{NameKey, Participant, StatedParticipant, in_one_spelling},
    format::escape,
    import::remarks::{Imported, Refusal, Remarks},
};

/// What to do with a line about somebody who is already in the contest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Refused,
    Updated,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub newcomers: Vec<StatedParticipant>,
    pub changed: Vec<StatedParticipant>,
    /// One line of text for each of `changed`, with the old and new values.
    pub differences: Vec<String>,
    pub unchanged_count: usize,
}

/// Sorts the lines into newcomers and updates. A line without an id is matched by name, or else gets a made-up id.
pub(crate) fn plan(
    contest_id: &str,
    mut lines: Vec<Line>,
    present: &[Participant],
    deleted_ids: &[String],
    existing: Existing,
    interface: Interface,
) -> Imported<Plan> {
    Remarks::collect("the roster", |remarks| {
        match_by_name(&mut lines, present, existing, interface, remarks);
        remarks.refuse_if_faulty()?;
        make_up_ids(&mut lines, present, deleted_ids, contest_id);
        match_by_id(lines, present, existing, interface, remarks)
    })
}

fn match_by_id(
    lines: Vec<Line>,
    present: &[Participant],
    existing: Existing,
    interface: Interface,
    remarks: &mut Remarks,
) -> Result<Plan, Refusal> {
    let by_id: HashMap<&str, _> = present.iter().map(|one| (&*one.id, one)).collect();
    let by_lower_case_id: HashMap<String, _> =
        present.iter().map(|one| (one.id.to_lowercase(), &one.id)).collect();
    let mut plan = Plan::default();
    for Line { place, participant, .. } in lines {
        let Some(&old) = by_id.get(&*participant.id) else {
            if let Some(alike) = by_lower_case_id.get(&participant.id.to_lowercase()) {
                remarks.add_warning(format!(
                    "{place}: `{}` is added beside `{alike}`, who is in the contest already",
                    participant.id
                ));
            }
            plan.newcomers.push(participant);
            continue;
        };
        if existing == Existing::Refused {
            return Err(Refusal::AlreadyExists(format!(
                "{place}: the participant `{}` already exists{}",
                old.id,
                interface.advise("to add only the newcomers and update the rest, pass --update")
            )));
        }
        match old.merged_with(participant.clone()) {
            Ok(new) if new == *old => plan.unchanged_count += 1,
            Ok(new) => {
                plan.differences.push(difference(old, &new));
                plan.changed.push(participant);
            }
            Err(fault) => remarks.add_fault(format!("{place}: {fault}")),
        }
    }
    Ok(plan)
}

fn difference(old: &Participant, new: &Participant) -> String {
    let names = old.attributes.iter().chain(new.attributes.iter()).map(|attribute| &attribute.name).unique();
    let attributes = names.map(|name| (&**name, old.attributes.value(name), new.attributes.value(name)));
    let fields = [("name", &*old.display_name, &*new.display_name)].into_iter().chain(attributes);
    let changed = fields.filter(|(_, before, after)| before != after);
    let mut changes =
        changed.map(|(field, before, after)| format!("{field} `{}` → `{}`", escape(before), escape(after)));
    format!("{} ({}): {}", old.id, escape(&old.display_name), changes.join(", "))
}

/// Gives each line without an id the id of the participant whom it names, if there is one.
fn match_by_name(
    lines: &mut [Line],
    present: &[Participant],
    existing: Existing,
    interface: Interface,
    remarks: &mut Remarks,
) {
    let key_of = |name: &str| NameKey::new(&in_one_spelling(name));
    let stated_ids: HashSet<String> = lines.iter().map(|line| line.participant.id.clone()).collect();
    let unclaimed = present.iter().filter(|one| one.is_contestant() && !stated_ids.contains(&*one.id));
    let mut people_by_name = unclaimed.into_group_map_by(|one| key_of(&one.display_name));
    let without_id = lines.iter_mut().filter(|line| line.participant.id.is_empty());
    let lines_by_name = without_id.into_group_map_by(|line| key_of(&line.participant.display_name));
    // A file that lacks most of the contest's people is another list, so a namesake in it may be somebody else.
    let listed: usize = people_by_name
        .iter()
        .filter(|(name, _)| lines_by_name.contains_key(*name))
        .map(|(_, people)| people.len())
        .sum();
    let is_whole_roster = 2 * listed > people_by_name.values().map(Vec::len).sum();
    for (name, lines) in lines_by_name.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
        let mut people = people_by_name.remove(&name).unwrap_or_default();
        let mut unmatched = Vec::new();
        for line in lines {
            match people.iter().position(|person| agrees(person, &line.participant)) {
                Some(index) => line.participant.id = people.remove(index).id.to_string(),
                None => unmatched.push(line),
            }
        }
        // Without an update, a namesake with other attributes is somebody else.
        if existing == Existing::Refused || people.is_empty() {
            continue;
        }
        if is_whole_roster && let ([line], [person]) = (&mut unmatched[..], &people[..]) {
            line.participant.id = person.id.to_string();
            continue;
        }
        let ids = people.iter().map(|person| &person.id).join(", ");
        for Line { place, participant, .. } in unmatched {
            let name = escape(&participant.display_name);
            let advice = interface.advise("give the line an id, or add a newcomer without --update");
            remarks.add_fault(format!("{place}: `{name}` may be {ids} or a newcomer{advice}"));
        }
    }
}

/// Whether the line is consistent with the person's attributes.
fn agrees(person: &Participant, line: &StatedParticipant) -> bool {
    let Ok(merged) = person.attributes.changed_by(&line.attributes) else { return false };
    person.attributes.iter().all(|own| merged.value(&own.name) == &*own.value)
}

/// Gives each line without an id a new one, counting on from the highest used so far: p001, p002 and so on.
fn make_up_ids(lines: &mut [Line], present: &[Participant], deleted_ids: &[String], contest_id: &str) {
    let ids = present
        .iter()
        .map(|one| &*one.id)
        .chain(deleted_ids.iter().map(String::as_str))
        .chain(lines.iter().map(|line| &*line.participant.id));
    let numbers = ids.filter_map(|id| id.to_lowercase().strip_prefix(MADE_UP_ID_START)?.parse::<u32>().ok());
    let highest = numbers.max().map_or(0, u64::from);
    let digits = (highest + lines.len() as u64).to_string().len().max(MIN_DIGITS_OF_MADE_UP_ID);
    for (line, number) in lines.iter_mut().filter(|line| line.participant.id.is_empty()).zip(highest + 1..) {
        line.participant.id = format!("{MADE_UP_ID_START}{number:0digits$}");
        line.participant.id_made_up_for = Some(contest_id.to_owned());
    }
}
