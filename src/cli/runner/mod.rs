//! The `runner` command: judges a server's programs in a sandbox on this machine, until a signal stops it.

pub(super) mod attached;
mod options;

use anyhow::{Result, bail, ensure};

pub(super) use self::options::RunnerOptions;
use super::terminal::{
    failure::bad_input,
    logging::start_logging,
    output::{self, Style, table},
    process,
};
use crate::{
    client::Client,
    contest::RunnerName,
    runner::{Toolchains, Unproved, Worker},
};

#[derive(clap::Args)]
#[command(after_help = "It needs Linux, bubblewrap and a runner's or the admin's token.")]
pub(super) struct Args {
    /// What the jury sees it as [default: this machine's name]
    #[arg(long)]
    name: Option<String>,
    /// Only test the sandbox and the languages; this needs no server
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    options: RunnerOptions,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    if args.check {
        return check(&args.options, style).await;
    }
    let name = match &args.name {
        Some(name) => RunnerName::parse("--name", name).map_err(bad_input)?,
        None => machine_name()?,
    };
    start_logging(style);
    let stop_signal = process::stop_signal()?;
    tokio::select! {
        () = stop_signal => Ok(()),
        outcome = work(&args.options, &name, client) => outcome,
    }
}

/// Runs jobs, and returns only if the runner cannot work.
async fn work(options: &RunnerOptions, name: &RunnerName, client: &Client) -> Result<()> {
    let (toolchains, unproved) = Toolchains::prove(options.languages()?).await?;
    for Unproved { language, cause } in unproved {
        tracing::warn!("this runner does not take {language}: {cause}");
    }
    if toolchains.names().is_empty() {
        bail!("no language works here; install a compiler, such as gcc");
    }
    Err(Worker::new(client, toolchains, name, options.job_slots()).work().await.into())
}

/// Returns the host name, or "runner" if that is not a valid runner name.
pub(super) fn machine_name() -> Result<RunnerName> {
    let name = RunnerName::parse("name", &gethostname::gethostname().to_string_lossy());
    Ok(name.or_else(|_| RunnerName::parse("name", "runner"))?)
}

#[derive(serde::Serialize)]
struct CheckedLanguage {
    language: String,
    works: bool,
    cause: Option<String>,
}

async fn check(options: &RunnerOptions, style: Style) -> Result<()> {
    let (toolchains, unproved) = Toolchains::prove(options.languages()?).await?;
    let mut checked = Vec::new();
    for language in toolchains.names() {
        checked.push(CheckedLanguage { language, works: true, cause: None });
    }
    for Unproved { language, cause } in unproved {
        checked.push(CheckedLanguage { language: language.to_string(), works: false, cause: Some(cause) });
    }
    match style {
        Style::Json => output::json(&checked)?,
        Style::Text => {
            let rows = checked.into_iter().map(|one| [one.language, one.cause.unwrap_or("works".to_owned())]);
            output::line(format!("The sandbox works.\n\n{}", table(["language", "state"], rows)))?;
        }
    }
    ensure!(!toolchains.names().is_empty(), "no language works here");
    Ok(())
}
