//! Joins a program to its interactor. The runner passes their words on, so it has the transcript and knows who ended first.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    sync::{Arc, OnceLock},
    thread,
};

use parking_lot::Mutex;

use super::sandbox::Pipes;
use crate::limits::MAX_EXCERPT_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Program,
    Interactor,
}

#[derive(Default)]
pub(super) struct Interaction {
    transcript: Mutex<Transcript>,
    first_to_end: OnceLock<Side>,
}

#[derive(Default)]
struct Transcript {
    bytes: Vec<u8>,
    /// The side whose line has not ended yet.
    speaker: Option<Side>,
}

pub(super) struct Ends {
    pub program: Pipes,
    pub interactor: Pipes,
}

impl Interaction {
    /// Starts a thread for each direction, which ends when its side closes its output.
    pub fn start() -> io::Result<(Arc<Self>, Ends)> {
        let interaction = Arc::new(Self::default());
        let direction = |speaker| -> io::Result<(PipeWriter, PipeReader)> {
            let (from, speakers_output) = io::pipe()?;
            let (listeners_input, to) = io::pipe()?;
            let interaction = interaction.clone();
            thread::Builder::new().spawn(move || interaction.pass_on(speaker, from, to))?;
            Ok((speakers_output, listeners_input))
        };
        let (program_output, interactor_input) = direction(Side::Program)?;
        let (interactor_output, program_input) = direction(Side::Interactor)?;
        let program = Pipes { input: program_input, output: program_output };
        let interactor = Pipes { input: interactor_input, output: interactor_output };
        Ok((interaction, Ends { program, interactor }))
    }

    fn pass_on(&self, speaker: Side, mut from: PipeReader, mut to: PipeWriter) {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.transcript.lock().add(speaker, &buffer[..length]);
            // Words to a side that has ended are dropped, so that the speaker is not killed by a broken pipe.
            _ = to.write_all(&buffer[..length]);
        }
        // The listener learns of this end only afterwards, when `to` is closed. So an end that it causes is second.
        _ = self.first_to_end.set(speaker);
    }

    /// Call this once both sides have ended.
    pub fn first_to_end(&self) -> Option<Side> {
        self.first_to_end.get().copied()
    }

    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.transcript.lock().bytes).into_owned()
    }
}

impl Transcript {
    fn add(&mut self, speaker: Side, said: &[u8]) {
        for &byte in said {
            if self.bytes.len() >= MAX_EXCERPT_BYTES {
                return;
            }
            if self.speaker != Some(speaker) {
                self.bytes.extend(self.speaker.map(|_| b'\n'));
                self.bytes.extend(if speaker == Side::Program { b"> " } else { b"< " });
            }
            self.bytes.push(byte);
            self.speaker = (byte != b'\n').then_some(speaker);
        }
    }
}
