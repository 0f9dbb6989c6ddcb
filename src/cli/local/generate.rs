//! The `generate` command: makes puzzles, or the tests of a problem.

use std::{
    collections::HashSet,
    fs,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::board_output::{OutputLayout, print_puzzles};
use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        output::{Style, note},
        progress,
        read_flags::parse_size,
        words::word_parser,
    },
    contest::{ProblemKind, TestUpload, generate_tests, prepare_test},
    limits::MAX_TESTS_PER_PROBLEM,
    sudoku::{Budget, Difficulty, Generator, Puzzle, Shape, Variant, search},
};

/// The sample counts towards the problem's limit on tests.
const MAX_GRADED_TESTS: usize = MAX_TESTS_PER_PROBLEM - 1;
/// The smallest boards have few solutions: 4x4 has 288.
const MAX_TRIES_FOR_NEW_SOLUTION: usize = 5_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    /// Many easy steps are open all the way
    Easy,
    /// The steps have to be searched for
    Medium,
    /// Few steps are open, or they are harder than singles (no 4x4 puzzle is that hard)
    Hard,
}

impl From<Level> for Difficulty {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum VariantWord {
    /// Neither long diagonal repeats a value
    Diagonal,
    /// Regions of any shape take the place of the boxes
    Jigsaw,
    /// Cages with sums cover the grid
    Killer,
}

impl From<VariantWord> for Variant {
    fn from(word: VariantWord) -> Self {
        match word {
            VariantWord::Diagonal => Self::Diagonal,
            VariantWord::Jigsaw => Self::Jigsaw,
            VariantWord::Killer => Self::Killer,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many puzzles, or at least how many graded tests
    #[arg(long, short = 'n', default_value_t = 1, value_name = "N")]
    count: usize,
    /// The side, 4 to 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Shape>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// The level that `rate` is to give a classic puzzle
    #[arg(long, default_value = "medium")]
    difficulty: Level,
    /// The same seed gives the same boards, within one release [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Make puzzles of this variant, with a side of up to 12
    #[arg(long, conflicts_with = "kind")]
    variant: Option<VariantWord>,
    /// The layout to print puzzles in [default: line, or fpuzzles for a variant]
    #[arg(long, conflicts_with_all = ["kind", "json"])]
    to: Option<OutputLayout>,
    /// Make the tests of a problem of this kind, built to fail the usual wrong programs
    #[arg(long, requires = "out", value_parser = word_parser::<ProblemKind>())]
    kind: Option<ProblemKind>,
    /// The problem's folder, which gets data/sample and data/secret
    #[arg(long, value_name = "DIR", requires = "kind")]
    out: Option<PathBuf>,
}

/// What to generate, with the defaults filled in.
struct Recipe {
    count: usize,
    shape: Shape,
    difficulty: Difficulty,
    seed: u64,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    let shape = args.shape.or(args.size).unwrap_or(Shape::CLASSIC);
    if let Some(size) = args.size
        && size.side() != shape.side()
    {
        return Err(bad_input(format!("boxes of {shape} do not fit a side of {}", size.side())));
    }
    if args.variant.is_some() && shape.side() > Variant::MAX_SIDE {
        return Err(bad_input(format!("variants are made with a side of up to {}", Variant::MAX_SIDE)));
    }
    if shape.side() == 4 && matches!(args.difficulty, Level::Hard) && args.variant.is_none() {
        note("note: no 4x4 puzzle is hard, so these are easier");
    }
    let seed = args.seed.unwrap_or_else(choose_and_print_seed);
    let recipe = Recipe { count: args.count, shape, difficulty: args.difficulty.into(), seed };
    if let Some(kind) = args.kind
        && let Some(problem_folder) = &args.out
    {
        return write_tests(&recipe, kind, problem_folder);
    }
    let usual_layout = match (args.variant, style) {
        (Some(_), _) => OutputLayout::Fpuzzles,
        (None, Style::Json) => OutputLayout::Json,
        (None, Style::Text) => OutputLayout::Line,
    };
    make_puzzles(&recipe, args.variant.map(Into::into), args.to.unwrap_or(usual_layout), style)
}

fn choose_and_print_seed() -> u64 {
    let seed = getrandom::u64().unwrap_or_else(|_| fastrand::u64(..));
    note(format!("seed: {seed}"));
    seed
}

fn make_puzzles(recipe: &Recipe, variant: Option<Variant>, layout: OutputLayout, style: Style) -> Result<()> {
    let mut generator = Generator::new(recipe.seed);
    let bar = progress::bar(recipe.count as u64, "{wide_bar} {pos}/{len} puzzles");
    let mut make = || match variant {
        Some(variant) => generator.variant(variant, recipe.shape, recipe.difficulty).map_err(bad_input),
        None => Ok(Puzzle::from(generator.puzzle(recipe.shape, recipe.difficulty))),
    };
    // In a data set, the answer to one puzzle must not be the answer to another.
    let (mut solution_hashes, hasher) = (HashSet::new(), RandomState::new());
    let mut is_new = |puzzle: &Puzzle| {
        solution_hashes.insert(hasher.hash_one(search(puzzle, &mut Budget::default()).board()))
    };
    let puzzles = (0..recipe.count).map(|made_count| {
        for _ in 0..MAX_TRIES_FOR_NEW_SOLUTION {
            let puzzle = make()?;
            if layout != OutputLayout::Jsonl || is_new(&puzzle) {
                return Ok(puzzle.into());
            }
        }
        Err(bad_input(format!("only {made_count} puzzles of this size were found with different solutions")))
    });
    print_puzzles(bar.wrap_iter(puzzles), layout, style)
}

fn write_tests(recipe: &Recipe, kind: ProblemKind, problem_folder: &Path) -> Result<()> {
    if kind == ProblemKind::Text {
        return Err(bad_input(
            "only the jury knows what a text problem asks, so its tests cannot be generated",
        ));
    }
    if kind == ProblemKind::Euler && recipe.shape != Shape::CLASSIC {
        return Err(bad_input("the Euler sum is defined for 9x9 puzzles alone"));
    }
    if !(1..=MAX_GRADED_TESTS).contains(&recipe.count) {
        return Err(bad_input(format!(
            "--count is 1 to {MAX_GRADED_TESTS}, within the limit of tests a problem"
        )));
    }
    let data = problem_folder.join("data");
    if data.exists() {
        return Err(bad_file(&data, "already exists; move it away to make new tests"));
    }
    let inputs = generate_tests(kind, recipe.shape, recipe.difficulty, recipe.count, recipe.seed);
    for (index, input) in inputs.iter().enumerate() {
        let is_sample = index == 0;
        let stem = if is_sample { data.join("sample/1") } else { data.join(format!("secret/{index:02}")) };
        write_test(kind, &stem, input).with_context(|| format!("cannot write {}", stem.display()))?;
    }
    note(format!("Wrote a sample and {} graded tests to {}", inputs.len() - 1, data.display()));
    Ok(())
}

/// Writes `STEM.in`, and the right answer to it as `STEM.ans`.
fn write_test(kind: ProblemKind, stem: &Path, input: &str) -> Result<()> {
    let upload = TestUpload { input: input.to_owned(), ..TestUpload::default() };
    let key = prepare_test(kind, &upload, &mut Budget::default())?.expected;
    if let Some(folder) = stem.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(stem.with_extension("in"), input)?;
    fs::write(stem.with_extension("ans"), key.text(kind) + "\n")?;
    Ok(())
}
