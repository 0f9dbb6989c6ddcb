//! The helper's side of the frames that `protocol` describes.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
};

pub(super) fn receive(pipe: &mut impl Read, into: &mut impl Write) -> io::Result<()> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    copy_exactly(pipe, into, u32::from_be_bytes(length).into())
}

pub(super) fn send_bytes(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    send_length(pipe, bytes.len() as u64)?;
    pipe.write_all(bytes)
}

pub(super) fn send_start(pipe: &mut impl Write, mut file: &File, max_bytes: u64) -> io::Result<()> {
    let length = file.metadata()?.len().min(max_bytes);
    send_length(pipe, length)?;
    file.rewind()?;
    copy_exactly(&mut file, pipe, length)
}

fn send_length(pipe: &mut impl Write, length: u64) -> io::Result<()> {
    pipe.write_all(&u32::try_from(length).map_err(io::Error::other)?.to_be_bytes())
}

fn copy_exactly(from: &mut impl Read, to: &mut impl Write, length: u64) -> io::Result<()> {
    if length == 0 || io::copy(&mut from.take(length), to)? == length {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
