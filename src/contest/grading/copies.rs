//! Finds answers that solve another contestant's personal puzzle.

use std::collections::HashMap;

use super::{
    owner_index::OwnerIndex,
    parse::{ParsedAnswer, parse_answer},
    personal::{disguise_for, personal_input_of},
};
use crate::{
    contest::{
        Answer, MarkedLines, ParticipantId, PersonalSecret, ProblemKind, Test, TestNumber, TestSet, Work,
    },
    limits::MAX_DISGUISES_INDEXED,
    sudoku::Board,
};

/// A shorter answer key could be somebody else's by chance.
const MIN_TELLING_KEY_VALUES: usize = 18;

pub(crate) struct FoundCopy {
    pub test: TestNumber,
    /// The contestant whose puzzle the answer solves.
    pub owner: ParticipantId,
}

pub(crate) struct CopyFinder {
    secret: PersonalSecret,
    contestants: Vec<ParticipantId>,
    /// An index for each original puzzle met so far.
    indexes: HashMap<IndexKey, OwnerIndex>,
}

#[derive(PartialEq, Eq, Hash)]
struct IndexKey {
    givens: Board,
    /// These decide the disguises.
    first_givens: Board,
    /// Answer keys use the index with marked lines, and boards the one without.
    lines: MarkedLines,
}

impl IndexKey {
    fn new(test: &Test, lines: MarkedLines) -> Option<Self> {
        Some(Self {
            givens: test.parsed.boards.first()?.clone(),
            first_givens: test.first_givens()?.clone(),
            lines,
        })
    }
}

impl CopyFinder {
    pub fn new(secret: PersonalSecret, contestants: Vec<ParticipantId>) -> Self {
        Self { secret, contestants, indexes: HashMap::new() }
    }

    /// Whether this finder finds the same copies as `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.secret.0 == other.secret.0 && self.contestants == other.contestants
    }

    /// `tests` are the tests that `contestant` answered with `work`.
    pub fn find(&mut self, tests: &TestSet, contestant: &ParticipantId, work: &Work) -> Vec<FoundCopy> {
        let Ok(answers) = work.match_to(tests) else { return Vec::new() };
        let copy_on = |test: &Test| {
            let owner = self.other_owner(test, contestant, answers.get(test.number)?)?;
            Some(FoundCopy { test: test.number, owner })
        };
        tests.graded().filter_map(copy_on).collect()
    }

    /// Returns the contestant whose puzzle `answer` solves, unless that is `contestant` or nobody.
    fn other_owner(
        &mut self,
        test: &Test,
        contestant: &ParticipantId,
        answer: &Answer,
    ) -> Option<ParticipantId> {
        let original = test.parsed.boards.first()?;
        // Reading an answer takes only the shape and the symbols, which every disguise shares.
        let parsed = personal_input_of(&test.parsed, original.clone());
        match parse_answer(ProblemKind::Solve, &parsed, &answer.content).ok()? {
            ParsedAnswer::Boards(boards) => self.owner_of_board(test, contestant, boards.first()?),
            ParsedAnswer::KeyValues(values) => self.owner_of_key(test, contestant, &values),
            ParsedAnswer::Word(_) | ParsedAnswer::Sum(_) | ParsedAnswer::Text(..) => None,
        }
    }

    fn owner_of_key(
        &mut self,
        test: &Test,
        contestant: &ParticipantId,
        values: &[u8],
    ) -> Option<ParticipantId> {
        let (first_givens, solution) = test.first_givens().zip(test.expected.solution())?;
        let lines = &test.parsed.marked_lines;
        let secret = self.secret;
        let key_of = |contestant: &ParticipantId| {
            let disguise = disguise_for(secret, contestant, first_givens);
            lines.after(&disguise).values_in(&disguise.apply(solution))
        };
        if values.len() < MIN_TELLING_KEY_VALUES || key_of(contestant) == values {
            return None;
        }
        self.owner_of(IndexKey::new(test, lines.clone())?, key_of, values)
    }

    fn owner_of_board(
        &mut self,
        test: &Test,
        contestant: &ParticipantId,
        board: &Board,
    ) -> Option<ParticipantId> {
        let (original, first_givens) = test.parsed.boards.first().zip(test.first_givens())?;
        let secret = self.secret;
        let givens_of = |contestant: &ParticipantId| {
            disguise_for(secret, contestant, first_givens).apply(original).cells().to_vec()
        };
        if board.shape() != original.shape()
            || !board.is_solved()
            || keeps(board.cells(), &givens_of(contestant))
        {
            return None;
        }
        self.owner_of(IndexKey::new(test, MarkedLines::default())?, givens_of, board.cells())
    }

    /// `givens_of` returns the values that a contestant's right answer must have.
    fn owner_of(
        &mut self,
        key: IndexKey,
        givens_of: impl Fn(&ParticipantId) -> Vec<u8>,
        answer: &[u8],
    ) -> Option<ParticipantId> {
        let contestants = &self.contestants;
        let index =
            self.indexes.remove(&key).unwrap_or_else(|| OwnerIndex::new(contestants.iter().map(&givens_of)));
        let owner = index.find(answer, |owner| keeps(answer, &givens_of(&contestants[owner])));
        if (self.indexes.len() + 1) * contestants.len() <= MAX_DISGUISES_INDEXED {
            self.indexes.insert(key, index);
        }
        contestants.get(owner?).cloned()
    }
}

fn keeps(answer: &[u8], givens: &[u8]) -> bool {
    answer.iter().zip(givens).all(|(value, given)| *given == 0 || given == value)
}
