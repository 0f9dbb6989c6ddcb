//! Unpacks a compressed input as it is read, within the limit.

use std::io::{self, BufRead, BufReader, Read};

use crate::{
    format::BinaryFormat,
    limits::{BYTES_ALWAYS_UNPACKED, MAX_UNPACKING_FACTOR, MAX_XZ_MEMORY_KIB},
};

/// A stream whose first bytes can be looked at before it is read.
pub(crate) type Peekable = BufReader<Box<dyn Read + Send>>;

pub(crate) fn peekable(stream: impl Read + Send + 'static) -> Peekable {
    BufReader::with_capacity(256 * 1024, Box::new(stream))
}

/// Returns any other input as it is. `packed_bytes` tells how much of `input` has been read so far.
pub(super) fn unpack(
    mut input: Peekable,
    packed_bytes: impl Fn() -> u64 + Send + 'static,
) -> io::Result<Peekable> {
    let unpacked: Box<dyn Read + Send> = match BinaryFormat::of(input.fill_buf()?) {
        Some(BinaryFormat::Gzip) => Box::new(flate2::bufread::MultiGzDecoder::new(input)),
        Some(BinaryFormat::Zstd) => Box::new(zstd::Decoder::with_buffer(input)?),
        Some(BinaryFormat::Bzip2) => Box::new(bzip2::bufread::MultiBzDecoder::new(input)),
        Some(BinaryFormat::Xz) => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(input, true, MAX_XZ_MEMORY_KIB))
        }
        _ => return Ok(input),
    };
    Ok(limited(unpacked, packed_bytes))
}

/// Makes `unpacked` fail once it is too long for what it was unpacked from.
pub(crate) fn limited(
    unpacked: impl Read + Send + 'static,
    packed_bytes: impl Fn() -> u64 + Send + 'static,
) -> Peekable {
    peekable(Limited { unpacked, packed_bytes, unpacked_bytes: 0 })
}

struct Limited<R, F> {
    unpacked: R,
    packed_bytes: F,
    unpacked_bytes: u64,
}

impl<R: Read, F: Fn() -> u64> Read for Limited<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::Other => error,
            _ => io::Error::other(format!("it cannot be unpacked: {error}")),
        };
        let count = self.unpacked.read(buffer).map_err(explain)?;
        self.unpacked_bytes += count as u64;
        if self.unpacked_bytes > BYTES_ALWAYS_UNPACKED + MAX_UNPACKING_FACTOR * (self.packed_bytes)() {
            return Err(io::Error::other(format!(
                "unpacked, it is past the limit of {BYTES_ALWAYS_UNPACKED} bytes and {MAX_UNPACKING_FACTOR} times its own size"
            )));
        }
        Ok(count)
    }
}
