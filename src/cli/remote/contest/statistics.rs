//! The `contest stats` command: sums the results up by problem or by test, or lists what was solved in practice.

use anyhow::Result;

use super::text;
use crate::{
    cli::{
        remote::leaderboard::text::WITHHELD,
        terminal::{
            attribute_flags::WhereFlag,
            output::{Style, table},
        },
    },
    client::Client,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Args {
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
    /// List who has solved a problem in practice, and not in the contest (the jury)
    #[arg(long, conflicts_with = "by_test")]
    practice: bool,
    #[command(flatten)]
    only: WhereFlag,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let (contest_id, any_of) = (args.contest, args.only.filter());
    if args.by_test {
        let problem_id = args.problem.unwrap_or_default();
        let request = v1::ListTestStatisticsRequest { contest_id, problem_id, any_of, ..Default::default() };
        return style.print(client.list(request).await?, |reply| text::test_statistics_table(reply.tests));
    }
    if args.practice {
        let reply =
            client.list(v1::ListPracticeSolvesRequest { contest_id, any_of, ..Default::default() }).await?;
        let row =
            |one: v1::PracticeSolves| [one.participant_id, one.display_name, one.problem_ids.join(", ")];
        return style.print(reply, |reply| {
            table(["participant", "name", "solved in practice"], reply.contestants.into_iter().map(row))
        });
    }
    let reply = client.call(v1::GetStatisticsRequest { contest_id, unfrozen: args.unfrozen, any_of }).await?;
    style.print(reply, |reply| {
        if reply.withheld {
            format!("No figures: {WITHHELD}.")
        } else {
            text::statistics_table(reply.problems)
        }
    })
}
