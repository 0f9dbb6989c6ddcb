//! A whole board on one line, perhaps with an id, a rating, a comment or its solution beside it.

use smallvec::SmallVec;

use super::plain_line;
use crate::{
    format::{
        error::{Fault, ReadError, Setting},
        options::{Column, ReadOptions},
        text::{
            board::{self, Found},
            cells::{Cell, could_be_4x4},
            fields::{fields, is_board, is_near_board, is_rounded, read_field},
            labels,
            line::Line,
            line_kind::LineKind,
            lines::Lines,
            marks::is_empty_mark,
            words::{DELIMITERS, before_comment, is_bar, is_cell_like, is_separator, words},
        },
    },
    limits::MAX_SIDE,
    sudoku::{Board, Shape},
};

/// This is room for sixteen rows with the rules and blank lines between them.
const MAX_LINES_OF_16X16: usize = 4 * MAX_SIDE;

const TOO_MANY_CELLS: usize = MAX_SIDE * MAX_SIDE + 1;

/// Where a board had a line to itself. The line under it is read with that in mind.
#[derive(Clone, Copy)]
pub(crate) struct LineBoard {
    pub line_number: usize,
    pub cell_count: usize,
    pub beside: Beside,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beside {
    Nothing,
    Solution,
    Remarks,
    /// There are remarks, and the board is full. So it may be the solution of a puzzle that is missing.
    RemarksOnFullBoard,
}

impl Beside {
    fn of<'a>(board: &Board, fields: impl Iterator<Item = &'a str>) -> Self {
        let (boards, others) = fields.fold((0, 0), |(boards, others), field| {
            if field.len() == board.cells().len() { (boards + 1, others) } else { (boards, others + 1) }
        });
        match (boards, others) {
            (2.., _) => Self::Solution,
            (1, 1..) if board.is_full() => Self::RemarksOnFullBoard,
            (1, 1..) => Self::Remarks,
            _ => Self::Nothing,
        }
    }
}

impl LineBoard {
    pub fn new(line: &Line, board: &Board) -> Self {
        Self {
            line_number: line.number,
            cell_count: board.cells().len(),
            beside: Beside::of(board, fields(&line.text)),
        }
    }

    pub fn is_directly_above(self, line: &Line) -> bool {
        self.line_number + 1 == line.number
    }

    /// Checks that `next`, which is on `line`, is of a kind with this board, if it is directly under it.
    pub fn refuse_misfit(self, next: Self, line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
        let either_has = |beside| self.beside == beside || next.beside == beside;
        // A board that has the stated side cannot be a larger one that was cut off.
        let cause = if next.cell_count < self.cell_count && options.stated_side().is_none() {
            let LineBoard { cell_count, .. } = next;
            format!(
                "{cell_count} cells, where the line above has {}; if this is a smaller board, put a blank line before it",
                self.cell_count
            )
        } else if either_has(Beside::Solution)
            && either_has(Beside::RemarksOnFullBoard)
            && options.column.is_none()
        {
            "of this line and the one above, one has a puzzle with its solution, and the other only a solution".to_owned()
        } else {
            return Ok(());
        };
        if self.is_directly_above(line) { Err(line.start().error(cause)) } else { Ok(()) }
    }

