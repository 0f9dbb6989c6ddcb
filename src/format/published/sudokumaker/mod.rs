//! SudokuMaker's links and files, which hold typed rules, each with its style.

mod element;
mod looks;
mod rules;

use std::collections::BTreeMap;

use serde_json::Value;

use self::element::{Element, Kind};
use super::{
    contents::{Caption, Contents, FOG, RowsAndColumns, is_fog_light},
    digits::{self, Digit, Digits, FileSolution},
    json::{items, read_number, text_of},
    window::{FileCell, FileSize, Window},
};
use crate::{
    format::{
        Symbols,
        drawing::{CELL, Canvas, Colour, INK, Layer, Shows},
    },
    limits::MAX_CHARS_PER_SYMBOL,
    sudoku::{Constraints, Figure, Gaps},
};

const USUAL_SIDE: u32 = 9;
/// The editor's colours for cells. A cell's `colors` have a bit for each, from the second bit.
const CELL_COLOURS: [u32; 15] = [
    0xec6688, 0xf6ab76, 0xfde967, 0xd3f284, 0x7dcb88, 0x81e1f7, 0x8197e4, 0xb569cc, 0xf376ed, 0xd1d1d1,
    0xa0a0a0, 0x606060, 0xe900a7, 0xff9207, 0xa1e301,
];

pub(super) fn read(file: &Value) -> Result<Contents, String> {
    let json = if file["puzzle"].is_object() { &file["puzzle"] } else { &file["sudoku"] };
    let enabled: Vec<_> =
        items(&json["constraints"]).iter().filter(|element| element["disabled"] != true).collect();
    let has = |kind| enabled.iter().any(|element| Kind::of(element) == Some(kind));
    let mut cages = enabled.iter().flat_map(|element| items(&element["cages"]));
    if cages.any(|cage| is_fog_light(&cage["value"])) || has(Kind::FogLights) || has(Kind::FogTriggers) {
        return Err(FOG.to_owned());
    }
    let is_custom = json["type"] == "custom";
    let length =
        |key| read_number(&json[if is_custom { key } else { "size" }]).unwrap_or(USUAL_SIDE) as usize;
    let size = FileSize { rows: length("height"), columns: length("width") }.checked()?;
    let regions = enabled.iter().find(|element| Kind::of(element) == Some(Kind::Regions));
    let regions = regions.map(|element| read_regions(element, size)).unwrap_or_default();
    let (window, solution) = find_solution(json, size, &regions)?;

    let mut contents = Contents {
        regions: regions
            .iter()
            .map(|cells| window.positions(cells))
            .filter(|cells| !cells.is_empty())
            .collect(),
        caption: Caption::new(
            &text_of(&json["name"]),
            &text_of(&json["author"]),
            &text_of(&json["comment"]),
        )?,
        ..Contents::new(window.side, Shows::AllRules)
    };
    if let Some(solution) = solution {
        contents.set_solution(&solution, window)?;
    }
    if is_custom {
        read_custom_grid(json, &mut contents)?;
        contents.rows_and_columns =
            if has(Kind::RowsAndColumns) { RowsAndColumns::Assumed } else { RowsAndColumns::MayRepeat };
    }
    contents.givens = read_givens(json, window, &mut contents.artwork.canvas)?;
    contents.has_unknown_rule =
        is_custom || contents.gaps != Gaps::None || contents.artwork.canvas.count() > 0;
    // SudokuMaker's rule gives way to no dot, while the judge's own does.
    contents.has_unknown_rule |= has(Kind::NonConsecutive) && has(Kind::Ratio);
    for json in enabled {
        let kind = Kind::of(json)
            .ok_or_else(|| format!("SudokuMaker's element of type {} is not known", json["type"]))?;
        add_element(Element { kind, json, window }, &mut contents)?;
    }
    // Without the setter's words, a solver needs the judge's own, and those describe the judge's own drawing.
    if contents.caption.ruleset.is_empty() && !contents.has_unknown_rule {
        contents.artwork.canvas = Canvas::for_file(window.side);
        if contents.stated.is_empty()
            && contents.solution.is_some()
            && contents.givens.iter().all(Option::is_none)
        {
            contents.passed_over.insert("values that are not marked `given`".to_owned());
        }
    }
    Ok(contents)
}

fn read_regions(element: &Value, size: FileSize) -> Vec<Vec<FileCell>> {
    let mut regions: BTreeMap<u32, Vec<FileCell>> = BTreeMap::new();
    for (index, region) in items(&element["regions"]).iter().enumerate().take(size.cell_count()) {
        if let Ok(region) = read_number(region) {
            regions.entry(region).or_default().push(size.cell(index));
        }
    }
    regions.into_values().collect()
}

