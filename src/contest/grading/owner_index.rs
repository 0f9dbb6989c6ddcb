//! Finds whose disguise of a puzzle an answer fits, without trying or storing every disguise.

/// With this many givens, an answer seldom fits a disguise that it does not solve.
const GIVENS_KEPT: usize = 6;
const VALUE_BITS: u32 = 5;

/// A cell's index in the high bits and its value in the low bits, so that givens sort by cell. 0 pads a puzzle that has
/// too few givens.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Given(u16);

impl Given {
    fn new(cell: usize, value: u8) -> Self {
        Self((cell as u16) << VALUE_BITS | u16::from(value))
    }

    fn cell(self) -> usize {
        usize::from(self.0 >> VALUE_BITS)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    first_givens: [Given; GIVENS_KEPT],
    owner: u32,
}

/// The entries are sorted, so they form a tree with a level for each given.
pub(super) struct OwnerIndex(Vec<Entry>);

impl OwnerIndex {
    /// Each disguise has 0 for an empty cell, and all have equally many givens. An owner is an index into `disguises`.
    pub fn new(disguises: impl Iterator<Item = Vec<u8>>) -> Self {
        let entry = |(cells, owner): (Vec<u8>, u32)| {
            let mut givens = cells.into_iter().enumerate().filter(|&(_, value)| value != 0);
            let next_given =
                |_| givens.next().map_or(Given::default(), |(cell, value)| Given::new(cell, value));
            Entry { first_givens: std::array::from_fn(next_given), owner }
        };
        let mut entries: Vec<_> = disguises.zip(0..).map(entry).collect();
        entries.sort_unstable();
        Self(entries)
    }

    /// Calls `is_owner` only for the owners whose first givens agree with `answer`.
    pub fn find(&self, answer: &[u8], is_owner: impl Fn(usize) -> bool) -> Option<usize> {
        find_among(&self.0, 0, answer, &is_owner)
    }
}

/// The `entries` agree with `answer` in the givens before `level`.
fn find_among(
    entries: &[Entry],
    level: usize,
    answer: &[u8],
    is_owner: &impl Fn(usize) -> bool,
) -> Option<usize> {
    if entries.first()?.first_givens.get(level).is_none_or(|&given| given == Given::default()) {
        return entries.iter().map(|entry| entry.owner as usize).find(|&owner| is_owner(owner));
    }
    let mut rest = entries;
    while let Some(next) = rest.first() {
        let cell = next.first_givens[level].cell();
        let at_cell =
            rest.split_off(..rest.partition_point(|entry| entry.first_givens[level].cell() == cell))?;
        let wanted = Given::new(cell, *answer.get(cell)?);
        let start = at_cell.partition_point(|entry| entry.first_givens[level] < wanted);
        let end = at_cell.partition_point(|entry| entry.first_givens[level] <= wanted);
        if let Some(owner) = find_among(&at_cell[start..end], level + 1, answer, is_owner) {
            return Some(owner);
        }
    }
    None
}

#[cfg(test)]
#[test]
fn it_finds_just_the_owners_that_trying_them_all_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for given_count in 0..9 {
        let disguises: Vec<_> = (0..60)
            .map(|_| {
                let mut cells: Vec<u8> =
                    (0..12).map(|cell| if cell < given_count { random.u8(1..4) } else { 0 }).collect();
                random.shuffle(&mut cells);
                cells
            })
            .collect();
        let index = OwnerIndex::new(disguises.iter().cloned());
        for _ in 0..20 {
            let answer: Vec<u8> = (0..12).map(|_| random.u8(1..4)).collect();
            for (owner, disguise) in disguises.iter().enumerate() {
                let fits = disguise.iter().zip(&answer).all(|(given, value)| *given == 0 || given == value);
                assert_eq!(index.find(&answer, |asked| asked == owner && fits), fits.then_some(owner));
            }
        }
    }
}
