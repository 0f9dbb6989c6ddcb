//! Draws the marks in cells, between them, and outside the grid.

use crate::format::drawing::{CELL, Canvas, Colour, DARK_GREY, GREY, INK, Layer, PAPER, Pen, Point};
use crate::sudoku::{Constraint, Position, Puzzle, Rule};

const OUTLINE: Pen = Pen::new(INK, 1.5);

pub(super) fn draw(puzzle: &Puzzle, canvas: &mut Canvas) {
    let all = puzzle.constraints();
    for constraint in all.iter().filter(|constraint| !constraint.cells.is_empty()) {
        let place = Point::among(&constraint.cells);
        match constraint.rule {
            Rule::Odd => canvas.line(Layer::Shading, Pen::new(GREY, 48.0), &[place]),
            Rule::Even => canvas.rectangle(Layer::Shading, GREY, place, 46.0, 46.0),
            Rule::Candidates => draw_values(&constraint.numbers, place.plus(0.0, -CELL / 2.0), canvas),
            Rule::Minimum | Rule::Maximum => draw_wedges(constraint, all, canvas),
            Rule::Difference | Rule::Ratio | Rule::Xv => draw_between(constraint, all, canvas),
            Rule::Quadruple => canvas.quadruple(place, &constraint.numbers),
            Rule::LittleKiller | Rule::Sandwich | Rule::XSum | Rule::Skyscraper => {
                draw_outside(constraint, all, canvas)
            }
            _ => {}
        }
    }
}

/// Draws candidates along the top of a cell, which leaves room for its value.
fn draw_values(values: &[u32], top: Point, canvas: &mut Canvas) {
    let size = if canvas.side > 9 { 8.0 } else { 12.0 };
    for (row, values) in values.chunks(5).enumerate() {
        canvas.text(
            Layer::Marks,
            top.plus(0.0, 3.0 + size * (row as f32 + 0.5)),
            size,
            INK,
            itertools::join(values, " "),
        );
    }
}

/// Draws a wedge for each unmarked neighbour, pointing at the lesser of the two cells.
fn draw_wedges(mark: &Constraint, all: &[Constraint], canvas: &mut Canvas) {
    let is_unmarked = |&cell: &Position| all.binary_search(&Constraint::new(mark.rule, vec![cell])).is_err();
    for neighbour in mark.cells[0].neighbours(canvas.side).filter(is_unmarked) {
        canvas.wedge(mark.cells[0], neighbour, mark.rule == Rule::Maximum);
    }
}

/// Returns this mark's distance from the middle of the row of marks that share its place.
fn offset_among(
    mark: &Constraint,
    all: &[Constraint],
    is_at_same_place: impl Fn(&Constraint) -> bool,
    gap: f32,
) -> f32 {
    let sharing: Vec<_> = all.iter().filter(|other| is_at_same_place(other)).collect();
    let place = sharing.iter().position(|&other| other == mark).unwrap_or(0);
    gap * (place as f32 - (sharing.len() as f32 - 1.0) / 2.0)
}

fn draw_between(mark: &Constraint, all: &[Constraint], canvas: &mut Canvas) {
    let is_beside = |other: &Constraint| {
        matches!(other.rule, Rule::Difference | Rule::Ratio | Rule::Xv) && other.cells == mark.cells
    };
    let [one, other] = [mark.cells[0], mark.cells[1]];
    let place = Point::among(&mark.cells).towards(
        Point::middle_of(other),
        0.0,
        offset_among(mark, all, is_beside, 21.0),
    );
    if !one.neighbours(canvas.side).any(|neighbour| neighbour == other) {
        canvas.line(Layer::ThinLines, Pen::new(DARK_GREY, 1.5), &[one, other].map(Point::middle_of));
    }
    if mark.rule == Rule::Xv {
        canvas.line(Layer::Marks, Pen::new(PAPER, 20.0), &[place]);
        return canvas.text(Layer::Marks, place, 21.0, INK, if mark.number() == 10 { "X" } else { "V" });
    }
    let (fill, colour) = if mark.rule == Rule::Ratio { (INK, PAPER) } else { (PAPER, INK) };
    let is_usual = Constraint::usual_number(mark.rule, canvas.side) == Some(mark.numbers[0]);
    canvas.ring(Layer::Marks, OUTLINE, fill, if is_usual { 7.5 } else { 9.5 }, &[place]);
    if !is_usual {
        canvas.text(Layer::Marks, place, 14.0, colour, mark.number());
    }
}

/// Draws a clue outside the grid. Setters draw sandwich, X-sum and skyscraper clues alike, and say in words which is
/// meant. So in a puzzle with several kinds, an X-sum gets a circle and a skyscraper clue a square.
fn draw_outside(clue: &Constraint, all: &[Constraint], canvas: &mut Canvas) {
    let kinds = [Rule::Sandwich, Rule::XSum, Rule::Skyscraper];
    let first = Point::middle_of(clue.cells[0]);
    let (down, right) = clue.direction();
    let outside = first.plus(-right as f32 * CELL, -down as f32 * CELL);
    if clue.rule == Rule::LittleKiller {
        let tip = outside.towards(first, 41.0, 0.0);
        canvas.line(Layer::Marks, Pen::new(INK, 2.0), &[outside.towards(first, 29.0, 0.0), tip]);
        canvas.arrowhead(Layer::Marks, Pen::new(INK, 2.0), outside, tip, 5.0);
        return canvas.text(Layer::Marks, outside.towards(first, 17.0, 0.0), 21.0, INK, clue.number());
    }
    let is_beside = |other: &Constraint| kinds.contains(&other.rule) && other.cells == clue.cells;
    let offset = offset_among(clue, all, is_beside, 30.0);
    let place = outside.towards(first, if offset == 0.0 { 8.0 } else { -offset }, 0.0);
    let size = if offset == 0.0 { 28.0 } else { 19.0 };
    if all.iter().any(|other| kinds.contains(&other.rule) && other.rule != clue.rule) {
        match clue.rule {
            Rule::XSum => canvas.line(Layer::Marks, Pen::new(Colour::rgb(0xe4e4e4), 1.5 * size), &[place]),
            Rule::Skyscraper => canvas.rectangle(
                Layer::Marks,
                Colour::rgb(0xe4e4e4),
                place,
                (1.4 * size).round(),
                (1.4 * size).round(),
            ),
            _ => {}
        }
    }
    canvas.text(Layer::Marks, place, size, INK, clue.number());
}
