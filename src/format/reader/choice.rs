//! Chooses the layout of the next lines. `Chooser::choose_layout` tries the layouts in order, so a new
//! layout is added there.

use std::io::BufRead;

use super::NESTED_READER;
use crate::{
    format::{
        Column, Found, ReadOptions, Result, Setting, Spot, escape,
        layouts::{
            BoardStream,
            array::{self, Array},
            data_set::DataSet,
            grid,
            object::Objects,
            one_line::{self, LineBoard, SideBySide},
            opensudoku::OpenSudoku,
            plain_line,
            saved_game::{self, Section},
        },
        text::{
            Line, LineKind, Lines,
            board::no_board,
            damage, labels,
            lines::LineWindow,
            titles::{self, Titles},
        },
    },
    limits::MAX_SIDE,
    sudoku::{Board, Shape},
};

/// This many blank lines and rules are held back, because they may belong to a grid after them.
const MAX_LEADING_LINES: usize = 2 * MAX_SIDE;

#[derive(Default)]
enum State {
    /// The layout of the next line has yet to be chosen.
    #[default]
    Choosing,
    /// A layout with many boards reads the lines until it runs out of boards.
    Streaming(Box<dyn BoardStream>),
    Ended,
}

/// Remembers as much of the text so far as the next choice depends on.
#[derive(Default)]
pub(super) struct Chooser {
    pub options: ReadOptions,
    state: State,
    board_count: usize,
    titles: Titles,
    objects: Objects,
    side_by_side: SideBySide,
    /// The section of an `.sdk` file that the text is in.
    section: Option<Section>,
    /// A lone number before the first board.
    stated_count: Option<usize>,
    last_side: Option<usize>,
    /// The spot of a small, all-digit board that stood among words, and so may be just a number.
    doubtful_board: Option<Spot>,
    /// Whether a larger board stands among words too, so that the text is a list of named boards.
    has_named_boards: bool,
    /// The first line without a board, from which on a list of results would be out of step with the lines.
    first_passed_line: Option<usize>,
    /// The last board that had a line to itself.
    last_line_board: Option<LineBoard>,
}

impl Chooser {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// A shortcut through a run of lines that each hold a 9x9 board as 81 plain cells.
    ///
    /// The first of a run has always been read in the general way, which has checked it against the options
    /// and the lines before it.
    #[inline]
    pub fn read_plain_line(&mut self, lines: &mut LineWindow<impl BufRead>) -> Option<Board> {
        if !self.options.allows_plain_lines() || self.last_side != Some(9) {
            return None;
        }
        let last_number = lines.last_number();
        let bytes = lines.raw_bytes()?;
        let line = match (&self.state, &mut self.last_line_board) {
            (State::Streaming(stream), _) => plain_line::read_record(bytes, |line| stream.read_plain(line))?,
            (State::Choosing, Some(above))
                if above.line_number == last_number && self.options.column.is_none() =>
            {
                above.read_next_if_plain(bytes)?
            }
            _ => return None,
        };
        lines.skip_raw_line(line.length);
        self.board_count += 1;
        Some(line.board)
    }

    /// Reads the next board in the general way. After an error, later calls return `None`.
    pub fn next_board(&mut self, lines: &mut Lines) -> Result<Option<Found>> {
        self.find_board(lines).inspect_err(|_| self.state = State::Ended)
    }

    fn find_board(&mut self, lines: &mut Lines) -> Result<Option<Found>> {
        loop {
            let found = match &mut self.state {
                State::Choosing => self.step(lines)?,
                State::Streaming(stream) => stream.next_board(lines, &self.options)?.or_else(|| {
                    self.state = State::Choosing;
                    None
                }),
                State::Ended => return Ok(None),
            };
            if let Some(found) = found {
                return self.board_came(&found.board).map(|()| Some(found));
            }
        }
    }

    fn board_came(&mut self, board: &Board) -> Result<()> {
        self.board_count += 1;
        self.options.expect_next_board();
        self.titles.board_came();
        let side = board.shape().side();
        let is_other_size = self.last_side.replace(side).is_some_and(|last| last != side);
        let Some(spot) = self.doubtful_board.filter(|_| is_other_size && !self.has_named_boards) else {
            return Ok(());
        };
        let cause = "ambiguous: these digits could be a small board, or a number in the text";
        Err(spot.error(cause).settled_by(Setting::Side))
    }

    pub fn wrong_count(&self) -> Option<String> {
        let boards = self.board_count;
        // A lone number before one board may be its size.
        let is_size =
            |count| boards == 1 && self.last_side.is_some_and(|side| side.pow(2).is_multiple_of(count));
        let count = self.stated_count.filter(|&count| count != boards && !is_size(count))?;
        Some(format!("the text starts with the number {count}, but the number of its boards is {boards}"))
    }

