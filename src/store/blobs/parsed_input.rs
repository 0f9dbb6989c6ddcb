//! A test's parsed input, its read options, and its expected answer.

use super::{
    Blob,
    board::StoredBoard,
    constraints::{StoredConstraint, restore_constraints, store_constraints},
    restore_all, store_all,
};
use crate::{
    contest::{ExpectedAnswer, MarkedLines, ParsedInput, UnknownRules, Word},
    format::ReadOptions,
};

#[derive(prost::Message)]
pub(in crate::store) struct StoredInput {
    #[prost(message, repeated, tag = 1)]
    boards: Vec<StoredBoard>,
    #[prost(string, tag = 2)]
    symbols: String,
    #[prost(string, optional, tag = 3)]
    spelling: Option<String>,
    #[prost(message, repeated, tag = 4)]
    constraints: Vec<StoredConstraint>,
    #[prost(uint32, repeated, tag = 5)]
    marked_rows: Vec<u32>,
    #[prost(uint32, repeated, tag = 6)]
    marked_columns: Vec<u32>,
    #[prost(bytes = "vec", optional, tag = 7)]
    unknown_rules: Option<Vec<u8>>,
    /// Set with `unknown_rules`.
    #[prost(string, optional, tag = 8)]
    gaps: Option<String>,
}

impl Blob for ParsedInput {
    type Stored = StoredInput;

    fn store(&self) -> StoredInput {
        StoredInput {
            boards: store_all(&self.boards),
            symbols: self.symbols.word().to_owned(),
            spelling: Some(self.spelling.word().to_owned()),
            constraints: store_constraints(&self.constraints),
            marked_rows: self.marked_lines.rows().to_vec(),
            marked_columns: self.marked_lines.columns().to_vec(),
            unknown_rules: self.unknown_rules.map(|rules| rules.digest.to_vec()),
            gaps: self.unknown_rules.map(|rules| <&str>::from(rules.gaps).to_owned()),
        }
    }

    fn restore(stored: StoredInput) -> Option<Self> {
        let StoredInput {
            boards,
            symbols,
            spelling,
            constraints,
            marked_rows,
            marked_columns,
            unknown_rules,
            gaps,
        } = stored;
        let unknown_rules = match unknown_rules {
            Some(digest) => Some(UnknownRules { digest: digest.try_into().ok()?, gaps: gaps?.parse().ok()? }),
            None => None,
        };
        let marked_lines = MarkedLines::new(marked_rows, marked_columns).ok()?;
        let spelling = match spelling {
            Some(word) => Word::from_word(&word)?,
            // Format 1 stored no spelling.
            None => Default::default(),
        };
        let boards = restore_all(boards)?;
        let constraints = restore_constraints(constraints, boards.first())?;
        Some(Self {
            boards,
            constraints,
            symbols: Word::from_word(&symbols)?,
            spelling,
            marked_lines,
            unknown_rules,
        })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredReadOptions {
    #[prost(uint32, optional, tag = 1)]
    side: Option<u32>,
    /// `ROWSxCOLUMNS`.
    #[prost(string, optional, tag = 2)]
    shape: Option<String>,
    #[prost(string, optional, tag = 3)]
    symbols: Option<String>,
    /// A name, or a number from 1.
    #[prost(string, optional, tag = 4)]
    column: Option<String>,
    #[prost(bool, tag = 5)]
    rules_only: bool,
}

impl Blob for ReadOptions {
    type Stored = StoredReadOptions;

    fn store(&self) -> StoredReadOptions {
        StoredReadOptions {
            side: self.side.map(|side| side as u32),
            shape: self.shape.map(|shape| shape.to_string()),
            symbols: self.symbols.map(|symbols| symbols.word().to_owned()),
            column: self.column.as_ref().map(ToString::to_string),
            rules_only: self.rules_only,
        }
    }

    fn restore(
        StoredReadOptions { side, shape, symbols, column, rules_only }: StoredReadOptions,
    ) -> Option<Self> {
        let symbols = match symbols {
            Some(word) => Some(Word::from_word(&word)?),
            None => None,
        };
        Some(
            Self::stated(
                side.map(|side| side as usize),
                shape.map(|shape| shape.parse()).transpose().ok()?,
                symbols,
                column.as_deref(),
            )
            .with_rules_only(rules_only),
        )
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredExpectedAnswer {
    #[prost(bool, optional, tag = 1)]
    word: Option<bool>,
    /// Used if `word` and `text` are both unset.
    #[prost(message, repeated, tag = 2)]
    solutions: Vec<StoredBoard>,
    #[prost(string, optional, tag = 3)]
    text: Option<String>,
}

impl Blob for ExpectedAnswer {
    type Stored = StoredExpectedAnswer;

    fn store(&self) -> StoredExpectedAnswer {
        match self {
            Self::Word(word) => StoredExpectedAnswer { word: Some(*word), ..StoredExpectedAnswer::default() },
            Self::Solutions(boards) => {
                StoredExpectedAnswer { solutions: store_all(boards), ..StoredExpectedAnswer::default() }
            }
            Self::Text(text) => {
                StoredExpectedAnswer { text: Some(text.clone()), ..StoredExpectedAnswer::default() }
            }
        }
    }

    fn restore(StoredExpectedAnswer { word, solutions, text }: StoredExpectedAnswer) -> Option<Self> {
        word.map(Self::Word).or(text.map(Self::Text)).or_else(|| restore_all(solutions).map(Self::Solutions))
    }
}
