//! Adding and updating a whole roster in one commit.

use std::{collections::HashSet, sync::Arc};

use itertools::Itertools;

use super::participants::{Reach, check_id_list, plan_save, require_may_join};
use crate::{
    contest::{
        Account, AccountOrigin, Action, Change, FactName, Invalid, Issuer, Participant, ParticipantSlot,
        PasswordHash, RosterEntry, ServerChange, StatedParticipant, Username, convert_each,
    },
    judge::{
        Caller, Effect, Error, Judge, Password, Result, Token,
        state::{ContestState, State},
        writer::Planned,
    },
    limits::MAX_PARTICIPANTS_PER_IMPORT,
};

/// A new participant, with a token that the caller has already made and saved.
pub(crate) struct Newcomer {
    pub participant: StatedParticipant,
    pub token: String,
    /// Set if the participant's account is to be made, or to get a new password.
    pub password: Option<String>,
    /// Whether `password` is for an account that exists.
    pub replaces_password: bool,
}

struct CheckedNewcomer {
    entry: RosterEntry,
    account: AccountStep,
}

/// What an import does to a newcomer's account. A preview hashes no password.
enum AccountStep {
    /// The newcomer has no account, or joins one as it is.
    Nothing,
    Create(Arc<Account>),
    ReplacePassword(Username, Option<PasswordHash>),
}

type Entries = Vec<(ParticipantSlot, RosterEntry)>;

impl Judge {
    /// A newcomer who is there already with the same token is left alone, so the call can be repeated.
    pub async fn import_participants(
        &self,
        caller: &Caller,
        contest_id: String,
        newcomers: Vec<Newcomer>,
        updates: Vec<StatedParticipant>,
        effect: Effect,
    ) -> Result<()> {
        self.state()?.officiate(caller, &contest_id)?;
        let room_for_updates = MAX_PARTICIPANTS_PER_IMPORT.saturating_sub(newcomers.len());
        check_id_list("updates", updates.iter().map(|update| &*update.id), room_for_updates)?;
        let reach = Reach::of(caller);
        let newcomers = self.pools.jury_work.run(move || checked(newcomers, reach, effect)).await??;
        let actor = caller.actor_in(&contest_id)?;
        let caller = caller.clone();
        let plan = move |state: &State, _| {
            let contest = state.officiate(&caller, &contest_id)?;
            let added = not_added_yet(state, contest, newcomers)?;
            let of_accounts = account_changes(state, contest, reach, &added)?;
            let mut entries: Entries =
                contest.roster.new_slots().zip(added.into_iter().map(|one| one.entry)).collect();
            let changed = changed_entries(contest, updates)?;
            let facts = vec![FactName::Added.is(entries.len()), FactName::Changed.is(changed.len())];
            entries.extend(changed);
            let mut edit = plan_save(contest, reach, Action::ImportParticipants, facts, entries)?;
            edit.changes.splice(..0, of_accounts.map(Change::OnServer));
            Ok(Planned { edit, reply: () })
        };
        match effect {
            Effect::Preview => plan(&*self.state()?, self.now()).map(drop),
            Effect::Apply => self.queue.edit(Some(actor), plan).await,
        }
    }
}

