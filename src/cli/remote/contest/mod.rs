//! The `contest` command: sets up, changes and inspects contests.

mod delete;
mod import;
mod settings;
mod start;
pub(super) mod text;
mod update;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::settings::{Changes, Settings};
use super::leaderboard::text::WITHHELD;
use crate::{
    cli::{
        folder,
        terminal::output::{Style, note},
    },
    client::Client,
    wire::v1,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a working contest folder to start from; needs no server
    Init {
        /// A folder that is new or empty
        folder: PathBuf,
    },
    /// Create a contest with its problems from a folder, wholly or not at all, or show how an existing one differs
    Import(import::Args),
    /// Create a contest with no problems
    #[command(mut_arg("end", |end| end.required(true)))]
    Create(Settings),
    /// List the contests that you can see
    List {
        /// List the archived ones instead (admins)
        #[arg(long)]
        archived: bool,
    },
    /// Show a contest and the server's time
    Show(WhichContest),
    /// Start your own window, in a contest that has a duration; it cannot be paused or taken back
    Start(start::Args),
    /// Change the settings that are given, and no others; a length such as +15m moves a time from its present value
    Update(Changes),
    /// Show the frozen verdicts to all, after the end
    Unfreeze(WhichContest),
    /// Put an ended contest away: it leaves the lists and the server's memory, and its tokens stop working
    Archive(WhichContest),
    /// Bring an archived contest back
    Unarchive(WhichContest),
    /// Delete a contest for good
    Delete(delete::Args),
    /// Tell the participants something
    Announce(AnnounceArgs),
    /// List the announcements
    Announcements(WhichContest),
    /// Sum the leaderboard up by problem, or count the failures on each test
    Stats(StatsArgs),
    /// List what the admin and the jurors have done
    Audit {
        /// The contest's id [default: all contests]
        contest: Option<String>,
    },
}

#[derive(clap::Args)]
struct WhichContest {
    /// The contest's id
    contest: String,
}

#[derive(clap::Args)]
struct AnnounceArgs {
    /// The contest's id
    contest: String,
    /// What to say
    text: String,
}

#[derive(clap::Args)]
struct StatsArgs {
    /// The contest's id
    contest: String,
    /// Count the frozen verdicts too (the jury)
    #[arg(long)]
    unfrozen: bool,
    /// A line for each test, the most failed first; it counts the frozen verdicts too (the jury)
    #[arg(long)]
    by_test: bool,
    /// Only this problem's tests
    #[arg(long, value_name = "ID", requires = "by_test")]
    problem: Option<String>,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Init { folder } => init(&folder),
        Action::Import(args) => import::run(args, client, style).await,
        Action::Create(settings) => create(settings, client, style).await,
        Action::List { archived } => list(archived, client, style).await,
        Action::Show(which) => show(which.contest, client, style).await,
        Action::Start(args) => start::run(args, client, style).await,
        Action::Update(changes) => update::run(changes, client, style).await,
        Action::Unfreeze(which) => unfreeze(which.contest, client, style).await,
        Action::Archive(which) => archive(which.contest, client, style).await,
        Action::Unarchive(which) => unarchive(which.contest, client, style).await,
        Action::Delete(args) => delete::run(args, client, style).await,
        Action::Announce(args) => announce(args, client, style).await,
        Action::Announcements(which) => list_announcements(which.contest, client, style).await,
        Action::Stats(args) if args.by_test => show_test_statistics(args, client, style).await,
        Action::Stats(args) => show_statistics(args, client, style).await,
        Action::Audit { contest } => list_audit_entries(contest, client, style).await,
    }
}

fn init(path: &Path) -> Result<()> {
    folder::write_example(path)?;
    let path = path.display();
    note(format!("Wrote {path}. Edit its contest.toml, then run: sudoku-judge contest import {path}"));
    Ok(())
}

async fn create(settings: Settings, client: &Client, style: Style) -> Result<()> {
    let contest = settings.into_message(&v1::Contest::default());
    let reply =
        client.call(v1::CreateContestRequest { contest: Some(contest), problems: Vec::new() }).await?;
    style.print(reply, |reply| text::contest(reply.contest))
}

async fn list(archived: bool, client: &Client, style: Style) -> Result<()> {
    let reply = client.list(v1::ListContestsRequest { archived, ..Default::default() }).await?;
    style.print(reply, |reply| text::contests_table(reply.contests))
}

async fn show(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::GetContestRequest { contest_id }).await?;
    style.print(reply, text::contest_and_server_time)
}

async fn unfreeze(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::UnfreezeContestRequest { contest_id }).await?;
    style.print(reply, |reply| text::contest(reply.contest))
}

async fn archive(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::ArchiveContestRequest { contest_id: contest_id.clone() }).await?;
    style.print(reply, |_| format!("Archived {contest_id}. `contest unarchive {contest_id}` brings it back."))
}

async fn unarchive(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::UnarchiveContestRequest { contest_id }).await?;
    style.print(reply, |reply| text::contest(reply.contest))
}

async fn announce(args: AnnounceArgs, client: &Client, style: Style) -> Result<()> {
    let reply = client
        .call(v1::CreateAnnouncementRequest {
            contest_id: args.contest,
            text: args.text,
            ..Default::default()
        })
        .await?;
    style.print(reply, |reply| text::announcements(&[reply.announcement.unwrap_or_default()]))
}

async fn list_announcements(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.list(v1::ListAnnouncementsRequest { contest_id, ..Default::default() }).await?;
    style.print(reply, |reply| text::announcements(&reply.announcements))
}

async fn show_statistics(args: StatsArgs, client: &Client, style: Style) -> Result<()> {
    let request = v1::GetStatisticsRequest { contest_id: args.contest, unfrozen: args.unfrozen };
    let reply = client.call(request).await?;
    style.print(reply, |reply| {
        if reply.withheld {
            format!("No figures: {WITHHELD}.")
        } else {
            text::statistics_table(reply.problems)
        }
    })
}

async fn show_test_statistics(args: StatsArgs, client: &Client, style: Style) -> Result<()> {
    let problem_id = args.problem.unwrap_or_default();
    let reply = client
        .list(v1::ListTestStatisticsRequest { contest_id: args.contest, problem_id, ..Default::default() })
        .await?;
    style.print(reply, |reply| text::test_statistics_table(reply.tests))
}

async fn list_audit_entries(contest_id: Option<String>, client: &Client, style: Style) -> Result<()> {
    let request =
        v1::ListAuditEntriesRequest { contest_id: contest_id.unwrap_or_default(), ..Default::default() };
    let reply = client.list(request).await?;
    style.print(reply, |reply| text::audit_table(reply.audit_entries))
}
