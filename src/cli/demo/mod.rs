//! The `demo` command: plays the example contest on a real server, through the real client.

mod answers;
mod endless;
mod example_contest;
mod script;

use std::path::Path;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};

use self::example_contest::ExampleContest;
use super::{
    serve::process,
    terminal::output::{Style, note},
};
use crate::{
    client::Client,
    contest::Moment,
    judge::Token,
    server::{Config, Server},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Keep the contest playing, to watch and join in a browser, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// Where to listen [default: any free port on 127.0.0.1]
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", hide_default_value = true)]
    listen: String,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    let scratch_folder = tempfile::tempdir()?;
    let runtime = tokio::runtime::Runtime::new()?;
    runtime.block_on(serve_and_play(args, scratch_folder.path(), style))
}

async fn serve_and_play(args: &Args, scratch_folder: &Path, style: Style) -> Result<()> {
    let admin_token = Token::random()?.reveal();
    let config = Config::new(scratch_folder.join("demo.db")).listen(&args.listen).admin_token(&admin_token);
    let server = Server::start(config).await?;
    let url = format!("http://{}", server.address());
    note(format!("Serving a temporary database at {url}\n"));

    // The contest starts in the past, so that the whole script can be submitted without waiting.
    let start = Moment::from(Timestamp::now() - SignedDuration::from_mins(script::LENGTH_IN_MINUTES));
    let admin = Client::builder(&url).token(admin_token).build()?;
    let example = ExampleContest::create(admin, &scratch_folder.join("contest"), start).await?;

    let mut outcome = script::play(&example, start, style).await;
    if args.serve && outcome.is_ok() {
        process::prepare_for_serving()?;
        let stop_signal = process::stop_signal()?;
        outcome = tokio::select! {
            () = stop_signal => Ok(()),
            ended = endless::play(&example, &url) => ended,
        };
    }
    server.stop().await?;
    outcome
}
