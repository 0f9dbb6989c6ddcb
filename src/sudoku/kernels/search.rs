//! Keeps sixteen lanes busy with a list of puzzles.
//!
//! Each lane searches one puzzle depth first, with its own stack of branches not yet taken. A lane
//! that finishes starts the next puzzle, and when there is none it takes over another lane's branch,
//! so a single hard puzzle gets all sixteen.

use super::{
    CELLS,
    lanes::{LANES, Lanes, Stored},
    sweep::{ALL_VALUES, Boards, CELL_BITS, survey, sweep},
};
use crate::sudoku::{Board, Budget, Solutions};

/// What starting a puzzle, or one guess, takes from the budget.
const STEPS_PER_GUESS: u64 = 16;
/// Ten times what the hardest proper puzzles take. Past it, the general solver's restarts do better.
const MOST_GUESSES: u64 = 3_000;

type Candidates = [u16; CELLS];

#[derive(Default, Clone, Copy)]
struct Progress {
    guesses: u32,
    /// It has two solutions, or has been given up.
    is_closed: bool,
}

struct Search<'a> {
    boards: Boards,
    puzzles: &'a [Board],
    started: usize,
    results: Vec<Solutions>,
    progress: Vec<Progress>,
    /// Which puzzle each lane is on.
    puzzle_of: [usize; LANES],
    branches: [Vec<Candidates>; LANES],
    /// Each lane's open cells after the sweep before, or more than there can be if it is new.
    open_before: Stored,
    budget: &'a mut Budget,
}

/// The lanes of a set that [`Lanes::which`] made.
fn each(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize / 2 % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub(super) fn solve<V: Lanes>(puzzles: &[Board], budget: &mut Budget) -> Vec<Solutions> {
    let mut search = Search {
        boards: [Stored([0; LANES]); CELLS],
        puzzles,
        started: 0,
        results: vec![Solutions::None; puzzles.len()],
        progress: vec![Progress::default(); puzzles.len()],
        puzzle_of: [0; LANES],
        branches: Default::default(),
        open_before: Stored([0; LANES]),
        budget,
    };
    let every_lane = V::splat(u16::MAX).which();
    let mut busy = 0;
    loop {
        for lane in each(every_lane & !busy) {
            busy |= u32::from(search.find_work(lane)) << (2 * lane);
        }
        if busy == 0 {
            return search.results;
        }
        sweep::<V>(&mut search.boards);
        let survey = survey::<V>(&search.boards);
        let alive = busy & !survey.is_dead.which();
        let solved = alive & survey.open_cells.is_zero().which();
        // A sweep that fills no cell may still have struck candidates, but waiting for more seldom pays.
        let stalled = alive & !solved & survey.open_cells.equals(V::load(&search.open_before)).which();
        search.open_before = survey.open_cells.store();
        busy = alive & !solved;
        for lane in each(solved) {
            search.record(lane);
        }
        let keys = survey.guess.store();
        for lane in each(stalled) {
            busy &= !(u32::from(!search.guess(lane, keys.0[lane])) << (2 * lane));
        }
    }
}

impl Search<'_> {
    #[inline(always)]
    fn read(&self, lane: usize) -> Candidates {
        std::array::from_fn(|cell| self.boards[cell].0[lane])
    }

    #[inline(always)]
    fn write(&mut self, lane: usize, candidates: impl Fn(usize) -> u16) {
        for (cell, stored) in self.boards.iter_mut().enumerate() {
            stored.0[lane] = candidates(cell);
        }
        self.open_before.0[lane] = u16::MAX;
    }

    /// Pays for one more guess at `puzzle`, or gives it up.
    #[inline(always)]
    fn afford(&mut self, puzzle: usize) -> bool {
        let progress = &mut self.progress[puzzle];
        progress.guesses += 1;
        let guesses = u64::from(progress.guesses);
        if !progress.is_closed
            && (guesses > MOST_GUESSES || !self.budget.take(STEPS_PER_GUESS, guesses * STEPS_PER_GUESS))
        {
            (progress.is_closed, self.results[puzzle]) = (true, Solutions::Undecided);
        }
        !progress.is_closed
    }

    #[inline(always)]
    fn find_work(&mut self, lane: usize) -> bool {
        if self.resume(lane, lane) {
            return true;
        }
        while let Some(board) = self.puzzles.get(self.started) {
            let puzzle = self.started;
            self.started += 1;
            match <&[u8; CELLS]>::try_from(board.cells()) {
                Ok(cells) if self.afford(puzzle) => {
                    const CANDIDATES: [u16; 16] =
                        [ALL_VALUES, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
                    self.puzzle_of[lane] = puzzle;
                    self.write(lane, |cell| CANDIDATES[usize::from(cells[cell] & 15)]);
                    return true;
                }
                _ => self.results[puzzle] = Solutions::Undecided,
            }
        }
        (0..LANES).any(|other| !self.branches[other].is_empty() && self.resume(lane, other))
    }

    /// Puts the latest branch of `owner` into `lane`.
    #[inline(always)]
    fn resume(&mut self, lane: usize, owner: usize) -> bool {
        let puzzle = self.puzzle_of[owner];
        if self.progress.get(puzzle).is_none_or(|progress| progress.is_closed) {
            self.branches[owner].clear();
        }
        let Some(branch) = self.branches[owner].pop() else { return false };
        self.puzzle_of[lane] = puzzle;
        self.write(lane, |cell| branch[cell]);
        true
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let puzzle = self.puzzle_of[lane];
        self.results[puzzle] = match std::mem::replace(&mut self.results[puzzle], Solutions::None) {
            Solutions::None => {
                let cells = self.read(lane).map(value_of);
                Solutions::One(Board::classic(cells))
            }
            Solutions::One(first) => {
                self.progress[puzzle].is_closed = true;
                Solutions::Many(first)
            }
            closed => closed,
        };
    }

    /// Tries one value of a cell and keeps the others for later. False if the puzzle is closed.
    #[inline(always)]
    fn guess(&mut self, lane: usize, key: u16) -> bool {
        if !self.afford(self.puzzle_of[lane]) {
            return false;
        }
        let mut branch = self.read(lane);
        let cell = match key {
            0 => fewest_candidates(&branch),
            _ => usize::from(key % (1 << CELL_BITS)).min(CELLS - 1),
        };
        let value = branch[cell] & branch[cell].wrapping_neg();
        branch[cell] &= !value;
        self.branches[lane].push(branch);
        self.boards[cell].0[lane] = value;
        self.open_before.0[lane] -= 1 << CELL_BITS;
        true
    }
}

/// The value of a lone candidate, in steps that vectorise.
#[inline(always)]
fn value_of(bit: u16) -> u8 {
    let has = |bits: u16| u8::from(bit & bits != 0);
    1 + has(0b0_1010_1010) + 2 * has(0b0_1100_1100) + 4 * has(0b0_1111_0000) + 8 * has(0b1_0000_0000)
}

fn fewest_candidates(candidates: &Candidates) -> usize {
    let open = (0..CELLS).filter(|&cell| !candidates[cell].is_power_of_two());
    open.min_by_key(|&cell| candidates[cell].count_ones()).unwrap_or(0)
}
