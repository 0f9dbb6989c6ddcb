//! Turns a function that writes into a stream that can be read, with little of it in memory at once.

use std::{
    io::{self, BufWriter, PipeReader, Read, Write},
    thread::{self, JoinHandle},
};

use anyhow::Result;

pub(super) struct Piped {
    output: PipeReader,
    writer: Option<JoinHandle<Result<()>>>,
}

/// Runs `write` on a thread of its own. If `write` fails, the stream ends with its error.
pub(super) fn piped(write: impl FnOnce(&mut dyn Write) -> Result<()> + Send + 'static) -> io::Result<Piped> {
    let (output, input) = io::pipe()?;
    let writer = thread::Builder::new().spawn(move || {
        let mut input = BufWriter::with_capacity(64 * 1024, input);
        write(&mut input)?;
        Ok(input.flush()?)
    })?;
    Ok(Piped { output, writer: Some(writer) })
}

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.output.read(buffer)?;
        match self.writer.take_if(|_| count == 0 && !buffer.is_empty()).map(JoinHandle::join) {
            None | Some(Ok(Ok(()))) => Ok(count),
            Some(Ok(Err(error))) => Err(io::Error::other(error.to_string())),
            Some(Err(_)) => Err(io::Error::other("the file is damaged")),
        }
    }
}
