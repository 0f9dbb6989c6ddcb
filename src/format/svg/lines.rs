//! Draws the constraints that are lines. The pages' words for the rules name these colours.

use std::collections::BTreeMap;

use crate::format::drawing::{CELL, Canvas, Colour, DARK_GREY, GREY, INK, Layer, PAPER, Pen, Point};
use crate::sudoku::{Constraint, Position, Puzzle, Rule};

const THIN: Pen = Pen::new(DARK_GREY, 3.0);
const BULB_RADIUS: f32 = 25.0;

/// A kind of line that differs from the others in little but colour.
struct PlainLine {
    pen: Pen,
    letter: char,
}

fn plain_line(rule: Rule) -> Option<PlainLine> {
    let (colour, width, letter) = match rule {
        Rule::Palindrome => (Colour::rgb(0xb9b9b9), 10.0, 'p'),
        Rule::Renban => (Colour::rgb(0xee9bf0), 16.0, 'r'),
        Rule::Nabner => (Colour::rgb(0xecd245), 12.0, 'n'),
        Rule::RegionSumLine => (Colour::rgb(0x7cc4f7), 13.0, 's'),
        Rule::EntropicLine => (Colour::rgb(0xffb27a), 14.0, 'e'),
        Rule::ModularLine => (Colour::rgb(0x52c9bd), 11.0, 'm'),
        Rule::Whispers => (Colour::rgb(0x7fe57f), 13.0, 'w'),
        Rule::ZipperLine => (Colour::rgb(0xc3b1f5), 12.0, 'z'),
        _ => return None,
    };
    Some(PlainLine { pen: Pen::new(colour, width), letter })
}

/// Returns a letter for each kind of plain line if the puzzle has several kinds, for readers who cannot see the
/// colours or who print without them.
pub(crate) fn letters_in(puzzle: &Puzzle) -> BTreeMap<Rule, char> {
    let rules = puzzle.constraints().iter().map(|constraint| constraint.rule);
    let letters: BTreeMap<_, _> = rules.filter_map(|rule| Some((rule, plain_line(rule)?.letter))).collect();
    if letters.len() > 1 { letters } else { BTreeMap::new() }
}

pub(super) fn draw(constraint: &Constraint, letter: Option<char>, canvas: &mut Canvas) {
    let length = canvas.side as f32 * CELL;
    let diagonal = |from: f32, to: f32| [Point { x: 0.0, y: from }, Point { x: length, y: to }];
    match constraint.rule {
        Rule::RisingDiagonal => {
            canvas.line(Layer::ThinLines, Pen::new(Colour::rgb(0x3aa7e0), 2.5), &diagonal(length, 0.0))
        }
        Rule::FallingDiagonal => {
            canvas.line(Layer::ThinLines, Pen::new(Colour::rgb(0x3aa7e0), 2.5), &diagonal(0.0, length))
        }
        rule => match plain_line(rule) {
            Some(line) => draw_plain(constraint, line.pen, letter, canvas),
            None => draw_through_cells(constraint, canvas),
        },
    }
}

fn draw_plain(constraint: &Constraint, pen: Pen, letter: Option<char>, canvas: &mut Canvas) {
    let cells = &constraint.cells[..];
    let Some(first_two) = cells.get(..2) else { return };
    canvas.line(Layer::WideLines, pen, &middles(cells));
    if constraint.rule == Rule::ZipperLine {
        let middle = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
        canvas.line(Layer::WideLines, Pen::new(pen.colour, 30.0), &[Point::among(middle)]);
    }

    let mut label = letter.map(String::from).unwrap_or_default();
    if constraint.rule == Rule::Whispers
        && Constraint::usual_number(Rule::Whispers, canvas.side) != Some(constraint.numbers[0])
    {
        label += &constraint.number().to_string();
    }
    if !label.is_empty() {
        let between = Point::among(first_two);
        canvas.line(Layer::Marks, Pen::new(pen.colour, 22.0), &[between]);
        canvas.text(Layer::Marks, between, 16.0, INK, label);
    }
}

fn middles(cells: &[Position]) -> Vec<Point> {
    cells.iter().copied().map(Point::middle_of).collect()
}

fn draw_through_cells(constraint: &Constraint, canvas: &mut Canvas) {
    let points = middles(&constraint.cells);
    let ([first, second, ..], [.., last_but_one, last]) = (&points[..], &points[..]) else { return };
    match constraint.rule {
        Rule::Thermometer => {
            canvas.line(Layer::WideLines, Pen::new(GREY, 19.0), &points);
            canvas.line(Layer::WideLines, Pen::new(GREY, 2.0 * BULB_RADIUS), &[*first]);
        }
        Rule::SlowThermometer => {
            canvas.ring(Layer::WideLines, Pen::new(Colour::rgb(0xb9b9b9), 4.0), PAPER, 8.0, &points);
            canvas.ring(
                Layer::WideLines,
                Pen::new(Colour::rgb(0xb9b9b9), 4.0),
                PAPER,
                BULB_RADIUS - 2.0,
                &[*first],
            );
        }
        Rule::Arrow => {
            let tip = last.towards(*last_but_one, -6.0, 0.0);
            canvas.line(Layer::ThinLines, THIN, &[&points[..], &[tip]].concat());
            canvas.arrowhead(Layer::ThinLines, THIN, *last_but_one, tip, 10.0);
            canvas.ring(Layer::Bulbs, THIN, PAPER, BULB_RADIUS, &middles(&constraint.other_cells));
            // Only a stored test can have such a bulb.
            if constraint.has_unreadable_bulb() {
                for (&cell, place) in constraint.other_cells.iter().rev().zip(0..) {
                    canvas.note(cell, format!("×{}", 10_u32.pow(place)));
                }
            }
        }
        Rule::BetweenLine | Rule::DoubleArrow => {
            canvas.line(Layer::ThinLines, THIN, &points);
            for (end, next) in [(*first, *second), (*last, *last_but_one)] {
                let fill = if constraint.rule == Rule::BetweenLine { Colour::rgb(0xececec) } else { PAPER };
                canvas.ring(Layer::Bulbs, THIN, fill, BULB_RADIUS, &[end]);
                if constraint.rule == Rule::DoubleArrow {
                    canvas.arrowhead(
                        Layer::ThinLines,
                        THIN,
                        next,
                        end.towards(next, BULB_RADIUS + 3.0, 0.0),
                        9.0,
                    );
                }
            }
        }
        _ => {}
    }
}
