//! Guesses the encoding of a text that does not state one.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MAX_SAMPLE_BYTES: usize = 16 * 1024;

/// How ZIP files (such as `.xlsx`), old Office files, PDF, gzip and PNG start.
const BINARY_SIGNATURES: [&[u8]; 5] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG"];

pub(super) fn is_binary_file(head: &[u8]) -> bool {
    BINARY_SIGNATURES.iter().any(|signature| head.starts_with(signature))
}

/// Tells UTF-16 from UTF-8. In UTF-16, a text that is mostly ASCII has a zero in every other byte.
pub(super) fn guess_unicode_form(head: &[u8]) -> &'static Encoding {
    let zeros_from = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let even_zeros = zeros_from(0);
    let odd_zeros = zeros_from(1);
    if even_zeros == 0 && odd_zeros * 4 > head.len() {
        UTF_16LE
    } else if odd_zeros == 0 && even_zeros * 4 > head.len() {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// Whether `line` is drawn with the box-drawing bytes that all DOS code pages share.
///
/// The detector in [`guess_code_page`] goes by languages, so it does not recognise a drawing.
pub(super) fn is_dos_drawing(line: &[u8]) -> bool {
    let is_straight_stroke = |byte: &&u8| matches!(byte, 0xb3 | 0xba | 0xc4 | 0xcd);
    let is_drawing_or_dot = |byte: &u8| matches!(byte, 0xb3..=0xda | 0xfa);
    let non_ascii = || line.iter().filter(|byte| !byte.is_ascii());
    let strokes = line.iter().filter(is_straight_stroke).count();
    let is_mostly_strokes = strokes * 3 > non_ascii().count() * 2;
    strokes >= 2 && is_mostly_strokes && non_ascii().all(is_drawing_or_dot)
}

pub(super) fn guess_code_page(text: &[u8]) -> &'static Encoding {
    let sample = &text[..text.len().min(MAX_SAMPLE_BYTES)];
    // Bullets, dashes, no-break spaces and middle dots belong to no language, so with nothing else to go
    // by, the detector would guess at random.
    let is_ascii_or_punctuation = |byte: &u8| matches!(byte, 0..=0x7f | 0x95..=0x97 | 0xa0 | 0xb7);
    if sample.iter().all(is_ascii_or_punctuation) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
