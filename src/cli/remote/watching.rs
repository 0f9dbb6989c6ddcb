//! Keeps a `--watch` going.

use anyhow::Result;

use crate::{
    cli::terminal::{failure::is_server_unavailable, output::note},
    limits::WATCH_INTERVAL,
};

/// Calls `follow_stream` again whenever its stream ends or the server is away, so that a restart does not end the watch.
pub(super) async fn keep_watching(mut follow_stream: impl AsyncFnMut() -> Result<()>) -> Result<()> {
    loop {
        match follow_stream().await {
            Ok(()) => {}
            Err(error) if is_server_unavailable(&error) => note(format!("{error}; trying again")),
            Err(error) => return Err(error),
        }
        tokio::time::sleep(WATCH_INTERVAL).await;
    }
}
