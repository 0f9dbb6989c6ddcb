//! Writes a puzzle as plain text, with its known rules in words that need no picture.

use itertools::Itertools;

use super::{Notation, Spelling, published::Document};
use crate::sudoku::{Basis, Constraint, Gaps, Position, Rule};

/// Returns the whole puzzle, without its solution.
pub(crate) fn write_text(document: &Document) -> String {
    let notation = Notation { symbols: document.symbols, spelling: Spelling::Numbers };
    let cell = |&value: &u8| if value == 0 { ".".to_owned() } else { notation.word(value) };
    let grid = document.puzzle.givens().rows().map(|row| row.iter().map(cell).join(" ")).join("\n");
    format!("{}\n\nThe givens, with . for an empty cell:\n{grid}", write_task(document))
}

/// Returns all of the puzzle but its givens: the setter's words, and every known rule and clue.
pub(crate) fn write_task(document: &Document) -> String {
    let Document { puzzle, symbols, caption, artwork, .. } = document;
    let shape = puzzle.givens().shape();
    let notation = Notation { symbols: *symbols, spelling: Spelling::Numbers };
    let (side, first, last) = (shape.side(), notation.word(1), notation.word(shape.side() as u8));
    let mut rules = vec![format!(
        "Fill the {side}x{side} grid with the values {first} to {last}. r1c2 is row 1, column 2."
    )];
    if !document.may_repeat {
        rules.push("No row or column repeats a value.".to_owned());
    }
    if document.gaps != Gaps::None {
        rules.push("Some cells may stay empty.".to_owned());
    }
    if shape.has_boxes() {
        rules.push(format!(
            "No box of {} rows and {} columns repeats a value.",
            shape.box_rows(),
            shape.box_columns()
        ));
    }
    for clues in puzzle.constraints().chunk_by(|one, next| one.rule == next.rule) {
        rules.push(meaning(clues[0].rule).to_owned());
        rules.extend(
            clues.iter().filter(|clue| !clue.cells.is_empty()).map(|clue| format!("- {}", describe(clue))),
        );
    }
    if artwork.is_some() && *puzzle.basis() != Basis::Rules {
        rules.push("The puzzle also has drawings, which this text does not describe.".to_owned());
    }
    [caption.to_text(), rules.join("\n")].iter().filter(|part| !part.is_empty()).join("\n\n")
}

/// Returns the setter's rules, followed by a sentence for each known rule that the setter may not have described.
pub(crate) fn write_rules(document: &Document) -> String {
    let meanings = document.rules_to_explain().into_iter().map(meaning).join("\n");
    format!("{}\n{meanings}", document.caption.ruleset).trim().to_owned()
}

fn describe(Constraint { rule, cells, other_cells, numbers }: &Constraint) -> String {
    let names = |cells: &[Position]| cells.iter().map(|cell| cell.short_name()).join(" ");
    match rule {
        Rule::Arrow => format!("bulb {}, arrow {}", names(other_cells), names(&cells[1..])),
        Rule::Clone => format!("{} and {}", names(cells), names(other_cells)),
        _ if numbers.is_empty() => names(cells),
        _ => format!("{}: {}", names(cells), numbers.iter().join(" ")),
    }
}

fn meaning(rule: Rule) -> &'static str {
    match rule {
        Rule::Region => "Regions: no region repeats a value.",
        Rule::ExtraRegion => "Extra regions: none repeats a value.",
        Rule::RisingDiagonal => "The diagonal from the bottom left to the top right repeats no value.",
        Rule::FallingDiagonal => "The diagonal from the top left to the bottom right repeats no value.",
        Rule::DisjointGroups => "Disjoint groups: cells at the same place in their boxes differ.",
        Rule::AntiKnight => "Anti-knight: cells a knight's move apart differ.",
        Rule::AntiKing => "Anti-king: cells that touch at a corner differ.",
        Rule::Cage => "Cages: a cage repeats no value, and adds up to its number if it has one.",
        Rule::Odd => "Odd cells: each holds an odd value.",
        Rule::Even => "Even cells: each holds an even value.",
        Rule::Candidates => "Candidates: a cell holds one of its numbers.",
        Rule::Minimum => {
            "Minimums: each is less than every cell that shares a side with it and is no minimum."
        }
        Rule::Maximum => {
            "Maximums: each is greater than every cell that shares a side with it and is no maximum."
        }
        Rule::Difference => "White dots: the two cells differ by the dot's number, or by 1 if it has none.",
        Rule::Ratio => "Black dots: one cell is the other times the dot's number, or times 2 if it has none.",
        Rule::Xv => "X and V: the two cells add up to 10 for an X, and to 5 for a V.",
        Rule::NonConsecutive => {
            "Non-consecutive: cells that share a side and have no dot do not differ by 1."
        }
        Rule::NegativeRatio => {
            "All black dots are given: cells that share a side and have no dot are in no black dot's ratio, or not as 1 to 2 if there is none."
        }
        Rule::NegativeXv => {
            "All X and V are given: other cells that share a side add up to neither 10 nor 5."
        }
        Rule::Quadruple => "Quadruples: each number is among the cells, as often as it is listed.",
        Rule::Clone => "Clones: the two sets of cells hold the same values in the same order.",
        Rule::Arrow => "Arrows: an arrow's cells add up to the number that its bulb's digits spell.",
        Rule::Thermometer => "Thermometers: the values rise from the first cell, which is the bulb.",
        Rule::SlowThermometer => {
            "Slow thermometers: the values rise or stay from the first cell, which is the bulb."
        }
        Rule::Palindrome => "Palindromes: a line reads the same from both ends.",
        Rule::Renban => "Renban lines: a line holds consecutive values, each once, in any order.",
        Rule::Nabner => "Nabner lines: any two values on a line are at least 2 apart.",
        Rule::Whispers => {
            "Whispers lines: neighbours on a line differ by at least its number, or half the grid's side if it has none."
        }
        Rule::BetweenLine => "Between lines: each inner value is above one end and below the other.",
        Rule::DoubleArrow => "Double arrows: the inner values add up to the same as the two ends.",
        Rule::RegionSumLine => {
            "Region sum lines: each stretch of a line within one box or region adds up to the same."
        }
        Rule::EntropicLine => {
            "Entropic lines: any three cells in a row hold a low, a middle and a high value."
        }
        Rule::ModularLine => {
            "Modular lines: any three cells in a row leave different remainders when divided by 3."
        }
        Rule::ZipperLine => {
            "Zipper lines: all pairs that lie equally far from a line's middle add up to the same, which a middle cell holds."
        }
        Rule::RowIndexer => {
            "Row indexers: if such a cell is in row R and holds V, then row V of its column holds R."
        }
        Rule::ColumnIndexer => {
            "Column indexers: if such a cell is in column C and holds V, then column V of its row holds C."
        }
        Rule::LittleKiller => "Little killers: a diagonal adds up to its number.",
        Rule::Sandwich => {
            "Sandwiches: the cells between the lowest and the highest value of a row or column add up to its number."
        }
        Rule::XSum => {
            "X-sums: the first X cells from a clue add up to its number, where X is the first of them."
        }
        Rule::Skyscraper => {
            "Skyscrapers: a clue's number counts the cells from there that are higher than all before them."
        }
    }
}
