//! A whole board on one line, perhaps with an id, a rating, a comment or its solution beside it.

mod side_by_side;

use std::num::NonZeroUsize;

use smallvec::SmallVec;

pub(crate) use self::side_by_side::SideBySide;
use super::plain_line::{self, PlainLine};
use crate::{
    format::{
        Column, Fault, Found, ReadOptions, Result, Setting,
        text::{
            Cell, Line, LineKind, Lines, Mark, board,
            cells::could_be_4x4,
            fields::{fields, is_board, is_near_board, is_rounded, read_field},
            labels,
            marks::is_empty_mark,
            words::{DELIMITERS, before_comment, is_bar, is_cell_like, is_separator, words},
        },
    },
    limits::MAX_SIDE,
    sudoku::{Board, Shape},
};

/// Room for sixteen rows, with the rules and blank lines between them.
const MAX_LINES_OF_16X16: usize = 4 * MAX_SIDE;

const MAX_DIGITS_OF_PAGE: usize = 2;
const TOO_MANY_CELLS: usize = MAX_SIDE * MAX_SIDE + 1;

/// Describes a board that had a line to itself, so that the next line can be compared with it.
#[derive(Clone, Copy)]
pub(crate) struct LineBoard {
    pub line_number: usize,
    pub cell_count: usize,
    beside: Beside,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Beside {
    Nothing,
    Solution,
    Remarks,
    /// There are remarks, and the board is full. So it may be the solution of a puzzle that is missing.
    RemarksOnFullBoard,
}

impl Beside {
    fn of<'a>(board: &Board, fields: impl Iterator<Item = &'a str> + Clone) -> Self {
        let boards = fields.clone().filter(|field| field.len() == board.cells().len()).count();
        match (boards, fields.count() - boards) {
            (2.., _) => Self::Solution,
            (1, 1..) if board.is_full() => Self::RemarksOnFullBoard,
            (1, 1..) => Self::Remarks,
            _ => Self::Nothing,
        }
    }
}

impl LineBoard {
    pub fn new(line: &Line, board: &Board) -> Self {
        let beside = Beside::of(board, fields(&line.text));
        Self { line_number: line.number, cell_count: board.cells().len(), beside }
    }

    pub fn is_directly_above(self, line: &Line) -> bool {
        self.line_number + 1 == line.number
    }

    /// Checks that `next`, the board on the `line` directly below, is consistent with this board.
    pub fn refuse_misfit(self, next: Self, line: &Line, options: &ReadOptions) -> Result<()> {
        // A board that has the stated side cannot be a larger one that was cut off.
        if next.cell_count < self.cell_count && options.stated_side().is_none() {
            let counts = format!("{} cells, where the line above has {}", next.cell_count, self.cell_count);
            return Err(line
                .start()
                .error(counts + "; if this is a smaller board, put a blank line before it"));
        }
        let either_has = |beside| self.beside == beside || next.beside == beside;
        if either_has(Beside::Solution) && either_has(Beside::RemarksOnFullBoard) && options.column.is_none()
        {
            let cause = "one has a puzzle with its solution, and the other only a solution";
            return Err(line.start().error(format!("of this line and the one above, {cause}")));
        }
        Ok(())
    }

    /// The shortcut for the line under this board, which `text` starts with. On success, `self` moves on to that line.
    #[inline]
    pub fn read_next_if_plain(&mut self, text: &[u8]) -> Option<PlainLine> {
        let next = match self.beside {
            Beside::Nothing => plain_line::read_first_line(text)?,
            _ => plain_line::read_record(text, |line| self.read_alike(line))?,
        };
        self.line_number += 1;
        Some(next)
    }

    /// Reads a line like this board's: 81 plain cells with short remarks, and perhaps their solution.
    fn read_alike(self, line: &str) -> Option<Board> {
        let may_be_other_layout = !line.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
            || memchr::memchr3(b'[', b'(', b'{', line.as_bytes()).is_some();
        let all: SmallVec<[&str; 8]> = fields(line).collect();
        let mut long = all.iter().filter(|field| 3 * field.len() > plain_line::CELLS || is_rounded(field));
        let board = plain_line::read_field(long.next()?)?;
        let is_solution = |field: &&str| {
            !board.is_full() && plain_line::read_field(field).is_some_and(|other| other.is_full())
        };
        let is_alike = long.all(is_solution) && Beside::of(&board, all.iter().copied()) == self.beside;
        (is_alike && !may_be_other_layout).then_some(board)
    }
}

