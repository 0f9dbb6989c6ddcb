//! The `contest` command: sets up, changes and inspects contests.

mod delete;
mod import;
mod init;
mod settings;
mod start;
mod statistics;
pub(super) mod text;
mod update;

use anyhow::Result;

use self::settings::{Changes, Settings};
use crate::{cli::terminal::output::Style, client::Client, wire::v1};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a small contest folder to start from; needs no server
    Init(init::Args),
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
    /// List what is not ready for the start (admins)
    Check(WhichContest),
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
    /// Sum the leaderboard up by problem or by test, or list what was solved in practice
    Stats(statistics::Args),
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

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Init(args) => init::run(args),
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
        Action::Check(which) => show_readiness(which.contest, client, style).await,
        Action::Stats(args) => statistics::run(args, client, style).await,
        Action::Audit { contest } => list_audit_entries(contest, client, style).await,
    }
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

async fn show_readiness(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::GetReadinessRequest { contest_id }).await?;
    let is_ready = reply.obstacles.is_empty();
    style.print(reply, |reply| text::readiness(&reply.obstacles))?;
    anyhow::ensure!(is_ready, "the contest is not ready");
    Ok(())
}

async fn list_audit_entries(contest_id: Option<String>, client: &Client, style: Style) -> Result<()> {
    let request =
        v1::ListAuditEntriesRequest { contest_id: contest_id.unwrap_or_default(), ..Default::default() };
    let reply = client.list(request).await?;
    style.print(reply, |reply| text::audit_table(reply.audit_entries))
}
