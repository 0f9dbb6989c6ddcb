//! Gives a command the flags that name a server, and a client of that server.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    cli::terminal::{input::read_bytes, output::Style},
    client::Client,
    limits::MAX_REQUEST_BYTES,
};

/// A command's own arguments, followed by those that every remote command takes.
#[derive(clap::Args)]
pub(crate) struct Remote<A: clap::Args> {
    #[command(flatten)]
    pub args: A,
    /// The server, as http://HOST:PORT or https://HOST:PORT
    #[arg(
        long,
        global = true,
        env = "SUDOKU_JUDGE_SERVER",
        default_value = "http://127.0.0.1:50051",
        value_name = "URL",
        help_heading = "Server"
    )]
    server: String,
    /// Your token
    #[arg(
        long,
        global = true,
        env = "SUDOKU_JUDGE_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true,
        help_heading = "Server"
    )]
    token: Option<String>,
    /// A PEM file with the certificate authority to trust, instead of the system's
    #[arg(long, global = true, env = "SUDOKU_JUDGE_CA", value_name = "FILE", help_heading = "Server")]
    ca: Option<PathBuf>,
}

impl<A: clap::Args> Remote<A> {
    /// Runs `command` with a client. The client connects lazily, so a command that makes no call needs no server.
    pub fn run(self, style: Style, command: impl AsyncFnOnce(A, &Client, Style) -> Result<()>) -> Result<()> {
        let mut builder = Client::builder(self.server);
        if let Some(token) = self.token
            && !token.trim().is_empty()
        {
            builder = builder.token(token);
        }
        if let Some(path) = self.ca {
            builder = builder.certificate_authority(read_bytes(&path, MAX_REQUEST_BYTES)?);
        }
        // `submit --run` blocks this thread while a program runs, so signals need a worker thread.
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        runtime.block_on(async {
            let client = builder.build()?;
            command(self.args, &client, style).await
        })
    }
}
