//! The `problem` command: sets up, changes and reads problems and their tests.

mod save;
mod settings;
mod similar;
mod test_flags;
mod text;

use std::path::PathBuf;

use anyhow::Result;

use self::{
    save::{save_attachments, save_tests},
    settings::Settings,
    test_flags::{TestFlags, VisibilityFlags},
};
use super::lookup;
use crate::{
    cli::{
        disk::Disk,
        folder,
        runner::RunnerOptions,
        terminal::{
            failure::bad_input,
            output::{Style, note},
            times,
            words::word_parser,
        },
        upload,
        verify::find_time_limits,
    },
    client::Client,
    contest::{ProblemKind, required},
    import::{self, ContestEncoding, FileTree, ImportedContest, KeptOptions, TestSource},
    runner::Languages,
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a problem with its tests
    Create(CreateArgs),
    /// List a contest's problems
    List {
        /// The contest's id
        contest: String,
    },
    /// Show a problem with its statement
    Show(WhichProblem),
    /// Print the tests that you may read
    Tests(TestsArgs),
    /// Download a problem's attachments
    Attachments {
        #[command(flatten)]
        which: WhichProblem,
        /// The folder to write them to
        #[arg(long, value_name = "DIR", default_value = ".")]
        out: PathBuf,
    },
    /// Change a problem's settings; verdicts stand until a rejudge
    Update(UpdateArgs),
    /// Replace all of a problem's tests, and read them like the current ones; verdicts stand until a rejudge
    ReplaceTests(ReplaceTestsArgs),
    /// Take a problem out of the contest: it takes no submissions, counts for nothing, and gates no bonus
    Withdraw {
        #[command(flatten)]
        which: WhichProblem,
        /// Bring it back, with all its submissions
        #[arg(long)]
        undo: bool,
    },
    /// Delete a problem that has no submissions
    Delete(WhichProblem),
    /// Name the answers that solve somebody else's personal puzzle
    Copies(WhichProblem),
    /// Rank the pairs of contestants whose programs are most alike, or show one pair
    Similar(similar::Args),
}

#[derive(clap::Args)]
struct WhichProblem {
    /// The contest's id
    contest: String,
    /// The problem's id
    problem: String,
}

#[derive(clap::Args)]
struct CreateArgs {
    #[command(flatten)]
    which: WhichProblem,
    /// What its tests ask [default for a package: text]
    #[arg(long, value_parser = word_parser::<ProblemKind>())]
    kind: Option<ProblemKind>,
    /// Give each contestant their own disguise of the puzzles
    #[arg(long)]
    personal: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    tests: TestFlags,
}

#[derive(clap::Args)]
struct TestsArgs {
    #[command(flatten)]
    which: WhichProblem,
    /// Write them to this folder as N.in, with N.ans where you may read the answer
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// This contestant's personal puzzles (runners and admins)
    #[arg(long = "as", value_name = "PARTICIPANT")]
    participant: Option<String>,
}

#[derive(clap::Args)]
struct UpdateArgs {
    #[command(flatten)]
    which: WhichProblem,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    visibility: VisibilityFlags,
}

#[derive(clap::Args)]
struct ReplaceTestsArgs {
    #[command(flatten)]
    which: WhichProblem,
    /// Do not keep the --size, --box, --symbols, --column and --rules-only that the current tests are read with
    #[arg(long)]
    forget_options: bool,
    #[command(flatten)]
    tests: TestFlags,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create(args) => create(args, client, style).await,
        Action::List { contest } => list(contest, client, style).await,
        Action::Show(which) => show(which, client, style).await,
        Action::Tests(args) => download_tests(args, client, style).await,
        Action::Attachments { which, out } => {
            save_attachments(client, &which.contest, &which.problem, &out).await
        }
        Action::Update(args) => update(args, client, style).await,
        Action::ReplaceTests(args) => replace_tests(args, client, style).await,
        Action::Withdraw { which, undo } => withdraw(which, undo, client, style).await,
        Action::Delete(which) => delete(which, client, style).await,
        Action::Similar(args) => similar::run(args, client, style).await,
        Action::Copies(which) => list_copies(which, client, style).await,
    }
}

