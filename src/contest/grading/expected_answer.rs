//! Works out the answer to one uploaded test, and refuses the jury's mistakes.

use super::{
    compare::{AnswerCheck, check_answer},
    parse::{ParsedAnswer, parse_answer},
    published_solution::{published_solution, take_jury_solution},
    served_input::served_file,
    test_input::{TestInput, read_input},
};
use crate::{
    contest::{
        Content, ExpectedAnswer, Flaw, Invalid, MarkedLines, ParsedInput, ProblemKind, TestFiles,
        TestVisibility, Verdict,
    },
    format::ReadOptions,
    limits::{MAX_SOLVER_STEPS_PER_GRADED_PUZZLE, MAX_TEST_INPUT_BYTES, MAX_TEXT_ANSWER_BYTES},
    sudoku::{Basis, Board, Budget, EulerFault, Gaps, Puzzle, SearchResult, euler_solutions, search},
};

/// A placeholder: a solution is checked against the rules, so the check needs no expected answer.
const NO_EXPECTED_ANSWER: &ExpectedAnswer = &ExpectedAnswer::Solutions(Vec::new());

#[derive(Debug, Clone, Default)]
pub(crate) struct TestUpload {
    /// The name of the input's file, if it has one.
    pub name: String,
    pub input: String,
    /// The jury's answer, which the judge checks against its own.
    pub answer: Option<String>,
    /// If unset, the problem decides.
    pub visibility: Option<TestVisibility>,
    pub group: String,
    pub options: ReadOptions,
    pub marked_lines: MarkedLines,
    /// Set for a large text test, whose `input` and `answer` are only the start of each.
    pub files: Option<TestFiles>,
    /// Set if the uploader has proved that the known rules allow no other solution. This saves a second search.
    pub only_solution: Option<Board>,
}

impl TestUpload {
    fn jury_answer(&self) -> Option<Content> {
        self.answer.clone().filter(|answer| !answer.trim().is_empty()).map(Content::Text)
    }

    /// Returns the uploader's result, if there is one and it solves `puzzle`. A setter's solution may have gaps or repeats,
    /// so matching that is not enough.
    fn proven_result(&self, puzzle: &Puzzle) -> Option<SearchResult> {
        let board = self.only_solution.as_ref()?;
        let keeps_known_rules = board.solves(puzzle.givens()) && puzzle.violations(board).is_empty();
        (keeps_known_rules && puzzle.is_solved_by(board)).then(|| SearchResult::One(board.clone()))
    }
}

/// Reads a test. If the puzzle may have rules that the judge does not know, the jury's answer becomes its solution.
pub(super) fn read_upload(kind: ProblemKind, upload: &TestUpload) -> Result<TestInput, Invalid> {
    let mut input = read_input(kind, &upload.input, &upload.options)?;
    if let Some(document) =
        input.document.as_mut().filter(|document| *document.puzzle.basis() != Basis::Rules)
        && let Some(answer) = upload.jury_answer()
    {
        take_jury_solution(document, &mut input.parsed, &answer)?;
    }
    Ok(input)
}

/// What is known of a test's number of solutions, once its expected answer has been worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Uniqueness {
    /// The test has one right answer.
    Unique,
    Several,
    /// The search found a solution, and then reached its limit.
    Unsettled,
    /// The expected answer is the jury's solution, so the puzzle has not been searched.
    NotSearched,
}

pub(crate) struct PreparedTest {
    pub parsed: ParsedInput,
    pub expected: ExpectedAnswer,
    pub(super) uniqueness: Uniqueness,
    /// The text to serve in place of a setter's file or link, which may hold the solution.
    pub(super) served_input: Option<String>,
    /// A warning about the parts of the input that are not judged.
    pub(super) passed_over: Option<String>,
}

struct Answered {
    expected: ExpectedAnswer,
    uniqueness: Uniqueness,
}

/// Reads one test and answers it. An error's field is `input`, `answer` or `marked_lines`.
pub(crate) fn prepare_test(
    kind: ProblemKind,
    upload: &TestUpload,
    budget: &mut Budget,
) -> Result<PreparedTest, Invalid> {
    let TestInput { mut parsed, document } = read_upload(kind, upload)?;
    let Answered { expected, mut uniqueness } = match &document {
        Some(document) if *document.puzzle.basis() != Basis::Rules => {
            let puzzle = &document.puzzle;
            let found = upload.proven_result(puzzle).unwrap_or_else(|| search(puzzle, budget));
            let solution = published_solution(document, &found, &mut parsed)?;
            Answered { expected: ExpectedAnswer::Solutions(vec![solution]), uniqueness: Uniqueness::Unique }
        }
        _ => {
            let own_solution = document.as_ref().and_then(|document| document.solution.as_ref());
            work_out_answer(kind, &parsed, upload, own_solution, budget)?
        }
    };
    if !upload.marked_lines.is_empty() {
        check_can_have_key(kind, &parsed, &upload.marked_lines, uniqueness, budget)?;
        parsed.marked_lines = upload.marked_lines.clone();
        uniqueness = Uniqueness::Unique;
    }
    let served_input = document.as_ref().map(served_file);
    if served_input.as_ref().is_some_and(|served| served.len() > MAX_TEST_INPUT_BYTES) {
        return Err(Invalid::past_limit(
            "input",
            format!("{MAX_TEST_INPUT_BYTES} bytes, once it is unpacked"),
        ));
    }
    let passed_over = document.and_then(|document| document.warning());
    Ok(PreparedTest { parsed, expected, uniqueness, served_input, passed_over })
}

