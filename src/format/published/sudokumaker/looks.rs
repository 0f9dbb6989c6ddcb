//! Draws SudokuMaker's elements in the styles that their setter chose.

use std::collections::BTreeSet;

use serde_json::Value;

use super::element::{Element, Kind, OuterClue};
use crate::format::{
    drawing::{Block, CELL, Canvas, Colour, GREY, INK, Layer, PAPER, Pen, Point, Text},
    published::json::{colour_of, items, length_of, read_number, text_of},
};

const SHADE: Colour = Colour::rgb(0).faded(0.2);

fn colour(style: &Value, usual: Colour) -> Colour {
    colour_of(&style["color"]).unwrap_or(usual)
}

/// Reads a length that is given in cells.
fn length(value: &Value, usual: f32) -> f32 {
    length_of(value).unwrap_or(usual) * CELL
}

fn pen(style: &Value, usual_width: f32) -> Pen {
    Pen::new(colour(style, Colour::rgb(0xaaaaaa)), length(&style["thickness"], usual_width))
}

pub(super) fn draw(element: Element, canvas: &mut Canvas) {
    let Element { kind, json, window } = element;
    let style = &json["style"];
    let (rows, columns) = (window.file.rows as f32, window.file.columns as f32);
    match kind {
        Kind::FallingDiagonal => canvas.line(
            Layer::ThinLines,
            pen(style, 0.02),
            &[window.point(0.0, 0.0), window.point(columns, rows)],
        ),
        Kind::RisingDiagonal => canvas.line(
            Layer::ThinLines,
            pen(style, 0.02),
            &[window.point(0.0, rows), window.point(columns, 0.0)],
        ),
        Kind::Even | Kind::Odd => {
            let size = length(&style["size"], 0.8);
            for middle in element.middles(&json["cells"]) {
                let square = Block::new(middle, size, size, colour(style, SHADE));
                canvas.block(Layer::Shading, if kind == Kind::Odd { square.rounded() } else { square });
            }
        }
        Kind::Maximum | Kind::Minimum => draw_extremes(element, canvas),
        Kind::ExtraRegion | Kind::RowIndexers | Kind::ColumnIndexers => {
            shade(element, &json["cells"], canvas)
        }
        Kind::Clones => element.list("groups").iter().for_each(|group| shade(element, group, canvas)),
        Kind::Difference | Kind::Ratio | Kind::Xv => draw_between_cells(element, canvas),
        Kind::Thermometers => {
            for points in element.list("thermometers").iter().map(|line| element.middles(line)) {
                let pen = Pen::new(colour(style, GREY), length(&style["thickness"], 0.3));
                canvas.line(Layer::ThinLines, pen, &points);
                let bulb = Pen { width: 2.0 * length(&style["bulbRadius"], 0.4), ..pen };
                canvas.lines(Layer::ThinLines, bulb, points.get(..1));
            }
        }
        Kind::KillerCages | Kind::LookAndSayCages | Kind::DrawnCages => {
            for cage in element.list("cages") {
                let label = if kind == Kind::KillerCages && cage["value"] == 0 {
                    "".into()
                } else {
                    text_of(&cage["value"])
                };
                let pen = Pen::of_cage(colour(&style["cage"], INK));
                canvas.cage(
                    &window.positions(&element.cells(&cage["cells"])),
                    pen,
                    &label,
                    colour(&style["text"], INK),
                );
            }
        }
        Kind::Quadruples => {
            for clue in element.list("clues") {
                let Some(cell) = element.cell_at_corner(clue) else { continue };
                let digits: Vec<_> =
                    items(&clue["digits"]).iter().filter_map(|digit| read_number(digit).ok()).collect();
                canvas.quadruple(window.point(cell.column as f32, cell.row as f32), &digits);
            }
        }
        Kind::Renban
        | Kind::Whispers
        | Kind::Palindromes
        | Kind::RegionSumLines
        | Kind::SequenceLines
        | Kind::EntropyLines => canvas.lines(
            Layer::ThinLines,
            pen(style, 0.15),
            element.list("lines").iter().map(|line| element.middles(line)),
        ),
        Kind::BetweenLines | Kind::DoubleArrows | Kind::LockoutLines => draw_lines_with_ends(element, canvas),
        Kind::Arrows => draw_arrows(element, canvas),
        Kind::LittleKillers | Kind::Sandwiches | Kind::XSums | Kind::Skyscrapers | Kind::NumberedRooms => {
            draw_outside(element, canvas)
        }
        Kind::DrawnLines => {
            let point = |place: &Value| Some(window.point(length_of(&place["x"])?, length_of(&place["y"])?));
            let lines = element
                .list("lines")
                .iter()
                .map(|line| items(line).iter().filter_map(point).collect::<Vec<_>>());
            let lines: Vec<_> = lines.collect();
            let is_on_grid = |[one, next]: &[Point; 2]| {
                (one.x == next.x && one.x % CELL == 0.0) || (one.y == next.y && one.y % CELL == 0.0)
            };
            let is_on_top = style["layer"] == "foreground"
                || lines.iter().any(|line| line.array_windows().any(is_on_grid));
            canvas.lines(if is_on_top { Layer::Marks } else { Layer::ThinLines }, pen(style, 0.15), lines);
        }
        Kind::DrawnSymbols => {
            element.list("symbols").iter().for_each(|symbol| draw_symbol(element, symbol, canvas))
        }
        _ => {}
    }
}

