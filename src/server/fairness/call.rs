//! Accepts a call if its caller has room for it, and holds that room until the call ends.

use std::sync::{Arc, OnceLock};

use tokio::sync::OwnedSemaphorePermit;

use super::{
    bytes_in_flight::{BytesInFlight, Charge},
    call_kind::CallKind,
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
