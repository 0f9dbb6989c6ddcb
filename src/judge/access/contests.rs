//! Finds a contest for a caller who may be there: to look, to take part, or as an official.

use std::sync::Arc;

use super::{Caller, FOR_OFFICIALS, ParticipantCaller, Permission, permissions_of};
use crate::{
    contest::{
        AttributeFilter, Clearance, ContestId, LeaderboardKind, Moment, Participant, ParticipantSlot, Party,
        RosterEntry, SubmissionSummary, TokenHash,
    },
    judge::{
        Error, Result,
        state::{ContestState, LeaderboardQuery, State},
    },
};

/// On whose behalf a caller has entered a contest.
#[derive(Clone, Copy)]
pub(in crate::judge) enum Acting<'a> {
    Contestant(&'a ParticipantCaller),
    Jury,
    /// A site acts for any contestant, and is told what they would be.
    Site,
}

impl Acting<'_> {
    pub fn may_read(self, submission: &SubmissionSummary) -> bool {
        match self {
            Self::Jury | Self::Site => true,
            Self::Contestant(caller) => caller.slot == submission.participant,
        }
    }

    pub fn party(self) -> Party {
        match self {
            Self::Contestant(_) | Self::Site => Party::Contestant,
            Self::Jury => Party::Jury,
        }
    }
}

/// A contest that the caller takes part in.
#[derive(Clone, Copy)]
pub(in crate::judge) struct Entered<'state, 'caller> {
    pub contest: &'state ContestState,
    pub acting: Acting<'caller>,
}

impl<'state> Entered<'state, '_> {
    /// Returns the contestant for whom `caller` submits or starts. A runner, a site or an admin must name one in `named`.
    /// Anybody else gets `refusal` if they name somebody but themselves.
    pub fn contestant_acted_for(
        &self,
        caller: &Caller,
        named: Option<&str>,
        refusal: &'static str,
    ) -> Result<(ParticipantSlot, &'state Arc<Participant>)> {
        let roster = &self.contest.roster;
        match self.acting {
            Acting::Contestant(own) if named.is_none_or(|id| *id == *own.participant.id) => {
                Ok((own.slot, roster.participant(own.slot).ok_or(Error::UnknownToken)?))
            }
            Acting::Jury | Acting::Site if caller.has(Permission::SubmitForOthers) => {
                let (slot, entry) = roster.find_contestant(named.unwrap_or_default())?;
                Ok((slot, &entry.participant))
            }
            Acting::Contestant(_) | Acting::Jury | Acting::Site => Err(Error::Denied(refusal)),
        }
    }

    /// The participant whom a request is about, given the id that it has `named`, if any.
    ///
    /// The jury or a site may name anybody, or nobody. A contestant's request is always about themselves, and gets
    /// `refusal` if it names another.
    pub fn participant_meant(
        &self,
        named: Option<&str>,
        refusal: &'static str,
    ) -> Result<Option<ParticipantSlot>> {
        match (self.acting, named) {
            (Acting::Jury | Acting::Site, Some(id)) => self.contest.roster.slot_of(id).map(Some),
            (Acting::Jury | Acting::Site, None) => Ok(None),
            (Acting::Contestant(caller), Some(id)) if *id != *caller.participant.id => {
                Err(Error::Denied(refusal))
            }
            (Acting::Contestant(caller), _) => Ok(Some(caller.slot)),
        }
    }
}

impl State {
    pub(in crate::judge) fn holder_of(&self, token: TokenHash) -> Option<ParticipantCaller> {
        let holder = self.token_holders.get(&token)?;
        self.participant_caller(&holder.contest, holder.slot)
    }

    pub(super) fn participant_caller(
        &self,
        contest: &ContestId,
        slot: ParticipantSlot,
    ) -> Option<ParticipantCaller> {
        let RosterEntry { participant, token, .. } = self.contests.get(contest)?.roster.get(slot)?.clone();
        Some(ParticipantCaller { contest: contest.clone(), participant, slot, token })
    }

    /// Fails if the caller's token has been reset or deleted since their call began. A request can take
    /// long to arrive, and a stream stays open.
    pub(in crate::judge) fn require_token_still_valid(&self, caller: &Caller) -> Result<()> {
        let token = match caller {
            Caller::Participant(caller) => caller.token,
            Caller::Account(caller) => caller.token,
            Caller::Named(token) => token.hash,
            Caller::Anonymous(_) | Caller::Admin | Caller::Spectator => return Ok(()),
        };
        if self.knows_token(token) { Ok(()) } else { Err(Error::UnknownToken) }
    }

    /// A contest that the caller may look at. Any other contest is reported as not existing.
    pub(in crate::judge) fn visible_contest(&self, caller: &Caller, id: &str) -> Result<&ContestState> {
        let visible = self.contests.get(id).filter(|contest| caller.can_see(contest.settings()));
        visible.ok_or_else(|| match self.archived.get(id) {
            Some(archived) if caller.can_see(archived) => Error::Archived(archived.id.clone()),
            _ => Error::unknown("contest", id),
        })
    }

