//! Downloads the sources of a contest's programs.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::{
    cli::terminal::{new_folder::create_empty_folder, output::note, words::word_for},
    client::{Client, Listing},
    contest::{LanguageId, ParticipantId, ProblemId, Verdict, usual_extension},
    wire::v1,
};

/// Saves each program as `PROBLEM/PARTICIPANT/ID-VERDICT.EXTENSION`, with the bytes that were submitted.
pub(super) async fn save_sources(contest_id: &str, folder: &Path, client: &Client) -> Result<()> {
    create_empty_folder(folder)?;
    let of_runners =
        client.call(v1::GetContestRequest { contest_id: contest_id.to_owned() }).await?.languages;
    let mut count = 0;
    for_each_program(contest_id, client, |submission, program| {
        // Validate the ids, so that they cannot lead out of the folder.
        let problem = ProblemId::parse("problem_id", &submission.problem_id)?;
        let participant = ParticipantId::parse("participant_id", &submission.participant_id)?;
        let language = LanguageId::parse("language", &program.language)?;
        let own_folder = folder.join(&*problem).join(&*participant);
        let verdict = word_for::<Verdict>(submission.verdict);
        let of_runner =
            of_runners.iter().find(|one| one.id == *language).and_then(|one| one.extensions.first());
        let extension = of_runner
            .filter(|one| !one.contains(['/', '\\']))
            .map_or(usual_extension(&language), String::as_str);
        let path = own_folder.join(format!("{}-{verdict}.{extension}", submission.id));
        count += 1;
        fs::create_dir_all(own_folder)
            .and_then(|()| fs::write(&path, program.source))
            .with_context(|| format!("cannot write {}", path.display()))
    })
    .await?;
    note(format!("Programs written to {}: {count}", folder.display()));
    Ok(())
}

/// Calls `visit` on each program, holding only one page of sources in memory at a time.
async fn for_each_program(
    contest_id: &str,
    client: &Client,
    mut visit: impl FnMut(v1::Submission, v1::Program) -> Result<()>,
) -> Result<()> {
    let request = v1::ListProgramsRequest { contest_id: contest_id.to_owned(), ..Default::default() };
    let mut next_token = Some(String::new());
    while let Some(token) = next_token {
        let mut page = client.call(request.clone().page(token)).await?;
        next_token = v1::ListProgramsRequest::take_token(&mut page);
        for mut submission in page.submissions {
            let program = submission.program.take().unwrap_or_default();
            visit(submission, program)?;
        }
    }
    Ok(())
}
