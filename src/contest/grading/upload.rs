//! Turns uploaded tests into a revision. The judge works out every answer, and refuses the jury's mistakes.

use super::{
    AnswerCheck, check_answer,
    group_indexes::GroupIndexes,
    parse::{ParsedAnswer, parse_answer},
    warnings::{TestWarning, Uniqueness, WarningFinder},
};
use crate::{
    contest::{
        AnswerKey, Content, Flaw, Group, GroupSet, Grouping, Invalid, ProblemKind, Question, Revision, Test,
        TestNumber, TestSet, TestVisibility, Verdict, check_read_options,
    },
    format::{ReadOptions, Reader, escape, read_single},
    limits::{
        MAX_BOARDS_PER_CALL, MAX_POINTS_PER_PROBLEM, MAX_TEST_INPUT_BYTES, MAX_TESTS_PER_PROBLEM,
        MAX_TEXT_ANSWER_BYTES,
    },
    sudoku::{Board, Budget, EulerFault, Solutions, euler_solutions, solve_within},
};

#[derive(Debug, Clone, Default)]
pub(crate) struct TestUpload {
    pub input: String,
    /// The jury's answer, which the judge checks against its own.
    pub answer: Option<String>,
    /// If unset, the test is hidden if any of the tests that are replaced was, and otherwise open.
    pub visibility: Option<TestVisibility>,
    pub group: String,
    pub options: ReadOptions,
}

pub(crate) struct PreparedTest {
    pub question: Question,
    pub key: AnswerKey,
    pub uniqueness: Uniqueness,
}

pub(crate) struct PreparedTests {
    pub set: TestSet,
    pub warnings: Vec<TestWarning>,
}

/// Makes the revision after `previous`, or the first one. With no `stated_groups`, groups keep their points.
pub(crate) fn prepare_tests(
    kind: ProblemKind,
    uploads: Vec<TestUpload>,
    stated_groups: &[Group],
    previous: Option<&TestSet>,
    budget: &mut Budget,
) -> Result<PreparedTests, Invalid> {
    if uploads.len() > MAX_TESTS_PER_PROBLEM {
        return Err(Invalid::past_limit("tests", format!("{MAX_TESTS_PER_PROBLEM} tests a problem")));
    }
    let had_hidden = previous.is_some_and(TestSet::has_hidden);
    let default_visibility = if had_hidden { TestVisibility::Hidden } else { TestVisibility::Open };
    let graded_uploads = uploads.iter().filter(|upload| upload.visibility != Some(TestVisibility::Sample));
    let mut groups = GroupIndexes::new(
        previous.map(|set| set.groups.clone()).unwrap_or_default(),
        graded_uploads.map(|upload| upload.group.clone()).collect(),
    );
    let mut warning_finder = WarningFinder::default();
    let mut tests = Vec::new();
    for (upload, number) in uploads.into_iter().zip((1..).map(TestNumber)) {
        check_read_options(&upload.options).map_err(|error| error.under(test_path(number)))?;
        let in_this_test = |error| name_test(error, number);
        let PreparedTest { question, key, uniqueness } =
            prepare_test(kind, &upload, budget).map_err(in_this_test)?;
        warning_finder.add(number, &question, uniqueness);
        warning_finder.add_notes_on(number, kind, &upload.input, &upload.options);
        let visibility = upload.visibility.unwrap_or(default_visibility);
        let mut test = Test {
            number,
            input: upload.input,
            visibility,
            group: None,
            options: upload.options,
            question,
            key,
        };
        if test.is_graded() {
            test.group = Some(groups.find_or_add(upload.group).map_err(in_this_test)?);
        }
        tests.push(test);
    }

    let revision = Revision(previous.map_or(1, |set| set.revision.0 + 1));
    let mut set = TestSet::new(revision, groups.into_groups(), tests);
    if set.graded().next().is_none() {
        return Err(Invalid::new("tests", "a problem needs a test that is not a sample"));
    }
    if !stated_groups.is_empty() {
        replace_group_points(&mut set, stated_groups)?;
    }
    check_group_points(&set)?;
    Ok(PreparedTests { set, warnings: warning_finder.finish(budget) })
}

/// A program finds the test by the field's path, and a person by the number in the message.
fn name_test(error: Invalid, number: TestNumber) -> Invalid {
    let message = format!("test {number}: {}", error.message);
    Invalid { message, ..error }.under(test_path(number))
}

fn test_path(number: TestNumber) -> String {
    format!("tests[{}]", number.0 - 1)
}

