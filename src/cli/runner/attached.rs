//! The runner of `serve --with-runner`. It is a child process, so no contestant's program runs under the server itself.
//!
//! The server writes one line to the child's standard input, which keeps the token out of its arguments and its
//! environment. The child exits when that pipe closes, so it does not outlive the server, even one that is killed.

use std::{
    io::{self, BufRead},
    process::{ExitCode, ExitStatus, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tokio::{io::AsyncWriteExt, process::Command};

use super::{RunnerOptions, machine_name, work};
use crate::{
    cli::terminal::{failure, logging::start_logging, output::Style, process::ADMIN_TOKEN_VARIABLE},
    client::Client,
    runner::own_binary,
};

/// The argument that starts the child. It is not for users, so clap does not know it.
const ARGUMENT: &str = "--runner-of-server";
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);

#[derive(Serialize, Deserialize)]
pub(crate) struct AttachedRunner {
    pub server_url: String,
    pub token: String,
    /// The certificate to pin, since it need not name the local address at which the runner reaches the server.
    pub server_certificate_pem: Option<Vec<u8>>,
    pub options: RunnerOptions,
    pub log_style: Style,
}

impl AttachedRunner {
    /// Starts the child, and restarts it whenever it exits. Dropping the future kills the child.
    pub async fn keep_running(self) {
        let mut pause = FIRST_PAUSE;
        loop {
            match self.run_child().await {
                Ok(status) => tracing::error!("the runner has ended ({status}), and is started again"),
                Err(error) => tracing::error!("cannot start the runner: {error:#}"),
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    async fn run_child(&self) -> Result<ExitStatus> {
        let mut command = Command::new(own_binary()?);
        command.arg(ARGUMENT).env_remove(ADMIN_TOKEN_VARIABLE).stdin(Stdio::piped()).kill_on_drop(true);
        // A separate process group keeps Ctrl-C from the child, or the server would see its runner fail.
        #[cfg(unix)]
        command.arg0("sudoku-judge").process_group(0);
        let mut child = command.spawn()?;
        let mut pipe = child.stdin.take().context("it has no standard input")?;
        pipe.write_all(format!("{}\n", serde_json::to_string(self)?).as_bytes()).await?;
        Ok(child.wait().await?)
    }

    fn work_as_child(self) -> Result<()> {
        start_logging(self.log_style);
        std::thread::spawn(|| {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(0);
        });
        let mut builder = Client::builder(self.server_url).token(self.token);
        if let Some(pem) = self.server_certificate_pem {
            builder = builder.exact_certificate(pem);
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        runtime.block_on(async { work(&self.options, &machine_name()?, &builder.build()?).await })
    }
}

/// If this process was started as a server's runner, does that work and returns the exit status.
pub(crate) fn work_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != ARGUMENT {
        return None;
    }
    let outcome = read_orders().and_then(AttachedRunner::work_as_child);
    Some(outcome.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS))
}

fn read_orders() -> Result<AttachedRunner> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
