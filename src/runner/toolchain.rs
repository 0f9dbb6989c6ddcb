//! Builds and runs a program in its language, and proves that a language works on this machine.

use std::{collections::BTreeMap, num::NonZeroU32};

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;

use super::{
    languages::{Language, Languages},
    sandbox::{BuildFiles, Finished, Limits, RunFiles, RunInputs, Sandbox, check_sandbox},
};
use crate::{
    contest::{LanguageId, RunEnding, RunLimits},
    limits::MAX_NOTE_CHARS,
};

const DEFAULT_COMPILE_TIME_MS: u32 = 15_000;
const DEFAULT_COMPILE_MEMORY_MB: u32 = 1_024;

/// The kernel's figure for a run includes a few megabytes of the helper that started it.
const MIN_MEMORY_MB: u32 = 16;

const PROOF_INPUT: &str = "9\n";
const PROOF_OUTPUT: &str = "81";
/// The time is long, since the first start of a toolchain reads it from the disk.
const PROOF_LIMITS: RunLimits = RunLimits { time_ms: 10_000, ..RunLimits::DEFAULT };

/// The languages that have been seen to work.
pub(crate) struct Toolchains(BTreeMap<LanguageId, Language>);

pub(crate) struct Unproved {
    pub language: LanguageId,
    pub cause: String,
}

pub(super) enum Build {
    Built(Box<BuiltProgram>),
    /// The message is for the contestant.
    Refused(String),
}

pub(super) struct BuiltProgram {
    language: Language,
    sandbox: Sandbox,
}

/// What a program is built from.
pub(super) struct Sources<'a> {
    pub source: &'a [u8],
    /// Each file's name, with its content.
    pub other_files: Vec<(String, Vec<u8>)>,
    /// Replaces the language's limits on its compiler.
    pub build_limits: Option<RunLimits>,
    /// The room that the program's runs need for an output file.
    pub output_file_bytes: u64,
}

impl<'a> Sources<'a> {
    pub fn only(source: &'a [u8]) -> Self {
        Self { source, other_files: Vec::new(), build_limits: None, output_file_bytes: 0 }
    }
}

impl Toolchains {
    /// Tests each language, and returns those that work and those that do not. Fails only if the sandbox itself is broken.
    pub async fn prove(languages: Languages) -> Result<(Self, Vec<Unproved>)> {
        check_sandbox().await?;
        let proofs = join_all(languages.0.values().map(prove)).await;
        let mut proved = BTreeMap::new();
        let mut unproved = Vec::new();
        for ((id, language), proof) in languages.0.into_iter().zip(proofs) {
            match proof {
                Ok(()) => _ = proved.insert(id, language),
                Err(error) => unproved.push(Unproved { language: id, cause: format!("{error:#}") }),
            }
        }
        Ok((Self(proved), unproved))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.keys().map(ToString::to_string).collect()
    }

    pub(super) fn extensions(&self) -> BTreeMap<LanguageId, Vec<String>> {
        self.0.iter().map(|(id, language)| (id.clone(), language.extensions.clone())).collect()
    }

    pub(super) async fn build(&self, language: &str, sources: Sources<'_>) -> Result<Build> {
        let language = self.0.get(language).with_context(|| format!("this runner has no `{language}`"))?;
        let build = build(language, sources).await?;
        // A compiler that has lost a library or a header fails just as it does on a faulty source.
        if matches!(build, Build::Refused(_)) {
            prove(language).await.context("the toolchain no longer works")?;
        }
        Ok(build)
    }
}

async fn prove(language: &Language) -> Result<()> {
    let mut program = match build(language, Sources::only(language.proof.as_bytes())).await? {
        Build::Built(program) => program,
        Build::Refused(message) => bail!("its proof does not compile: {}", message.trim()),
    };
    let (command, limits) = (program.command(PROOF_LIMITS), program.limits(PROOF_LIMITS));
    let Finished { ending, output, error_output, .. } = program
        .run_with(command, RunFiles::default(), RunInputs::only(PROOF_INPUT.as_bytes()), limits)
        .await?;
    let printed = excerpt(&[output.as_slice(), &error_output].concat());
    ensure!(ending == RunEnding::SUCCESS, "its proof ended with {ending:?}: {}", printed.trim());
    ensure!(
        output.trim_ascii() == PROOF_OUTPUT.as_bytes(),
        "its proof printed {printed:?}, not {PROOF_OUTPUT}"
    );
    Ok(())
}

