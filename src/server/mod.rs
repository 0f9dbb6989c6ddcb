//! Starts and stops a server: gRPC, gRPC-Web, JSON and the pages, on one port over one SQLite file.
//!
//! ```no_run
//! use sudoku_judge::server::{Config, Server};
//!
//! # async fn example() -> Result<(), sudoku_judge::server::Error> {
//! let server = Server::start(Config::new("judge.db").listen("127.0.0.1:0")).await?;
//! println!("listening on {}", server.address());
//! server.run_until(async { _ = tokio::signal::ctrl_c().await }).await
//! # }
//! ```

mod admin_token;
mod config;
mod error;
mod fairness;
mod transport;
mod writer_thread;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use self::{
    admin_token::AdminToken,
    transport::{HealthStatus, Listener, Routes, TlsFiles, cors_layer, embedders},
};
pub use self::{
    config::Config,
    error::{Error, ErrorKind},
};
pub use crate::judge::Clock;
use crate::{
    judge::{Judge, Settings, Writer, read_clock},
    store,
};

/// A running server. Dropping it begins a shutdown; [`Server::stop`] also waits for the end.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    admin_token_file: Option<PathBuf>,
    stopping: DropGuard,
    task: JoinHandle<Result<(), Error>>,
}

impl Server {
    /// Opens or creates the database and starts serving, on the current Tokio runtime.
    pub async fn start(config: Config) -> Result<Self, Error> {
        // The settings and the port are tried before the database, so that a fault in them leaves the
        // database untouched.
        let tls = config.tls.as_ref().map(TlsFiles::acceptor).transpose()?;
        let cors = cors_layer(&config.allowed_origins)?;
        let embedders = embedders(&config.embedding_origins)?;
        let configured_token = config.admin_token.as_deref().map(AdminToken::from_config).transpose()?;
        let listener = Listener::bind(&config.address, tls)
            .await
            .map_err(|error| Error::listen(&config.address, &error))?;

        let now = read_clock(&*config.clock);
        let database = store::open(&config.database, now, config.resets_clock.then_some(now))
            .await
            .map_err(|error| Error::database(&config.database, &error))?;
        let admin_token = match configured_token {
            Some(token) => token,
            None => AdminToken::from_file_beside(&config.database)?,
        };
        let address = listener.address();
        if config.tls.is_none() && !address.ip().is_loopback() {
            tracing::warn!(%address, "listening beyond loopback without TLS: tokens cross the network in the clear");
        }

        let stopping = CancellationToken::new();
        let settings = Settings {
            address,
            admin_token: admin_token.token,
            admin_link_code: config.admin_link_code,
            checker_access: config.checker_access,
            submissions_per_second: config.submissions_per_second,
            contestant_storage_mb: config.contestant_storage_mb,
            clock: config.clock,
            stopping: stopping.clone(),
        };
        let (judge, writer) = Judge::new(database, settings);
        let health = HealthStatus::serving(writer.health()).await;
        let routes = Routes::new(Arc::new(judge), &health, cors, &embedders, config.trusted_proxies)?;
        let task = tokio::spawn(run(listener, routes, writer, health, stopping.clone()));
        Ok(Self { address, admin_token_file: admin_token.file, stopping: stopping.drop_guard(), task })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The file that holds the admin's token, unless the configuration gave one.
    pub fn admin_token_file(&self) -> Option<&Path> {
        self.admin_token_file.as_deref()
    }

    /// Serves until `signal`, then finishes the calls under way and closes the database.
    pub async fn run_until(mut self, signal: impl Future<Output = ()>) -> Result<(), Error> {
        let ended = tokio::select! {
            ended = &mut self.task => ended,
            () = signal => {
                drop(self.stopping);
                self.task.await
            }
        };
        ended.map_err(Error::failed)?
    }

    /// Finishes the calls under way and closes the database.
    pub async fn stop(self) -> Result<(), Error> {
        self.run_until(async {}).await
    }
}

/// Runs the parts of a server side by side, until `stopping` is cancelled or the writer dies.
///
/// The connections end before the writer does, because the calls under way still need it.
async fn run(
    listener: Listener,
    routes: Routes,
    writer: Writer,
    health: HealthStatus,
    stopping: CancellationToken,
) -> Result<(), Error> {
    let connections_ended = CancellationToken::new();
    let write = async {
        let outcome = writer_thread::run(writer, connections_ended.clone()).await;
        // If the writer has died, the state in memory may be behind the disk, so nothing more is served.
        stopping.cancel();
        outcome
    };
    let serve = async {
        listener.serve(routes, &stopping).await;
        connections_ended.cancel();
    };
    let (outcome, (), ()) = tokio::join!(write, serve, health.follow_writer(&stopping));
    outcome.map_err(|error| Error::failed(format!("its writer failed: {error}")))
}
