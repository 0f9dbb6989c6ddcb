//! Personal puzzles: each contestant's own disguise of a problem's tests.
//!
//! Only the secret is stored, so the algorithm here is part of the database format:
//!
//! - The seed is SHA-256(secret, participant id, a zero byte, the puzzle's cells as first uploaded).
//! - Random number `n` is the first 8 bytes of SHA-256(seed, `n` as 8 bytes), modulo its bound.
//! - Numbers are little-endian.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use crate::{
    contest::{ExpectedAnswer, ParsedInput, ParticipantId, PersonalSecret, Problem, Test},
    format::ReadOptions,
    sudoku::{Board, Constraint, Constraints, Transform},
};

/// The disguise depends on the puzzle and not on the test's number, so renumbering the tests changes nobody's copy.
/// `puzzle` is from before any correction, so a correction changes only the corrected cells.
pub(super) fn disguise_for(secret: PersonalSecret, contestant: &ParticipantId, puzzle: &Board) -> Transform {
    let seed = Sha256::new()
        .chain_update(secret.0)
        .chain_update(contestant.as_bytes())
        .chain_update([0])
        .chain_update(puzzle.cells())
        .finalize();
    let mut numbers_drawn = 0_u64;
    Transform::draw(puzzle.shape(), &mut |bound| {
        let digest = Sha256::new().chain_update(seed).chain_update(numbers_drawn.to_le_bytes()).finalize();
        numbers_drawn += 1;
        let first_bytes = u64::from_le_bytes(std::array::from_fn(|index| digest[index]));
        (first_bytes % bound as u64) as usize
    })
}

/// Returns `test` as this contestant is graded on it. Samples are the same for everybody.
///
/// A personal puzzle comes with no `input`, which takes long to write and which grading does not need.
/// [`PersonalInputs`](super::PersonalInputs) writes it.
pub(crate) fn test_for<'a>(problem: &Problem, test: &'a Test, contestant: &ParticipantId) -> Cow<'a, Test> {
    test_in_disguise_of(problem, test, test, contestant).unwrap_or(Cow::Borrowed(test))
}

/// Like [`test_for`], with the disguise that the contestant has for `served`. Returns `None` if that does not fit `test`.
pub(super) fn test_in_disguise_of<'a>(
    problem: &Problem,
    test: &'a Test,
    served: &Test,
    contestant: &ParticipantId,
) -> Option<Cow<'a, Test>> {
    let Some(secret) = problem.secret.filter(|_| test.is_graded()) else { return Some(Cow::Borrowed(test)) };
    let puzzle = test.parsed.boards.first()?;
    let served_puzzle = served.first_givens().filter(|served| served.shape() == puzzle.shape())?;
    let disguise = disguise_for(secret, contestant, served_puzzle);
    Some(Cow::Owned(Test {
        input: String::new(),
        options: ReadOptions::default(),
        parsed: ParsedInput {
            marked_lines: test.parsed.marked_lines.after(&disguise),
            ..personal_input_of(&test.parsed, disguise.apply(puzzle))
        },
        expected: ExpectedAnswer::Solutions(vec![disguise.apply(test.expected.solution()?)]),
        earlier_forms: Vec::new(),
        files: None,
        ..*test
    }))
}

/// Returns the parsed input for `puzzle` in place of `original`, in the symbols that the contestant is shown.
pub(super) fn personal_input_of(original: &ParsedInput, puzzle: Board) -> ParsedInput {
    let symbols = original.notation().symbols;
    ParsedInput {
        boards: vec![puzzle],
        constraints: Constraints::default(),
        symbols,
        spelling: original.spelling,
        marked_lines: original.marked_lines.clone(),
        unknown_rules: None,
    }
}

/// A disguise moves rows and columns and renames the values, and no rule of a variant survives all that.
pub(crate) fn check_can_be_disguised(parsed: &ParsedInput) -> Result<(), String> {
    let Some(variant) = parsed.variant() else { return Ok(()) };
    let otherwise = if parsed.unknown_rules.is_some() { "its words and drawings" } else { "its regions" };
    let rule = variant.constraints().first().map_or(otherwise.to_owned(), Constraint::name);
    Err(format!("a variant cannot be personal, since the disguise would break {rule}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Layout, write_board};

    #[test]
    fn the_disguise_never_changes() {
        let secret = PersonalSecret(std::array::from_fn(|nth| nth as u8));
        let disguise = |participant, puzzle: &Board| {
            let transform = disguise_for(secret, &ParticipantId::parse("", participant).unwrap(), puzzle);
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
