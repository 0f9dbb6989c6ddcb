//! The settings of a server.

use std::{net::IpAddr, num::NonZeroU32, path::PathBuf, sync::Arc};

use super::transport::{TlsFiles, TrustedProxies};
use crate::{
    judge::{CheckerAccess, Clock, SystemClock, Token},
    limits::{DEFAULT_CONTESTANT_STORAGE_MB, DEFAULT_SUBMISSIONS_PER_SECOND},
};

/// How a server is to run.
#[must_use]
pub struct Config {
    pub(super) database: PathBuf,
    pub(super) address: String,
    pub(super) admin_token: Option<String>,
    pub(crate) admin_link_code: Option<Token>,
    pub(super) checker_access: CheckerAccess,
    pub(super) submissions_per_second: NonZeroU32,
    pub(super) contestant_storage_mb: NonZeroU32,
    pub(super) tls: Option<TlsFiles>,
    pub(super) allowed_origins: Vec<String>,
    pub(super) embedding_origins: Vec<String>,
    pub(super) trusted_proxies: TrustedProxies,
    pub(super) clock: Arc<dyn Clock>,
    pub(super) resets_clock: bool,
}

/// Leaves the admin's token out, so that it cannot slip into a log.
impl std::fmt::Debug for Config {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Config")
            .field("database", &self.database)
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}

impl Config {
    pub(crate) const DEFAULT_ADDRESS: &str = "127.0.0.1:50051";

    /// Serves this database file, which is created if need be, on 127.0.0.1:50051.
    pub fn new(database: impl Into<PathBuf>) -> Self {
        Self {
            database: database.into(),
            address: Self::DEFAULT_ADDRESS.to_owned(),
            admin_token: None,
            admin_link_code: None,
            checker_access: CheckerAccess::Jury,
            submissions_per_second: DEFAULT_SUBMISSIONS_PER_SECOND,
            contestant_storage_mb: DEFAULT_CONTESTANT_STORAGE_MB,
            tls: None,
            allowed_origins: Vec::new(),
            embedding_origins: Vec::new(),
            trusted_proxies: TrustedProxies::default(),
            clock: Arc::new(SystemClock),
            resets_clock: false,
        }
    }

    /// Listens on `HOST:PORT`. Port 0 takes any free one.
    pub fn listen(self, address: impl Into<String>) -> Self {
        Self { address: address.into(), ..self }
    }

    /// Sets the admin's token. Without it, one is kept in a file beside the database.
    pub fn admin_token(self, token: impl Into<String>) -> Self {
        Self { admin_token: Some(token.into()), ..self }
    }

    /// Lets anyone use the checkers. Only the checks of admins and runners are recorded.
    pub fn open_checker(self) -> Self {
        Self { checker_access: CheckerAccess::Open, ..self }
    }

    /// Sets how many submissions a second each contestant may make.
    pub fn submission_rate(self, per_second: NonZeroU32) -> Self {
        Self { submissions_per_second: per_second, ..self }
    }

    /// Sets how many MiB each contestant's own submissions may take. A contest with large tests allows more.
    pub fn contestant_storage_mb(self, megabytes: NonZeroU32) -> Self {
        Self { contestant_storage_mb: megabytes, ..self }
    }

    /// Accepts only TLS connections. The certificate chain and its private key are PEM files.
    pub fn tls(self, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self { tls: Some(TlsFiles { certificate: certificate.into(), key: key.into() }), ..self }
    }

    /// Lets web pages from this origin call the API. `*` stands for every origin.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.allowed_origins.push(origin.into());
        self
    }

    /// Lets web pages from this origin show a leaderboard or a series in a frame. `*` stands for every origin.
    pub fn embed_origin(mut self, origin: impl Into<String>) -> Self {
        self.embedding_origins.push(origin.into());
        self
    }

    /// Takes a client's address from the `X-Forwarded-For` header of the requests that this proxy passes on.
    pub fn trusted_proxy(mut self, proxy: IpAddr) -> Self {
        self.trusted_proxies.add(proxy);
        self
    }

    /// Takes the time from `clock`.
    pub fn clock(self, clock: Arc<dyn Clock>) -> Self {
        Self { clock, ..self }
    }

    /// Starts from the clock's time even if the database has seen a later one. Use it to recover after
    /// a run with a clock that was far ahead. It may reopen a contest that had ended.
    pub fn reset_clock(self) -> Self {
        Self { resets_clock: true, ..self }
    }
}
