//! The files and pipes that a run is given, and the files that it leaves.

use std::{
    fs::File,
    io::{self, BufRead, IoSliceMut},
    mem::MaybeUninit,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::fs::symlink,
    },
    path::Path,
};

use anyhow::{Result, anyhow};
use rustix::{
    fs::{MemfdFlags, Mode, OFlags, SealFlags, fcntl_add_seals, memfd_create, open},
    io::{FdFlags, fcntl_setfd},
    net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg},
};

use super::frames;
use crate::runner::sandbox::protocol::SCRATCH_FOLDER;

pub(super) fn file_in_memory() -> io::Result<File> {
    Ok(memfd_create("stream", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

/// Takes the next frame into a file that nobody can change.
pub(super) fn receive_input(requests: &mut impl BufRead) -> io::Result<File> {
    let mut stored = file_in_memory()?;
    frames::receive(requests, &mut stored)?;
    fcntl_add_seals(&stored, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;
    // Older kernels allow a shared mapping of a sealed file only through a read-only descriptor.
    File::open(path_of(&stored))
}

fn path_of(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

/// Lets the next command open `input` as `name`, for as long as the returned file is open. The name is a link to a
/// descriptor that the command inherits, so it takes no room in the scratch folder.
pub(super) fn offer_as(name: &str, input: &File) -> io::Result<File> {
    let inherited = input.try_clone()?;
    fcntl_setfd(&inherited, FdFlags::empty())?;
    symlink(path_of(&inherited), Path::new(SCRATCH_FOLDER).join(name))?;
    Ok(inherited)
}

/// Opens a file that the run has written, if it is not empty. A link is not followed, since it could lead to what only
/// the helper may read.
pub(super) fn left_behind(name: &str) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(open(Path::new(SCRATCH_FOLDER).join(name), flags, Mode::empty()).ok()?);
    file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0).then_some(file)
}

/// Receives the standard input and the standard output of a run that is one side of an interaction.
pub(super) fn receive_pipes() -> Result<[OwnedFd; 2]> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(io::stdout(), &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
    let mut pipes = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            pipes.extend(received);
        }
    }
    pipes.try_into().map_err(|_| anyhow!("the runner sent no pipes"))
}
