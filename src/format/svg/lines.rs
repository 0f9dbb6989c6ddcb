//! Draws the constraints that are lines. The pages' words for the rules name these colours.

use super::canvas::{CELL, Canvas, DARK_GREY, GREY, INK, Layer, PAPER, Pen, Point};
use crate::sudoku::{Constraint, Position, Rule};

const THIN: Pen = Pen::new(DARK_GREY, 3.0);
const BULB_RADIUS: f32 = 25.0;

pub(super) fn draw(constraint: &Constraint, canvas: &mut Canvas) {
    let length = canvas.side as f32 * CELL;
    let diagonal = |from: f32, to: f32| [Point { x: 0.0, y: from }, Point { x: length, y: to }];
    match constraint.rule {
        Rule::RisingDiagonal => {
            canvas.line(Layer::ThinLines, Pen::new("#3aa7e0", 2.5), &diagonal(length, 0.0))
        }
        Rule::FallingDiagonal => {
            canvas.line(Layer::ThinLines, Pen::new("#3aa7e0", 2.5), &diagonal(0.0, length))
        }
        _ => draw_through_cells(constraint, canvas),
    }
}

fn middles(cells: &[Position]) -> Vec<Point> {
    cells.iter().copied().map(Point::middle_of).collect()
}

fn draw_through_cells(constraint: &Constraint, canvas: &mut Canvas) {
    let points = middles(&constraint.cells);
    let ([first, second, ..], [.., last_but_one, last]) = (&points[..], &points[..]) else { return };
    let mut wide = |colour, width| canvas.line(Layer::WideLines, Pen::new(colour, width), &points);
    match constraint.rule {
        Rule::Palindrome => wide("#b9b9b9", 10.0),
        Rule::Renban => wide("#ee9bf0", 16.0),
        Rule::Nabner => wide("#ecd245", 12.0),
        Rule::RegionSumLine => wide("#7cc4f7", 13.0),
        Rule::EntropicLine => wide("#ffb27a", 14.0),
        Rule::ModularLine => wide("#52c9bd", 11.0),
        Rule::Whispers => {
            wide("#7fe57f", 13.0);
            if Constraint::usual_number(Rule::Whispers, canvas.side) != Some(constraint.numbers[0]) {
                let between = Point::among(&constraint.cells[..2]);
                canvas.line(Layer::Marks, Pen::new("#7fe57f", 22.0), &[between]);
                canvas.text(Layer::Marks, between, 16.0, INK, constraint.number());
            }
        }
        Rule::ZipperLine => {
            wide("#c3b1f5", 12.0);
            let middle = &constraint.cells[(points.len() - 1) / 2..=points.len() / 2];
            canvas.line(Layer::WideLines, Pen::new("#c3b1f5", 30.0), &[Point::among(middle)]);
        }
        Rule::Thermometer => {
            wide(GREY, 19.0);
            canvas.line(Layer::WideLines, Pen::new(GREY, 2.0 * BULB_RADIUS), &[*first]);
        }
        Rule::SlowThermometer => {
            canvas.ring(Layer::WideLines, Pen::new("#b9b9b9", 4.0), PAPER, 8.0, &points);
            canvas.ring(Layer::WideLines, Pen::new("#b9b9b9", 4.0), PAPER, BULB_RADIUS - 2.0, &[*first]);
        }
        Rule::Arrow => {
            let tip = last.towards(*last_but_one, -6.0, 0.0);
            canvas.line(Layer::ThinLines, THIN, &[&points[..], &[tip]].concat());
            canvas.arrowhead(Layer::ThinLines, THIN, *last_but_one, tip, 10.0);
            canvas.ring(Layer::Bulbs, THIN, PAPER, BULB_RADIUS, &middles(&constraint.other_cells));
        }
        Rule::BetweenLine | Rule::DoubleArrow => {
            canvas.line(Layer::ThinLines, THIN, &points);
            for (end, next) in [(*first, *second), (*last, *last_but_one)] {
                let fill = if constraint.rule == Rule::BetweenLine { "#ececec" } else { PAPER };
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
