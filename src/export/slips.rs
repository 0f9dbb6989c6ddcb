//! A page of sign-in slips, to print and cut up.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::{
    contest::{AttributeName, Invalid, Participant},
    format::natural_order,
};

const CHARACTERS_PER_TOKEN_PART: usize = 4;
const CHARACTERS_PER_PASSWORD_PART: usize = 5;
/// The blank squares that a scanner needs round a code.
const QR_MARGIN: i32 = 4;

/// What all the slips have in common.
pub(crate) struct SlipSheet {
    pub title: String,
    /// The contest's start, as the reader writes it.
    pub start: String,
    /// Where browsers reach the server.
    pub address: String,
    pub text: String,
    pub username_label: String,
    pub password_label: String,
    /// Each value of this attribute starts a new page.
    pub by: Option<AttributeName>,
    pub shown_attributes: Vec<AttributeName>,
}

pub(crate) enum SlipSecret {
    Token(String),
    Password { username: String, password: String },
}

pub(crate) struct SlipOwner {
    pub participant: Participant,
    pub secret: SlipSecret,
}

#[derive(Template)]
#[template(path = "slips.html", config = "src/export/askama.toml")]
struct Page<'a> {
    sheet: &'a SlipSheet,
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

impl SlipSheet {
    pub fn to_html(&self, mut owners: Vec<SlipOwner>) -> Result<String, Invalid> {
        owners.sort_by_cached_key(|owner| owner.participant.display_name.to_lowercase());
        let name_counts = owners.iter().map(|owner| &owner.participant.display_name).counts();
        let mut groups: BTreeMap<&str, Vec<Slip>> = BTreeMap::new();
        for owner in &owners {
            let Participant { display_name, attributes, .. } = &owner.participant;
            // Namesakes must not get each other's slips, so theirs show every attribute.
            let of_namesake =
                attributes.iter().map(|own| &own.name).filter(|_| name_counts[display_name] > 1);
            let shown = self
                .shown_attributes
                .iter()
                .chain(&self.by)
                .chain(of_namesake)
                .unique()
                .cloned()
                .collect_vec();
            let group = self.by.as_ref().map_or("", |name| attributes.value(name));
            groups.entry(group).or_default().push(Slip::new(owner, &shown, &self.address)?);
        }
        let groups = groups.into_iter().sorted_by_cached_key(|(value, _)| natural_order(value));
        let page = Page { sheet: self, groups: groups.map(|(_, slips)| slips).collect() };
        Ok(page.to_string())
    }
}

impl Slip {
    fn new(
        SlipOwner { participant, secret }: &SlipOwner,
        shown: &[AttributeName],
        address: &str,
    ) -> Result<Self, Invalid> {
        let mut details = participant.attributes.values(shown);
        let (username, secret_parts, fragment) = match secret {
            SlipSecret::Token(token) => {
                details.push(participant.id.to_string());
                (String::new(), in_parts(token, CHARACTERS_PER_TOKEN_PART), format!("token={token}"))
            }
            SlipSecret::Password { username, password } => (
                username.clone(),
                in_parts(password, CHARACTERS_PER_PASSWORD_PART),
                format!("username={username}&password={password}"),
            ),
        };
        Ok(Self {
            name: participant.display_name.clone(),
            details: details.iter().filter(|detail| !detail.is_empty()).join(" · "),
            username,
            secret_parts,
            qr_code: QrPicture::new(&format!("{}/#{fragment}", address.trim_end_matches('/')))?,
        })
    }
}

impl QrPicture {
    fn new(text: &str) -> Result<Self, Invalid> {
        let code = QrCode::encode_text(text, QrCodeEcc::Medium)
            .map_err(|_| Invalid::new("address", "is too long for a QR code"))?;
        let mut path = String::new();
        for y in 0..code.size() {
            let mut x = 0;
            for (length, is_dark) in (0..code.size()).map(|x| code.get_module(x, y)).dedup_with_count() {
                if is_dark {
                    path += &format!("M{} {}h{length}v1h-{length}z", x + QR_MARGIN, y + QR_MARGIN);
                }
                x += length as i32;
            }
        }
        Ok(Self { side: code.size() + 2 * QR_MARGIN, path })
    }
}

fn in_parts(secret: &str, length: usize) -> Vec<String> {
    secret.chars().collect_vec().rchunks(length).rev().map(String::from_iter).collect()
}
