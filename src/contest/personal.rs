//! Personal puzzles: each contestant's own disguise of a problem's tests.
//!
//! Only the secret is stored, so the algorithm here is part of the database format. Draw `n` is the
//! first 8 bytes, little-endian, of SHA-256(seed, n as 8 such bytes), modulo its bound; the seed is
//! SHA-256(secret, participant id, a zero byte, the puzzle's cells).

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use super::{
    Key, ParticipantId, Problem, ProblemKind, Question, Test, TestNumber, TestSet, TestVisibility, Work,
    answer::{Reply, read_reply},
};
use crate::{
    format::{Layout, ReadOptions, Symbols, write_board},
    sudoku::{Board, Shape, Transform},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Secret(pub [u8; 32]);

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Secret")
    }
}

impl Secret {
    /// It goes by the puzzle and not by its number, so that renumbering tests changes nobody's copy.
    fn transform(self, participant: &ParticipantId, puzzle: &Board) -> Transform {
        let parts = [&self.0[..], participant.as_bytes(), &[0], puzzle.cells()];
        let seed = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
        let mut draws = 0_u64;
        Transform::draw(puzzle.shape(), &mut |bound| {
            let digest = Sha256::new().chain_update(seed).chain_update(draws.to_le_bytes()).finalize();
            draws += 1;
            (u64::from_le_bytes(std::array::from_fn(|nth| digest[nth])) % bound as u64) as usize
        })
    }
}

impl Problem {
    /// `test` as this contestant gets it.
    pub fn test_for<'a>(&self, test: &'a Test, participant: &ParticipantId) -> Cow<'a, Test> {
        let (Some(secret), [puzzle], Key::Solutions(solutions)) =
            (self.secret, &test.question.boards[..], &test.key)
        else {
            return Cow::Borrowed(test);
        };
        if test.visibility == TestVisibility::Sample {
            return Cow::Borrowed(test);
        }
        let transform = secret.transform(participant, puzzle);
        let puzzle = transform.apply(puzzle);
        let has_default_boxes = Shape::for_side(puzzle.shape().side()) == Ok(puzzle.shape());
        Cow::Owned(Test {
            input: write_board(&puzzle, if has_default_boxes { Layout::Rows } else { Layout::Grid }) + "\n",
            options: ReadOptions::default(),
            question: Question { boards: vec![puzzle], symbols: Symbols::FromOne },
            key: Key::Solutions(solutions.iter().map(|solution| transform.apply(solution)).collect()),
            ..*test
        })
    }
}

/// Finds whose personal puzzle an answer solves.
pub(crate) struct Copies<'a> {
    secret: Secret,
    contestants: &'a [ParticipantId],
    /// For each original puzzle met so far, every contestant's copy.
    known: std::collections::HashMap<Board, Vec<Board>>,
}

impl<'a> Copies<'a> {
    pub fn new(secret: Secret, contestants: &'a [ParticipantId]) -> Self {
        Self { secret, contestants, known: std::collections::HashMap::new() }
    }

    /// The tests on which `work` solves not the sender's puzzle but another's, and whose.
    pub fn owners(
        &mut self,
        tests: &TestSet,
        sender: &ParticipantId,
        work: &Work,
    ) -> Vec<(TestNumber, ParticipantId)> {
        let answers = work.by_test(tests).unwrap_or_default();
        let owner = |(test, answer): (&Test, Option<&super::Answer>)| {
            let Ok(Reply::Boards(boards)) = read_reply(ProblemKind::Solve, &test.question, &answer?.content)
            else {
                return None;
            };
            let (board, puzzle) =
                (boards.first().filter(|board| board.is_solved())?, test.question.boards.first()?);
            let copy = |contestant| self.secret.transform(contestant, puzzle).apply(puzzle);
            if test.visibility == TestVisibility::Sample || board.solves(&copy(sender)) {
                return None;
            }
            let copies = self
                .known
                .entry(puzzle.clone())
                .or_insert_with(|| self.contestants.iter().map(copy).collect());
            Some((test.number, self.contestants[copies.iter().position(|copy| board.solves(copy))?].clone()))
        };
        tests.tests.iter().zip(answers).filter_map(owner).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_disguise_never_changes() {
        let secret = Secret(std::array::from_fn(|nth| nth as u8));
        let disguise = |participant, puzzle: &Board| {
            let transform = secret.transform(&ParticipantId::parse("", participant).unwrap(), puzzle);
            write_board(&transform.apply(puzzle), Layout::Line)
        };
        let classic = Board::literal(
            "..3.5.1..5..1...8..9..4...6.4.2..7....5.9.3....8..6.1.7...3..9..6...8..2..2.7.5..",
        );
        assert_eq!(
            disguise("ann", &classic),
            "..3.7...17..1..4...6..9..8..9.5....2..4..81....7.6...3..5.2...72...3.6...8...4.5."
        );
        assert_eq!(
            disguise("bob", &classic),
            "3..2...1..8..9..2...9..7..4.1..8..3..2...69..5...4...74..8..5...5..1..8...7..3.6."
        );
        assert_eq!(
            disguise("ann", &Board::literal("1.3.5..5.1.32.4.6..6.2.43.5.1..1.3.5")),
            ".41..55..41.1..54..54..1.32..66..32."
        );
    }
}
