//! What passes through the pipes to and from a supervisor: one request, and one reply.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The COBS encoding ends a message with this byte, and never uses it inside one.
const END_OF_MESSAGE: u8 = 0;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub shell_command: String,
    pub input: String,
    pub max_time_ms: u32,
    pub max_memory_bytes: u64,
    pub max_output_bytes: u64,
}

/// The error says why the supervisor could not do its work. A program that fails is no error.
pub(super) type Reply = Result<Run, String>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub output: Output,
    pub time_ms: u32,
    pub memory_bytes: u64,
    pub exit_status: i32,
    /// Whether the run left a process that could not be killed, such as one that `sudo` started.
    pub has_survivors: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Output {
    Whole(Vec<u8>),
    /// The program printed more than it was allowed to, and none of that is kept.
    TooLong,
}

pub(super) fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec_cobs(message).map_err(io::Error::other)?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

pub(super) fn receive<T: DeserializeOwned>(mut pipe: impl BufRead) -> io::Result<T> {
    let mut bytes = Vec::new();
    pipe.read_until(END_OF_MESSAGE, &mut bytes)?;
    if bytes.last() != Some(&END_OF_MESSAGE) {
        return Err(io::Error::other("it ended too early"));
    }
    postcard::from_bytes_cobs(&mut bytes).map_err(io::Error::other)
}