/// As in the editor's export, the solution is one that the setter has typed, or else the grid if it is filled in.
fn find_solution(
    json: &Value,
    size: FileSize,
    regions: &[Vec<FileCell>],
) -> Result<(Window, Option<FileSolution>), String> {
    let typed = FileSolution::read(&json["export"]["sudokuPad"]["solution"]["value"], size.cell_count())?;
    if !typed.digits.is_empty() {
        return Ok((Window::find(size, regions, Some(&typed.digits))?, Some(typed)));
    }
    let values = (0..size.cell_count()).map(|index| Digit::read(&json["cells"][index]["value"]));
    let values: Digits = values.collect::<Result<_, _>>()?;
    let window = Window::find(size, regions, values.iter().all(Option::is_some).then_some(&values))?;
    let may_have_gaps = json["export"]["sudokuPad"]["useIncompleteGridAsSolution"] == true;
    let is_solution = may_have_gaps || !window.cut(&values).contains(&None);
    Ok((window, is_solution.then(|| FileSolution::without_free_cells(values))))
}

/// Reads the digits of a grid that is not of the type `sudoku`.
fn read_custom_grid(json: &Value, contents: &mut Contents) -> Result<(), String> {
    let first = read_number(&json["minDigit"]).unwrap_or(1);
    let last = read_number(&json["maxDigit"]).unwrap_or(USUAL_SIDE);
    // A solution shows which of the digits are used.
    if contents.solution.is_none() {
        let symbols = digits::symbols_for([Digit(first), Digit(last)].into_iter(), contents.side)?;
        contents.symbols = Some(symbols).filter(|&symbols| symbols != Symbols::FromOne);
    }
    Ok(())
}

/// Returns the givens in the window. Draws those outside it, and the cells' colours.
fn read_givens(json: &Value, window: Window, canvas: &mut Canvas) -> Result<Digits, String> {
    let mut givens = Vec::new();
    for index in 0..window.file.cell_count() {
        let (cell, json) = (window.file.cell(index), &json["cells"][index]);
        let given = if json["given"] == true { &json["value"] } else { &Value::Null };
        match window.position(cell) {
            Some(_) => givens.push(Digit::read(given)?),
            None => canvas.text(Layer::Marks, window.middle_of(cell), 40.0, INK, text_of(given)),
        }
        let first_colour = (read_number(&json["colors"]).unwrap_or(0) >> 1).trailing_zeros();
        if let Some(&colour) = CELL_COLOURS.get(first_colour as usize) {
            canvas.rectangle(
                Layer::Shading,
                Colour::rgb(colour).faded(0.5),
                window.middle_of(cell),
                CELL,
                CELL,
            );
        }
    }
    Ok(givens)
}

fn add_element(element: Element, contents: &mut Contents) -> Result<(), String> {
    if matches!(element.kind, Kind::Givens | Kind::Regions | Kind::RowsAndColumns) {
        return Ok(());
    }
    // One text may stand for any number of symbols.
    if element
        .list("params")
        .iter()
        .any(|looks| text_of(&looks["text"]).chars().count() > MAX_CHARS_PER_SYMBOL)
    {
        return Err(format!("a drawn text is past the limit of {MAX_CHARS_PER_SYMBOL} characters"));
    }
    let count_before = contents.artwork.canvas.count();
    looks::draw(element, &mut contents.artwork.canvas);
    let is_drawn = contents.artwork.canvas.count() > count_before;
    let known = rules::read(element).filter(|_| element.json["solverIgnored"] != true);
    let known = known.filter(|constraints| Constraints::new(constraints.clone(), contents.side).is_ok());
    let Some(constraints) = known else {
        contents.has_unknown_rule = true;
        if contents.caption.ruleset.is_empty() && matches!(element.kind, Kind::Code | Kind::GlobalEntropy) {
            contents
                .passed_over
                .insert("a rule in code, or of global entropy, that no words describe".to_owned());
        }
        return Ok(());
    };
    // Setters give the editor's solver invisible clues, which would be hints to a contestant.
    let is_global =
        constraints.iter().all(|constraint| constraint.rule.description().figure == Figure::WholeGrid);
    if is_drawn || is_global || contents.caption.ruleset.is_empty() {
        contents.stated.extend(constraints);
    }
    Ok(())
}
