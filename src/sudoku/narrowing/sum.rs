//! Narrows cells by an equation in their values.

use std::{collections::BTreeMap, ops::Range};

use smallvec::SmallVec;

use super::{
    Peers,
    cage::narrow_to_total,
    values::{Values, each, highest, is_settled, lowest, only, span, taken_from},
};

/// The cells' values, each times its weight, sum to `total`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sudoku) struct Equation {
    /// Each cell's weight, which is never 0.
    pub weights: BTreeMap<usize, i32>,
    pub total: i32,
}

impl Equation {
    pub fn add_term(&mut self, cell: usize, weight: i32) {
        let sum = self.weights.remove(&cell).unwrap_or(0) + weight;
        if sum != 0 {
            self.weights.insert(cell, sum);
        }
    }

    pub fn subtract(&mut self, other: &Self, times: i32) {
        for (&cell, weight) in &other.weights {
            self.add_term(cell, -weight * times);
        }
        self.total -= other.total * times;
    }
}

/// Cells that have the same weight and must all hold different values.
struct Group {
    weight: i32,
    /// The group's range in the sum's list of cells.
    places: Range<usize>,
}

pub(super) struct Sum {
    groups: Vec<Group>,
    total: i32,
}

/// A cell that has several candidates.
#[derive(Clone, Copy)]
struct OpenCell {
    place: usize,
    weight: i32,
    group: usize,
}

/// The lowest and the highest sets of values that a group might hold, with their sums.
#[derive(Clone, Copy)]
struct Extremes {
    low: Values,
    high: Values,
    least: i32,
    most: i32,
}

impl Sum {
    /// Returns the sum and its cells, in the order in which `narrow` takes them.
    pub fn new(equation: &Equation, peers: &Peers) -> (Vec<usize>, Self) {
        let mut by_weight: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
        for (&cell, &weight) in &equation.weights {
            by_weight.entry(weight).or_default().push(cell);
        }
        let mut cells = Vec::new();
        let mut groups = Vec::new();
        for (weight, of_weight) in by_weight {
            for group in peers.groups_among(of_weight) {
                groups.push(Group { weight, places: cells.len()..cells.len() + group.len() });
                cells.extend(group);
            }
        }
        (cells, Self { groups, total: equation.total })
    }

    pub fn narrow(&self, cells: &mut [Values]) -> Option<Values> {
        if let [Group { weight: 1, .. }] = self.groups[..] {
            return narrow_to_total(cells, self.total);
        }
        let mut rest = self.total;
        let mut open = SmallVec::<[OpenCell; 16]>::new();
        for (group, Group { weight, places }) in self.groups.iter().enumerate() {
            for place in places.clone() {
                if is_settled(cells[place]) {
                    rest -= weight * lowest(cells[place]);
                } else {
                    open.push(OpenCell { place, weight: *weight, group });
                }
            }
        }
        match open[..] {
            [] => (rest == 0).then_some(0),
            [first, ..] if open.iter().all(|cell| cell.group == first.group) => {
                let members = &mut cells[self.groups[first.group].places.clone()];
                let settled: i32 =
                    members.iter().filter(|&&cell| is_settled(cell)).map(|&cell| lowest(cell)).sum();
                narrow_to_total(members, exact_quotient(rest, first.weight)? + settled)
            }
            [one, other] => {
                [cells[one.place], cells[other.place]] =
                    pairs_with_sum(rest, [one, other], [cells[one.place], cells[other.place]]);
                Some(0)
            }
            [one, other, third] => {
                narrow_three(cells, rest, [one, other, third]);
                Some(0)
            }
            _ => self.narrow_by_bounds(cells),
        }
    }

