//! Finding the accounts of a roster's people, before they are imported.

use std::{collections::HashSet, sync::Arc};

use super::participants::check_id_list;
use crate::{
    contest::{
        Account, AccountOrigin, ContestId, KnownPerson, Participant, Recognition, StatedParticipant,
        Username, UsernameMaker, convert_each, recognise,
    },
    judge::{
        Caller, Judge, Result,
        access::Permission,
        state::{AccountState, State},
    },
    limits::MAX_PARTICIPANTS_PER_IMPORT,
};

/// Whether an import looks for its people among the accounts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Matching {
    FindKnown,
    AllNew,
}

pub(crate) enum AccountMatch {
    Known {
        account: Arc<Account>,
        from: ContestId,
    },
    /// Holds a free username, and that of a known person with the same name.
    New {
        username: Username,
        namesake: Option<Username>,
    },
}

impl Judge {
    pub async fn match_accounts(
        &self,
        caller: &Caller,
        contest_id: String,
        stated: Vec<StatedParticipant>,
        matching: Matching,
    ) -> Result<Vec<AccountMatch>> {
        self.state()?.officiate(caller, &contest_id)?;
        check_id_list("participants", stated.iter().map(|one| &*one.id), MAX_PARTICIPANTS_PER_IMPORT)?;
        let finds_known = matching == Matching::FindKnown && caller.has(Permission::ManageAccounts);
        let shared = self.shared.clone();
        let work = move || {
            let newcomers = convert_each("participants", stated, Participant::new)?;
            let known =
                if finds_known { people_of_rosters(&shared.state.read(), &contest_id) } else { Vec::new() };
            let mut maker = UsernameMaker::default();
            let mut joined = HashSet::new();
            let match_one = |(newcomer, recognition): (&Participant, Recognition)| {
                let (recognised, namesake) = match recognition {
                    Recognition::Known(person) => (Some(&person.account.username), None),
                    Recognition::Namesake(person) => (None, Some(person.account.username.clone())),
                    Recognition::New => (None, None),
                };
                let state = shared.state.read();
                let username = newcomer.account.as_ref().filter(|_| finds_known).or(recognised);
                if let Some(found) = username.and_then(|username| state.accounts.get(username))
                    && found.entry_in(&contest_id).is_none()
                    && let Some(entry) = found.entries.last()
                    && joined.insert(found.account.username.clone())
                {
                    return Ok(AccountMatch::Known {
                        account: found.account.clone(),
                        from: entry.contest.clone(),
                    });
                }
                let username = maker.make(&newcomer.display_name, |name| state.accounts.contains(name))?;
                Ok(AccountMatch::New { username, namesake })
            };
            newcomers.iter().zip(recognise(&newcomers, &known)).map(match_one).collect()
        };
        self.pools.jury_work.run(work).await?
    }
}

/// Returns the people whom the admin's imports have added, and who are not in this contest yet. Anybody else has chosen
/// their own name, or has a password that some juror knows, and must not be taken for a person on the admin's roster.
fn people_of_rosters(state: &State, contest_id: &str) -> Vec<KnownPerson> {
    let is_wanted = |one: &&AccountState| {
        one.account.origin == AccountOrigin::AdminsRoster && one.entry_in(contest_id).is_none()
    };
    let person = |one: &AccountState| {
        let entries = one.entries.iter().filter_map(|entry| {
            let contest = state.contests.get(&entry.contest)?;
            Some((contest.settings().start, contest.roster.participant(entry.slot)?))
        });
        let (_, latest) = entries.max_by_key(|(start, _)| *start)?;
        Some(KnownPerson { account: one.account.clone(), latest_entry: Arc::clone(latest) })
    };
    state.accounts.starting_after(None).filter(is_wanted).filter_map(person).collect()
}
