//! The `problem` command: sets up, changes and reads problems and their tests.

mod kept_options;
mod replace_tests;
mod save_attachments;
mod save_tests;
mod settings;
mod test_flags;
mod text;

use std::path::PathBuf;

use anyhow::Result;

use self::{
    replace_tests::replace_tests,
    save_attachments::save_attachments,
    save_tests::save_tests,
    settings::Settings,
    test_flags::{TestFlags, VisibilityFlags},
};
use super::lookup;
use crate::{
    cli::{
        folder::{self, Remarks, TestReading},
        terminal::{
            output::{Style, note},
            words::{Kind, Word, wire_number_or_zero},
        },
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
    ReplaceTests(replace_tests::Args),
    /// Delete a problem that has no submissions
    Delete(WhichProblem),
    /// Name the answers that solve somebody else's personal puzzle
    Copies(WhichProblem),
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
    /// What its tests ask
    #[arg(long)]
    kind: Kind,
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
        Action::Delete(which) => delete(which, client, style).await,
        Action::Copies(which) => list_copies(which, client, style).await,
    }
}

async fn create(args: CreateArgs, client: &Client, style: Style) -> Result<()> {
    let encoding = lookup::encoding(client, &args.which.contest).await?;
    let mut remarks = Remarks::default();
    let mut problem = v1::Problem {
        kind: args.kind.wire_number(),
        personal: args.personal,
        groups: args.tests.groups.clone(),
        ..args.settings.to_message(args.which.problem, Vec::new(), encoding, &mut remarks)?
    };
    let files = args.tests.find(&mut remarks);
    if let Some(package) = args.tests.package(encoding, &mut remarks) {
        package.fill_settings(&mut problem, &mut remarks);
        package.fill_points(&mut problem, &files, &mut remarks);
        package.fill_harnesses(&mut problem, &mut remarks);
    }
    if let Some(folder) = &args.settings.harnesses {
        problem.harnesses = folder::read_harnesses(folder, &problem.languages, encoding, &mut remarks);
    }
    remarks.warn_of_unknown_languages(&problem.languages);
    let reading = TestReading { kind: args.kind.into(), flags: &args.tests.read_flags, encoding };
    let texts = folder::read_tests(files, reading, &mut remarks);
    let tests =
        args.tests.checker(args.kind.into()).for_new(&problem).check(&problem.id, texts, &mut remarks);
    remarks.report("the tests")?;
    let request = v1::CreateProblemRequest { contest_id: args.which.contest, problem: Some(problem), tests };
    let reply = client.call(request).await?;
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
        contest_id: args.which.contest,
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
        Some(folder) => save_tests(&reply.tests, &folder),
        None => style.print(reply, |reply| text::tests(&reply.tests)),
    }
}

async fn update(args: UpdateArgs, client: &Client, style: Style) -> Result<()> {
    let visibility = args.visibility.stated();
    let mut fields = args.settings.changed_fields();
    // The visibility is no field of the problem, and a mask that names only the id changes no setting.
    fields.add_if_given("id", &visibility);
    let update_mask = Some(fields.into_mask()?);
    let encoding = lookup::encoding(client, &args.which.contest).await?;
    let stored = lookup::problem(client, &args.which.contest, &args.which.problem).await?;
    let languages = args.settings.languages.clone().unwrap_or_else(|| stored.languages.clone());
    let loses_languages = languages.iter().all(String::is_empty) && !stored.languages.is_empty();
    let was_open = stored.hidden_test_count == 0;
    let kept = args.settings.attachments_to_keep(stored);
    let mut remarks = Remarks::default();
    let mut problem = args.settings.to_message(args.which.problem, kept, encoding, &mut remarks)?;
    remarks.warn_of_unknown_languages(&problem.languages);
    if let Some(folder) = &args.settings.harnesses {
        problem.harnesses = folder::read_harnesses(folder, &languages, encoding, &mut remarks);
    }
    remarks.report("the problem's files")?;
    let request = v1::UpdateProblemRequest {
        contest_id: args.which.contest,
        problem: Some(problem),
        update_mask,
        graded_visibility: wire_number_or_zero(visibility),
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
