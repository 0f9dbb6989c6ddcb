//! Chooses a layout for each part of a text, and streams its boards.

use std::io::Read;

use super::{
    Column, ReadError, ReadOptions, Setting, Symbols,
    array::{self, Array},
    cells,
    classify::{self, Kind},
    data_set::DataSet,
    error::Spot,
    grid,
    lines::{Line, Lines},
    one_line,
    opensudoku::{self, OpenSudoku},
    plain_line,
    saved_game::{self, Section},
    titles::{self, Titles},
};
use crate::{limits::MAX_SIDE, sudoku::Board};

/// Blank lines and rules that may belong to the grid after them.
const LEADING_LINES: usize = 2 * MAX_SIDE;

/// A board, with how and where it was written.
pub(crate) struct Found {
    pub board: Board,
    pub symbols: Symbols,
    pub(super) spot: Spot,
}

/// Every board of `text`, which holds at least one.
pub fn read_all(text: &[u8], options: &ReadOptions) -> Result<Vec<Board>, ReadError> {
    Reader::new(text, options.clone()).collect()
}

/// The only board of `text`.
pub fn read_one(text: &[u8], options: &ReadOptions) -> Result<Board, ReadError> {
    read_single(text, options).map(|found| found.board)
}

pub(crate) fn read_single(text: &[u8], options: &ReadOptions) -> Result<Found, ReadError> {
    if let Some(board) = plain_line::read_whole(text).filter(|_| options.reads_plain_lines()) {
        return Ok(Found { board, symbols: Symbols::FromOne, spot: Spot::START });
    }
    let mut reader = Reader::new(text, options.clone());
    let first = reader.next_found().unwrap_or_else(|| Err(no_board(Spot::START)))?;
    match reader.next_found().transpose()? {
        Some(second) => Err(reader.lines.show(second.spot.error("a second board, where one is expected"))),
        None => Ok(first),
    }
}

fn no_board(spot: Spot) -> ReadError {
    spot.error("no board found")
}

enum Mode {
    Text,
    Array(Array),
    DataSet(DataSet),
    OpenSudoku(OpenSudoku),
    Ended,
}

