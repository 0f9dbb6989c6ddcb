//! Everything that reads are served from. It changes only to follow a commit.

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use super::{Error, Result, View, leaderboard::Snapshots, ledger::Ledger, live::LiveStandings};
use crate::{
    contest::{
        Announcement, Contest, ContestId, ContestSettings, Entry, ParticipantId, ParticipantSlot, Problem,
        ProblemSlot, Timing,
    },
    store::{Change, Edit, Edits, Member, Reach, StoredContest, TokenHash},
};

#[derive(Default)]
pub(super) struct State {
    pub contests: BTreeMap<ContestId, ContestState>,
    pub tokens: HashMap<TokenHash, (ContestId, ParticipantSlot)>,
    /// Set from a failed commit until the disk has been read again, and for good if the writer dies.
    pub in_doubt: bool,
}

pub(super) struct ContestState {
    pub rules: Arc<Contest>,
    /// By slot.
    pub members: Vec<Option<Member>>,
    pub slots: BTreeMap<ParticipantId, ParticipantSlot>,
    pub announcements: Vec<Announcement>,
    pub ledger: Ledger,
    pub standings: LiveStandings,
    pub snapshots: Snapshots,
    edits: Edits,
    in_contest_entries: u64,
}

fn put<T>(slots: &mut Vec<Option<T>>, index: usize, value: Option<T>) -> Option<T> {
    if slots.len() <= index {
        slots.resize_with(index + 1, || None);
    }
    std::mem::replace(&mut slots[index], value)
}

impl State {
    pub fn new(stored: Vec<StoredContest>) -> Self {
        let mut state = Self::default();
        for stored in stored {
            let id = stored.contest.id.clone();
            state
                .tokens
                .extend(stored.members.iter().map(|(slot, member)| (member.token, (id.clone(), *slot))));
            state.contests.insert(id, ContestState::new(stored));
        }
        state
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit.changes.first() {
            Some(Change::DeleteContest) => {
                self.contests.remove(&edit.contest);
                self.tokens.retain(|_, (contest, _)| *contest != edit.contest);
            }
            Some(Change::SaveContest(contest)) if !self.contests.contains_key(&contest.id) => {
                self.contests.insert(contest.id.clone(), ContestState::empty(contest.clone()));
            }
            _ => {}
        }
        if let Some(contest) = self.contests.get_mut(&edit.contest) {
            contest.apply(edit, &mut self.tokens);
        }
    }
}

impl ContestState {
    fn empty(contest: ContestSettings) -> Self {
        let (edits, problems, members, slots_taken, announcements, entries) = Default::default();
        Self::new(StoredContest { contest, edits, problems, members, slots_taken, announcements, entries })
    }

    fn new(stored: StoredContest) -> Self {
        let (mut problems, mut members) = (Vec::new(), vec![None; stored.slots_taken as usize]);
        stored
            .problems
            .into_iter()
            .for_each(|(slot, problem)| drop(put(&mut problems, slot.index(), Some(problem))));
        let slots =
            stored.members.iter().map(|(slot, member)| (member.participant.id.clone(), *slot)).collect();
        stored
            .members
            .into_iter()
            .for_each(|(slot, member)| drop(put(&mut members, slot.index(), Some(member))));
        let in_contest_entries =
            stored.entries.iter().filter(|entry| entry.timing == Timing::InContest).count() as u64;
        let (rules, ledger) =
            (Arc::new(Contest { contest: stored.contest, problems }), Ledger::new(stored.entries));
        Self {
            standings: LiveStandings::new(rules.clone(), &members, &ledger),
            announcements: stored.announcements,
            snapshots: Snapshots::default(),
            edits: stored.edits,
            rules,
            members,
            slots,
            ledger,
            in_contest_entries,
        }
    }

