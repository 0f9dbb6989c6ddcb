//! Finds the last whole board in a reply that is mostly prose.
//!
//! The search is a single scan that knows no layout. Digits are cells, and words separate runs of cells.
//! Other marks, tags and LaTeX commands are skipped. The scan knows the board's size but not the puzzle, so
//! it cannot pick a board for being correct.

use std::iter::repeat_n;

use super::{
    error::{ReadError, Spot},
    options::{ReadOptions, Symbols},
    reader::read_single,
    text::{
        board::{self, Found},
        cells::Cell,
        fold::fold,
        marks::Mark,
    },
};
use crate::{
    limits::MAX_SIDE,
    sudoku::{Shape, Unit},
};

/// A run of this many cells is not a board, so any further cells are dropped.
const MAX_CELLS_KEPT: usize = 4 * MAX_SIDE * MAX_SIDE;
const MAX_BYTES_READ_AGAIN: usize = 64 * 1024;
/// A longer text between `<` and `>` is no tag.
const MAX_TAG_BYTES: usize = 80;
const LABEL_WORDS: [&str; 13] =
    ["r", "row", "line", "zeile", "reihe", "ligne", "fila", "riga", "linha", "строка", "ряд", "第", "行"];
/// In a command whose name ends in one of these, the first argument is a setting and not a cell.
const LATEX_COMMANDS_WITH_SETTINGS: [&str; 2] = ["color", "cline"];
const LATEX_TABLES: [&str; 2] = ["\\begin{array}{", "\\begin{tabular}{"];

/// Returns the last board in `text` that has the shape in `options`. If the scan finds none, a short text goes to the
/// general reader, whose error says why it is not a board.
pub(super) fn read_last_board(text: &str, options: &ReadOptions) -> Result<Found, ReadError> {
    let shape = options.shape.unwrap_or(Shape::CLASSIC);
    let mut scan = Scan {
        shape,
        side: shape.side(),
        has_letters: shape.side() > 9 || options.known_symbols() == Some(Symbols::Letters),
        stretch: Vec::new(),
        lead: Lead::Nothing,
        flow: Vec::new(),
        rows: Vec::new(),
        rows_lead: Lead::Nothing,
        rows_before_gap: 0,
        last_label: 0,
        has_row_in_line: false,
        last_board: None,
    };
    for (index, line) in text.split('\n').enumerate() {
        scan.read_line(line, index + 1);
    }
    scan.end_paragraph();
    match scan.last_board {
        Some(cells) => board::build(&cells, None, options),
        None if text.len() > MAX_BYTES_READ_AGAIN => Err(board::no_board(Spot::START)),
        None => read_single(text.as_bytes(), options),
    }
}

/// What stands before a row's cells on its line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Nothing,
    /// `Row 3:`, `r3`, `C` or `3.`
    Label,
    /// Only a board's first row may follow other words. So nine lines such as `Column 3: ...` are no board.
    Prose,
}

struct Scan {
    shape: Shape,
    side: usize,
    has_letters: bool,
    /// The cells since the last word or line end.
    stretch: Vec<Cell>,
    lead: Lead,
    /// The cells since the last word or blank line, for a board whose lines are not its rows.
    flow: Vec<Cell>,
    /// The current run of consecutive rows. `rows_lead` is their lead.
    rows: Vec<Vec<Cell>>,
    rows_lead: Lead,
    /// How many of `rows` came before the last blank line.
    rows_before_gap: usize,
    last_label: u32,
    has_row_in_line: bool,
    last_board: Option<Vec<Cell>>,
}

impl Scan {
    fn read_line(&mut self, line: &str, number: usize) {
        if line.trim().is_empty() {
            return self.end_paragraph();
        }
        let line: String = line.chars().flat_map(plain_form).collect();
        let mut rest = line.as_str();
        let mut spot = Spot { line: number, column: 1 };
        while !rest.is_empty() {
            let (token, after) = rest.split_at(rest.ceil_char_boundary(self.read_token(rest, spot)));
            spot.column += token.chars().count();
            rest = after;
        }
        self.end_line();
    }

