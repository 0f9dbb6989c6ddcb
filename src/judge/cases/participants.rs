//! Creating, changing, deleting and listing participants, and giving them tokens.

use std::{collections::HashSet, sync::Arc};

use crate::{
    contest::{
        Action, Change, Invalid, Participant, ParticipantId, ParticipantSlot, RosterEntry, StatedParticipant,
        convert_each,
    },
    format::escape,
    judge::{
        Caller, Error, Judge, Page, PageRequest, Result, Token, paging::Cursor, state::ContestState,
        writer::Planned,
    },
    limits::MAX_PARTICIPANTS_PER_CALL,
};

const MAX_IDS_PER_AUDIT_ENTRY: usize = 20;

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
    pub fn list_participants(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &PageRequest,
    ) -> Result<Page<Arc<Participant>>> {
        caller.require_admin()?;
        let state = self.state()?;
        let cursor = Cursor::<String>::new(page, ("participants", contest_id))?;
        let rest = state.contest(contest_id)?.roster.participants_by_id(cursor.after.as_deref());
        Ok(cursor.fill(rest.cloned(), |participant| participant.id.to_string()))
    }

    pub async fn create_participants(
        &self,
        caller: &Caller,
        contest_id: String,
        stated: Vec<StatedParticipant>,
    ) -> Result<Vec<Credential>> {
        caller.require_admin()?;
        let participants = convert_each("participants", stated, Participant::new)?;
        check_id_list("participants", participants.iter().map(|participant| &*participant.id))?;
        let tokens = random_tokens(participants.len())?;
        self.edit_contest(caller, contest_id, |contest, _| {
            let mut new_tokens = Vec::new();
            for ((participant, token), slot) in
                participants.into_iter().zip(tokens).zip(contest.roster.new_slots())
            {
                if contest.roster.contains(&participant.id) {
                    return Err(Error::AlreadyExists("participant", participant.id.to_string()));
                }
                new_tokens.push(NewToken { slot, participant: Arc::new(participant), token });
            }
            Ok(plan_tokens(contest, Action::CreateParticipants, new_tokens))
        })
        .await
    }

    pub async fn reset_tokens(
        &self,
        caller: &Caller,
        contest_id: String,
        ids: Vec<String>,
    ) -> Result<Vec<Credential>> {
        caller.require_admin()?;
        check_id_list("participant_ids", ids.iter().map(String::as_str))?;
        let tokens = random_tokens(ids.len())?;
        self.edit_contest(caller, contest_id, move |contest, _| {
            let mut new_tokens = Vec::new();
            for (id, token) in ids.iter().zip(tokens) {
                let (slot, entry) = contest.roster.find(id)?;
                new_tokens.push(NewToken { slot, participant: entry.participant.clone(), token });
            }
            Ok(plan_tokens(contest, Action::ResetTokens, new_tokens))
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
        self.edit_contest(caller, contest_id, move |contest, _| {
            let (slot, RosterEntry { participant: old, token }) = contest.roster.find(&id)?;
            let new = Arc::new(old.updated(restate(old)?)?);
            let change_of_status = match (old.disqualified, new.disqualified) {
                (false, true) => ", disqualified",
                (true, false) => ", reinstated",
                _ => "",
            };
            let detail = format!("{id} {:?}{change_of_status}", new.display_name);
            let change =
                Change::SaveParticipant(slot, RosterEntry { participant: new.clone(), token: *token });
            Ok(Planned {
                edit: contest.new_edit(Action::UpdateParticipant, detail, vec![change]),
                reply: new,
            })
        })
        .await
    }

    pub async fn delete_participant(&self, caller: &Caller, contest_id: String, id: String) -> Result<()> {
        self.edit_contest(caller, contest_id, move |contest, _| {
            let slot = contest.roster.slot_of(&id)?;
            if contest.submissions.has_any_by(slot) {
                return Err(Error::HasSubmissions("participant"));
            }
            let edit = contest.new_edit(Action::DeleteParticipant, id, vec![Change::DeleteParticipant(slot)]);
            Ok(Planned { edit, reply: () })
        })
        .await
    }
}

/// The request's list `field` must name somebody, not too many, and nobody twice.
fn check_id_list<'a>(
    field: &str,
    ids: impl ExactSizeIterator<Item = &'a str>,
) -> std::result::Result<(), Invalid> {
    if ids.len() == 0 {
        return Err(Invalid::new(field, "is empty"));
    }
    if ids.len() > MAX_PARTICIPANTS_PER_CALL {
        return Err(Invalid::past_limit(field, format!("{MAX_PARTICIPANTS_PER_CALL} participants a call")));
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

/// They are made before the edit is planned, so that the writer does not wait for them.
fn random_tokens(count: usize) -> Result<Vec<Token>> {
    (0..count).map(|_| Token::random()).collect()
}

fn plan_tokens(
    contest: &ContestState,
    action: Action,
    new_tokens: Vec<NewToken>,
) -> Planned<Vec<Credential>> {
    let mut changes = Vec::new();
    let mut credentials = Vec::new();
    for NewToken { slot, participant, token } in new_tokens {
        let id = participant.id.clone();
        changes.push(Change::SaveParticipant(slot, RosterEntry { participant, token: token.hash() }));
        credentials.push(Credential { participant: id, token });
    }
    Planned { edit: contest.new_edit(action, list_ids(&credentials), changes), reply: credentials }
}

/// Who got a token, as the audit log gives it.
fn list_ids(credentials: &[Credential]) -> String {
    let named: Vec<&str> =
        credentials.iter().take(MAX_IDS_PER_AUDIT_ENTRY).map(|credential| &*credential.participant).collect();
    match credentials.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