async fn build(language: &Language, sources: Sources<'_>) -> Result<Build> {
    let RunLimits { time_ms, memory_mb } = sources.build_limits.unwrap_or(RunLimits {
        time_ms: language.compile_time_ms.map_or(DEFAULT_COMPILE_TIME_MS, NonZeroU32::get),
        memory_mb: language.compile_memory_mb.map_or(DEFAULT_COMPILE_MEMORY_MB, NonZeroU32::get),
    });
    let mut sandbox =
        Sandbox::start(&language.readable, &language.words_of_commands(), sources.output_file_bytes)?;
    let limits = Limits::new(time_ms, memory_mb);
    // The source is written last, so that no other file can take its place.
    let (mut names, mut contents): (Vec<_>, Vec<_>) =
        sources.other_files.iter().map(|(name, content)| (name.clone(), content.as_slice())).unzip();
    names.push(language.source_file.clone());
    contents.push(sources.source);
    let files = BuildFiles { names, needs_main_class: language.needs_main_class() };
    let compiler = sandbox.build(files, language.compile.clone(), &contents, limits).await?;
    let said = excerpt(&compiler.error_output);
    let reason = match compiler.ending {
        RunEnding::SUCCESS => {
            return Ok(Build::Built(Box::new(BuiltProgram { language: language.clone(), sandbox })));
        }
        RunEnding::Exited { .. } if !said.trim().is_empty() => return Ok(Build::Refused(said)),
        RunEnding::Exited { status } => format!("failed with exit status {status}"),
        RunEnding::Signalled { signal } => format!("was ended by signal {signal}"),
        RunEnding::CpuTime | RunEnding::WallTime => format!("took more than {time_ms} ms"),
        RunEnding::Memory => format!("used more than {memory_mb} MB of memory"),
        RunEnding::Output | RunEnding::ScratchFull => "wrote too much".to_owned(),
    };
    Ok(Build::Refused(format!("The compiler {reason}.\n{said}").trim_end().to_owned()))
}

fn excerpt(output: &[u8]) -> String {
    String::from_utf8_lossy(output).chars().take(MAX_NOTE_CHARS).collect()
}

impl BuiltProgram {
    /// Returns `limits` with what the language is allowed beyond them.
    pub fn limits(&self, limits: RunLimits) -> Limits {
        Limits::new(
            limits.time_ms.saturating_add(self.language.extra_time_ms),
            limits.memory_mb.saturating_add(self.language.extra_memory_mb).max(MIN_MEMORY_MB),
        )
    }

    pub fn command(&self, limits: RunLimits) -> Vec<String> {
        self.language.run_command(limits.memory_mb)
    }

    pub async fn run_with(
        &mut self,
        command: Vec<String>,
        files: RunFiles,
        inputs: RunInputs<'_>,
        limits: Limits,
    ) -> Result<Finished> {
        let mut finished = self.sandbox.run(command, files, inputs, limits).await?;
        if was_refused_memory(&finished, &self.language) {
            finished.ending = RunEnding::Memory;
        }
        Ok(finished)
    }
}

/// A program that asks for too much at once, or whose runtime caps its heap, fails before it holds the memory.
fn was_refused_memory(run: &Finished, language: &Language) -> bool {
    let has_crashed = match run.ending {
        RunEnding::Exited { status } => status != 0,
        ending => matches!(ending, RunEnding::Signalled { .. }),
    };
    let last_words = String::from_utf8_lossy(&run.error_output);
    has_crashed && language.out_of_memory_text.iter().any(|text| last_words.contains(text))
}
