//! A contestant's program, what a problem says about programs, and how a program ran.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::{Invalid, LanguageId, TestNumber, TextDifference, convert_each};
use crate::{
    format::{ChosenEncoding, decode_text},
    limits::{MAX_HARNESS_BYTES, MAX_LANGUAGES, MAX_SOURCE_BYTES},
};

/// The contestant's source replaces the line of a harness that holds this mark.
const SOURCE_MARK: &str = "{{source}}";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Program {
    pub language: LanguageId,
    /// The source as it was sent, in whatever encoding.
    pub source: Vec<u8>,
}

impl Program {
    pub fn new(language: &str, source: Vec<u8>) -> Result<Self, Invalid> {
        let language = LanguageId::parse("program.language", language)?;
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Invalid::past_limit("program.source", format!("{MAX_SOURCE_BYTES} bytes")));
        }
        Ok(Self { language, source })
    }

    /// How the source is read in a contest with this `encoding`, if it is text.
    pub fn source_encoding(&self, encoding: Option<&'static Encoding>) -> Option<ChosenEncoding> {
        ChosenEncoding::of(&self.source, encoding).ok()
    }
}

/// The jury's text around the source of every program in one language.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Harness {
    pub language: LanguageId,
    pub text: String,
}

#[derive(Debug, Clone)]
pub(crate) struct StatedHarness {
    pub language: String,
    pub text: String,
}

impl Harness {
    pub fn new(StatedHarness { language, text }: StatedHarness) -> Result<Self, Invalid> {
        let language = LanguageId::parse("language", &language)?;
        if text.len() > MAX_HARNESS_BYTES {
            return Err(Invalid::past_limit("text", format!("{MAX_HARNESS_BYTES} bytes")));
        }
        match text.lines().filter(|line| line.contains(SOURCE_MARK)).count() {
            1 => Ok(Self { language, text }),
            count => {
                Err(Invalid::new("text", format!("needs one line that holds {SOURCE_MARK}, and has {count}")))
            }
        }
    }

    fn around(&self, source: &str) -> String {
        let lines = self.text.split_inclusive('\n');
        lines.map(|line| if line.contains(SOURCE_MARK) { source } else { line }).collect()
    }
}

/// The programs that a problem takes. With no languages, it takes none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct ProgramSettings {
    pub languages: Vec<LanguageId>,
    /// A harness may outlast its language, since earlier submissions are rejudged with it.
    pub harnesses: Vec<Harness>,
}

impl ProgramSettings {
    pub fn new(languages: &[String], harnesses: Vec<StatedHarness>) -> Result<Self, Invalid> {
        let languages = parse_languages("languages", languages)?;
        let harnesses = convert_each("harnesses", harnesses, Harness::new)?;
        check_distinct("harnesses", harnesses.iter().map(|harness| &harness.language).collect())?;
        Ok(Self { languages, harnesses })
    }

    pub fn check_takes(&self, program: &Program) -> Result<(), Invalid> {
        if self.languages.is_empty() {
            return Err(Invalid::new("program", "this problem takes answers, and no programs"));
        }
        if !self.languages.contains(&program.language) {
            let names: Vec<&str> = self.languages.iter().map(|language| &**language).collect();
            let message =
                format!("this problem does not take `{}`, but {}", program.language, names.join(", "));
            return Err(Invalid::new("program.language", message));
        }
        Ok(())
    }

    /// Returns the source in its harness, ready for the compiler. Compilers read neither UTF-16 nor old code pages, so
    /// the source is decoded first. If it is no text at all, the compiler is left to say so.
    pub fn whole_program(&self, program: Program, encoding: Option<&'static Encoding>) -> Program {
        let Ok(source) = decode_text(&program.source, encoding) else { return program };
        let source = match self.harnesses.iter().find(|harness| harness.language == program.language) {
            Some(harness) => harness.around(&source),
            None => source,
        };
        Program { source: source.into_bytes(), ..program }
    }
}

pub(crate) fn parse_languages(field: &str, names: &[String]) -> Result<Vec<LanguageId>, Invalid> {
    let languages = names.iter().map(|name| LanguageId::parse(field, name)).collect::<Result<Vec<_>, _>>()?;
    check_distinct(field, languages.iter().collect())?;
    Ok(languages)
}

fn check_distinct(field: &str, languages: Vec<&LanguageId>) -> Result<(), Invalid> {
    if languages.len() > MAX_LANGUAGES {
        return Err(Invalid::past_limit(field, format!("{MAX_LANGUAGES} languages")));
    }
    for (index, language) in languages.iter().enumerate() {
        if languages[..index].contains(language) {
            return Err(Invalid::new(field, format!("`{language}` is given twice")));
        }
    }
    Ok(())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub cpu_time_ms: u32,
    pub memory_bytes: u64,
}

impl Usage {
    /// The larger time and the larger memory.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_time_ms: self.cpu_time_ms.max(other.cpu_time_ms),
            memory_bytes: self.memory_bytes.max(other.memory_bytes),
        }
    }
}

/// How a run in the sandbox ended. A run that passed a limit ends with that limit, whatever its status was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RunEnding {
    Exited { status: i32 },
    Signalled { signal: i32 },
    CpuTime,
    WallTime,
    Memory,
    Output,
    ScratchFull,
}

impl RunEnding {
    pub const SUCCESS: Self = Self::Exited { status: 0 };
}

/// One run of a program, as a runner reports it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TestRun {
    pub test: TestNumber,
    pub ending: RunEnding,
    pub usage: Usage,
    pub output: Vec<u8>,
    pub error_output: Vec<u8>,
    /// Set if the runner has checked the output.
    pub check: Option<OutputCheck>,
    pub transcript: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OutputCheck {
    pub outcome: Result<TestScore, Mismatch>,
    /// What the checker or the interactor said.
    pub checker_message: String,
}

/// What an output that is not wrong earns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TestScore {
    /// From 0 to 1.
    Share(f64),
    Points(f64),
}

impl TestScore {
    pub const FULL: Self = Self::Share(1.0);
}

/// Why an output is wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mismatch {
    /// Quotes only the output, since the right words may be secret.
    pub message: String,
    pub difference: Option<Box<TextDifference>>,
}

/// What a judgement keeps of a run.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RunRecord {
    pub usage: Usage,
    /// The start of what the program printed. Both outputs are empty for most tests.
    pub output: String,
    pub error_output: String,
    /// This and the transcript may give the answer away.
    pub checker_message: String,
    pub transcript: String,
}
