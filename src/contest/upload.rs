//! Turns uploaded tests into a revision, working out every answer and refusing the jury's mistakes.

use super::{
    Content, Flaw, Group, Invalid, Key, ProblemKind, Question, Revision, Test, TestNumber, TestSet,
    TestVisibility, Verdict,
    answer::{Reply, read_reply},
    check_answer, checked_text,
};
use crate::{
    format::{ReadOptions, Reader, escape, read_single},
    limits::{
        MAX_BOARDS_PER_CALL, MAX_GROUPS_PER_PROBLEM, MAX_ID_BYTES, MAX_POINTS_PER_PROBLEM,
        MAX_TEST_INPUT_BYTES, MAX_TESTS_PER_PROBLEM,
    },
    sudoku::{Budget, EulerFault, Solutions, euler_solutions, solve_within},
};

#[derive(Debug, Clone, Default)]
pub(crate) struct TestUpload {
    pub input: String,
    /// The jury's answer, to be checked.
    pub answer: Option<String>,
    /// If unset: hidden where the tests that it replaces had a hidden one, and otherwise open.
    pub visibility: Option<TestVisibility>,
    pub group: String,
    pub options: ReadOptions,
}

/// The revision after `previous`, or the first.
pub(crate) fn prepare_tests(
    kind: ProblemKind,
    uploads: Vec<TestUpload>,
    stated_groups: &[Group],
    previous: Option<&TestSet>,
    budget: &mut Budget,
) -> Result<TestSet, Invalid> {
    if uploads.len() > MAX_TESTS_PER_PROBLEM {
        return Err(Invalid::past_limit("tests", format!("{MAX_TESTS_PER_PROBLEM} tests a problem")));
    }
    let mut groups = previous.map_or_else(Vec::new, |set| set.groups.clone());
    if !stated_groups.is_empty() {
        groups.iter_mut().for_each(|group| group.points = None);
    }
    let had_hidden = previous.is_some_and(|set| set.hidden().next().is_some());
    let unstated = if had_hidden { TestVisibility::Hidden } else { TestVisibility::Open };
    let mut tests = Vec::new();
    for (upload, number) in uploads.into_iter().zip(1..) {
        let named = |error: Invalid| {
            Invalid { problem: format!("test {number}: {}", error.problem), ..error }
                .under(format!("tests[{}]", number - 1))
        };
        let (question, key) = prepare_test(kind, &upload, budget).map_err(named)?;
        let TestUpload { input, visibility, group, options, .. } = upload;
        let visibility = visibility.unwrap_or(unstated);
        let group = (visibility != TestVisibility::Sample).then(|| group_index(&mut groups, group));
        let group = group.transpose().map_err(named)?;
        tests.push(Test { number: TestNumber(number), input, visibility, group, options, question, key });
    }
    let mut set = TestSet::new(Revision(previous.map_or(1, |set| set.revision.0 + 1)), groups, tests);
    if set.graded().next().is_none() {
        return Err(Invalid::new("tests", "a problem needs a test that is not a sample"));
    }
    state_points(&mut set, stated_groups).map_err(|problem| Invalid::new("groups", problem))?;
    if set.weight(set.in_use) > MAX_POINTS_PER_PROBLEM.into() {
        return Err(Invalid::past_limit("groups", format!("{MAX_POINTS_PER_PROBLEM} points")));
    }
    Ok(set)
}

fn group_index(groups: &mut Vec<Group>, name: String) -> Result<u8, Invalid> {
    let index = groups.iter().position(|group| group.name == name).unwrap_or(groups.len());
    if index == MAX_GROUPS_PER_PROBLEM {
        return Err(Invalid::past_limit("group", format!("{MAX_GROUPS_PER_PROBLEM} groups a problem")));
    }
    if index == groups.len() {
        groups.push(Group { name: checked_text("group", name, MAX_ID_BYTES)?, points: None });
    }
    Ok(index as u8)
}

