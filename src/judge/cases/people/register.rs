//! Letting somebody enter a contest by themselves.

use std::sync::Arc;

use super::participants::{Reach, plan_save, require_may_join};
use crate::{
    contest::{
        Account, AccountOrigin, Action, Change, ContestSettings, Invalid, Issuer, Moment, Participant,
        ParticipantId, RosterEntry, ServerChange, StatedAttributes, TokenHash, Username,
    },
    judge::{
        Caller, Error, Judge, Password, Result, Token,
        state::{AccountState, ContestState, State},
        token,
        writer::Planned,
    },
};

pub(crate) struct Applicant {
    pub display_name: String,
    pub attributes: StatedAttributes,
    pub code: String,
    /// The token that the applicant is to have. If they make it themselves, the call is safe to repeat.
    pub token: Option<String>,
    /// The applicant's token of another contest, or of a session. They keep their account and their id.
    pub earlier_token: Option<String>,
    /// The username and the password of a new account.
    pub username: Option<String>,
    pub password: Option<String>,
}

pub(crate) struct Registered {
    pub participant: Arc<Participant>,
    pub token: Token,
}

/// What is known of an applicant from their earlier contests.
#[derive(Default)]
struct Known {
    id: Option<ParticipantId>,
    account: Option<Username>,
}

impl Judge {
    /// Returns the settings of a contest that is open for registration, even if the contest is visible only to
    /// participants.
    pub fn contest_to_register_for(&self, caller: &Caller, contest_id: &str) -> Result<ContestSettings> {
        Ok(open_contest(&*self.state()?, caller, contest_id, self.now())?.settings().clone())
    }

    /// The caller must have a session or no token, since the limit goes by their address.
    pub async fn register(
        &self,
        caller: &Caller,
        contest_id: String,
        applicant: Applicant,
    ) -> Result<Registered> {
        if !matches!(caller, Caller::Anonymous(_) | Caller::Account(_)) {
            return Err(Error::Denied("register without a token"));
        }
        let token = match &applicant.token {
            Some(text) => Token::parse(text)?,
            None => Token::random()?,
        };
        let password = applicant.password.as_deref().map(Password::chosen).transpose()?;
        let earlier = applicant.earlier_token.as_deref().map(|token| self.caller_with(token)).transpose();
        let arrival = self.shared.time.read();
        let mut newcomer;
        {
            let state = self.state()?;
            if let Some(participant) =
                registered_with(&state, &contest_id, token.hash(), &applicant.display_name)?
            {
                return Ok(Registered { participant, token });
            }
            let contest = open_contest(&state, caller, &contest_id, arrival.now)?;
            let registration = &contest.settings().registration;
            let earlier = earlier.map_err(|_| Error::UnknownEarlierToken)?;
            let known = known_of(&state, earlier.as_ref().unwrap_or(caller))?;
            if known.account.is_some() && (applicant.username.is_some() || password.is_some()) {
                return Err(Invalid::new("username", "is for a new account, and you have one already").into());
            }
            let id = known.id.unwrap_or(ParticipantId::for_registration(token::random_bytes()?));
            newcomer = registration.newcomer(&id, &applicant.display_name, applicant.attributes)?;
            newcomer.account = known.account;
            // A wrong code counts too, or the code could be found by trying.
            self.registrations.charge(contest.settings(), caller.address_key(), arrival)?;
            if !registration.accepts_code(&applicant.code) {
                return Err(Error::WrongCode);
            }
        }
        let mut new_account = None;
        if newcomer.account.is_none() {
            let username =
                Username::typed("username", applicant.username.as_deref().unwrap_or(&newcomer.id))?;
            newcomer.account = Some(username.clone());
            new_account = Some(Arc::new(Account {
                username,
                display_name: newcomer.display_name.clone(),
                external_id: None,
                origin: AccountOrigin::Registration,
                password_issuer: Issuer::Judge,
                password: self.hash_if_given(password).await?,
            }));
        }
        let entry =
            RosterEntry { participant: Arc::new(newcomer), token: token.hash(), issuer: Issuer::Judge };
        let caller = caller.clone();
        let plan = move |state: &State, now| plan_entry(state, &caller, &contest_id, entry, new_account, now);
        Ok(Registered { participant: self.queue.edit(None, plan).await?, token })
    }

