//! Keeps sixteen lanes busy with a list of puzzles.
//!
//! Each lane searches one puzzle depth first, with its own stack of branches not yet taken. A lane that
//! finishes starts the next puzzle. When there is none, it takes over a branch from another lane, so a
//! single hard puzzle gets all sixteen.

use super::{
    CELLS,
    lanes::{ALL_VALUES, Boards, LANES, Lanes, Stored},
    survey::{ONE_OPEN_CELL, survey},
    sweep::sweep,
};
use crate::sudoku::{Board, Budget, SearchResult};

/// What one guess takes from the budget. Starting a puzzle counts as a guess too.
const STEPS_PER_GUESS: u64 = 16;
/// The hardest proper puzzles take about a hundred on average. Past this limit, the general solver's restarts do better.
const MAX_GUESSES_PER_PUZZLE: u64 = 3_000;
/// After a sweep that fills no more cells than this, a guess pays better than another sweep.
const FEW_CELLS: u16 = 2;
/// The candidates of an empty cell and of each given. With sixteen entries, a masked index needs no check.
const CANDIDATES_BY_VALUE: [u16; 16] = [ALL_VALUES, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// The candidates of each cell of one board.
type Candidates = [u16; CELLS];

#[derive(Default, Clone, Copy)]
struct Progress {
    guesses: u32,
    /// Whether the puzzle needs no more search, because it has two solutions or has been given up.
    is_closed: bool,
}

struct Search<'a> {
    boards: Boards,
    puzzles: &'a [Board],
    next_puzzle: usize,
    /// There is one result and one progress for each puzzle.
    results: Vec<SearchResult>,
    progress: Vec<Progress>,
    puzzle_of_lane: [usize; LANES],
    branches: [Vec<Candidates>; LANES],
    /// Each lane's open cells after the previous sweep. A lane with a new board has `u16::MAX`, so that
    /// its first sweep seems to fill many cells.
    previous_open_cells: Stored,
    budget: &'a mut Budget,
}

