//! Collects the elements of a picture, and draws the shapes that several formats have.

use std::fmt;

use super::{
    Anchor, Block, CELL, Colour, Element, INK, Layer, Line, PAPER, Pen, Point, Text, outline, text_width,
};
use crate::{
    limits::{MAX_CHARS_PER_DRAWING, MAX_POINTS_PER_DRAWING, MAX_SHAPES_PER_DRAWING},
    sudoku::Position,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Canvas {
    pub side: usize,
    elements: Vec<(Layer, Element)>,
    /// Set if the picture comes from a file, and so has limits.
    used: Option<Usage>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Usage {
    shapes: usize,
    points: usize,
    chars: usize,
}

impl Usage {
    fn add(&mut self, element: &Element) {
        self.shapes += 1;
        match element {
            Element::Line(line) => self.points += line.runs.iter().map(Vec::len).sum::<usize>(),
            Element::Text(text) => self.chars += text.words.chars().count(),
            Element::Block(_) => {}
        }
    }

    fn is_past_limits(self) -> bool {
        self.shapes > MAX_SHAPES_PER_DRAWING
            || self.points > MAX_POINTS_PER_DRAWING
            || self.chars > MAX_CHARS_PER_DRAWING
    }
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        Self { side, elements: Vec::new(), used: None }
    }

    /// Returns a canvas that takes nothing more once it is past the limits, which `check_limits` then reports.
    pub fn for_file(side: usize) -> Self {
        Self { used: Some(Usage::default()), ..Self::new(side) }
    }

    pub fn is_past_limits(&self) -> bool {
        self.used.is_some_and(Usage::is_past_limits)
    }

    pub fn check_limits(&self) -> Result<(), String> {
        if self.is_past_limits() {
            return Err(format!(
                "the drawings are past the limit of {MAX_SHAPES_PER_DRAWING} shapes, with {MAX_POINTS_PER_DRAWING} points \
                 and {MAX_CHARS_PER_DRAWING} characters in all"
            ));
        }
        if self.overhang() > self.side as f32 * CELL {
            return Err("a drawing lies further from the grid than the grid is wide".to_owned());
        }
        Ok(())
    }

    /// Returns how many elements have been drawn.
    pub fn count(&self) -> usize {
        self.elements.len()
    }

    /// Returns the elements from bottom to top.
    pub fn elements(&self) -> Vec<&(Layer, Element)> {
        let mut elements: Vec<_> = self.elements.iter().collect();
        elements.sort_by_key(|(layer, _)| *layer);
        elements
    }

    /// Returns how far the picture reaches out of the grid, on its widest side.
    pub fn overhang(&self) -> f32 {
        let length = self.side as f32 * CELL;
        self.elements.iter().map(|(_, element)| element.overhang(length)).fold(0.0, f32::max)
    }

    /// Leaves out an element that nobody could see, since a setter may have hidden a hint in it.
    pub fn add(&mut self, layer: Layer, element: Element) {
        if element.is_visible() && !self.is_past_limits() {
            self.used.iter_mut().for_each(|used| used.add(&element));
            self.elements.push((layer, element));
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (layer, element) in &other.elements {
            self.add(*layer, element.clone());
        }
    }

    pub fn lines(&mut self, layer: Layer, pen: Pen, runs: impl IntoIterator<Item = impl AsRef<[Point]>>) {
        let runs = runs.into_iter().map(|run| run.as_ref().to_vec()).filter(|run| !run.is_empty()).collect();
        self.add(layer, Element::Line(Line { runs, pen, fill: Colour::NONE }));
    }

    pub fn line(&mut self, layer: Layer, pen: Pen, points: &[Point]) {
        self.lines(layer, pen, [points]);
    }

    /// A circle, or for several points a pill.
    pub fn ring(&mut self, layer: Layer, pen: Pen, fill: Colour, radius: f32, points: &[Point]) {
        self.line(layer, Pen::new(pen.colour, 2.0 * radius + pen.width), points);
        self.line(layer, Pen::new(fill, 2.0 * radius - pen.width), points);
    }

    pub fn block(&mut self, layer: Layer, block: Block) {
        self.add(layer, Element::Block(block));
    }

    pub fn rectangle(&mut self, layer: Layer, fill: Colour, middle: Point, width: f32, height: f32) {
        self.block(layer, Block::new(middle, width, height, fill));
    }

    pub fn shade(&mut self, cells: &[Position], colour: Colour) {
        for &cell in cells {
            self.rectangle(Layer::Shading, colour, Point::middle_of(cell), CELL, CELL);
        }
    }

    /// The tip of an arrow that comes `from` a point.
    pub fn arrowhead(&mut self, layer: Layer, pen: Pen, from: Point, tip: Point, size: f32) {
        self.line(layer, pen, &[tip.towards(from, size, size), tip, tip.towards(from, size, -size)]);
    }

    /// A line with a tip at its end, whose two strokes are `head_length` long.
    pub fn arrow(&mut self, layer: Layer, pen: Pen, points: &[Point], head_length: f32) {
        self.line(layer, pen, points);
        if let [.., from, tip] = *points {
            self.arrowhead(layer, pen, from, tip, head_length * std::f32::consts::FRAC_1_SQRT_2);
        }
    }

    pub fn text(&mut self, layer: Layer, middle: Point, size: f32, colour: Colour, words: impl fmt::Display) {
        self.add(layer, Element::Text(Text::new(middle, size, colour, words.to_string())));
    }

    /// Draws a setter's text, which may have several lines, round its place.
    pub fn paragraph(&mut self, layer: Layer, text: &Text) {
        let line_count = text.words.lines().count();
        for (number, line) in text.words.lines().enumerate() {
            let down = 0.9 * text.size * (number as f32 - (line_count - 1) as f32 / 2.0);
            let words = line.chars().filter(|letter| !letter.is_control()).collect();
            self.add(layer, Element::Text(Text { place: text.place.plus(0.0, down), words, ..*text }));
        }
    }

    /// A small text at the foot of a cell, clear of its value.
    pub fn note(&mut self, cell: Position, text: impl fmt::Display) {
        self.text(Layer::Marks, Point::middle_of(cell).plus(0.0, 0.39 * CELL), 12.0, INK, text);
    }

    /// A setter's cage, with its label in the first cell.
    pub fn cage(&mut self, cells: &[Position], pen: Pen, label: &str, label_colour: Colour) {
        const LABEL_SIZE: f32 = 15.0;
        self.lines(Layer::Bulbs, pen, outline(cells, 5.0));
        let Some(&first) = cells.iter().min() else { return };
        let place = Point::middle_of(first).plus(3.0 - CELL / 2.0, 10.0 - CELL / 2.0);
        if label_colour.is_visible() {
            let width = text_width(label, LABEL_SIZE).min(CELL);
            self.rectangle(Layer::Bulbs, PAPER.faded(0.9), place.plus(width / 2.0, 0.0), width, LABEL_SIZE);
        }
        let text = Text::new(place, LABEL_SIZE, label_colour, label.to_owned());
        self.paragraph(Layer::Marks, &Text { anchor: Anchor::Start, halo: PAPER, ..text });
    }

    /// Draws a wedge in `cell` on the side of `neighbour`, which points at the lesser of the two.
    pub fn wedge(&mut self, cell: Position, neighbour: Position, is_greater: bool) {
        let [middle, other] = [cell, neighbour].map(Point::middle_of);
        let (from, reach) = if is_greater { (middle, 29.0) } else { (other, 23.0) };
        self.arrowhead(Layer::Bulbs, Pen::new(INK, 2.0), from, middle.towards(other, reach, 0.0), 6.0);
    }

    /// Draws a quadruple's circle, with two values to a row.
    pub fn quadruple(&mut self, place: Point, values: &[u32]) {
        self.ring(Layer::Marks, Pen::new(INK, 1.5), PAPER, 19.0, &[place]);
        let rows: Vec<_> = values.chunks(2).map(|row| itertools::join(row, " ")).collect();
        let size = if self.side > 9 { 11.0 } else { 15.0 };
        self.paragraph(Layer::Marks, &Text::new(place, size, INK, rows.join("\n")));
    }
}
