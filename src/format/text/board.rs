//! Makes a board of the cells that a layout has found, or says why they are not a board.

use super::{Cell, symbols};
use crate::{
    format::{CellOrder, Fault, Notation, ReadError, ReadOptions, Result, Setting, Spot, options::Purpose},
    limits::MAX_SIDE,
    sudoku::{Board, Shape, Unit},
};

/// Up to this many cells are most likely a damaged 9x9 board, and not a damaged larger one.
const MAX_CELLS_OF_DAMAGED_9X9: usize = 120;
/// A cell count must be this many times nearer to an unlikely size than to a likely one for a message to name that size.
const UNLIKELY_SIZE_WEIGHT: usize = 20;

/// A board, with how and where it was written.
pub(crate) struct Found {
    pub board: Board,
    pub notation: Notation,
    pub(in crate::format) spot: Spot,
    /// Empty unless the options ask for the spots. For a board in a nested text, the spots are not reliable.
    pub(in crate::format) cell_spots: Vec<Spot>,
}

/// The board of `cells`, which are in reading order. `drawn` is the shape that its boxes were drawn in.
pub(crate) fn build(cells: &[Cell], drawn: Option<Shape>, options: &ReadOptions) -> Result<Found> {
    let spot = cells.first().map_or(Spot::START, |cell| cell.spot);
    let shape = choose_shape(cells.len(), drawn, spot, options)?;
    let symbols = match options.symbols {
        Some(stated) => stated,
        None => symbols::infer(cells, shape.side(), options)?,
    };
    let mut values = symbols::values(cells, shape.side(), symbols)?;
    if options.order == Some(CellOrder::Boxes) {
        let boxes = (1..=shape.side() as u8).flat_map(|number| Unit::Box(number).cells(shape));
        for (index, value) in boxes.zip(values.clone()) {
            values[index] = value;
        }
    }
    let board = Board::new(shape, &values).map_err(|error| spot.error(error.to_string()))?;
    let notation = Notation { symbols, spelling: symbols::spelling(cells, shape.side()) };
    let cell_spots = match options.purpose {
        Purpose::CellSpots => cells.iter().map(|cell| cell.spot).collect(),
        Purpose::Puzzles | Purpose::Answer { .. } => Vec::new(),
    };
    Ok(Found { board, notation, spot, cell_spots })
}

fn choose_shape(cell_count: usize, drawn: Option<Shape>, spot: Spot, options: &ReadOptions) -> Result<Shape> {
    let default =
        options.shape_with_cells(cell_count).ok_or_else(|| wrong_count(spot, cell_count, options))?;
    let side = default.side();
    let stated_sides = [options.side, options.shape.map(Shape::side)];
    if let Some(stated) = stated_sides.into_iter().flatten().find(|&stated| stated != side) {
        return Err(spot.error(format!("a {side}x{side} board, where {stated}x{stated} is expected")));
    }
    if let Some(stated) = options.shape
        && let Some(drawn) = drawn
        && stated != drawn
        && !options.is_answer()
    {
        let cause = format!("the boxes are drawn {drawn} but stated as {stated}");
        return Err(spot.error(cause).settled_by(Setting::Shape));
    }
    Ok(options.shape.or(drawn).unwrap_or(default))
}

/// The error for `count` cells that are no board. It names the size that was most likely meant.
pub(crate) fn wrong_count(spot: Spot, count: usize, options: &ReadOptions) -> ReadError {
    if Shape::for_cell_count(count).is_some() {
        let cause =
            "in groups that are not the rows, so the order of the cells (by rows or by boxes) is unknown";
        return spot.error(format!("{count} digits {cause}")).settled_by(Setting::Order);
    }
    let side = options.stated_side().unwrap_or_else(|| likeliest_side(count));
    spot.error(format!("{count} cells, where a {side}x{side} board has {}", side.saturating_mul(side)))
}

fn likeliest_side(cell_count: usize) -> usize {
    let weighted_distance = |&side: &usize| {
        let is_likely = side == 9 || (side > 9 && cell_count > MAX_CELLS_OF_DAMAGED_9X9);
        let weight = if is_likely { 1 } else { UNLIKELY_SIZE_WEIGHT };
        weight * (side * side).abs_diff(cell_count)
    };
    let sides = (0..=MAX_SIDE).filter(|&side| Shape::for_side(side).is_ok());
    sides.min_by_key(weighted_distance).unwrap_or(9)
}

pub(crate) fn ambiguous_sixteen_rows(spot: Spot) -> ReadError {
    spot.error("ambiguous: these sixteen rows could be one 16x16 board or sixteen 4x4 boards")
        .settled_by(Setting::Side)
}

pub(crate) fn no_board(spot: Spot) -> ReadError {
    spot.error("no board found").of_kind(Fault::NoBoard)
}