/// An answer key is compared with the judge's own solution, so the puzzle must have no other.
fn check_can_have_key(
    kind: ProblemKind,
    parsed: &ParsedInput,
    lines: &MarkedLines,
    known: Uniqueness,
    budget: &mut Budget,
) -> Result<(), Invalid> {
    let refuse = |flaw, why: &str| Err(Invalid::new("marked_lines", why).with_flaw(flaw));
    let Some(puzzle) = parsed.puzzle().filter(|_| kind == ProblemKind::Solve) else {
        return refuse(Flaw::Other, "only a problem of the kind `solve` has an answer key");
    };
    if parsed.unknown_rules.is_some_and(|rules| rules.gaps != Gaps::None) {
        return refuse(Flaw::Other, "the solution has empty cells, and an answer key needs it to be full");
    }
    lines.check_fits(puzzle.givens())?;
    let uniqueness = match (known == Uniqueness::NotSearched).then(|| search(&puzzle, budget)) {
        None => known,
        Some(SearchResult::One(_)) => Uniqueness::Unique,
        Some(SearchResult::Many(_)) => Uniqueness::Several,
        Some(SearchResult::AtLeastOne(_) | SearchResult::Undecided | SearchResult::None) => {
            Uniqueness::Unsettled
        }
    };
    match uniqueness {
        Uniqueness::Unique => Ok(()),
        Uniqueness::Several => refuse(
            Flaw::SeveralSolutions,
            "the puzzle has several solutions, and an answer key needs it to have one",
        ),
        Uniqueness::Unsettled | Uniqueness::NotSearched => refuse(
            Flaw::Undecided,
            "the search could not show that the puzzle has one solution, as an answer key needs",
        ),
    }
}

/// Judges an output on a test that belongs to no problem. An error means that the test is at fault.
pub(crate) fn check_output(
    kind: ProblemKind,
    upload: &TestUpload,
    output: &Content,
) -> Result<AnswerCheck, Invalid> {
    let TestInput { parsed, document } = read_input(kind, &upload.input, &upload.options)?;
    let basis = document.as_ref().map_or(&Basis::Rules, |document| document.puzzle.basis());
    if kind != ProblemKind::Solve || *basis != Basis::Rules {
        // Where there is a solution, a search could not change the verdict.
        let has_solution =
            basis.solution().is_some() || (basis.lacks_solution() && upload.jury_answer().is_some());
        let mut budget = if has_solution { Budget::per_puzzle(0) } else { Budget::default() };
        let PreparedTest { parsed, expected, .. } = prepare_test(kind, upload, &mut budget)?;
        return Ok(check_answer(kind, &parsed, &expected, output));
    }
    let check = check_answer(kind, &parsed, NO_EXPECTED_ANSWER, output);
    // The search only looks for a fault of the puzzle, and a right answer shows that there is none.
    let steps = if check.verdict == Verdict::Accepted { 0 } else { MAX_SOLVER_STEPS_PER_GRADED_PUZZLE };
    match prepare_test(kind, upload, &mut Budget::per_puzzle(steps)) {
        Err(fault) if fault.flaw != EulerFault::Undecided.into() => Err(fault),
        _ => Ok(check),
    }
}

fn work_out_answer(
    kind: ProblemKind,
    parsed: &ParsedInput,
    upload: &TestUpload,
    own_solution: Option<&Board>,
    budget: &mut Budget,
) -> Result<Answered, Invalid> {
    let boards = &parsed.boards;
    let jury_answer = upload.jury_answer();
    let expected = match kind {
        ProblemKind::Solve => return answer_puzzle(parsed, upload, own_solution, budget),
        ProblemKind::Text => {
            let missing = || Invalid::new("answer", "a text test needs the jury's answer");
            let answer = upload.answer.as_deref().or(upload.files.as_ref().map(|_| ""));
            let expected = expected_text(answer.ok_or_else(missing)?)?;
            return Ok(Answered { expected, uniqueness: Uniqueness::Unique });
        }
        ProblemKind::Solved => ExpectedAnswer::Word(boards.iter().all(Board::is_solved)),
        ProblemKind::Valid => ExpectedAnswer::Word(boards.iter().all(Board::is_valid)),
        ProblemKind::Euler => {
            let solutions = euler_solutions(boards, budget).collect::<Result<_, _>>();
            ExpectedAnswer::Solutions(
                solutions.map_err(|error| Invalid::new("input", error).with_flaw(error.fault.into()))?,
            )
        }
    };
    if let Some(answer) = &jury_answer {
        check_jury_answer(kind, parsed, &expected, answer)?;
    }
    Ok(Answered { expected, uniqueness: Uniqueness::Unique })
}