/// Returns the board that the line at `offset` holds by itself, if there is one. Consumes no line.
pub(crate) fn read(
    lines: &mut Lines,
    offset: usize,
    previous: Option<LineBoard>,
    options: &ReadOptions,
) -> Result<Option<Found>> {
    let line = &lines.ahead()[offset];
    if labels::is_header_of_cell_columns(&line.text) {
        return Ok(None);
    }
    let cells_above = previous.filter(|board| board.is_directly_above(line)).map(|board| board.cell_count);
    if let Some(cells) = cells_of_whole_line(line, options) {
        let is_row_of_16x16 = match options.stated_side() {
            _ if cells.len() != 16 => false,
            Some(side) => side == 16 || (side != 4 && !could_be_4x4(&cells)),
            None => cells_above != Some(16) && !is_4x4_board(lines, offset)?,
        };
        if is_row_of_16x16 {
            return Ok(None);
        }
        if matches!(options.column, None | Some(Column::Number(NonZeroUsize::MIN))) {
            return board::build(&cells, None, options).map(Some);
        }
    }
    read_among_fields(&lines.ahead()[offset], cells_above, options)
}

/// The cells of a line that holds a board and nothing else. They may be one unbroken run, or have a word
/// for each row, or a word for each cell.
fn cells_of_whole_line(line: &Line, options: &ReadOptions) -> Option<Vec<Cell>> {
    let text = before_comment(&line.text);
    let words = text.split(|c| is_separator(c) || c == '/').filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(TOO_MANY_CELLS).collect();
    let characters = words.iter().map(|word| word.len()).sum();
    let is_run_or_rows = words.len() == 1 || words.iter().all(|word| word.len() == words.len());
    let is_a_board = |cell_count: usize| options.shape_with_cells(cell_count).is_some();
    let may_have_any_groups = options.order.is_some() && !is_a_board(words.len());
    if (is_run_or_rows || may_have_any_groups) && is_a_board(characters) {
        return words.iter().flat_map(|word| Cell::of_each_character(line, word)).map(Result::ok).collect();
    }
    let cell_words = if is_a_board(words.len()) { words } else { split_with_blank_cells(text)? };
    cell_words.iter().map(|word| Cell::of_word(line, word).ok()).collect()
}

/// Splits `text` at the delimiter that gives it as many fields as a board has cells, if one does.
fn split_with_blank_cells(text: &str) -> Option<Vec<&str>> {
    let split = |delimiter| text.split(delimiter).take(TOO_MANY_CELLS).collect::<Vec<_>>();
    // Sixteen fields with blanks among them are a row of a table. Any larger board is too long to be a row.
    DELIMITERS
        .into_iter()
        .map(split)
        .find(|fields| fields.len() > 16 && Shape::for_cell_count(fields.len()).is_some())
}

/// Whether the 16 cells of the line at `offset` are a 4x4 board, and not a row of a 16x16 board.
fn is_4x4_board(lines: &mut Lines, offset: usize) -> Result<bool> {
    let line = &lines.ahead()[offset];
    // A 4x4 board on one line has bars only between its four rows.
    if line.text.contains(is_bar) && words(&line.text).count() != 4 {
        return Ok(false);
    }
    let start = line.start();
    let mut sixteens = Vec::new();
    let mut is_ruled = false;
    // Look ahead at the lines of 16 cells, up to one more than a 16x16 board has.
    lines.count_while(offset + MAX_LINES_OF_16X16, |line| {
        let cells = cells_of_whole_line(line, &ReadOptions::default()).filter(|cells| cells.len() == 16);
        if let Some(cells) = cells {
            sixteens.push(cells);
            return sixteens.len() <= 16;
        }
        is_ruled |= line.kind == LineKind::Rule && !sixteens.is_empty();
        line.kind == LineKind::Rule || (line.kind == LineKind::Blank && sixteens.len() < 16)
    })?;
    match sixteens.len() {
        _ if !sixteens.iter().all(|cells| could_be_4x4(cells)) => Ok(false),
        16 if is_ruled => Ok(false),
        16 => Err(board::ambiguous_sixteen_rows(start)),
        _ => Ok(true),
    }
}

