//! Makes diagonal, jigsaw and killer puzzles with one solution, from a seed.

use super::{
    Board, Budget, Constraint, Difficulty, Generator, Position, Puzzle, Rule, SearchResult, Shape,
    generator::{MAX_STEPS_PER_PROOF, min_givens_when_easy},
    narrowing::values::is_settled,
    search,
    solver::variant::narrow_without_guessing,
    unit::box_cells,
};

const MAX_STEPS_PER_SOLVED_BOARD: u64 = 2_000_000;
const SWAPS_TRIED_PER_CELL: usize = 400;
const CAGE_SIZES: [usize; 6] = [2, 2, 3, 3, 3, 4];
const MAX_CAGE_SIZE: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    Diagonal,
    Jigsaw,
    Killer,
}

impl Variant {
    /// A larger variant takes minutes to generate.
    pub const MAX_SIDE: usize = 12;
}

impl Generator {
    /// Generates a variant. An easy or medium puzzle needs no guess. A hard puzzle has no given to
    /// spare, and may need guesses.
    pub(crate) fn variant(
        &mut self,
        variant: Variant,
        shape: Shape,
        difficulty: Difficulty,
    ) -> Result<Puzzle, String> {
        self.reseed_for((variant, shape, difficulty));
        let solved = match variant {
            Variant::Diagonal => self.solved_diagonal(shape)?,
            Variant::Jigsaw => self.solved_jigsaw(shape)?,
            Variant::Killer => {
                let solution = self.solved(shape);
                let cages = self.cages_for(&solution);
                Puzzle::new(solution, cages)?
            }
        };
        let with_givens = |givens: &Board| Puzzle::from_parts(givens.clone(), solved.constraints().clone());
        let is_acceptable = |givens: &Board| match difficulty {
            Difficulty::Hard => matches!(
                search(&with_givens(givens), &mut Budget::per_puzzle(10 * MAX_STEPS_PER_PROOF)),
                SearchResult::One(_)
            ),
            Difficulty::Easy | Difficulty::Medium => needs_no_guess(&with_givens(givens)),
        };
        let min_givens = match (difficulty, variant) {
            (Difficulty::Easy, Variant::Killer) => min_givens_when_easy(shape) / 3,
            (Difficulty::Easy, _) => min_givens_when_easy(shape),
            _ => 0,
        };
        Ok(with_givens(&self.dig_out(solved.givens().clone(), min_givens, is_acceptable)))
    }

    fn solved_diagonal(&mut self, shape: Shape) -> Result<Puzzle, String> {
        let diagonals = || {
            [Rule::RisingDiagonal, Rule::FallingDiagonal]
                .map(|rule| Constraint::new(rule, Vec::new()))
                .to_vec()
        };
        loop {
            let start = Puzzle::new(self.scatter_values(shape), diagonals())?;
            if let Some(solution) =
                search(&start, &mut Budget::per_puzzle(MAX_STEPS_PER_SOLVED_BOARD)).board()
            {
                return Puzzle::new(solution.clone(), diagonals());
            }
        }
    }

    /// The board that the regions are built from also satisfies the boxes, which would help a solver. So this finds
    /// another solution for the same regions.
    fn solved_jigsaw(&mut self, shape: Shape) -> Result<Puzzle, String> {
        loop {
            let first = self.solved(shape);
            let regions =
                self.regions_for(&first).into_iter().map(|cells| Constraint::new(Rule::Region, cells));
            let regions: Vec<_> = regions.collect();
            let top_row =
                Board::from_fn(shape, |cell| if cell < shape.side() { first.cells()[cell] } else { 0 });
            let found = search(
                &Puzzle::new(top_row, regions.clone())?,
                &mut Budget::per_puzzle(MAX_STEPS_PER_SOLVED_BOARD),
            );
            if let Some(solution) = found.board().filter(|&board| !board.clone().in_shape(shape).is_valid()) {
                return Puzzle::new(solution.clone(), regions);
            }
        }
    }

