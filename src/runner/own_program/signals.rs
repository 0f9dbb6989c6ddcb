//! The signals that would end this process while a program is running.

use std::io::{self, IsTerminal};

use tokio::signal::unix::{SignalKind, signal};

/// The exit status that a shell reports for a program that this signal has ended.
pub(super) fn exit_status_for_signal(signal_number: i32) -> i32 {
    128 + signal_number
}

/// From this call on, a fatal signal calls `handler` with its number instead of ending the process. Needs a Tokio runtime.
pub(super) fn on_fatal_signal(handler: impl Fn(i32) + Clone + Send + 'static) -> io::Result<()> {
    let mut fatal_signals = vec![SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()];
    // `nohup` takes the terminal away and has the process ignore hangups. A handler would undo that.
    if io::stderr().is_terminal() {
        fatal_signals.push(SignalKind::hangup());
    }
    for kind in fatal_signals {
        let mut arrivals = signal(kind)?;
        let handler = handler.clone();
        tokio::spawn(async move {
            if arrivals.recv().await.is_some() {
                handler(kind.as_raw_value());
            }
        });
    }
    Ok(())
}
