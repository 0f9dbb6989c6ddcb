//! Lookup tables, built once for a puzzle, of what to check when a cell changes.

use std::collections::BTreeMap;

use crate::sudoku::narrowing::{Link, Model};

#[derive(Default, Clone)]
pub(super) struct Neighbourhood<'a> {
    pub links: Vec<(usize, &'a Link)>,
    pub houses: Vec<usize>,
    pub narrower_count: usize,
}

/// Several of a narrower's cells, which have peers in common beyond the narrower.
pub(super) struct Overlap {
    /// The narrower's cells that are not in the overlap.
    pub cells_outside: Vec<usize>,
    /// The common peers.
    pub onlookers: Vec<usize>,
}

pub(super) struct Wiring<'a> {
    /// Indexed by cell.
    pub neighbourhoods: Vec<Neighbourhood<'a>>,
    /// Indexed by narrower.
    pub overlaps: Vec<Vec<Overlap>>,
}

impl<'a> Wiring<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut neighbourhoods = vec![Neighbourhood::default(); model.candidates.len()];
        for (&(from, to), link) in &model.links {
            neighbourhoods[from].links.push((to, link));
        }
        for (house, cells) in model.houses.iter().enumerate() {
            cells.iter().for_each(|&cell| neighbourhoods[cell].houses.push(house));
        }
        for &cell in model.narrowers.iter().flat_map(|narrower| &narrower.cells) {
            neighbourhoods[cell].narrower_count += 1;
        }
        let overlaps = model.narrowers.iter().map(|narrower| overlaps_of(&narrower.cells, model)).collect();
        Self { neighbourhoods, overlaps }
    }
}

fn overlaps_of(group: &[usize], model: &Model) -> Vec<Overlap> {
    // For each cell, a bit for each of its peers in the group.
    let mut seen = vec![0_u128; model.candidates.len()];
    for (place, &cell) in group.iter().enumerate() {
        model.peers.of(cell).iter().for_each(|&peer| seen[peer] |= 1 << place);
    }
    group.iter().for_each(|&cell| seen[cell] = 0);
    let mut onlookers_by_places: BTreeMap<u128, Vec<usize>> = BTreeMap::new();
    for (cell, places) in seen.into_iter().enumerate().filter(|(_, places)| places.count_ones() > 1) {
        onlookers_by_places.entry(places).or_default().push(cell);
    }
    let overlap = |(places, onlookers): (u128, _)| {
        let others = (0..group.len()).filter(|place| places >> place & 1 == 0);
        Overlap { cells_outside: others.map(|place| group[place]).collect(), onlookers }
    };
    onlookers_by_places.into_iter().map(overlap).collect()
}
