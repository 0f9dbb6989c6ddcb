//! A problem's tests, their right answers, and the groups that they are scored in.

use std::{collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{MarkedLines, ProblemKind, Revision, StoredFile, TestFiles, TestNumber};
use crate::{
    format::{Notation, ReadOptions, Spelling, Symbols, write_rows},
    sudoku::{Board, Constraints, Gaps, Puzzle, corner_number},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum TestVisibility {
    /// The test is graded, and contestants read its input.
    #[default]
    Open,
    /// The test is not graded, and contestants read its input and its answer.
    Sample,
    /// The test is graded, and only the jury reads it.
    Hidden,
}

impl TestVisibility {
    pub fn hidden_if(is_secret: bool) -> Self {
        if is_secret { Self::Hidden } else { Self::Open }
    }
}

/// What a test asks: all that its input says, and nothing of its answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ParsedInput {
    /// One board, except that an Euler test has several and a text test none.
    pub boards: Vec<Board>,
    /// Empty except in a puzzle that is to be solved.
    pub constraints: Constraints,
    pub symbols: Symbols,
    pub spelling: Spelling,
    /// Empty unless the puzzle has exactly one solution.
    pub marked_lines: MarkedLines,
    /// Set if the puzzle has words or drawings, and the known rules are not enough. Only the expected answer is then right.
    pub unknown_rules: Option<UnknownRules>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct UnknownRules {
    /// A hash of the words and drawings, which tells apart two puzzles with the same givens and known rules.
    pub digest: [u8; 32],
    pub gaps: Gaps,
}

impl ParsedInput {
    /// How the judge writes the test's answer and its personal puzzles.
    pub fn notation(&self) -> Notation {
        Notation { symbols: self.symbols, spelling: self.spelling }
    }

    /// Returns the first board, with the constraints.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle::from_parts(self.boards.first()?.clone(), self.constraints.clone()))
    }

    fn identity(&self) -> TestIdentity<'_> {
        TestIdentity::Boards(&self.boards, &self.constraints, self.unknown_rules)
    }

    /// Returns the puzzle, unless it is a classic one.
    pub fn variant(&self) -> Option<Puzzle> {
        self.puzzle().filter(|puzzle| !puzzle.is_classic() || self.unknown_rules.is_some())
    }
}

/// The judge's own answer to a test.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ExpectedAnswer {
    /// Yes or no.
    Word(bool),
    /// A solution for each board of the input.
    Solutions(Vec<Board>),
    /// The jury's answer to a text test.
    Text(String),
}

impl ExpectedAnswer {
    /// Returns the solution of the first puzzle.
    pub fn solution(&self) -> Option<&Board> {
        match self {
            Self::Solutions(solutions) => solutions.first(),
            Self::Word(_) | Self::Text(_) => None,
        }
    }

    pub fn euler_sum(&self) -> Option<u64> {
        match self {
            Self::Solutions(solutions) => Some(solutions.iter().map(corner_number).sum()),
            Self::Word(_) | Self::Text(_) => None,
        }
    }

    /// The answer as a contestant would write it, with a board in numbers from 1.
    pub fn text(&self, kind: ProblemKind) -> String {
        self.text_in(kind, Notation::default())
    }

