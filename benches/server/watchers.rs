//! Leaderboard watchers, as a load beside the calls that are timed.

use tokio::task::JoinSet;
use tonic::Streaming;

use crate::support::{api::unread, *};

/// Opens a watcher for each caller. They do not decode the rows, because real watchers would do that on
/// machines of their own.
pub async fn open(
    callers: impl Iterator<Item = Api>,
    request: &v1::WatchLeaderboardRequest,
) -> Vec<Streaming<()>> {
    let mut watchers = Vec::new();
    for api in callers {
        watchers.push(unread(&api, "WatchLeaderboard", request.clone()).await.unwrap());
    }
    watchers
}

/// Opens a watcher for each caller, and starts a task for each that reads all its updates.
pub async fn open_and_read(
    callers: impl Iterator<Item = Api>,
    request: &v1::WatchLeaderboardRequest,
) -> JoinSet<()> {
    open(callers, request).await.into_iter().map(read_to_end).collect()
}

async fn read_to_end(mut updates: Streaming<()>) {
    while updates.message().await.unwrap().is_some() {}
}
