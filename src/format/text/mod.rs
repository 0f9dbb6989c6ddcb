//! The parts of a text that every layout is made of: lines, words, cells and titles.

pub(super) mod binary;
pub(super) mod board;
pub(super) mod cells;
pub(super) mod columns;
pub(super) mod damage;
pub(super) mod decode;
pub(super) mod fields;
pub(super) mod fold;
pub(super) mod labels;
pub(super) mod line;
pub(super) mod line_kind;
pub(super) mod lines;
pub(super) mod marks;
mod symbols;
pub(super) mod titles;
pub(super) mod words;

pub(super) use self::{cells::Cell, line::Line, line_kind::LineKind, lines::Lines, marks::Mark};
