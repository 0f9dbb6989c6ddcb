//! Unpacks lz-string's Base64. The `lz-str` crate has no limit on its output, and a short payload can hold a huge text.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Broken,
    TooLong,
}

const NEW_BYTE: usize = 0;
const NEW_WIDE_UNIT: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

/// Decodes one Base64 character. A `+` may have become a space, and the alphabet for URLs has `-` in place of `/`.
fn six_bits(letter: u8) -> Option<u8> {
    match letter {
        b'A'..=b'Z' => Some(letter - b'A'),
        b'a'..=b'z' => Some(letter - b'a' + 26),
        b'0'..=b'9' => Some(letter - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

/// The payload says where it ends, so other text may follow it.
pub(super) fn decompress(payload: &str, max_units: usize) -> Result<String, Failure> {
    let mut bits =
        payload.bytes().map_while(six_bits).flat_map(|six| (0..6).rev().map(move |place| six >> place & 1));
    let mut read = |count: u32| {
        (0..count)
            .try_fold(0, |number, place| Some(number | usize::from(bits.next()?) << place))
            .ok_or(Failure::Broken)
    };
    let mut text: Vec<u16> = Vec::new();
    // The dictionary. Each phrase is a range of `text`.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let highest_code = FIRST_PHRASE + phrases.len();
        let code = read(highest_code.ilog2() + 1)?;
        if code == END {
            return Ok(String::from_utf16_lossy(&text));
        }
        if code == NEW_BYTE || code == NEW_WIDE_UNIT {
            text.push(read(if code == NEW_BYTE { 8 } else { 16 })? as u16);
            phrases.push(start..start + 1);
        }
        // Add the previous phrase plus the first unit of the current one. `code` may refer to this very entry.
        phrases.extend(previous.map(|previous| previous.start..previous.end + 1));
        if let Some(index) = code.checked_sub(FIRST_PHRASE) {
            for place in phrases.get(index).ok_or(Failure::Broken)?.clone() {
                text.push(text[place]);
            }
        }
        if text.len() > max_units {
            return Err(Failure::TooLong);
        }
        previous = Some(start..text.len());
    }
}
