//! Folds Unicode to ASCII, so that the layouts need to know only one form of each character.

/// Stands for any character that has no meaning in a board.
pub(crate) const FOREIGN: u8 = 0x1a;
/// How far each full-width character lies above its ASCII twin.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Whether `c` is a zero-width mark, or the end-of-file byte of DOS.
pub(in crate::format) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{1a}')
}

/// The ASCII character that `c` stands for in a board.
pub(crate) fn fold(c: char) -> char {
    match c {
        ' '..='~' | '\t' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '·' | '•' | '∙' | '⋅' | '・' | '･' | '□' | '▢' | '◻' | '☐' | '○' | '。' => '.',
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' => ',',
        '×' => 'x',
        // Light and heavy bars stay different, because a drawing may mark its boxes with the heavy ones.
        '│' | '┆' | '┊' | '╎' | '¦' => '|',
        '┃' | '┇' | '┋' | '╏' | '║' | '‖' => '!',
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '=',
        // The remaining box-drawing characters are corners and crossings.
        '\u{2500}'..='\u{257f}' => '+',
        _ if c.is_whitespace() => ' ',
        _ => char::from(FOREIGN),
    }
}

/// Like `fold`, but a character with no meaning in a board stays, so that a message can quote it.
pub(crate) fn fold_or_keep(c: char) -> char {
    Some(fold(c)).filter(|&folded| folded != char::from(FOREIGN)).unwrap_or(c)
}
