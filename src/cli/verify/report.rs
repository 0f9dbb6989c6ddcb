//! What `verify` says of each program.

use anyhow::Result;

use super::candidate::Candidate;
use crate::{
    cli::terminal::{
        output::{self, Style, escape_controls, table},
        words::{describe_usage, verdict_text},
    },
    contest::Verdict,
    import::ENCODING_REMEDY,
    wire::{OnWire, v1},
};

#[derive(serde::Serialize)]
pub(super) struct Checked {
    pub problem: String,
    pub file: String,
    expected: &'static str,
    verdict: String,
    pub as_expected: bool,
    pub message: String,
    /// The input file of the first test that the program failed.
    failed_test: Option<String>,
    pub time_ms: Option<u32>,
    memory_bytes: Option<u64>,
}

impl Checked {
    pub fn judged(candidate: &Candidate, submission: &v1::Submission) -> Self {
        let is_met_by = |verdict| candidate.file.expectation.is_met_by(verdict, submission.points);
        // Kattis accepts a program whose outputs its validator accepts, even for only a part of the points.
        let is_scored_in_part = candidate.problem.is_kattis_package
            && candidate.problem.settings.judging.has_tools()
            && submission.verdict() == v1::Verdict::Incomplete;
        let as_expected = Verdict::from_number(submission.verdict).is_some_and(is_met_by)
            || (is_scored_in_part && is_met_by(Verdict::Accepted));
        if !as_expected && let Some(v1::SourceEncoding { name, guessed: true }) = &submission.source_encoding
        {
            let cause = format!(
                "it is not Unicode, and does not get its verdict if it is read as {name}, which is a guess"
            );
            return Self {
                verdict: "not judged".to_owned(),
                ..Self::not_run(candidate, format!("{cause}; {ENCODING_REMEDY}"))
            };
        }
        Self {
            verdict: verdict_text(submission.verdict),
            as_expected,
            time_ms: submission.usage.map(|usage| usage.time_ms),
            memory_bytes: submission.usage.map(|usage| usage.memory_bytes),
            failed_test: failed_test(candidate, submission),
            ..Self::not_run(candidate, submission.message.clone())
        }
    }

    pub fn not_run(candidate: &Candidate, message: String) -> Self {
        Self {
            problem: candidate.problem.settings.id.clone(),
            file: candidate.file.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            expected: candidate.file.expectation.folder,
            verdict: "not run".to_owned(),
            as_expected: false,
            message,
            failed_test: None,
            time_ms: None,
            memory_bytes: None,
        }
    }

    fn short_path(&self) -> String {
        format!("{}/{}", self.expected, self.file)
    }

    fn row(&self) -> [String; 5] {
        let usage = self
            .time_ms
            .zip(self.memory_bytes)
            .map(|(time_ms, memory_bytes)| v1::Usage { time_ms, memory_bytes });
        [
            self.problem.clone(),
            self.short_path(),
            self.verdict.clone(),
            usage.map(describe_usage).unwrap_or_default(),
            if self.as_expected { "yes" } else { "NO" }.to_owned(),
        ]
    }
}

fn failed_test(candidate: &Candidate, submission: &v1::Submission) -> Option<String> {
    let failed = submission.results.iter().find(|result| result.verdict() != v1::Verdict::Accepted)?;
    Some(candidate.problem.test_paths.get(failed.test.checked_sub(1)? as usize)?.display().to_string())
}

pub(super) fn print(checked: &[Checked], style: Style) -> Result<()> {
    if style == Style::Json {
        return output::json(&checked);
    }
    let headings = ["problem", "program", "verdict", "most on a test", "as expected"];
    let mut paragraphs = vec![table(headings, checked.iter().map(Checked::row))];
    for one in checked.iter().filter(|one| !one.as_expected) {
        let test = one.failed_test.as_ref().map(|file| format!("\nThat test is {file}.")).unwrap_or_default();
        let text = format!("{}, {}: {}{test}", one.problem, one.short_path(), one.message.trim_end());
        paragraphs.push(escape_controls(&text));
    }
    output::line(paragraphs.join("\n\n"))
}
