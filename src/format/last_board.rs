//! Finds the last whole board in a reply that is mostly prose.
//!
//! It is one scan that knows no layout. Digits are cells, words part them, and every other mark is passed over,
//! as are tags and LaTeX's commands. It is told the board's size and nothing of the puzzle, so it cannot pick a
//! board because that is right.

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

use crate::limits::MAX_SIDE;

/// So many are no board, however many more follow.
const MAX_CELLS_KEPT: usize = 4 * MAX_SIDE * MAX_SIDE;
const MAX_BYTES_READ_AGAIN: usize = 64 * 1024;
/// A longer text between `<` and `>` is no tag.
const MAX_TAG_CHARS: usize = 80;

/// `options` state the shape. Where the scan finds nothing, a short text is read as any other, which also says why
/// it is no board.
pub(crate) fn read_last(text: &str, options: &ReadOptions) -> Result<Found, ReadError> {
    let side = options.stated_side().unwrap_or(9);
    let mut scan = Scan {
        side,
        has_letters: side > 9 || options.known_symbols() == Some(Symbols::Letters),
        ..Scan::default()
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
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Lead {
    #[default]
    Nothing,
    /// `Row 3:`, `r3`, `C` or `3.`
    Label,
    /// Only a board's first row may follow other words. So nine lines such as `Column 3: ...` are no board.
    Prose,
}

#[derive(Default)]
struct Scan {
    side: usize,
    has_letters: bool,
    /// The cells since the last word or line end.
    stretch: Vec<Cell>,
    lead: Lead,
    /// The cells since the last word or blank line, for a board whose lines are not its rows.
    flow: Vec<Cell>,
    /// The rows that have come one under another, and their lead.
    rows: Vec<Vec<Cell>>,
    rows_lead: Lead,
    /// How many of them came before the last blank line.
    rows_before_gap: usize,
    has_row_in_line: bool,
    last_board: Option<Vec<Cell>>,
}

impl Scan {
    fn read_line(&mut self, line: &str, number: usize) {
        if line.trim().is_empty() {
            return self.end_paragraph();
        }
        let characters: Vec<char> =
            line.replace('…', "...").chars().map(|c| if c.is_alphabetic() { c } else { fold(c) }).collect();
        let mut index = 0;
        while index < characters.len() {
            index += self.read_token(&characters[index..], Spot { line: number, column: index + 1 });
        }
        self.end_line();
    }

    /// Reads what `rest` of a line starts with, and gives its length.
    fn read_token(&mut self, rest: &[char], spot: Spot) -> usize {
        let length_of = |from: usize, is_in: fn(&char) -> bool| {
            from + rest[from..].iter().take_while(|c| is_in(c)).count()
        };
        match rest {
            // A reply may have been saved with its escapes.
            ['\\', 'n', after, ..] if !after.is_alphabetic() => {
                self.end_line();
                2
            }
            ['\\', ..] => length_of(1, char::is_ascii_alphabetic),
            ['<', next, ..] if next.is_alphabetic() || *next == '/' => {
                rest.iter().take(MAX_TAG_CHARS).position(|&c| c == '>').map_or(1, |end| end + 1)
            }
            // A number before a colon is a label, as in `Row 3:` or `"3":`.
            [':', ..] if self.stretch.len() <= 2 => {
                self.lead = if self.lead == Lead::Nothing && !self.stretch.is_empty() {
                    Lead::Label
                } else {
                    self.lead
                };
                self.flow.truncate(self.flow.len().saturating_sub(self.stretch.len()));
                self.stretch.clear();
                1
            }
            [first, ..] if first.is_alphanumeric() || is_empty_mark(*first) => {
                let length = length_of(0, |&c| c.is_alphanumeric() || is_empty_mark(c));
                self.read_word(&rest[..length], spot);
                length
            }
            _ => 1,
        }
    }

    fn read_word(&mut self, word: &[char], spot: Spot) {
        let is_run = |word: &[char]| [self.side, self.side * self.side].contains(&word.len());
        let word =
            word.strip_suffix(&['.']).filter(|before_full_stop| is_run(before_full_stop)).unwrap_or(word);
        let is_run = is_run(word);
        let has_letter = word.iter().any(|c| c.is_alphabetic());
        let is_in_one_case =
            !word.iter().any(char::is_ascii_lowercase) || !word.iter().any(char::is_ascii_uppercase);
        let may_be_cells = self.has_letters && is_in_one_case && (word.len() == 1 || is_run);
        let text: String = word.iter().take(MAX_CELLS_KEPT).collect();
        if (has_letter && !may_be_cells) || !text.is_ascii() {
            let stem = text.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
            return self.pass_word(stem == "row" || (stem.len() == 1 && (stem == "r" || word.len() == 1)));
        }
        let cell = |(index, mark)| Cell { mark, spot: Spot { column: spot.column + index, ..spot } };
        let marks = match Mark::of_word(&text) {
            Some(mark) if self.side > 9 && !is_run => vec![mark],
            _ => text.bytes().filter_map(Mark::of_byte).collect(),
        };
        let cells: Vec<Cell> = marks.into_iter().enumerate().map(cell).collect();
        // An unbroken run is a board whatever stands beside it.
        if let Some(board) = exactly(self.side * self.side, &cells) {
            self.pass_word(false);
            self.end_rows();
            self.last_board = Some(board);
        } else {
            for kept in [&mut self.stretch, &mut self.flow] {
                kept.extend(cells.iter().take(MAX_CELLS_KEPT - kept.len()));
            }
        }
    }

    fn pass_word(&mut self, is_label: bool) {
        self.end_stretch();
        self.end_flow();
        if is_label && (self.lead == Lead::Nothing || self.has_row_in_line) {
            self.lead = Lead::Label;
            self.has_row_in_line = false;
        } else {
            self.lead = Lead::Prose;
        }
    }

    /// Takes the stretch for a row, if it has the cells of one.
    fn end_stretch(&mut self) {
        let cells = std::mem::take(&mut self.stretch);
        let labelled = || {
            exactly(self.side + 1, &cells)
                .filter(|cells| matches!(cells[0].mark, Mark::Number(_) | Mark::Letter(_)))
        };
        let (row, lead) = match (exactly(self.side, &cells), labelled()) {
            _ if self.has_row_in_line => return,
            (Some(row), _) => (row, self.lead),
            (None, Some(row)) if self.lead != Lead::Prose => (row[1..].to_vec(), Lead::Label),
            (None, _) => return,
        };
        let follows = lead == self.rows_lead || (lead == Lead::Nothing && self.rows_lead == Lead::Prose);
        if !follows || lead == Lead::Prose {
            self.end_rows();
            self.rows_lead = lead;
        }
        // Of a long run, only the first row, the last board and the count's remainder matter.
        if self.rows.len() > 3 * self.side {
            self.rows.drain(1..=self.side);
            self.rows_before_gap =
                self.rows_before_gap.checked_sub(self.side).unwrap_or(self.rows_before_gap);
        }
        self.rows.push(row);
        self.has_row_in_line = true;
    }

    fn end_line(&mut self) {
        let has_content = !self.stretch.is_empty() || self.lead != Lead::Nothing;
        let is_rule = self.lead == Lead::Nothing && self.stretch.iter().all(|cell| cell.mark == Mark::Empty);
        self.end_stretch();
        if has_content && !is_rule && !self.has_row_in_line {
            self.end_rows();
        }
        self.lead = Lead::Nothing;
        self.has_row_in_line = false;
    }

    /// A blank line ends a board that is whole, and may also stand between the rows of one.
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

    /// The rows may be those of several boards, and may have the columns' numbers above them.
    fn take_rows_if_whole(&mut self) -> bool {
        let is_header = |row: &[Cell]| {
            row.array_windows().all(|[left, right]| matches!((left.mark, right.mark), (Mark::Number(a), Mark::Number(b)) if a + 1 == b))
        };
        let is_whole = |rows: &[Vec<Cell>]| {
            rows.len() >= self.side
                && (rows.len().is_multiple_of(self.side)
                    || (rows.len() % self.side == 1 && is_header(&rows[0])))
        };
        let is_whole = is_whole(&self.rows[self.rows_before_gap..]) || is_whole(&self.rows);
        if is_whole {
            self.keep_if_later(self.rows[self.rows.len() - self.side..].concat());
        }
        is_whole
    }

    fn end_flow(&mut self) {
        if let Some(board) = exactly(self.side * self.side, &self.flow) {
            self.keep_if_later(board);
        }
        self.flow.clear();
    }

    fn keep_if_later(&mut self, board: Vec<Cell>) {
        let end = |cells: &[Cell]| cells.last().map(|cell| (cell.spot.line, cell.spot.column));
        if self.last_board.as_deref().and_then(end) <= end(&board) {
            self.last_board = Some(board);
        }
    }
}

/// The cells, if there are `count`. Dots count only if they make up the number, since they also end sentences.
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
