//! Keeps one caller from using up the memory, the connections or the time that the others need.
//!
//! - `bytes_in_flight` decides how many bytes a caller may hold. `request_body` and `reply_body` report
//!   the bytes to it as they pass.
//! - `peers` decides which connection is closed when there are too many.
//! - `call` holds what one call has been given, and says which limits apply to it.
//! - `side_lane` keeps large requests and floods of reads from filling the threads that take submissions.

mod bytes_in_flight;
mod call;
mod peers;
mod reply_body;
mod request_body;
mod side_lane;

pub(super) use self::{
    bytes_in_flight::BytesInFlight,
    call::{AcceptedCall, CallKind, CallResources, ReplyPolicy},
    peers::{Peer, Peers, max_connections},
    reply_body::ReplyBody,
    request_body::RequestBody,
    side_lane::SideLane,
};
