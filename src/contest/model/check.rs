//! A call of a checker, outside any contest: what it is given, and what is recorded of it.

use std::{fmt::Display, sync::Arc};

use super::{CheckId, Flaw, GradedItem, Invalid, Moment, ProblemKind, check_read_options, convert_each};
use crate::{
    format::{
        ReadOptions, Reader,
        published::{Documents, is_published},
    },
    limits::{MAX_BOARDS_PER_CALL, MAX_CELLS_PER_CALL},
    sudoku::{Board, Puzzle},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Checker {
    Solved,
    Valid,
    Euler,
    Grade,
}

impl Checker {
    /// The kind of problem that asks for the same answer.
    pub fn problem_kind(self) -> ProblemKind {
        match self {
            Self::Solved => ProblemKind::Solved,
            Self::Valid => ProblemKind::Valid,
            Self::Euler => ProblemKind::Euler,
            Self::Grade => ProblemKind::Solve,
        }
    }

    /// Whether the checker passes `board`. A puzzle in an Euler sum passes if it is valid.
    pub fn passes(self, board: &Board) -> bool {
        match self {
            Self::Solved | Self::Grade => board.is_solved(),
            Self::Valid | Self::Euler => board.is_valid(),
        }
    }
}

pub(crate) struct Check {
    pub id: CheckId,
    pub checker: Checker,
    pub time: Moment,
    /// `admin`, or `CONTEST/RUNNER`.
    pub caller: String,
    pub board_count: u32,
    pub ok_count: u32,
    /// Set only by the Euler checker.
    pub sum: Option<u64>,
    /// Empty in a listing.
    pub boards: Arc<[Board]>,
    /// A call of `Grade` has these items instead of boards. Empty in a listing.
    pub graded_items: Arc<[GradedItem]>,
}

/// The boards or puzzles read from one call.
pub(crate) struct ReadInput<T> {
    pub items: Arc<[T]>,
    pub warnings: Vec<String>,
}

/// The boards of one call, as they were sent.
pub(crate) enum CheckInput {
    Text {
        text: String,
        options: ReadOptions,
    },
    Boards(Vec<Board>),
    /// Only the solver takes puzzles.
    Puzzles(Vec<Puzzle>),
}

impl CheckInput {
    /// A call gives either `text`, with the `options` for reading it, or `boards`.
    pub fn new(
        text: String,
        options: ReadOptions,
        boards: impl ExactSizeIterator<Item = Result<Board, Invalid>>,
    ) -> Result<Self, Invalid> {
        let has_text = !text.is_empty();
        let has_boards = boards.len() > 0;
        if has_text == has_boards {
            return Err(Invalid::new("text", "give either text or boards"));
        }
        check_read_options(&options)?;
        if has_text {
            return Ok(Self::Text { text, options });
        }
        if options != ReadOptions::default() {
            return Err(Invalid::new("read_options", "are for text; a typed board states its own boxes"));
        }
        if boards.len() > MAX_BOARDS_PER_CALL {
            return Err(Invalid::past_limit("boards", format!("{MAX_BOARDS_PER_CALL} boards a call")));
        }
        convert_each("boards", boards, |board| board).map(Self::Boards)
    }

    /// The request's field that holds the boards.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Text { .. } => "text",
            Self::Boards(_) => "boards",
            Self::Puzzles(_) => "puzzles",
        }
    }

    /// Reads classic boards, and refuses a variant.
    pub fn read_boards(self) -> Result<ReadInput<Board>, Invalid> {
        self.read(Puzzle::into_classic, |board| board.cells().len())
    }

    pub fn read_puzzles(self) -> Result<ReadInput<Puzzle>, Invalid> {
        self.read(Ok, |puzzle| puzzle.givens().cells().len() + puzzle.constraints().cell_count())
    }

    fn read<T: From<Board>>(
        self,
        take: fn(Puzzle) -> Result<T, &'static str>,
        cell_count: fn(&T) -> usize,
    ) -> Result<ReadInput<T>, Invalid> {
        let field = self.field();
        let unreadable = |error: &dyn Display| Invalid::new(field, error).with_flaw(Flaw::UnreadableText);
        let take = |puzzle| take(puzzle).map_err(|refusal| Invalid::new(field, refusal));
        let mut warnings = Vec::new();
        let items = match self {
            Self::Text { text, options } if is_published(&text, &options) => {
                let puzzles =
                    Documents::new(&text, &options).zip(1..).map(|(document, number): (_, usize)| {
                        let document = document.map_err(|error| unreadable(&error))?;
                        warnings
                            .extend(document.warning().map(|warning| format!("puzzle {number}: {warning}")));
                        take(document.puzzle)
                    });
                collect_within_limits(field, puzzles, cell_count)?
            }
            Self::Text { text, options } => {
                let mut reader = Reader::of_text(text.as_bytes(), &options);
                let boards =
                    reader.by_ref().map(|board| board.map(T::from).map_err(|error| unreadable(&error)));
                let items = collect_within_limits(field, boards, cell_count)?;
                warnings = reader.warnings();
                items
            }
            Self::Boards(boards) => {
                collect_within_limits(field, boards.into_iter().map(|board| Ok(board.into())), cell_count)?
            }
            Self::Puzzles(puzzles) => {
                collect_within_limits(field, puzzles.into_iter().map(take), cell_count)?
            }
        };
        Ok(ReadInput { items, warnings })
    }
}

fn collect_within_limits<T>(
    field: &str,
    items: impl Iterator<Item = Result<T, Invalid>>,
    cell_count: fn(&T) -> usize,
) -> Result<Arc<[T]>, Invalid> {
    let mut collected = Vec::new();
    let mut cells = 0;
    for item in items {
        let item = item?;
        cells += cell_count(&item);
        collected.push(item);
        if collected.len() > MAX_BOARDS_PER_CALL || cells > MAX_CELLS_PER_CALL {
            let limit = format!("{MAX_BOARDS_PER_CALL} boards or {MAX_CELLS_PER_CALL} cells a call");
            return Err(Invalid::past_limit(field, limit));
        }
    }
    Ok(collected.into())
}

/// Which recorded checks a listing is to have.
#[derive(Default, Hash)]
pub(crate) struct CheckQuery {
    pub caller: Option<String>,
    pub from: Option<Moment>,
    pub before: Option<Moment>,
}