    fn narrow_by_bounds(&self, cells: &mut [Values]) -> Option<Values> {
        let mut extremes = SmallVec::<[Extremes; 16]>::new();
        // How far the sum may rise above its least, and fall below its most.
        let mut rise = self.total;
        let mut fall = -self.total;
        for Group { weight, places } in &self.groups {
            let of_group = Extremes::of(&cells[places.clone()])?;
            let [low, high] = [weight * of_group.least, weight * of_group.most];
            rise -= low.min(high);
            fall += low.max(high);
            extremes.push(of_group);
        }
        if rise < 0 || fall < 0 {
            return None;
        }
        let mut needed = 0;
        for (Group { weight, places }, extremes) in self.groups.iter().zip(extremes) {
            let [up, down] = if *weight > 0 { [rise, fall] } else { [fall, rise] }
                .map(|room| if weight.abs() == 1 { room } else { room / weight.abs() });
            let members = &mut cells[places.clone()];
            if up == 0 || down == 0 {
                needed |= narrow_to_total(members, if up == 0 { extremes.least } else { extremes.most })?;
            } else if up.min(down) < highest(extremes.high) - lowest(extremes.low) {
                extremes.narrow(members, up, down);
            }
        }
        Some(needed)
    }
}

impl Extremes {
    /// Finds the extremes greedily. Each cell takes the first unused value from its lowest candidate up for `low`,
    /// and from its highest candidate down for `high`.
    #[inline]
    fn of(cells: &[Values]) -> Option<Self> {
        let mut all = Self { low: 0, high: 0, least: 0, most: 0 };
        for &cell in cells {
            let free_above = !all.low & (cell | cell.wrapping_neg());
            let free_below = !all.high & (Values::MAX >> cell.leading_zeros().min(31)) & !1;
            if free_above == 0 || free_below == 0 {
                return None;
            }
            all.low |= 1 << lowest(free_above);
            all.high |= 1 << highest(free_below);
            all.least += lowest(free_above);
            all.most += highest(free_below);
        }
        Some(all)
    }

    /// Narrows the group, whose sum may be at most `up` above its least and at most `down` below its most.
    fn narrow(self, cells: &mut [Values], up: i32, down: i32) {
        let near_low = each(self.low).fold(0, |near, value| near | span(value, value + up));
        let near_high = each(self.high).fold(0, |near, value| near | span(value - down, value));
        let own_up = self.least + up - cells.iter().map(|&cell| lowest(cell)).sum::<i32>();
        let own_down = cells.iter().map(|&cell| highest(cell)).sum::<i32>() - (self.most - down);
        for cell in cells {
            *cell &= near_low & near_high & span(highest(*cell) - own_down, lowest(*cell) + own_up);
        }
    }
}

#[inline]
fn exact_quotient(number: i32, divisor: i32) -> Option<i32> {
    match divisor {
        1 => Some(number),
        -1 => Some(-number),
        _ => (number % divisor == 0).then(|| number / divisor),
    }
}

/// Returns the candidates of two cells that can make up `total`.
#[inline]
fn pairs_with_sum(total: i32, [one, other]: [OpenCell; 2], candidates: [Values; 2]) -> [Values; 2] {
    if one.weight == other.weight {
        let Some(total) = exact_quotient(total, one.weight) else { return [0; 2] };
        let half = if one.group == other.group && total % 2 == 0 { only(total / 2) } else { 0 };
        let first = candidates[0] & taken_from(total, candidates[1]) & !half;
        return [first, taken_from(total, first)];
    }
    let mut kept = [0; 2];
    for value in each(candidates[0]) {
        let partner =
            exact_quotient(total - value * one.weight, other.weight).map_or(0, only) & candidates[1];
        if partner != 0 {
            kept = [kept[0] | only(value), kept[1] | partner];
        }
    }
    kept
}

fn narrow_three(cells: &mut [Values], total: i32, mut open: [OpenCell; 3]) {
    // Two cells of one weight are the quickest to pair.
    if open[0].weight == open[1].weight {
        open.reverse();
    }
    let [tried, one, other] = open;
    let mut kept = [0; 3];
    for value in each(cells[tried.place]) {
        let left_to =
            |cell: OpenCell| cells[cell.place] & !if cell.group == tried.group { only(value) } else { 0 };
        let pair = pairs_with_sum(total - value * tried.weight, [one, other], [left_to(one), left_to(other)]);
        if pair[0] != 0 {
            kept = [kept[0] | only(value), kept[1] | pair[0], kept[2] | pair[1]];
        }
    }
    for (cell, values) in open.iter().zip(kept) {
        cells[cell.place] = values;
    }
}