/// The board among the fields of `line`, if it has one.
fn read_among_fields(
    line: &Line,
    cells_above: Option<usize>,
    options: &ReadOptions,
) -> Result<Option<Found>> {
    let expected_cells = options.stated_side().map(|side| side.saturating_mul(side)).or(cells_above);
    let has_prose = has_prose(line);
    let unindented = line.text.trim_start();
    let is_kept = |field: &&str| {
        !has_prose || Some(field.len()) == expected_cells || !is_part_of_prose(field, unindented, options)
    };
    let mut fields = fields(&line.text).filter(|field| options.column.is_some() || is_kept(field));
    let Some(board_length) = fields.clone().filter(|field| is_board(field)).map(str::len).max() else {
        let is_damaged_board =
            |field: &str| is_rounded(field) || (field.len() > MAX_SIDE && is_near_board(field));
        let damaged = fields.find(|field| is_damaged_board(field));
        return damaged.map(|field| read_field(line, field, options)).transpose();
    };
    if let Some(Column::Number(number)) = options.column {
        let Some(field) = fields.nth(number.get() - 1) else {
            return Err(line.start().error(format!("the line has no column {number}")));
        };
        return read_field(line, field, options).map(Some);
    }

    let mut boards = fields.filter(|field| is_whole_or_damaged_board(field, board_length));
    let Some(first) = boards.next() else { return Ok(None) };
    let found = read_field(line, first, options)?;
    let is_second = |other: &&str| {
        options.is_answer() || (*other != first && !is_solution_beside(&found, line, other, options))
    };
    let Some(second) = boards.find(is_second) else { return Ok(Some(found)) };
    let error = line.spot_of(second).error("a second board on the line");
    Err(error.of_kind(Fault::SeveralBoards).settled_by(Setting::Column))
}

pub(crate) fn has_prose(line: &Line) -> bool {
    fields(&line.text).any(|field| !is_cell_like(field) && !is_board(field))
}

/// Whether a field among words merely has a board's length, and is really a long number, a blank for a name, or the
/// dots before a page number.
fn is_part_of_prose(field: &str, unindented_line: &str, options: &ReadOptions) -> bool {
    let is_small = field.len() < plain_line::CELLS;
    let marks = field.trim_end_matches(|c: char| is_small && c.is_ascii_digit());
    let is_one_mark = marks.len() + MAX_DIGITS_OF_PAGE >= field.len()
        && marks.bytes().all(|byte| is_empty_mark(byte) && field.starts_with(char::from(byte)));
    let is_empty_board = !is_small && field.starts_with('.') && field.as_ptr() == unindented_line.as_ptr();
    let is_value =
        |digit: u8| usize::from(digit - b'0').pow(2) <= field.len() && options.stated_side().is_none();
    let is_number =
        is_board(field) && field.bytes().all(|byte| byte.is_ascii_digit()) && !field.bytes().all(is_value);
    (is_one_mark && !is_empty_board && !marks.is_empty()) || (is_number && is_small)
}

/// A damaged board counts too, so that a damaged puzzle is not passed over for the solution beside it.
fn is_whole_or_damaged_board(field: &str, board_length: usize) -> bool {
    let is_whole = field.len() == board_length && is_board(field);
    is_whole || is_rounded(field) || (3 * field.len() > board_length && is_near_board(field))
}

/// Whether `field` looks like a solution of `puzzle`. It does not have to be a correct one.
fn is_solution_beside(puzzle: &Found, line: &Line, field: &str, options: &ReadOptions) -> bool {
    let options = options.clone().with_symbols(puzzle.notation.symbols);
    let has_only_marks = field.bytes().all(|byte| Mark::of_byte(byte).is_some());
    match has_only_marks.then(|| read_field(line, field, &options)) {
        Some(Ok(other)) => other.board.is_full() && !puzzle.board.is_full(),
        // Nothing needs the solution, so a damaged one does no harm. With a dot, it is a second puzzle.
        Some(Err(_)) | None => !field.contains('.'),
    }
}
