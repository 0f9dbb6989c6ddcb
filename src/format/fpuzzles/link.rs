//! Links to puzzles. Some hold the whole puzzle, and none is ever fetched.

use percent_encoding::percent_decode_str;

use super::{
    json::File,
    lz::{self, Failure},
};
use crate::limits::{MAX_FPUZZLES_BYTES, MAX_GROWTH_OF_LINK};

const BROKEN: &str = "the link is broken; was it cut off, or wrapped onto several lines?";
pub(super) const ONLY_DRAWINGS: &str =
    "SudokuPad's own format and Penpa's hold only drawings, and no rules; export the puzzle for f-puzzles";
const SHORT: &str =
    "this link does not hold its puzzle, and the judge fetches nothing; give the long link or the file";

/// Every payload is a JSON object, and lz-string encodes the start of an object as these characters.
const PAYLOAD_START: &str = "N4";
const BEFORE_PAYLOAD: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
const BEFORE_DRAWINGS: [&str; 2] = ["scl", "ctc"];
const SITES: [&str; 5] =
    ["f-puzzles.com/", "sudokupad.", "crackingthecryptic.com/", "tinyurl.com/", "sudokumaker.app/"];

#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    /// Holds the rest of the link's line, from the start of the payload.
    WithRules(&'a str),
    OfDrawings,
    Short,
}

impl<'a> Link<'a> {
    pub fn find(line: &'a str) -> Option<Self> {
        let starts_after = |marks: &[&str]| {
            let mut starts = line.match_indices(PAYLOAD_START).map(|(start, _)| start);
            starts.find(|&start| marks.iter().any(|mark| line[..start].ends_with(mark)))
        };
        let after = |mark: &str| line.split_once(mark).map(|(_, payload)| payload);
        if let Some(start) = starts_after(&BEFORE_PAYLOAD) {
            Some(Self::WithRules(&line[start..]))
        } else if starts_after(&BEFORE_DRAWINGS).is_some() || (line.contains("penpa") && line.contains("://"))
        {
            Some(Self::OfDrawings)
        } else if line.trim_start().starts_with("N4Ig") {
            Some(Self::WithRules(line.trim_start()))
        } else if let Some(payload) = after("f-puzzles.com/?load=").or_else(|| after("/fpuz")) {
            Some(Self::WithRules(payload))
        } else {
            SITES.iter().any(|site| line.contains(site)).then_some(Self::Short)
        }
    }

    pub fn unpack(self) -> Result<File, String> {
        let payload = match self {
            Self::WithRules(payload) => percent_decode_str(payload).decode_utf8_lossy(),
            Self::OfDrawings => return Err(ONLY_DRAWINGS.to_owned()),
            Self::Short => return Err(SHORT.to_owned()),
        };
        let max_bytes = MAX_FPUZZLES_BYTES.min(MAX_GROWTH_OF_LINK * payload.len());
        let json = lz::decompress(&payload, max_bytes).map_err(|failure| match failure {
            Failure::Broken => BROKEN.to_owned(),
            Failure::TooLong => format!(
                "the link's puzzle is past the limit of {MAX_FPUZZLES_BYTES} bytes, or {MAX_GROWTH_OF_LINK} times the link"
            ),
        })?;
        serde_json::from_str(&json).map_err(|_| BROKEN.to_owned())
    }
}

/// Returns a quick upper bound on the unpacked size of the links in `text`.
pub(crate) fn most_unpacked_bytes(text: &str) -> usize {
    if text.contains(PAYLOAD_START) { MAX_GROWTH_OF_LINK * text.len() } else { 0 }
}
