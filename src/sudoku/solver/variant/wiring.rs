//! Lookup tables, built once for a puzzle, of what to check when a cell changes.

use crate::sudoku::narrowing::{Link, Model};

#[derive(Default, Clone)]
pub(super) struct Neighbourhood<'a> {
    pub links: Vec<(usize, &'a Link)>,
    pub houses: Vec<usize>,
    pub narrowers: Vec<usize>,
    pub implied_narrowers: Vec<usize>,
}

/// A cell that is a peer of several of a narrower's cells.
pub(super) struct Onlooker {
    pub cell: usize,
    /// A bit for each of the narrower's cells that is a peer of `cell`, by its index in the narrower.
    pub sees: u128,
}

/// The cells that a house shares with another, if there are several.
pub(super) struct Overlap {
    /// A bit for each shared cell, by its index in the house.
    pub places: u32,
    pub rest_of_other: Vec<usize>,
}

pub(super) struct Wiring<'a> {
    /// Indexed by cell.
    pub neighbourhoods: Vec<Neighbourhood<'a>>,
    /// Indexed by narrower.
    pub onlookers: Vec<Vec<Onlooker>>,
    /// Indexed by house.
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
        for (index, narrower) in model.narrowers.iter().enumerate() {
            for &cell in &narrower.cells {
                let near = &mut neighbourhoods[cell];
                if narrower.is_implied { &mut near.implied_narrowers } else { &mut near.narrowers }
                    .push(index);
            }
        }
        Self {
            onlookers: model.narrowers.iter().map(|narrower| onlookers_of(&narrower.cells, model)).collect(),
            overlaps: model.houses.iter().map(|house| overlaps_of(house, model, &neighbourhoods)).collect(),
            neighbourhoods,
        }
    }
}

fn onlookers_of(cells: &[usize], model: &Model) -> Vec<Onlooker> {
    let mut seen = vec![0_u128; model.candidates.len()];
    for (place, &cell) in cells.iter().enumerate() {
        model.peers.of(cell).iter().for_each(|&peer| seen[peer] |= 1 << place);
    }
    let onlookers = seen.into_iter().enumerate().map(|(cell, sees)| Onlooker { cell, sees });
    onlookers.filter(|onlooker| onlooker.sees.count_ones() > 1).collect()
}

fn overlaps_of(house: &[usize], model: &Model, neighbourhoods: &[Neighbourhood]) -> Vec<Overlap> {
    let mut shared = vec![0_u32; model.houses.len()];
    for (place, &cell) in house.iter().enumerate() {
        neighbourhoods[cell].houses.iter().for_each(|&other| shared[other] |= 1 << place);
    }
    let overlapping = shared
        .into_iter()
        .zip(&model.houses)
        .filter(|(places, _)| (2..house.len() as u32).contains(&places.count_ones()));
    let overlap = |(places, other): (u32, &Vec<usize>)| Overlap {
        places,
        rest_of_other: other.iter().copied().filter(|cell| !house.contains(cell)).collect(),
    };
    overlapping.map(overlap).collect()
}
