//! Adding and updating a whole roster in one commit.

use std::{collections::HashSet, sync::Arc};

use super::participants::{Reach, check_id_list, plan_save};
use crate::{
    contest::{
        Action, FactName, Invalid, Participant, ParticipantSlot, RosterEntry, StatedParticipant, convert_each,
    },
    judge::{
        Caller, Effect, Error, Judge, Result, Token,
        state::{ContestState, State},
        writer::Planned,
    },
    limits::MAX_PARTICIPANTS_PER_IMPORT,
};

/// A new participant, with a token that the caller has already made and saved.
pub(crate) struct Newcomer {
    pub participant: StatedParticipant,
    pub token: String,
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
        let newcomers = self.pools.jury_work.run(|| checked(newcomers)).await??;
        let actor = caller.actor()?;
        let caller = caller.clone();
        let plan = move |state: &State, _| {
            let contest = state.officiate(&caller, &contest_id)?;
            let mut entries = added_entries(state, contest, newcomers)?;
            let changed = changed_entries(contest, updates)?;
            let facts = vec![FactName::Added.is(entries.len()), FactName::Changed.is(changed.len())];
            entries.extend(changed);
            let edit = plan_save(contest, Reach::of(&caller), Action::ImportParticipants, facts, entries)?;
            Ok(Planned { edit, reply: () })
        };
        match effect {
            Effect::Preview => plan(&*self.state()?, self.now()).map(drop),
            Effect::Apply => self.queue.edit(Some(actor), plan).await,
        }
    }
}

fn checked(newcomers: Vec<Newcomer>) -> std::result::Result<Vec<RosterEntry>, Invalid> {
    let ids = newcomers.iter().map(|newcomer| &*newcomer.participant.id);
    check_id_list("newcomers", ids, MAX_PARTICIPANTS_PER_IMPORT)?;
    convert_each("newcomers", newcomers, |Newcomer { participant, token }| {
        let participant = Participant::new(participant).map_err(|error| error.under("participant"))?;
        Ok(RosterEntry { participant: Arc::new(participant), token: Token::parse(&token)?.hash() })
    })
}

fn added_entries(state: &State, contest: &ContestState, newcomers: Vec<RosterEntry>) -> Result<Entries> {
    let mut tokens = HashSet::new();
    let mut added = Vec::new();
    for (index, newcomer) in newcomers.into_iter().enumerate() {
        if contest.roster.contains(&newcomer.participant.id) {
            if contest.roster.find(&newcomer.participant.id)?.1.token == newcomer.token {
                continue;
            }
            return Err(Error::AlreadyExists("participant", newcomer.participant.id.to_string()));
        }
        if !tokens.insert(newcomer.token) || state.token_holders.contains_key(&newcomer.token) {
            return Err(Invalid::new(format!("newcomers[{index}].token"), "is somebody else's").into());
        }
        added.push(newcomer);
    }
    Ok(contest.roster.new_slots().zip(added).collect())
}

fn changed_entries(contest: &ContestState, updates: Vec<StatedParticipant>) -> Result<Entries> {
    let mut changed = Vec::new();
    for (index, update) in updates.into_iter().enumerate() {
        let (slot, RosterEntry { participant: old, token }) = contest.roster.find(&update.id)?;
        let new = old.merged_with(update).map_err(|error| error.under(format!("updates[{index}]")))?;
        if new != **old {
            changed.push((slot, RosterEntry { participant: Arc::new(new), token: *token }));
        }
    }
    Ok(changed)
}
