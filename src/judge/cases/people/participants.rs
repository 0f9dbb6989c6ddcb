//! Creating, changing and deleting participants, and giving them tokens.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use itertools::Itertools;

use crate::{
    contest::{
        Account, Action, Change, Clearance, Edit, Fact, FactName, FactValue, Invalid, Issuer, NoticedBy,
        Participant, ParticipantId, ParticipantSlot, RosterEntry, ServerChange, StatedParticipant,
        changed_facts, convert_each,
    },
    format::escape,
    judge::{
        Caller, Error, Judge, Result, Token,
        access::Permission,
        state::{ContestState, State},
        writer::Planned,
    },
    limits::{MAX_ATTRIBUTE_NAMES_PER_CONTEST, MAX_PARTICIPANTS_PER_CALL, MAX_PARTICIPANTS_PER_CONTEST},
};

pub(crate) struct Credential {
    pub participant: ParticipantId,
    pub token: Token,
}

/// A participant who is about to get a new token.
struct NewToken {
    slot: ParticipantSlot,
    participant: Arc<Participant>,
    token: Token,
}

impl Judge {
    pub async fn create_participants(
        &self,
        caller: &Caller,
        contest_id: String,
        stated: Vec<StatedParticipant>,
    ) -> Result<Vec<Credential>> {
        let actor = caller.actor_in(&contest_id)?;
        let reach = Reach::of(caller);
        let named_as_account = |mut one: StatedParticipant| {
            let state = self.shared.state.read();
            let account = one.account.as_deref().and_then(|name| state.accounts.find("account", name).ok());
            if let Some(account) = account.filter(|_| one.display_name.trim().is_empty()) {
                one.display_name.clone_from(&account.account.display_name);
            }
            Participant::new(one)
        };
        let participants = convert_each("participants", stated, named_as_account)?;
        let tokens = tokens_for("participants", participants.iter().map(|participant| &*participant.id))?;
        let caller = caller.clone();
        self.queue
            .edit(Some(actor), move |state, _| {
                let contest = state.contest_to_add_to(&caller, &contest_id)?;
                require_may_join(state, contest, reach, participants.iter())?;
                let mut new_tokens = Vec::new();
                for ((participant, token), slot) in
                    participants.into_iter().zip(tokens).zip(contest.roster.new_slots())
                {
                    if contest.roster.contains(&participant.id) {
                        return Err(Error::AlreadyExists("participant", participant.id.to_string()));
                    }
                    new_tokens.push(NewToken { slot, participant: Arc::new(participant), token });
                }
                plan_tokens(contest, reach, Action::CreateParticipants, new_tokens)
            })
            .await
    }

    pub async fn reset_tokens(
        &self,
        caller: &Caller,
        contest_id: String,
        ids: Vec<String>,
    ) -> Result<Vec<Credential>> {
        caller.require_official()?;
        let reach = Reach::of(caller);
        let tokens = tokens_for("participant_ids", ids.iter().map(String::as_str))?;
        self.edit_as_official(caller, contest_id, move |contest, _| {
            let mut new_tokens = Vec::new();
            for (id, token) in ids.iter().zip(tokens) {
                let (slot, entry) = contest.roster.find(id)?;
                new_tokens.push(NewToken { slot, participant: entry.participant.clone(), token });
            }
            plan_tokens(contest, reach, Action::ResetTokens, new_tokens)
        })
        .await
    }

    /// `restate` is given the current participant, and states the new one.
    pub async fn update_participant(
        &self,
        caller: &Caller,
        contest_id: String,
        id: String,
        restate: impl FnOnce(&Participant) -> std::result::Result<StatedParticipant, Invalid> + Send + 'static,
    ) -> Result<Arc<Participant>> {
        let (actor, reach, caller) = (caller.actor_in(&contest_id)?, Reach::of(caller), caller.clone());
        self.queue
            .edit(Some(actor), move |state, _| {
                let contest = state.officiate(&caller, &contest_id)?;
                let (slot, entry @ RosterEntry { participant: old, .. }) = contest.roster.find(&id)?;
                let new = Arc::new(old.updated(restate(old)?)?);
                if new.account != old.account {
                    reach.require_across_contests()?;
                    require_may_join(state, contest, reach, [&*new].into_iter())?;
                }
                let details = |one: &Participant| {
                    vec![
                        FactName::Name.is(FactValue::text(&one.display_name)),
                        FactName::Disqualified.is(one.disqualified),
                        FactName::Account.is(one.account.as_ref().map(FactValue::text)),
                    ]
                };
                let mut facts = vec![FactName::Participant.is(FactValue::participant(&id))];
                facts.extend(changed_facts(details(old), details(&new)));
                if new.attributes != old.attributes {
                    // The audit log outlasts the contest, so it records the attributes' names but not their private values.
                    let names =
                        old.attributes.iter().chain(new.attributes.iter()).map(|attribute| &attribute.name);
                    let changed =
                        names.filter(|name| old.attributes.value(name) != new.attributes.value(name));
                    facts.push(FactName::ChangedAttributes.is(FactValue::text(changed.unique().join(", "))));
                }
                let entries = vec![(slot, entry.with_participant(new.clone()))];
                let mut edit = plan_save(contest, reach, Action::UpdateParticipant, facts, entries)?;
                if reach == Reach::Everybody && new.display_name != old.display_name {
                    edit.changes.extend(renaming_of_account(state, &new));
                }
                Ok(Planned { edit, reply: new })
            })
            .await
    }