/// The boards of a stream, read in bounded memory. It ends after its first error, and a stream
/// without a board is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    options: ReadOptions,
    mode: Mode,
    titles: Titles,
    section: Option<Section>,
    any_board: bool,
    /// The line and the cell count of the last board that had a line to itself.
    last_line_board: Option<(usize, usize)>,
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.read_plain_line() {
            Some(board) => Some(Ok(board)),
            None => self.next_found().map(|found| found.map(|found| found.board)),
        }
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(input),
            options,
            mode: Mode::Text,
            titles: Titles::default(),
            section: None,
            any_board: false,
            last_line_board: None,
        }
    }

    pub(super) fn of_array(input: R, options: ReadOptions) -> Self {
        Self { mode: Mode::Array(Array::new(Spot::START)), ..Self::new(input, options) }
    }

    pub(crate) fn found(mut self) -> impl Iterator<Item = Result<Found, ReadError>> {
        std::iter::from_fn(move || self.next_found())
    }

    /// A shortcut through a run of 9x9 lines, whose first the general way has read with these options.
    #[inline]
    fn read_plain_line(&mut self) -> Option<Board> {
        let (line, _) = self
            .last_line_board
            .as_mut()
            .filter(|(line, cells)| (*line, *cells) == (self.lines.last_number(), 81))?;
        let board = self.options.reads_plain_lines().then(|| self.lines.take_raw(plain_line::read))??;
        *line += 1;
        Some(board)
    }

    fn next_found(&mut self) -> Option<Result<Found, ReadError>> {
        let result = self.read_board().transpose()?;
        self.any_board = true;
        self.titles.board_came();
        Some(result.map_err(|error| {
            self.mode = Mode::Ended;
            // A contestant has no options to give.
            self.lines.show(if self.options.is_answer() { error.without_setting() } else { error })
        }))
    }

    fn read_board(&mut self) -> Result<Option<Found>, ReadError> {
        loop {
            let (lines, options) = (&mut self.lines, &self.options);
            let found = match &mut self.mode {
                Mode::Ended => return Ok(None),
                Mode::Array(array) => array.next(lines, options)?,
                Mode::DataSet(set) => set.next(lines, options)?,
                Mode::OpenSudoku(xml) => xml.next(lines, options)?,
                Mode::Text if lines.peek(0)?.is_none() => {
                    self.mode = Mode::Ended;
                    self.titles.finish()?;
                    return if self.any_board { Ok(None) } else { Err(no_board(self.lines.end())) };
                }
                Mode::Text => match self.read_text()? {
                    None => continue,
                    found => found,
                },
            };
            match found {
                Some(_) => return Ok(found),
                None => self.mode = Mode::Text,
            }
        }
    }

    /// Takes one step in plain text: reads a board, passes a line, or hands over to another mode.
    fn read_text(&mut self) -> Result<Option<Found>, ReadError> {
        let leading =
            self.lines.count_while(LEADING_LINES, |line| matches!(line.kind, Kind::Blank | Kind::Rule))?;
        let Some(line) =
            self.lines.peek(leading)?.filter(|line| matches!(line.kind, Kind::Row | Kind::Other))
        else {
            return self.pass_undrawn(leading + 1);
        };
        if let Some(section) = saved_game::section(line, &self.options) {
            self.section = Some(section);
            return self.pass(leading + 1);
        }
        if self.section == Some(Section::Skipped)
            || (self.any_board && saved_game::is_move(line, &self.options)?)
        {
            return self.pass(leading + 1);
        }
        if let Some(mode) = self.structured_mode(leading)? {
            self.pass_undrawn(leading)?;
            self.mode = mode;
            return Ok(None);
        }
        if let Some(found) = self.read_line(leading)? {
            self.pass_undrawn(leading)?;
            self.lines.advance(1);
            return Ok(Some(found));
        }
        self.lines.peek(leading + 1)?;
        let (line, next) = (&self.lines.ahead()[leading], self.lines.ahead().get(leading + 1));
        if line.kind == Kind::Row
            && (self.any_board || !titles::is_count(line, next))
            && !grid::is_wide_header(line)
        {
            self.refuse_unused_column(line)?;
            return grid::read(&mut self.lines, &self.options).map(Some);
        }
        self.pass_undrawn(leading)?;
        self.read_prose()
    }

    fn pass(&mut self, count: usize) -> Result<Option<Found>, ReadError> {
        self.lines.advance(count);
        Ok(None)
    }

    /// Passes lines that belong to no grid, unless they are one whose every cell is `_` or the like.
    fn pass_undrawn(&mut self, count: usize) -> Result<Option<Found>, ReadError> {
        let ahead = self.lines.ahead();
        match grid::find_empty_grid(&ahead[..count.min(ahead.len())]) {
            Some(line) => Err(line
                .start()
                .error("ambiguous: these could be rules or an empty board; write empty cells as `.` or 0")),
            None => self.pass(count),
        }
    }

    fn structured_mode(&mut self, offset: usize) -> Result<Option<Mode>, ReadError> {
        if opensudoku::starts(&self.lines.ahead()[offset]) {
            return Ok(Some(Mode::OpenSudoku(OpenSudoku::default())));
        }
        if !self.lines.ahead()[offset].text.contains(['[', '(', '{']) {
            return Ok(None);
        }
        self.lines.peek(offset + 1)?;
        let (line, next) = (&self.lines.ahead()[offset], self.lines.ahead().get(offset + 1));
        Ok(array::find_start(line, next).map(|at| Mode::Array(Array::new(line.spot(at)))))
    }

    /// The board that the line at `offset` holds by itself, if it does.
    fn read_line(&mut self, offset: usize) -> Result<Option<Found>, ReadError> {
        if grid::is_wide_header(&self.lines.ahead()[offset]) {
            return Ok(None);
        }
        let found = match one_line::bare_cells(&self.lines.ahead()[offset]) {
            Some(cells) if cells.len() == 16 && !self.is_small_board(offset, &cells)? => None,
            Some(cells)
                if self
                    .options
                    .column
                    .as_ref()
                    .is_none_or(|c| matches!(c, Column::Number(n) if n.get() == 1)) =>
            {
                Some(cells::build(&cells, None, &self.options)?)
            }
            _ => one_line::read(&self.lines.ahead()[offset], &self.options)?,
        };
        let (Some(board), line) = (found.as_ref().map(|found| &found.board), &self.lines.ahead()[offset])
        else {
            return Ok(None);
        };
        if !matches!(self.options.column, Some(Column::Number(_))) {
            self.refuse_unused_column(line)?;
        }
        let count = board.cells().len();
        match self.last_line_board.replace((line.number, count)) {
            Some((number, above)) if number + 1 == line.number && count < above => Err(line.start().error(format!(
                "{count} cells, where the line above has {above}; if this is a smaller board, put a blank line before it"
            ))),
            _ => Ok(found),
        }
    }

    /// Whether the line at `offset`, of 16 cells, is a 4x4 board and not a row of a 16x16.
    fn is_small_board(&mut self, offset: usize, cells: &[cells::Cell]) -> Result<bool, ReadError> {
        let line = &self.lines.ahead()[offset];
        let (start, continues) =
            (line.start(), self.last_line_board == Some((line.number.saturating_sub(1), 16)));
        match self.options.stated_side() {
            Some(side) => return Ok(side == 4 || (side != 16 && cells::fits_four(cells))),
            None if continues => return Ok(true),
            None if line.text.contains(classify::is_bar) && classify::words(&line.text).count() != 4 => {
                return Ok(false);
            }
            None => {}
        }
        let (mut rows, mut all_fit, mut drawn) = (0, true, false);
        self.lines.count_while(offset + 4 * MAX_SIDE, |line| match one_line::bare_cells(line) {
            Some(cells) if cells.len() == 16 => {
                (rows, all_fit) = (rows + 1, all_fit && cells::fits_four(&cells));
                rows <= 16
            }
            _ => {
                drawn |= line.kind == Kind::Rule && rows > 0;
                line.kind == Kind::Rule || (line.kind == Kind::Blank && rows < 16)
            }
        })?;
        match rows {
            16 if all_fit && drawn => Ok(false),
            16 if all_fit => Err(cells::four_or_sixteen(start)),
            _ => Ok(all_fit),
        }
    }

    fn refuse_unused_column(&self, line: &Line) -> Result<(), ReadError> {
        match &self.options.column {
            Some(column) if self.section.is_none() => Err(line
                .start()
                .error(format!("this board is under no header with a column {}", column.quoted()))
                .settled_by(Setting::Column)),
            _ => Ok(()),
        }
    }

    fn read_prose(&mut self) -> Result<Option<Found>, ReadError> {
        let is_under_a_board =
            |line: &&Line| self.last_line_board.is_some_and(|(above, _)| above + 1 == line.number);
        if let Some(line) = self.lines.ahead().first().filter(is_under_a_board) {
            titles::refuse_broken_record(line, &self.options)?;
        }
        if let Some(set) = DataSet::open(&mut self.lines, &self.options)? {
            self.mode = Mode::DataSet(set);
            return Ok(None);
        }
        let Some(line) = self.lines.peek_mut(0) else { return Ok(None) };
        if let Some(start) = titles::row_after_label(line) {
            line.blank_until(start);
            return Ok(None);
        }
        self.titles.pass(line, &self.options)?;
        self.pass(1)
    }
}
