//! Marks between two cells, and what the lack of one means.

use crate::sudoku::{
    Position,
    constraints::{
        clue::{Clue, Family, PairRule},
        rule::Rule,
    },
    narrowing::values::{each, only},
};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| rule_of(clue).check(board),
    tell_solver: |clue, model| rule_of(clue).tell_solver(model),
};

const DOTS: [Rule; 2] = [Rule::Difference, Rule::Ratio];

fn is_in_ratio(one: i32, other: i32, ratio: i32) -> bool {
    one == other * ratio || other == one * ratio
}

fn neighbours_without(marks: &[Rule], clue: &Clue) -> Vec<[Position; 2]> {
    let mut pairs = clue.pairs_apart(&[(0, 1), (1, 0)]);
    pairs.retain(|pair| !marks.iter().any(|&mark| clue.is_marked(mark, pair)));
    pairs
}

fn rule_of(clue: &Clue) -> PairRule {
    let number = clue.number();
    let own = || clue.cells.array_windows().copied().collect();
    match clue.rule {
        Rule::Difference => {
            PairRule::new(own(), move |a, b| (a - b).abs() == number, format!("do not differ by {number}"))
        }
        Rule::Ratio => {
            PairRule::new(own(), move |a, b| is_in_ratio(a, b, number), format!("are not as 1 to {number}"))
        }
        Rule::Xv => PairRule::new(own(), move |a, b| a + b == number, format!("do not sum to {number}")),
        Rule::NonConsecutive => {
            PairRule::new(neighbours_without(&DOTS, clue), |a, b| (a - b).abs() != 1, "differ by 1")
        }
        Rule::NegativeXv => PairRule::new(
            neighbours_without(&[Rule::Xv], clue),
            |a, b| a + b != 5 && a + b != 10,
            "sum to 5 or 10",
        ),
        _ => {
            let stated = clue.all_of(Rule::Ratio);
            let ratios = if stated.is_empty() {
                only(2)
            } else {
                stated.iter().fold(0, |all, dot| all | only(dot.number()))
            };
            let are_allowed = move |a, b| !each(ratios).any(|ratio| is_in_ratio(a, b, ratio));
            PairRule::new(neighbours_without(&DOTS, clue), are_allowed, "would have a black dot")
        }
    }
}