    pub async fn delete_participant(&self, caller: &Caller, contest_id: String, id: String) -> Result<()> {
        let reach = Reach::of(caller);
        self.edit_as_official(caller, contest_id, move |contest, _| {
            let (slot, RosterEntry { participant, .. }) = contest.roster.find(&id)?;
            reach.require(participant)?;
            if contest.submissions.has_any_by(slot) {
                return Err(Error::HasSubmissions("participant"));
            }
            let edit = contest.new_edit(
                Action::DeleteParticipant,
                vec![FactName::Participant.is(FactValue::Participant(id))],
                vec![Change::DeleteParticipant(slot, participant.id.clone())],
            );
            Ok(Planned { edit, reply: () })
        })
        .await
    }
}

/// The admin's correction of a name reaches an account from a roster, since later rosters find the account by that name.
fn renaming_of_account(state: &State, renamed: &Participant) -> Option<Change> {
    let account = &state.accounts.get(renamed.account.as_ref()?)?.account;
    let renamed = Arc::new(Account { display_name: renamed.display_name.clone(), ..Account::clone(account) });
    account.origin.is_roster().then(|| Change::OnServer(ServerChange::SaveAccounts(vec![renamed])))
}

/// Makes a token for each participant in the request's list `field`. The tokens are made before the edit is planned, so
/// that the writer does not wait for them.
fn tokens_for<'a>(field: &str, ids: impl ExactSizeIterator<Item = &'a str>) -> Result<Vec<Token>> {
    let count = ids.len();
    if count == 0 {
        return Err(Invalid::new(field, "is empty").into());
    }
    check_id_list(field, ids, MAX_PARTICIPANTS_PER_CALL)?;
    (0..count).map(|_| Token::random()).collect()
}

fn plan_tokens(
    contest: &ContestState,
    reach: Reach,
    action: Action,
    new_tokens: Vec<NewToken>,
) -> Result<Planned<Vec<Credential>>> {
    let mut entries = Vec::new();
    let mut credentials = Vec::new();
    for NewToken { slot, participant, token } in new_tokens {
        let id = participant.id.clone();
        entries.push((slot, RosterEntry { participant, token: token.hash(), issuer: reach.issuer() }));
        credentials.push(Credential { participant: id, token });
    }
    Ok(Planned { edit: plan_save(contest, reach, action, name_some(&entries), entries)?, reply: credentials })
}

const MAX_IDS_PER_AUDIT_ENTRY: usize = 20;

/// Whose details and tokens a caller may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Everybody,
    /// A site's reach.
    ContestantsAndAccounts,
    /// A juror's reach. With a runner's token or another juror's, a juror could gain permissions or act under another name.
    Contestants,
}

impl Reach {
    pub fn of(caller: &Caller) -> Self {
        if caller.has(Permission::Administer) {
            Self::Everybody
        } else if caller.has(Permission::ManageAccounts) {
            Self::ContestantsAndAccounts
        } else {
            Self::Contestants
        }
    }

    pub fn issuer(self) -> Issuer {
        if self == Self::Everybody { Issuer::Judge } else { Issuer::Delegate }
    }

    /// Fails for a juror, who must not decide that a participant is somebody from another contest.
    pub fn require_across_contests(self) -> Result<()> {
        if self == Self::Contestants {
            return Err(Error::Denied(
                "only an admin or a site may give a participant an existing account, or the id of somebody who has registered",
            ));
        }
        Ok(())
    }

