//! The `participant import` command. Tokens and passwords are made and saved here before the import is sent, so that
//! however the command is stopped, nobody is left without them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::{
    accounts::{Newcomer, confirm_known, describe_known, find_accounts},
    credentials::{self, Destination, PrivateFile},
    text::participants_table,
};
use crate::{
    cli::{
        folder::report,
        remote::lookup,
        terminal::{
            input::{EncodingFlag, display_name, read_bytes},
            output::{self, Style, note},
        },
    },
    client::{Client, ErrorKind},
    contest::{LookAlikes, Participant, StatedParticipant},
    format::escape,
    import::{
        ContestEncoding, Imported,
        roster::{
            self, BlankIds, Choices, ColumnChoice, Credentials, Existing, IdChoice, Interface, Line,
            RosterFile, Spelling,
        },
    },
    limits::MAX_ADMIN_REQUEST_BYTES,
    wire::{to_json, v1},
};

/// The most changes that an import prints. `--check` prints them all.
const MAX_CHANGES_TOLD: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// A spreadsheet (.xlsx, .ods) or a CSV file with a line for each person; columns besides the id, name and role become attributes
    #[arg(required_unless_present = "from")]
    roster: Option<PathBuf>,
    /// Take this contest's contestants instead, with new tokens
    #[arg(long, value_name = "CONTEST", conflicts_with_all = ["roster", "ColumnFlags", "encoding"])]
    from: Option<String>,
    /// Add the newcomers, and update the names and attributes of those who are there
    #[arg(long)]
    update: bool,
    /// Give everybody a new account, even if somebody like them was on an earlier roster
    #[arg(long)]
    all_new: bool,
    /// Give values that look alike, such as `9A` and `9 a`, their most frequent spelling
    #[arg(long)]
    join_alike: bool,
    /// Only show what would be imported, and who is known already
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    columns: ColumnFlags,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
struct ColumnFlags {
    /// The sheet to read, if a spreadsheet has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The column of ids, by heading or number from 1; `none` has ids made up
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The column of names, by heading or number; repeat it to join several
    #[arg(long, value_name = "COLUMN")]
    name_column: Vec<String>,
    /// Leave this column out; repeat it for several
    #[arg(long, value_name = "COLUMN")]
    ignore_column: Vec<String>,
    /// The line that has the headings, or 0 if none has [default: a guess]
    #[arg(long, value_name = "N")]
    header_line: Option<usize>,
}

