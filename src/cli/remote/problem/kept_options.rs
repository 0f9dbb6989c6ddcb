//! Carries the reading options of a problem's current tests over to the tests that replace them.
//!
//! The same text read with other boxes or symbols is another board, so a forgotten option changes answers.
//! But those options describe boards of one size, and the new tests may be of another.

use std::{cmp::Reverse, fmt};

use crate::{
    cli::{
        folder::Remarks,
        terminal::output::{escape_controls, note},
    },
    contest::{Invalid, ProblemKind, TestUpload, read_question},
    format::{Column, ReadOptions, Setting, Symbols},
    sudoku::Shape,
    wire::{read_test_uploads, v1},
};

/// One of the things that [`ReadOptions`] can state.
#[derive(Clone, PartialEq, Eq)]
enum ReadOption {
    Size(usize),
    Shape(Shape),
    Symbols(Symbols),
    Column(Column),
}

impl ReadOption {
    /// The options of `current` that `stated` does not settle in its own way.
    fn left_open(current: &ReadOptions, stated: &ReadOptions) -> Vec<Self> {
        let options = [
            current.side.filter(|_| stated.side.is_none()).map(Self::Size),
            current.shape.filter(|_| stated.shape.is_none()).map(Self::Shape),
            current.symbols.filter(|_| stated.symbols.is_none()).map(Self::Symbols),
            current.column.clone().filter(|_| stated.column.is_none()).map(Self::Column),
        ];
        options.into_iter().flatten().collect()
    }

    fn add_to(&self, options: ReadOptions) -> ReadOptions {
        match self {
            Self::Size(side) => options.with_side(*side),
            Self::Shape(shape) => options.with_shape(*shape),
            Self::Symbols(symbols) => options.with_symbols(*symbols),
            Self::Column(column) => options.with_column(column.clone()),
        }
    }
}

/// Writes the option as its flag.
impl fmt::Display for ReadOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(side) => write!(f, "{} {side}", Setting::Side),
            Self::Shape(shape) => write!(f, "{} {shape}", Setting::Shape),
            Self::Symbols(Symbols::FromOne) => write!(f, "{} 1-9A-G", Setting::Symbols),
            Self::Symbols(Symbols::FromZero) => write!(f, "{} 0-F", Setting::Symbols),
            Self::Symbols(Symbols::Letters) => write!(f, "{} letters", Setting::Symbols),
            Self::Column(column) => write!(f, "{} {column}", Setting::Column),
        }
    }
}

struct CurrentTest {
    input: String,
    side: Option<usize>,
    options: Vec<ReadOption>,
}

pub(super) struct OptionKeeper {
    kind: ProblemKind,
    /// What the command's own flags say, which always holds.
    stated: ReadOptions,
    current: Vec<CurrentTest>,
}

impl OptionKeeper {
    pub fn new(kind: ProblemKind, stated: ReadOptions, tests: Vec<v1::Test>) -> Result<Self, Invalid> {
        let sides: Vec<Option<usize>> =
            tests.iter().map(|test| test.boards.first().map(|board| board.cells.len().isqrt())).collect();
        let mut current = Vec::new();
        for (test, side) in read_test_uploads(tests)?.into_iter().zip(sides) {
            let options = ReadOption::left_open(&test.options, &stated);
            current.push(CurrentTest { input: test.input, side, options });
        }
        Ok(Self { kind, stated, current })
    }

    /// Sets the options of each upload, and says which were kept and which were not.
    pub fn apply(&self, mut uploads: Vec<&mut TestUpload>, remarks: &mut Remarks) {
        let all_options = distinct(self.current.iter().flat_map(|test| &test.options));
        if all_options.is_empty() || uploads.is_empty() {
            return;
        }
        let inputs: Vec<&str> = uploads.iter().map(|upload| upload.input.as_str()).collect();
        let kept = self.choose(&inputs);
        for (upload, options) in uploads.iter_mut().zip(&kept) {
            upload.options = self.stated_with(options);
        }
        report(&all_options, &kept, remarks);
    }