async fn create(args: CreateArgs, client: &Client, style: Style) -> Result<()> {
    let disk = Disk::default();
    let contest = lookup::contest(client, &args.which.contest).await?;
    let mut stated = args.settings.stated(args.which.problem);
    let kind = match (args.kind, &args.tests.paths[..]) {
        (Some(kind), _) => kind,
        (None, [path])
            if disk.enter(path).map(|()| import::is_package(&disk, path)).map_err(bad_input)? =>
        {
            if args.settings.languages.is_none() {
                stated.languages = Languages::built_in()?.names().into_iter().map(str::to_owned).collect();
                note(
                    "The problem takes every built-in language. To take only those of your runners, add --languages.",
                );
            }
            ProblemKind::Text
        }
        (None, _) => {
            return Err(bad_input("--kind is needed, since the tests are no Kattis or Polygon package"));
        }
    };
    let mut source = TestSource { judging: args.settings.judging(), ..args.tests.into_source(kind) };
    source.settings.is_personal = args.personal;
    let imported = folder::read(&disk, ContestEncoding::named(&contest.encoding), |context| {
        import::read_problem(context, stated, args.settings.files(), source)
    });
    let mut timed = ImportedContest::around(folder::report(imported)?, times::now());
    timed.settings.encoding = contest.encoding;
    find_time_limits(&mut timed, &disk, &RunnerOptions::default()).await?;
    let reply =
        upload::create_problem(args.which.contest, timed.problems.swap_remove(0), &disk, client).await?;
    style.print(reply, |reply| text::problems_table(reply.problem))
}

async fn list(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.list(v1::ListProblemsRequest { contest_id, ..Default::default() }).await?;
    style.print(reply, |reply| text::problems_table(reply.problems))
}

async fn show(which: WhichProblem, client: &Client, style: Style) -> Result<()> {
    let reply =
        client.call(v1::GetProblemRequest { contest_id: which.contest, problem_id: which.problem }).await?;
    style.print(reply, |reply| text::problem_with_statement(reply.problem.unwrap_or_default()))
}

async fn download_tests(args: TestsArgs, client: &Client, style: Style) -> Result<()> {
    let problem = lookup::problem(client, &args.which.contest, &args.which.problem).await?;
    let request = v1::ListTestsRequest {
        contest_id: args.which.contest.clone(),
        problem_id: args.which.problem,
        participant_id: args.participant.unwrap_or_default(),
        ..Default::default()
    };
    let reply = client.list(request).await?;
    let test_count = problem.test_count as usize;
    let hidden_count = test_count.saturating_sub(reply.tests.len());
    if hidden_count > 0 {
        note(format!("{hidden_count} of the {test_count} tests are hidden from you."));
    }
    match args.out {
        Some(folder) => save_tests(reply.tests, &folder, &args.which.contest, client).await,
        None => style.print(reply, |reply| text::tests(&reply.tests)),
    }
}

async fn update(args: UpdateArgs, client: &Client, style: Style) -> Result<()> {
    let visibility = args.visibility.stated();
    let mut fields = args.settings.changed_fields();
    // The visibility is not a field of the problem, so name `id`, which fills the mask but changes no setting.
    fields.add_if_given("id", &visibility);
    let update_mask = Some(fields.into_mask()?);
    let encoding = lookup::encoding(client, &args.which.contest).await?;
    let stored = lookup::problem(client, &args.which.contest, &args.which.problem).await?;
    let languages = args.settings.languages.clone().unwrap_or_else(|| stored.languages.clone());
    let loses_languages = languages.iter().all(String::is_empty) && !stored.languages.is_empty();
    let was_open = stored.hidden_test_count == 0;
    let (stated, current) = (args.settings.stated(args.which.problem), stored.try_into()?);
    let disk = Disk::default();
    let imported = folder::read(&disk, encoding, |context| {
        import::read_problem_update(
            context,
            stated,
            args.settings.files(),
            current,
            &languages,
            &args.settings.judging(),
        )
    });
    let update = folder::report(imported)?;
    upload::send_tools(&update.judging, &disk, client).await?;
    let request = v1::UpdateProblemRequest {
        contest_id: args.which.contest,
        problem: Some(update.into()),
        update_mask,
        graded_visibility: visibility.map_or(0, OnWire::number),
    };
    let reply = client.call(request).await?;
    let is_hidden =
        visibility.is_none() && reply.problem.as_ref().is_some_and(|new| new.hidden_test_count > 0);
    if is_hidden && loses_languages {
        note(
            "The graded tests stay hidden, so only a runner can submit. To open them, update it with --open.",
        );
    } else if is_hidden && was_open {
        note(
            "The graded tests are hidden now, since the problem takes programs. To open them, update it with --open.",
        );
    }
    style.print(reply, |reply| text::problems_table(reply.problem))
}

