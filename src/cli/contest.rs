use std::path::PathBuf;

use anyhow::Result;

use super::{
    folder,
    output::{Style, harmless, note, table},
    times::{self, When, show},
    values::{Scoring, Visibility, Word, mask, number},
};
use crate::{client::Client, wire::v1};

#[derive(clap::Args)]
pub(super) struct Args {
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
    /// Create a contest with its problems from a folder, wholly or not at all
    Import {
        /// The folder with contest.toml
        folder: PathBuf,
        /// Only check the folder; needs no server
        #[arg(long)]
        check: bool,
    },
    /// Create a contest with no problems
    #[command(mut_arg("end", |end| end.required(true)))]
    Create(Settings),
    /// List the contests that you can see
    List,
    /// Show a contest and the server's time
    Show(One),
    /// Change the settings that are given, and no others; a length such as +15m moves a time from its present value
    Update {
        #[command(flatten)]
        settings: Settings,
        /// Take the freeze away
        #[arg(long, conflicts_with = "freeze")]
        no_freeze: bool,
    },
    /// Show the frozen verdicts to all, after the end
    Unfreeze(One),
    /// Delete a contest that has no submissions
    Delete(One),
    /// Tell the participants something
    Announce {
        /// The contest's id
        contest: String,
        /// What to say
        text: String,
    },
    /// List the announcements
    Announcements(One),
    /// Sum the leaderboard up by problem
    Stats {
        /// The contest's id
        contest: String,
        /// Count the frozen verdicts too (admins)
        #[arg(long)]
        unfrozen: bool,
    },
    /// List what admins have done
    Audit {
        /// The contest's id [default: all contests]
        contest: Option<String>,
    },
}

#[derive(clap::Args)]
struct One {
    /// The contest's id
    contest: String,
}

#[derive(clap::Args)]
struct Settings {
    /// The contest's id
    contest: String,
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// The start: 2027-03-06T10:00+01:00, '2027-03-06 10:00[Europe/Berlin]', now (the default) or +10m
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    start: Option<When>,
    /// The end: a time, or a length such as +90m or +11w, which for a new contest counts from the start
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    end: Option<When>,
    /// When the public leaderboard freezes: a time, or a length as for --end
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    freeze: Option<When>,
    /// The scoring rule; icpc at first
    #[arg(long)]
    scoring: Option<Scoring>,
    /// What a costing try adds under icpc scoring; 20 at first
    #[arg(long, value_name = "N")]
    penalty_minutes: Option<u32>,
    /// Who can see the contest and its leaderboard; public at first
    #[arg(long)]
    visibility: Option<Visibility>,
}

impl Settings {
    /// Lengths count from the times of `old`, or else from the start.
    fn on_wire(self, old: &v1::Contest) -> v1::Contest {
        let (now, second) = (times::now(), times::this_second());
        let start = self
            .start
            .unwrap_or(When::After(0))
            .resolve(second, times::moment(old.start_time).unwrap_or(second));
        let resolve = |when: Option<When>, old| {
            when.map(|when| when.resolve(now, times::moment(old).unwrap_or(start)).into())
        };
        v1::Contest {
            id: self.contest,
            title: self.title.unwrap_or_default(),
            start_time: Some(start.into()),
            end_time: resolve(self.end, old.end_time),
            freeze_time: resolve(self.freeze, old.freeze_time),
            scoring: number(self.scoring),
            penalty_minutes: self.penalty_minutes,
            visibility: number(self.visibility),
            unfrozen: false,
        }
    }
}

fn contests(contests: impl IntoIterator<Item = v1::Contest>) -> String {
    let row = |contest: v1::Contest| {
        let freeze = if contest.unfrozen { "lifted".to_owned() } else { show(contest.freeze_time) };
        let (scoring, visibility) =
            (Scoring::name_of(contest.scoring), Visibility::name_of(contest.visibility));
        [
            contest.id,
            contest.title,
            show(contest.start_time),
            show(contest.end_time),
            freeze,
            scoring,
            visibility,
        ]
    };
    table(
        ["contest", "title", "start", "end", "freeze", "scoring", "visibility"],
        contests.into_iter().map(row),
    )
}

fn announcement(news: v1::Announcement) -> String {
    format!("{}  {}", show(news.create_time), harmless(&news.text))
}

