//! Chooses the layout of the next lines. `Chooser::choose_layout` tries the layouts in order, so a new
//! layout is added there.

use super::NESTED_READER;
use crate::{
    format::{
        error::{ReadError, Setting, Spot, escape},
        layouts::{
            BoardStream,
            array::Array,
            data_set::{DataSet, Splitters},
            grid,
            object::Objects,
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
    sudoku::{Board, Shape},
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
    splitters: Splitters,
    pub objects: Objects,
    /// The section of an `.sdk` file that the text is in.
    section: Option<Section>,
    /// A lone number before the first board.
    stated_count: Option<usize>,
    pub last_side: Option<usize>,
    /// Where a small board of digits alone stood among words, and may be a number.
    doubtful_board: Option<Spot>,
    /// Whether a larger board stands among words too, so that the text is a list of named boards.
    has_named_boards: bool,
    /// The first line with no board that would put a list of results out of step with the lines.
    first_passed_line: Option<usize>,
    /// The last board that had a line to itself.
    pub last_line_board: Option<LineBoard>,
}

impl Chooser {
    pub fn board_came(&mut self, board: &Board) -> Result<(), ReadError> {
        self.titles.board_came();
        let side = board.shape().side();
        let is_other_size = self.last_side.replace(side).is_some_and(|last| last != side);
        let Some(spot) = self.doubtful_board.filter(|_| is_other_size && !self.has_named_boards) else {
            return Ok(());
        };
        Err(spot
            .error("ambiguous: these digits could be a small board, or a number in the text")
            .settled_by(Setting::Side))
    }

    /// What is worth knowing of a text that has been read to its end without an error.
    pub fn notes(&self, board_count: usize) -> Vec<String> {
        let mut notes = Vec::new();
        // A lone number before one board may be its size.
        let is_size = |count: usize| {
            board_count == 1 && self.last_side.is_some_and(|side| (side * side).is_multiple_of(count))
        };
        if let Some(count) = self.stated_count.filter(|&count| count != board_count && !is_size(count)) {
            notes.push(format!(
                "the text starts with the number {count}, but the number of its boards is {board_count}"
            ));
        }
        if let Some(line) = self.first_passed_line.filter(|_| self.last_line_board.is_some()) {
            notes.push(format!(
                "line {line} holds no board, so from there on the results do not pair with the lines"
            ));
        }
        notes
    }

    pub fn step(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Step, ReadError> {
        if lines.peek(0)?.is_none() {
            self.titles.finish()?;
            return if self.last_side.is_some() { Ok(Step::End) } else { Err(no_board(lines.end())) };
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
        if let Some(mut array) = Array::open(lines, leading, NESTED_READER)? {
            array.objects = self.objects.clone();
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
        if let Some(data_set) = DataSet::open(lines, options, NESTED_READER, &mut self.splitters)? {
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
        Ok(self.last_side.is_some() && saved_game::is_move(line, options)?)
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
        let board = LineBoard::new(line, &found.board);
        if let Some(previous) = self.last_line_board.replace(board) {
            previous.refuse_misfit(board, line, options)?;
            if !previous.is_directly_above(line) {
                self.first_passed_line.get_or_insert(previous.line_number + 1);
            }
        }
        let may_be_number = board.cell_count < Shape::CLASSIC.cell_count() && !line.text.contains(['.', '_']);
        let has_prose = one_line::has_prose(line);
        self.has_named_boards |= has_prose && !may_be_number;
        if may_be_number && has_prose && options.stated_side().is_none() {
            self.doubtful_board.get_or_insert(found.spot);
        }
        Ok(())
    }

    fn starts_grid(&self, lines: &mut Lines, offset: usize) -> Result<bool, ReadError> {
        lines.peek(offset + 1)?;
        let line = &lines.ahead()[offset];
        let is_count = self.last_side.is_none() && titles::is_count(line, lines.ahead().get(offset + 1));
        Ok(line.kind == LineKind::Row && !is_count && !labels::is_header_of_cell_columns(&line.text))
    }

    /// If a column was asked for, a board outside any column or section must not be read in its place.
    fn refuse_unused_column(&self, line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
        if let Some(column) = &options.column
            && self.section.is_none()
        {
            let cause =
                format!("this board is under no header with a column `{}`", escape(&column.to_string()));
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
            return Ok(());
        }
        grid::refuse_broken_first_row(lines)?;
        let line = &lines.ahead()[0];
        let is_first_count = self.stated_count.is_none() && self.last_side.is_none();
        self.titles.accept(line, options)?;
        match line.text.trim().parse() {
            Ok(count) if is_first_count => self.stated_count = Some(count),
            // The boards are numbered, or a size follows the count.
            Ok(_) if self.last_side.is_some() => self.stated_count = None,
            _ => _ = self.first_passed_line.get_or_insert(line.number),
        }
        lines.advance(1);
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
