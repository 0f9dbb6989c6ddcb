use super::{ProblemKind, Revision, TestNumber};
use crate::{
    format::{Layout, ReadOptions, Symbols, write_board},
    sudoku::{Board, corner_number},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TestVisibility {
    #[default]
    Open,
    Sample,
    Hidden,
}

/// What a test asks: all that its input says, and nothing of its answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Question {
    /// One, except in an Euler problem.
    pub boards: Vec<Board>,
    pub symbols: Symbols,
}

/// The judge's own answer to a test.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Key {
    Word(bool),
    /// One for each board of the question.
    Solutions(Vec<Board>),
}

impl Key {
    pub fn sum(&self) -> Option<u64> {
        match self {
            Self::Solutions(solutions) => Some(solutions.iter().map(corner_number).sum()),
            Self::Word(_) => None,
        }
    }

    /// The answer as a contestant would write it.
    pub fn text(&self, kind: ProblemKind) -> String {
        match (self, self.sum()) {
            (Self::Word(yes), _) => kind.word(*yes).to_owned(),
            (_, Some(sum)) if kind == ProblemKind::Euler => sum.to_string(),
            (Self::Solutions(boards), _) => {
                boards.iter().map(|board| write_board(board, Layout::Rows)).collect()
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Test {
    pub number: TestNumber,
    /// As uploaded, since contestants' programs are written for its layout.
    pub input: String,
    pub visibility: TestVisibility,
    /// An index into the set's groups. A sample has none, and is not graded.
    pub group: Option<u8>,
    /// As stated with the input.
    pub options: ReadOptions,
    pub question: Question,
    pub key: Key,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    pub name: String,
    pub points: Option<u32>,
}

/// Some of a problem's groups, a bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GroupSet(pub u64);

impl GroupSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn of(test: &Test) -> Self {
        Self(test.group.map_or(0, |group| 1 << (group % 64)))
    }
}

/// One revision of a problem's tests.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestSet {
    pub revision: Revision,
    /// A group keeps its index in every revision, even with no tests, since judgements refer to it.
    pub groups: Vec<Group>,
    pub tests: Vec<Test>,
    /// The groups that have tests.
    pub in_use: GroupSet,
}

impl TestSet {
    pub fn new(revision: Revision, groups: Vec<Group>, tests: Vec<Test>) -> Self {
        let in_use = GroupSet(tests.iter().fold(0, |set, test| set | GroupSet::of(test).0));
        Self { revision, groups, tests, in_use }
    }

    pub fn get(&self, number: TestNumber) -> Option<&Test> {
        self.tests.get((number.0 as usize).checked_sub(1)?)
    }

    pub fn graded(&self) -> impl Iterator<Item = &Test> + Clone {
        self.tests.iter().filter(|test| test.visibility != TestVisibility::Sample)
    }

    pub fn hidden(&self) -> impl Iterator<Item = TestNumber> {
        self.tests.iter().filter(|test| test.visibility == TestVisibility::Hidden).map(|test| test.number)
    }

    pub fn groups_among(&self, set: GroupSet) -> impl Iterator<Item = &Group> {
        let set = set.0 & self.in_use.0;
        self.groups.iter().zip(0..64).filter(move |(_, index)| set >> index & 1 == 1).map(|(group, _)| group)
    }

    pub(super) fn stated_points(&self) -> Option<u32> {
        self.groups_among(GroupSet::ALL).map(|group| group.points).sum()
    }

    pub(super) fn weight(&self, set: GroupSet) -> u64 {
        self.groups_among(set).map(|group| u64::from(group.points.unwrap_or(1))).sum()
    }
}
