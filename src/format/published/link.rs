//! Links to puzzles. Some hold the whole puzzle, and none is ever fetched.

use percent_encoding::percent_decode_str;

use super::{
    json::File,
    lz::{self, Failure},
    sudokupad::short_form,
};
use crate::limits::{MAX_GROWTH_OF_LINK, MAX_PUBLISHED_BYTES};

const BROKEN: &str = "the link is broken; was it cut off, or wrapped onto several lines?";
const PENPA: &str =
    "the judge does not read Penpa's links; convert the puzzle to a SudokuPad link, and give that";
const SHORT: &str = "this short link does not hold its puzzle, and the judge fetches nothing; give the long link, which \
    has `N4Ig` in it. For SudokuPad's, open https://sudokupad.app/api/puzzle/ID with the link's ID, and save that text. \
    Any other short link turns into the long one when it is opened";

/// Every payload is a JSON object, and lz-string encodes the start of an object as these characters.
const PAYLOAD_START: &str = "N4";
const BEFORE_PAYLOAD: [&str; 6] = ["load=", "fpuzzles", "fpuz", "scl", "ctc", "puzzle="];
const SITES: [&str; 5] =
    ["f-puzzles.com/", "sudokupad.", "crackingthecryptic.com/", "tinyurl.com/", "sudokumaker.app/"];

#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    /// Holds the rest of the link's line, from the start of the payload.
    WithPuzzle(&'a str),
    Penpa,
    Short,
}

impl<'a> Link<'a> {
    pub fn find(line: &'a str) -> Option<Self> {
        let mut starts = line.match_indices(PAYLOAD_START).map(|(start, _)| start);
        let is_after_mark = |&start: &usize| BEFORE_PAYLOAD.iter().any(|mark| line[..start].ends_with(mark));
        let after = |mark: &str| line.split_once(mark).map(|(_, payload)| payload);
        if let Some(start) = starts.find(is_after_mark) {
            Some(Self::WithPuzzle(&line[start..]))
        } else if line.contains("penpa") && line.contains("://") {
            Some(Self::Penpa)
        } else if line.trim_start().starts_with("N4Ig") {
            Some(Self::WithPuzzle(line.trim_start()))
        } else if let Some(payload) = after("f-puzzles.com/?load=").or_else(|| after("/fpuz")) {
            Some(Self::WithPuzzle(payload))
        } else {
            SITES.iter().any(|site| line.contains(site)).then_some(Self::Short)
        }
    }

    pub fn unpack(self) -> Result<File, String> {
        let payload = match self {
            Self::WithPuzzle(payload) => percent_decode_str(payload).decode_utf8_lossy(),
            Self::Penpa => return Err(PENPA.to_owned()),
            Self::Short => return Err(SHORT.to_owned()),
        };
        let max_bytes = MAX_PUBLISHED_BYTES.min(MAX_GROWTH_OF_LINK * payload.len());
        let json = lz::decompress(&payload, max_bytes).map_err(|failure| match failure {
            Failure::Broken => BROKEN.to_owned(),
            Failure::TooLong => format!(
                "the link's puzzle is past the limit of {MAX_PUBLISHED_BYTES} bytes, or {MAX_GROWTH_OF_LINK} times the link"
            ),
        })?;
        let expanded = |_| serde_json::from_str(&short_form::to_json(&json));
        serde_json::from_str(&json).or_else(expanded).map_err(|_| BROKEN.to_owned())
    }
}

/// Returns a quick upper bound on the unpacked size of the links in `text`.
pub(crate) fn most_unpacked_bytes(text: &str) -> usize {
    if text.contains(PAYLOAD_START) { MAX_GROWTH_OF_LINK * text.len() } else { 0 }
}
