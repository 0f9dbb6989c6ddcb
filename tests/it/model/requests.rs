//! Writes the steps' boards, answers and runs as the API takes them.

use super::{
    boards::{Board, Puzzle},
    oracle::{Problem, Scope},
    steps::{Answer, Attempt, Behaviour, Choices, Resources, Revision, Run, Sender, Setting, Work},
};
use crate::support::{self, at, v1};

/// Copies the second cell into the first.
fn with_conflict(cells: &str) -> String {
    format!("{}{}", &cells[1..2], &cells[1..])
}

/// In the problem `valid`, the other boards are given a conflict.
fn is_valid(board: Board) -> bool {
    board.is_multiple_of(2)
}

fn spaced_rows(cells: &str) -> String {
    let mut text = String::new();
    for (cell, value) in cells.char_indices() {
        text.push(value);
        text.push(if cell % 4 == 3 { '\n' } else { ' ' });
    }
    text
}

pub fn tests(problem: &str, revision: &Revision) -> Vec<v1::Test> {
    let mut tests = Vec::new();
    for test in &revision.tests {
        let mut input = test.puzzle.givens();
        if problem == "valid" && !is_valid(test.puzzle.board) {
            input = with_conflict(&input);
        }
        if test.spaced {
            input = spaced_rows(&input);
        }
        tests.push(v1::Test { input, group: test.group.into(), ..Default::default() });
    }
    tests
}

pub fn replace_tests(problem: &str, old: &Revision, new: &Revision) -> v1::ReplaceTestsRequest {
    let mut groups = Vec::new();
    // Groups that are left out keep the points that they had.
    if new.groups != old.groups {
        for (&name, &points) in &new.groups {
            groups.push(v1::Group { name: name.into(), points, ..Default::default() });
        }
    }
    v1::ReplaceTestsRequest {
        contest_id: "c".into(),
        problem_id: problem.into(),
        tests: tests(problem, new),
        groups,
    }
}

pub fn update_problem(id: &str, setting: Setting) -> v1::UpdateProblemRequest {
    let mut problem = v1::Problem { id: id.into(), ..Default::default() };
    let field = match setting {
        Setting::Points(points) => {
            problem.points = points;
            "points"
        }
        Setting::MaxTries(cap) => {
            problem.max_tries = cap;
            "max_tries"
        }
        Setting::TimeLimitMs(limit) => {
            problem.time_limit_ms = Some(limit);
            "time_limit_ms"
        }
        Setting::MemoryLimitMb(limit) => {
            problem.memory_limit_mb = Some(limit);
            "memory_limit_mb"
        }
        Setting::Feedback(feedback) => {
            problem.feedback = feedback.into();
            "feedback"
        }
    };
    v1::UpdateProblemRequest {
        graded_visibility: v1::TestVisibility::Unspecified.into(),
        contest_id: "c".into(),
        problem: Some(problem),
        update_mask: support::mask(&[field]),
    }
}

pub fn rejudge(scope: Scope, choices: Choices) -> v1::RejudgeRequest {
    let mut request = v1::RejudgeRequest {
        unanswered: choices.unanswered.unwrap_or_default().into(),
        corrected_only: choices.corrected_only,
        ..Default::default()
    };
    match scope {
        Scope::AllProblems => {}
        Scope::Problem(id) => request.problem_id = id.into(),
        Scope::Overridden(id) => request.overridden_submission_id = id,
    }
    request
}

pub fn submit(attempt: &Attempt, problem: &Problem) -> v1::SubmitRequest {
    let mut request = support::submission(attempt.problem, &[]);
    if let Sender::Runner { backdated_to } = attempt.sender {
        request.participant_id = attempt.contestant.into();
        request.submit_time = backdated_to.and_then(at);
    }
    for (number, test) in (1..).zip(&problem.revision().tests) {
        let written = |answer| support::answer(number, &answer_text(attempt.problem, test.puzzle, answer));
        match &attempt.work {
            Work::Typed(answers) => {
                if let Some(&answer) = answers.get(&test.puzzle.board) {
                    request.answers.push(written(answer));
                }
            }
            Work::Runs(runs) => {
                if let Some(&run) = runs.get(&test.puzzle.board) {
                    let report = run_report(run, problem.limits);
                    request.answers.push(v1::Answer { run: Some(report), ..written(run.output) });
                }
            }
            Work::CompileError => request.compile_error = Some("no main".into()),
        }
    }
    request
}

fn answer_text(problem: &str, puzzle: Puzzle, answer: Answer) -> String {
    let solution = puzzle.solution();
    match answer {
        Answer::Right if problem == "valid" => is_valid(puzzle.board).to_string(),
        Answer::Wrong if problem == "valid" => (!is_valid(puzzle.board)).to_string(),
        Answer::Right => solution,
        Answer::SolvesOtherEdition => puzzle.other_edition().solution(),
        Answer::Wrong => with_conflict(&solution),
        Answer::Incomplete => format!(".{}", &solution[1..]),
        Answer::Unreadable => "garbage".into(),
    }
}

fn run_report(run: Run, limits: Resources) -> v1::RunReport {
    let usage = run.behaviour.usage(limits);
    let exit_status = match run.behaviour {
        Behaviour::KilledForTime | Behaviour::KilledForMemory => 137,
        Behaviour::Crashed => 1,
        _ => 0,
    };
    v1::RunReport { time_ms: usage.time_ms, memory_bytes: u64::from(usage.memory_mb) << 20, exit_status }
}