fn shade(element: Element, ids: &Value, canvas: &mut Canvas) {
    let style = &element.json["style"];
    for middle in element.middles(ids) {
        canvas.rectangle(Layer::Shading, colour(style, SHADE), middle, CELL, CELL);
    }
}

fn draw_extremes(element: Element, canvas: &mut Canvas) {
    shade(element, &element.json["cells"], canvas);
    let cells = BTreeSet::from_iter(element.window.positions(&element.cells(&element.json["cells"])));
    for &cell in &cells {
        for neighbour in cell.neighbours(canvas.side).filter(|neighbour| !cells.contains(neighbour)) {
            canvas.wedge(cell, neighbour, element.kind == Kind::Maximum);
        }
    }
}

fn draw_between_cells(element: Element, canvas: &mut Canvas) {
    let clues = element.list("clues");
    let usual_number = if element.kind == Kind::Ratio { 2 } else { 1 };
    let shows_numbers = clues.iter().any(|clue| clue["value"] != usual_number);
    for clue in clues {
        let Some(cells) = element.cells_at_edge(clue) else { continue };
        let [one, other] = cells.map(|cell| element.window.middle_of(cell));
        let place = one.towards(other, CELL / 2.0, 0.0);
        if element.kind == Kind::Xv {
            canvas.line(Layer::Marks, Pen::new(PAPER, 22.0), &[place]);
            canvas.text(Layer::Marks, place, 20.0, INK, if clue["value"] == 5 { "V" } else { "X" });
            continue;
        }
        let (fill, ink) = if element.kind == Kind::Ratio { (INK, PAPER) } else { (PAPER, INK) };
        canvas.ring(Layer::Marks, Pen::new(INK, 1.5), fill, 10.0, &[place]);
        if shows_numbers {
            canvas.text(Layer::Marks, place, 15.0, ink, text_of(&clue["value"]));
        }
    }
}

/// Returns the square of a bulb or of a line's end.
fn end_block(style: &Value, middle: Point, scale: f32) -> Block {
    let size = scale * length(&style["size"], 0.8);
    Block {
        border: pen(&style["stroke"], 0.03),
        ..Block::new(middle, size, size, colour_of(&style["fill"]).unwrap_or(PAPER))
    }
}

fn draw_lines_with_ends(element: Element, canvas: &mut Canvas) {
    let style = &element.json["style"];
    for points in element.list("lines").iter().map(|line| element.middles(line)) {
        canvas.line(Layer::ThinLines, pen(&style["lines"], 0.1), &points);
        for &end in points.first().into_iter().chain(points.last()) {
            let block = match element.kind {
                Kind::LockoutLines => Block {
                    degrees: 45.0,
                    ..end_block(&style["endPoints"], end, std::f32::consts::FRAC_1_SQRT_2)
                },
                _ => end_block(&style["endPoints"], end, 1.0).rounded(),
            };
            canvas.block(Layer::Bulbs, block);
        }
    }
}

