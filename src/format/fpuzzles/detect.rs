//! Tells a text of this format from the layouts of classic boards.

use super::link::Link;
use crate::format::{ReadOptions, Reader};

/// `text` may be only the start of a longer one.
pub(crate) fn is_fpuzzles(text: &str) -> bool {
    // An object, a link and a bare payload each have one of these.
    if memchr::memchr3(b'{', b'/', b'N', text.as_bytes()).is_none() {
        return false;
    }
    let has_cell_objects = |key| has_in_order(text, key, b":[[{");
    if (has_cell_objects("\"grid\"") && text.contains("\"size\""))
        || (has_cell_objects("\"cells\"") && text.contains("\"regions\""))
    {
        return true;
    }
    let lines = || text.split_inclusive(['\n', '\r']);
    if lines().all(|line| Link::find(line).is_none()) {
        return false;
    }
    // A file of classic boards may say in a link where they are from.
    let besides_payloads: String =
        lines().filter(|line| !matches!(Link::find(line), Some(Link::WithRules(_)))).collect();
    !matches!(Reader::of_text(besides_payloads.as_bytes(), &ReadOptions::default()).next(), Some(Ok(_)))
}

/// Whether `key` is followed by these `marks`, with nothing but white space between them.
fn has_in_order(text: &str, key: &str, marks: &[u8]) -> bool {
    text.match_indices(key).any(|(start, _)| {
        let after = text[start + key.len()..].bytes().filter(|byte| !byte.is_ascii_whitespace());
        after.take(marks.len()).eq(marks.iter().copied())
    })
}