    /// Whether the caller is an official of this contest. A juror may have been disqualified, or lost their token,
    /// since their call began.
    fn is_official(&self, caller: &Caller, id: &str) -> bool {
        let Some(own) = caller.as_participant_of(id) else {
            return caller.has_everywhere(Permission::Officiate);
        };
        own.has(Permission::Officiate)
            && self.holder_of(own.token).is_some_and(|now| now.has(Permission::Officiate))
    }

    /// A contest to which the caller may add participants.
    pub(in crate::judge) fn contest_to_add_to(&self, caller: &Caller, id: &str) -> Result<&ContestState> {
        self.require_token_still_valid(caller)?;
        if caller.has_everywhere(Permission::ActAsSite) {
            self.contest(id)
        } else {
            self.officiate(caller, id)
        }
    }

    /// A contest of which the caller is an official.
    pub(in crate::judge) fn officiate(&self, caller: &Caller, id: &str) -> Result<&ContestState> {
        self.require_token_still_valid(caller)?;
        if self.is_official(caller, id) { self.contest(id) } else { Err(caller.refusal(FOR_OFFICIALS)) }
    }

    /// Like [`Self::officiate`], but also fails if `filter` names an attribute that the contest does not have.
    pub(in crate::judge) fn officiate_among(
        &self,
        caller: &Caller,
        id: &str,
        filter: &AttributeFilter,
    ) -> Result<&ContestState> {
        let contest = self.officiate(caller, id)?;
        self.clearance(caller, contest, filter).map(|_| contest)
    }

    /// Returns which attributes the caller is shown in a contest. Fails if `filter` uses any other attribute, or one
    /// that the contest does not have, since a misspelt name would look like an empty result.
    pub(in crate::judge) fn clearance(
        &self,
        caller: &Caller,
        contest: &ContestState,
        filter: &AttributeFilter,
    ) -> Result<Clearance> {
        let settings = contest.settings();
        let mut names = filter.conditions().iter().map(|wanted| &wanted.name);
        if self.is_official(caller, &settings.id) {
            contest.require_attributes(names)?;
            Ok(Clearance::All)
        } else if names.all(|name| settings.public_attributes.contains(name)) {
            Ok(Clearance::Public)
        } else {
            Err(caller.refusal("only an admin or a juror may filter by an attribute that is not public"))
        }
    }

    /// A contest in which the caller may look at the leaderboard that `query` asks for, and their clearance there.
    pub(in crate::judge) fn contest_for_leaderboard(
        &self,
        caller: &Caller,
        id: &str,
        query: &LeaderboardQuery,
    ) -> Result<(&ContestState, Clearance)> {
        self.require_token_still_valid(caller)?;
        if query.kind != LeaderboardKind::Public && !self.is_official(caller, id) {
            return Err(caller.refusal("only an admin or a juror may read the unfrozen standings"));
        }
        let contest = self.visible_contest(caller, id)?;
        Ok((contest, self.clearance(caller, contest, &query.attributes)?))
    }

    /// A contest that the caller takes part in, as a contestant or for the jury.
    pub(in crate::judge) fn enter<'caller>(
        &self,
        caller: &'caller Caller,
        id: &str,
    ) -> Result<Entered<'_, 'caller>> {
        if matches!(caller, Caller::Anonymous(_)) {
            return Err(Error::NoToken);
        }
        self.require_token_still_valid(caller)?;
        let contest = self.visible_contest(caller, id)?;
        if caller.has_everywhere(Permission::ActAsJury) {
            return Ok(Entered { contest, acting: Acting::Jury });
        }
        if caller.has_everywhere(Permission::ActAsSite) {
            return Ok(Entered { contest, acting: Acting::Site });
        }
        let refusal = match caller {
            Caller::Account(_) => "this account takes no part in the contest",
            _ => "this token belongs to another contest",
        };
        let other_contest = || Error::Denied(refusal);
        let caller = caller.as_participant_of(id).ok_or_else(other_contest)?;
        // The caller may have been disqualified since their call began, so the roster is asked again.
        let participant = contest.roster.participant(caller.slot).ok_or_else(other_contest)?;
        let permissions = permissions_of(participant);
        if permissions.contains(&Permission::Compete) {
            Ok(Entered { contest, acting: Acting::Contestant(caller) })
        } else if permissions.contains(&Permission::ActAsJury) {
            Ok(Entered { contest, acting: Acting::Jury })
        } else if participant.disqualified {
            Err(Error::Disqualified)
        } else {
            Err(Error::Denied("this token's role takes no part in the contest"))
        }
    }

    /// Like [`Self::enter`], but a contestant may not come in before their start.
    pub(in crate::judge) fn enter_started<'caller>(
        &self,
        caller: &'caller Caller,
        id: &str,
        now: Moment,
    ) -> Result<Entered<'_, 'caller>> {
        let entered = self.enter(caller, id)?;
        caller.require_started(entered.contest, now)?;
        Ok(entered)
    }
}