fn checked(newcomers: Vec<Newcomer>, reach: Reach, effect: Effect) -> Result<Vec<CheckedNewcomer>> {
    let ids = newcomers.iter().map(|newcomer| &*newcomer.participant.id);
    check_id_list("newcomers", ids, MAX_PARTICIPANTS_PER_IMPORT)?;
    // Hashing is slow, so every newcomer is parsed first.
    let parsed = convert_each(
        "newcomers",
        newcomers,
        |Newcomer { participant, token, password, replaces_password }| {
            let participant = Participant::new(participant).map_err(|error| error.under("participant"))?;
            if password.is_some() && participant.account.is_none() {
                return Err(Invalid::missing("participant.account"));
            }
            let token = Token::parse(&token)?.hash();
            let entry = RosterEntry { participant: Arc::new(participant), token, issuer: reach.issuer() };
            Ok((entry, password.as_deref().map(Password::parse_random).transpose()?, replaces_password))
        },
    )?;
    let origin =
        if reach == Reach::Everybody { AccountOrigin::AdminsRoster } else { AccountOrigin::JurorsRoster };
    let mut checked = Vec::new();
    for (entry, password, replaces_password) in parsed {
        let hash = |password: Password| (effect == Effect::Apply).then(|| password.hash()).transpose();
        let account = match entry.participant.account.clone().zip(password) {
            None => AccountStep::Nothing,
            Some((username, password)) if replaces_password => {
                AccountStep::ReplacePassword(username, hash(password)?)
            }
            Some((username, password)) => AccountStep::Create(Arc::new(Account {
                username,
                display_name: entry.participant.display_name.clone(),
                external_id: None,
                origin,
                password_issuer: reach.issuer(),
                password: hash(password)?,
            })),
        };
        checked.push(CheckedNewcomer { entry, account });
    }
    Ok(checked)
}

/// Makes the new accounts, checks those that the import joins, and replaces the passwords that a juror has issued.
fn account_changes(
    state: &State,
    contest: &ContestState,
    reach: Reach,
    added: &[CheckedNewcomer],
) -> Result<[ServerChange; 2]> {
    let mut without_password = Vec::new();
    let mut saved = Vec::new();
    let mut renewed = Vec::new();
    for CheckedNewcomer { entry, account } in added {
        match account {
            AccountStep::Nothing => without_password.push(&*entry.participant),
            AccountStep::Create(account) => {
                reach.require_may_give_id(&entry.participant.id)?;
                saved.push(account.clone());
            }
            AccountStep::ReplacePassword(username, password) => {
                reach.require_across_contests()?;
                renewed.push((username, password));
            }
        }
    }
    require_may_join(state, contest, reach, without_password.into_iter())?;
    let created = saved.iter().map(|account| &account.username);
    if let Some(username) = created.chain(renewed.iter().map(|&(username, _)| username)).duplicates().next() {
        return Err(Error::UsernameTaken(username.clone()));
    }
    state.accounts.require_new(&saved)?;
    let mut ended_sessions = Vec::new();
    for (username, password) in renewed {
        let found = state.accounts.find("account", username)?;
        let account = &found.account;
        found.require_not_in(&contest.settings().id)?;
        if account.password_issuer != Issuer::Delegate {
            return Err(Error::Changed("an account's password"));
        }
        saved.push(Arc::new(Account {
            password: password.clone(),
            password_issuer: Issuer::Judge,
            ..Account::clone(account)
        }));
        ended_sessions.extend(&found.sessions);
    }
    Ok([ServerChange::SaveAccounts(saved), ServerChange::EndSessions(ended_sessions)])
}

fn not_added_yet(
    state: &State,
    contest: &ContestState,
    newcomers: Vec<CheckedNewcomer>,
) -> Result<Vec<CheckedNewcomer>> {
    let mut tokens = HashSet::new();
    let mut added = Vec::new();
    for (index, checked) in newcomers.into_iter().enumerate() {
        let newcomer = &checked.entry;
        if contest.roster.contains(&newcomer.participant.id) {
            if contest.roster.find(&newcomer.participant.id)?.1.token == newcomer.token {
                continue;
            }
            return Err(Error::AlreadyExists("participant", newcomer.participant.id.to_string()));
        }
        if !tokens.insert(newcomer.token) || state.knows_token(newcomer.token) {
            return Err(Invalid::new(format!("newcomers[{index}].token"), "is somebody else's").into());
        }
        added.push(checked);
    }
    Ok(added)
}

fn changed_entries(contest: &ContestState, updates: Vec<StatedParticipant>) -> Result<Entries> {
    let mut changed = Vec::new();
    for (index, update) in updates.into_iter().enumerate() {
        let (slot, entry @ RosterEntry { participant: old, .. }) = contest.roster.find(&update.id)?;
        let new = old.merged_with(update).map_err(|error| error.under(format!("updates[{index}]")))?;
        if new != **old {
            changed.push((slot, entry.with_participant(new)));
        }
    }
    Ok(changed)
}
