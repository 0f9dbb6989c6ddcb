//! Two readings of boards that release 0.1.0 had, and that no library makes. They stay so that its users'
//! files keep working. Add nothing here.

use encoding_rs::{Encoding, IBM866, UTF_16BE, UTF_16LE};

/// Two bars in each of a 4x4 board's rows. A name such as `HÄMÄLÄINEN` has only three such bytes.
const MIN_STROKES_IN_DRAWING: usize = 8;

pub(super) fn guess(head: &[u8]) -> Option<&'static Encoding> {
    utf16_without_bom(head).or_else(|| is_dos_drawing(head).then_some(IBM866))
}

/// A text that is mostly ASCII has a zero in every other byte.
fn utf16_without_bom(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(64)];
    let zeros_from = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (0, odd) if odd * 4 > head.len() => Some(UTF_16LE),
        (even, 0) if even * 4 > head.len() => Some(UTF_16BE),
        _ => None,
    }
}

/// All DOS code pages have these bytes for drawing boxes.
fn is_dos_drawing(head: &[u8]) -> bool {
    let is_drawn = |line: &&[u8]| line.iter().all(|byte| matches!(byte, ..0x80 | 0xb3..=0xda | 0xfa));
    let drawn = head.split(|&byte| byte == b'\n').filter(is_drawn).flatten();
    str::from_utf8(head).is_err()
        && drawn.filter(|byte| matches!(byte, 0xb3 | 0xba | 0xc4 | 0xcd)).count() >= MIN_STROKES_IN_DRAWING
}
