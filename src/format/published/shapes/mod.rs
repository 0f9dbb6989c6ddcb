//! Reads SudokuPad's lines, arrows, underlays and overlays, as its own renderer draws them.

pub(super) mod write;

use serde_json::Value;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::{
    format::{
        drawing::{
            Anchor, Block, CELL, Canvas, Cap, Colour, Dashes, Element, INK, Layer, Line, PAPER, Pen, Point,
            Text,
        },
        published::{
            json::{colour_of, items, length_of, text_of},
            window::Window,
        },
    },
    limits::MAX_POINTS_PER_DRAWING,
};

/// SudokuPad's name for each layer.
const TARGETS: [(&str, Layer); 8] = [
    ("underlay", Layer::Shading),
    ("cell-colors", Layer::WideLines),
    ("arrows", Layer::ThinLines),
    ("cages", Layer::Bulbs),
    ("cell-grids", Layer::Grid),
    ("overlay", Layer::Marks),
    ("background", Layer::Shading),
    ("cell-highlights", Layer::Bulbs),
];
/// SudokuPad draws a text this much larger than its `fontSize`.
const EXTRA_FONT_SIZE: f32 = 4.0;
const USUAL_FONT_SIZE: f32 = 16.0;
/// A block of any other colour is half transparent, unless the colour states its opacity.
const OPAQUE_COLOURS: [&str; 3] = ["000000", "CFCFCF", "FFFFFF"];
const STEPS_PER_CURVE: u8 = 8;

pub(super) fn draw(json: &Value, window: Window, canvas: &mut Canvas) -> Result<(), String> {
    for arrow in items(&json["arrows"]) {
        let pen = pen_of(arrow, &arrow["color"], length_of(&arrow["thickness"]).unwrap_or(1.0));
        let head_length = length_of(&arrow["headLength"]).filter(|&length| length > 0.0);
        let head_length = head_length.map_or(5.0 * pen.width, |length| length * CELL);
        canvas.arrow(layer_of(arrow, Layer::ThinLines), pen, &way_points(arrow, window), head_length);
    }
    for line in items(&json["lines"]) {
        draw_line(line, window, canvas)?;
    }
    for (key, layer) in [("underlays", Layer::Shading), ("overlays", Layer::Marks)] {
        for shape in items(&json[key]) {
            let Some(middle) = point_of(&shape["center"], window) else { continue };
            canvas.block(layer_of(shape, layer), block_of(shape, middle));
            canvas.paragraph(layer_of(shape, layer), &label_of(shape, middle));
        }
    }
    Ok(())
}

fn layer_of(shape: &Value, usual: Layer) -> Layer {
    TARGETS.iter().find(|(name, _)| shape["target"] == *name).map_or(usual, |&(_, layer)| layer)
}

fn point_of(row_and_column: &Value, window: Window) -> Option<Point> {
    Some(window.point(length_of(&row_and_column[1])?, length_of(&row_and_column[0])?))
}

fn way_points(shape: &Value, window: Window) -> Vec<Point> {
    items(&shape["wayPoints"]).iter().filter_map(|point| point_of(point, window)).collect()
}

/// Multiplies the shape's `opacity` by the one under `own_key`.
fn opacity(shape: &Value, own_key: &str) -> f32 {
    let share = |key: &str| length_of(&shape[key]).unwrap_or(1.0).clamp(0.0, 1.0);
    share("opacity") * share(own_key)
}

fn paint(shape: &Value, colour: &Value, own_key: &str) -> Colour {
    colour_of(colour).unwrap_or(Colour::NONE).faded(opacity(shape, own_key))
}

fn pen_of(shape: &Value, colour: &Value, width: f32) -> Pen {
    let pattern = text_of(&shape["stroke-dasharray"]);
    let mut lengths = pattern.split([' ', ',']).filter_map(|length| length_of(&length.into()));
    let dashes = lengths.next().map(|length| Dashes { length, gap: lengths.next().unwrap_or(length) });
    Pen {
        colour: paint(shape, colour, "stroke-opacity"),
        width,
        cap: text_of(&shape["stroke-linecap"]).parse().unwrap_or(Cap::Round),
        // Finer dashes look like a full line, and take a browser long to draw.
        dashes: dashes.filter(|dashes| dashes.length >= 0.0 && dashes.gap >= 1.0),
    }
}

fn first_present<'a>(shape: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().map(|&key| &shape[key]).find(|value| !value.is_null()).unwrap_or(&Value::Null)
}

fn draw_line(line: &Value, window: Window, canvas: &mut Canvas) -> Result<(), String> {
    let thickness = length_of(&line["thickness"]).map(|width| if width == 1.0 { 2.0 } else { width });
    let width = thickness.or_else(|| length_of(&line["stroke-width"])).unwrap_or(1.0);
    let runs = match way_points(line, window) {
        points if points.is_empty() => read_path(&text_of(first_present(line, &["d", "d2"])), window)?,
        points => vec![points],
    };
    let pen = pen_of(line, first_present(line, &["stroke", "color"]), width);
    let fill = paint(line, &line["fill"], "fill-opacity");
    canvas.add(layer_of(line, Layer::ThinLines), Element::Line(Line { runs, pen, fill }));
    Ok(())
}

