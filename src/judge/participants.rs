//! Participants and their tokens.

use std::{collections::HashSet, ops::Bound, sync::Arc};

use super::{Caller, Error, Judge, Page, Paged, Result, Token};
use crate::{
    contest::{Invalid, Participant, ParticipantId, ParticipantSlot},
    limits::MAX_PARTICIPANTS_PER_CALL,
    store::{Change, Member},
};

const IDS_IN_AUDIT: usize = 20;

pub(crate) struct Credential {
    pub participant: ParticipantId,
    pub token: Token,
}

/// Fresh tokens for `ids`, which may not repeat.
fn tokens_for<'a>(field: &str, ids: impl ExactSizeIterator<Item = &'a str>) -> Result<Vec<Token>> {
    if ids.len() == 0 {
        return Err(Invalid::new(field, "is empty").into());
    }
    if ids.len() > MAX_PARTICIPANTS_PER_CALL {
        return Err(
            Invalid::past_limit(field, format!("{MAX_PARTICIPANTS_PER_CALL} participants a call")).into()
        );
    }
    let mut seen = HashSet::new();
    let token = |(index, id)| match seen.insert(id) {
        true => Token::random(),
        false => Err(Invalid::new(
            format!("{field}[{index}]"),
            format!("`{}` is given twice", crate::format::escape(id)),
        )
        .into()),
    };
    ids.enumerate().map(token).collect()
}

/// The changes that give each participant its token, the credentials, and a line for the audit log.
fn issue(
    seats: impl Iterator<Item = (ParticipantSlot, Arc<Participant>)>,
    tokens: Vec<Token>,
) -> (Vec<Change>, Vec<Credential>, String) {
    let (changes, credentials): (_, Vec<_>) = seats
        .zip(tokens)
        .map(|((slot, participant), token)| {
            let (hash, id) = (token.hash(), participant.id.clone());
            (
                Change::SaveMember(slot, Member { participant, token: hash }),
                Credential { participant: id, token },
            )
        })
        .unzip();
    let mut detail = credentials
        .iter()
        .take(IDS_IN_AUDIT)
        .map(|issued| &*issued.participant)
        .collect::<Vec<_>>()
        .join(", ");
    if credentials.len() > IDS_IN_AUDIT {
        detail += &format!(" and {} more", credentials.len() - IDS_IN_AUDIT);
    }
    (changes, credentials, detail)
}

impl Judge {
    pub async fn create_participants(
        &self,
        caller: &Caller,
        contest: String,
        participants: Vec<Participant>,
    ) -> Result<Vec<Credential>> {
        caller.require_admin()?;
        let tokens = tokens_for("participants", participants.iter().map(|participant| &*participant.id))?;
        self.edit_contest(caller, contest, |state, _| {
            if let Some(known) =
                participants.iter().find(|participant| state.slots.contains_key(&participant.id))
            {
                return Err(Error::AlreadyExists("participant", known.id.to_string()));
            }
            let slots = (state.members.len() as u32..).map(ParticipantSlot);
            let (changes, credentials, detail) =
                issue(slots.zip(participants.into_iter().map(Arc::new)), tokens);
            Ok((state.edit("CreateParticipants", detail, changes), credentials))
        })
        .await
    }

    pub async fn reset_tokens(
        &self,
        caller: &Caller,
        contest: String,
        ids: Vec<String>,
    ) -> Result<Vec<Credential>> {
        caller.require_admin()?;
        let tokens = tokens_for("participant_ids", ids.iter().map(String::as_str))?;
        self.edit_contest(caller, contest, move |state, _| {
            let seats = ids
                .iter()
                .map(|id| state.find_member(id).map(|(slot, member)| (slot, member.participant.clone())));
            let (changes, credentials, detail) =
                issue(seats.collect::<Result<Vec<_>>>()?.into_iter(), tokens);
            Ok((state.edit("ResetTokens", detail, changes), credentials))
        })
        .await
    }

    pub fn list_participants(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &Page,
    ) -> Result<Paged<Arc<Participant>>> {
        caller.require_admin()?;
        let (state, cursor) = (self.state()?, page.open::<String>(("participants", contest_id))?);
        let contest = state.contest(contest_id)?;
        let after = cursor.after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let members = contest
            .slots
            .range::<str, _>((after, Bound::Unbounded))
            .filter_map(|(_, &slot)| contest.member(slot));
        Ok(cursor.take(
            members.map(|member| member.participant.clone()),
            |participant| participant.id.to_string(),
            |_| 0,
        ))
    }

    /// `update` gives the new participant from the current one.
    pub async fn update_participant(
        &self,
        caller: &Caller,
        (contest, id): (String, String),
        update: impl FnOnce(&Participant) -> std::result::Result<Participant, Invalid> + Send + 'static,
    ) -> Result<Arc<Participant>> {
        self.edit_contest(caller, contest, move |state, _| {
            let (slot, old) = state.find_member(&id)?;
            let participant = Arc::new(update(&old.participant)?);
            let standing = match (old.participant.disqualified, participant.disqualified) {
                (false, true) => ", disqualified",
                (true, false) => ", reinstated",
                _ => "",
            };
            let detail = format!("{id} {:?}{standing}", participant.display_name);
            let change =
                Change::SaveMember(slot, Member { participant: participant.clone(), token: old.token });
            Ok((state.edit("UpdateParticipant", detail, vec![change]), participant))
        })
        .await
    }

    pub async fn delete_participant(&self, caller: &Caller, contest: String, id: String) -> Result<()> {
        self.edit_contest(caller, contest, move |state, _| match state.find_member(&id)? {
            (slot, _) if state.ledger.of_participant(slot).next().is_some() => {
                Err(Error::HasSubmissions("participant"))
            }
            (slot, _) => Ok((state.edit("DeleteParticipant", id, vec![Change::DeleteMember(slot)]), ())),
        })
        .await
    }
}
