//! Derives short equations from a puzzle's stated ones, as a person does by subtracting cages from the sum of a box.

use std::collections::BTreeSet;

use super::{Equation, Peers};
use crate::sudoku::budget::Steps;

/// A longer equation seldom narrows anything.
const MAX_TERMS: usize = 9;
const STEPS_PER_COMPARED_TERM: u64 = 2;
const MAX_SUMS_PAIRED: usize = 12;
const MAX_TERMS_JOINED: usize = 50;
/// Each area is compared with this many of the puzzle's equations at most.
const MAX_EQUATIONS_COMPARED: usize = 400;

/// Derives the equations. A house is a group of cells that holds every value once. Each of `families` is an ordered
/// list of houses that share no cell, such as the rows.
pub(super) fn implied_sums(
    side: usize,
    families: &[Vec<Vec<usize>>],
    stated: &[Equation],
    peers: &Peers,
    steps: &mut Steps,
) -> Vec<Equation> {
    let stated = &stated[..stated.len().min(MAX_EQUATIONS_COMPARED)];
    let term_count: usize = stated.iter().map(|equation| equation.weights.len()).sum();
    let cost = (families.len() * side * side * (term_count + side * side)) as u64 * STEPS_PER_COMPARED_TERM;
    // These sums only speed the search up, so they must leave it most of its steps.
    if stated.is_empty() || cost > steps.left / 2 {
        return Vec::new();
    }
    steps.spend(cost);
    let mut implied = BTreeSet::new();
    for houses in families {
        for area in areas(side, houses) {
            let inside = without_those_inside(area, stated);
            let shortest = shortened(inside.clone(), stated);
            implied
                .extend([inside, shortest].into_iter().filter(|equation| is_useful(equation, side, peers)));
        }
    }
    implied.extend(tight_pairs(side, stated, peers));
    implied.into_iter().filter(|equation| !stated.contains(equation)).collect()
}

fn is_useful(equation: &Equation, side: usize, peers: &Peers) -> bool {
    let cells: Vec<usize> = equation.weights.keys().copied().collect();
    let is_one_group = || peers.groups_among(cells.clone()).len() == 1;
    cells.len() <= MAX_TERMS || (cells.len() < side && is_one_group())
}

/// Joins pairs of long sums. Two sums that are both high or both low and share houses constrain more together than apart.
fn tight_pairs(side: usize, stated: &[Equation], peers: &Peers) -> Vec<Equation> {
    let is_spread = |equation: &&Equation| {
        equation.weights.values().all(|&weight| weight == 1)
            && peers.groups_among(equation.weights.keys().copied().collect()).len() > 1
    };
    let mut sums: Vec<Equation> = stated.iter().filter(is_spread).take(MAX_SUMS_PAIRED).cloned().collect();
    let mut joined = Vec::new();
    loop {
        let pairs = (0..sums.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let join = |[one, other]: [usize; 2]| {
            let mut both = sums[one].clone();
            both.subtract(&sums[other], -1);
            if both.weights.len() > MAX_TERMS_JOINED || both.weights.values().any(|&weight| weight > 1) {
                return None;
            }
            let room = room_in(&both, side, peers);
            let apart = room_in(&sums[one], side, peers) + room_in(&sums[other], side, peers);
            let room_each = |room: i32, equation: &Equation| room as f32 / equation.weights.len() as f32;
            (room < apart).then(|| (room_each(room, &both), [one, other], both))
        };
        let Some((_, [one, other], both)) = pairs.filter_map(join).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return joined;
        };
        sums.remove(one);
        sums[other] = both.clone();
        joined.push(both);
    }
}

/// How far a sum is from the least or the most that its cells could make, whichever is nearer.
fn room_in(equation: &Equation, side: usize, peers: &Peers) -> i32 {
    let groups = peers.groups_among(equation.weights.keys().copied().collect());
    let least = groups.iter().map(|group| group.len() * (group.len() + 1) / 2).sum::<usize>() as i32;
    let most = ((side + 1) * equation.weights.len()) as i32 - least;
    (equation.total - least).min(most - equation.total)
}

/// Returns an equation for the sum of each run of consecutive houses, and of each pair of houses.
fn areas(side: usize, houses: &[Vec<usize>]) -> Vec<Equation> {
    let sum_of = |chosen: &mut dyn Iterator<Item = &Vec<usize>>| {
        let mut area = Equation::default();
        for house in chosen {
            area.total += (side * (side + 1) / 2) as i32;
            area.weights.extend(house.iter().map(|&cell| (cell, 1)));
        }
        area
    };
    let mut areas = Vec::new();
    for first in 0..houses.len() {
        for last in first..houses.len() {
            areas.push(sum_of(&mut houses[first..=last].iter()));
            if last > first + 1 {
                areas.push(sum_of(&mut [&houses[first], &houses[last]].into_iter()));
            }
        }
    }
    areas
}

fn without_those_inside(mut area: Equation, stated: &[Equation]) -> Equation {
    for equation in stated {
        if equation.weights.iter().all(|(cell, weight)| area.weights.get(cell) == Some(weight)) {
            area.subtract(equation, 1);
        }
    }
    area
}

/// Adds or subtracts each stated equation that shortens `area`. This brings in the equation's cells outside the area.
fn shortened(mut area: Equation, stated: &[Equation]) -> Equation {
    for equation in stated.iter().chain(stated) {
        for times in [1, -1] {
            let growth = |(cell, weight): (&usize, &i32)| {
                let before = area.weights.get(cell).copied().unwrap_or(0);
                (before - weight * times).abs() - before.abs()
            };
            if equation.weights.iter().map(growth).sum::<i32>() < 0 {
                area.subtract(equation, times);
            }
        }
    }
    area
}
