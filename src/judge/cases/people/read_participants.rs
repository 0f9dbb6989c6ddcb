//! Reading who takes part, and what is known of them.

use std::sync::Arc;

use crate::{
    contest::{AttributeFilter, AttributeName, Attributes, Clearance, NameSearch, Participant},
    judge::{Caller, Judge, Page, PageRequest, Result, paging::Cursor, state::ContestState},
    limits::MAX_VALUES_PER_CHOICE,
};

/// An attribute that a reader may filter by.
pub(crate) struct AttributeChoice {
    pub name: AttributeName,
    /// The values that ranked contestants have, in order.
    pub values: Vec<Arc<str>>,
}

impl Judge {
    pub fn get_participant(&self, caller: &Caller, contest_id: &str, id: &str) -> Result<Arc<Participant>> {
        Ok(self.state()?.officiate(caller, contest_id)?.roster.find(id)?.1.participant.clone())
    }

    /// Lists the participants in the order of their ids.
    pub fn list_participants(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &AttributeFilter,
        search: &NameSearch,
        page: &PageRequest,
    ) -> Result<Page<Arc<Participant>>> {
        let state = self.state()?;
        let contest = state.officiate(caller, contest_id)?;
        state.clearance(caller, contest, filter)?;
        let roster = &contest.roster;
        let cursor = Cursor::<String>::new(page, ("participants", contest_id, filter, search))?;
        let after = cursor.after.as_deref();
        let rest: Box<dyn Iterator<Item = &Arc<Participant>>> = if filter.is_empty() {
            Box::new(roster.participants_by_id(after))
        } else {
            let mut found: Vec<_> = roster.matching(filter).map(|(_, participant)| participant).collect();
            found.retain(|participant| Some(&*participant.id) > after);
            found.sort_by_key(|participant| &participant.id);
            Box::new(found.into_iter())
        };
        let found = rest.filter(|participant| search.finds(participant));
        Ok(cursor.fill_within_bytes(
            found.cloned(),
            |participant| participant.id.to_string(),
            |participant| participant.display_name.len() + participant.attributes.max_bytes(),
        ))
    }

    pub fn require_attributes(
        &self,
        caller: &Caller,
        contest_id: &str,
        names: &[AttributeName],
    ) -> Result<()> {
        self.state()?.officiate(caller, contest_id)?.require_attributes(names.iter())
    }

    /// The caller as a participant, with only the attributes that they may read.
    pub fn own_participant(&self, caller: &Caller) -> Option<Participant> {
        let Caller::Participant(own) = caller else { return None };
        let state = self.shared.state.read();
        let shown = |contest: &ContestState| {
            let clearance = state.clearance(caller, contest, &AttributeFilter::default()).ok()?;
            Some(contest.settings().attributes_shown(&own.participant, clearance))
        };
        let attributes: Option<Attributes> = state.contests.get(&own.contest).and_then(shown);
        Some(Participant {
            attributes: attributes.unwrap_or_default(),
            ..Participant::clone(&own.participant)
        })
    }

    /// Leaves out an attribute that nobody has, or that has too many values to choose from.
    pub fn attribute_choices(&self, caller: &Caller, contest_id: &str) -> Result<Vec<AttributeChoice>> {
        let state = self.state()?;
        let contest = state.visible_contest(caller, contest_id)?;
        let names: Vec<&AttributeName> =
            match state.clearance(caller, contest, &AttributeFilter::default())? {
                Clearance::Public => contest.settings().public_attributes.iter().collect(),
                Clearance::All => contest.roster.attribute_names().collect(),
            };
        let choices = names.into_iter().map(|name| AttributeChoice {
            name: name.clone(),
            values: contest.roster.values_of(name).take(MAX_VALUES_PER_CHOICE + 1).cloned().collect(),
        });
        Ok(choices.filter(|choice| (1..=MAX_VALUES_PER_CHOICE).contains(&choice.values.len())).collect())
    }
}
