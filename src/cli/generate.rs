use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{
    convert::{Target, write_all},
    failure::{bad_file, bad_input},
    input::side,
    output::{Style, note, progress},
    values::Kind,
};
use crate::{
    contest::{ProblemKind, TestUpload, generate_tests, prepare_test},
    limits::MAX_TESTS_PER_PROBLEM,
    sudoku::{Budget, Difficulty, Generator, Shape},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    /// Singles solve it, and many cells are given
    Easy,
    /// Singles solve it, with no given to spare
    Medium,
    /// Singles are not enough (no 4x4 puzzle is that hard)
    Hard,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles, or at least how many graded tests
    #[arg(long, short = 'n', default_value_t = 1, value_name = "N")]
    count: usize,
    /// The side, 4 to 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = side)]
    size: Option<Shape>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// How much a puzzle asks
    #[arg(long, default_value = "medium")]
    difficulty: Level,
    /// The same seed gives the same boards, within one release [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// The layout to print puzzles in
    #[arg(long, default_value = "line", conflicts_with_all = ["kind", "json"])]
    to: Target,
    /// Make the tests of a problem of this kind, built to fail the usual wrong programs
    #[arg(long, requires = "out")]
    kind: Option<Kind>,
    /// The problem's folder, which gets data/sample and data/secret
    #[arg(long, value_name = "DIR", requires = "kind")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    let shape = args.shape.or(args.size).unwrap_or(Shape::CLASSIC);
    if let Some(size) = args.size.filter(|size| size.side() != shape.side()) {
        return Err(bad_input(format!("boxes of {shape} do not fit a side of {}", size.side())));
    }
    let difficulty = match args.difficulty {
        Level::Easy => Difficulty::Easy,
        Level::Medium => Difficulty::Medium,
        Level::Hard => Difficulty::Hard,
    };
    let seed = args.seed.unwrap_or_else(|| {
        let seed = getrandom::u64().unwrap_or_else(|_| fastrand::u64(..));
        note(format!("seed: {seed}"));
        seed
    });
    let Some((kind, folder)) = args.kind.map(ProblemKind::from).zip(args.out.as_ref()) else {
        let (mut generator, bar) =
            (Generator::new(seed), progress(Some(args.count as u64), "{wide_bar} {pos}/{len} puzzles"));
        let puzzles = bar.wrap_iter((0..args.count).map(|_| Ok(generator.puzzle(shape, difficulty))));
        return write_all(puzzles, if style == Style::Json { Target::Json } else { args.to });
    };
    if kind == ProblemKind::Euler && shape != Shape::CLASSIC {
        return Err(bad_input("the Euler sum is defined for 9x9 puzzles alone"));
    }
    if !(1..MAX_TESTS_PER_PROBLEM).contains(&args.count) {
        return Err(bad_input(format!(
            "--count is 1 to {}, within the limit of tests a problem",
            MAX_TESTS_PER_PROBLEM - 1
        )));
    }
    let data = folder.join("data");
    if data.exists() {
        return Err(bad_file(&data, "already exists; move it away to make new tests"));
    }
    let inputs = generate_tests(kind, (shape, difficulty), args.count, seed);
    for (input, number) in inputs.iter().zip(0..) {
        let test = if number == 0 { data.join("sample/1") } else { data.join(format!("secret/{number:02}")) };
        write_test(kind, &test, input).with_context(|| format!("cannot write {}", test.display()))?;
    }
    note(format!("Wrote a sample and {} graded tests to {}", inputs.len() - 1, data.display()));
    Ok(())
}

fn write_test(kind: ProblemKind, stem: &Path, input: &str) -> Result<()> {
    let (_, key) = prepare_test(
        kind,
        &TestUpload { input: input.to_owned(), ..TestUpload::default() },
        &mut Budget::default(),
    )?;
    stem.parent().map(fs::create_dir_all).transpose()?;
    fs::write(stem.with_extension("in"), input)?;
    Ok(fs::write(stem.with_extension("ans"), key.text(kind) + "\n")?)
}
