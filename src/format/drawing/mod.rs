//! A picture as lines, blocks and texts. It holds no markup and no address, whatever file it was read from.

mod canvas;
mod colour;
mod point;

pub(crate) use self::{
    canvas::Canvas,
    colour::{Colour, DARK_GREY, GREY, INK, PAPER},
    point::{CELL, Point, outline},
};

/// What a setter drew.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Artwork {
    pub canvas: Canvas,
    pub shows: Shows,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shows {
    /// The judge draws the known rules itself, under the artwork.
    OnlyExtras,
    /// The judge adds only the grid and the givens.
    AllRules,
}

/// The layers of a picture, from bottom to top.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Shading,
    WideLines,
    ThinLines,
    Bulbs,
    Grid,
    Marks,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Element {
    Line(Line),
    Block(Block),
    Text(Text),
}

/// Each of the `runs` is drawn through its points. A run of one point is a disc.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Line {
    pub runs: Vec<Vec<Point>>,
    pub pen: Pen,
    pub fill: Colour,
}

impl Line {
    /// Returns the runs as a path of SVG.
    pub fn path(&self) -> String {
        let write_run = |run: &Vec<Point>| match run[..] {
            [only] => format!("M{only}L{only}"),
            _ => format!("M{}", itertools::join(run, "L")),
        };
        self.runs.iter().map(write_run).collect()
    }
}

/// A rectangle, or with round corners a circle or a pill.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Block {
    pub middle: Point,
    pub width: f32,
    pub height: f32,
    pub corner_radius: f32,
    pub degrees: f32,
    pub fill: Colour,
    pub border: Pen,
}

impl Block {
    pub fn new(middle: Point, width: f32, height: f32, fill: Colour) -> Self {
        Self { middle, width, height, corner_radius: 0.0, degrees: 0.0, fill, border: Pen::NONE }
    }

    pub fn rounded(self) -> Self {
        Self { corner_radius: self.width.min(self.height) / 2.0, ..self }
    }
}

/// One line of text.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Text {
    pub place: Point,
    pub anchor: Anchor,
    pub size: f32,
    pub degrees: f32,
    pub colour: Colour,
    /// An outline that keeps the text readable over lines.
    pub halo: Colour,
    pub words: String,
}

impl Text {
    pub fn new(place: Point, size: f32, colour: Colour, words: String) -> Self {
        Self { place, anchor: Anchor::Middle, size, degrees: 0.0, colour, halo: Colour::NONE, words }
    }
}

/// Which part of a text lies at its place. The words are SVG's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// The form of a line's ends. The words are SVG's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Cap {
    Round,
    Butt,
    Square,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dashes {
    pub length: f32,
    pub gap: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub cap: Cap,
    pub dashes: Option<Dashes>,
}

impl Pen {
    pub const NONE: Self = Self::new(Colour::NONE, 0.0);
    pub const REGION: Self = Self::new(INK, 3.5);

    pub const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, cap: Cap::Round, dashes: None }
    }

    pub const fn of_cage(colour: Colour) -> Self {
        Self { colour, width: 1.5, cap: Cap::Butt, dashes: Some(Dashes { length: 5.0, gap: 4.0 }) }
    }

    pub fn is_visible(self) -> bool {
        self.colour.is_visible() && self.width > 0.0
    }
}

impl Element {
    fn is_visible(&self) -> bool {
        match self {
            Self::Line(line) => !line.runs.is_empty() && (line.pen.is_visible() || line.fill.is_visible()),
            Self::Block(block) => {
                block.width.min(block.height) > 0.0 && (block.border.is_visible() || block.fill.is_visible())
            }
            Self::Text(text) => text.size > 0.0 && text.colour.is_visible() && !text.words.trim().is_empty(),
        }
    }

    /// Returns how far the element reaches out of a grid whose side has this `length`. White takes no room, since
    /// setters use it to paint over what they do not want.
    fn overhang(&self, length: f32) -> f32 {
        let of = |middle: Point, across: f32, down: f32| {
            let half = length / 2.0;
            ((middle.x - half).abs() + across).max((middle.y - half).abs() + down) - half
        };
        let is_white = |fill: Colour, pen: Pen| fill.is_like_paper() && pen.colour.is_like_paper();
        match self {
            Self::Line(Line { pen, fill, .. }) | Self::Block(Block { border: pen, fill, .. })
                if is_white(*fill, *pen) =>
            {
                0.0
            }
            Self::Line(Line { runs, pen, .. }) => {
                let points = runs.iter().flatten();
                points.map(|&point| of(point, pen.width / 2.0, pen.width / 2.0)).fold(0.0, f32::max)
            }
            Self::Block(block) => {
                let (across, down) = half_extent(block.width, block.height, block.degrees);
                of(block.middle, across + block.border.width / 2.0, down + block.border.width / 2.0)
            }
            Self::Text(text) => {
                let width = text_width(&text.words, text.size);
                let shift = match text.anchor {
                    Anchor::Start => width / 2.0,
                    Anchor::Middle => 0.0,
                    Anchor::End => -width / 2.0,
                };
                let (across, down) = half_extent(width, text.size, text.degrees);
                of(text.place.plus(shift, 0.0), across, down)
            }
        }
    }
}

/// Estimates the width of a text, since the font is the viewer's.
pub(crate) fn text_width(words: &str, size: f32) -> f32 {
    0.56 * size * unicode_width::UnicodeWidthStr::width(words) as f32
}

/// Returns half the width and half the height of the box round a turned rectangle.
fn half_extent(width: f32, height: f32, degrees: f32) -> (f32, f32) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let (sine, cosine) = (sine.abs(), cosine.abs());
    ((width * cosine + height * sine) / 2.0, (width * sine + height * cosine) / 2.0)
}
