//! The part of `submit` that sends a program's source for a runner to judge.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;

use super::with_note_after;
use crate::{
    cli::terminal::{failure::bad_file, input::read_bytes, language::parse_language, output::note},
    client::Client,
    format::escape,
    limits::MAX_SOURCE_BYTES,
    runner::Languages,
    wire::v1,
};

const USUAL_TIME_TO_JUDGE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct SourceFlags {
    /// Submit this source file for a runner to judge, and wait for its verdict
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "run", "compile_error"])]
    program: Option<PathBuf>,
    /// Its language [default: by the file's extension]
    #[arg(long, requires = "program", value_parser = parse_language)]
    language: Option<String>,
    /// Return as soon as the program is stored
    #[arg(long, requires = "program")]
    pub no_wait: bool,
    /// Only try the program on the samples; this is no submission, and costs nothing
    #[arg(long, requires = "program", conflicts_with_all = ["no_wait", "participant", "at", "request_id"])]
    pub samples: bool,
}

impl SourceFlags {
    pub async fn read_program(&self, contest_id: &str, client: &Client) -> Result<Option<v1::Program>> {
        let Some(path) = &self.program else { return Ok(None) };
        let source = read_bytes(path, MAX_SOURCE_BYTES)?;
        let built_in = Languages::built_in()?;
        let language = self.language.clone().or(built_in.name_for_file(path));
        let mut language =
            language.ok_or_else(|| bad_file(path, "it has no extension; give its --language"))?;
        if self.language.is_none() && built_in.find(&language).is_none() {
            let of_runners =
                client.call(v1::GetContestRequest { contest_id: contest_id.to_owned() }).await?.languages;
            language = of_runners
                .into_iter()
                .find(|one| one.extensions.contains(&language))
                .map_or(language, |one| one.id);
        }
        Ok(Some(v1::Program { language, source }))
    }
}

pub(super) fn note_guess(read_as: Option<&v1::SourceEncoding>) {
    if let Some(v1::SourceEncoding { name, guessed: true }) = read_as {
        note(format!(
            "note: the source is not Unicode, and was read as {} by a guess; if that is wrong, save it as UTF-8",
            escape(name)
        ));
    }
}

pub(super) async fn wait_for_verdict(
    contest_id: &str,
    submission_id: i64,
    client: &Client,
) -> Result<v1::Submission> {
    let note = format!(
        "Submission {submission_id} is stored, and waits to be judged. You may stop waiting, and read its \
         verdict later with `submissions {contest_id} {submission_id}`."
    );
    Ok(with_note_after(USUAL_TIME_TO_JUDGE, note, client.submission_once_judged(contest_id, submission_id))
        .await?)
}
