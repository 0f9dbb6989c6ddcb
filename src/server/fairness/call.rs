//! Accepts a call if its caller has room for it, and holds that room until the call ends. A call's kind decides its limits.

use std::sync::{Arc, OnceLock};

use tokio::sync::OwnedSemaphorePermit;

use super::{
    bytes_in_flight::{BytesInFlight, Charge},
    peers::Peer,
};
use crate::judge::{Caller, Error};

/// The memory that a call is taken to need, apart from its request's body and its reply.
const CALL_OVERHEAD_BYTES: usize = 4 * 1024;

/// A call whose caller is known and has room for it.
#[derive(Clone)]
pub(in crate::server) struct AcceptedCall {
    pub caller: Caller,
    pub resources: Arc<CallResources>,
}

/// What a call holds until it ends. The bodies of its request and its reply share this.
pub(in crate::server) struct CallResources {
    /// The call's overhead, and as much of its request as has arrived.
    pub(super) charge: Charge,
    /// Why the request was cut off, if it was. This is kept here because the layers that read the request
    /// would report another cause.
    pub(super) cut_off_reason: OnceLock<Error>,
    /// A call that stays open takes one of its connection's streams.
    _stream_permit: Option<OwnedSemaphorePermit>,
}

impl AcceptedCall {
    /// Fails if the connection has too many open streams, or if there are too many bytes in flight.
    pub fn new(
        caller: Caller,
        kind: CallKind,
        peer: &Peer,
        in_flight: &BytesInFlight,
    ) -> Result<Self, Error> {
        let caller_key = caller.key();
        peer.protect_for(caller_key);
        let stream_permit = if kind.stays_open() { Some(peer.open_stream()?) } else { None };
        let charge = Charge::new(in_flight, caller_key);
        charge.add(CALL_OVERHEAD_BYTES)?;
        let resources =
            CallResources { charge, cut_off_reason: OnceLock::new(), _stream_permit: stream_permit };
        Ok(Self { caller, resources: Arc::new(resources) })
    }
}

impl CallResources {
    /// If the request was cut off, this is the error to reply with, whatever the handler has replied.
    pub fn cut_off_reason(&self) -> Option<Error> {
        self.cut_off_reason.get().cloned()
    }

    /// Fails if `bytes` more would bring the caller past a limit. It leaves nothing charged.
    pub fn check_room_for(&self, bytes: usize) -> Result<(), Error> {
        self.charge.new_for_same_caller().add(bytes)
    }

    /// Counts `bytes` as part of the request, beside those that have arrived. Fails if that is past a limit.
    pub fn charge_for_request(&self, bytes: usize) -> Result<(), Error> {
        self.charge.add(bytes)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::server) enum CallKind {
    /// A read changes nothing and is soon answered, so it can be made to wait, or be refused at any point.
    Read,
    /// `WatchLeaderboard`, `WatchClarifications`, or the feed of a page.
    ContestWatch,
    HealthWatch,
    /// A call that waits for a verdict, which may take a while.
    Wait,
    Reflection,
    Other,
}

/// How a reply counts towards its caller's bytes in flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::server) enum ReplyPolicy {
    /// The call changed nothing, so a reply that is past a limit is replaced by a gRPC refusal.
    RefusePastLimit,
    /// The caller must learn what the call did, so the reply is sent even past a limit. It still counts,
    /// and the caller's next call is refused instead.
    AlwaysSend,
    /// Watchers and their updates have limits of their own. If they were counted here too, the watchers in
    /// one contest hall would use up all the bytes that the hall's address may hold.
    NotCounted,
}

impl CallKind {
    pub fn of(path: &str) -> Self {
        let (service, method) = path.rsplit_once('/').unwrap_or_default();
        let is_page_feed = path.starts_with("/live/");
        if is_page_feed || (service == "/sudoku_judge.v1.ContestService" && method.starts_with("Watch")) {
            Self::ContestWatch
        } else if service == "/grpc.health.v1.Health" && method == "Watch" {
            Self::HealthWatch
        } else if service.starts_with("/grpc.reflection.") {
            Self::Reflection
        } else if method == "WaitForVerdict" {
            Self::Wait
        } else if method.starts_with("Get") || method.starts_with("List") {
            Self::Read
        } else {
            Self::Other
        }
    }

    pub fn stays_open(self) -> bool {
        matches!(self, Self::ContestWatch | Self::HealthWatch | Self::Wait | Self::Reflection)
    }

    /// A reflection client sends a message whenever it has a question, so it may pause for as long as it
    /// likes. Every other request is a single message.
    pub fn may_pause_within_request(self) -> bool {
        self == Self::Reflection
    }

    pub fn reply_policy(self) -> ReplyPolicy {
        match self {
            Self::Read | Self::Wait | Self::Reflection => ReplyPolicy::RefusePastLimit,
            Self::HealthWatch | Self::Other => ReplyPolicy::AlwaysSend,
            Self::ContestWatch => ReplyPolicy::NotCounted,
        }
    }
}
