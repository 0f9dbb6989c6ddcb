use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result};

use super::{
    failure::{bad_file, bad_input, refuse_any},
    folder::{self, TestSource},
    input::{Reading, read_text},
    output::{Style, harmless, note, table},
    values::{Feedback, Kind, TestVisibility, Word, group, mask, number},
};
use crate::{
    client::Client,
    contest::ProblemKind,
    limits::MAX_TEST_INPUT_BYTES,
    wire::{decode_enum, required, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a problem with its tests
    Create {
        #[command(flatten)]
        one: One,
        /// What its tests ask
        #[arg(long)]
        kind: Kind,
        /// Give each contestant their own disguise of the puzzles
        #[arg(long)]
        personal: bool,
        #[command(flatten)]
        settings: Settings,
        #[command(flatten)]
        tests: Tests,
    },
    /// List a contest's problems
    List {
        /// The contest's id
        contest: String,
    },
    /// Show a problem with its statement
    Show(One),
    /// Print the tests that you may read
    Tests {
        #[command(flatten)]
        one: One,
        /// Write them to this folder as N.in, with N.ans where you may read the answer
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// This contestant's personal puzzles (runners and admins)
        #[arg(long = "as", value_name = "PARTICIPANT")]
        participant: Option<String>,
    },
    /// Change a problem's settings; verdicts stand until a rejudge
    Update {
        #[command(flatten)]
        one: One,
        #[command(flatten)]
        settings: Settings,
    },
    /// Replace all of a problem's tests; verdicts stand until a rejudge
    ReplaceTests {
        #[command(flatten)]
        one: One,
        #[command(flatten)]
        tests: Tests,
    },
    /// Delete a problem that has no submissions
    Delete(One),
    /// Name the answers that solve somebody else's personal puzzle
    Copies(One),
}

#[derive(clap::Args)]
struct One {
    /// The contest's id
    contest: String,
    /// The problem's id
    problem: String,
}

#[derive(clap::Args)]
struct Settings {
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// A text file with its statement
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Its worth under ioi and puzzle scoring [default: its groups' points, or 100]
    #[arg(long, value_name = "N")]
    points: Option<u32>,
    /// A program's time on one test [default: 2000]
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<u32>,
    /// A program's memory on one test [default: 64]
    #[arg(long, value_name = "N")]
    memory_limit_mb: Option<u32>,
    /// The most tries for a contestant, with 0 for no cap
    #[arg(long, value_name = "N")]
    max_tries: Option<u32>,
    /// How much a contestant learns of a submission [default: verdict-only for solved and valid, else full]
    #[arg(long)]
    feedback: Option<Feedback>,
}

impl Settings {
    fn on_wire(self, id: String) -> Result<v1::Problem> {
        Ok(v1::Problem {
            id,
            title: self.title.unwrap_or_default(),
            statement: self
                .statement
                .map(|path| read_text(&path, MAX_TEST_INPUT_BYTES))
                .transpose()?
                .unwrap_or_default(),
            points: self.points,
            time_limit_ms: self.time_limit_ms,
            memory_limit_mb: self.memory_limit_mb,
            max_tries: self.max_tries,
            feedback: number(self.feedback),
            ..Default::default()
        })
    }
}

#[derive(clap::Args)]
struct Tests {
    /// Test inputs, a file each, or problem folders with data/sample and data/secret
    #[arg(required = true, value_name = "TESTS")]
    paths: Vec<PathBuf>,
    /// Let only runners and admins read and answer the graded tests; the default when replacing hidden ones
    #[arg(long)]
    hidden: bool,
    /// Let contestants read the graded tests' inputs; the default otherwise
    #[arg(long, conflicts_with = "hidden")]
    open: bool,
    /// A group's points under ioi scoring; repeat it for each folder in data/secret
    #[arg(long = "group", value_name = "NAME=MAX_POINTS_PER_PROBLEM", value_parser = group)]
    groups: Vec<v1::Group>,
    #[command(flatten)]
    reading: Reading,
}

impl Tests {
    fn read(&self, kind: ProblemKind) -> Result<Vec<v1::Test>> {
        let graded =
            self.hidden.then_some(TestVisibility::Hidden).or(self.open.then_some(TestVisibility::Open));
        let source = TestSource { kind, graded, reading: &self.reading };
        let mut faults = Vec::new();
        let tests = self.paths.iter().flat_map(|path| source.read(path, &mut faults)).collect();
        refuse_any(std::path::Path::new("the tests"), &faults).map(|()| tests)
    }
}

fn problems(problems: impl IntoIterator<Item = v1::Problem>) -> String {
    let row = |problem: v1::Problem| {
        let limits = format!("{} ms, {} MB", problem.time_limit_ms(), problem.memory_limit_mb());
        let hidden = if problem.hidden_test_count > 0 {
            format!(" ({} hidden)", problem.hidden_test_count)
        } else {
            String::new()
        };
        [
            problem.id,
            problem.title,
            Kind::name_of(problem.kind) + if problem.personal { ", personal" } else { "" },
            format!("{}{hidden}", problem.test_count),
            problem.effective_points.to_string(),
            problem.effective_max_tries.map_or("any".to_owned(), |most| most.to_string()),
            limits,
            Feedback::name_of(problem.feedback),
            problem.revision.to_string(),
        ]
    };
    table(
        ["problem", "title", "kind", "tests", "points", "tries", "limits", "feedback", "revision"],
        problems.into_iter().map(row),
    )
}

fn tests(reply: v1::ListTestsResponse) -> String {
    let describe = |test: v1::Test| {
        let answer =
            if test.answer.is_empty() { String::new() } else { format!("answer:\n{}\n", test.answer) };
        format!(
            "test {} ({})\n{}\n{answer}",
            test.number,
            TestVisibility::name_of(test.visibility),
            harmless(test.input.trim_end())
        )
    };
    reply.tests.into_iter().map(describe).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn save_tests(tests: &[v1::Test], folder: &std::path::Path) -> Result<()> {
    let mut files = BTreeMap::new();
    for test in tests {
        files.insert(folder.join(format!("{}.in", test.number)), test.input.clone());
        if !test.answer.is_empty() {
            files.insert(folder.join(format!("{}.ans", test.number)), format!("{}\n", test.answer));
        }
    }
    // Another problem's inputs would pass for this one's, and somebody's own answers would be lost.
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_in_the_way = match files.get(&path) {
            Some(text) => fs::read(&path).is_ok_and(|old| old != text.as_bytes()),
            None => path.extension().is_some_and(|extension| extension == "in"),
        };
        if is_in_the_way {
            return Err(bad_file(&path, "is there already and is not of these tests; use an empty folder"));
        }
    }
    let write = || {
        fs::create_dir_all(folder)
            .and_then(|()| files.iter().try_for_each(|(path, text)| fs::write(path, text)))
    };
    write().with_context(|| format!("cannot write to {}", folder.display()))?;
    note(format!("Wrote {} tests to {}", tests.len(), folder.display()));
    Ok(())
}

pub(super) async fn run(Args { action }: Args, client: &Client, style: Style) -> Result<()> {
    match action {
        Action::Create { one, kind, personal, settings, tests } => {
            let mut problem = v1::Problem {
                kind: kind.number(),
                personal,
                groups: tests.groups.clone(),
                ..settings.on_wire(one.problem)?
            };
            if let ([path], "") = (&tests.paths[..], problem.statement.as_str()) {
                problem.statement = folder::read_statement(path)?;
            }
            let request = v1::CreateProblemRequest {
                contest_id: one.contest,
                problem: Some(problem),
                tests: tests.read(kind.into())?,
            };
            style.show(client.call(request).await?, |reply| problems(reply.problem))
        }
        Action::List { contest } => style.show(
            client.list(v1::ListProblemsRequest { contest_id: contest, ..Default::default() }).await?,
            |reply| problems(reply.problems),
        ),
        Action::Show(one) => style.show(
            v1::GetProblemResponse { problem: Some(client.problem(&one.contest, &one.problem).await?) },
            |reply| {
                let statement =
                    reply.problem.as_ref().map(|problem| harmless(&problem.statement)).unwrap_or_default();
                format!("{}\n\n{statement}", problems(reply.problem)).trim_end().to_owned()
            },
        ),
        Action::Tests { one, out, participant } => {
            let participant_id = participant.unwrap_or_default();
            let all = client.problem(&one.contest, &one.problem).await?.test_count as usize;
            let reply = client
                .list(v1::ListTestsRequest {
                    contest_id: one.contest,
                    problem_id: one.problem,
                    participant_id,
                    ..Default::default()
                })
                .await?;
            if reply.tests.len() < all {
                note(format!("{} of the {all} tests are hidden from you.", all - reply.tests.len()));
            }
            match out {
                Some(folder) => save_tests(&reply.tests, &folder),
                None => style.show(reply, tests),
            }
        }
        Action::Update { one, settings } => {
            let update_mask = mask([
                ("title", settings.title.is_some()),
                ("statement", settings.statement.is_some()),
                ("points", settings.points.is_some()),
                ("time_limit_ms", settings.time_limit_ms.is_some()),
                ("memory_limit_mb", settings.memory_limit_mb.is_some()),
                ("max_tries", settings.max_tries.is_some()),
                ("feedback", settings.feedback.is_some()),
            ])?;
            let request = v1::UpdateProblemRequest {
                contest_id: one.contest,
                problem: Some(settings.on_wire(one.problem)?),
                update_mask,
            };
            style.show(client.call(request).await?, |reply| problems(reply.problem))
        }
        Action::ReplaceTests { one, tests } => {
            let old = client.problem(&one.contest, &one.problem).await?;
            let kind =
                decode_enum("kind", old.kind).and_then(|kind| required("kind", kind)).map_err(bad_input)?;
            let request = v1::ReplaceTestsRequest {
                contest_id: one.contest,
                problem_id: one.problem,
                tests: tests.read(kind)?,
                groups: tests.groups,
            };
            style.show(client.call(request).await?, |reply| problems(reply.problem))
        }
        Action::Delete(One { contest, problem }) => {
            let reply = client
                .call(v1::DeleteProblemRequest { contest_id: contest, problem_id: problem.clone() })
                .await?;
            style.show(reply, |_| format!("Deleted {problem}."))
        }
        Action::Copies(one) => {
            let reply = client
                .list(v1::ListCopiedAnswersRequest {
                    contest_id: one.contest,
                    problem_id: one.problem,
                    ..Default::default()
                })
                .await?;
            let row = |copy: v1::CopiedAnswer| {
                [copy.submission_id.to_string(), copy.participant_id, copy.test.to_string(), copy.owner_id]
            };
            style.show(reply, |reply| {
                table(
                    ["submission", "sent by", "test", "solves the puzzle of"],
                    reply.copied_answers.into_iter().map(row),
                )
            })
        }
    }
}
