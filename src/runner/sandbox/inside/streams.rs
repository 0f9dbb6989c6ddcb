//! A command's standard output and standard error.
//!
//! Both are pipes. A file would be erased whenever the program opened `/dev/stdout` again.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
};

use rustix::fs::{OFlags, fcntl_setfl};

/// The capacity of a pipe, so one read empties it.
const BYTES_PER_READ: usize = 64 << 10;
const GAP: &[u8] = b"\n[...]\n";

pub(super) struct Streams {
    pub output_pipe: Pipe,
    pub error_pipe: Pipe,
    /// A file in memory, which may grow past the limit on output.
    pub output: File,
    pub error: BothEnds,
}

impl Streams {
    pub fn new(output: File, max_error_bytes: usize) -> io::Result<Self> {
        let error = BothEnds::new(max_error_bytes);
        Ok(Self { output_pipe: Pipe::new()?, error_pipe: Pipe::new()?, output, error })
    }

    /// Reads each pipe once, without waiting. Returns the number of bytes read.
    pub fn read_some(&mut self) -> io::Result<usize> {
        let mut buffer = [0; BYTES_PER_READ];
        let output = self.output_pipe.read(&mut buffer)?;
        self.output.write_all(output)?;
        let output_bytes = output.len();
        let error = self.error_pipe.read(&mut buffer)?;
        self.error.add(error);
        Ok(output_bytes + error.len())
    }

    pub fn has_more_output_than(&self, max_bytes: u64) -> io::Result<bool> {
        Ok(self.output.metadata()?.len() > max_bytes)
    }
}

/// The helper keeps the writing end open, so a pipe that the program has closed is merely silent.
pub(super) struct Pipe {
    pub reader: PipeReader,
    pub writer: PipeWriter,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader, writer })
    }

    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match self.reader.read(buffer) {
            Ok(length) => Ok(&buffer[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(&[]),
            Err(error) => Err(error),
        }
    }
}

/// The start and the end of a stream. A program's last words say why it crashed, however much it printed before.
pub(super) struct BothEnds {
    bytes_per_end: usize,
    start: Vec<u8>,
    end: VecDeque<u8>,
    has_gap: bool,
}

impl BothEnds {
    fn new(max_bytes: usize) -> Self {
        let bytes_per_end = max_bytes.saturating_sub(GAP.len()) / 2;
        Self { bytes_per_end, start: Vec::new(), end: VecDeque::new(), has_gap: false }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        let (for_start, for_end) = bytes.split_at(bytes.len().min(self.bytes_per_end - self.start.len()));
        self.start.extend(for_start);
        self.end.extend(for_end);
        let excess = self.end.len().saturating_sub(self.bytes_per_end);
        self.end.drain(..excess);
        self.has_gap |= excess > 0;
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.start;
        if self.has_gap {
            bytes.extend(GAP);
        }
        bytes.extend(self.end);
        bytes
    }
}

#[cfg(test)]
#[test]
fn only_the_middle_of_a_long_stream_is_dropped_however_it_arrives() {
    for (text, kept) in [("", ""), ("abcdef", "abcdef"), ("abcdefghijk", "abc\n[...]\nijk")] {
        for bytes_per_piece in 1..12 {
            let mut ends = BothEnds::new(GAP.len() + 6);
            text.as_bytes().chunks(bytes_per_piece).for_each(|piece| ends.add(piece));
            assert_eq!(ends.into_bytes(), kept.as_bytes());
        }
    }
}
