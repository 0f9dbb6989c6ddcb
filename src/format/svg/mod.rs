//! Draws a puzzle as setters do. Every text is escaped, so a page can embed the drawing as it is.

mod areas;
mod lines;
mod marks;
mod markup;

pub(crate) use self::lines::letters_in;
use super::drawing::{Anchor, Artwork, CELL, Canvas, Element, INK, Layer, Point, Shows, Text, text_width};
use crate::{
    format::{Notation, Spelling, Symbols},
    sudoku::{Position, Puzzle},
};

/// The room between a picture and its edge.
const PADDING: f32 = 1.0;
const CAPTION_SIZE: f32 = 15.0;
const CAPTION_LINE_HEIGHT: f32 = 20.0;

/// The grid with its rules and its artwork, and with no values.
pub(crate) struct Picture {
    pub svg: String,
    /// The room on each side for what lies outside the grid, in cells.
    pub margin: f32,
}

/// Draws the puzzle without its givens, for a page that lays its own cells over the drawing.
pub(crate) fn picture(puzzle: &Puzzle, artwork: Option<&Artwork>) -> Picture {
    let canvas = draw(puzzle, artwork);
    let margin = margin_of(&canvas);
    Picture { svg: markup::write(&canvas, margin, 0.0), margin: margin / CELL }
}

/// A whole SVG file, with the givens, and with `caption` under the grid.
pub(crate) fn write_svg(
    puzzle: &Puzzle,
    artwork: Option<&Artwork>,
    symbols: Symbols,
    caption: &str,
) -> String {
    let mut canvas = draw(puzzle, artwork);
    let notation = Notation { symbols, spelling: Spelling::Numbers };
    for (cell, &value) in Position::all(puzzle.givens().shape()).zip(puzzle.givens().cells()) {
        if value > 0 {
            let size = if value < 10 { 40.0 } else { 34.0 };
            canvas.text(Layer::Marks, Point::middle_of(cell), size, INK, notation.word(value));
        }
    }
    let margin = margin_of(&canvas);
    let length = canvas.side as f32 * CELL + margin;
    let max_columns = (length + margin) / text_width("n", CAPTION_SIZE);
    let lines = textwrap::wrap(caption, max_columns as usize);
    for (line, number) in lines.iter().zip(1..) {
        let place = Point { x: PADDING - margin, y: length + CAPTION_LINE_HEIGHT * number as f32 };
        let text = Text::new(place, CAPTION_SIZE, INK, line.to_string());
        canvas.add(Layer::Marks, Element::Text(Text { anchor: Anchor::Start, ..text }));
    }
    let caption_height =
        if caption.is_empty() { 0.0 } else { CAPTION_LINE_HEIGHT * (lines.len() + 1) as f32 };
    markup::write(&canvas, margin, caption_height)
}

fn margin_of(canvas: &Canvas) -> f32 {
    canvas.overhang().ceil() + PADDING
}

fn draw(puzzle: &Puzzle, artwork: Option<&Artwork>) -> Canvas {
    let mut canvas = Canvas::new(puzzle.givens().shape().side());
    areas::draw_grid(puzzle, &mut canvas);
    draw_clues(puzzle, artwork, &mut canvas);
    canvas
}

/// Draws all but the grid, its regions and the givens.
pub(crate) fn draw_clues(puzzle: &Puzzle, artwork: Option<&Artwork>, canvas: &mut Canvas) {
    if artwork.is_none_or(|artwork| artwork.shows == Shows::OnlyExtras) {
        areas::draw(puzzle, canvas);
        let letters = letters_in(puzzle);
        for constraint in puzzle.constraints().iter() {
            lines::draw(constraint, letters.get(&constraint.rule).copied(), canvas);
        }
        marks::draw(puzzle, canvas);
    }
    if let Some(artwork) = artwork {
        canvas.add_all(&artwork.canvas);
    }
}

#[cfg(test)]
#[test]
fn a_stored_bulb_keeps_its_order_and_shows_it_while_a_new_one_reads_from_the_left() {
    use crate::sudoku::{Board, Constraint, Constraints, Rule};

    let svg_of = |puzzle: &Puzzle| markup::write(&draw(puzzle, None), 0.0, 0.0);
    let cell = |row, column| Position { row, column };
    let backwards = Constraint {
        other_cells: vec![cell(1, 2), cell(1, 1)],
        ..Constraint::new(Rule::Arrow, vec![cell(1, 2), cell(2, 2), cell(3, 1)])
    };
    let board = Board::literal(&format!("12........5.......7{}", ".".repeat(62)));
    let stored = Puzzle::from_parts(board.clone(), Constraints::new(vec![backwards.clone()], 9).unwrap());
    assert_eq!(stored.violations(&board)[0].to_string(), "the arrow at r1c2 sums to 12, not 21");
    assert!(svg_of(&stored).contains(r##"<text x="96" y="61.3" font-size="12" fill="#18212f">×10<"##));

    let new = Puzzle::new(board.clone(), vec![backwards]).unwrap();
    assert!(new.violations(&board).is_empty() && !svg_of(&new).contains('×'));
}
