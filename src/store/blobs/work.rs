//! A submission's answers or program.

use super::{Blob, programs::restore_language, restore_all, store_all};
use crate::contest::{Answer, Content, CutAnswer, Program, RunReport, TestNumber, Work};

#[derive(prost::Message)]
pub(in crate::store) struct StoredWork {
    #[prost(message, repeated, tag = 1)]
    answers: Vec<StoredAnswer>,
    /// If this is set, there are no answers.
    #[prost(string, optional, tag = 2)]
    compile_error: Option<String>,
    /// If this is set, the other fields are not.
    #[prost(message, optional, tag = 3)]
    program: Option<StoredProgram>,
}

#[derive(prost::Message)]
struct StoredProgram {
    #[prost(string, tag = 1)]
    language: String,
    #[prost(bytes = "vec", tag = 2)]
    source: Vec<u8>,
}

impl Blob for Work {
    type Stored = StoredWork;

    fn store(&self) -> StoredWork {
        match self {
            Self::Answers(answers) => StoredWork { answers: store_all(answers), ..StoredWork::default() },
            Self::CompileError(message) => {
                StoredWork { compile_error: Some(message.clone()), ..StoredWork::default() }
            }
            Self::Program(Program { language, source }) => {
                let program = StoredProgram { language: language.to_string(), source: source.clone() };
                StoredWork { program: Some(program), ..StoredWork::default() }
            }
        }
    }

    fn restore(StoredWork { answers, compile_error, program }: StoredWork) -> Option<Self> {
        if let Some(StoredProgram { language, source }) = program {
            return Some(Self::Program(Program { language: restore_language(&language)?, source }));
        }
        match compile_error {
            Some(message) => Some(Self::CompileError(message)),
            None => restore_all(answers).map(Self::Answers),
        }
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredAnswer {
    #[prost(uint32, tag = 1)]
    test: u32,
    #[prost(string, optional, tag = 2)]
    text: Option<String>,
    #[prost(bytes = "vec", optional, tag = 3)]
    output: Option<Vec<u8>>,
    /// Used if `text` and `output` are both unset.
    #[prost(uint32, repeated, tag = 4)]
    cells: Vec<u32>,
    #[prost(message, optional, tag = 5)]
    run: Option<StoredRun>,
    /// If this is set, `output` is only the answer's start.
    #[prost(bytes = "vec", optional, tag = 6)]
    digest: Option<Vec<u8>>,
}

#[derive(prost::Message)]
struct StoredRun {
    #[prost(uint32, tag = 1)]
    time_ms: u32,
    #[prost(uint64, tag = 2)]
    memory_bytes: u64,
    #[prost(sint32, tag = 3)]
    exit_status: i32,
}

impl Blob for Answer {
    type Stored = StoredAnswer;

    fn store(&self) -> StoredAnswer {
        let run = |RunReport { time_ms, memory_bytes, exit_status }| StoredRun {
            time_ms,
            memory_bytes,
            exit_status,
        };
        let bare = StoredAnswer { test: self.test.0, run: self.run.map(run), ..StoredAnswer::default() };
        match self.content.clone() {
            Content::Text(text) => StoredAnswer { text: Some(text), ..bare },
            Content::Output(output) => StoredAnswer { output: Some(output), ..bare },
            Content::Cells(cells) => StoredAnswer { cells, ..bare },
            Content::Cut(CutAnswer { start, digest }) => {
                StoredAnswer { output: Some(start), digest: Some(digest.to_vec()), ..bare }
            }
        }
    }

    fn restore(StoredAnswer { test, text, output, cells, run, digest }: StoredAnswer) -> Option<Self> {
        let report = |StoredRun { time_ms, memory_bytes, exit_status }| RunReport {
            time_ms,
            memory_bytes,
            exit_status,
        };
        let content = match digest {
            Some(digest) => Content::Cut(CutAnswer { start: output?, digest: digest.try_into().ok()? }),
            None => text.map(Content::Text).or(output.map(Content::Output)).unwrap_or(Content::Cells(cells)),
        };
        Some(Self { test: TestNumber(test), content, run: run.map(report) })
    }
}
