//! Reads the drawings of an f-puzzles file, which may stand for rules that the editor does not know.

use std::collections::BTreeSet;

use serde_json::Value;

use super::cell_names::{read_cell, read_cells};
use crate::{
    format::{
        drawing::{Block, CELL, Canvas, Colour, INK, Layer, PAPER, Pen, Point, Text},
        published::{
            contents::{FOG, is_fog_light},
            json::{colour_of, has_content, items, length_of, text_of},
            metadata::Metadata,
        },
    },
    sudoku::{Constraint, Figure, Position},
};

pub(super) const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// The colours that old files give to cells by number. Colour 0 is none.
const NUMBERED_COLOURS: [u32; 11] = [
    0xffffff, 0x000000, 0xffa0a0, 0xffdf61, 0xfeffaf, 0xb0ffb0, 0x61d060, 0xd0d0ff, 0x8180f0, 0xff08ff,
    0xffd0d0,
];

/// Scripts that add rules to the editor write each line again as a drawing, for sites that do not know the rule.
struct KnownLines<'a> {
    lines: BTreeSet<&'a [Position]>,
    cells: BTreeSet<Position>,
}

impl<'a> KnownLines<'a> {
    fn new(constraints: &'a [Constraint]) -> Self {
        let of_lines =
            constraints.iter().filter(|constraint| constraint.rule.description().figure == Figure::Line);
        let lines: BTreeSet<&[Position]> = of_lines.map(|line| &line.cells[..]).collect();
        Self { cells: lines.iter().copied().flatten().copied().collect(), lines }
    }

    fn are_repeated_by(&self, drawing: &Value) -> bool {
        let is_known_line = |line| read_cells(line).is_ok_and(|cells| self.lines.contains(&cells[..]));
        (has_content(&drawing["isNewConstraint"]) || has_content(&drawing["fromConstraint"]))
            && items(&drawing["lines"]).iter().all(is_known_line)
            && read_cells(&drawing["cells"])
                .is_ok_and(|cells| cells.iter().all(|cell| self.cells.contains(cell)))
    }
}

/// Draws all but what only repeats one of the `constraints`. A cage's label may be a fact for `metadata` instead.
pub(super) fn draw(
    json: &Value,
    constraints: &[Constraint],
    metadata: &mut Metadata,
    canvas: &mut Canvas,
) -> Result<(), String> {
    let known = KnownLines::new(constraints);
    for key in KEYS {
        for drawing in items(&json[key]) {
            let is_fact = key == "cage" && metadata.add_label(&drawing["value"]);
            if !is_fact && !known.are_repeated_by(drawing) {
                draw_one(key, drawing, canvas).map_err(|fault| format!("`{key}`: {fault}"))?;
            }
        }
    }
    Ok(())
}

fn draw_one(key: &str, drawing: &Value, canvas: &mut Canvas) -> Result<(), String> {
    let colour = |key: &str, usual| colour_of(&drawing[key]).unwrap_or(usual);
    let size = |key: &str, usual: f32| length_of(&drawing[key]).unwrap_or(usual) * CELL;
    let label = text_of(&drawing["value"]);
    if key == "line" {
        for line in items(&drawing["lines"]) {
            let points: Vec<_> = read_cells(line)?.into_iter().map(Point::middle_of).collect();
            canvas.line(
                Layer::WideLines,
                Pen::new(colour("outlineC", INK), size("width", 0.25) / 2.0),
                &points,
            );
        }
        return Ok(());
    }
    let cells = if drawing["cell"].is_null() {
        read_cells(&drawing["cells"])?
    } else {
        vec![read_cell(&drawing["cell"])?]
    };
    if key == "cage" {
        if is_fog_light(&drawing["value"]) {
            return Err(FOG.to_owned());
        }
        canvas.cage(&cells, Pen::of_cage(colour("outlineC", INK)), &label, colour("fontC", INK));
        return Ok(());
    }
    let (middle, degrees) = (Point::among(&cells), length_of(&drawing["angle"]).unwrap_or(0.0));
    let font_size = if key == "text" {
        size("size", 1.0) / 2.0 + 4.0
    } else {
        // The judge's values lie over the picture, and so stay readable on any fill but a dark one.
        let fill = colour("baseC", PAPER);
        let fill = if [PAPER, Colour::rgb(0)].contains(&fill) { fill } else { fill.faded(0.5) };
        let border = Pen::new(colour("outlineC", INK), 1.5);
        let block =
            Block { degrees, border, ..Block::new(middle, size("width", 0.5), size("height", 0.5), fill) };
        canvas.block(Layer::Marks, if key == "circle" { block.rounded() } else { block });
        16.0
    };
    let text = Text::new(middle, font_size, colour("fontC", INK), label.into_owned());
    canvas.paragraph(
        Layer::Marks,
        &Text { degrees, halo: if key == "text" { PAPER } else { Colour::NONE }, ..text },
    );
    Ok(())
}

/// Shades a cell, in stripes if it has several colours.
pub(super) fn draw_colours(json: &Value, cell: Position, canvas: &mut Canvas) {
    let listed = Some(items(&json["cArray"])).filter(|listed| !listed.is_empty());
    let read = |value: &Value| match value.as_u64() {
        Some(number) => NUMBERED_COLOURS.get(number as usize).copied().map(Colour::rgb),
        None => colour_of(value),
    };
    let colours = listed.unwrap_or(std::slice::from_ref(&json["c"])).iter().filter_map(read);
    let colours: Vec<_> = colours.filter(|colour| !colour.is_like_paper()).collect();
    let width = CELL / colours.len() as f32;
    for (index, colour) in colours.into_iter().enumerate() {
        let middle = Point::middle_of(cell).plus((index as f32 + 0.5) * width - CELL / 2.0, 0.0);
        canvas.rectangle(Layer::Shading, colour.faded(0.5), middle, width, CELL);
    }
}