    fn apply(&mut self, edit: Edit, tokens: &mut HashMap<TokenHash, (ContestId, ParticipantSlot)>) {
        self.edits.all += 1;
        self.edits.public += u64::from(edit.reach == Reach::Public);
        let (mut touched, mut outcomes) = (BTreeSet::new(), HashMap::new());
        let rules_before = self.rules.clone();
        for change in edit.changes {
            let (slot, member) = match change {
                Change::SaveMember(slot, member) => (slot, Some(member)),
                Change::DeleteMember(slot) => (slot, None),
                Change::Judge(id, judgement) => {
                    touched.extend(self.ledger.get(id).map(|entry| entry.participant));
                    outcomes.insert(id, (judgement.verdict, judgement.passed));
                    continue;
                }
                other => {
                    self.change_settings(other);
                    continue;
                }
            };
            if let Some(old) = put(&mut self.members, slot.index(), member.clone()) {
                tokens.remove(&old.token);
                self.slots.remove(&old.participant.id);
            }
            if let Some(new) = member {
                tokens.insert(new.token, (edit.contest.clone(), slot));
                self.slots.insert(new.participant.id.clone(), slot);
            }
            touched.insert(slot);
        }
        if !outcomes.is_empty() {
            self.ledger.rejudge(&outcomes);
        }
        match Arc::ptr_eq(&rules_before, &self.rules) {
            true => touched.into_iter().for_each(|slot| self.refresh(slot)),
            false => self.standings = LiveStandings::new(self.rules.clone(), &self.members, &self.ledger),
        }
    }

    fn change_settings(&mut self, change: Change) {
        match change {
            Change::SaveContest(contest) => Arc::make_mut(&mut self.rules).contest = contest,
            Change::SaveProblem(slot, problem) => {
                drop(put(&mut Arc::make_mut(&mut self.rules).problems, slot.index(), Some(problem)))
            }
            Change::DeleteProblem(slot) => {
                let problems = &mut Arc::make_mut(&mut self.rules).problems;
                put(problems, slot.index(), None);
                while problems.pop_if(|last| last.is_none()).is_some() {}
            }
            Change::Announce(announcement) => self.announcements.push(announcement),
            Change::DeleteContest | Change::SaveMember(..) | Change::DeleteMember(_) | Change::Judge(..) => {}
        }
    }

    fn refresh(&mut self, slot: ParticipantSlot) {
        let member = self.members.get(slot.index()).and_then(Option::as_ref);
        self.standings.refresh(&self.ledger, slot, member.map(|member| &member.participant));
    }

    pub fn add(&mut self, entry: Entry) {
        self.in_contest_entries += u64::from(entry.timing == Timing::InContest);
        if self.ledger.push(entry) {
            self.standings.count_latest(&entry)
        } else {
            self.refresh(entry.participant)
        }
    }

    /// It counts what happened and not what it came to, so it tells nothing of a frozen verdict.
    pub fn version(&self, view: View) -> u64 {
        self.in_contest_entries + if view == View::Public { self.edits.public } else { self.edits.all }
    }

    pub fn member(&self, slot: ParticipantSlot) -> Option<&Member> {
        self.members.get(slot.index())?.as_ref()
    }

    pub fn find_member(&self, id: &str) -> Result<(ParticipantSlot, &Member)> {
        self.slots
            .get(id)
            .and_then(|&slot| Some((slot, self.member(slot)?)))
            .ok_or_else(|| Error::unknown("participant", id))
    }

    pub fn find_problem(&self, id: &str) -> Result<(ProblemSlot, &Arc<Problem>)> {
        self.rules
            .each_problem()
            .find(|(_, problem)| *problem.settings.id == *id)
            .ok_or_else(|| Error::unknown("problem", id))
    }

    /// Whose `entry` is, and to what.
    pub fn context_of(&self, entry: &Entry) -> Result<(&ParticipantId, &Problem, &ContestSettings)> {
        let found = self.member(entry.participant).zip(self.rules.problem(entry.problem));
        let (member, problem) =
            found.ok_or_else(|| Error::Internal(format!("submission {} has no owner", entry.id)))?;
        Ok((&member.participant.id, problem, &self.rules.contest))
    }

    /// An edit of this contest that the public may notice.
    pub fn edit(&self, action: &'static str, detail: String, changes: Vec<Change>) -> Edit {
        Edit { contest: self.rules.contest.id.clone(), action, detail, reach: Reach::Public, changes }
    }
}
