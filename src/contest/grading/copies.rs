//! Finds answers that solve another contestant's personal puzzle.

use std::collections::HashMap;

use super::{
    parse::{ParsedAnswer, parse_answer},
    personal::{disguise_for, personal_question},
};
use crate::{
    contest::{Answer, ParticipantId, PersonalSecret, ProblemKind, Test, TestNumber, TestSet, Work},
    sudoku::Board,
};

pub(crate) struct FoundCopy {
    pub test: TestNumber,
    /// The contestant whose puzzle the answer solves.
    pub owner: ParticipantId,
}

pub(crate) struct CopyFinder<'a> {
    secret: PersonalSecret,
    contestants: &'a [ParticipantId],
    /// For each original puzzle met so far, its disguises in the order of `contestants`.
    disguises: HashMap<Board, Vec<Board>>,
}

impl<'a> CopyFinder<'a> {
    pub fn new(secret: PersonalSecret, contestants: &'a [ParticipantId]) -> Self {
        Self { secret, contestants, disguises: HashMap::new() }
    }

    /// `tests` are those that `contestant` answered with `work`.
    pub fn find(&mut self, tests: &TestSet, contestant: &ParticipantId, work: &Work) -> Vec<FoundCopy> {
        let Ok(answers) = work.match_to(tests) else { return Vec::new() };
        let copy_on = |test: &Test| {
            let owner = self.other_owner(test, contestant, answers.get(test.number)?)?;
            Some(FoundCopy { test: test.number, owner })
        };
        tests.graded().filter_map(copy_on).collect()
    }

    /// Whose puzzle `answer` solves, unless that is the contestant's own or nobody's.
    fn other_owner(
        &mut self,
        test: &Test,
        contestant: &ParticipantId,
        answer: &Answer,
    ) -> Option<ParticipantId> {
        let original = test.question.boards.first()?;
        // Reading an answer takes only the shape and the symbols, which every disguise shares.
        let question = personal_question(&test.question, original.clone());
        let Ok(ParsedAnswer::Boards(boards)) = parse_answer(ProblemKind::Solve, &question, &answer.content)
        else {
            return None;
        };
        let board = boards.first().filter(|board| board.is_solved())?;
        let puzzle_of = |contestant| disguise_for(self.secret, contestant, original).apply(original);
        if board.solves(&puzzle_of(contestant)) {
            return None;
        }
        let puzzles = self
            .disguises
            .entry(original.clone())
            .or_insert_with(|| self.contestants.iter().map(puzzle_of).collect());
        let owner = puzzles.iter().position(|puzzle| board.solves(puzzle))?;
        self.contestants.get(owner).cloned()
    }
}
