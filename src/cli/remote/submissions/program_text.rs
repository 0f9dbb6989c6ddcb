//! Writes a program and its runs as text.

use encoding_rs::Encoding;

use crate::cli::terminal::words::describe_usage;
use crate::{
    cli::terminal::{output::escape_controls, words::verdict_text},
    format::decode_text,
    limits::MAX_EXCERPT_BYTES,
    wire::v1,
};

pub(super) fn describe_source(program: &v1::Program, read_as: Option<&v1::SourceEncoding>) -> String {
    let encoding = read_as.and_then(|read_as| Encoding::for_label(read_as.name.as_bytes()));
    let source = decode_text(&program.source, encoding).unwrap_or_else(|error| format!("({error})"));
    let read_as = encoding.map(|encoding| format!(", read as {}", encoding.name())).unwrap_or_default();
    escape_controls(&format!("source ({}{read_as}):\n{}", program.language, source.trim_end()))
}

/// Writes a run's standard output and standard error, each starting on a new line. Empty outputs are left out.
pub(super) fn describe_outputs(result: &v1::TestResult) -> String {
    let mut text = String::new();
    let outputs = [
        ("output", &result.output),
        ("standard error", &result.error_output),
        ("interaction", &result.transcript),
        ("checker's message", &result.checker_message),
    ];
    for (heading, output) in outputs {
        if !output.trim().is_empty() {
            let indented = escape_controls(output.trim_end()).replace('\n', "\n    ");
            let limit =
                if output.len() < MAX_EXCERPT_BYTES { "" } else { ", of which only the start is kept" };
            text += &format!("\n  {heading}{limit}:\n    {indented}");
        }
    }
    for (whose, passage) in [("output", &result.output_passage), ("jury's answer", &result.expected_passage)]
    {
        if let Some(v1::Passage { line, before, after }) = passage {
            text += &format!(
                "\n  first difference, in line {line} of the {whose}: {before:?} and then {after:?}"
            );
        }
    }
    text
}

pub(crate) fn describe_trial(trial: &v1::TryProgramResponse) -> String {
    let mut text = format!("on the samples: {}", verdict_text(trial.verdict));
    if trial.results.is_empty() {
        text += &format!("\n{}", escape_controls(trial.message.trim_end()));
    }
    for result in &trial.results {
        let usage = describe_usage(result.usage.unwrap_or_default());
        text += &format!("\ntest {}: {} ({usage})", result.test, verdict_text(result.verdict));
        if !result.message.is_empty() {
            text += &format!(": {}", escape_controls(&result.message));
        }
        text += &describe_outputs(result);
    }
    text
}
