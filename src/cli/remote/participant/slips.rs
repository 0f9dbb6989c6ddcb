//! The `participant slips` command: makes a page of sign-in slips to print and cut up.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use askama::Template;
use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;

use super::{credentials::PrivateFile, import::read_roster, text::attribute_values};
use crate::{
    cli::{
        remote::lookup,
        terminal::{
            attribute_flags::{ShownAttributesFlag, parse_attribute_name},
            failure::bad_file,
            input::EncodingFlag,
            output::{self, note},
            times::local_minute_text,
        },
    },
    client::{Client, ErrorKind},
    contest::AttributeName,
    format::natural_order,
    import::roster::{self, Line},
    wire::v1,
};

const CHARACTERS_PER_PART: usize = 4;
const TOKENS_CHECKED_AT_ONCE: usize = 64;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// The CSV file that `import`, `create` or `reset-tokens` wrote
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
    #[arg(long, default_value = "Open the address and type this token. Keep it to yourself.")]
    text: String,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Write the page to this new HTML file, readable by you alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Template)]
#[template(path = "slips.html", config = "src/cli/remote/participant/askama.toml")]
struct Page {
    title: String,
    start: String,
    address: String,
    text: String,
    groups: Vec<Vec<Slip>>,
}

struct Slip {
    name: String,
    details: String,
    /// The token in short groups, which are easier to type.
    token_parts: Vec<String>,
}

pub(super) async fn run(args: Args, client: &Client) -> Result<()> {
    let contest = lookup::contest(client, &args.contest).await?;
    let lines = read_roster(&args.credentials, args.encoding, &contest, roster::read_credentials)?;
    let mut lines = with_working_tokens(lines, &args.contest, client).await?;
    if lines.is_empty() {
        return Err(bad_file(&args.credentials, format!("none of its tokens is one of `{}`", args.contest)));
    }
    lines.sort_by_cached_key(|line| line.participant.display_name.to_lowercase());
    let named: Vec<_> = args.by.iter().chain(&args.shown.attributes).cloned().collect();
    let is_in_file = |name: &&AttributeName| {
        lines.iter().any(|line| {
            line.participant.attributes.keys().any(|key| parse_attribute_name(key).as_ref() == Ok(*name))
        })
    };
    if let Some(name) = named.iter().find(|name| !is_in_file(name)) {
        return Err(bad_file(&args.credentials, format!("it has no column `{name}`")));
    }
    let public = AttributeName::parse_list("public_attributes", &contest.public_attributes)?;
    let shown: Vec<_> = public.into_iter().chain(named).unique().collect();
    let mut groups: BTreeMap<Vec<String>, Vec<Slip>> = BTreeMap::new();
    for line in &lines {
        groups
            .entry(attribute_values(&line.participant.attributes, args.by.as_slice()))
            .or_default()
            .push(Slip::new(line, &shown));
    }
    let address = args.address.unwrap_or_else(|| client.server().to_owned());
    if ["//127.", "//localhost", "//[::1]"].iter().any(|own| address.contains(own)) {
        note(format!("warning: {address} works only on this computer; for others, pass --address"));
    }
    let page = Page {
        title: contest.title,
        start: local_minute_text(contest.start_time),
        address,
        text: args.text,
        groups: groups
            .into_iter()
            .sorted_by_cached_key(|(values, _)| natural_order(&values.concat()))
            .map(|(_, slips)| slips)
            .collect(),
    };
    let html = page.render()?;
    let Some(path) = args.out else { return output::bytes(html.as_bytes()) };
    let mut file = PrivateFile::create(path)?;
    file.write_to_disk(html.as_bytes())?;
    note(format!(
        "Wrote {} slips to {}. Open it in a browser, and print it.",
        lines.len(),
        file.path.display()
    ));
    Ok(())
}

/// Keeps the lines whose tokens work in this contest. A token may have been reset, or belong to another contest.
async fn with_working_tokens(lines: Vec<Line>, contest_id: &str, client: &Client) -> Result<Vec<Line>> {
    let check = async |line: Line| {
        let Some(as_them) = client.with_token(&line.token) else { return Ok((line, false)) };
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

impl Slip {
    fn new(Line { participant, token, .. }: &Line, shown: &[AttributeName]) -> Self {
        let mut details = attribute_values(&participant.attributes, shown);
        details.push(participant.id.clone());
        let letters: Vec<char> = token.chars().collect();
        Self {
            name: participant.display_name.clone(),
            details: details.iter().filter(|detail| !detail.is_empty()).join(" · "),
            token_parts: letters.rchunks(CHARACTERS_PER_PART).rev().map(String::from_iter).collect(),
        }
    }
}