    /// Reads the first token of `rest`, the unread part of a line. Returns the token's length in bytes.
    fn read_token(&mut self, rest: &str, spot: Spot) -> usize {
        let length_of = |from: usize, is_in: fn(char) -> bool| {
            rest[from..].find(|c| !is_in(c)).map_or(rest.len(), |length| from + length)
        };
        let length_up_to =
            |closer: u8| rest.bytes().take(MAX_TAG_BYTES).position(|byte| byte == closer).map(|end| end + 1);
        match rest.as_bytes() {
            // A reply may have been saved with its escapes.
            [b'\\', b'n', after, ..] if !after.is_ascii_lowercase() => {
                self.end_line();
                2
            }
            // The letters that align a table's columns are no cells.
            [b'\\', ..] if let Some(start) = LATEX_TABLES.iter().find(|start| rest.starts_with(**start)) => {
                let alignment = rest[start.len()..].bytes().take_while(|byte| b"clr| ".contains(byte));
                self.pass_prose(start.len() + alignment.count())
            }
            [b'\\', ..] => {
                let length = length_of(1, |c| c.is_ascii_alphabetic());
                let has_setting =
                    LATEX_COMMANDS_WITH_SETTINGS.iter().any(|ending| rest[..length].ends_with(ending));
                length_up_to(b'}').filter(|_| has_setting).unwrap_or(length)
            }
            [b'<', next, ..] if next.is_ascii_alphabetic() || *next == b'/' => {
                length_up_to(b'>').unwrap_or(1)
            }
            // numpy 2 prints a number in a list as `np.int64(5)`.
            [b'n', b'p', b'.', b'i' | b'u' | b'f', ..] if let Some(length) = length_up_to(b'(') => length,
            [b'#', ..] if !self.stretch.is_empty() => rest.len(),
            // A number before a colon is a label, as in `Row 3:` or `"3":`.
            [b':', ..] if (1..=2).contains(&self.stretch.len()) => {
                self.lead = self.lead.max(Lead::Label);
                self.flow.truncate(self.flow.len().saturating_sub(self.stretch.len()));
                self.stretch.clear();
                1
            }
            [b'=', b'=', ..] => length_of(0, |c| c == '='),
            // A coordinate such as `(1,2)`, or the `=` of a sum, separates cells as a word does.
            [b'(', b'0'..=b'9', b',', b'0'..=b'9', b')', ..] => self.pass_prose(5),
            [b'(', b'0'..=b'9', b',', b' ', b'0'..=b'9', b')', ..] => self.pass_prose(6),
            [b'=', ..] => self.pass_prose(1),
            // After `plain_form`, only letters are outside ASCII.
            [first, ..] if !first.is_ascii() => {
                let length = length_of(0, |c| !c.is_ascii());
                self.pass_word(is_label_word(&rest[..length]));
                length
            }
            [first, ..] if first.is_ascii_alphabetic() && !self.has_letters => {
                self.read_word(&rest[..length_of(0, |c| c.is_ascii_alphanumeric())], spot)
            }
            _ => match length_of(0, |c| c.is_ascii_alphanumeric() || is_empty_mark(c)) {
                0 => 1,
                length => self.read_word(&rest[..length], spot),
            },
        }
    }

    /// Reads `word` as cells or as prose, and returns its length.
    fn read_word(&mut self, word: &str, spot: Spot) -> usize {
        let text = &word[..word.len().min(MAX_CELLS_KEPT)];
        let Some(marks) = self.marks_of(text) else {
            self.pass_word(
                text.len() == 1 || is_label_word(text.trim_end_matches(|c: char| !c.is_ascii_alphabetic())),
            );
            return word.len();
        };
        let cell = |(index, mark)| Cell { mark, spot: Spot { column: spot.column + index, ..spot } };
        let cells: Vec<Cell> = marks.into_iter().enumerate().map(cell).collect();
        // An unbroken run is a board whatever stands beside it.
        if let Some(board) = exactly(self.side * self.side, &cells) {
            self.pass_word(false);
            self.keep(board);
        } else {
            for kept in [&mut self.stretch, &mut self.flow] {
                kept.extend(cells.iter().take(MAX_CELLS_KEPT - kept.len()));
            }
        }
        word.len()
    }

