//! Checks each rule's narrowing against its plain check.

use fastrand::Rng;

use super::Rule;
use crate::{
    sudoku::{Board, Budget, Generator, Position, Puzzle, SearchResult, Shape, search},
    testing::with_random_constraint,
};

struct Size {
    side: usize,
    empty_cells: usize,
    cases: u64,
}

/// Each size has few enough classic solutions to list them all.
const SIZES: [Size; 4] = [
    Size { side: 4, empty_cells: 16, cases: 20 },
    Size { side: 4, empty_cells: 12, cases: 20 },
    Size { side: 6, empty_cells: 26, cases: 15 },
    Size { side: 9, empty_cells: 50, cases: 8 },
];

fn with_empty_cells(board: &Board, count: usize, rng: &mut Rng) -> Board {
    let emptied = rng.choose_multiple(0..board.cells().len(), count);
    Board::from_fn(board.shape(), |cell| if emptied.contains(&cell) { 0 } else { board.cells()[cell] })
}

/// Finds every solution by brute force, using only rows, columns and boxes.
fn add_classic_solutions(shape: Shape, cells: &mut [u8], found: &mut Vec<Board>) {
    let Some(open) = cells.iter().position(|&value| value == 0) else {
        return found.push(Board::new(shape, cells).unwrap());
    };
    let side = shape.side();
    let places = |cell: usize| [cell / side, cell % side, shape.box_of(cell / side, cell % side)];
    let sees =
        |other: &usize| places(open).into_iter().zip(places(*other)).any(|(own, others)| own == others);
    let taken: Vec<u8> = (0..cells.len()).filter(sees).map(|other| cells[other]).collect();
    for value in (1..=side as u8).filter(|value| !taken.contains(value)) {
        cells[open] = value;
        add_classic_solutions(shape, cells, found);
    }
    cells[open] = 0;
}

struct Case {
    givens: Board,
    classic_solutions: Vec<Board>,
}

fn cases() -> Vec<Case> {
    let case = |size: &Size, seed| {
        let shape = Shape::for_side(size.side).unwrap();
        let givens = with_empty_cells(
            &Generator::new(seed).solved(shape),
            size.empty_cells,
            &mut Rng::with_seed(seed),
        );
        let mut classic_solutions = Vec::new();
        add_classic_solutions(shape, &mut givens.cells().to_vec(), &mut classic_solutions);
        Case { givens, classic_solutions }
    };
    SIZES.iter().flat_map(|size| (0..size.cases).map(move |seed| case(size, seed))).collect()
}

/// Makes a puzzle whose constraints mostly agree with one solution. Otherwise few puzzles would be solvable.
fn random_puzzle(case: &Case, rules: &[Rule], rng: &mut Rng) -> Puzzle {
    let favourite = rng.choice(&case.classic_solutions).unwrap();
    let mut puzzle = Puzzle::from(case.givens.clone());
    for &rule in rules {
        let tries = if rng.u8(..8) == 0 { 1 } else { 60 };
        let mut added = with_random_constraint(&case.givens, rule, rng);
        for _ in 1..tries {
            if !added.is_solved_by(favourite) {
                added = with_random_constraint(&case.givens, rule, rng);
            }
        }
        let both = [&puzzle.constraints()[..], added.constraints()].concat();
        puzzle = Puzzle::new(case.givens.clone(), both).unwrap_or(puzzle);
    }
    puzzle
}

/// Returns the number of solutions.
fn assert_solver_agrees(puzzle: &Puzzle, case: &Case, rng: &mut Rng) -> usize {
    let solutions: Vec<_> =
        case.classic_solutions.iter().filter(|board| puzzle.is_solved_by(board)).collect();
    let found = search(puzzle, &mut Budget::default());
    let agrees = match (&found, &solutions[..]) {
        (SearchResult::None, []) => true,
        (SearchResult::One(board), [only]) => board == *only,
        (SearchResult::Many(board), [_, _, ..]) => solutions.contains(&board),
        _ => false,
    };
    assert!(agrees, "{puzzle:?} has {} solutions, not {found:?}", solutions.len());
    for solution in solutions.iter().take(5) {
        let partial = with_empty_cells(solution, rng.usize(1..solution.cells().len()), rng);
        assert_eq!(puzzle.violations(&partial), [], "{puzzle:?} {partial:?}");
    }
    solutions.len()
}