    /// Returns the warnings for a text that has been read to its end without an error.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.wrong_count());
        if let Some(line) = self.first_passed_line.filter(|_| self.last_line_board.is_some()) {
            let effect = "from there on the results do not pair with the lines";
            notes.push(format!("line {line} holds no board, so {effect}"));
        }
        notes
    }

    pub fn start_array(&mut self, start: Spot) {
        self.state = State::Streaming(Box::new(Array::new(start, self.objects.clone(), NESTED_READER)));
    }

    /// Consumes some lines, and returns their board if they hold one.
    fn step(&mut self, lines: &mut Lines) -> Result<Option<Found>> {
        if lines.peek(0)?.is_none() {
            self.state = State::Ended;
            self.titles.finish()?;
            return if self.board_count > 0 { Ok(None) } else { Err(no_board(lines.end())) };
        }
        let leading = lines.count_while(MAX_LEADING_LINES, |line| line.kind.is_blank_or_rule())?;
        let may_hold_board = |line: &Line| matches!(line.kind, LineKind::Row | LineKind::Other);
        if lines.peek(leading)?.is_some_and(may_hold_board) {
            return self.choose_layout(lines, leading);
        }
        grid::pass_unless_empty_grid(lines, leading + 1)?;
        Ok(None)
    }

    /// Tries each layout on the line that follows `leading` blank lines and rules, and takes the first that
    /// fits. `docs/formats.md` gives the same order.
    fn choose_layout(&mut self, lines: &mut Lines, leading: usize) -> Result<Option<Found>> {
        if self.is_saved_game_extra(&lines.ahead()[leading])? {
            lines.advance(leading + 1);
        } else if let Some(xml) = OpenSudoku::open(&lines.ahead()[leading]) {
            grid::pass_unless_empty_grid(lines, leading)?;
            self.state = State::Streaming(Box::new(xml));
        } else if let Some(start) = array::start_in(lines, leading)? {
            grid::pass_unless_empty_grid(lines, leading)?;
            self.start_array(start);
        } else if let Some(found) = one_line::read(lines, leading, self.last_line_board, &self.options)? {
            self.side_by_side.refuse(lines, leading, &found.board, &self.options)?;
            self.accept_line_board(&lines.ahead()[leading], &found)?;
            grid::pass_unless_empty_grid(lines, leading)?;
            lines.advance(1);
            return Ok(Some(found));
        } else if self.starts_grid(lines, leading)? {
            self.refuse_unused_column(&lines.ahead()[leading])?;
            // The leading lines stay, because they may be the grid's top rule or its blank rows.
            return grid::read(lines, &self.options).map(Some);
        } else {
            grid::pass_unless_empty_grid(lines, leading)?;
            self.pass_header_or_title(lines)?;
        }
        Ok(None)
    }

    /// Whether `line` is something that a saved game has beside the board that is wanted. If the line
    /// starts a section, this remembers it.
    fn is_saved_game_extra(&mut self, line: &Line) -> Result<bool> {
        if let Some(section) = saved_game::section_started_by(line, &self.options) {
            self.section = Some(section);
            return Ok(true);
        }
        let is_skipped = self.section == Some(Section::Skipped);
        Ok(is_skipped || (self.board_count > 0 && saved_game::is_move(line, &self.options)?))
    }

    fn accept_line_board(&mut self, line: &Line, found: &Found) -> Result<()> {
        // A column's number picks one of the line's own fields, so only a name needs a header.
        if matches!(self.options.column, Some(Column::Name(_))) {
            self.refuse_unused_column(line)?;
        }
        let board = LineBoard::new(line, &found.board);
        match self.last_line_board.replace(board) {
            Some(above) if above.is_directly_above(line) => {
                above.refuse_misfit(board, line, &self.options)?
            }
            Some(earlier) => _ = self.first_passed_line.get_or_insert(earlier.line_number + 1),
            None => {}
        }
        let may_be_number = board.cell_count < Shape::CLASSIC.cell_count() && !line.text.contains(['.', '_']);
        let has_prose = one_line::has_prose(line);
        self.has_named_boards |= has_prose && !may_be_number;
        if may_be_number && has_prose && self.options.stated_side().is_none() {
            self.doubtful_board.get_or_insert(found.spot);
        }
        Ok(())
    }

    fn starts_grid(&self, lines: &mut Lines, offset: usize) -> Result<bool> {
        lines.peek(offset + 1)?;
        let line = &lines.ahead()[offset];
        let is_count = self.board_count == 0 && titles::is_count(line, lines.ahead().get(offset + 1));
        Ok(line.kind == LineKind::Row && !is_count && !labels::is_header_of_cell_columns(&line.text))
    }

    /// If a column was asked for, a board outside any column or section must not be read in its place.
    fn refuse_unused_column(&self, line: &Line) -> Result<()> {
        let (Some(column), None) = (&self.options.column, &self.section) else { return Ok(()) };
        let cause = format!("this board is under no header with a column `{}`", escape(&column.to_string()));
        Err(line.start().error(cause).settled_by(Setting::Column))
    }

    /// Consumes the next line, which is prose. If the line is a caption with cells after it, only the caption is removed.
    fn pass_header_or_title(&mut self, lines: &mut Lines) -> Result<()> {
        if self.last_line_board.is_some_and(|board| board.is_directly_above(&lines.ahead()[0])) {
            damage::refuse_broken_record(&lines.ahead()[0], &self.options)?;
        }
        if let Some(data_set) = DataSet::open(lines, &self.options, NESTED_READER)? {
            self.state = State::Streaming(Box::new(data_set));
            return Ok(());
        }
        if labels::take_off_caption(&mut lines.ahead_mut()[0]) {
            return Ok(());
        }
        grid::refuse_broken_first_row(lines)?;
        let line = &lines.ahead()[0];
        self.titles.accept(line, &self.options)?;
        match line.text.trim().parse() {
            // The boards are numbered.
            Ok(_) if self.board_count > 0 => self.stated_count = None,
            Ok(count) if self.stated_count.is_none() => self.stated_count = Some(count),
            _ => _ = self.first_passed_line.get_or_insert(line.number),
        }
        lines.advance(1);
        Ok(())
    }
}
