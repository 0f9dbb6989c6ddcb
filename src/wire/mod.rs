//! The generated types, and their conversions to and from the pure ones.

mod board;
mod codec;
mod contest;
mod enums;
mod json;
mod leaderboard;
mod mask;
mod problem;
mod submission;
mod time;

pub(crate) use board::{check_results, read_options, write_options};
pub(crate) use enums::{OnWire, decode_enum};
pub(crate) use json::{rpc_names, to_json};
pub(crate) use mask::Mask;
pub(crate) use problem::{test_upload, write_problem};
pub(crate) use submission::{Detail, read_work, write_submission};
pub(crate) use time::{optional_moment, required_moment};

#[allow(clippy::large_enum_variant)]
pub(crate) mod v1 {
    use super::codec::Codec;

    tonic::include_proto!("sudoku_judge.v1");
}

pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.binpb"));

/// Protobuf has no null, so an empty string stands for "not given".
pub(crate) fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

/// A request's message `field`, which must be there.
pub(crate) fn required<T>(field: &str, message: Option<T>) -> Result<T, crate::contest::Invalid> {
    message.ok_or_else(|| crate::contest::Invalid::new(field, "is required"))
}
