//! The `question` command: asks the jury a question, answers one, or lists them.

use std::collections::HashMap;

use anyhow::Result;

use super::watching::keep_watching;
use crate::{
    cli::terminal::{
        output::{self, Style, escape_controls},
        times::local_text,
    },
    client::Client,
    wire::{to_json, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Ask the jury, as a contestant
    Ask(AskArgs),
    /// Answer a question, or replace its answer
    Answer(AnswerArgs),
    /// List the questions that you may read, with their answers
    List(ListArgs),
}

#[derive(clap::Args)]
struct AskArgs {
    /// The contest's id
    contest: String,
    /// The question
    text: String,
    /// The problem that it is about
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
}

#[derive(clap::Args)]
struct AnswerArgs {
    /// The contest's id
    contest: String,
    /// The question's id, such as ann/1
    question: String,
    /// The answer
    text: String,
    /// Show the question and the answer to all contestants, without the asker's name
    #[arg(long)]
    everybody: bool,
}

#[derive(clap::Args)]
struct ListArgs {
    /// The contest's id
    contest: String,
    /// Only this contestant's
    #[arg(long, value_name = "ID")]
    participant: Option<String>,
    /// Only those with no answer
    #[arg(long)]
    unanswered: bool,
    /// Go on showing each new question and answer; with --json, a line for each
    #[arg(long, conflicts_with_all = ["participant", "unanswered"])]
    watch: bool,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Ask(args) => ask(args, client, style).await,
        Action::Answer(args) => answer(args, client, style).await,
        Action::List(args) if args.watch => watch(args.contest, client, style).await,
        Action::List(args) => list(args, client, style).await,
    }
}

async fn ask(args: AskArgs, client: &Client, style: Style) -> Result<()> {
    let request = v1::AskQuestionRequest {
        contest_id: args.contest,
        problem_id: args.problem.unwrap_or_default(),
        text: args.text,
        ..Default::default()
    };
    style.print(client.call(request).await?, |reply| describe(&reply.clarification.unwrap_or_default()))
}

async fn answer(args: AnswerArgs, client: &Client, style: Style) -> Result<()> {
    let audience = if args.everybody { v1::Audience::Everybody } else { v1::Audience::Asker };
    let request = v1::AnswerQuestionRequest {
        contest_id: args.contest,
        clarification_id: args.question,
        text: args.text,
        audience: audience.into(),
        expected_answer: None,
    };
    style.print(client.call(request).await?, |reply| describe(&reply.clarification.unwrap_or_default()))
}

async fn list(args: ListArgs, client: &Client, style: Style) -> Result<()> {
    let request = v1::ListClarificationsRequest {
        contest_id: args.contest,
        participant_id: args.participant.unwrap_or_default(),
        unanswered: args.unanswered,
        ..Default::default()
    };
    style.print(client.list(request).await?, |reply| match &reply.clarifications[..] {
        [] => "There are no such questions.".to_owned(),
        all => all.iter().map(describe).collect::<Vec<_>>().join("\n\n"),
    })
}

async fn watch(contest_id: String, client: &Client, style: Style) -> Result<()> {
    // A reopened stream starts again from the first question, so remember what has been shown.
    let mut shown = HashMap::new();
    keep_watching(async || {
        let mut updates =
            client.stream(v1::WatchClarificationsRequest { contest_id: contest_id.clone() }).await?;
        while let Some(update) = updates.next().await? {
            let one = update.clarification.unwrap_or_default();
            if shown.insert(one.id.clone(), one.clone()).as_ref() != Some(&one) {
                output::line(match style {
                    Style::Json => serde_json::to_string(&to_json(&one)?)?,
                    Style::Text => describe(&one) + "\n",
                })?;
            }
        }
        Ok(())
    })
    .await
}

fn describe(one: &v1::Clarification) -> String {
    let mut heading = format!("{}  {}", one.id, local_text(one.ask_time));
    if !one.display_name.is_empty() {
        heading += &format!("  {}", one.display_name.replace('\n', " "));
    }
    if !one.problem_id.is_empty() {
        heading += &format!("  on {}", one.problem_id);
    }
    let by = if one.answered_by.is_empty() { String::new() } else { format!(" by {}", one.answered_by) };
    let answer = match one.audience() {
        v1::Audience::Unspecified => "No answer yet.".to_owned(),
        v1::Audience::Asker => {
            format!("Answered{by}, {}:\n{}", local_text(one.answer_time), quoted(&one.answer))
        }
        v1::Audience::Everybody => {
            format!("Answered to everybody{by}, {}:\n{}", local_text(one.answer_time), quoted(&one.answer))
        }
    };
    escape_controls(&format!("{heading}\n{}\n{answer}", quoted(&one.question)))
}

/// Marks every line as a quotation, so that a question cannot pose as the jury's answer.
fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("  > {line}")).collect::<Vec<_>>().join("\n")
}
