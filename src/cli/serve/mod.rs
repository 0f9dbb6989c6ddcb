//! The `serve` command: runs the server until a signal stops it.

pub(super) mod temporary;

use std::{
    fs,
    io::{self, IsTerminal},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    path::PathBuf,
};

use anyhow::Result;
use tokio_util::task::AbortOnDropHandle;

use super::{
    runner::{RunnerOptions, attached::AttachedRunner},
    terminal::{
        failure::{bad_file, bad_input},
        logging::start_logging,
        output::{self, Style, note},
        process::{self, ADMIN_TOKEN_VARIABLE},
    },
};
use crate::{
    judge::Token,
    limits::{DEFAULT_CONTESTANT_STORAGE_MB, DEFAULT_SUBMISSIONS_PER_SECOND},
    runner::{check_sandbox, require_hidden_from_programs},
    server::{self, Config, Server},
};

#[derive(clap::Args)]
#[command(
    after_help = "The admin's token is SUDOKU_JUDGE_ADMIN_TOKEN, or else the one in FILE.admin-token, which the first start \
                        writes. RUST_LOG sets what is logged, and --json logs JSON lines.",
    mut_group("RunnerOptions", |group| group.requires("with_runner"))
)]
pub(super) struct Args {
    /// The database, which is created if need be
    #[arg(long, default_value = "judge.db", value_name = "FILE")]
    db: PathBuf,
    /// Where to listen; port 0 takes any free one
    #[arg(long, default_value = Config::DEFAULT_ADDRESS, value_name = "ADDR")]
    listen: String,
    /// Print a link that signs the admin in once, as the first start at a terminal does
    #[arg(long)]
    admin_link: bool,
    /// Let anyone use the checkers, unrecorded; they would answer a contest's problems
    #[arg(long)]
    open_checker: bool,
    /// Submissions a second that each contestant may make
    #[arg(long, default_value_t = DEFAULT_SUBMISSIONS_PER_SECOND, value_name = "N")]
    submission_rate: NonZeroU32,
    /// MiB that each contestant's submissions may take; a contest with large tests allows more
    #[arg(long, default_value_t = DEFAULT_CONTESTANT_STORAGE_MB, value_name = "MB")]
    contestant_storage_mb: NonZeroU32,
    /// Take a client's address from the X-Forwarded-For header of the proxy at this address; repeat it for several
    #[arg(long, value_name = "IP")]
    trusted_proxy: Vec<IpAddr>,
    /// Serve TLS with the certificate chain in this PEM file
    #[arg(long, requires = "tls_key", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in a PEM file
    #[arg(long, requires = "tls_cert", value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Let pages of this origin, or of any for *, call the API; repeat it for several
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Let pages of this origin, or of any for *, show a leaderboard in a frame; repeat it for several
    #[arg(long, value_name = "ORIGIN")]
    embed_origin: Vec<String>,
    /// Start from the system's time even if the database has seen a later one; for one start, after a
    /// clock that was far ahead
    #[arg(long)]
    reset_clock: bool,
    /// Judge programs too, with a runner on this machine; it needs Linux and bubblewrap
    #[arg(long, help_heading = "Runner")]
    with_runner: bool,
    #[command(flatten)]
    runner: RunnerOptions,
}

impl Args {
    fn server_config(&self) -> Config {
        let mut config = Config::new(&self.db)
            .listen(&self.listen)
            .submission_rate(self.submission_rate)
            .contestant_storage_mb(self.contestant_storage_mb);
        for &proxy in &self.trusted_proxy {
            config = config.trusted_proxy(proxy);
        }
        for origin in &self.embed_origin {
            config = config.embed_origin(origin);
        }
        for origin in &self.allow_origin {
            config = config.allow_origin(origin);
        }
        if let Some(token) = std::env::var_os(ADMIN_TOKEN_VARIABLE) {
            config = config.admin_token(token.to_string_lossy());
        }
        if self.open_checker {
            config = config.open_checker();
        }
        if self.reset_clock {
            config = config.reset_clock();
        }
        if let Some(certificate) = &self.tls_cert
            && let Some(key) = &self.tls_key
        {
            config = config.tls(certificate, key);
        }
        config
    }

