//! The `contest import` command: creates a contest from a folder, or brings an existing one into line with it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use prost_types::FieldMask;

use super::text;
use crate::{
    cli::{
        disk::Disk,
        folder,
        remote::{lookup, problem},
        runner::RunnerOptions,
        terminal::{
            failure::bad_input,
            output::{self, Style, note, table},
            times,
        },
        upload,
        verify::find_time_limits,
    },
    client::{Client, ErrorKind},
    contest::ContestSettings,
    import::{ContestUpdate, CurrentContest, Difference, ImportedContest, ProblemUpdate, plan_update},
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder with contest.toml, or its zip
    folder: PathBuf,
    /// Only check the folder; needs no server
    #[arg(long)]
    check: bool,
    /// If the contest exists, apply what differs; verdicts stand until a rejudge
    #[arg(long, conflicts_with = "check")]
    update: bool,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let disk = Disk::default();
    let imported = folder::read_contest(&disk, &args.folder, times::start_of_this_second());
    let warning_count = imported.warnings.len();
    let mut contest = folder::report(imported)?;
    contest.problems.iter().try_for_each(upload::check_size)?;
    let complete = async |contest: &mut ImportedContest| {
        find_time_limits(contest, &disk, &RunnerOptions::default()).await?;
        note_contents(contest, &args, warning_count);
        anyhow::Ok(())
    };
    if args.check {
        return complete(&mut contest).await;
    }
    let reply = match client.call(v1::GetContestRequest { contest_id: contest.settings.id.clone() }).await {
        Ok(reply) => reply,
        // If the contest is archived, creating it says so.
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Refused) => {
            complete(&mut contest).await?;
            let reply = upload::create_contest(contest, &disk, client).await?;
            return style.print(reply, |reply| text::contest(reply.contest));
        }
        Err(error) => return Err(error.into()),
    };
    let now = times::from_wire(reply.server_time)?;
    let current = read_current(reply.contest.unwrap_or_default(), client).await?;
    let id = &current.settings.id;
    // A limit that has been found once stays, since timing it again could move it.
    for problem in contest.problems.iter_mut().filter(|problem| problem.timing.is_some()) {
        if let Some(stored) = current.problems.iter().find(|stored| stored.settings.id == problem.settings.id)
        {
            (problem.settings.time_limit_ms, problem.timing) = (stored.settings.time_limit_ms, None);
        }
    }
    complete(&mut contest).await?;
    let update = plan_update(contest, &current, now).map_err(bad_input)?;
    let is_same = update.differences.is_empty();
    if !is_same && style == Style::Text {
        let rows = update.differences.iter().map(|Difference { subject, on_server, in_folder }| {
            [subject.clone(), on_server.clone(), in_folder.clone()]
        });
        output::line(table(["what differs", "on the server", "in the folder"], rows))?;
    }
    update.notes.iter().for_each(note);
    match (args.update, is_same) {
        (false, true) => bail!("the contest `{id}` already exists, and there is nothing to update"),
        (false, false) => bail!("the contest `{id}` already exists; to apply what differs, add --update"),
        (true, _) => {}
    }
    let sent = send(update, &current.settings, &disk, client).await;
    sent.context("the update stopped, and repeating it sends what is still missing")?;
    let reply = client.call(v1::GetContestRequest { contest_id: id.to_string() }).await?;
    style.print(
        reply,
        |_| if is_same { format!("Nothing of {id} differs.") } else { format!("\nUpdated {id}.") },
    )
}

fn note_contents(contest: &ImportedContest, args: &Args, warning_count: usize) {
    let warnings = match warning_count {
        0 => String::new(),
        1 => " and 1 warning".to_owned(),
        count => format!(" and {count} warnings"),
    };
    let problem_count = contest.problems.len();
    let test_count: usize = contest.problems.iter().map(|problem| problem.tests.len()).sum();
    note(format!(
        "{} holds {problem_count} problems and {test_count} tests, with no faults{warnings}.",
        args.folder.display()
    ));
}

async fn read_current(contest: v1::Contest, client: &Client) -> Result<CurrentContest> {
    let request = v1::ListProblemsRequest { contest_id: contest.id.clone(), ..Default::default() };
    let mut problems = Vec::new();
    for mut problem in client.list(request).await?.problems {
        for attachment in &mut problem.attachments {
            attachment.content =
                lookup::attachment(client, &contest.id, &problem.id, &attachment.name).await?;
        }
        problems.push(lookup::with_tests(client, &contest.id, problem).await?);
    }
    Ok(CurrentContest {
        has_registration_code: contest.registration_needs_code,
        settings: contest.try_into()?,
        problems,
    })
}

async fn send(update: ContestUpdate, current: &ContestSettings, disk: &Disk, client: &Client) -> Result<()> {
    let mask = |paths: &[&str]| Some(FieldMask { paths: paths.iter().map(ToString::to_string).collect() });
    if let Some(settings) = update.settings {
        let v1::Contest { start_time, end_time, freeze_time, .. } = current.into();
        let request = v1::UpdateContestRequest {
            contest: Some(settings.into()),
            update_mask: mask(&["*", "registration_code"]),
            expected_times: Some(v1::ContestTimes { start_time, end_time, freeze_time }),
            move_bonus: false,
        };
        client.call(request).await?.warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
    }
    for step in update.problems {
        let contest_id = current.id.to_string();
        match step {
            ProblemUpdate::Create(new) => {
                upload::create_problem(contest_id, new, disk, client).await?;
            }
            ProblemUpdate::Settings(settings, visibility) => {
                upload::send_tools(&settings.judging, disk, client).await?;
                let request = v1::UpdateProblemRequest {
                    contest_id,
                    problem: Some(settings.into()),
                    update_mask: mask(&["*", "judging"]),
                    graded_visibility: visibility.map_or(0, OnWire::number),
                };
                client.call(request).await?;
            }
            ProblemUpdate::Tests(problem_id, replacement) => {
                problem::send_replacement(client, disk, contest_id, problem_id, replacement).await?;
            }
        }
    }
    Ok(())
}