fn replace_group_points(set: &mut TestSet, stated: &[Group]) -> Result<(), Invalid> {
    for group in &mut set.groups {
        group.points = None;
    }
    for (position, Group { name, points }) in stated.iter().enumerate() {
        let index = set.groups.iter().position(|group| group.name == *name);
        let Some(index) = index.filter(|&index| set.groups_in_use.has(index)) else {
            return Err(Invalid::new("groups", format!("no graded test is in the group `{}`", escape(name))));
        };
        if stated[..position].iter().any(|earlier| earlier.name == *name) {
            return Err(Invalid::new("groups", format!("the group `{}` is given twice", escape(name))));
        }
        set.groups[index].points = *points;
    }
    Ok(())
}

fn check_group_points(set: &TestSet) -> Result<(), Invalid> {
    let groups = || set.groups_among(GroupSet::ALL);
    if groups().any(|group| group.points.is_some())
        && let Some(group) = groups().find(|group| group.points.is_none())
    {
        let name = escape(&group.name);
        let message = format!("the group `{name}` has no points; give them for all groups or for none");
        return Err(Invalid::new("groups", message));
    }
    if Grouping::of(set).weight(GroupSet::ALL) > MAX_POINTS_PER_PROBLEM.into() {
        return Err(Invalid::past_limit("groups", format!("{MAX_POINTS_PER_PROBLEM} points")));
    }
    Ok(())
}

/// Reads one test and answers it. An error's field is `input` or `answer`.
pub(crate) fn prepare_test(
    kind: ProblemKind,
    upload: &TestUpload,
    budget: &mut Budget,
) -> Result<PreparedTest, Invalid> {
    let question = read_question(kind, &upload.input, &upload.options)?;
    if let (ProblemKind::Text, Some(answer)) = (kind, &upload.answer) {
        return Ok(PreparedTest { question, key: text_key(answer)?, uniqueness: Uniqueness::Unique });
    }
    let jury_answer = upload.answer.clone().filter(|answer| !answer.trim().is_empty()).map(Content::Text);
    // A right solution from the jury proves the puzzle solvable, even one that is too hard for the search.
    let test = match jury_answer.as_ref().and_then(|answer| right_solution(kind, &question, answer)) {
        Some(key) => PreparedTest { question, key, uniqueness: Uniqueness::NotSearched },
        None => work_out_key(kind, question, budget)?,
    };
    if let Some(answer) = &jury_answer {
        check_jury_answer(kind, &test.question, &test.key, answer)?;
    }
    Ok(test)
}

fn text_key(answer: &str) -> Result<AnswerKey, Invalid> {
    if answer.len() > MAX_TEXT_ANSWER_BYTES {
        return Err(Invalid::past_limit("answer", format!("{MAX_TEXT_ANSWER_BYTES} bytes")));
    }
    // A byte order mark is no white space, and would make the first word wrong in every answer.
    Ok(AnswerKey::Text(answer.trim_start_matches('\u{feff}').to_owned()))
}

pub(crate) fn read_question(
    kind: ProblemKind,
    input: &str,
    options: &ReadOptions,
) -> Result<Question, Invalid> {
    let input = input.as_bytes();
    if input.len() > MAX_TEST_INPUT_BYTES {
        return Err(Invalid::past_limit("input", format!("{MAX_TEST_INPUT_BYTES} bytes")));
    }
    let found = match kind {
        ProblemKind::Solve | ProblemKind::Solved | ProblemKind::Valid => {
            read_single(input, options).map(|found| vec![found])
        }
        ProblemKind::Euler => Reader::of_text(input, options).found().take(MAX_BOARDS_PER_CALL + 1).collect(),
        ProblemKind::Text => Ok(Vec::new()),
    };
    let found = found.map_err(|error| Invalid::new("input", error).with_flaw(Flaw::UnreadableText))?;
    if found.len() > MAX_BOARDS_PER_CALL {
        return Err(Invalid::past_limit("input", format!("{MAX_BOARDS_PER_CALL} boards")));
    }
    let notation = found.first().map(|found| found.notation).unwrap_or_default();
    let boards = found.into_iter().map(|found| found.board).collect();
    Ok(Question { boards, symbols: notation.symbols, spelling: Some(notation.spelling) })
}

/// `answer` as a key, if the question is a puzzle and `answer` solves it.
fn right_solution(kind: ProblemKind, question: &Question, answer: &Content) -> Option<AnswerKey> {
    if kind != ProblemKind::Solve {
        return None;
    }
    let Ok(ParsedAnswer::Boards(boards)) = parse_answer(kind, question, answer) else { return None };
    let is_right = boards.iter().zip(&question.boards).all(|(board, puzzle)| board.solves(puzzle));
    is_right.then_some(AnswerKey::Solutions(boards))
}

