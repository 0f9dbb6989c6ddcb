use std::fmt;

use unicode_width::UnicodeWidthStr;

const EXCERPT_CHARS_PER_SIDE: usize = 44;
const QUOTED_CHARS: usize = 40;

/// A place in a text, counted from 1 in lines and characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub line: usize,
    pub column: usize,
}

impl Spot {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError(Box::new(Details { spot: self, cause: cause.into(), setting: None, excerpt: None }))
    }

    /// This place, in a text that starts at `origin` of another.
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
}

/// Writes the command line's flag for it.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Side => "--size",
            Self::Shape => "--box",
            Self::Symbols => "--symbols",
            Self::Column => "--column",
        })
    }
}

/// Where and why a text is not boards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    spot: Spot,
    cause: String,
    setting: Option<Setting>,
    excerpt: Option<String>,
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

    /// The option that would settle it, if one would.
    pub fn setting(&self) -> Option<Setting> {
        self.0.setting
    }

    pub(super) fn settled_by(mut self, setting: Setting) -> Self {
        self.0.setting = Some(setting);
        self
    }

    pub(super) fn without_setting(mut self) -> Self {
        self.0.setting = None;
        self
    }

    pub(super) fn within(mut self, origin: Spot) -> Self {
        self.0.spot = self.0.spot.within(origin);
        self
    }

    /// Shows the spot in `line`, which is the line that the error is on.
    pub(super) fn showing(mut self, line: &str) -> Self {
        let at = self.column() - 1;
        let from = at.saturating_sub(EXCERPT_CHARS_PER_SIDE);
        let part = |from, count| line.chars().skip(from).take(count).map(escaped).collect::<String>();
        let before = format!("{}{}", if from > 0 { "… " } else { "" }, part(from, at - from));
        let more = if line.chars().nth(at + EXCERPT_CHARS_PER_SIDE).is_some() { " …" } else { "" };
        let pointer = " ".repeat(before.width());
        self.0.excerpt = Some(format!("  {before}{}{more}\n  {pointer}^", part(at, EXCERPT_CHARS_PER_SIDE)));
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.cause())?;
        if let Some(setting) = self.setting() {
            write!(f, " ({setting} settles it)")?;
        }
        self.0.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}

impl std::error::Error for ReadError {}

fn escaped(c: char) -> String {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders_text { c.escape_default().collect() } else { c.into() }
}

/// The start of somebody's text, safe to quote in a message.
pub(crate) fn escape(text: &str) -> String {
    let more = text.chars().nth(QUOTED_CHARS).map(|_| "…".to_owned());
    text.chars().take(QUOTED_CHARS).map(escaped).chain(more).collect()
}
