//! Writes a picture in SudokuPad's notation.

use serde_json::{Value, json};

use super::{EXTRA_FONT_SIZE, TARGETS};
use crate::format::drawing::{Anchor, Block, CELL, Canvas, Cap, Element, Line, Pen, Point, Text};

/// Returns an object with `lines` and `overlays`, which reads back as the same picture.
pub(in crate::format::published) fn write_shapes(canvas: &Canvas) -> Value {
    let (mut lines, mut overlays) = (Vec::new(), Vec::new());
    for (layer, element) in canvas.elements() {
        let (list, mut shape) = match element {
            Element::Line(line) => (&mut lines, write_line(line)),
            Element::Block(block) => (&mut overlays, write_block(block)),
            Element::Text(text) => (&mut overlays, write_text(text)),
        };
        shape["target"] = json!(TARGETS.iter().find(|(_, own)| own == layer).map(|(name, _)| name));
        list.push(shape);
    }
    json!({ "lines": lines, "overlays": overlays })
}

/// Rounds to three decimals, and writes a whole number without its point.
fn number(length: f32) -> Value {
    let rounded = (f64::from(length) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}

fn place(point: Point) -> Value {
    json!([number(point.y / CELL), number(point.x / CELL)])
}

fn add_style(pen: Pen, shape: &mut Value) {
    if let Some(dashes) = pen.dashes {
        shape["stroke-dasharray"] = format!("{} {}", number(dashes.length), number(dashes.gap)).into();
    }
    if pen.cap != Cap::Round {
        shape["stroke-linecap"] = <&str>::from(pen.cap).into();
    }
}

fn write_line(line: &Line) -> Value {
    let mut shape = json!({ "color": line.pen.colour.to_string(), "stroke-width": number(line.pen.width) });
    match &line.runs[..] {
        [run] if run.len() == 1 => shape["wayPoints"] = json!([place(run[0]), place(run[0])]),
        [run] => shape["wayPoints"] = run.iter().copied().map(place).collect(),
        _ => shape["d"] = line.path().into(),
    }
    if line.fill.is_visible() {
        shape["fill"] = line.fill.to_string().into();
    }
    add_style(line.pen, &mut shape);
    shape
}

fn write_block(block: &Block) -> Value {
    let border_width = if block.border.is_visible() { block.border.width } else { 0.0 };
    let mut shape = json!({
        "center": place(block.middle),
        "width": number((block.width + border_width) / CELL),
        "height": number((block.height + border_width) / CELL),
        "backgroundColor": block.fill.with_alpha_digits(),
    });
    if block.border.is_visible() {
        shape["borderColor"] = block.border.colour.to_string().into();
        shape["borderSize"] = number(border_width);
        add_style(block.border, &mut shape);
    }
    if block.corner_radius > 0.0 {
        shape["rounded"] = true.into();
        shape["roundedRadius"] = number(block.corner_radius);
    }
    if block.degrees != 0.0 {
        shape["angle"] = number(block.degrees);
    }
    shape
}

fn write_text(text: &Text) -> Value {
    let mut shape = json!({
        "center": place(text.place),
        "width": 0,
        "height": 0,
        "text": text.words,
        "fontSize": number(text.size - EXTRA_FONT_SIZE),
        "color": text.colour.to_string(),
        "textStroke": text.halo.to_string(),
    });
    if text.anchor != Anchor::Middle {
        shape["textAnchor"] = <&str>::from(text.anchor).into();
    }
    if text.degrees != 0.0 {
        shape["angle"] = number(text.degrees);
    }
    shape
}
