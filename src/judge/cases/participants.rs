//! Creating, changing and deleting participants, and giving them tokens.

use std::sync::Arc;

use itertools::Itertools;

use super::roster_edit::{Reach, check_id_list, list_ids, plan_save};
use crate::{
    contest::{
        Action, Change, Invalid, Participant, ParticipantId, ParticipantSlot, RosterEntry, StatedParticipant,
        convert_each,
    },
    judge::{Caller, Error, Judge, Result, Token, state::ContestState, writer::Planned},
    limits::MAX_PARTICIPANTS_PER_CALL,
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
        caller.require_official()?;
        let reach = Reach::of(caller);
        let participants = convert_each("participants", stated, Participant::new)?;
        let tokens = tokens_for("participants", participants.iter().map(|participant| &*participant.id))?;
        self.edit_as_official(caller, contest_id, move |contest, _| {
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
        let reach = Reach::of(caller);
        self.edit_as_official(caller, contest_id, move |contest, _| {
            let (slot, RosterEntry { participant: old, token }) = contest.roster.find(&id)?;
            let new = Arc::new(old.updated(restate(old)?)?);
            let change_of_status = match (old.disqualified, new.disqualified) {
                (false, true) => ", disqualified",
                (true, false) => ", reinstated",
                _ => "",
            };
            let mut detail = format!("{id} {:?}{change_of_status}", new.display_name);
            if new.attributes != old.attributes {
                // The log outlasts the contest, so it has no private value.
                let names =
                    old.attributes.iter().chain(new.attributes.iter()).map(|attribute| &attribute.name);
                let changed = names.filter(|name| old.attributes.value(name) != new.attributes.value(name));
                detail += &format!(", changed {}", changed.unique().join(", "));
            }
            let entries = vec![(slot, RosterEntry { participant: new.clone(), token: *token })];
            Ok(Planned {
                edit: plan_save(contest, reach, Action::UpdateParticipant, detail, entries)?,
                reply: new,
            })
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
                id,
                vec![Change::DeleteParticipant(slot, participant.id.clone())],
            );
            Ok(Planned { edit, reply: () })
        })
        .await
    }
}

/// A token for each of the participants that the request's list `field` names. They are made before the edit is
/// planned, so that the writer does not wait for them.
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
        entries.push((slot, RosterEntry { participant, token: token.hash() }));
        credentials.push(Credential { participant: id, token });
    }
    Ok(Planned { edit: plan_save(contest, reach, action, list_ids(&entries), entries)?, reply: credentials })
}
