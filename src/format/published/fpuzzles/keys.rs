//! The key under which a file has each rule.

use crate::sudoku::Rule;

/// Regions and candidates are in the grid's cells, and the negative rules are in [`NEGATIVES`].
pub(in crate::format::published) const KEYS: [(&str, Rule); 36] = [
    ("diagonal+", Rule::RisingDiagonal),
    ("diagonal-", Rule::FallingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
    ("extraregion", Rule::ExtraRegion),
    ("killercage", Rule::Cage),
    ("odd", Rule::Odd),
    ("even", Rule::Even),
    ("minimum", Rule::Minimum),
    ("maximum", Rule::Maximum),
    ("difference", Rule::Difference),
    ("ratio", Rule::Ratio),
    ("xv", Rule::Xv),
    ("quadruple", Rule::Quadruple),
    ("clone", Rule::Clone),
    ("arrow", Rule::Arrow),
    ("thermometer", Rule::Thermometer),
    ("slowthermometer", Rule::SlowThermometer),
    ("palindrome", Rule::Palindrome),
    ("renban", Rule::Renban),
    ("nabner", Rule::Nabner),
    ("whispers", Rule::Whispers),
    ("betweenline", Rule::BetweenLine),
    ("doublearrow", Rule::DoubleArrow),
    ("regionsumline", Rule::RegionSumLine),
    ("entropicline", Rule::EntropicLine),
    ("modularline", Rule::ModularLine),
    ("zipperline", Rule::ZipperLine),
    ("rowindexer", Rule::RowIndexer),
    ("columnindexer", Rule::ColumnIndexer),
    ("littlekillersum", Rule::LittleKiller),
    ("sandwichsum", Rule::Sandwich),
    ("xsum", Rule::XSum),
    ("skyscraper", Rule::Skyscraper),
];

/// The words in the list `negative`.
pub(super) const NEGATIVES: [(&str, Rule); 2] = [("ratio", Rule::NegativeRatio), ("xv", Rule::NegativeXv)];

/// The directions of a little killer clue, each as a step of (rows down, columns right).
pub(super) const DIRECTIONS: [(&str, (i32, i32)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) const XV_LETTERS: [(&str, u32); 2] = [("X", 10), ("V", 5)];

pub(in crate::format::published) fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(own, _)| *own == word).map(|&(_, meaning)| meaning)
}

pub(super) fn word_for<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> Option<&'static str> {
    table.iter().find(|(_, own)| *own == meaning).map(|&(word, _)| word)
}

// The judge's own keys, for what the format cannot say.
/// Lines and shapes, in SudokuPad's notation.
pub(super) const ARTWORK: &str = "artwork";
pub(super) const ARTWORK_SHOWS_RULES: &str = "artworkShowsRules";
pub(super) const GAPS: &str = "gaps";
pub(super) const MAY_REPEAT: &str = "norowcol";
pub(super) const SYMBOLS: &str = "symbols";
