//! Keeps one caller from using up the memory or the connections that the others need.
//!
//! - `bytes_in_flight` decides how many bytes a caller may hold. `request_body` and `reply_body` report
//!   the bytes to it as they pass.
//! - `peers` decides which connection is closed when there are too many.
//! - `call` holds what one call has been given, and `call_kind` says which limits apply to it.

mod bytes_in_flight;
mod call;
mod call_kind;
mod peers;
mod reply_body;
mod request_body;

pub(super) use self::{
    bytes_in_flight::BytesInFlight,
    call::{AcceptedCall, CallResources},
    call_kind::{CallKind, ReplyPolicy},
    peers::{Peer, Peers, max_connections},
    reply_body::ReplyBody,
    request_body::RequestBody,
};
