//! Bounds the memory of requests under way, in all and for each caller, so one cannot take it all.

use std::{
    collections::HashMap,
    net::IpAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use parking_lot::Mutex;
use tonic::Status;

use crate::{
    judge::{Caller, Error},
    limits::{BYTES_IN_FLIGHT, BYTES_IN_FLIGHT_A_CALLER},
    store::TokenHash,
};

/// What a call takes before its body.
const CALL_BYTES: usize = 4 * 1024;
/// Until it is encoded, a reply takes several times its size on the wire.
const REPLY_SWELLING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Account {
    Admin,
    Token(TokenHash),
    Address(IpAddr),
}

#[derive(Default)]
struct Books {
    total: usize,
    accounts: HashMap<Account, usize>,
}

#[derive(Default, Clone)]
pub(super) struct Intake(Arc<Mutex<Books>>);

/// One call's share, which is given back when the call has been answered.
pub(super) struct Share {
    intake: Intake,
    account: Account,
    bytes: Mutex<usize>,
}

impl Intake {
    pub fn admit(&self, caller: &Caller, peer: IpAddr) -> Result<Arc<Share>, Error> {
        let account = match caller {
            Caller::Anonymous => Account::Address(peer),
            Caller::Admin => Account::Admin,
            Caller::Member(seat) => Account::Token(seat.token),
        };
        let share = Share { intake: self.clone(), account, bytes: Mutex::new(0) };
        share.take(CALL_BYTES)?;
        Ok(Arc::new(share))
    }
}

impl Share {
    /// Keeps the share, with a reply's `bytes` added, until the caller has read `body`.
    pub fn until_read(self: Arc<Self>, body: tonic::body::Body, bytes: usize) -> tonic::body::Body {
        // The work is done, so this is never refused; the caller's next call may be.
        let bytes = bytes * REPLY_SWELLING;
        let mut books = self.intake.0.lock();
        *books.accounts.entry(self.account).or_default() += bytes;
        books.total += bytes;
        drop(books);
        *self.bytes.lock() += bytes;
        tonic::body::Body::new(body.map_frame(move |frame| {
            let _held = &self;
            frame
        }))
    }
    fn take(&self, bytes: usize) -> Result<(), Error> {
        let (own_limit, total_limit) = match self.account {
            Account::Admin => (BYTES_IN_FLIGHT, 2 * BYTES_IN_FLIGHT),
            Account::Token(_) => (BYTES_IN_FLIGHT_A_CALLER, BYTES_IN_FLIGHT),
            Account::Address(_) => (BYTES_IN_FLIGHT_A_CALLER, BYTES_IN_FLIGHT / 2),
        };
        let books = &mut *self.intake.0.lock();
        let own = books.accounts.entry(self.account).or_default();
        if *own + bytes > own_limit {
            return Err(Error::Busy(format!(
                "past the limit of {own_limit} request bytes in flight a caller"
            )));
        }
        if books.total + bytes > total_limit {
            return Err(Error::Busy(format!("past the limit of {total_limit} request bytes in flight")));
        }
        (*own, books.total) = (*own + bytes, books.total + bytes);
        *self.bytes.lock() += bytes;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let (books, bytes) = (&mut *self.intake.0.lock(), *self.bytes.get_mut());
        books.total -= bytes;
        if let std::collections::hash_map::Entry::Occupied(mut own) = books.accounts.entry(self.account) {
            *own.get_mut() -= bytes;
            if *own.get() == 0 {
                own.remove();
            }
        }
    }
}

/// A request's body, charged to its share as it arrives.
pub(super) struct Metered(pub Incoming, pub Arc<Share>);

impl Body for Metered {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Poll::Ready(ready!(Pin::new(&mut self.0).poll_frame(context)).map(|frame| {
            let frame = frame.map_err(|error| Status::from_error(error.into()))?;
            self.1.take(frame.data_ref().map_or(0, Bytes::len))?;
            Ok(frame)
        }))
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}
