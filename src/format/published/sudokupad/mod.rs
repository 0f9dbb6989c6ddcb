//! SudokuPad's own format, which its `scl` and `ctc` links hold. It has a picture and words, and states no rule.

pub(super) mod short_form;
pub(super) mod write;

use serde_json::Value;

use super::{
    contents::{Caption, Contents, FOG, RowsAndColumns, is_fog_light},
    digits::{Digit, Digits, FileSolution},
    json::{colour_of, has_content, items, read_number, text_of},
    metadata::{Metadata, holds_solution},
    shapes,
    window::{FileCell, FileSize, Window},
};
use crate::{
    format::drawing::{CELL, Canvas, Colour, INK, Layer, Pen, Shows, outline},
    sudoku::{Constraint, Position, Rule},
};

/// The styles of cage that tint their cells.
const TINTS: [(&str, Colour); 5] = [
    ("windoku", Colour::rgb(0xcfcfcf).faded(0.2)),
    ("extraregion", Colour::rgb(0xb2b2b2).faded(0.4)),
    ("fpRowIndexer", Colour::rgb(0x7cc77c).faded(0.3)),
    ("fpColumnIndexer", Colour::rgb(0xc77c7c).faded(0.3)),
    ("fpBoxIndexer", Colour::rgb(0x7c7cc7).faded(0.3)),
];

pub(super) fn read(mut json: Value) -> Result<Contents, String> {
    if json["cells"].is_null() {
        short_form::lengthen_keys(&mut json);
    }
    let mut metadata = Metadata::default();
    let is_metadata = |cage: &&Value| read_cells(&cage["cells"]).is_empty() || holds_solution(&cage["value"]);
    for cage in items(&json["cages"]).iter().filter(is_metadata) {
        metadata.add_label(&cage["value"]);
    }
    metadata.add_members(&json["metaData"]);
    metadata.add_members(&json["metadata"]);
    let is_lamp = |cage: &Value| is_fog_light(&cage["value"]);
    if !json["foglight"].is_null()
        || has_content(&json["fogofwar"])
        || items(&json["cages"]).iter().any(is_lamp)
    {
        return Err(FOG.to_owned());
    }

    let rows = items(&json["cells"]);
    let columns = rows.iter().map(|row| items(row).len()).max().unwrap_or(0);
    let size = FileSize { rows: rows.len(), columns }.checked()?;
    let regions: Vec<_> = items(&json["regions"]).iter().map(read_cells).collect();
    let solution = FileSolution::read(metadata.get("solution"), size.cell_count())?;
    let has_solution = solution.digits.iter().flatten().any(|&digit| digit != Digit(0));
    let window = Window::find(size, &regions, has_solution.then_some(&solution.digits))?;

    let mut contents = Contents {
        rows_and_columns: match metadata.is_on("norowcol") {
            true => RowsAndColumns::MayRepeat,
            false => RowsAndColumns::Assumed,
        },
        has_unknown_rule: true,
        caption: Caption::new(&metadata.text("title"), &metadata.text("author"), &metadata.text("rules"))?,
        ..Contents::new(window.side, Shows::AllRules)
    };
    if has_solution {
        contents.set_solution(&solution, window)?;
    }
    shapes::draw(&json, window, &mut contents.artwork.canvas)?;
    contents.givens = read_givens(rows, window, &mut contents.artwork.canvas)?;
    add_regions(&regions, window, &mut contents);
    for cage in items(&json["cages"]).iter().filter(|cage| !is_metadata(cage)) {
        add_cage(cage, window, &mut contents);
    }
    contents.inferred.extend(metadata.global_rules(items(&json["global"])));
    if has_content(metadata.get("bgimage")) {
        contents.passed_over.insert("a background image".to_owned());
    }
    Ok(contents)
}

fn read_cells(list: &Value) -> Vec<FileCell> {
    let read = |cell: &Value| {
        Some(FileCell {
            row: read_number(&cell[0]).ok()? as usize,
            column: read_number(&cell[1]).ok()? as usize,
        })
    };
    items(list).iter().filter_map(read).collect()
}

/// Returns the givens in the window. Draws those outside it, and the pencil marks that the puzzle starts with.
fn read_givens(rows: &[Value], window: Window, canvas: &mut Canvas) -> Result<Digits, String> {
    let mut givens = Vec::new();
    for cell in (0..window.file.cell_count()).map(|index| window.file.cell(index)) {
        let json = &rows[cell.row][cell.column];
        let middle = window.middle_of(cell);
        match window.position(cell) {
            Some(position) => givens.push(
                Digit::read(&json["value"])
                    .map_err(|fault| format!("the cell {}: {fault}", position.short_name()))?,
            ),
            None => canvas.text(Layer::Marks, middle, 40.0, INK, text_of(&json["value"])),
        }
        for (key, down) in [("pencilMarks", -0.33 * CELL), ("centremarks", 0.0)] {
            let marks: String = items(&json[key]).iter().map(text_of).collect();
            canvas.text(
                Layer::Marks,
                middle.plus(0.0, down),
                if marks.len() > 6 { 11.0 } else { 16.0 },
                INK,
                marks,
            );
        }
    }
    Ok(givens)
}

/// Takes the regions for a rule if they split the grid evenly. Any others are only drawn.
fn add_regions(regions: &[Vec<FileCell>], window: Window, contents: &mut Contents) {
    let regions: Vec<_> =
        regions.iter().map(|cells| window.positions(cells)).filter(|cells| !cells.is_empty()).collect();
    let cells: std::collections::BTreeSet<&Position> = regions.iter().flatten().collect();
    if regions.iter().all(|cells| cells.len() == window.side) && cells.len() == regions.len() * window.side {
        contents.regions = regions;
    } else {
        for cells in &regions {
            contents.artwork.canvas.lines(Layer::Grid, Pen::REGION, outline(cells, 0.0));
        }
    }
}

/// A hidden cage serves only SudokuPad's check of conflicts. It may give a hint, and so is left out.
fn add_cage(cage: &Value, window: Window, contents: &mut Contents) {
    let cells = window.positions(&read_cells(&cage["cells"]));
    let style = cage["style"].as_str();
    let is_hidden = cage["hidden"] == true
        || matches!(style, Some("" | "hidden"))
        || (style.is_none() && matches!(cage["type"].as_str(), Some("rowcol" | "disjoint")));
    if cells.is_empty() || is_hidden {
        return;
    }
    let colour = |keys: [&str; 2]| keys.iter().find_map(|&key| colour_of(&cage[key])).unwrap_or(INK);
    let (border, label_colour) = (colour(["outlineC", "borderColor"]), colour(["fontC", "textColor"]));
    let canvas = &mut contents.artwork.canvas;
    let pen = if let Some(&(_, tint)) = TINTS.iter().find(|(name, _)| style == Some(name)) {
        canvas.shade(&cells, tint);
        Pen::new(tint, 3.0)
    } else if style == Some("box") {
        canvas.lines(Layer::Grid, Pen { colour: border, ..Pen::REGION }, outline(&cells, 0.0));
        Pen::NONE
    } else {
        Pen::of_cage(border)
    };
    canvas.cage(&cells, pen, &text_of(&cage["value"]), label_colour);
    let sum = read_number(&cage["value"]).ok().filter(|_| label_colour.is_visible());
    if pen.dashes.is_some()
        && pen.is_visible()
        && cage["unique"] != false
        && (sum.is_some() || cage["unique"] == true)
    {
        contents.inferred.push(Constraint::new(Rule::Cage, cells).with_numbers(sum));
    }
}