    /// Returns the marks of the cells in `word`, or `None` if it is prose.
    fn marks_of(&self, word: &str) -> Option<Vec<Mark>> {
        let is_cell_or_run =
            |text: &str| [1, self.side.isqrt(), self.side, self.side * self.side].contains(&text.len());
        let has_letter = word.contains(|c: char| c.is_ascii_alphabetic());
        let word =
            word.strip_suffix('.').filter(|before| has_letter && is_cell_or_run(before)).unwrap_or(word);
        let is_value = |letter: &u8| usize::from(letter.to_ascii_lowercase() - b'a') < self.side;
        let is_in_one_case = word == word.to_ascii_lowercase() || word == word.to_ascii_uppercase();
        let may_be_cells = self.has_letters && is_in_one_case && is_cell_or_run(word);
        let is_one_number = (self.side > 9 && word.len() == 2) || (word.ends_with(".0") && word.len() <= 4);
        match Mark::of_word(word) {
            _ if has_letter
                && !(may_be_cells
                    && word.bytes().filter(u8::is_ascii_alphabetic).all(|letter| is_value(&letter))) =>
            {
                None
            }
            Some(mark) if is_one_number => Some(vec![mark]),
            _ => Some(word.bytes().filter_map(Mark::of_byte).collect()),
        }
    }

    fn pass_prose(&mut self, length: usize) -> usize {
        self.pass_word(false);
        length
    }

    fn pass_word(&mut self, is_label: bool) {
        let had_row = self.has_row_in_line;
        self.end_stretch();
        self.end_flow();
        // A line may hold several rows, each after its label.
        if is_label && self.has_row_in_line && !had_row && self.lead == Lead::Label {
            self.has_row_in_line = false;
        } else {
            self.lead = self.lead.max(if is_label { Lead::Label } else { Lead::Prose });
        }
    }

    /// Ends the stretch, and keeps it as a board or a row if it has the right number of cells.
    fn end_stretch(&mut self) {
        let cells = std::mem::take(&mut self.stretch);
        if let Some(board) = exactly(self.side * self.side, &cells) {
            return self.keep(board);
        }
        // A number before a row is its label if it starts or continues a count.
        let is_label = |cell: &Cell| {
            ordinal(cell).is_some_and(|number| [0, 1, 10, self.last_label + 1].contains(&number))
        };
        let labelled =
            exactly(self.side + 1, &cells).filter(|cells| is_label(&cells[0]) && self.lead != Lead::Prose);
        let (row, lead) = match (exactly(self.side, &cells), labelled) {
            _ if self.has_row_in_line => return,
            (Some(row), _) => (row, self.lead),
            (None, Some(row)) => {
                self.last_label = ordinal(&row[0]).unwrap_or(0);
                (row[1..].to_vec(), Lead::Label)
            }
            (None, None) => return,
        };
        let follows = lead == self.rows_lead || (lead == Lead::Nothing && self.rows_lead == Lead::Prose);
        if !follows || lead == Lead::Prose {
            self.end_rows();
            self.rows_lead = lead;
        }
        // In a long run of rows, only the first row, the last board and the row count modulo the side matter.
        if self.rows.len() > 3 * self.side {
            self.rows.drain(1..=self.side);
            self.rows_before_gap =
                self.rows_before_gap.checked_sub(self.side).unwrap_or(self.rows_before_gap);
        }
        self.rows.push(row);
        self.has_row_in_line = true;
    }

    fn end_line(&mut self) {
        // A rule, or a label whose row is on the next line, does not end the rows.
        let is_between_rows =
            self.lead != Lead::Prose && self.stretch.iter().all(|cell| cell.mark == Mark::Empty);
        self.end_stretch();
        if !is_between_rows && !self.has_row_in_line {
            self.end_rows();
        }
        self.lead = Lead::Nothing;
        self.has_row_in_line = false;
    }

    /// Handles a blank line, which ends a complete board but may also stand between the rows of an incomplete one.
    fn end_paragraph(&mut self) {
        self.end_flow();
        if self.take_rows_if_whole() {
            self.rows.clear();
        }
        self.rows_before_gap = self.rows.len();
    }

