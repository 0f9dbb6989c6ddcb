//! The log of a command that keeps running, on standard error.

use std::io::{self, IsTerminal};

use tracing_subscriber::EnvFilter;

use super::output::Style;

pub(crate) fn start_logging(style: Style) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,sudoku_judge=info".into());
    // A log that cannot be written, as on a full disk, must not stop the command.
    let logs =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).log_internal_errors(false);
    match style {
        Style::Json => logs.json().init(),
        Style::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
    }
}
