//! Gathers the cells and rows of the open lists, and makes boards of them as the lists close.

use std::collections::VecDeque;

use crate::{
    format::{
        Found, ReadOptions, Result, Spot,
        text::{Cell, board, cells::could_be_4x4},
    },
    limits::{MAX_NESTING_DEPTH, MAX_SIDE},
};

pub(super) struct Lists {
    /// The innermost list is last. The first has no brackets: it gathers the rows of a board that is
    /// printed as one list on each line.
    open: Vec<List>,
    /// The boards that are complete and have not been taken yet.
    pub boards: VecDeque<Found>,
}

#[derive(Default)]
struct List {
    closer: Option<char>,
    cells: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
    /// Whether this list's rows of 16 cells have turned out to be 4x4 boards.
    holds_4x4_boards: bool,
}

impl Lists {
    pub fn new() -> Self {
        Self { open: vec![List::default()], boards: VecDeque::new() }
    }

    /// Whether even the list without brackets has been closed.
    pub fn have_ended(&self) -> bool {
        self.open.is_empty()
    }

    /// Opens a new list without brackets, after the last one has been closed.
    pub fn start_again(&mut self) {
        self.open.push(List::default());
    }

    /// Returns the bracket that would close the innermost list, or `None` outside all brackets.
    pub fn expected_closer(&self) -> Option<char> {
        self.open.last()?.closer
    }

    pub fn open(&mut self, closer: char, spot: Spot) -> Result<()> {
        if self.open.len() > MAX_NESTING_DEPTH {
            return Err(spot.error(format!("lists are nested past the limit of {MAX_NESTING_DEPTH}")));
        }
        self.open.push(List { closer: Some(closer), ..List::default() });
        Ok(())
    }

    /// Closes the innermost list, which becomes either boards or a row of the list round it.
    pub fn close(&mut self, options: &ReadOptions) -> Result<()> {
        let Some(mut list) = self.open.pop() else { return Ok(()) };
        let Some(first_cell) = list.cells.first() else {
            return list.take_boards(options).map(|boards| self.boards.extend(boards));
        };
        if !list.rows.is_empty() {
            return Err(first_cell.spot.error("a cell outside the rows"));
        }
        if list.cells.len() <= MAX_SIDE {
            return self.add_row(list.cells, options);
        }
        self.boards.push_back(board::build(&list.cells, None, options)?);
        Ok(())
    }

    /// Adds the cell of the word at `spot` to the innermost list.
    pub fn add_cell(&mut self, cell: Cell, spot: Spot) -> Result<()> {
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        list.cells.push(cell);
        if list.cells.len() > MAX_SIDE * MAX_SIDE {
            return Err(spot.error("more cells than any board has"));
        }
        Ok(())
    }

    pub fn add_row(&mut self, row: Vec<Cell>, options: &ReadOptions) -> Result<()> {
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let Some(first_cell) = row.first() else { return Ok(()) };
        // The next answer may be to a test of another size or in other symbols, so this one cannot wait for it.
        if row.len() == 16 && list.rows.is_empty() && options.is_answer() && options.stated_side() == Some(4)
        {
            self.boards.push_back(board::build(&row, None, options)?);
            return Ok(());
        }
        let width = list.rows.first().map_or(row.len(), Vec::len);
        if row.len() != width {
            let cause = format!("this row has {} cells, and the one before has {width}", row.len());
            return Err(first_cell.spot.error(cause));
        }
        list.rows.push(row);
        // Without brackets round it, a board ends when it is square. Rows of 16 cells have to wait, because
        // they may yet turn out to be 4x4 boards.
        let ends_bare_board = list.closer.is_none() && list.rows.len() == width && width != 16;
        let has_more_rows_than_a_board = list.rows.len() > MAX_SIDE;
        if ends_bare_board || has_more_rows_than_a_board || list.holds_4x4_boards {
            self.boards.extend(list.take_boards(options)?);
        }
        Ok(())
    }
}

impl List {
    /// Turns the rows so far into boards.
    fn take_boards(&mut self, options: &ReadOptions) -> Result<Vec<Found>> {
        let rows = std::mem::take(&mut self.rows);
        let Some(first_row) = rows.first() else { return Ok(Vec::new()) };
        let width = first_row.len();
        let spot = first_row[0].spot;
        if width == 16 && self.are_4x4_boards(&rows, options) {
            if rows.len() == 16 && options.stated_side().is_none() {
                return Err(board::ambiguous_sixteen_rows(spot));
            }
            self.holds_4x4_boards = true;
            return rows.iter().map(|row| board::build(row, None, options)).collect();
        }
        if rows.len() != width {
            return Err(spot.error(format!("{} rows of {width} cells are not a square board", rows.len())));
        }
        options.shape_with_side(width).map_err(|error| spot.error(error.to_string()))?;
        Ok(vec![board::build(&rows.concat(), None, options)?])
    }

    /// Whether `rows` of 16 cells are each a 4x4 board, and not the rows of a 16x16 board.
    fn are_4x4_boards(&self, rows: &[Vec<Cell>], options: &ReadOptions) -> bool {
        match options.stated_side() {
            Some(side) => side == 4,
            None => self.holds_4x4_boards || rows.iter().all(|row| could_be_4x4(row)),
        }
    }
}
