//! The error of the reader, which says where a text is wrong and why.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// An excerpt shows this many characters on each side of the error's spot.
const MAX_EXCERPT_CHARS_PER_SIDE: usize = 44;
const MAX_QUOTED_CHARS: usize = 40;

/// A place in a text, counted from 1 in lines and characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot {
    pub line: usize,
    pub column: usize,
}

impl Spot {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Returns the spot just past the end of `text`, which must be ASCII.
    pub fn after(text: &str) -> Self {
        let line_start = text.rfind('\n').map_or(0, |line_end| line_end + 1);
        Self { line: text.matches('\n').count() + 1, column: text.len() - line_start + 1 }
    }

    pub fn error(self, cause: impl Into<String>) -> ReadError {
        let cause = cause.into();
        let details =
            Details { spot: self, cause, fault: Fault::Unreadable, setting: None, excerpt: String::new() };
        ReadError(Box::new(details))
    }

    /// Converts a place in a nested text, which starts at `origin`, to a place in the text round it.
    pub fn within(self, origin: Self) -> Self {
        let column = if self.line == 1 { origin.column + self.column - 1 } else { self.column };
        Self { line: origin.line + self.line - 1, column }
    }
}

/// An option of [`ReadOptions`](super::ReadOptions).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The side.
    Side,
    /// The shape.
    Shape,
    /// The symbols.
    Symbols,
    /// The column.
    Column,
    /// The order of the cells.
    Order,
}

/// Writes the command-line flag that sets the option.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Side => "--size",
            Self::Shape => "--box",
            Self::Symbols => "--symbols",
            Self::Column => "--column",
            Self::Order => "--order",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    NoBoard,
    SeveralBoards,
    Unreadable,
}

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Where and why a text cannot be read as boards.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", self.in_one_line(), .0.excerpt)]
pub struct ReadError(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    spot: Spot,
    cause: String,
    fault: Fault,
    setting: Option<Setting>,
    /// Empty, or text that starts with a line end.
    excerpt: String,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.spot.line
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.0.spot.column
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Returns the option that would resolve the error, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        self.0.setting
    }

    /// The place and the cause, without the excerpt.
    pub(crate) fn in_one_line(&self) -> String {
        let setting = self.setting().map(|setting| format!(" ({setting} settles it)")).unwrap_or_default();
        format!("line {}, column {}: {}{setting}", self.line(), self.column(), self.cause())
    }

    pub(crate) fn fault(&self) -> Fault {
        self.0.fault
    }

    pub(super) fn of_kind(mut self, fault: Fault) -> Self {
        self.0.fault = fault;
        self
    }

    pub(super) fn settled_by(mut self, setting: Setting) -> Self {
        self.0.setting = Some(setting);
        self
    }

    pub(super) fn without_setting(mut self) -> Self {
        self.0.setting = None;
        self
    }

    /// Moves an error in a nested text to its place in the text round it.
    pub(super) fn moved(mut self, outer_spot: impl FnOnce(Spot) -> Spot) -> Self {
        self.0.spot = outer_spot(self.0.spot);
        self
    }

    /// Adds an excerpt of `line`, which is the line that the error is on.
    pub(super) fn with_excerpt_of(mut self, line: &str) -> Self {
        self.0.excerpt = excerpt(line, self.column().saturating_sub(1));
        self
    }
}

/// The part of `line` round the character at `index`, and under it a line that points at that character.
fn excerpt(line: &str, index: usize) -> String {
    let first = index.saturating_sub(MAX_EXCERPT_CHARS_PER_SIDE);
    let before: String = line.chars().take(index).skip(first).map(escape_char).collect();
    let after: String = line.chars().skip(index).take(MAX_EXCERPT_CHARS_PER_SIDE).map(escape_char).collect();
    let before = if first > 0 { format!("… {before}") } else { before };
    let goes_on = line.chars().nth(index + MAX_EXCERPT_CHARS_PER_SIDE).is_some();
    let after = if goes_on { format!("{after} …") } else { after };
    let indent = " ".repeat(before.width());
    format!("\n  {before}{after}\n  {indent}^")
}

/// Escapes a character that would let somebody's text control the terminal that shows it.
fn escape_char(c: char) -> String {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders_text { c.escape_default().collect() } else { c.into() }
}

/// The start of somebody's text, made safe to quote in a message.
pub(crate) fn escape(text: &str) -> String {
    let mut quoted: String = text.chars().take(MAX_QUOTED_CHARS).map(escape_char).collect();
    if text.chars().nth(MAX_QUOTED_CHARS).is_some() {
        quoted.push('…');
    }
    quoted
}