fn draw_arrows(element: Element, canvas: &mut Canvas) {
    let style = &element.json["style"];
    for group in element.list("bulbsWithArrows") {
        let bulb = element.middles(&group["bulbCells"]);
        let Some(&first) = bulb.first() else { continue };
        let block = end_block(&style["bulb"], first, 1.0);
        match bulb[..] {
            [_] => canvas.block(Layer::Bulbs, block.rounded()),
            _ => canvas.ring(Layer::Bulbs, block.border, PAPER, block.width / 2.0, &bulb),
        }
        for mut points in items(&group["arrows"]).iter().map(|line| element.middles(line)) {
            if let [start, next, ..] = &mut points[..] {
                *start = start.towards(*next, block.width / 2.0, 0.0);
            }
            let head_length = length(&style["arrow"]["headSize"], 0.35);
            canvas.arrow(Layer::ThinLines, pen(&style["arrow"], 0.05), &points, head_length);
        }
    }
}

fn draw_outside(element: Element, canvas: &mut Canvas) {
    let style = &element.json["style"];
    for clue in element.list("clues").iter().filter(|clue| !clue["value"].is_null()) {
        let Some(OuterClue { place, down, right }) = element.outer_clue(clue) else { continue };
        let middle = element.window.point(f32::from(place.column) - 0.5, f32::from(place.row) - 0.5);
        let ink = colour(style, colour(&style["text"], INK));
        canvas.text(Layer::Marks, middle, 30.0, ink, text_of(&clue["value"]));
        if element.kind == Kind::LittleKillers {
            let points = [17.0, 28.0].map(|reach| middle.plus(right as f32 * reach, down as f32 * reach));
            canvas.arrow(Layer::Marks, Pen::new(colour(&style["arrow"], INK), 3.0), &points, 10.0);
        }
    }
}

/// A symbol is a list of its x, its y, the index of its parameters, and its layer.
fn draw_symbol(element: Element, symbol: &Value, canvas: &mut Canvas) {
    let (Some(x), Some(y)) = (length_of(&symbol[0]), length_of(&symbol[1])) else { return };
    let looks = &element.json["params"][read_number(&symbol[2]).unwrap_or(0) as usize];
    let is_near_grid_line = [x, y].iter().any(|place| !(0.25..=0.75).contains(&place.rem_euclid(1.0)));
    let is_on_top = symbol[3].as_str().map_or(is_near_grid_line, |layer| layer == "foreground");
    let layer = if is_on_top { Layer::Marks } else { Layer::Shading };
    let middle = element.window.point(x, y);
    let degrees = length_of(&looks["angle"]).unwrap_or(0.0);
    let [fill, stroke] = ["fill", "stroke"].map(|key| colour_of(&looks[key]).unwrap_or(Colour::NONE));
    let border = Pen::new(stroke, length(&looks["strokeWidth"], 0.0));
    let size = |key: &str| length(&looks[key], 0.0);
    let block = |width, height| Block { degrees, border, ..Block::new(middle, width, height, fill) };
    match looks["type"].as_str() {
        Some("rectangle") => canvas.block(layer, block(size("width"), size("height"))),
        Some("ellipse") => canvas.block(layer, block(2.0 * size("rx"), 2.0 * size("ry")).rounded()),
        Some("text") => {
            let text = Text::new(middle, size("size"), fill, text_of(&looks["text"]).into_owned());
            canvas.paragraph(
                layer,
                &Text { degrees, halo: if border.is_visible() { stroke } else { Colour::NONE }, ..text },
            );
        }
        Some("arrow") => {
            let (down, right) = degrees.to_radians().sin_cos();
            let ends = [-0.5, 0.5]
                .map(|share| middle.plus(share * right * size("length"), share * down * size("length")));
            canvas.arrow(Layer::ThinLines, border, &ends, size("headSize"));
        }
        _ => {}
    }
}
