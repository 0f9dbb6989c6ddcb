//! One message to a page: four bytes with its length, and then its JSON, which may be compressed with zlib.
//!
//! Each frame is compressed by itself, so the same bytes serve every viewer. A reader tells the two forms apart by
//! the first byte, which is `{` only in JSON.

use std::io::Read;

use bytes::Bytes;
use flate2::{Compression, bufread::ZlibEncoder};
use serde::Serialize;

/// A shorter message would gain little, and setting up the compressor costs more than sending it.
const MIN_BYTES_TO_COMPRESS: usize = 256;

/// `message` is a struct of the pages' own, which always has a form in JSON.
pub(super) fn of(message: &impl Serialize) -> Bytes {
    let json = serde_json::to_vec(message).unwrap_or_default();
    let mut compressed = Vec::new();
    let is_compressed = json.len() >= MIN_BYTES_TO_COMPRESS
        && ZlibEncoder::new(&json[..], Compression::default()).read_to_end(&mut compressed).is_ok();
    let payload = if is_compressed { compressed } else { json };
    [&(payload.len() as u32).to_be_bytes(), &payload[..]].concat().into()
}
