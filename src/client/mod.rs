//! A typed client for contestants' programs and runners. It retries every call that is safe to repeat.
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

// The public calls are in `problem_tests`, `submission`, `programs`, `grade`, `events` and `leaderboard`. Each has its
// own types, so that the protobuf messages can gain fields without breaking a program that uses this crate.

mod builder;
mod chunks;
mod error;
mod events;
mod grade;
mod leaderboard;
mod problem_tests;
mod programs;
mod proxy;
mod retry;
mod rpc;
mod status;
mod submission;
mod trust;
mod verdict;

use std::time::Duration;

use futures_util::TryFutureExt;
use tonic::{
    Request, Status, Streaming,
    client::Grpc,
    metadata::{Ascii, MetadataValue},
    transport::Channel,
};
use tonic_prost::ProstCodec;

pub(crate) use self::chunks::ChunkCache;
use self::proxy::GrpcOnly;
pub use self::{
    builder::Builder,
    error::{Error, ErrorKind},
    events::{Event, Events},
    leaderboard::Standing,
    problem_tests::Test,
    programs::{SampleRun, Trial},
    submission::{Graded, Run, Submission, Usage},
    verdict::Verdict,
};
pub(crate) use self::{
    rpc::{Listing, Repeat, Rpc},
    submission::fresh_request_id,
};

/// How many times a listing restarts, because its items have changed, before it fails.
const MAX_LISTING_RESTARTS: usize = 5;

/// A connection to a judge. Clones share it.
#[derive(Clone)]
pub struct Client {
    channel: Channel,
    authorization: Option<MetadataValue<Ascii>>,
    submission_retry_time: Duration,
    /// Shorter than for submissions, because other calls lose nothing by failing soon.
    other_retry_time: Duration,
    /// The server's URL, for error messages.
    server: String,
}

/// Leaves the token out, so that it cannot slip into a log.
impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Client").field("server", &self.server).finish_non_exhaustive()
    }
}

impl Client {
    /// Starts building a client of the server at `http://HOST:PORT` or `https://HOST:PORT`.
    pub fn builder(server: impl Into<String>) -> Builder {
        Builder::new(server.into())
    }

    pub(crate) fn server(&self) -> &str {
        &self.server
    }

    /// Returns a copy of this client that retries every call for as long as it would retry a submission.
    pub(crate) fn with_full_patience(&self) -> Self {
        Self { other_retry_time: self.submission_retry_time, ..self.clone() }
    }

    /// Returns a copy of this client with another token, or `None` if the token is not a valid header value.
    pub(crate) fn with_token(&self, token: &str) -> Option<Self> {
        Some(Self { authorization: Some(format!("Bearer {token}").parse().ok()?), ..self.clone() })
    }

    /// Makes a call that has one reply.
    pub(crate) async fn call<R: Rpc>(&self, message: R) -> Result<R::Reply, Error> {
        let attempt = || async {
            let mut grpc = self.ready_channel().await?;
            let reply = grpc.unary(self.request(message.clone()), R::path(), ProstCodec::default()).await?;
            Ok(reply.into_inner())
        };
        self.with_retries(R::REPEAT, attempt).await
    }

    /// Opens a call that has a stream of replies. Only the opening is retried; a stream that breaks later gives an error.
    pub(crate) async fn stream<R: Rpc>(&self, message: R) -> Result<Replies<R::Reply>, Error> {
        let attempt = || async {
            let mut grpc = self.ready_channel().await?;
            let request = self.request(message.clone());
            let reply = grpc.server_streaming(request, R::path(), ProstCodec::default()).await?;
            Ok(reply.into_inner())
        };
        let stream = self.with_retries(R::REPEAT, attempt).await?;
        Ok(Replies { stream, server: self.server.clone() })
    }

    /// Reads every page of a listing into one reply, and restarts if the items change between pages.
    pub(crate) async fn list<R: Listing>(&self, request: R) -> Result<R::Reply, Error> {
        let mut restarts = 0;
        loop {
            let first_page = self.call(request.clone().page(String::new())).await?;
            match self.append_later_pages(request.clone(), first_page).await {
                Err(error) if error.kind() == ErrorKind::Changed && restarts < MAX_LISTING_RESTARTS => {
                    restarts += 1;
                }
                result => return result,
            }
        }
    }

    async fn append_later_pages<R: Listing>(
        &self,
        request: R,
        mut reply: R::Reply,
    ) -> Result<R::Reply, Error> {
        while let Some(page_token) = R::take_token(&mut reply) {
            let page = self.call(request.clone().page(page_token)).await?;
            R::append(&mut reply, page);
        }
        Ok(reply)
    }

    async fn with_retries<T, F>(&self, repeat: Repeat, attempt: impl Fn() -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, Status>>,
    {
        let retry_time = match repeat {
            Repeat::ByRequestId => self.submission_retry_time,
            Repeat::Harmless | Repeat::Unsafe => self.other_retry_time,
        };
        let attempt = || attempt().map_err(|status| status::to_error(&status, &self.server));
        retry::with_backoff(repeat, retry_time, attempt).await
    }

    async fn ready_channel(&self) -> Result<Grpc<GrpcOnly>, Status> {
        let mut grpc = Grpc::new(GrpcOnly(self.channel.clone()));
        grpc.ready().await?;
        Ok(grpc)
    }

    fn request<R>(&self, message: R) -> Request<R> {
        let mut request = Request::new(message);
        if let Some(authorization) = &self.authorization {
            request.metadata_mut().insert("authorization", authorization.clone());
        }
        request
    }
}

/// The messages of a streaming call.
pub(crate) struct Replies<T> {
    stream: Streaming<T>,
    server: String,
}

impl<T> Replies<T> {
    pub async fn next(&mut self) -> Result<Option<T>, Error> {
        self.stream.message().await.map_err(|status| status::to_error(&status, &self.server))
    }
}
