//! Who is calling, and what of a contest they may reach.

use std::{
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
};

use super::{
    Error, Judge, Result,
    state::{ContestState, State},
    token,
};
use crate::{
    contest::{Audience, ContestId, Moment, Participant, ParticipantSlot, Role, Visibility},
    store::TokenHash,
};

#[derive(Clone)]
pub(crate) enum Caller {
    Anonymous(IpAddr),
    Admin,
    Member(Seat),
}

/// Whom a call's cost is put down to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CallerKey {
    Admin,
    Token(TokenHash),
    Address(IpAddr),
}

/// A participant, as their token showed them.
#[derive(Clone)]
pub(crate) struct Seat {
    pub contest: ContestId,
    pub participant: Arc<Participant>,
    pub(super) slot: ParticipantSlot,
    pub token: TokenHash,
}

impl Judge {
    pub fn authenticate(&self, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        match token.map(token::hash) {
            None => Ok(Caller::Anonymous(address)),
            Some(token) if token == self.admin_token => Ok(Caller::Admin),
            Some(token) => {
                self.shared.state.read().seat(token).map(Caller::Member).ok_or(Error::UnknownToken)
            }
        }
    }
}

impl Caller {
    pub fn key(&self) -> CallerKey {
        match self {
            Self::Anonymous(address) => CallerKey::Address(match address.to_canonical() {
                // One host may use any address of its /64.
                IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
                address => address,
            }),
            Self::Admin => CallerKey::Admin,
            Self::Member(seat) => CallerKey::Token(seat.token),
        }
    }

    pub fn refusal(&self, why: &'static str) -> Error {
        if matches!(self, Self::Anonymous(_)) { Error::NoToken } else { Error::Denied(why) }
    }

    pub fn require_admin(&self) -> Result<()> {
        if matches!(self, Self::Admin) { Ok(()) } else { Err(self.refusal("only an admin may do this")) }
    }

    /// The caller's seat, if it is in this contest.
    pub fn seat_in(&self, contest: &str) -> Option<&Seat> {
        match self {
            Self::Member(seat) if *seat.contest == *contest => Some(seat),
            _ => None,
        }
    }

    pub(super) fn can_see(&self, contest: &ContestState) -> bool {
        let contest = &contest.rules.contest;
        contest.visibility == Visibility::Public
            || matches!(self, Self::Admin)
            || self.seat_in(&contest.id).is_some()
    }
}

impl State {
    fn seat(&self, token: TokenHash) -> Option<Seat> {
        let (contest, slot) = self.tokens.get(&token)?;
        let participant = self.contests.get(contest)?.member(*slot)?.participant.clone();
        Some(Seat { contest: contest.clone(), participant, slot: *slot, token })
    }

    /// Fails if the caller's token has been reset or deleted since it was shown.
    pub(super) fn reconfirm(&self, caller: &Caller) -> Result<()> {
        match caller {
            Caller::Member(seat) if !self.tokens.contains_key(&seat.token) => Err(Error::UnknownToken),
            _ => Ok(()),
        }
    }

    /// A contest as an onlooker reaches it. One that is not theirs to see does not exist.
    pub(super) fn watch(&self, caller: &Caller, id: &str) -> Result<&ContestState> {
        self.contests
            .get(id)
            .filter(|contest| caller.can_see(contest))
            .ok_or_else(|| Error::unknown("contest", id))
    }

    /// A contest as one of its participants, or an admin, reaches it.
    pub(super) fn enter(&self, caller: &Caller, id: &str) -> Result<(&ContestState, Audience)> {
        if matches!(caller, Caller::Anonymous(_)) {
            return Err(Error::NoToken);
        }
        // A request may finish arriving long after its token was shown.
        self.reconfirm(caller)?;
        let contest = self.watch(caller, id)?;
        let member = caller.seat_in(id).and_then(|seat| contest.member(seat.slot));
        match (caller, member.map(|member| &member.participant)) {
            (Caller::Admin, _) => Ok((contest, Audience::Jury)),
            (_, Some(participant)) if participant.role == Role::Contestant => Ok((contest, Audience::Owner)),
            (_, Some(runner)) if runner.disqualified => Err(Error::Disqualified),
            (_, Some(_)) => Ok((contest, Audience::Jury)),
            (_, None) => Err(Error::Denied("this token belongs to another contest")),
        }
    }

    /// As [`Self::enter`], but a contestant must wait for the start.
    pub(super) fn enter_started(
        &self,
        caller: &Caller,
        id: &str,
        now: Moment,
    ) -> Result<(&ContestState, Audience)> {
        match self.enter(caller, id)? {
            (contest, Audience::Owner) if now < contest.rules.contest.start => {
                Err(Error::NotStarted(contest.rules.contest.start))
            }
            entered => Ok(entered),
        }
    }

    /// A contest, for a caller who has been checked.
    pub(super) fn contest(&self, id: &str) -> Result<&ContestState> {
        self.watch(&Caller::Admin, id)
    }
}