    fn end_rows(&mut self) {
        self.take_rows_if_whole();
        self.rows.clear();
        self.rows_before_gap = 0;
    }

    /// Keeps the last board in `rows`, and returns whether there was one. The rows may hold several boards, and may
    /// have a line of column numbers above or below them.
    fn take_rows_if_whole(&mut self) -> bool {
        let side = self.side;
        let counts_up = |row: &[Cell]| {
            row.array_windows().all(|[left, right]| ordinal(left).map(|number| number + 1) == ordinal(right))
        };
        let last_board = |rows: &[Vec<Cell>]| {
            let rows = match rows {
                _ if rows.len().is_multiple_of(side) => rows,
                [rest @ .., last] if counts_up(last) && rest.len().is_multiple_of(side) => rest,
                [first, rest @ ..] if counts_up(first) && rest.len().is_multiple_of(side) => rest,
                _ => return None,
            };
            Some(rows[rows.len().checked_sub(side)?..].concat())
        };
        let board = last_board(&self.rows[self.rows_before_gap..]).or_else(|| last_board(&self.rows));
        board.map(|board| self.keep(board)).is_some()
    }

    fn end_flow(&mut self) {
        if let Some(board) = exactly(self.side * self.side, &self.flow) {
            self.keep(board);
        }
        self.flow.clear();
    }

    /// Keeps `board`, unless it ends before the board already kept or is only a check of that board.
    fn keep(&mut self, board: Vec<Cell>) {
        let end = |cells: &[Cell]| cells.last().map(|cell| (cell.spot.line, cell.spot.column));
        let is_passed_over =
            |earlier: &[Cell]| end(earlier) > end(&board) || is_check_of(earlier, &board, self.shape);
        if !self.last_board.as_deref().is_some_and(is_passed_over) {
            self.last_board = Some(board);
        }
    }
}

/// Whether `later` only checks `answer`. Replies often go on to list their answer's columns or boxes, or the
/// values that each row has.
fn is_check_of(answer: &[Cell], later: &[Cell], shape: Shape) -> bool {
    let marks = || later.iter().map(|cell| cell.mark);
    let lists = |unit: fn(u8) -> Unit| {
        (1..=shape.side() as u8)
            .flat_map(|number| unit(number).cells(shape))
            .map(|index| answer[index].mark)
            .eq(marks())
    };
    lists(Unit::Column)
        || (shape.has_boxes() && lists(Unit::Box))
        || marks().skip(shape.side()).zip(marks()).all(|(below, above)| below == above)
}

fn ordinal(cell: &Cell) -> Option<u32> {
    match cell.mark {
        Mark::Number(number) => Some(number),
        Mark::Letter(letter) => Some(u32::from(letter) + 10),
        Mark::Blank | Mark::Empty => None,
    }
}

/// Folds `c` to ASCII, but keeps foreign letters. A drawing's strokes become `-`, so as not to pass for the `=` of a sum.
fn plain_form(c: char) -> impl Iterator<Item = char> {
    match fold(c) {
        _ if c == '…' => repeat_n('.', 3),
        '=' if c != '=' => repeat_n('-', 1),
        folded if c.is_alphabetic() && !folded.is_ascii_alphabetic() => repeat_n(c, 1),
        folded => repeat_n(folded, 1),
    }
}

fn is_label_word(word: &str) -> bool {
    LABEL_WORDS.iter().any(|label| word.len() == label.len() && word.to_lowercase() == *label)
}

/// Returns the cells if there are exactly `count`. Dots also end sentences, so they count only if they make up the number.
fn exactly(count: usize, cells: &[Cell]) -> Option<Vec<Cell>> {
    let values = || cells.iter().filter(|cell| cell.mark != Mark::Empty);
    if values().count() == count {
        return Some(values().copied().collect());
    }
    let is_blank_to_fill_in = count > MAX_SIDE + 1 && values().next().is_none();
    (cells.len() == count && !is_blank_to_fill_in).then(|| cells.to_vec())
}

/// Stars and dashes are left out, since they are mostly Markdown's.
fn is_empty_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '?')
}
