//! The `problem similar` command: ranks the pairs of programs that are alike, or shows one pair side by side.

use anyhow::Result;
use itertools::Itertools;

use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, Style, note, table},
    },
    client::Client,
    format::decode_text,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// The problem's id
    problem: String,
    /// Show this pair of the list side by side, with * before the lines that both have
    #[arg(long, value_name = "N", conflicts_with = "json")]
    pair: Option<usize>,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let request =
        v1::ListSimilarProgramsRequest { contest_id: args.contest.clone(), problem_id: args.problem };
    let reply = client.call(request).await?;
    let Some(number) = args.pair else {
        note(format!(
            "Programs compared: {}. A likeness is a reason to read them, and no proof.",
            reply.program_count
        ));
        return style.print(reply, |reply| pairs_table(reply.pairs));
    };
    let pair = number.checked_sub(1).and_then(|index| reply.pairs.get(index)).cloned();
    let pair = pair.ok_or_else(|| bad_input(format!("the list has no pair {number}")))?;
    let programs = [pair.earlier, pair.later].map(Option::unwrap_or_default);
    let left = marked_lines(&programs[0], &args.contest, client).await?;
    let right = marked_lines(&programs[1], &args.contest, client).await?;
    let rows = left.into_iter().zip_longest(right).map(|both| <[String; 2]>::from(both.or_default()));
    output::line(table(programs.each_ref().map(author), rows))
}

fn author(program: &v1::SimilarProgram) -> String {
    format!("{} ({}), submission {}", program.display_name, program.participant_id, program.submission_id)
}

fn pairs_table(pairs: Vec<v1::SimilarPair>) -> String {
    let row = |(pair, number): (v1::SimilarPair, usize)| {
        let [earlier, later] = [pair.earlier, pair.later].map(|program| author(&program.unwrap_or_default()));
        [number.to_string(), format!("{}%", pair.percent), earlier, later]
    };
    table(["pair", "alike", "earlier", "later"], pairs.into_iter().zip(1..).map(row))
}

async fn marked_lines(
    program: &v1::SimilarProgram,
    contest_id: &str,
    client: &Client,
) -> Result<Vec<String>> {
    let request =
        v1::GetSubmissionRequest { contest_id: contest_id.to_owned(), submission_id: program.submission_id };
    let submission = client.call(request).await?.submission.unwrap_or_default();
    let encoding =
        submission.source_encoding.and_then(|one| encoding_rs::Encoding::for_label(one.name.as_bytes()));
    let source = decode_text(&submission.program.unwrap_or_default().source, encoding)?;
    let mark = |(line, number): (&str, u32)| {
        let is_shared = program.shared_lines.iter().any(|lines| (lines.first..=lines.last).contains(&number));
        format!("{} {}", if is_shared { '*' } else { '.' }, line.replace('\t', "    "))
    };
    Ok(source.lines().zip(1..).map(mark).collect())
}
