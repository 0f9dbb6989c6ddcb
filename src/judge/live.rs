//! Standings that are kept up to date a row at a time.

use std::sync::Arc;

use super::{View, ledger::Ledger};
use crate::{
    contest::{Attempt, Contest, Entry, Leaderboard, Participant, ParticipantSlot, Row},
    store::Member,
};

struct Table {
    /// By participant slot.
    rows: Vec<Option<Arc<Row>>>,
    /// Shared with listings, and copied on a change only while one holds it.
    board: Arc<Leaderboard>,
}

impl Table {
    fn new(rules: &Arc<Contest>, rows: Vec<Option<Arc<Row>>>) -> Self {
        Self { board: Arc::new(Leaderboard::new(rules.clone(), rows.iter().flatten().cloned())), rows }
    }

    fn row(&self, slot: ParticipantSlot) -> Option<&Arc<Row>> {
        self.rows.get(slot.index())?.as_ref()
    }

    fn set(&mut self, slot: ParticipantSlot, row: Option<Arc<Row>>) {
        if self.rows.len() <= slot.index() {
            self.rows.resize(slot.index() + 1, None);
        }
        let old = std::mem::replace(&mut self.rows[slot.index()], row.clone());
        Arc::make_mut(&mut self.board).replace(old.as_deref(), row);
    }
}

pub(super) struct LiveStandings {
    rules: Arc<Contest>,
    unfrozen: Table,
    /// Kept only while the contest has a freeze. Rows that it does not touch are shared.
    public: Option<Table>,
}

/// A participant's unfrozen and public rows.
fn rows_of(
    rules: &Contest,
    ledger: &Ledger,
    slot: ParticipantSlot,
    participant: Option<&Arc<Participant>>,
) -> [Option<Arc<Row>>; 2] {
    let Some(participant) = participant.filter(|participant| participant.is_ranked()) else {
        return [None, None];
    };
    let row = |attempt: fn(&Entry, &_) -> Option<Attempt>| {
        let attempts = ledger.of_participant(slot).filter_map(|entry| attempt(entry, &rules.contest));
        Some(Arc::new(Row::new(rules, participant.clone(), attempts)))
    };
    let unfrozen = row(Attempt::unfrozen);
    let is_touched = ledger.of_participant(slot).any(|entry| rules.contest.is_frozen_at(entry.time));
    [unfrozen.clone(), if is_touched { row(Attempt::public) } else { unfrozen }]
}

impl LiveStandings {
    pub fn new(rules: Arc<Contest>, members: &[Option<Member>], ledger: &Ledger) -> Self {
        let rows = members.iter().zip(0..).map(|(member, slot)| {
            rows_of(&rules, ledger, ParticipantSlot(slot), member.as_ref().map(|member| &member.participant))
                .into()
        });
        let (unfrozen, public) = rows.unzip();
        let public = rules.contest.is_frozen_at(rules.contest.end).then(|| Table::new(&rules, public));
        Self { unfrozen: Table::new(&rules, unfrozen), public, rules }
    }

    fn table(&self, view: View) -> &Table {
        self.public.as_ref().filter(|_| view == View::Public).unwrap_or(&self.unfrozen)
    }

    pub fn board(&self, view: View) -> &Arc<Leaderboard> {
        &self.table(view).board
    }

    pub fn row(&self, view: View, slot: ParticipantSlot) -> Option<&Arc<Row>> {
        self.table(view).row(slot)
    }

    /// Computes one participant's rows afresh.
    pub fn refresh(
        &mut self,
        ledger: &Ledger,
        slot: ParticipantSlot,
        participant: Option<&Arc<Participant>>,
    ) {
        let [unfrozen, public] = rows_of(&self.rules, ledger, slot, participant);
        self.unfrozen.set(slot, unfrozen);
        if let Some(table) = &mut self.public {
            table.set(slot, public);
        }
    }

    /// Counts an entry that is its participant's latest.
    pub fn count_latest(&mut self, entry: &Entry) {
        let (rules, slot) = (&self.rules, entry.participant);
        let next = |table: &Table, attempt: Option<Attempt>| {
            let row = table.row(slot)?;
            Some(row.then(rules, attempt?)).filter(|next| next.cells != row.cells).map(Arc::new)
        };
        let unfrozen = next(&self.unfrozen, Attempt::unfrozen(entry, &rules.contest));
        if let Some(table) = &mut self.public {
            // Before the freeze, the latest entry follows none that is frozen, so the rows are alike.
            let is_frozen = rules.contest.is_frozen_at(entry.time);
            let public = if is_frozen {
                next(table, Attempt::public(entry, &rules.contest))
            } else {
                unfrozen.clone()
            };
            public.into_iter().for_each(|row| table.set(slot, Some(row)));
        }
        unfrozen.into_iter().for_each(|row| self.unfrozen.set(slot, Some(row)));
    }
}
