//! The `participant slips` command: makes a page of sign-in slips to print and cut up.

use std::path::PathBuf;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;

use super::{credentials::PrivateFile, import::read_roster};
use crate::{
    cli::{
        remote::lookup,
        terminal::{
            attribute_flags::{ShownAttributesFlag, parse_attribute_name},
            failure::{bad_file, bad_input},
            input::EncodingFlag,
            output::{self, note},
            times::local_minute_text,
        },
    },
    client::{Client, ErrorKind},
    contest::{AttributeName, Participant},
    export::{SlipOwner, SlipSecret, SlipSheet},
    import::roster::{self, Credentials, Line},
    wire::v1,
};

const TOKENS_CHECKED_AT_ONCE: usize = 64;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// The CSV file that `import`, `create`, `reset-tokens` or `reset-passwords` wrote
    credentials: PathBuf,
    /// Where browsers reach the server, such as http://192.168.1.5:50051 [default: --server]
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    /// Start a new page for each value of this attribute, such as class
    #[arg(long, value_name = "NAME", value_parser = parse_attribute_name)]
    by: Option<AttributeName>,
    #[command(flatten)]
    shown: ShownAttributesFlag,
    /// The last line of each slip
    #[arg(
        long,
        default_value = "Scan the code, or open the address and sign in. Keep this slip to yourself."
    )]
    text: String,
    /// The words before the username and the password
    #[arg(long, num_args = 2, value_names = ["USERNAME", "PASSWORD"], default_values = ["Username", "Password"])]
    labels: Vec<String>,
    /// Show everybody's token for this contest, and no passwords
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Write the page to this new HTML file, readable by you alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) async fn run(args: Args, client: &Client) -> Result<()> {
    let contest = lookup::contest(client, &args.contest).await?;
    let lines = read_roster(&args.credentials, args.encoding, &contest, roster::read_credentials)?;
    let mut lines = with_working_tokens(lines, &args.contest, client).await?;
    if lines.is_empty() {
        return Err(bad_file(&args.credentials, format!("none of its tokens is one of `{}`", args.contest)));
    }
    if args.tokens {
        lines.retain(|line| !line.credentials.token.is_empty());
        lines.iter_mut().for_each(|line| line.credentials.username.clear());
    }
    let count_with_known = lines.len();
    lines.retain(|Line { credentials, .. }| {
        credentials.username.is_empty() || !credentials.password.is_empty()
    });
    if lines.len() < count_with_known {
        note(format!(
            "Known already, so their earlier slips still work: {}. To print their tokens for this contest, pass --tokens.",
            count_with_known - lines.len()
        ));
    }
    let named: Vec<_> = args.by.iter().chain(&args.shown.attributes).cloned().collect();
    let is_in_file = |name: &&AttributeName| {
        lines.iter().any(|line| {
            line.participant.attributes.keys().any(|key| parse_attribute_name(key).as_ref() == Ok(*name))
        })
    };
    if let Some(name) = named.iter().find(|name| !lines.is_empty() && !is_in_file(name)) {
        return Err(bad_file(&args.credentials, format!("it has no column `{name}`")));
    }
    let public = AttributeName::parse_list("public_attributes", &contest.public_attributes)?;
    let address = args.address.unwrap_or_else(|| client.server().to_owned());
    if ["//127.", "//localhost", "//[::1]"].iter().any(|own| address.contains(own)) {
        note(format!("warning: {address} works only on this computer; for others, pass --address"));
    }
    let (username_label, password_label) = args.labels.into_iter().collect_tuple().unwrap_or_default();
    let sheet = SlipSheet {
        title: contest.title,
        start: local_minute_text(contest.start_time),
        address,
        text: args.text,
        username_label,
        password_label,
        by: args.by,
        shown_attributes: public.into_iter().chain(named).collect(),
    };
    let count = lines.len();
    let html = sheet.to_html(lines.into_iter().map(slip_owner).try_collect()?).map_err(bad_input)?;
    let Some(path) = args.out else { return output::bytes(html.as_bytes()) };
    let mut file = PrivateFile::create(path)?;
    file.write_to_disk(html.as_bytes())?;
    note(format!(
        "Wrote the slips to {} ({count} in all). Open it in a browser, and print it.",
        file.path.display(),
    ));
    Ok(())
}

/// Keeps the lines whose tokens work in this contest. A token may have been reset, or belong to another contest.
async fn with_working_tokens(lines: Vec<Line>, contest_id: &str, client: &Client) -> Result<Vec<Line>> {
    let check = async |line: Line| {
        if line.credentials.token.is_empty() {
            return Ok((line, true));
        }
        let Some(as_them) = client.with_token(&line.credentials.token) else { return Ok((line, false)) };
        match as_them.call(v1::WhoAmIRequest {}).await {
            Ok(reply) => Ok((line, reply.contest_id == contest_id)),
            Err(error) if error.kind() == ErrorKind::Denied => Ok((line, false)),
            Err(error) => Err(error),
        }
    };
    let checked: Vec<(Line, bool)> =
        stream::iter(lines).map(check).buffered(TOKENS_CHECKED_AT_ONCE).try_collect().await?;
    let (working, stale): (Vec<_>, Vec<_>) = checked.into_iter().partition(|(_, works)| *works);
    if let Some((first, _)) = stale.first() {
        note(format!(
            "warning: tokens that do not work in `{contest_id}`, and get no slip: {}. The first: {}",
            stale.len(),
            first.place
        ));
    }
    Ok(working.into_iter().map(|(line, _)| line).collect())
}

fn slip_owner(Line { participant, credentials, .. }: Line) -> Result<SlipOwner> {
    let Credentials { token, username, password } = credentials;
    let secret = if username.is_empty() {
        SlipSecret::Token(token)
    } else {
        SlipSecret::Password { username, password }
    };
    Ok(SlipOwner { participant: Participant::new(participant).map_err(bad_input)?, secret })
}