async fn replace_tests(args: ReplaceTestsArgs, client: &Client, style: Style) -> Result<()> {
    let WhichProblem { contest: contest_id, problem: problem_id } = args.which;
    let problem = lookup::problem(client, &contest_id, &problem_id).await?;
    let encoding = lookup::encoding(client, &contest_id).await?;
    let current = lookup::with_tests(client, &contest_id, problem).await?;
    let source = args.tests.into_source(required("kind", current.settings.kind).map_err(bad_input)?);
    let kept = if args.forget_options { KeptOptions::None } else { KeptOptions::All };
    let disk = Disk::default();
    let imported =
        folder::read(&disk, encoding, |context| import::read_replacement(context, &current, source, kept));
    let reply = send_replacement(client, &disk, contest_id, problem_id, folder::report(imported)?).await?;
    style.print(reply, |reply| text::problems_table(reply.problem))
}

/// Replaces a problem's tests, and says whether a rejudge is due.
pub(super) async fn send_replacement(
    client: &Client,
    disk: &Disk,
    contest_id: String,
    problem_id: String,
    import::Replacement { tests, groups }: import::Replacement,
) -> Result<v1::ReplaceTestsResponse> {
    upload::send_large_tests(&tests, disk, client).await?;
    let tests = tests.into_iter().map(Into::into).collect();
    let groups = groups.iter().map(Into::into).collect();
    let request = v1::ReplaceTestsRequest {
        contest_id: contest_id.clone(),
        problem_id: problem_id.clone(),
        tests,
        groups,
    };
    let reply = client.call(request).await?;
    for warning in &reply.correction_warnings {
        note(format!("warning: {warning}"));
    }
    offer_rejudge(&contest_id, &problem_id, reply.outdated_count);
    Ok(reply)
}

fn offer_rejudge(contest_id: &str, problem_id: &str, outdated_count: u32) {
    if outdated_count > 0 {
        note(format!(
            "Submissions judged on the earlier tests: {outdated_count}. To see what would change, run: \
             sudoku-judge rejudge {contest_id} {problem_id}"
        ));
    }
}

async fn withdraw(which: WhichProblem, undo: bool, client: &Client, style: Style) -> Result<()> {
    let WhichProblem { contest, problem } = which;
    let request =
        v1::WithdrawProblemRequest { contest_id: contest.clone(), problem_id: problem.clone(), undo };
    let reply = client.call(request).await?;
    // A rejudge of all problems has left this one out while it was withdrawn.
    let rejudges = client.call(v1::GetQueueRequest { contest_id: contest.clone() }).await?.rejudges;
    let own = rejudges.iter().find(|state| state.problem_id == problem);
    offer_rejudge(&contest, &problem, own.map_or(0, |state| state.outdated_count));
    style.print(reply, |reply| text::problems_table(reply.problem))
}

async fn delete(which: WhichProblem, client: &Client, style: Style) -> Result<()> {
    let request = v1::DeleteProblemRequest { contest_id: which.contest, problem_id: which.problem.clone() };
    let reply = client.call(request).await?;
    style.print(reply, |_| format!("Deleted {}.", which.problem))
}

async fn list_copies(which: WhichProblem, client: &Client, style: Style) -> Result<()> {
    let request = v1::ListCopiedAnswersRequest {
        contest_id: which.contest,
        problem_id: which.problem,
        ..Default::default()
    };
    let reply = client.list(request).await?;
    style.print(reply, |reply| text::copies_table(reply.copied_answers))
}
