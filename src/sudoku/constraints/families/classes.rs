//! Lines on which any three cells in a row are of three classes: thirds of the values, or remainders by 3.

use crate::sudoku::{
    Board, Position,
    constraints::{
        clue::{Clue, Family, Fault, wrong_pairs},
        rule::Rule,
    },
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// Returns the class of `value`. If the side is not a multiple of three, the low and the high third are of equal size.
fn class_of(clue: &Clue, value: i32) -> i32 {
    let side = clue.side() as i32;
    let outer_size = (side + 1) / 3;
    match clue.rule {
        Rule::EntropicLine => i32::from(value > outer_size) + i32::from(value > side - outer_size),
        _ => value % 3,
    }
}

fn pairs_at(distance: usize, clue: &Clue) -> impl Iterator<Item = [Position; 2]> {
    clue.cells.windows(distance + 1).map(move |cells| [cells[0], cells[distance]])
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let why = if clue.rule == Rule::EntropicLine {
        "are of the same third"
    } else {
        "leave the same remainder by 3"
    };
    let pairs = pairs_at(1, clue).chain(pairs_at(2, clue));
    wrong_pairs(pairs, board, |one, other| class_of(clue, one) != class_of(clue, other), why)
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    for distance in 1..=3 {
        for pair in pairs_at(distance, clue) {
            model.add_pair(pair, |one, other| {
                (class_of(clue, one) == class_of(clue, other)) == (distance == 3)
            });
        }
    }
}
