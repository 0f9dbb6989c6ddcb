//! Runs the judge's writer on a thread of its own.
//!
//! A commit takes several steps. On the shared runtime, each of them would wait behind all the calls
//! that are ready to run.

use std::{io, thread};

use tokio::{runtime, sync::oneshot};
use tokio_util::sync::CancellationToken;

use crate::judge::Writer;

/// Waits until the writer has ended, which `stop` asks it to do. Fails if it could not start, or panicked.
pub(super) async fn run(writer: Writer, stop: CancellationToken) -> io::Result<()> {
    let (sender, receiver) = oneshot::channel();
    thread::Builder::new().name("writer".to_owned()).spawn(move || {
        _ = sender.send(run_on_this_thread(writer, stop));
    })?;
    // A panic drops the sender before it has sent anything.
    receiver.await.map_err(|_| io::Error::other("it panicked"))?
}

fn run_on_this_thread(writer: Writer, stop: CancellationToken) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().enable_time().build()?;
    runtime.block_on(writer.run(stop));
    Ok(())
}