fn state_points(set: &mut TestSet, stated: &[Group]) -> Result<(), String> {
    for (nth, Group { name, points }) in stated.iter().enumerate() {
        let index = set
            .groups
            .iter()
            .position(|group| group.name == *name)
            .filter(|index| set.in_use.0 >> index & 1 == 1);
        let index = index.ok_or_else(|| format!("no graded test is in the group `{}`", escape(name)))?;
        if stated[..nth].iter().any(|earlier| earlier.name == *name) {
            return Err(format!("the group `{}` is given twice", escape(name)));
        }
        set.groups[index].points = *points;
    }
    let in_use = || set.groups_among(set.in_use);
    match in_use().find(|group| group.points.is_none()) {
        Some(group) if in_use().any(|group| group.points.is_some()) => Err(format!(
            "the group `{}` has no points; give them for all groups or for none",
            escape(&group.name)
        )),
        _ => Ok(()),
    }
}

/// Reads one test and answers it. An error's field is `input` or `answer`.
pub(crate) fn prepare_test(
    kind: ProblemKind,
    upload: &TestUpload,
    budget: &mut Budget,
) -> Result<(Question, Key), Invalid> {
    let question = read_question(kind, upload)?;
    let answer = upload.answer.clone().filter(|answer| !answer.trim().is_empty()).map(Content::Text);
    let jury_solution = answer.as_ref().filter(|_| kind == ProblemKind::Solve).and_then(|answer| {
        match read_reply(kind, &question, answer) {
            Ok(Reply::Boards(boards)) if boards.iter().zip(&question.boards).all(|(a, b)| a.solves(b)) => {
                Some(Key::Solutions(boards))
            }
            _ => None,
        }
    });
    // A solution that checks out proves the puzzle solvable, even where the search could not.
    let key = jury_solution.map_or_else(|| work_out(kind, &question, budget), Ok)?;
    let (flaw, problem) = match answer.map(|answer| check_answer(kind, &question, &key, &answer)) {
        None | Some((Verdict::Accepted, _)) => return Ok((question, key)),
        Some((Verdict::Malformed, why)) => (Flaw::UnreadableText, format!("cannot be read: {why}")),
        Some((_, why)) if kind == ProblemKind::Solve => {
            (Flaw::AnswerDisagrees, format!("is no solution: {why}"))
        }
        Some(_) => {
            (Flaw::AnswerDisagrees, format!("disagrees with the judge's, which is {}", key.text(kind)))
        }
    };
    Err(Invalid::new("answer", format!("the answer {problem}")).of(flaw))
}

fn read_question(kind: ProblemKind, upload: &TestUpload) -> Result<Question, Invalid> {
    let input = upload.input.as_bytes();
    if input.len() > MAX_TEST_INPUT_BYTES {
        return Err(Invalid::past_limit("input", format!("{MAX_TEST_INPUT_BYTES} bytes")));
    }
    let found = match kind {
        ProblemKind::Euler => {
            Reader::new(input, upload.options.clone()).found().take(MAX_BOARDS_PER_CALL + 1).collect()
        }
        _ => read_single(input, &upload.options).map(|found| vec![found]),
    };
    let found = found.map_err(|error| Invalid::new("input", error).of(Flaw::UnreadableText))?;
    if found.len() > MAX_BOARDS_PER_CALL {
        return Err(Invalid::past_limit("input", format!("{MAX_BOARDS_PER_CALL} boards")));
    }
    let symbols = found.first().map(|found| found.symbols).unwrap_or_default();
    Ok(Question { boards: found.into_iter().map(|found| found.board).collect(), symbols })
}

fn work_out(kind: ProblemKind, question: &Question, budget: &mut Budget) -> Result<Key, Invalid> {
    let refuse = |fault: EulerFault, advice| {
        Err(Invalid::new("input", format!("the puzzle {fault}{advice}")).of(fault.into()))
    };
    let boards = question.boards.iter();
    let solutions = match kind {
        ProblemKind::Solved => return Ok(Key::Word(boards.clone().all(|board| board.is_solved()))),
        ProblemKind::Valid => return Ok(Key::Word(boards.clone().all(|board| board.is_valid()))),
        ProblemKind::Euler => euler_solutions(&question.boards, budget)
            .collect::<Result<_, _>>()
            .map_err(|error| Invalid::new("input", error).of(error.fault.into())),
        ProblemKind::Solve => boards
            .map(|board| match solve_within(board, budget) {
                Solutions::One(solution) | Solutions::Many(solution) => Ok(solution),
                Solutions::None => refuse(EulerFault::NoSolution, ""),
                Solutions::Undecided => refuse(EulerFault::Undecided, "; upload a solution with it"),
            })
            .collect(),
    };
    solutions.map(Key::Solutions)
}