    /// Makes regions by starting from the boxes and swapping cells of equal value, so each region
    /// still holds each value once.
    fn regions_for(&mut self, solution: &Board) -> Vec<Vec<Position>> {
        let side = solution.shape().side();
        let mut regions: Vec<Vec<Position>> = box_cells(solution.shape()).collect();
        for region in &mut regions {
            region.sort_by_key(|&cell| solution.value_at(cell));
        }
        for _ in 0..SWAPS_TRIED_PER_CELL * side * side {
            let Ok([one, other]) = regions.get_disjoint_mut([self.below(side), self.below(side)]) else {
                continue;
            };
            // One swap alone often leads nowhere.
            let values = [self.below(side), self.below(side)];
            let values = &values[..=self.below(2)];
            let swap = |one: &mut [Position], other: &mut [Position]| {
                values.iter().for_each(|&value| std::mem::swap(&mut one[value], &mut other[value]))
            };
            swap(one, other);
            if !is_connected(one, side) || !is_connected(other, side) {
                swap(one, other);
            }
        }
        regions
    }

    fn cages_for(&mut self, solution: &Board) -> Vec<Constraint> {
        let side = solution.shape().side();
        let can_take = |cage: &[Position], cell: Position| {
            cell.neighbours(side).any(|neighbour| cage.contains(&neighbour))
                && cage.iter().all(|&own| solution.value_at(own) != solution.value_at(cell))
        };
        let mut free: Vec<Position> = Position::all(solution.shape()).collect();
        self.shuffle(&mut free);
        let mut cages: Vec<Vec<Position>> = Vec::new();
        while let Some(first) = free.pop() {
            let mut cage = vec![first];
            for _ in 1..CAGE_SIZES[self.below(CAGE_SIZES.len())] {
                let next = free.iter().position(|&cell| can_take(&cage, cell));
                cage.extend(next.map(|place| free.remove(place)));
            }
            // A cage of one cell would be a given.
            match cages
                .iter_mut()
                .find(|other| cage.len() == 1 && other.len() < MAX_CAGE_SIZE && can_take(other, first))
            {
                Some(other) => other.push(first),
                None => cages.push(cage),
            }
        }
        let with_sum = |cells: Vec<Position>| {
            let sum: i32 = cells.iter().filter_map(|&cell| solution.value_at(cell)).sum();
            Constraint::new(Rule::Cage, cells).with_numbers([sum as u32])
        };
        cages.into_iter().map(with_sum).collect()
    }
}

fn needs_no_guess(puzzle: &Puzzle) -> bool {
    let left =
        Budget::default().lend(0, u64::MAX, |steps| narrow_without_guessing(&puzzle.model(steps), steps));
    left.flatten().is_some_and(|cells| cells.into_iter().all(is_settled))
}

fn is_connected(cells: &[Position], side: usize) -> bool {
    let mut reached = cells[..1].to_vec();
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        for neighbour in cell.neighbours(side) {
            if cells.contains(&neighbour) && !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
        next += 1;
    }
    reached.len() == cells.len()
}

#[cfg(test)]
#[test]
fn each_variant_has_one_solution_and_needs_its_rule() {
    for variant in [Variant::Diagonal, Variant::Jigsaw, Variant::Killer] {
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let make =
                || Generator::new(3).variant(variant, Shape::for_side(6).unwrap(), difficulty).unwrap();
            let puzzle = make();
            assert_eq!(puzzle, make());
            assert!(
                matches!(search(&puzzle, &mut Budget::default()), SearchResult::One(board) if puzzle.is_solved_by(&board))
            );
            assert!(puzzle.regions().iter().all(|region| region.len() == 6 && is_connected(region, 6)));
            let solution = search(&puzzle, &mut Budget::default())
                .board()
                .unwrap()
                .clone()
                .in_shape(Shape::for_side(6).unwrap());
            assert_eq!(solution.is_solved(), variant != Variant::Jigsaw);
            let without_its_rule = search(&puzzle.givens().clone().into(), &mut Budget::default());
            assert!(
                difficulty == Difficulty::Easy || matches!(without_its_rule, SearchResult::Many(_)),
                "{variant:?}"
            );
        }
    }
}
