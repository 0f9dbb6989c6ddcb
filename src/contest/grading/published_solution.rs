//! Finds the one right answer to a puzzle whose words or drawings may hold rules that the judge does not know.

use sha2::{Digest, Sha256};

use super::parse::{ParsedAnswer, parse_answer};
use crate::{
    contest::{Content, Flaw, Invalid, ParsedInput, ProblemKind, UnknownRules},
    format::published::Document,
    sudoku::{Basis, Board, EulerFault, NoGrounds, SearchResult, SettersSolution},
};

/// Returns the setter's solution, the jury's, or the only one that the known rules leave. Unless the known rules are
/// shown to be enough, notes in `parsed` that no other board is right.
pub(super) fn published_solution(
    document: &Document,
    found: &SearchResult,
    parsed: &mut ParsedInput,
) -> Result<Board, Invalid> {
    document.puzzle.check_grounds(found).map_err(|why| {
        let flaw = match why {
            NoGrounds::SeveralSolutions => Flaw::SeveralSolutions,
            NoGrounds::NoSolution => Flaw::NoSolution,
            NoGrounds::Undecided | NoGrounds::NoRowsOrColumns => Flaw::Undecided,
        };
        Invalid::new("input", why).with_flaw(flaw)
    })?;
    if !matches!(found, SearchResult::One(_)) {
        parsed.unknown_rules = Some(UnknownRules {
            digest: Sha256::digest(document.words_and_artwork()).into(),
            gaps: document.gaps,
        });
    }
    found.board().cloned().ok_or_else(|| {
        Invalid::new("input", "the puzzle has no solution by its known rules")
            .with_flaw(EulerFault::NoSolution.into())
    })
}

/// Makes the jury's `answer` the setter's solution of `document`.
pub(super) fn take_jury_solution(
    document: &mut Document,
    parsed: &mut ParsedInput,
    answer: &Content,
) -> Result<(), Invalid> {
    let refusal = |flaw, why: String| Invalid::new("answer", format!("the answer {why}")).with_flaw(flaw);
    let board = match parse_answer(ProblemKind::Solve, parsed, answer) {
        Ok(ParsedAnswer::Boards(mut boards)) if !boards.is_empty() => boards.swap_remove(0),
        Ok(_) => return Err(refusal(Flaw::UnreadableText, "is no board".to_owned())),
        Err(why) => return Err(refusal(Flaw::UnreadableText, format!("cannot be read: {why}"))),
    };
    document
        .give_way_to(&board)
        .and_then(|()| document.check_solution(&board))
        .map_err(|why| refusal(Flaw::AnswerDisagrees, format!("is no solution: {why}")))?;
    if document.solution.as_ref().is_some_and(|own| *own != board) {
        return Err(refusal(
            Flaw::AnswerDisagrees,
            "is not the solution in the puzzle's own file".to_owned(),
        ));
    }
    let basis = Basis::Solution(SettersSolution { board, gaps: document.gaps });
    document.puzzle = document.puzzle.clone().with_basis(basis);
    parsed.constraints = document.puzzle.constraints().clone();
    Ok(())
}