impl From<ColumnFlags> for Choices {
    fn from(flags: ColumnFlags) -> Self {
        let typed = |columns: Vec<String>| columns.into_iter().map(ColumnChoice::Typed).collect();
        Self {
            sheet: flags.sheet,
            header_line: flags.header_line,
            id: match flags.id_column {
                None => IdChoice::Guessed,
                Some(column) if column == "none" => IdChoice::MadeUp,
                Some(column) => IdChoice::From(ColumnChoice::Typed(column)),
            },
            name: typed(flags.name_column),
            ignored: typed(flags.ignore_column),
            interface: Interface::Command,
        }
    }
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let existing = if args.update { Existing::Updated } else { Existing::Refused };
    // For an update, newcomers are often typed under the last line of the tokens file.
    let blank_ids = if args.update { BlankIds::Allowed } else { BlankIds::Refused };
    let mut has_contest = true;
    let (contest, present) = match contest_with_participants(&args.contest, client).await {
        Err(error) if args.check && !args.update => {
            note(format!("note: the roster is not compared with the contest: {error}"));
            has_contest = false;
            (v1::Contest { id: args.contest.clone(), ..Default::default() }, Vec::new())
        }
        found => found?,
    };
    let mut lines = if let Some(path) = &args.roster {
        let choices = args.columns.into();
        read_roster(path, args.encoding, &contest, |file| {
            roster::read(file, &contest.id, &choices, blank_ids)
        })?
    } else {
        let other = args.from.unwrap_or_default();
        let participants = participants_of(&other, client).await?.into_iter().map(TryInto::try_into);
        report(roster::from_contest(&other, participants.try_collect()?))?
    };
    let needs_ids = lines.iter().any(|line| line.participant.id.is_empty());
    let deleted_ids = if needs_ids { deleted_ids(&args.contest, client).await? } else { Vec::new() };
    let present: Vec<_> = present.into_iter().map(Participant::try_from).try_collect()?;
    let look_alikes = roster::look_alikes(&lines, &present);
    if args.join_alike {
        join(&mut lines, look_alikes);
    } else {
        look_alikes.iter().for_each(warn_of_look_alikes);
    }
    let plan =
        report(roster::plan(&args.contest, lines, &present, &deleted_ids, existing, Interface::Command))?;
    let summary = format!(
        "Newcomers: {}. Changed: {}. As they were: {}.",
        plan.newcomers.len(),
        plan.changed.len(),
        plan.unchanged_count
    );
    let (participants, changed) = (messages(plan.newcomers), messages(plan.changed));
    let newcomers = if has_contest {
        let request = v1::MatchAccountsRequest {
            contest_id: args.contest.clone(),
            participants,
            all_new: args.all_new,
        };
        find_accounts(request, client).await?
    } else {
        participants.into_iter().map(Newcomer::without_account).collect()
    };
    if args.check {
        print_preview(&newcomers, &changed, &plan.differences, style)?;
        note(format!("{summary} This is a preview, and nothing was imported."));
    } else {
        for difference in plan.differences.iter().take(MAX_CHANGES_TOLD) {
            note(format!("  {difference}"));
        }
        confirm_known(&newcomers)?;
        carry_out(&newcomers, changed, args.contest, args.destination, client, style).await?;
        note(format!("Imported. {summary}"));
    }
    Ok(())
}

fn join(lines: &mut [Line], look_alikes: Vec<LookAlikes>) {
    let mut spellings = Vec::new();
    for LookAlikes { attribute, spellings: found } in look_alikes {
        let Some((value, _)) = found.first() else { continue };
        note(format!("  {attribute}: {} are all spelt `{}`", describe_spellings(&found), escape(value)));
        spellings.push(Spelling { attribute, value: value.clone() });
    }
    roster::respell(lines, &spellings);
}

fn warn_of_look_alikes(LookAlikes { attribute, spellings }: &LookAlikes) {
    let spellings = describe_spellings(spellings);
    note(format!("warning: in `{attribute}`, {spellings} look alike; to make them one, pass --join-alike"));
}

fn describe_spellings(spellings: &[(String, usize)]) -> String {
    spellings.iter().map(|(value, count)| format!("`{}` ({count})", escape(value))).join(", ")
}

pub(super) fn read_roster(
    path: &Path,
    EncodingFlag { encoding }: EncodingFlag,
    contest: &v1::Contest,
    read: impl FnOnce(&RosterFile) -> Imported<Vec<Line>>,
) -> Result<Vec<Line>> {
    let bytes = read_bytes(path, MAX_ADMIN_REQUEST_BYTES)?;
    let contest_encoding = ContestEncoding::named(&contest.encoding);
    report(read(&RosterFile { name: display_name(path), bytes: &bytes, encoding, contest_encoding }))
}

async fn contest_with_participants(
    contest_id: &str,
    client: &Client,
) -> Result<(v1::Contest, Vec<v1::Participant>)> {
    let participants = participants_of(contest_id, client).await?;
    Ok((lookup::contest(client, contest_id).await?, participants))
}

async fn participants_of(contest_id: &str, client: &Client) -> Result<Vec<v1::Participant>> {
    let request = v1::ListParticipantsRequest { contest_id: contest_id.to_owned(), ..Default::default() };
    Ok(client.list(request).await?.participants)
}

async fn deleted_ids(contest_id: &str, client: &Client) -> Result<Vec<String>> {
    let request = v1::ListAuditEntriesRequest {
        contest_id: contest_id.to_owned(),
        since_creation: true,
        ..Default::default()
    };
    let entries = client.list(request).await?.audit_entries.into_iter();
    Ok(entries.filter(|entry| entry.action == "DeleteParticipant").map(|entry| entry.detail).collect())
}

