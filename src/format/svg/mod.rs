//! Draws a puzzle as setters do. The drawing holds numbers and no user's text, so a page can embed it without escaping.

mod areas;
mod canvas;
mod lines;
mod marks;

use std::collections::BTreeMap;

use self::canvas::{CELL, Canvas, INK, Layer, Point};
use crate::sudoku::{Figure, Position, Puzzle, Rule};

/// Half of the frame's width lies outside the cells.
const EDGE: f32 = 3.0;

/// The grid with its constraints, and with no values.
pub(crate) struct Drawing {
    pub svg: String,
    /// The room on each side for clues outside the grid, in cells.
    pub margin: usize,
    /// The rules whose lines bear a letter.
    pub letters: BTreeMap<Rule, char>,
}

/// A whole SVG file, with the givens.
pub(crate) fn write_svg(puzzle: &Puzzle) -> String {
    let mut canvas = draw_rules(puzzle);
    for cell in Position::all(puzzle.givens().shape()) {
        if let Some(value) = puzzle.givens().value_at(cell) {
            canvas.text(
                Layer::Marks,
                Point::middle_of(cell),
                if value < 10 { 40.0 } else { 34.0 },
                INK,
                value,
            );
        }
    }
    canvas.into_svg(margin_of(puzzle) as f32 * CELL + EDGE)
}

/// Draws the puzzle without its givens, for a page that lays its own cells over the drawing.
pub(crate) fn draw(puzzle: &Puzzle) -> Drawing {
    let margin = margin_of(puzzle);
    Drawing {
        svg: draw_rules(puzzle).into_svg(margin as f32 * CELL),
        margin,
        letters: lines::letters_in(puzzle),
    }
}

fn margin_of(puzzle: &Puzzle) -> usize {
    let mut figures = puzzle.constraints().iter().map(|constraint| constraint.rule.description().figure);
    usize::from(figures.any(|figure| matches!(figure, Figure::RowOrColumn | Figure::Diagonal)))
}

fn draw_rules(puzzle: &Puzzle) -> Canvas {
    let mut canvas = Canvas::new(puzzle.givens().shape().side());
    areas::draw(puzzle, &mut canvas);
    let letters = lines::letters_in(puzzle);
    for constraint in puzzle.constraints().iter() {
        lines::draw(constraint, letters.get(&constraint.rule).copied(), &mut canvas);
    }
    marks::draw(puzzle, &mut canvas);
    canvas
}

#[cfg(test)]
#[test]
fn a_stored_bulb_keeps_its_order_and_shows_it_while_a_new_one_reads_from_the_left() {
    use crate::sudoku::{Board, Constraint, Constraints};

    let cell = |row, column| Position { row, column };
    let backwards = Constraint {
        other_cells: vec![cell(1, 2), cell(1, 1)],
        ..Constraint::new(Rule::Arrow, vec![cell(1, 2), cell(2, 2), cell(3, 1)])
    };
    let board = Board::literal(&format!("12........5.......7{}", ".".repeat(62)));
    let stored = Puzzle::from_parts(board.clone(), Constraints::new(vec![backwards.clone()], 9).unwrap());
    assert_eq!(stored.violations(&board)[0].to_string(), "the arrow at r1c2 sums to 12, not 21");
    assert!(write_svg(&stored).contains(r##"<text x="96" y="61" font-size="12" fill="#18212f">×10<"##));

    let new = Puzzle::new(board.clone(), vec![backwards]).unwrap();
    assert!(new.violations(&board).is_empty() && !write_svg(&new).contains('×'));
}