/// Reads a path of SVG, and turns its curves into short straight lines.
fn read_path(path: &str, window: Window) -> Result<Vec<Vec<Point>>, String> {
    // The parser takes longer over an arc the larger the arc is.
    let numbers = path.replace("e-", "-");
    let mut whole_parts = numbers.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    if numbers.contains(['e', 'E'])
        || whole_parts.any(|number| number.split('.').next().is_some_and(|whole| whole.len() > 5))
    {
        return Err("a drawn path has a number past the limit of 99999".to_owned());
    }
    let point = |x: f64, y: f64| window.point(x as f32 / CELL, y as f32 / CELL);
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for segment in SimplifyingPathParser::from(path).map_while(Result::ok).take(MAX_POINTS_PER_DRAWING + 1) {
        if let SimplePathSegment::MoveTo { x, y } = segment {
            runs.push(vec![point(x, y)]);
        }
        let Some(run) = runs.last_mut() else { continue };
        let (first, last) = (run[0], run[run.len() - 1]);
        match segment {
            SimplePathSegment::MoveTo { .. } => {}
            SimplePathSegment::LineTo { x, y } => run.push(point(x, y)),
            SimplePathSegment::ClosePath => run.push(first),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                run.extend(curve(&[last, point(x1, y1), point(x, y)]))
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                run.extend(curve(&[last, point(x1, y1), point(x2, y2), point(x, y)]))
            }
        }
    }
    runs.retain(|run| run.len() > 1);
    Ok(runs)
}

/// Returns points along a Bézier curve, by De Casteljau's algorithm.
fn curve(controls: &[Point]) -> impl Iterator<Item = Point> {
    (1..=STEPS_PER_CURVE).map(move |step| {
        let share = f32::from(step) / f32::from(STEPS_PER_CURVE);
        let between = |[one, next]: &[Point; 2]| one.plus(share * (next.x - one.x), share * (next.y - one.y));
        let mut points = controls.to_vec();
        while points.len() > 1 {
            points = points.array_windows().map(between).collect();
        }
        points[0]
    })
}

fn block_of(shape: &Value, middle: Point) -> Block {
    let background = text_of(&shape["backgroundColor"]);
    let digits = background.trim_start_matches('#');
    let states_opacity = colour_of(&shape["backgroundColor"]).is_none_or(|colour| !colour.is_visible())
        || (background.starts_with('#') && [4, 8].contains(&digits.len()))
        || background.starts_with("rgba")
        || background.starts_with("hsla");
    let share = if states_opacity || OPAQUE_COLOURS.contains(&digits) { 1.0 } else { 0.5 };
    let has_border =
        colour_of(&shape["borderColor"]).is_some() && shape["borderColor"] != shape["backgroundColor"];
    let mut widths = ["borderSize", "thickness"].into_iter().filter_map(|key| length_of(&shape[key]));
    let border_width = widths.find(|&width| width > 0.0).unwrap_or(if has_border { 2.0 } else { 0.0 });
    let border = pen_of(shape, if has_border { &shape["borderColor"] } else { &Value::Null }, border_width);
    let [width, height] =
        ["width", "height"].map(|key| length_of(&shape[key]).unwrap_or(0.0) * CELL - border_width);
    let block = Block {
        degrees: length_of(&shape["angle"]).unwrap_or(0.0),
        border: Pen { colour: border.colour.faded(share), ..border },
        ..Block::new(
            middle,
            width,
            height,
            paint(shape, &shape["backgroundColor"], "fill-opacity").faded(share),
        )
    };
    let is_rounded = shape["rounded"] == true;
    match length_of(&shape[if is_rounded { "roundedRadius" } else { "rx" }]) {
        Some(radius) => Block { corner_radius: radius.max(0.0), ..block },
        None if is_rounded => block.rounded(),
        None => block,
    }
}

fn label_of(shape: &Value, middle: Point) -> Text {
    let size = length_of(&shape["fontSize"]).map_or(USUAL_FONT_SIZE, |size| size + EXTRA_FONT_SIZE);
    let colour = colour_of(first_present(shape, &["textColor", "color", "fill"])).unwrap_or(INK);
    let colour = colour.faded(opacity(shape, "fill-opacity"));
    let usual_halo = if shape["textColor"].is_null() { PAPER.faded(0.7) } else { Colour::NONE };
    Text {
        anchor: text_of(first_present(shape, &["textAnchor", "text-anchor"]))
            .parse()
            .unwrap_or(Anchor::Middle),
        degrees: length_of(&shape["angle"]).unwrap_or(0.0),
        halo: colour_of(first_present(shape, &["textStroke", "stroke"]))
            .unwrap_or(usual_halo)
            .faded(opacity(shape, "fill-opacity")),
        ..Text::new(middle, size, colour, text_of(&shape["text"]).into_owned())
    }
}
