//! A typed client for contestants' programs and runners. It repeats every call that is safe to repeat.
//!
//! ```no_run
//! use sudoku_judge::{client::{Client, Submission}, sudoku::solve};
//!
//! # async fn example() -> Result<(), sudoku_judge::client::Error> {
//! let client = Client::builder("http://127.0.0.1:50051").token("sj_...").build()?;
//! let mut submission = Submission::new("weekly", "solve");
//! for test in client.tests("weekly", "solve").await? {
//!     if let Some(solution) = solve(&test.boards[0]).board() {
//!         submission = submission.board(test.number, solution).revision(test.revision);
//!     }
//! }
//! println!("{}", client.submit(&submission).await?.verdict);
//! # Ok(())
//! # }
//! ```

mod calls;
mod error;
mod rpc;
mod trust;
mod verdict;

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;
use tonic::{
    Request, Status, Streaming,
    client::Grpc,
    metadata::{Ascii, MetadataValue},
    transport::{Channel, ClientTlsConfig, Endpoint},
};
use tonic_prost::ProstCodec;

pub(crate) use self::{
    calls::fresh_request_id,
    rpc::{Listing, Repeat, Rpc},
};
pub use self::{
    calls::{Graded, Run, Standing, Submission, Test},
    error::{Error, ErrorKind},
    verdict::Verdict,
};
use crate::limits::{DEFAULT_RETRY_TIME, KEEPALIVE_INTERVAL};

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// The settings of a [`Client`].
#[must_use]
pub struct Builder {
    server: String,
    token: Option<String>,
    authority: Option<Vec<u8>>,
    patience: Duration,
}

/// Leaves the token out.
impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Builder").field("server", &self.server).finish_non_exhaustive()
    }
}

impl Builder {
    /// Calls with this token.
    pub fn token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    /// Trusts these PEM certificates, and not the system's, for an `https` server: its authority's, or its
    /// own if that is self-signed.
    pub fn certificate_authority(self, pem: impl Into<Vec<u8>>) -> Self {
        Self { authority: Some(pem.into()), ..self }
    }

    /// Repeats a submission for this long while the server is away or busy, and other calls for a tenth
    /// of it. The default is 30 seconds.
    pub fn retry_for(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Makes the client, which connects at its first call. It needs a Tokio runtime.
    pub fn build(self) -> Result<Client, Error> {
        let unusable = || {
            Error::setup(format!(
                "`{}` is not a server's address, such as http://127.0.0.1:50051",
                self.server
            ))
        };
        let server =
            if self.server.contains("://") { self.server.clone() } else { format!("http://{}", self.server) };
        let mut endpoint = Endpoint::from_shared(server.clone()).map_err(|_| unusable())?;
        match (endpoint.uri().scheme_str(), &self.authority) {
            (Some("https"), authority) => {
                let no_certificate = || Error::setup("the certificate authority's PEM holds no certificate");
                let trust = authority.as_ref().map(|pem| trust::Trust::new(pem).ok_or_else(no_certificate));
                let secured = match trust.transpose()? {
                    Some(trust) => endpoint.tls_config_with_verifier(ClientTlsConfig::new(), Arc::new(trust)),
                    None => endpoint.tls_config(ClientTlsConfig::new().with_native_roots()),
                };
                endpoint = secured.map_err(|error| {
                    Error::setup(format!("cannot set up TLS: {}", error::root_cause(&error)))
                })?;
            }
            (Some("http"), None) => {}
            (Some("http"), Some(_)) => {
                return Err(Error::setup("a certificate authority needs an https:// server"));
            }
            _ => return Err(unusable()),
        }
        let header = |token: String| {
            let mut value = MetadataValue::try_from(format!("Bearer {}", token.trim()))
                .ok()
                .filter(|_| token.is_ascii())?;
            value.set_sensitive(true);
            Some(value)
        };
        let authorization = self.token.map(|token| {
            header(token).ok_or_else(|| Error::setup("the token has characters that no token has"))
        });
        let channel = endpoint
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEPALIVE_INTERVAL / 3)
            .connect_lazy();
        Ok(Client {
            channel,
            authorization: authorization.transpose()?,
            patience: self.patience,
            brief_patience: self.patience / 10,
            server,
        })
    }
}