    fn caller_with(&self, token: &str) -> Result<Caller> {
        self.authenticate(Some(token), std::net::Ipv4Addr::UNSPECIFIED.into())
    }
}

fn open_contest<'a>(state: &'a State, caller: &Caller, id: &str, now: Moment) -> Result<&'a ContestState> {
    let is_open = |contest: &&ContestState| contest.settings().takes_registrations_at(now);
    let Some(contest) = state.contests.get(id).filter(is_open) else {
        state.visible_contest(caller, id)?;
        return Err(Error::RegistrationClosed);
    };
    let limit = contest.settings().registration.limit;
    if contest.roster.contestant_count() >= limit as usize {
        return Err(Error::RegistrationFull(limit));
    }
    Ok(contest)
}

/// Returns the participant whom an earlier call with this token and name has registered, if any.
fn registered_with(
    state: &State,
    contest_id: &str,
    token: TokenHash,
    name: &str,
) -> Result<Option<Arc<Participant>>> {
    match state.holder_of(token) {
        Some(holder) if *holder.contest == *contest_id && holder.participant.display_name == name.trim() => {
            Ok(Some(holder.participant))
        }
        _ if state.knows_token(token) => Err(Invalid::new("token", "is somebody else's").into()),
        _ => Ok(None),
    }
}

/// Nobody chooses their id, since a series adds up results by id where there is no account. For the same reason an id
/// from a roster is not carried over: another contest's roster may use the same id for somebody else.
fn known_of(state: &State, applicant: &Caller) -> Result<Known> {
    if let Some(account) = state.own_account(applicant) {
        return Ok(Known {
            id: registered_id_of(state, account),
            account: Some(account.account.username.clone()),
        });
    }
    match applicant {
        Caller::Anonymous(_) => Ok(Known::default()),
        // A registration of release 0.2.0 made no account.
        Caller::Participant(own) if state.proves_person(own) && own.participant.id.is_from_registration() => {
            let id = own.participant.id.clone();
            let later = state.contests.values().filter_map(|contest| contest.roster.find(&id).ok());
            let account = later
                .filter(|(_, entry)| entry.participant.is_contestant())
                .find_map(|(_, entry)| entry.participant.account.clone());
            Ok(Known { id: Some(id), account })
        }
        _ => Err(Error::UnknownEarlierToken),
    }
}

fn registered_id_of(state: &State, account: &AccountState) -> Option<ParticipantId> {
    let participants = account
        .entries
        .iter()
        .filter_map(|entry| state.contests.get(&entry.contest)?.roster.participant(entry.slot));
    participants.map(|participant| &participant.id).find(|id| id.is_from_registration()).cloned()
}

fn plan_entry(
    state: &State,
    caller: &Caller,
    contest_id: &str,
    entry: RosterEntry,
    new_account: Option<Arc<Account>>,
    now: Moment,
) -> Result<Planned<Arc<Participant>>> {
    // A repeat may have got to the writer first.
    if let Some(reply) = registered_with(state, contest_id, entry.token, &entry.participant.display_name)? {
        return Ok(Planned { edit: state.contest(contest_id)?.no_edit(Action::Register), reply });
    }
    let contest = open_contest(state, caller, contest_id, now)?;
    let newcomer = entry.participant.clone();
    if contest.roster.contains(&newcomer.id) {
        return Err(Error::AlreadyExists("participant", newcomer.id.to_string()));
    }
    if contest.roster.has_name_and_email_of(&newcomer) {
        return Err(Error::AlreadyRegistered);
    }
    let new_accounts = Vec::from_iter(new_account);
    if new_accounts.is_empty() {
        require_may_join(state, contest, Reach::ContestantsAndAccounts, [&*newcomer].into_iter())?;
    }
    state.accounts.require_new(&new_accounts)?;
    let entries = contest.roster.new_slots().zip([entry]).collect();
    let mut edit = plan_save(contest, Reach::Contestants, Action::Register, Vec::new(), entries)?;
    edit.changes.insert(0, Change::OnServer(ServerChange::SaveAccounts(new_accounts)));
    Ok(Planned { edit, reply: newcomer })
}