    pub fn text_in(&self, kind: ProblemKind, notation: Notation) -> String {
        match self {
            Self::Word(yes) => kind.yes_or_no(*yes).to_owned(),
            Self::Text(text) => text.clone(),
            Self::Solutions(_) if kind == ProblemKind::Euler => {
                self.euler_sum().unwrap_or_default().to_string()
            }
            Self::Solutions(boards) => boards.iter().map(|board| write_rows(board, notation)).collect(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Test {
    pub number: TestNumber,
    /// The input keeps the layout that it was uploaded in, since contestants' programs are written for that.
    pub input: String,
    pub visibility: TestVisibility,
    /// An index into the set's groups. A sample has none.
    pub group: Option<u8>,
    /// How the upload said that its input is to be read.
    pub options: ReadOptions,
    pub parsed: ParsedInput,
    pub expected: ExpectedAnswer,
    /// What a corrected puzzle was before, oldest first.
    pub earlier_forms: Vec<EarlierForm>,
    /// Set for a large test, whose `input` and `expected` are only the start of each.
    pub files: Option<Arc<TestFiles>>,
}

/// A puzzle as it was served before the jury corrected it. It has the same shape as the corrected one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct EarlierForm {
    pub parsed: ParsedInput,
    pub expected: ExpectedAnswer,
}

impl EarlierForm {
    pub fn identity(&self) -> TestIdentity<'_> {
        self.parsed.identity()
    }
}

/// What makes a test the same in two revisions, however it is numbered or laid out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TestIdentity<'a> {
    Boards(&'a [Board], &'a Constraints, Option<UnknownRules>),
    Text(&'a str),
    Stored(&'a StoredFile),
}

impl Test {
    pub fn identity(&self) -> TestIdentity<'_> {
        match (&self.files, &self.parsed.boards[..]) {
            (Some(files), _) => TestIdentity::Stored(&files.input),
            (None, []) => TestIdentity::Text(self.input.trim()),
            (None, _) => self.parsed.identity(),
        }
    }

    /// Is equal for two tests if a program reads the same bytes on both.
    pub fn exact_input(&self) -> TestIdentity<'_> {
        if self.files.is_some() { self.identity() } else { TestIdentity::Text(&self.input) }
    }

    /// Returns the answer key that a contestant would type, if the test has marked lines.
    pub fn typed_key(&self) -> Option<String> {
        let ParsedInput { marked_lines, .. } = &self.parsed;
        let solution = self.expected.solution().filter(|_| !marked_lines.is_empty())?;
        Some(marked_lines.answer_key(solution, self.parsed.notation()))
    }

    pub fn first_identity(&self) -> TestIdentity<'_> {
        self.earlier_forms.first().map_or(self.identity(), EarlierForm::identity)
    }

    /// The puzzle's givens as they were first uploaded.
    pub fn first_givens(&self) -> Option<&Board> {
        self.earlier_forms.first().map_or(&self.parsed, |first| &first.parsed).boards.first()
    }

    pub fn is_graded(&self) -> bool {
        self.visibility != TestVisibility::Sample
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    pub name: String,
    pub points: Option<u32>,
    pub rule: GroupRule,
}

impl Group {
    pub fn new(name: impl Into<String>, points: Option<u32>) -> Self {
        Self { name: name.into(), points, rule: GroupRule::default() }
    }
}

/// How a group earns its points. The database stores this as JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GroupRule {
    pub aggregation: Aggregation,
    /// The groups that the same submission must pass, for this one to earn anything.
    pub requires: Vec<String>,
    /// If unset, a test is worth its share of the group's points.
    pub test_worth: Option<TestWorth>,
}

/// The points that a checker gives for the whole of one test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct TestWorth(f64);

// The number is never NaN.
impl Eq for TestWorth {}

impl TestWorth {
    /// Returns `None` unless `points` is finite and above 0.
    pub fn new(points: f64) -> Option<Self> {
        (points.is_finite() && points > 0.0).then_some(Self(points))
    }

