//! The `demo` command: plays the example contest on a real server, through the real client.

mod answers;
mod endless;
mod example_contest;
mod programs;
mod script;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};

use self::example_contest::ExampleContest;
use super::{
    serve::temporary::TemporaryServer,
    terminal::{
        output::{Style, note},
        process,
    },
};
use crate::contest::Moment;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Keep the contest playing, to watch and join in a browser, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// Where to listen [default: any free port on 127.0.0.1]
    #[arg(long, value_name = "ADDR", default_value = TemporaryServer::ANY_LOOPBACK_PORT, hide_default_value = true)]
    listen: String,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    tokio::runtime::Runtime::new()?.block_on(serve_and_play(args, style))
}

async fn serve_and_play(args: &Args, style: Style) -> Result<()> {
    let server = TemporaryServer::start(&args.listen).await?;
    note(format!("Serving a temporary database at {}\n", server.url));

    // The contest starts in the past, so that the whole script can be submitted without waiting.
    let start = Moment::from(Timestamp::now() - SignedDuration::from_mins(script::LENGTH_IN_MINUTES));
    let example =
        ExampleContest::create(server.admin.clone(), server.folder().join("contest"), start).await?;
    let runner = programs::make_runner(&server.admin).await;

    let mut outcome = script::play(&example, start, runner.as_ref().ok(), style).await;
    if let Err(cause) = &runner {
        note(format!("\nNo program was judged: {cause:#}"));
    }
    if args.serve && outcome.is_ok() {
        process::prepare_for_serving()?;
        let stop_signal = process::stop_signal()?;
        let play_on = async {
            match &runner {
                Ok(runner) => runner.work_during(endless::play(&example, &server.url)).await?,
                Err(_) => endless::play(&example, &server.url).await,
            }
        };
        outcome = tokio::select! {
            () = stop_signal => Ok(()),
            ended = play_on => ended,
        };
    }
    server.stop().await?;
    outcome
}
