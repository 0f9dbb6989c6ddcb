//! Makes HTTP/2 send many small replies, such as those to one commit, with one system call.
//!
//! Two things stand in the way. On a stream that offers vectored writes, HTTP/2 makes a system call for every reply over
//! 256 bytes, where on any other it copies replies of up to 1 KiB into one buffer. And the runtime runs a connection as
//! soon as one reply wakes it, ahead of the other calls that are ready.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A stream with no vectored writes, which lets other tasks run once before each write.
pub(super) struct Coalesced<S> {
    stream: S,
    has_given_way: bool,
}

impl<S> Coalesced<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, has_given_way: false }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Coalesced<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Coalesced<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if !self.has_given_way {
            self.has_given_way = true;
            // This puts the connection behind all the tasks that are ready.
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.has_given_way = written.is_pending();
        written
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