fn work_out_key(kind: ProblemKind, question: Question, budget: &mut Budget) -> Result<PreparedTest, Invalid> {
    let boards = &question.boards;
    let mut uniqueness = Uniqueness::Unique;
    let key = match kind {
        ProblemKind::Solved => AnswerKey::Word(boards.iter().all(Board::is_solved)),
        ProblemKind::Valid => AnswerKey::Word(boards.iter().all(Board::is_valid)),
        ProblemKind::Text => return Err(Invalid::new("answer", "a text test needs the jury's answer")),
        ProblemKind::Solve => {
            let found: Vec<Solutions> = boards.iter().map(|puzzle| solve_within(puzzle, budget)).collect();
            if found.iter().any(|solutions| matches!(solutions, Solutions::Many(_))) {
                uniqueness = Uniqueness::Several;
            }
            AnswerKey::Solutions(found.into_iter().map(any_solution).collect::<Result<_, _>>()?)
        }
        ProblemKind::Euler => {
            let solutions = euler_solutions(boards, budget).collect::<Result<_, _>>();
            AnswerKey::Solutions(
                solutions.map_err(|error| Invalid::new("input", error).with_flaw(error.fault.into()))?,
            )
        }
    };
    Ok(PreparedTest { question, key, uniqueness })
}

fn any_solution(solutions: Solutions) -> Result<Board, Invalid> {
    let refusal = |fault: EulerFault, advice: &str| {
        Invalid::new("input", format!("the puzzle {fault}{advice}")).with_flaw(fault.into())
    };
    match solutions {
        Solutions::One(solution) | Solutions::Many(solution) => Ok(solution),
        Solutions::None => Err(refusal(EulerFault::NoSolution, "")),
        Solutions::Undecided => Err(refusal(EulerFault::Undecided, "; upload a solution with it")),
    }
}

fn check_jury_answer(
    kind: ProblemKind,
    question: &Question,
    key: &AnswerKey,
    answer: &Content,
) -> Result<(), Invalid> {
    let refuse = |flaw, why: String| Err(Invalid::new("answer", format!("the answer {why}")).with_flaw(flaw));
    let AnswerCheck { verdict, message } = check_answer(kind, question, key, answer);
    match verdict {
        Verdict::Accepted => Ok(()),
        Verdict::Malformed => refuse(Flaw::UnreadableText, format!("cannot be read: {message}")),
        _ if kind == ProblemKind::Solve => {
            refuse(Flaw::AnswerDisagrees, format!("is no solution: {message}"))
        }
        _ => {
            refuse(Flaw::AnswerDisagrees, format!("disagrees with the judge's, which is {}", key.text(kind)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::warnings::Concern, *};

    const SOLUTION: &str = "1234341221434321";
    const PROPER_PUZZLE: &str = ".2343.1221.3432.";
    const EMPTY_PUZZLE: &str = "................";

    fn unanswered(puzzle: &str) -> TestUpload {
        TestUpload { input: puzzle.to_owned(), ..TestUpload::default() }
    }

    fn answered(puzzle: &str) -> TestUpload {
        TestUpload { answer: Some(SOLUTION.to_owned()), ..unanswered(puzzle) }
    }

    fn warnings(uploads: Vec<TestUpload>, budget: &mut Budget) -> Vec<TestWarning> {
        prepare_tests(ProblemKind::Solve, uploads, &[], None, budget).unwrap().warnings
    }

    #[test]
    fn a_puzzle_is_searched_once_with_or_without_its_answer() {
        let mut after_one_search = Budget::default();
        prepare_test(ProblemKind::Solve, &unanswered(EMPTY_PUZZLE), &mut after_one_search).unwrap();
        for upload in [unanswered(EMPTY_PUZZLE), answered(EMPTY_PUZZLE)] {
            let mut budget = Budget::default();
            let expected = TestWarning { test: TestNumber(1), concern: Concern::SeveralSolutions };
            assert_eq!(warnings(vec![upload], &mut budget), [expected]);
            assert_eq!(budget, after_one_search);
        }
    }

    #[test]
    fn a_warning_takes_no_steps_that_a_key_needs() {
        let budget_of = |steps| Budget::default().with_total(steps);
        let is_enough = |&steps: &u64| {
            prepare_test(ProblemKind::Solve, &unanswered(PROPER_PUZZLE), &mut budget_of(steps)).is_ok()
        };
        let steps_for_the_key = (0..10_000).find(is_enough).unwrap();
        let uploads = vec![answered(EMPTY_PUZZLE), unanswered(PROPER_PUZZLE)];
        let expected = TestWarning { test: TestNumber(1), concern: Concern::UniquenessUnsettled };
        assert_eq!(warnings(uploads, &mut budget_of(steps_for_the_key)), [expected]);
    }
}