    fn uses_tls(&self) -> bool {
        self.tls_cert.is_some()
    }

    fn scheme(&self) -> &'static str {
        if self.uses_tls() { "https" } else { "http" }
    }
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    start_logging(style);
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve_until_stopped(args, style));
    // The solver may still be busy for a caller who has gone, and that must not delay the exit.
    runtime.shutdown_background();
    outcome
}

async fn serve_until_stopped(args: &Args, style: Style) -> Result<()> {
    process::prepare_for_serving()?;
    let stop_signal = process::stop_signal()?;
    if args.with_runner {
        // Check the runner's setup now, while the admin is watching. A fault logged later could be missed.
        args.runner.languages()?;
        require_hidden_from_programs(&args.db).map_err(|cause| bad_file(&args.db, cause))?;
        check_sandbox().await?;
    }
    let is_at_terminal = io::stdout().is_terminal();
    if args.admin_link && !is_at_terminal {
        return Err(bad_input("--admin-link needs a terminal, so that no log gets the link"));
    }
    let prints_link = args.admin_link || (is_at_terminal && !args.db.exists());
    let link_code = prints_link.then(Token::random).transpose()?;
    let mut config = args.server_config();
    config.admin_link_code.clone_from(&link_code);
    let server = Server::start(config).await.map_err(start_failure)?;
    tracing::info!(database = %args.db.display(), "listening on {}://{}", args.scheme(), server.address());
    if style == Style::Text {
        note(format!("Try it as the admin:\n  {}", example_call(args, &server)));
    }
    if is_at_terminal {
        output::line(invitation(args, &server, link_code))?;
    }
    let runner = args.with_runner.then(|| attached_runner(args, &server, style)).transpose()?;
    let runner_task = runner.map(|runner| AbortOnDropHandle::new(tokio::spawn(runner.keep_running())));
    let stop_runner_at_signal = async {
        stop_signal.await;
        drop(runner_task);
    };
    server.run_until(stop_runner_at_signal).await?;
    tracing::info!("stopped");
    Ok(())
}

fn attached_runner(args: &Args, server: &Server, log_style: Style) -> Result<AttachedRunner> {
    let token = match server.admin_token_file() {
        Some(file) => fs::read_to_string(file)?,
        None => std::env::var(ADMIN_TOKEN_VARIABLE)?,
    };
    Ok(AttachedRunner {
        server_url: format!("{}://{}", args.scheme(), address_from_this_machine(server.address())),
        token,
        server_certificate_pem: args.tls_cert.as_ref().map(fs::read).transpose()?,
        options: args.runner.clone(),
        log_style,
    })
}

fn address_from_this_machine(listening: SocketAddr) -> SocketAddr {
    match listening {
        _ if !listening.ip().is_unspecified() => listening,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, listening.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, listening.port()).into(),
    }
}

fn start_failure(error: server::Error) -> anyhow::Error {
    if error.kind() == server::ErrorKind::Config { bad_input(error) } else { error.into() }
}

fn invitation(args: &Args, server: &Server, link_code: Option<Token>) -> String {
    let page = format!("{}://{}/admin", args.scheme(), address_from_this_machine(server.address()));
    match link_code.map(Token::reveal) {
        Some(code) => format!(
            "To run contests from a browser, open this link. It works once, within an hour:\n  {page}#link={code}"
        ),
        None => {
            format!("Contests are run from {page}. For a link that signs you in, start with --admin-link.")
        }
    }
}

/// Returns a shell command to paste. The shell fetches the admin's token, so the token itself is never printed.
fn example_call(args: &Args, server: &Server) -> String {
    let token = match server.admin_token_file() {
        Some(file) => format!("$(cat {})", quote_for_shell(&file.to_string_lossy())),
        None => format!("${ADMIN_TOKEN_VARIABLE}"),
    };
    let grpcurl = if args.uses_tls() { "grpcurl" } else { "grpcurl -plaintext" };
    let address = server.address();
    format!("{grpcurl} -H \"authorization: Bearer {token}\" {address} sudoku_judge.v1.ContestService/WhoAmI")
}

fn quote_for_shell(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_ascii_alphanumeric() || "-_./".contains(character));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
