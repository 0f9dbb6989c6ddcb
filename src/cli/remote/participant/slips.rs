//! The `participant slips` command: makes a page of sign-in slips to print and cut up.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use askama::Template;
use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use qrcodegen::{QrCode, QrCodeEcc};

use super::{credentials::PrivateFile, import::read_roster, text::attribute_values};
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
    contest::AttributeName,
    format::natural_order,
    import::roster::{self, Credentials, Line},
    wire::v1,
};

const CHARACTERS_PER_TOKEN_PART: usize = 4;
const CHARACTERS_PER_PASSWORD_PART: usize = 5;
/// The blank squares that a scanner needs round a code.
const QR_MARGIN: i32 = 4;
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

#[derive(Template)]
#[template(path = "slips.html", config = "src/cli/remote/participant/askama.toml")]
struct Page {
    title: String,
    start: String,
    address: String,
    text: String,
    labels: Vec<String>,
    groups: Vec<Vec<Slip>>,
}

struct Slip {
    name: String,
    details: String,
    /// Empty on a slip that shows a token.
    username: String,
    /// The password or the token, in short groups that are easier to type.
    secret_parts: Vec<String>,
    qr_code: QrPicture,
}

struct QrPicture {
    side: i32,
    /// The dark squares, as the data of an SVG path.
    path: String,
}

impl QrPicture {
    fn new(text: &str) -> Result<Self> {
        let code = QrCode::encode_text(text, QrCodeEcc::Medium)
            .map_err(|_| bad_input("the address is too long for a QR code"))?;
        let squares = (0..code.size()).cartesian_product(0..code.size());
        let dark = squares.filter(|&(y, x)| code.get_module(x, y));
        let path = dark.map(|(y, x)| format!("M{} {}h1v1h-1z", x + QR_MARGIN, y + QR_MARGIN)).collect();
        Ok(Self { side: code.size() + 2 * QR_MARGIN, path })
    }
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
    lines.sort_by_cached_key(|line| line.participant.display_name.to_lowercase());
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
    let shown: Vec<_> = public.into_iter().chain(named).unique().collect();
    let address = args.address.unwrap_or_else(|| client.server().to_owned());
    let mut groups: BTreeMap<Vec<String>, Vec<Slip>> = BTreeMap::new();
    let name_counts = lines.iter().map(|line| &line.participant.display_name).counts();
    for line in &lines {
        // Namesakes must not get each other's slips, so theirs show every attribute.
        let has_namesake = name_counts[&line.participant.display_name] > 1;
        let own_names = line.participant.attributes.keys().filter_map(|name| parse_attribute_name(name).ok());
        let shown: Vec<_> =
            shown.iter().cloned().chain(own_names.filter(|_| has_namesake)).unique().collect();
        groups
            .entry(attribute_values(&line.participant.attributes, args.by.as_slice()))
            .or_default()
            .push(Slip::new(line, &shown, &address)?);
    }
    if ["//127.", "//localhost", "//[::1]"].iter().any(|own| address.contains(own)) {
        note(format!("warning: {address} works only on this computer; for others, pass --address"));
    }
    let page = Page {
        title: contest.title,
        start: local_minute_text(contest.start_time),
        address,
        text: args.text,
        labels: args.labels,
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
        "Wrote the slips to {} ({} in all). Open it in a browser, and print it.",
        file.path.display(),
        lines.len()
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

impl Slip {
    fn new(
        Line { participant, credentials, .. }: &Line,
        shown: &[AttributeName],
        address: &str,
    ) -> Result<Self> {
        let Credentials { token, username, password } = credentials;
        let mut details = attribute_values(&participant.attributes, shown);
        let (secret_parts, fragment) = if username.is_empty() {
            details.push(participant.id.clone());
            (in_parts(token, CHARACTERS_PER_TOKEN_PART), format!("token={token}"))
        } else {
            (
                in_parts(password, CHARACTERS_PER_PASSWORD_PART),
                format!("username={username}&password={password}"),
            )
        };
        Ok(Self {
            name: participant.display_name.clone(),
            details: details.iter().filter(|detail| !detail.is_empty()).join(" · "),
            username: username.clone(),
            secret_parts,
            qr_code: QrPicture::new(&format!("{}/#{fragment}", address.trim_end_matches('/')))?,
        })
    }
}

fn in_parts(secret: &str, length: usize) -> Vec<String> {
    secret.chars().collect_vec().rchunks(length).rev().map(String::from_iter).collect()
}
