//! Starts and stops a server: gRPC, gRPC-Web and the pages, on one port over one SQLite file.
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
mod bodies;
mod call_kind;
mod coalesce;
mod config;
mod connections;
mod cors;
mod error;
mod health;
mod intake;
mod peers;
mod routes;
mod services;
mod tls;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

pub use self::{
    config::Config,
    error::{Error, ErrorKind},
};
pub use crate::judge::Clock;
use crate::{
    judge::{Judge, Settings, read_clock},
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

/// A commit is several steps, and on the shared runtime each would wait its turn behind the calls.
async fn on_own_thread(work: impl Future<Output = ()> + Send + 'static) -> std::io::Result<()> {
    let (done, ended) = tokio::sync::oneshot::channel();
    std::thread::Builder::new().name("writer".to_owned()).spawn(move || {
        _ = done.send(
            tokio::runtime::Builder::new_current_thread()
                .enable_time()
                .build()
                .map(|runtime| runtime.block_on(work)),
        );
    })?;
    ended.await.map_err(|_| std::io::Error::other("it panicked"))?
}

impl Server {
    /// Opens or creates the database and starts serving, on the current Tokio runtime.
    pub async fn start(config: Config) -> Result<Self, Error> {
        // The database comes last, so that any other fault leaves it untouched.
        let tls =
            config.tls.as_ref().map(|(certificate, key)| tls::acceptor(certificate, key)).transpose()?;
        let cors = cors::layer(&config.allowed_origins)?;
        let stated_token = config.admin_token.as_deref().map(admin_token::checked).transpose()?;
        let (listener, address) = connections::listen(&config.address)
            .await
            .map_err(|error| Error::listen(&config.address, &error))?;
        let reset_time = config.resets_clock.then(|| read_clock(&*config.clock));
        let opened = store::open(&config.database, reset_time)
            .await
            .map_err(|error| Error::database(&config.database, &error))?;
        let (admin_token, admin_token_file) = match stated_token {
            Some(token) => (token, None),
            None => admin_token::from_file(&config.database).map(|(token, file)| (token, Some(file)))?,
        };
        if tls.is_none() && !address.ip().is_loopback() {
            tracing::warn!(%address, "listening beyond loopback without TLS: tokens cross the network in the clear");
        }

        let (stopping, drained) = (CancellationToken::new(), CancellationToken::new());
        let Config { checker_access, submissions_per_second, clock, .. } = config;
        let (judge, writer) = Judge::new(
            opened,
            Settings {
                admin_token,
                checker_access,
                submissions_per_second,
                clock,
                stopping: stopping.clone(),
            },
        );
        let (health_service, keep_health) = health::report(writer.health(), stopping.clone()).await;
        let judge = Arc::new(judge);
        let routes =
            routes::Routes::new(judge.clone(), services::Services::new(judge, health_service)?, cors);
        let (stop, stop_writer) = (stopping.clone(), drained.clone());
        let task = tokio::spawn(async move {
            let writer = async {
                // If the writer dies, the state may be behind the disk, so nothing more is served.
                let ended = on_own_thread(writer.run(drained)).await;
                stop.cancel();
                ended.map_err(|error| Error::failed(format!("its writer failed: {error}")))
            };
            let serve = async {
                connections::serve(listener, tls, routes, &stop).await;
                stop_writer.cancel();
            };
            tokio::join!(writer, serve, keep_health).0
        });
        Ok(Self { address, admin_token_file, stopping: stopping.drop_guard(), task })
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
