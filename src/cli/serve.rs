use std::{io::IsTerminal, num::NonZeroU32, path::PathBuf};

use anyhow::Result;
use tracing_subscriber::EnvFilter;

use super::{
    failure::bad_input,
    output::{Style, note},
};
use crate::{
    limits::DEFAULT_SUBMISSIONS_PER_SECOND,
    server::{self, Config, Server},
};

const ADMIN_TOKEN: &str = "SUDOKU_JUDGE_ADMIN_TOKEN";

#[derive(clap::Args)]
#[command(
    after_help = "The admin's token is SUDOKU_JUDGE_ADMIN_TOKEN, or else the one in FILE.admin-token, which the first start \
                        writes. RUST_LOG sets what is logged, and --json logs JSON lines."
)]
pub(super) struct Args {
    /// The database, which is created if need be
    #[arg(long, default_value = "judge.db", value_name = "FILE")]
    db: PathBuf,
    /// Where to listen; port 0 takes any free one
    #[arg(long, default_value = Config::DEFAULT_ADDRESS, value_name = "ADDR")]
    listen: String,
    /// Let anyone use the checkers, unrecorded; they would answer a contest's problems
    #[arg(long)]
    open_checker: bool,
    /// Submissions a second that each contestant may make
    #[arg(long, default_value_t = DEFAULT_SUBMISSIONS_PER_SECOND, value_name = "N")]
    submission_rate: NonZeroU32,
    /// Serve TLS with the certificate chain in this PEM file
    #[arg(long, requires = "tls_key", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in a PEM file
    #[arg(long, requires = "tls_cert", value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Let pages of this origin, or of any for *, make gRPC-Web calls; repeat it for several
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Start from the system's time even if the database has seen a later one; for one start, after a
    /// clock that was far ahead
    #[arg(long)]
    reset_clock: bool,
}

pub(super) fn run(args: Args, style: Style) -> Result<()> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,sudoku_judge=info".into());
    // A log that cannot be written, as on a full disk, must not stop the server.
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    if style == Style::Json {
        logs.json().init()
    } else {
        logs.with_ansi(std::io::stderr().is_terminal()).init()
    }

    let mut config = Config::new(&args.db).listen(args.listen).submission_rate(args.submission_rate);
    config = args.allow_origin.into_iter().fold(config, Config::allow_origin);
    if let Some(token) = std::env::var_os(ADMIN_TOKEN) {
        config = config.admin_token(token.to_string_lossy());
    }
    if args.open_checker {
        config = config.open_checker();
    }
    if args.reset_clock {
        config = config.reset_clock();
    }
    let scheme = if args.tls_cert.is_some() { "https" } else { "http" };
    if let Some((certificate, key)) = args.tls_cert.zip(args.tls_key) {
        config = config.tls(certificate, key);
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(async {
        let stop = prepare_process()?;
        let server = Server::start(config).await.map_err(|error| match error.kind() {
            server::ErrorKind::Config => bad_input(error),
            _ => error.into(),
        })?;
        let address = server.address();
        tracing::info!(database = %args.db.display(), "listening on {scheme}://{address}");
        if style == Style::Text {
            let token = server.admin_token_file().map_or(format!("${ADMIN_TOKEN}"), |file| format!("$(cat {})", quoted(&file.to_string_lossy())));
            let plain = if scheme == "http" { " -plaintext" } else { "" };
            note(format!("Try it as the admin:\n  grpcurl{plain} -H \"authorization: Bearer {token}\" {address} sudoku_judge.v1.ContestService/WhoAmI"));
        }
        server.run_until(stop).await?;
        tracing::info!("stopped");
        Ok(())
    });
    // A long search whose caller has gone must not hold up the exit.
    runtime.shutdown_background();
    served
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Fits the process for serving, and gives the signal to stop.
#[cfg(unix)]
pub(super) fn prepare_process() -> std::io::Result<impl Future<Output = ()>> {
    use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
    use tokio::signal::unix::{SignalKind, signal};

    // The usual soft limit of 1,024 files is fewer than a large contest has connections.
    let files = getrlimit(Resource::Nofile);
    _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    // Once it is handled, a write past a file-size limit fails instead of killing the process.
    drop(signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn prepare_process() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