/// The lanes in a set that [`Lanes::lane_set`] made.
fn lanes_in(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // The remainder changes nothing, but it shows the compiler that the lane is in bounds.
        let lane = (set != 0).then(|| set.trailing_zeros() as usize / 2 % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// Returns the set of `lane` alone if `condition` holds, and otherwise the empty set, without branching.
#[inline(always)]
fn lane_if(condition: bool, lane: usize) -> u32 {
    u32::from(condition) << (2 * lane)
}

#[inline(always)]
pub(super) fn solve<V: Lanes>(puzzles: &[Board], budget: &mut Budget) -> Vec<SearchResult> {
    let mut search = Search {
        boards: [Stored([0; LANES]); CELLS],
        puzzles,
        next_puzzle: 0,
        results: vec![SearchResult::None; puzzles.len()],
        progress: vec![Progress::default(); puzzles.len()],
        puzzle_of_lane: [0; LANES],
        branches: Default::default(),
        previous_open_cells: Stored([0; LANES]),
        budget,
    };
    let every_lane = V::splat(u16::MAX).lane_set();
    let mut busy = 0;
    loop {
        for lane in lanes_in(every_lane & !busy) {
            let has_work = search.find_work(lane);
            busy |= lane_if(has_work, lane);
        }
        if busy == 0 {
            return search.results;
        }

        sweep::<V>(&mut search.boards);
        let survey = survey::<V>(&search.boards);
        let alive = busy & !survey.is_dead.lane_set();
        let solved = alive & survey.open_cells.is_zero().lane_set();
        let filled = V::load(&search.previous_open_cells).minus(survey.open_cells);
        let filled_few = filled.min(V::splat(FEW_CELLS * ONE_OPEN_CELL)).equals(filled).lane_set();
        let stalled = alive & !solved & filled_few;
        search.previous_open_cells = survey.open_cells.store();

        busy = alive & !solved;
        for lane in lanes_in(solved) {
            search.record_solution(lane);
        }
        let guess_keys = survey.guess_key.store();
        for lane in lanes_in(stalled) {
            let has_guessed = search.guess(lane, guess_keys.0[lane]);
            busy &= !lane_if(!has_guessed, lane);
        }
    }
}

impl Search<'_> {
    #[inline(always)]
    fn read_lane(&self, lane: usize) -> Candidates {
        std::array::from_fn(|cell| self.boards[cell].0[lane])
    }

    #[inline(always)]
    fn write_lane(&mut self, lane: usize, candidates_of: impl Fn(usize) -> u16) {
        for (cell, stored) in self.boards.iter_mut().enumerate() {
            stored.0[lane] = candidates_of(cell);
        }
        self.previous_open_cells.0[lane] = u16::MAX;
    }

    /// Charges the budget for one more guess at `puzzle`, or gives the puzzle up. Returns false if the puzzle is closed.
    #[inline(always)]
    fn pay_for_guess(&mut self, puzzle: usize) -> bool {
        let progress = &mut self.progress[puzzle];
        progress.guesses += 1;
        if progress.is_closed {
            return false;
        }
        let guesses = u64::from(progress.guesses);
        let is_paid = guesses <= MAX_GUESSES_PER_PUZZLE
            && self.budget.try_spend(STEPS_PER_GUESS, guesses * STEPS_PER_GUESS);
        if !is_paid {
            progress.is_closed = true;
            let first = self.results[puzzle].board().cloned();
            self.results[puzzle] = first.map_or(SearchResult::Undecided, SearchResult::AtLeastOne);
        }
        is_paid
    }

    /// Gives `lane` its own latest branch, or else the next puzzle, or else a branch of another lane. Returns
    /// false if there is no work.
    #[inline(always)]
    fn find_work(&mut self, lane: usize) -> bool {
        self.take_branch(lane, lane)
            || self.start_next_puzzle(lane)
            || (0..LANES).any(|owner| !self.branches[owner].is_empty() && self.take_branch(lane, owner))
    }

    /// Puts the next 9x9 puzzle that can be paid for into `lane`, if there is one.
    #[inline(always)]
    fn start_next_puzzle(&mut self, lane: usize) -> bool {
        while let Some(board) = self.puzzles.get(self.next_puzzle) {
            let puzzle = self.next_puzzle;
            self.next_puzzle += 1;
            if let Some(cells) = board.classic_cells()
                && self.pay_for_guess(puzzle)
            {
                self.puzzle_of_lane[lane] = puzzle;
                self.write_lane(lane, |cell| CANDIDATES_BY_VALUE[usize::from(cells[cell] & 15)]);
                return true;
            }
            self.results[puzzle] = SearchResult::Undecided;
        }
        false
    }

    /// Puts the latest branch of the lane `owner` into `lane`, if there is one whose puzzle is not closed.
    #[inline(always)]
    fn take_branch(&mut self, lane: usize, owner: usize) -> bool {
        let puzzle = self.puzzle_of_lane[owner];
        if self.progress.get(puzzle).is_none_or(|progress| progress.is_closed) {
            self.branches[owner].clear();
        }
        let Some(branch) = self.branches[owner].pop() else { return false };
        self.puzzle_of_lane[lane] = puzzle;
        self.write_lane(lane, |cell| branch[cell]);
        true
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let puzzle = self.puzzle_of_lane[lane];
        self.results[puzzle] = match std::mem::replace(&mut self.results[puzzle], SearchResult::None) {
            SearchResult::None => {
                let cells = self.read_lane(lane).map(value_of);
                SearchResult::One(Board::classic(cells))
            }
            SearchResult::One(first) => {
                self.progress[puzzle].is_closed = true;
                SearchResult::Many(first)
            }
            closed => closed,
        };
    }

    /// Tries the lowest candidate of the cell that the survey's `key` names, and keeps the other candidates as a
    /// branch. Returns false if the puzzle is closed.
    #[inline(always)]
    fn guess(&mut self, lane: usize, key: u16) -> bool {
        if !self.pay_for_guess(self.puzzle_of_lane[lane]) {
            return false;
        }
        let mut branch = self.read_lane(lane);
        let cell = match key {
            0 => cell_with_fewest_candidates(&branch),
            // The `min` changes nothing, but it shows the compiler that the cell is in bounds.
            _ => usize::from(key % ONE_OPEN_CELL).min(CELLS - 1),
        };
        let lowest_candidate = branch[cell] & branch[cell].wrapping_neg();
        branch[cell] &= !lowest_candidate;
        self.branches[lane].push(branch);
        self.boards[cell].0[lane] = lowest_candidate;
        // The guessed cell must not count as progress of the next sweep.
        self.previous_open_cells.0[lane] -= ONE_OPEN_CELL;
        true
    }
}

/// The value of a lone candidate. This is `trailing_zeros` plus one, found in steps that vectorise.
#[inline(always)]
fn value_of(bit: u16) -> u8 {
    let is_among = |bits: u16| u8::from(bit & bits != 0);
    1 + is_among(0b0_1010_1010)
        + 2 * is_among(0b0_1100_1100)
        + 4 * is_among(0b0_1111_0000)
        + 8 * is_among(0b1_0000_0000)
}

fn cell_with_fewest_candidates(candidates: &Candidates) -> usize {
    let open_cells = (0..CELLS).filter(|&cell| !candidates[cell].is_power_of_two());
    open_cells.min_by_key(|&cell| candidates[cell].count_ones()).unwrap_or(0)
}