fn messages(participants: Vec<StatedParticipant>) -> Vec<v1::Participant> {
    participants.into_iter().map(Into::into).collect()
}

fn print_preview(
    people: &[Newcomer],
    changed: &[v1::Participant],
    differences: &[String],
    style: Style,
) -> Result<()> {
    let newcomers: Vec<_> = people.iter().map(|one| one.participant.clone()).collect();
    if style == Style::Json {
        let list = |all: &[v1::Participant]| {
            Ok::<_, anyhow::Error>(serde_json::to_value(
                all.iter().map(to_json).collect::<Result<Vec<_>, _>>()?,
            )?)
        };
        let known: Vec<_> =
            people.iter().filter(|one| one.known_from().is_some()).map(|one| &one.participant.id).collect();
        return output::json(
            &serde_json::json!({ "newcomers": list(&newcomers)?, "known": known, "changed": list(changed)? }),
        );
    }
    if !newcomers.is_empty() {
        output::line(format!(
            "Newcomers:\n{}\n",
            participants_table(newcomers.into_iter().map(with_defaults))
        ))?;
    }
    describe_known(people, usize::MAX).map(output::line).transpose()?;
    if !differences.is_empty() {
        output::line(format!("Changes:\n{}\n", differences.join("\n")))?;
    }
    Ok(())
}

/// Fills in the defaults that the server would.
fn with_defaults(mut participant: v1::Participant) -> v1::Participant {
    if participant.display_name.is_empty() {
        participant.display_name.clone_from(&participant.id);
    }
    if participant.role() == v1::Role::Unspecified {
        participant.set_role(v1::Role::Contestant);
    }
    participant
}

async fn carry_out(
    newcomers: &[Newcomer],
    updates: Vec<v1::Participant>,
    contest_id: String,
    destination: Destination,
    client: &Client,
    style: Style,
) -> Result<()> {
    let people: Vec<_> = newcomers.iter().map(|one| one.participant.clone()).collect();
    let credentials: Vec<_> = newcomers.iter().map(Newcomer::make_credentials).try_collect()?;
    let to_message = |(newcomer, credential): (&Newcomer, &Credentials)| v1::Newcomer {
        participant: Some(newcomer.participant.clone()),
        token: credential.token.clone(),
        password: credential.password.clone(),
        replaces_password: newcomer.replaces_password(),
    };
    let newcomers = newcomers.iter().zip(&credentials).map(to_message).collect();
    let request = v1::ImportParticipantsRequest { contest_id, newcomers, updates, dry_run: false };
    let has_tokens = !credentials.is_empty();
    let mut file = destination.out.filter(|_| has_tokens).map(PrivateFile::create).transpose()?;
    let saved = match &mut file {
        Some(file) => file.write_to_disk(&credentials::to_csv(&people, &credentials)?).map_err(Into::into),
        None => {
            // Do a dry run first: a file can be deleted, but printed tokens cannot be taken back.
            client.call(v1::ImportParticipantsRequest { dry_run: true, ..request.clone() }).await?;
            credentials::print(&people, &credentials, style)
        }
    };
    if let Err(error) = saved {
        file.map(PrivateFile::remove).transpose()?;
        return Err(anyhow!("the tokens cannot be written ({error}), so nobody was imported"));
    }

    let Err(error) = client.call(request).await else {
        if let Some(file) = file {
            note(format!("The credentials are in {}", file.path.display()));
        }
        return Ok(());
    };
    if error.kind() == ErrorKind::Unavailable {
        note(
            "Either everybody was imported or nobody. Keep the tokens until `participant list` shows which.",
        );
    } else if let Some(file) = file {
        file.remove()?;
    } else if has_tokens {
        note("Nobody was imported, so the tokens that were printed do not work.");
    }
    Err(error.into())
}
