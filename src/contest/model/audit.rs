//! The log of what the admin and the jurors have done.

use super::{Actor, Fact, FactValue, Moment};

/// What the audit log keeps of an edit.
pub(crate) struct AuditEntry {
    pub id: i64,
    pub time: Moment,
    pub contest: String,
    pub actor: String,
    pub action: String,
    /// The facts in English. An entry from release 0.2.0 or before has only this.
    pub detail: String,
    pub facts: Vec<Fact>,
}

impl AuditEntry {
    /// The ids of the juror who acted, and of the participants whom the entry names.
    pub fn people(&self) -> impl Iterator<Item = &str> {
        let named = self.facts.iter().filter_map(|fact| match &fact.value {
            FactValue::Participant(id) => Some(id.as_str()),
            _ => None,
        });
        named.chain((self.actor != Actor::ADMIN_NAME).then_some(self.actor.as_str()))
    }
}

#[derive(Default, Hash)]
pub(crate) struct AuditQuery {
    pub contest_id: Option<String>,
    /// Requires `contest_id`.
    pub participant_id: Option<String>,
    pub newest_first: bool,
    /// Whether to leave out the entries of deleted contests that had the same id.
    pub since_creation: bool,
}