    pub fn points(self) -> f64 {
        self.0
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aggregation {
    /// The group earns what its worst test does. Unless a checker gives points, that is all or nothing.
    #[default]
    Least,
    /// Each test earns an equal share.
    Sum,
}

/// Some of a problem's groups. Bit `n` stands for the group with index `n`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct GroupSet(pub u64);

impl GroupSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    /// The set that holds just this test's group.
    pub fn of(test: &Test) -> Self {
        test.group.map_or(Self::NONE, Self::only)
    }

    pub fn only(index: u8) -> Self {
        Self(1 << (index % 64))
    }

    pub fn has(self, index: usize) -> bool {
        index < 64 && (self.0 >> index) & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The names of the files of one revision's tests, in order. A name may give an answer away, so only the jury reads it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TestNames(pub Arc<[String]>);

impl TestNames {
    /// Returns an empty string if the test was uploaded without a name.
    pub fn of(&self, test: TestNumber) -> String {
        (test.0 as usize).checked_sub(1).and_then(|index| self.0.get(index)).cloned().unwrap_or_default()
    }
}

/// One revision of a problem's tests.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestSet {
    pub revision: Revision,
    /// May include groups of earlier revisions that have no tests now. That way a group keeps its index, and revisions
    /// with the same groups are scored together.
    pub groups: Vec<Group>,
    pub tests: Vec<Test>,
    /// The groups that have tests in this revision.
    pub groups_in_use: GroupSet,
    pub has_large_tests: bool,
    pub names: TestNames,
}

impl TestSet {
    pub fn new(revision: Revision, groups: Vec<Group>, tests: Vec<Test>, names: TestNames) -> Self {
        let groups_in_use = tests.iter().map(GroupSet::of).fold(GroupSet::NONE, GroupSet::union);
        let has_large_tests = tests.iter().any(|test| test.files.is_some());
        Self { revision, groups, tests, groups_in_use, has_large_tests, names }
    }

    pub fn files(&self) -> impl Iterator<Item = &TestFiles> {
        self.tests.iter().filter_map(|test| test.files.as_deref())
    }

    pub fn get(&self, number: TestNumber) -> Option<&Test> {
        self.tests.get((number.0 as usize).checked_sub(1)?)
    }

    pub fn graded(&self) -> impl Iterator<Item = &Test> + Clone {
        self.tests.iter().filter(|test| test.is_graded())
    }

    pub fn hidden(&self) -> impl Iterator<Item = TestNumber> {
        self.tests.iter().filter(|test| test.visibility == TestVisibility::Hidden).map(|test| test.number)
    }

    pub fn has_hidden(&self) -> bool {
        self.hidden().next().is_some()
    }

    /// Returns the next revision, in which every graded test has this `visibility`, or `None` if they all have it already.
    pub fn with_graded_tests(&self, visibility: TestVisibility) -> Option<Self> {
        self.graded().find(|test| test.visibility != visibility)?;
        let mut next = Self { revision: self.revision.next(), ..self.clone() };
        next.tests.iter_mut().filter(|test| test.is_graded()).for_each(|test| test.visibility = visibility);
        Some(next)
    }

    pub fn group_of(&self, test: &Test) -> Option<&Group> {
        self.groups.get(usize::from(test.group?))
    }

    /// Whether one of the tests is in a group here that it was not in at the `previous` revision.
    pub fn moves_a_test_of(&self, previous: &Self) -> bool {
        let known: HashSet<_> = previous.graded().map(Test::identity).collect();
        let placed: HashSet<_> =
            previous.graded().map(|test| (test.identity(), previous.group_name(test))).collect();
        self.graded().any(|test| {
            known.contains(&test.identity()) && !placed.contains(&(test.identity(), self.group_name(test)))
        })
    }

    pub fn group_name(&self, test: &Test) -> Option<&str> {
        self.group_of(test).map(|group| group.name.as_str())
    }

    /// The groups as an upload would state them. One that has lost its tests is no longer required by any.
    pub fn groups_to_state(&self) -> Vec<Group> {
        let in_use = || self.groups_among(GroupSet::ALL);
        let mut groups: Vec<Group> = in_use().cloned().collect();
        for group in &mut groups {
            group.rule.requires.retain(|name| in_use().any(|other| other.name == *name));
        }
        groups
    }

    /// The groups of `set` that have tests.
    pub fn groups_among(&self, set: GroupSet) -> impl Iterator<Item = &Group> {
        let is_wanted = move |index| set.has(index) && self.groups_in_use.has(index);
        self.groups.iter().enumerate().filter(move |&(index, _)| is_wanted(index)).map(|(_, group)| group)
    }
}