fn statistics(reply: v1::GetStatisticsResponse) -> String {
    let row = |of: v1::ProblemStatistics| {
        let first = of
            .first_solve_minute
            .map(|minute| format!("{} in minute {minute}", of.first_solver_id))
            .unwrap_or_default();
        [of.problem_id]
            .into_iter()
            .chain([of.contestants, of.solvers, of.tries, of.pending].map(|count| count.to_string()))
            .chain([first])
    };
    table(
        ["problem", "tried by", "solved by", "tries", "pending", "first solve"],
        reply.problems.into_iter().map(row),
    )
}

pub(super) async fn run(Args { action }: Args, client: &Client, style: Style) -> Result<()> {
    match action {
        Action::Init { folder } => {
            folder::write_example(&folder)?;
            note(format!(
                "Wrote {0}. Edit its contest.toml, then run: sudoku-judge contest import {0}",
                folder.display()
            ));
            Ok(())
        }
        Action::Import { folder, check } => {
            let request = folder::read_contest(&folder, times::this_second())?;
            let tests: usize = request.problems.iter().map(|problem| problem.tests.len()).sum();
            note(format!(
                "{} holds {} problems and {tests} tests, with no faults.",
                folder.display(),
                request.problems.len()
            ));
            if check {
                Ok(())
            } else {
                style.show(client.call(request).await?, |reply| contests(reply.contest))
            }
        }
        Action::Create(settings) => {
            let request = v1::CreateContestRequest {
                contest: Some(settings.on_wire(&v1::Contest::default())),
                problems: Vec::new(),
            };
            style.show(client.call(request).await?, |reply| contests(reply.contest))
        }
        Action::List => style
            .show(client.list(v1::ListContestsRequest::default()).await?, |reply| contests(reply.contests)),
        Action::Show(One { contest }) => {
            style.show(client.call(v1::GetContestRequest { contest_id: contest }).await?, |reply| {
                format!("{}\n\nThe server's time is {}.", contests(reply.contest), show(reply.server_time))
            })
        }
        Action::Update { settings, no_freeze } => {
            let update_mask = mask([
                ("title", settings.title.is_some()),
                ("start_time", settings.start.is_some()),
                ("end_time", settings.end.is_some()),
                ("freeze_time", settings.freeze.is_some() || no_freeze),
                ("scoring", settings.scoring.is_some()),
                ("penalty_minutes", settings.penalty_minutes.is_some()),
                ("visibility", settings.visibility.is_some()),
            ])?;
            let old = client.contest(&settings.contest).await?;
            let request = v1::UpdateContestRequest { contest: Some(settings.on_wire(&old)), update_mask };
            style.show(client.call(request).await?, |reply| contests(reply.contest))
        }
        Action::Unfreeze(One { contest }) => style
            .show(client.call(v1::UnfreezeContestRequest { contest_id: contest }).await?, |reply| {
                contests(reply.contest)
            }),
        Action::Delete(One { contest }) => style
            .show(client.call(v1::DeleteContestRequest { contest_id: contest.clone() }).await?, |_| {
                format!("Deleted {contest}.")
            }),
        Action::Announce { contest, text } => {
            let reply = client.call(v1::CreateAnnouncementRequest { contest_id: contest, text }).await?;
            style.show(reply, |reply| announcement(reply.announcement.unwrap_or_default()))
        }
        Action::Announcements(One { contest }) => {
            let reply = client
                .list(v1::ListAnnouncementsRequest { contest_id: contest, ..Default::default() })
                .await?;
            style.show(reply, |reply| {
                reply.announcements.into_iter().map(announcement).collect::<Vec<_>>().join("\n")
            })
        }
        Action::Stats { contest, unfrozen } => style
            .show(client.call(v1::GetStatisticsRequest { contest_id: contest, unfrozen }).await?, statistics),
        Action::Audit { contest } => {
            let reply = client
                .list(v1::ListAuditEntriesRequest {
                    contest_id: contest.unwrap_or_default(),
                    ..Default::default()
                })
                .await?;
            let row = |entry: v1::AuditEntry| {
                [show(entry.create_time), entry.contest_id, entry.action, entry.detail]
            };
            style.show(reply, |reply| {
                table(["time", "contest", "action", "detail"], reply.audit_entries.into_iter().map(row))
            })
        }
    }
}
