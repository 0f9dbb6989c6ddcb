//! A whole board on one line, perhaps with an id, a rating, a comment or its solution beside it.

use crate::{
    format::{
        error::{ReadError, Setting},
        options::{Column, ReadOptions},
        text::{
            board::{self, Found},
            cells::{Cell, could_be_4x4},
            fields::{fields, is_board, is_near_board, is_rounded, read_field},
            labels,
            line::Line,
            line_kind::LineKind,
            lines::Lines,
            words::{DELIMITERS, before_comment, is_bar, is_separator, words},
        },
    },
    limits::MAX_SIDE,
    sudoku::Shape,
};

/// This is room for sixteen rows with the rules and blank lines between them.
const MAX_LINES_OF_16X16: usize = 4 * MAX_SIDE;

/// Where a board had a line to itself. The line under it is read with that in mind.
#[derive(Clone, Copy)]
pub(crate) struct LineBoard {
    pub line_number: usize,
    pub cell_count: usize,
}

impl LineBoard {
    pub fn is_directly_above(self, line: &Line) -> bool {
        self.line_number + 1 == line.number
    }

    /// A smaller board directly under a larger one may be a larger one that was cut off.
    pub fn refuse_smaller_board_under_it(self, line: &Line, cell_count: usize) -> Result<(), ReadError> {
        if self.is_directly_above(line) && cell_count < self.cell_count {
            return Err(line.start().error(format!(
                "{cell_count} cells, where the line above has {}; \
                 if this is a smaller board, put a blank line before it",
                self.cell_count
            )));
        }
        Ok(())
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
    if let Some(cells) = cells_of_whole_line(line) {
        if cells.len() == 16 && !is_4x4_board(lines, offset, &cells, previous, options)? {
            return Ok(None);
        }
        if wants_first_column(options) {
            return board::build(&cells, None, options).map(Some);
        }
    }
    read_among_fields(&lines.ahead()[offset], options)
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
fn cells_of_whole_line(line: &Line) -> Option<Vec<Cell>> {
    let text = before_comment(&line.text);
    let words: Vec<_> = text.split(|c| is_separator(c) || c == '/').filter(|word| !word.is_empty()).collect();
    let characters = words.iter().map(|word| word.len()).sum();
    let is_run_or_rows = words.len() == 1 || words.iter().all(|word| word.len() == words.len());
    if is_run_or_rows && is_cell_count_of_a_board(characters) {
        return words.iter().flat_map(|word| Cell::of_each_character(line, word)).map(Result::ok).collect();
    }
    let cell_words =
        if is_cell_count_of_a_board(words.len()) { words } else { split_with_blank_cells(text)? };
    cell_words.iter().map(|word| Cell::of_word(line, word).ok()).collect()
}

/// Splits `text` at the delimiter that gives it as many fields as a board has cells, if one does.
fn split_with_blank_cells(text: &str) -> Option<Vec<&str>> {
    let mut splits = DELIMITERS.into_iter().map(|delimiter| text.split(delimiter).collect::<Vec<_>>());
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
        if let Some(cells) = cells_of_whole_line(line)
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
fn read_among_fields(line: &Line, options: &ReadOptions) -> Result<Option<Found>, ReadError> {
    let mut fields = fields(&line.text);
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
    line.spot_of(field).error("a second board on the line")
}
