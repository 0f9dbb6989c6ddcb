//! Chooses the layout of the next lines. `Chooser::choose_layout` tries the layouts in order, so a new
//! layout is added there.

use super::NESTED_READER;
use crate::{
    format::{
        error::{ReadError, Setting},
        layouts::{
            BoardStream,
            array::Array,
            data_set::DataSet,
            grid,
            one_line::{self, LineBoard},
            opensudoku::OpenSudoku,
            saved_game::{self, Section},
        },
        options::{Column, ReadOptions},
        text::{
            board::{Found, no_board},
            damage, labels,
            line::Line,
            line_kind::LineKind,
            lines::Lines,
            titles::{self, Titles},
        },
    },
    limits::MAX_SIDE,
};

/// This many blank lines and rules are held back, because they may belong to a grid after them.
const MAX_LEADING_LINES: usize = 2 * MAX_SIDE;

/// What one step through the text came to.
pub(super) enum Step {
    /// It passed text that holds no board.
    Passed,
    Board(Found),
    /// It came to the start of a layout with many boards, which reads on from there.
    Stream(Box<dyn BoardStream>),
    End,
}

/// Remembers as much of the text so far as the next choice depends on.
#[derive(Default)]
pub(super) struct Chooser {
    titles: Titles,
    /// The section of an `.sdk` file that the text is in.
    section: Option<Section>,
    has_read_a_board: bool,
    /// The last board that had a line to itself.
    pub last_line_board: Option<LineBoard>,
}

impl Chooser {
    pub fn board_came(&mut self) {
        self.has_read_a_board = true;
        self.titles.board_came();
    }

    pub fn step(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Step, ReadError> {
        if lines.peek(0)?.is_none() {
            self.titles.finish()?;
            return if self.has_read_a_board { Ok(Step::End) } else { Err(no_board(lines.end())) };
        }
        let leading = lines.count_while(MAX_LEADING_LINES, |line| line.kind.is_blank_or_rule())?;
        let may_hold_board = |line: &Line| matches!(line.kind, LineKind::Row | LineKind::Other);
        if lines.peek(leading)?.is_some_and(may_hold_board) {
            self.choose_layout(lines, leading, options)
        } else {
            pass_unless_empty_grid(lines, leading + 1)?;
            Ok(Step::Passed)
        }
    }

    /// Tries each layout on the line that follows `leading` blank lines and rules, and takes the first that
    /// fits. `docs/formats.md` gives the same order.
    fn choose_layout(
        &mut self,
        lines: &mut Lines,
        leading: usize,
        options: &ReadOptions,
    ) -> Result<Step, ReadError> {
        if self.is_saved_game_extra(&lines.ahead()[leading], options)? {
            lines.advance(leading + 1);
            return Ok(Step::Passed);
        }
        if let Some(xml) = OpenSudoku::open(&lines.ahead()[leading]) {
            pass_unless_empty_grid(lines, leading)?;
            return Ok(Step::Stream(Box::new(xml)));
        }
        if let Some(array) = Array::open(lines, leading, NESTED_READER)? {
            pass_unless_empty_grid(lines, leading)?;
            return Ok(Step::Stream(Box::new(array)));
        }
        if let Some(found) = one_line::read(lines, leading, self.last_line_board, options)? {
            self.accept_line_board(&lines.ahead()[leading], &found, options)?;
            pass_unless_empty_grid(lines, leading)?;
            lines.advance(1);
            return Ok(Step::Board(found));
        }
        if self.starts_grid(lines, leading)? {
            self.refuse_unused_column(&lines.ahead()[leading], options)?;
            // The leading lines stay, because they may be the grid's top rule or its blank rows.
            return Ok(Step::Board(grid::read(lines, options)?));
        }

        // What is left is a line of prose, which is either a data set's header or a title.
        pass_unless_empty_grid(lines, leading)?;
        self.refuse_broken_record(&lines.ahead()[0], options)?;
        if let Some(data_set) = DataSet::open(lines, options, NESTED_READER)? {
            return Ok(Step::Stream(Box::new(data_set)));
        }
        self.pass_title(lines, options)?;
        Ok(Step::Passed)
    }

    /// Whether `line` is something that a saved game has beside the board that is wanted. If the line
    /// starts a section, this remembers it.
    fn is_saved_game_extra(&mut self, line: &Line, options: &ReadOptions) -> Result<bool, ReadError> {
        if let Some(section) = saved_game::section_started_by(line, options) {
            self.section = Some(section);
            return Ok(true);
        }
        if self.section == Some(Section::Skipped) {
            return Ok(true);
        }
        Ok(self.has_read_a_board && saved_game::is_move(line, options)?)
    }

    fn accept_line_board(
        &mut self,
        line: &Line,
        found: &Found,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        // A column's number picks one of the line's own fields, so only a name needs a header.
        if matches!(options.column, Some(Column::Name(_))) {
            self.refuse_unused_column(line, options)?;
        }
        let cell_count = found.board.cells().len();
        // A board that has the stated side cannot be a larger one that was cut off.
        if let Some(previous) = self.last_line_board
            && options.stated_side().is_none()
        {
            previous.refuse_smaller_board_under_it(line, cell_count)?;
        }
        self.last_line_board = Some(LineBoard { line_number: line.number, cell_count });
        Ok(())
    }

    fn starts_grid(&self, lines: &mut Lines, offset: usize) -> Result<bool, ReadError> {
        lines.peek(offset + 1)?;
        let line = &lines.ahead()[offset];
        let is_count = !self.has_read_a_board && titles::is_count(line, lines.ahead().get(offset + 1));
        Ok(line.kind == LineKind::Row && !is_count && !labels::is_header_of_cell_columns(&line.text))
    }

    /// If a column was asked for, a board outside any column or section must not be read in its place.
    fn refuse_unused_column(&self, line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
        if let Some(column) = &options.column
            && self.section.is_none()
        {
            let cause = format!("this board is under no header with a column {}", column.quoted());
            return Err(line.start().error(cause).settled_by(Setting::Column));
        }
        Ok(())
    }

    fn refuse_broken_record(&self, line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
        if self.last_line_board.is_some_and(|previous| previous.is_directly_above(line)) {
            damage::refuse_broken_record(line, options)?;
        }
        Ok(())
    }

    /// Passes the next line. If it is a caption with cells after it, the cells stay for the next step.
    fn pass_title(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<(), ReadError> {
        let line = &mut lines.ahead_mut()[0];
        if let Some(cells_start) = labels::cells_after_caption(line) {
            line.blank_until(cells_start);
        } else {
            self.titles.accept(line, options)?;
            lines.advance(1);
        }
        Ok(())
    }
}

/// Passes `count` lines that hold no board, unless they could be a grid whose every cell is `_` or the like.
fn pass_unless_empty_grid(lines: &mut Lines, count: usize) -> Result<(), ReadError> {
    let ahead = lines.ahead();
    grid::refuse_empty_grid(&ahead[..count.min(ahead.len())])?;
    lines.advance(count);
    Ok(())
}