    /// A series adds up results by id, so an id from a registration stands for a person in other contests too.
    pub fn require_may_give_id(self, id: &ParticipantId) -> Result<()> {
        if id.is_from_registration() { self.require_across_contests() } else { Ok(()) }
    }

    pub fn require(self, participant: &Participant) -> Result<()> {
        if self != Self::Everybody && !participant.is_contestant() {
            return Err(Error::Denied("only an admin may add, change or delete a runner or a juror"));
        }
        Ok(())
    }
}

/// Checks whatever makes these participants the same people as in other contests: an existing account, or an id from a
/// registration.
pub(super) fn require_may_join<'a>(
    state: &State,
    contest: &ContestState,
    reach: Reach,
    participants: impl Iterator<Item = &'a Participant>,
) -> Result<()> {
    let contest_id = &contest.settings().id;
    let mut joined = HashSet::new();
    for participant in participants {
        reach.require(participant)?;
        reach.require_may_give_id(&participant.id)?;
        let Some(username) = &participant.account else { continue };
        reach.require_across_contests()?;
        let account = state.accounts.find("account", username)?;
        if account.entry_in(contest_id).is_some() || !joined.insert(username) {
            return Err(Error::AlreadyEntered { username: username.clone(), contest: contest_id.clone() });
        }
        account.require_may_become(participant.role)?;
    }
    Ok(())
}

/// The request's list `field` must not name more than `max` participants, nor anybody twice.
pub(super) fn check_id_list<'a>(
    field: &str,
    ids: impl ExactSizeIterator<Item = &'a str>,
    max: usize,
) -> std::result::Result<(), Invalid> {
    if ids.len() > max {
        return Err(Invalid::past_limit(field, format!("{max} participants a call")));
    }
    let mut seen = HashSet::new();
    for (index, id) in ids.enumerate() {
        if !seen.insert(id) {
            return Err(Invalid::new(
                format!("{field}[{index}]"),
                format!("`{}` is given twice", escape(id)),
            ));
        }
    }
    Ok(())
}

/// The edit that adds these participants, or replaces those in their slots.
pub(super) fn plan_save(
    contest: &ContestState,
    reach: Reach,
    action: Action,
    facts: Vec<Fact>,
    mut entries: Vec<(ParticipantSlot, RosterEntry)>,
) -> Result<Edit> {
    let mut names: BTreeSet<_> = contest.roster.attribute_names().cloned().collect();
    let mut noticed_by = NoticedBy::JuryOnly;
    for (slot, RosterEntry { participant: new, .. }) in &mut entries {
        reach.require(new)?;
        if slot.index() >= MAX_PARTICIPANTS_PER_CONTEST && contest.roster.get(*slot).is_none() {
            let limit = format!("{MAX_PARTICIPANTS_PER_CONTEST} participants a contest");
            return Err(Invalid::past_limit("participants", limit).into());
        }
        Arc::make_mut(new).attributes.spell_as_in(&mut names);
        if !contest.roster.participant(*slot).is_some_and(|old| look_alike_in_public(contest, old, new)) {
            noticed_by = NoticedBy::Public;
        }
    }
    if names.len() > MAX_ATTRIBUTE_NAMES_PER_CONTEST {
        let limit = format!("{MAX_ATTRIBUTE_NAMES_PER_CONTEST} names of attributes a contest");
        return Err(Invalid::past_limit("attributes", limit).into());
    }
    Ok(Edit { noticed_by, ..contest.new_edit(action, facts, vec![Change::SaveParticipants(entries)]) })
}

fn look_alike_in_public(contest: &ContestState, old: &Participant, new: &Participant) -> bool {
    let attributes =
        |one: &Participant| contest.settings().attributes_shown(one, Clearance::Public).to_stated();
    old.display_name == new.display_name
        && old.disqualified == new.disqualified
        && old.clock == new.clock
        && old.account == new.account
        && attributes(old) == attributes(new)
}

/// Whom an action was about, as the audit log gives it.
fn name_some(entries: &[(ParticipantSlot, RosterEntry)]) -> Vec<Fact> {
    let (named, more) = entries.split_at(entries.len().min(MAX_IDS_PER_AUDIT_ENTRY));
    let named = named
        .iter()
        .map(|(_, entry)| FactName::Participant.is(FactValue::participant(&entry.participant.id)));
    named.chain((!more.is_empty()).then(|| FactName::MoreParticipants.is(more.len()))).collect()
}