/// Regions take the boxes away, so they have a test of their own.
fn added_rules() -> Vec<Rule> {
    Rule::all().filter(|&rule| rule != Rule::Region).collect()
}

#[test]
fn each_rule_is_solved_as_by_brute_force_and_named_when_it_is_broken() {
    let cases = cases();
    for rule in added_rules() {
        let mut rng = Rng::with_seed(rule as u64);
        let mut kept = 0;
        let mut broken = 0;
        for case in &cases {
            let puzzle = random_puzzle(case, &vec![rule; rng.usize(1..=4)], &mut rng);
            kept += assert_solver_agrees(&puzzle, case, &mut rng);
            for board in case.classic_solutions.iter().filter(|board| !puzzle.is_solved_by(board)).take(3) {
                let violations = puzzle.violations(board);
                assert!(
                    !violations.is_empty()
                        && violations.iter().all(|one| one.rule == rule && !one.cells.is_empty())
                );
                broken += 1;
            }
        }
        // No 4x4 board keeps these, and few larger ones do.
        let is_rare =
            [Rule::AntiKing, Rule::NonConsecutive, Rule::NegativeRatio, Rule::NegativeXv].contains(&rule);
        assert!(
            broken > 0 && (kept > 0 || is_rare),
            "{rule:?} is kept by {kept} boards and broken by {broken}"
        );
    }
}

#[test]
fn mixed_rules_are_solved_as_by_brute_force() {
    let mut rng = Rng::with_seed(1);
    let rules = added_rules();
    let mut solvable = 0;
    for case in cases().iter().cycle().take(600) {
        let mixed: Vec<_> = (0..rng.usize(2..=6)).map(|_| rules[rng.usize(..rules.len())]).collect();
        solvable +=
            usize::from(assert_solver_agrees(&random_puzzle(case, &mixed, &mut rng), case, &mut rng) > 0);
    }
    assert!(solvable > 100, "{solvable}");
}

/// The solver finds a board that keeps the rule, and brute force starts from part of that.
#[test]
fn the_rules_that_few_boards_keep_are_solved_as_by_brute_force() {
    let mut rng = Rng::with_seed(2);
    let shape = Shape::CLASSIC;
    for rule in [Rule::AntiKing, Rule::NonConsecutive, Rule::NegativeRatio, Rule::NegativeXv] {
        let open = with_random_constraint(&Board::from_fn(shape, |_| 0), rule, &mut rng);
        let solution = search(&open, &mut Budget::default()).board().unwrap().clone();
        for _ in 0..5 {
            let givens = with_empty_cells(&solution, 50, &mut rng);
            let mut classic_solutions = Vec::new();
            add_classic_solutions(shape, &mut givens.cells().to_vec(), &mut classic_solutions);
            let puzzle = Puzzle::from_parts(givens.clone(), open.constraints().clone());
            assert!(assert_solver_agrees(&puzzle, &Case { givens, classic_solutions }, &mut rng) > 0);
        }
    }
}

#[test]
fn regions_are_solved_as_by_brute_force() {
    let shape = Shape::without_boxes(4).unwrap();
    let mut rng = Rng::with_seed(3);
    let mut latin_squares = Vec::new();
    add_classic_solutions(shape, &mut [0; 16], &mut latin_squares);
    assert_eq!(latin_squares.len(), 576);
    let mut solvable = 0;
    for _ in 0..200 {
        let givens = with_empty_cells(rng.choice(&latin_squares).unwrap(), rng.usize(13..=16), &mut rng);
        let mut cells: Vec<_> = Position::all(shape).collect();
        rng.shuffle(&mut cells);
        let regions = cells
            .chunks(4)
            .take(rng.usize(1..=4))
            .map(|cells| super::Constraint::new(Rule::Region, cells.to_vec()));
        let puzzle = Puzzle::new(givens.clone(), regions.collect()).unwrap();
        let classic_solutions =
            latin_squares.iter().filter(|square| square.solves(&givens)).cloned().collect();
        solvable +=
            usize::from(assert_solver_agrees(&puzzle, &Case { givens, classic_solutions }, &mut rng) > 0);
    }
    assert!((20..200).contains(&solvable), "{solvable}");
}