/// A connection to a judge. Clones share it.
#[derive(Clone)]
pub struct Client {
    channel: Channel,
    authorization: Option<MetadataValue<Ascii>>,
    patience: Duration,
    /// For calls other than submissions, which lose nothing by failing soon.
    brief_patience: Duration,
    server: String,
}

/// Leaves the token out.
impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Client").field("server", &self.server).finish_non_exhaustive()
    }
}

impl Client {
    /// A client of the server at `http://HOST:PORT` or `https://HOST:PORT`.
    pub fn builder(server: impl Into<String>) -> Builder {
        Builder { server: server.into(), token: None, authority: None, patience: DEFAULT_RETRY_TIME }
    }

    /// This client, waiting as long for every call as for a submission.
    pub(crate) fn with_full_patience(&self) -> Self {
        Self { brief_patience: self.patience, ..self.clone() }
    }

    async fn prepare<R>(&self, message: R) -> Result<(Grpc<Channel>, Request<R>), Status> {
        let (mut grpc, mut request) = (Grpc::new(self.channel.clone()), Request::new(message));
        grpc.ready().await.map_err(|error| Status::from_error(error.into()))?;
        self.authorization
            .iter()
            .for_each(|value| drop(request.metadata_mut().insert("authorization", value.clone())));
        Ok((grpc, request))
    }

    /// Tries `attempt` until it succeeds, fails for good, or patience runs out.
    async fn persist<T, F: Future<Output = Result<T, Status>>>(
        &self,
        repeat: Repeat,
        attempt: impl Fn() -> F,
    ) -> Result<T, Error> {
        let patience = if repeat == Repeat::ByRequestId { self.patience } else { self.brief_patience };
        let (deadline, mut backoff) = (Instant::now() + patience, FIRST_BACKOFF);
        loop {
            let error = match attempt().await {
                Ok(reply) => return Ok(reply),
                Err(status) => Error::from_status(&status, &self.server),
            };
            let pause = backoff.mul_f64(0.5 + fastrand::f64() / 2.0);
            if !error.allows(repeat) || Instant::now() + pause > deadline {
                return Err(error);
            }
            tracing::debug!(%error, ?pause, "repeating a call");
            tokio::time::sleep(pause).await;
            backoff = (backoff * 2).min(LONGEST_BACKOFF);
        }
    }

    pub(crate) async fn call<R: Rpc>(&self, message: R) -> Result<R::Reply, Error> {
        self.persist(R::REPEAT, || async {
            let (mut grpc, request) = self.prepare(message.clone()).await?;
            Ok(grpc.unary(request, R::path(), ProstCodec::default()).await?.into_inner())
        })
        .await
    }

    pub(crate) async fn stream<R: Rpc>(&self, message: R) -> Result<Replies<R::Reply>, Error> {
        let open = self.persist(R::REPEAT, || async {
            let (mut grpc, request) = self.prepare(message.clone()).await?;
            Ok(grpc.server_streaming(request, R::path(), ProstCodec::default()).await?.into_inner())
        });
        Ok(Replies(open.await?, self.server.clone()))
    }

    /// Every page of a listing, as one reply. It starts again if what it lists changes under it.
    pub(crate) async fn list<R: Listing>(&self, request: R) -> Result<R::Reply, Error> {
        let mut restarts = 0..5;
        loop {
            let mut whole = self.call(request.clone().page(String::new())).await?;
            let failure = loop {
                let Some(token) = R::take_token(&mut whole) else { return Ok(whole) };
                match self.call(request.clone().page(token)).await {
                    Ok(page) => R::append(&mut whole, page),
                    Err(error) => break error,
                }
            };
            if failure.kind() != ErrorKind::Changed || restarts.next().is_none() {
                return Err(failure);
            }
        }
    }
}

/// The messages of a streaming call.
pub(crate) struct Replies<T>(Streaming<T>, String);

impl<T> Replies<T> {
    pub async fn next(&mut self) -> Result<Option<T>, Error> {
        self.0.message().await.map_err(|status| Error::from_status(&status, &self.1))
    }
}