fn expected_text(answer: &str) -> Result<ExpectedAnswer, Invalid> {
    if answer.len() > MAX_TEXT_ANSWER_BYTES {
        return Err(Invalid::past_limit("answer", format!("{MAX_TEXT_ANSWER_BYTES} bytes")));
    }
    // A byte order mark is no white space, and would make the first word wrong in every answer.
    Ok(ExpectedAnswer::Text(answer.trim_start_matches('\u{feff}').to_owned()))
}

/// A right solution from the jury proves the puzzle solvable, even one that is too hard for the search.
fn answer_puzzle(
    parsed: &ParsedInput,
    upload: &TestUpload,
    own_solution: Option<&Board>,
    budget: &mut Budget,
) -> Result<Answered, Invalid> {
    let refusal = |fault: EulerFault, advice: &str| {
        Invalid::new("input", format!("the puzzle {fault}{advice}")).with_flaw(fault.into())
    };
    let solve =
        |budget: &mut Budget| parsed.puzzle().map_or(SearchResult::None, |puzzle| search(&puzzle, budget));
    let answered = |solution, uniqueness| {
        Ok(Answered { expected: ExpectedAnswer::Solutions(vec![solution]), uniqueness })
    };
    let proven = parsed.puzzle().and_then(|puzzle| upload.proven_result(&puzzle));
    match stated_solution(parsed, upload.jury_answer().as_ref(), own_solution) {
        Ok(Some(solution)) if proven.as_ref().and_then(SearchResult::board) == Some(&solution) => {
            answered(solution, Uniqueness::Unique)
        }
        Ok(Some(solution)) => answered(solution, Uniqueness::NotSearched),
        Ok(None) => match proven.unwrap_or_else(|| solve(budget)) {
            SearchResult::One(solution) => answered(solution, Uniqueness::Unique),
            SearchResult::Many(solution) => answered(solution, Uniqueness::Several),
            SearchResult::AtLeastOne(solution) => answered(solution, Uniqueness::Unsettled),
            SearchResult::None => Err(refusal(EulerFault::NoSolution, "")),
            SearchResult::Undecided => Err(refusal(EulerFault::Undecided, "; upload a solution with it")),
        },
        // For a variant the broken rule is the better hint, since it shows which clue is mistyped.
        Err(_) if parsed.variant().is_none() && solve(budget) == SearchResult::None => {
            Err(refusal(EulerFault::NoSolution, ""))
        }
        Err(fault) => Err(fault),
    }
}

/// Both the jury's answer and the solution within the puzzle's file have to be right.
fn stated_solution(
    parsed: &ParsedInput,
    jury_answer: Option<&Content>,
    own: Option<&Board>,
) -> Result<Option<Board>, Invalid> {
    let kind = ProblemKind::Solve;
    if let Some(own) = own {
        let cells = Content::Cells(own.cells().iter().map(|&value| value.into()).collect());
        let AnswerCheck { verdict, message } = check_answer(kind, parsed, NO_EXPECTED_ANSWER, &cells);
        if verdict != Verdict::Accepted {
            let message = format!("the puzzle's own `solution` does not solve it: {message}");
            return Err(Invalid::new("input", message).with_flaw(Flaw::AnswerDisagrees));
        }
    }
    let Some(answer) = jury_answer else { return Ok(own.cloned()) };
    check_jury_answer(kind, parsed, NO_EXPECTED_ANSWER, answer)?;
    Ok(match parse_answer(kind, parsed, answer) {
        Ok(ParsedAnswer::Boards(mut boards)) => boards.pop(),
        _ => None,
    })
}

fn check_jury_answer(
    kind: ProblemKind,
    parsed: &ParsedInput,
    expected: &ExpectedAnswer,
    answer: &Content,
) -> Result<(), Invalid> {
    let refuse = |flaw, why: String| Err(Invalid::new("answer", format!("the answer {why}")).with_flaw(flaw));
    let AnswerCheck { verdict, message } = check_answer(kind, parsed, expected, answer);
    match verdict {
        Verdict::Accepted => Ok(()),
        Verdict::Malformed => refuse(Flaw::UnreadableText, format!("cannot be read: {message}")),
        _ if kind == ProblemKind::Solve => {
            refuse(Flaw::AnswerDisagrees, format!("is no solution: {message}"))
        }
        _ => refuse(
            Flaw::AnswerDisagrees,
            format!("disagrees with the judge's, which is {}", expected.text(kind)),
        ),
    }
}