    /// Gives the options for each input.
    ///
    /// The inputs that inherit the same options keep them if any one can be read with them. The others are
    /// then faults, because to read a mistyped test in another way would hide the mistake.
    fn choose(&self, inputs: &[&str]) -> Vec<Vec<ReadOption>> {
        let sides = self.find_sides(inputs);
        let inherited: Vec<Vec<ReadOption>> =
            inputs.iter().zip(sides).map(|(input, side)| self.inherited_by(input, side)).collect();
        let mut chosen = inherited.clone();
        for options in distinct(&inherited) {
            let heirs: Vec<usize> = (0..inputs.len()).filter(|&index| inherited[index] == *options).collect();
            let reads_any = |subset: &Vec<ReadOption>| {
                heirs.iter().any(|&index| self.side_of(inputs[index], subset).is_some())
            };
            if let Some(subset) = subsets(options).into_iter().find(reads_any) {
                for &index in &heirs {
                    chosen[index] = subset.clone();
                }
            }
        }
        chosen
    }

    /// An input that cannot be read at all is taken to be like the others, so that its fault names that size.
    fn find_sides(&self, inputs: &[&str]) -> Vec<Option<usize>> {
        let option_lists = distinct(self.current.iter().map(|test| &test.options));
        let ways_to_read: Vec<Vec<ReadOption>> =
            option_lists.into_iter().flat_map(|options| subsets(options)).collect();
        let sides: Vec<Option<usize>> = inputs
            .iter()
            .map(|input| ways_to_read.iter().find_map(|options| self.side_of(input, options)))
            .collect();
        let current_side = self.current.first().and_then(|test| test.side);
        let likely_side = sides.iter().find_map(|&side| side).or(current_side);
        sides.into_iter().map(|side| side.or(likely_side)).collect()
    }

    /// Tests that were uploaded through the API may each have their own options. An unchanged input keeps
    /// its own, and any other gets those that all the current tests of its size share.
    fn inherited_by(&self, input: &str, side: Option<usize>) -> Vec<ReadOption> {
        // Reading a file evens out its line ends, which an upload through the API leaves as they are.
        if let Some(same) = self.current.iter().find(|test| test.input.lines().eq(input.lines())) {
            return same.options.clone();
        }
        let of_this_size: Vec<&CurrentTest> = self.current.iter().filter(|test| test.side == side).collect();
        if !of_this_size.is_empty() {
            return shared_options(&of_this_size);
        }
        let mut options = shared_options(&self.current.iter().collect::<Vec<_>>());
        options.retain(|option| matches!(option, ReadOption::Column(_)));
        options
    }

    /// Gives `None` if `input` cannot be read with these options.
    fn side_of(&self, input: &str, options: &[ReadOption]) -> Option<usize> {
        let question = read_question(self.kind, input, &self.stated_with(options)).ok()?;
        question.boards.first().map(|board| board.shape().side())
    }

    fn stated_with(&self, options: &[ReadOption]) -> ReadOptions {
        options.iter().fold(self.stated.clone(), |all, option| option.add_to(all))
    }
}

fn shared_options(tests: &[&CurrentTest]) -> Vec<ReadOption> {
    let mut options = tests.first().map(|test| test.options.clone()).unwrap_or_default();
    options.retain(|option| tests.iter().all(|test| test.options.contains(option)));
    options
}

/// The largest come first. There are at most four options, and so sixteen subsets.
fn subsets(options: &[ReadOption]) -> Vec<Vec<ReadOption>> {
    let mut subsets = vec![Vec::new()];
    for option in options {
        for mut subset in subsets.clone() {
            subset.push(option.clone());
            subsets.push(subset);
        }
    }
    subsets.sort_by_key(|subset| Reverse(subset.len()));
    subsets
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

fn report(all_options: &[&ReadOption], kept_by_test: &[Vec<ReadOption>], remarks: &mut Remarks) {
    let test_count = kept_by_test.len();
    let mut kept = Vec::new();
    for option in all_options {
        match kept_by_test.iter().filter(|options| options.contains(option)).count() {
            0 => remarks
                .add_warning(format!("{option} of the current tests is not kept, since it fits no new test")),
            count if count == test_count => kept.push(option.to_string()),
            count => kept.push(format!("{option} (for {count} of {test_count} tests)")),
        }
    }
    if !kept.is_empty() {
        let kept = escape_controls(&kept.join(", "));
        note(format!(
            "Kept from the current tests: {kept}. To read the new ones without, add --forget-options."
        ));
    }
}
