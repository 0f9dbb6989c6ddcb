//! The words for enums, in flags and in tables.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::escape_controls;
use crate::wire::v1;
use crate::{
    contest::{Verdict, Word},
    wire::OnWire,
};

/// Parses a flag whose value is one of an enum's words, and lists them in the help.
pub(crate) fn word_parser<W: Word + Send + Sync>() -> impl TypedValueParser<Value = W> {
    PossibleValuesParser::new(W::all().map(W::word))
        .try_map(|word| W::from_word(&word).ok_or("no such value"))
}

/// Returns the word for an enum's number. A newer server may send a number that this program does not know.
pub(crate) fn word_for<W: Word + OnWire>(wire_number: i32) -> String {
    W::from_number(wire_number)
        .map_or_else(|| format!("unknown ({wire_number})"), |value| value.word().to_owned())
}

/// Returns the value's number, or 0 for "unspecified", which lets the server choose its default.
pub(crate) fn wire_number_or_zero(value: Option<impl OnWire>) -> i32 {
    value.map_or(0, OnWire::number)
}

/// Returns a verdict as results show it, with spaces for hyphens.
pub(crate) fn verdict_text(wire_number: i32) -> String {
    word_for::<Verdict>(wire_number).replace('-', " ")
}

/// A test's number, with its file's name for a reader who is told that.
pub(crate) fn test_label(number: u32, name: &str) -> String {
    if name.is_empty() { number.to_string() } else { format!("{number} ({})", escape_controls(name)) }
}

const BYTES_PER_MEGABYTE: u64 = 1024 * 1024;

pub(crate) fn describe_usage(usage: v1::Usage) -> String {
    format!("{} ms, {} MB", usage.time_ms, usage.memory_bytes.div_ceil(BYTES_PER_MEGABYTE))
}