    /// The shortcut for a line like this board's: 81 plain cells with short remarks, and perhaps their solution.
    pub fn read_plain(self, line: &str) -> Option<Board> {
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

/// The board that the line at `offset` holds by itself, if it holds one. It passes no line.
pub(crate) fn read(
    lines: &mut Lines,
    offset: usize,
    previous: Option<LineBoard>,
    options: &ReadOptions,
) -> Result<Option<Found>, ReadError> {
    let line = &lines.ahead()[offset];
    if labels::is_header_of_cell_columns(&line.text) {
        return Ok(None);
    }
    if let Some(cells) = cells_of_whole_line(line, options) {
        if cells.len() == 16 && !is_4x4_board(lines, offset, &cells, previous, options)? {
            return Ok(None);
        }
        if wants_first_column(options) {
            return board::build(&cells, None, options).map(Some);
        }
    }
    read_among_fields(&lines.ahead()[offset], previous, options)
}

fn wants_first_column(options: &ReadOptions) -> bool {
    match &options.column {
        None => true,
        Some(Column::Number(number)) => number.get() == 1,
        Some(Column::Name(_)) => false,
    }
}

/// The cells of a line that holds a board and nothing else. They may be one unbroken run, or have a word
/// for each row, or a word for each cell.
fn cells_of_whole_line(line: &Line, options: &ReadOptions) -> Option<Vec<Cell>> {
    let text = before_comment(&line.text);
    let words: Vec<_> = text
        .split(|c| is_separator(c) || c == '/')
        .filter(|word| !word.is_empty())
        .take(TOO_MANY_CELLS)
        .collect();
    let characters = words.iter().map(|word| word.len()).sum();
    let is_run_or_rows = words.len() == 1 || words.iter().all(|word| word.len() == words.len());
    let may_have_any_groups = options.order.is_some() && !is_cell_count_of_a_board(words.len());
    if (is_run_or_rows || may_have_any_groups) && is_cell_count_of_a_board(characters) {
        return words.iter().flat_map(|word| Cell::of_each_character(line, word)).map(Result::ok).collect();
    }
    let cell_words =
        if is_cell_count_of_a_board(words.len()) { words } else { split_with_blank_cells(text)? };
    cell_words.iter().map(|word| Cell::of_word(line, word).ok()).collect()
}

/// Splits `text` at the delimiter that gives it as many fields as a board has cells, if one does.
fn split_with_blank_cells(text: &str) -> Option<Vec<&str>> {
    let mut splits = DELIMITERS
        .into_iter()
        .map(|delimiter| text.split(delimiter).take(TOO_MANY_CELLS).collect::<Vec<_>>());
    // Sixteen fields with blanks among them are a row of a table. Any larger board is too long to be a row.
    splits.find(|fields| fields.len() > 16 && is_cell_count_of_a_board(fields.len()))
}

fn is_cell_count_of_a_board(count: usize) -> bool {
    Shape::for_cell_count(count).is_some()
}

/// Whether the 16 `cells` of the line at `offset` are a 4x4 board, and not a row of a 16x16 board.
fn is_4x4_board(
    lines: &mut Lines,
    offset: usize,
    cells: &[Cell],
    previous: Option<LineBoard>,
    options: &ReadOptions,
) -> Result<bool, ReadError> {
    if let Some(side) = options.stated_side() {
        return Ok(side == 4 || (side != 16 && could_be_4x4(cells)));
    }
    let line = &lines.ahead()[offset];
    if previous.is_some_and(|previous| previous.is_directly_above(line) && previous.cell_count == 16) {
        return Ok(true);
    }
    // A 4x4 board on one line has bars only between its four rows.
    if line.text.contains(is_bar) && words(&line.text).count() != 4 {
        return Ok(false);
    }
    let start = line.start();
    let run = RunOfSixteens::find(lines, offset)?;
    if !run.could_all_be_4x4 {
        return Ok(false);
    }
    match run.count {
        16 if run.has_rules => Ok(false),
        16 => Err(board::ambiguous_sixteen_rows(start)),
        _ => Ok(true),
    }
}

/// The lines of 16 cells that lie ahead, up to one more than a 16x16 board has.
struct RunOfSixteens {
    count: usize,
    could_all_be_4x4: bool,
    /// Whether a rule follows one of the lines, as in a drawing.
    has_rules: bool,
}

impl RunOfSixteens {
    fn find(lines: &mut Lines, offset: usize) -> Result<Self, ReadError> {
        let mut run = Self { count: 0, could_all_be_4x4: true, has_rules: false };
        lines.count_while(offset + MAX_LINES_OF_16X16, |line| run.add(line))?;
        Ok(run)
    }

    /// Takes note of `line`, and returns whether to look at the line after it.
    fn add(&mut self, line: &Line) -> bool {
        if let Some(cells) = cells_of_whole_line(line, &ReadOptions::default())
            && cells.len() == 16
        {
            self.count += 1;
            self.could_all_be_4x4 &= could_be_4x4(&cells);
            return self.count <= 16;
        }
        match line.kind {
            LineKind::Rule => {
                self.has_rules |= self.count > 0;
                true
            }
            LineKind::Blank => self.count < 16,
            _ => false,
        }
    }
}

/// The board among the fields of `line`, if it has one.
fn read_among_fields(
    line: &Line,
    previous: Option<LineBoard>,
    options: &ReadOptions,
) -> Result<Option<Found>, ReadError> {
    let listed_cells =
        previous.filter(|previous| previous.is_directly_above(line)).map(|previous| previous.cell_count);
    let expected_cells = options.stated_side().map(|side| side.saturating_mul(side)).or(listed_cells);
    let has_prose = has_prose(line);
    let is_kept =
        |field: &&str| !has_prose || Some(field.len()) == expected_cells || !is_part_of_prose(field, options);
    let mut fields = fields(&line.text).filter(|field| options.column.is_some() || is_kept(field));
    let Some(board_length) = fields.clone().filter(|field| is_board(field)).map(str::len).max() else {
        let is_damaged_board =
            |field: &str| is_rounded(field) || (field.len() > MAX_SIDE && is_near_board(field));
        return match fields.find(|&field| is_damaged_board(field)) {
            Some(damaged) => read_field(line, damaged, options).map(Some),
            None => Ok(None),
        };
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
    for other in boards {
        if options.is_answer() {
            return Err(second_board(line, other));
        }
        if other != first && !is_solution_beside(&found, line, other, options) {
            return Err(second_board(line, other).settled_by(Setting::Column));
        }
    }
    Ok(Some(found))
}

pub(crate) fn has_prose(line: &Line) -> bool {
    fields(&line.text).any(|field| !is_cell_like(field) && !is_board(field))
}

/// Whether a field beside words is a blank to write a name in, or a long number, that only has a board's length.
fn is_part_of_prose(field: &str, options: &ReadOptions) -> bool {
    let is_small = field.len() < plain_line::CELLS;
    let is_one_mark = field.bytes().all(|byte| is_empty_mark(byte) && field.starts_with(char::from(byte)));
    let is_value =
        |digit: u8| usize::from(digit - b'0').pow(2) <= field.len() && options.stated_side().is_none();
    let is_number =
        is_board(field) && field.bytes().all(|byte| byte.is_ascii_digit()) && !field.bytes().all(is_value);
    (is_one_mark && (is_small || !field.starts_with('.'))) || (is_number && is_small)
}

/// A damaged board counts too, so that a damaged puzzle is not passed over for the solution beside it.
fn is_whole_or_damaged_board(field: &str, board_length: usize) -> bool {
    let is_whole = field.len() == board_length && is_board(field);
    is_whole || is_rounded(field) || (3 * field.len() > board_length && is_near_board(field))
}

/// Whether `field` looks like a solution of `puzzle`. It does not have to be a correct one.
fn is_solution_beside(puzzle: &Found, line: &Line, field: &str, options: &ReadOptions) -> bool {
    match read_field(line, field, &options.clone().with_symbols(puzzle.notation.symbols)) {
        Ok(other) => other.board.is_full() && !puzzle.board.is_full(),
        // Nothing needs the solution, so a damaged one does no harm. With a dot, it is a second puzzle.
        Err(_) => !field.contains('.'),
    }
}

fn second_board(line: &Line, field: &str) -> ReadError {
    line.spot_of(field).error("a second board on the line").of_kind(Fault::SeveralBoards)
}
