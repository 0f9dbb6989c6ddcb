//! Draws the grid and its areas: regions, cages and shaded cells.

use std::collections::HashMap;

use itertools::Itertools;

use super::canvas::{CELL, Canvas, DARK_GREY, INK, Layer, PAPER, Pen, Point};
use crate::sudoku::{Constraint, Position, Puzzle, Rule};

const CLONE_COLOURS: [&str; 4] = ["#fdeeb8", "#d3ecf5", "#e6dcf7", "#d9f0d0"];
const CAGE_INSET: f32 = 5.0;
const SUM_SIZE: f32 = 17.0;

pub(super) fn draw(puzzle: &Puzzle, canvas: &mut Canvas) {
    let length = canvas.side as f32 * CELL;
    for place in (0..=canvas.side).map(|line| line as f32 * CELL) {
        let pen = if place == 0.0 || place == length { Pen::new(INK, 4.0) } else { Pen::new("#9aa3b0", 1.0) };
        let down = [Point { x: place, y: 0.0 }, Point { x: place, y: length }];
        canvas.lines(Layer::Grid, pen, [down, down.map(|Point { x, y }| Point { x: y, y: x })]);
    }
    for region in puzzle.regions() {
        canvas.lines(Layer::Grid, Pen::new(INK, 3.5), outline(&region, 0.0));
    }
    let mut cages = Cages::default();
    let mut clone_colours = CLONE_COLOURS.into_iter().cycle();
    for Constraint { rule, cells, other_cells, numbers } in puzzle.constraints().iter() {
        match rule {
            Rule::Cage => cages.draw(cells, numbers.first().copied(), canvas),
            Rule::ExtraRegion => {
                shade(cells, "#e4e4e4", canvas);
                // The outline tells apart two regions that touch or overlap.
                canvas.lines(Layer::WideLines, Pen::new(DARK_GREY, 1.5), outline(cells, 4.0));
            }
            Rule::Clone => {
                shade(&[&cells[..], other_cells].concat(), clone_colours.next().unwrap_or(PAPER), canvas);
                number_pairs_unless_shifted(cells, other_cells, canvas);
            }
            Rule::Minimum | Rule::Maximum => shade(cells, "#e4e4e4", canvas),
            Rule::RowIndexer => shade(cells, "#7fb2f055", canvas),
            Rule::ColumnIndexer => shade(cells, "#f08a8055", canvas),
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

fn shade(cells: &[Position], colour: &str, canvas: &mut Canvas) {
    for &cell in cells {
        canvas.rectangle(Layer::Shading, colour, Point::middle_of(cell), CELL, CELL);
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
        let colour = [INK, "#b3261e", "#1d5fd0", "#14713a"][usize::from(depth)];
        let pen = Pen { is_dashed: true, ..Pen::new(colour, 1.5) };
        canvas.lines(Layer::Grid, pen, outline(cells, CAGE_INSET + 4.0 * f32::from(depth)));
        let (Some(sum), Some(&first)) = (sum, cells.first()) else { return };
        let width = 2.0 + 0.56 * SUM_SIZE * sum.to_string().len() as f32;
        let taken = self.widths_of_sums.entry(first).or_default();
        let middle = Point::middle_of(first).plus(3.0 - CELL / 2.0 + *taken + width / 2.0, 10.0 - CELL / 2.0);
        *taken += width + 3.0;
        canvas.rectangle(Layer::Marks, PAPER, middle, width.round(), SUM_SIZE - 1.0);
        canvas.text(Layer::Marks, middle, SUM_SIZE, colour, sum);
    }
}

/// The edges of the area that `cells` cover, moved inwards by `inset`.
fn outline(cells: &[Position], inset: f32) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for &cell in cells {
        let has = |down: i32, right: i32| {
            cell.moved(down, right, usize::MAX).is_some_and(|other| cells.contains(&other))
        };
        for (down, right) in
            [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&(down, right)| !has(down, right))
        {
            // The edge is perpendicular to `(down, right)`. It ends early at an outer corner, and late at an inner one.
            let end = |way: i32| {
                let (along_down, along_right) = (right * way, down * way);
                let reach = match (has(along_down, along_right), has(along_down + down, along_right + right))
                {
                    (false, _) => CELL / 2.0 - inset,
                    (true, false) => CELL / 2.0,
                    (true, true) => CELL / 2.0 + inset,
                };
                let out = CELL / 2.0 - inset;
                Point::middle_of(cell).plus(
                    right as f32 * out + along_right as f32 * reach,
                    down as f32 * out + along_down as f32 * reach,
                )
            };
            edges.push([end(-1), end(1)]);
        }
    }
    edges
}
