//! Draws the grid and its areas: regions, cages and shaded cells.

use std::collections::HashMap;

use itertools::Itertools;

use crate::format::drawing::{
    CELL, Canvas, Colour, DARK_GREY, INK, Layer, PAPER, Pen, Point, outline, text_width,
};
use crate::sudoku::{Constraint, Position, Puzzle, Rule};

const CLONE_COLOURS: [Colour; 4] =
    [Colour::rgb(0xfdeeb8), Colour::rgb(0xd3ecf5), Colour::rgb(0xe6dcf7), Colour::rgb(0xd9f0d0)];
const CAGE_INSET: f32 = 5.0;
const SUM_SIZE: f32 = 17.0;

pub(super) fn draw_grid(puzzle: &Puzzle, canvas: &mut Canvas) {
    let length = canvas.side as f32 * CELL;
    for place in (0..=canvas.side).map(|line| line as f32 * CELL) {
        let pen = if place == 0.0 || place == length {
            Pen::new(INK, 4.0)
        } else {
            Pen::new(Colour::rgb(0x9aa3b0), 1.0)
        };
        let down = [Point { x: place, y: 0.0 }, Point { x: place, y: length }];
        canvas.lines(Layer::Grid, pen, [down, down.map(|Point { x, y }| Point { x: y, y: x })]);
    }
    for region in puzzle.regions() {
        canvas.lines(Layer::Grid, Pen::REGION, outline(&region, 0.0));
    }
}

pub(super) fn draw(puzzle: &Puzzle, canvas: &mut Canvas) {
    let mut cages = Cages::default();
    let mut clone_colours = CLONE_COLOURS.into_iter().cycle();
    for Constraint { rule, cells, other_cells, numbers } in puzzle.constraints().iter() {
        match rule {
            Rule::Cage => cages.draw(cells, numbers.first().copied(), canvas),
            Rule::ExtraRegion => {
                canvas.shade(cells, Colour::rgb(0xe4e4e4));
                // The outline tells apart two regions that touch or overlap.
                canvas.lines(Layer::WideLines, Pen::new(DARK_GREY, 1.5), outline(cells, 4.0));
            }
            Rule::Clone => {
                canvas.shade(&[&cells[..], other_cells].concat(), clone_colours.next().unwrap_or(PAPER));
                number_pairs_unless_shifted(cells, other_cells, canvas);
            }
            Rule::Minimum | Rule::Maximum => canvas.shade(cells, Colour::rgb(0xe4e4e4)),
            Rule::RowIndexer => canvas.shade(cells, Colour::rgb(0x7fb2f0).faded(0.33)),
            Rule::ColumnIndexer => canvas.shade(cells, Colour::rgb(0xf08a80).faded(0.33)),
            _ => {}
        }
    }
}

/// Numbers each cell and its copy, unless the copy is a plain shift of the original, which shading alone makes clear.
fn number_pairs_unless_shifted(cells: &[Position], copies: &[Position], canvas: &mut Canvas) {
    let pairs = || cells.iter().zip(copies);
    let shift = |(cell, copy): (&Position, &Position)| {
        (i32::from(copy.row) - i32::from(cell.row), i32::from(copy.column) - i32::from(cell.column))
    };
    if !pairs().map(shift).all_equal() {
        for ((&cell, &copy), number) in pairs().zip(1..) {
            canvas.note(cell, format!("#{number}"));
            canvas.note(copy, format!("#{number}"));
        }
    }
}

/// Cages may overlap. A later one is drawn further in, with its sum further to the right.
#[derive(Default)]
struct Cages {
    depths: HashMap<Position, u8>,
    widths_of_sums: HashMap<Position, f32>,
}

impl Cages {
    fn draw(&mut self, cells: &[Position], sum: Option<u32>, canvas: &mut Canvas) {
        const MAX_DEPTH: u8 = 3;
        let depth = cells
            .iter()
            .filter_map(|cell| self.depths.get(cell))
            .max()
            .map_or(0, |&depth| MAX_DEPTH.min(depth + 1));
        self.depths.extend(cells.iter().map(|&cell| (cell, depth)));
        let colour =
            [INK, Colour::rgb(0xb3261e), Colour::rgb(0x1d5fd0), Colour::rgb(0x14713a)][usize::from(depth)];
        let pen = Pen::of_cage(colour);
        canvas.lines(Layer::Grid, pen, outline(cells, CAGE_INSET + 4.0 * f32::from(depth)));
        let (Some(sum), Some(&first)) = (sum, cells.first()) else { return };
        let width = 2.0 + text_width(&sum.to_string(), SUM_SIZE);
        let taken = self.widths_of_sums.entry(first).or_default();
        let middle = Point::middle_of(first).plus(3.0 - CELL / 2.0 + *taken + width / 2.0, 10.0 - CELL / 2.0);
        *taken += width + 3.0;
        canvas.rectangle(Layer::Marks, PAPER, middle, width.round(), SUM_SIZE - 1.0);
        canvas.text(Layer::Marks, middle, SUM_SIZE, colour, sum);
    }
}
