//! What every command that talks to a server has in common.

use std::path::PathBuf;

use anyhow::Result;

use super::{input::read_whole, output::Style};
use crate::{client::Client, limits::MAX_REQUEST_BYTES, wire::v1};

#[derive(clap::Args)]
pub(super) struct Remote<A: clap::Args> {
    #[command(flatten)]
    args: A,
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
    pub fn run(self, style: Style, command: impl AsyncFnOnce(A, &Client, Style) -> Result<()>) -> Result<()> {
        let mut builder = Client::builder(self.server);
        if let Some(token) = self.token.filter(|token| !token.trim().is_empty()) {
            builder = builder.token(token);
        }
        if let Some(path) = self.ca {
            builder = builder.certificate_authority(read_whole(&path, MAX_REQUEST_BYTES)?);
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        runtime.block_on(async { command(self.args, &builder.build()?, style).await })
    }
}

impl Client {
    pub(super) async fn contest(&self, id: &str) -> Result<v1::Contest> {
        Ok(self.call(v1::GetContestRequest { contest_id: id.to_owned() }).await?.contest.unwrap_or_default())
    }

    pub(super) async fn problem(&self, contest: &str, id: &str) -> Result<v1::Problem> {
        let request = v1::GetProblemRequest { contest_id: contest.to_owned(), problem_id: id.to_owned() };
        Ok(self.call(request).await?.problem.unwrap_or_default())
    }
}
