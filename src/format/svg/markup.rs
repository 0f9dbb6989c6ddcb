//! Writes a canvas as SVG.

use quick_xml::escape::escape;

use crate::format::drawing::{Anchor, Block, CELL, Canvas, Cap, Element, Line, PAPER, Pen, Point, Text};

/// The picture has `margin` on each side of the grid, and `foot` more at the bottom.
pub(super) fn write(canvas: &Canvas, margin: f32, foot: f32) -> String {
    let width = canvas.side as f32 * CELL + 2.0 * margin;
    let height = width + foot;
    let start = 0.0 - margin;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{start} {start} {width} {height}" width="{width}" height="{height}" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Arial, Helvetica, sans-serif" text-anchor="middle">"#
    );
    svg += &format!(r#"<path d="M{start} {start}h{width}v{height}h-{width}z" fill="{PAPER}"/>"#);
    for (_, element) in canvas.elements() {
        svg += &match element {
            Element::Line(line) => write_line(line),
            Element::Block(block) => write_block(block),
            Element::Text(text) => write_text(text),
        };
    }
    svg + "</svg>"
}

fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn write_line(line: &Line) -> String {
    let fill = if line.fill.is_visible() { format!(r#" fill="{}""#, line.fill) } else { String::new() };
    format!(r#"<path d="{}"{fill}{}/>"#, line.path(), stroke(line.pen))
}

fn write_block(&Block { middle, width, height, corner_radius, degrees, fill, border }: &Block) -> String {
    let corner = middle.plus(-width / 2.0, -height / 2.0);
    let [x, y, width, height, radius] = [corner.x, corner.y, width, height, corner_radius].map(short);
    let (stroke, turn) = (stroke(border), turn(degrees, middle));
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"{stroke}{turn}/>"#
    )
}

fn write_text(Text { place, anchor, size, degrees, colour, halo, words }: &Text) -> String {
    let [x, y, size] = [place.x, place.y + 0.36 * size, *size].map(short);
    let mut looks = turn(*degrees, *place);
    if *anchor != Anchor::Middle {
        looks += &format!(r#" text-anchor="{}""#, <&str>::from(anchor));
    }
    if halo.is_visible() {
        looks += &format!(r#" stroke="{halo}" stroke-width="2" paint-order="stroke""#);
    }
    if words.contains("  ") || words.trim() != words {
        looks += r#" xml:space="preserve""#;
    }
    // XML has no way to write these characters.
    let words =
        words.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{looks}>{}</text>"#, escape(&words))
}

fn stroke(pen: Pen) -> String {
    if !pen.is_visible() {
        return String::new();
    }
    let mut stroke = format!(r#" stroke="{}" stroke-width="{}""#, pen.colour, short(pen.width));
    if let Some(dashes) = pen.dashes {
        stroke += &format!(r#" stroke-dasharray="{} {}""#, short(dashes.length), short(dashes.gap));
    }
    if pen.cap != Cap::Round {
        stroke += &format!(r#" stroke-linecap="{}""#, <&str>::from(pen.cap));
    }
    stroke
}

fn turn(degrees: f32, centre: Point) -> String {
    if degrees == 0.0 {
        String::new()
    } else {
        format!(r#" transform="rotate({} {centre})""#, short(degrees))
    }
}
