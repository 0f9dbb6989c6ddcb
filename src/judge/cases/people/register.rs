//! Letting somebody enter a contest by themselves.

use std::sync::Arc;

use super::participants::{Reach, plan_save};
use crate::{
    contest::{
        Action, ContestSettings, Invalid, Moment, ParticipantId, RosterEntry, StatedAttributes, TokenHash,
    },
    judge::{
        Caller, Credential, Error, Judge, Result, Token,
        state::{ContestState, State},
        token,
        writer::Planned,
    },
};

const ID_START: &str = "r-";
const RANDOM_BYTES_PER_ID: usize = 5;

pub(crate) struct Applicant {
    pub display_name: String,
    pub attributes: StatedAttributes,
    pub code: String,
    /// The token that the applicant is to have. If they make it themselves, the call is safe to repeat.
    pub token: Option<String>,
    /// The applicant's token from registering for another contest. They keep the id that they had there.
    pub earlier_token: Option<String>,
}

impl Judge {
    /// Returns the settings of a contest that is open for registration, even if the contest is visible only to
    /// participants.
    pub fn contest_to_register_for(&self, caller: &Caller, contest_id: &str) -> Result<ContestSettings> {
        Ok(open_contest(&*self.state()?, caller, contest_id, self.now())?.settings().clone())
    }

    /// The caller must have no token, since the limit goes by their address.
    pub async fn register(
        &self,
        caller: &Caller,
        contest_id: String,
        applicant: Applicant,
    ) -> Result<Credential> {
        if !matches!(caller, Caller::Anonymous(_)) {
            return Err(Error::Denied("register without a token"));
        }
        let token = match &applicant.token {
            Some(text) => Token::parse(text)?,
            None => Token::random()?,
        };
        let arrival = self.shared.time.read();
        let entry = {
            let state = self.state()?;
            if let Some(participant) =
                registered_with(&state, &contest_id, token.hash(), &applicant.display_name)?
            {
                return Ok(Credential { participant, token });
            }
            let contest = open_contest(&state, caller, &contest_id, arrival.now)?;
            let registration = &contest.settings().registration;
            let id = id_for(&state, applicant.earlier_token.as_deref())?;
            let newcomer = registration.newcomer(&id, &applicant.display_name, applicant.attributes)?;
            // A wrong code counts too, or the code could be found by trying.
            self.registrations.charge(contest.settings(), caller.key(), arrival)?;
            if !registration.accepts_code(&applicant.code) {
                return Err(Error::WrongCode);
            }
            RosterEntry { participant: Arc::new(newcomer), token: token.hash() }
        };
        let caller = caller.clone();
        let plan = move |state: &State, now| plan_entry(state, &caller, &contest_id, entry, now);
        Ok(Credential { participant: self.queue.edit(None, plan).await?, token })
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
) -> Result<Option<ParticipantId>> {
    match state.holder_of(token) {
        Some(holder) if *holder.contest == *contest_id && holder.participant.display_name == name.trim() => {
            Ok(Some(holder.participant.id.clone()))
        }
        Some(_) => Err(Invalid::new("token", "is somebody else's").into()),
        None => Ok(None),
    }
}

/// Nobody chooses their id, since a series adds up results by id. For the same reason an id from a roster is not
/// carried over: another contest's roster may use the same id for somebody else.
fn id_for(state: &State, earlier_token: Option<&str>) -> Result<ParticipantId> {
    let Some(earlier_token) = earlier_token else {
        let bytes = token::random_bytes::<RANDOM_BYTES_PER_ID>()?;
        let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        return Ok(ParticipantId::parse("id", &format!("{ID_START}{digits}"))?);
    };
    let id = state.holder_of(token::hash(earlier_token)).map(|holder| holder.participant.id.clone());
    id.filter(|id| is_random_id(id)).ok_or(Error::UnknownEarlierToken)
}

fn is_random_id(id: &str) -> bool {
    let digits = id.strip_prefix(ID_START).unwrap_or_default();
    digits.len() == 2 * RANDOM_BYTES_PER_ID && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn plan_entry(
    state: &State,
    caller: &Caller,
    contest_id: &str,
    entry: RosterEntry,
    now: Moment,
) -> Result<Planned<ParticipantId>> {
    // A repeat may have got to the writer first.
    if let Some(id) = registered_with(state, contest_id, entry.token, &entry.participant.display_name)? {
        return Ok(Planned { edit: state.contest(contest_id)?.no_edit(Action::Register), reply: id });
    }
    let contest = open_contest(state, caller, contest_id, now)?;
    let id = entry.participant.id.clone();
    if contest.roster.contains(&id) {
        return Err(Error::AlreadyExists("participant", id.to_string()));
    }
    if contest.roster.has_name_and_email_of(&entry.participant) {
        return Err(Error::AlreadyRegistered);
    }
    let entries = contest.roster.new_slots().zip([entry]).collect();
    let edit = plan_save(contest, Reach::Contestants, Action::Register, Vec::new(), entries)?;
    Ok(Planned { edit, reply: id })
}
