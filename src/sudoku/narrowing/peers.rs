//! Which cells may not hold the same value.

const MAX_GROUPS_TRIED: usize = 16;

pub(in crate::sudoku) struct Peers {
    /// For each cell, its peers.
    lists: Vec<Vec<usize>>,
    /// For each two cells, whether they are peers.
    table: Vec<bool>,
    /// The boxes, or other houses that share no cell and are no rows or columns.
    pub regions: Vec<Vec<usize>>,
}

impl Peers {
    pub fn none(cell_count: usize) -> Self {
        Self {
            lists: vec![Vec::new(); cell_count],
            table: vec![false; cell_count * cell_count],
            regions: Vec::new(),
        }
    }

    pub fn add(&mut self, one: usize, other: usize) {
        if one != other && !self.has(one, other) {
            for (from, to) in [(one, other), (other, one)] {
                self.table[from * self.lists.len() + to] = true;
                self.lists[from].push(to);
            }
        }
    }

    #[inline]
    pub fn has(&self, one: usize, other: usize) -> bool {
        self.table[one * self.lists.len() + other]
    }

    #[inline]
    pub fn of(&self, cell: usize) -> &[usize] {
        &self.lists[cell]
    }

    /// Splits `cells` into a few large groups, within each of which all are peers.
    pub fn groups_among(&self, cells: Vec<usize>) -> Vec<Vec<usize>> {
        let within = |region: &Vec<usize>| {
            cells.iter().copied().filter(|cell| region.contains(cell)).collect::<Vec<_>>()
        };
        let by_region: Vec<_> = self.regions.iter().map(within).filter(|group| !group.is_empty()).collect();
        let covers_all = by_region.iter().map(Vec::len).sum::<usize>() == cells.len();
        let grown = self.grow_groups(cells);
        let largeness = |groups: &[Vec<usize>]| groups.iter().map(|group| group.len().pow(2)).sum::<usize>();
        if covers_all && largeness(&by_region) > largeness(&grown) { by_region } else { grown }
    }

    fn grow_groups(&self, mut cells: Vec<usize>) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        loop {
            let grown_from = |&first: &usize| {
                let mut group = vec![first];
                for &cell in &cells {
                    if group.iter().all(|&member| self.has(member, cell)) {
                        group.push(cell);
                    }
                }
                group
            };
            let Some(largest) = cells.iter().take(MAX_GROUPS_TRIED).map(grown_from).max_by_key(Vec::len)
            else {
                return groups;
            };
            cells.retain(|cell| !largest.contains(cell));
            groups.push(largest);
        }
    }
}
