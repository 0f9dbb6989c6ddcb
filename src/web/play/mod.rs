//! The routes of the contestant's pages: the desk's feed, problem sheets, submissions, trials and the booklet.

mod booklet;
mod correction;
mod desk;
mod edition;
mod entry;
mod history;
mod read_answer;
mod sheet;
mod statement;
mod trial;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Deserializer, de::Error};

pub(super) use self::{
    booklet::{booklet_cover, booklet_sheet},
    desk::desk,
    edition::Editions,
    entry::registration_form,
    history::{history, submission},
    read_answer::read_answer,
    sheet::sheet,
    trial::try_program,
};
use crate::judge::{Caller, Result};

fn require_contestant(caller: &Caller, contest_id: &str) -> Result<()> {
    let refusal = || caller.refusal("this page needs the token of one of this contest's contestants");
    caller.as_contestant_of(contest_id).map(drop).ok_or_else(refusal)
}

/// Bytes that a script has sent in base 64.
struct SentBytes(Vec<u8>);

impl<'de> Deserialize<'de> for SentBytes {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(json)?).map(Self).map_err(D::Error::custom)
    }
}
