//! The socket that is the helper's standard output. Replies come out of it, and an interaction's pipes go into it.

use std::{
    io::{self, IoSlice, PipeReader, PipeWriter},
    mem::MaybeUninit,
    os::fd::{AsFd, OwnedFd},
};

use rustix::{
    fs::{Mode, fchmod},
    net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg},
};
pub(super) use tokio::net::UnixStream as Link;
use tokio::process::Command;

pub(super) fn attach(command: &mut Command) -> io::Result<Link> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    command.stdout(OwnedFd::from(theirs));
    ours.set_nonblocking(true)?;
    Link::from_std(ours)
}

pub(super) fn send_pipes(link: &Link, input: &PipeReader, output: &PipeWriter) -> io::Result<()> {
    let pipes = [input.as_fd(), output.as_fd()];
    for pipe in pipes {
        // The program may be another user than the runner, and may open `/dev/stdin` by its name.
        fchmod(pipe, Mode::from_raw_mode(0o666))?;
    }
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&pipes));
    sendmsg(link, &[IoSlice::new(&[0])], &mut control, SendFlags::NOSIGNAL)?;
    Ok(())
}
