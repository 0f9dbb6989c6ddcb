//! The few shapes that every drawing is made of.

use std::{collections::BTreeMap, fmt};

use crate::sudoku::Position;

/// The side of a cell.
pub(super) const CELL: f32 = 64.0;
pub(super) const INK: &str = "#18212f";
pub(super) const PAPER: &str = "#fff";
pub(super) const GREY: &str = "#cfcfcf";
pub(super) const DARK_GREY: &str = "#858585";

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn middle_of(cell: Position) -> Self {
        Self { x: (f32::from(cell.column) - 0.5) * CELL, y: (f32::from(cell.row) - 0.5) * CELL }
    }

    /// Returns the centre of the cells' bounding box, which is where adjacent cells meet.
    pub fn among(cells: &[Position]) -> Self {
        let middle_of = |place: fn(&Position) -> u8| {
            let places = || cells.iter().map(place);
            (f32::from(places().min().unwrap_or(0) + places().max().unwrap_or(0)) / 2.0 - 0.5) * CELL
        };
        Self { x: middle_of(|cell| cell.column), y: middle_of(|cell| cell.row) }
    }

    pub fn plus(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// Returns the point that lies `ahead` from here towards `target`, and `aside` at a right angle to that direction.
    pub fn towards(self, target: Self, ahead: f32, aside: f32) -> Self {
        let length = (target.x - self.x).hypot(target.y - self.y).max(1.0);
        let (x, y) = ((target.x - self.x) / length, (target.y - self.y) / length);
        self.plus(x * ahead - y * aside, y * ahead + x * aside)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x.round(), self.y.round())
    }
}

/// The layers of a drawing, from bottom to top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Shading,
    WideLines,
    ThinLines,
    Bulbs,
    Grid,
    Marks,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: &'static str,
    pub width: f32,
    pub is_dashed: bool,
}

impl Pen {
    pub const fn new(colour: &'static str, width: f32) -> Self {
        Self { colour, width, is_dashed: false }
    }
}

pub(super) struct Canvas {
    pub side: usize,
    layers: BTreeMap<Layer, String>,
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        Self { side, layers: BTreeMap::new() }
    }

    fn add(&mut self, layer: Layer, element: &str) {
        *self.layers.entry(layer).or_default() += element;
    }

    /// Draws each of the `runs` as a line through its points. A run of one point is a disc.
    pub fn lines(&mut self, layer: Layer, pen: Pen, runs: impl IntoIterator<Item = impl AsRef<[Point]>>) {
        let mut path = String::new();
        for run in runs {
            for (place, point) in run.as_ref().iter().enumerate() {
                path += &if place == 0 { format!("M{point}h0") } else { format!("L{point}") };
            }
        }
        let dashes = if pen.is_dashed { r#" stroke-dasharray="5 4" stroke-linecap="butt""# } else { "" };
        self.add(
            layer,
            &format!(r#"<path d="{path}" stroke="{}" stroke-width="{}"{dashes}/>"#, pen.colour, pen.width),
        );
    }

    pub fn line(&mut self, layer: Layer, pen: Pen, points: &[Point]) {
        self.lines(layer, pen, [points]);
    }

    /// A circle, or for several points a pill.
    pub fn ring(&mut self, layer: Layer, pen: Pen, fill: &'static str, radius: f32, points: &[Point]) {
        self.line(layer, Pen::new(pen.colour, 2.0 * radius + pen.width), points);
        self.line(layer, Pen::new(fill, 2.0 * radius - pen.width), points);
    }

    pub fn rectangle(&mut self, layer: Layer, fill: &str, middle: Point, width: f32, height: f32) {
        let corner = middle.plus(-width / 2.0, -height / 2.0);
        self.add(layer, &format!(r#"<path d="M{corner}h{width}v{height}h-{width}z" fill="{fill}"/>"#));
    }

    /// The tip of an arrow that comes `from` a point.
    pub fn arrowhead(&mut self, layer: Layer, pen: Pen, from: Point, tip: Point, size: f32) {
        self.line(layer, pen, &[tip.towards(from, size, size), tip, tip.towards(from, size, -size)]);
    }

    /// `text` must need no escaping.
    pub fn text(&mut self, layer: Layer, middle: Point, size: f32, colour: &str, text: impl fmt::Display) {
        let (x, y) = (middle.x.round(), (middle.y + 0.36 * size).round());
        self.add(
            layer,
            &format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>"#),
        );
    }

    /// A small text at the foot of a cell, clear of its value.
    pub fn note(&mut self, cell: Position, text: impl fmt::Display) {
        self.text(Layer::Marks, Point::middle_of(cell).plus(0.0, 0.39 * CELL), 12.0, INK, text);
    }

    pub fn into_svg(self, margin: f32) -> String {
        let size = self.side as f32 * CELL + 2.0 * margin;
        let start = 0.0 - margin;
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{start} {start} {size} {size}" width="{size}" height="{size}" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Arial, Helvetica, sans-serif" text-anchor="middle">"#
        );
        let paper = format!(r#"<path d="M{start} {start}h{size}v{size}h-{size}z" fill="{PAPER}"/>"#);
        [head, paper].into_iter().chain(self.layers.into_values()).collect::<String>() + "</svg>"
    }
}
