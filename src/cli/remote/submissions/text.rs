//! Writes submissions as text.

use super::program_text::{describe_outputs, describe_source};
use crate::cli::terminal::words::describe_usage;
use crate::{
    cli::terminal::{
        output::{escape_controls, table},
        times::local_text,
        words::{test_label, verdict_text},
    },
    format::{ReadOptions, Symbols, decode_text, draw_marked, read_single, write_drawing},
    sudoku::Position,
    wire::{
        OnWire,
        v1::{self, answer::Content},
    },
};

const MAX_LINES_SHOWN_PER_ANSWER: usize = 30;
/// An answer may leave out its test's number when the problem has only one graded test.
const NO_TEST_NUMBER: u32 = 0;

pub(super) fn listing(reply: v1::ListSubmissionsResponse) -> String {
    let rows = reply.submissions.iter().map(submission_row);
    let mut text = table(["id", "time", "participant", "name", "problem", "language", "verdict"], rows);
    if !reply.next_page_token.is_empty() {
        text += &format!("\n\nMore with --page-token {}", reply.next_page_token);
    }
    text
}

pub(super) fn event_line(submission: &v1::Submission) -> String {
    let cells: Vec<_> = submission_row(submission).into_iter().filter(|cell| !cell.is_empty()).collect();
    escape_controls(&cells.join("  ")).replace(['\n', '\t'], " ")
}

fn submission_row(submission: &v1::Submission) -> [String; 7] {
    [
        submission.id.to_string(),
        local_text(submission.submit_time),
        submission.participant_id.clone(),
        submission.display_name.clone(),
        submission.problem_id.clone(),
        submission.language.clone(),
        outcome(submission),
    ]
}

pub(crate) fn outcome(submission: &v1::Submission) -> String {
    let mut text = verdict_text(submission.verdict);
    if let Some(points) = submission.points {
        text += &format!(", {points} points");
    }
    if submission.practice {
        text += " (practice)";
    }
    text
}

/// Writes the verdict and its reason, and then each failed test with its board drawn.
pub(crate) fn describe_verdict(submission: &v1::Submission) -> String {
    let reason = escape_controls(submission.message.trim_end());
    let usage = submission.usage.map(|usage| format!(" ({})", describe_usage(usage))).unwrap_or_default();
    let mut text = format!("submission {}: {}{usage}\n{reason}", submission.id, outcome(submission));
    let failures = submission.results.iter().filter(|result| result.verdict() != v1::Verdict::Accepted);
    for failure in failures {
        // The submission's message repeats the reason for one of the failures, so print that only once.
        let test_reason = failure_reason(failure);
        let line = format!("test {}: {test_reason}", test_label(failure.test, &failure.test_name));
        if reason == format!("test {}: {test_reason}", failure.test) {
            text = text.replacen(&reason, &line, 1);
        } else {
            text += &format!("\n{line}");
        }
        text += &describe_outputs(failure);
        if let Some(drawing) = draw_failure(failure) {
            text += &format!("\n{drawing}");
        }
        if failure.conflicts_omitted {
            text += "\nNot all of its wrong cells are shown.";
        }
    }
    text
}

fn failure_reason(failure: &v1::TestResult) -> String {
    if failure.message.is_empty() { verdict_text(failure.verdict) } else { escape_controls(&failure.message) }
}

fn draw_failure(failure: &v1::TestResult) -> Option<String> {
    let board = failure.board.as_ref()?.read_with_or_without_boxes().ok()?;
    let conflicting_cells = failure.conflicts.iter().flat_map(|conflict| &conflict.cells);
    let violating_cells = failure.violations.iter().flat_map(|violation| &violation.cells);
    let marked_cells: Vec<Position> =
        conflicting_cells.chain(violating_cells).chain(&failure.changed_givens).map(Position::from).collect();
    let symbols = Symbols::from_number(failure.symbols).unwrap_or(Symbols::FromOne);
    Some(draw_marked(&board, symbols, &marked_cells))
}

/// Writes who sent the submission and when, its verdict, its answers or source, and its earlier verdicts.
pub(super) fn describe_in_full(submission: &v1::Submission) -> String {
    let time = local_text(submission.submit_time);
    let mut text = format!("{} on {}, {time}\n", submission.participant_id, submission.problem_id);
    text += &describe_verdict(submission);
    for answer in &submission.answers {
        if !is_drawn_with_verdict(answer, submission) {
            text += &format!("\n{}", describe_answer(answer));
        }
    }
    if submission.answers_omitted {
        text += "\nSome answers are too long to show.";
    }
    if let Some(program) = &submission.program {
        text += &format!("\n\n{}", describe_source(program, submission.source_encoding.as_ref()));
    }
    let verdicts =
        submission.judgements.iter().filter(|judgement| judgement.verdict() != v1::Verdict::Pending);
    let was_judged_again = verdicts.count() > 1;
    if was_judged_again {
        let rows = submission.judgements.iter().map(judgement_row);
        text += &format!("\n\n{}", table(["judged", "by", "verdict", "reason"], rows));
    }
    text
}

fn is_drawn_with_verdict(answer: &v1::Answer, submission: &v1::Submission) -> bool {
    let mut drawn_results = submission.results.iter().filter(|result| result.board.is_some());
    drawn_results.any(|result| answer.test == result.test || answer.test == NO_TEST_NUMBER)
}

fn describe_answer(answer: &v1::Answer) -> String {
    let mut heading = "answer".to_owned();
    if answer.test != NO_TEST_NUMBER {
        heading += &format!(" to test {}", test_label(answer.test, &answer.test_name));
    }
    if let Some(run) = answer.run {
        let usage = describe_usage(v1::Usage { time_ms: run.time_ms, memory_bytes: run.memory_bytes });
        heading += &format!(" ({usage}, exit status {})", run.exit_status);
    }
    if answer.cut {
        heading += " (only its start was kept)";
    }
    let content = answer.content.as_ref().map(describe_content).unwrap_or_default();
    let separator = if content.contains('\n') { "\n" } else { " " };
    format!("{heading}:{separator}{content}")
}

/// Draws an answer that reads as a full board, and returns the first lines of any other. Without the test, a 0 could be
/// either a value or an empty cell.
fn describe_content(content: &Content) -> String {
    let text = match content {
        Content::Text(text) => text.clone(),
        Content::Output(bytes) => decode_text(bytes, None).unwrap_or_else(|error| format!("({error})")),
        // A list of numbers is one of the layouts that the reader knows.
        Content::Board(board) => format!("{:?}", board.cells),
    };
    if let Ok(found) = read_single(text.as_bytes(), &ReadOptions::default())
        && (matches!(content, Content::Board(_)) || !found.board.cells().contains(&0))
    {
        return write_drawing(&found.board, found.notation.symbols);
    }
    let first_lines: Vec<&str> = text.lines().take(MAX_LINES_SHOWN_PER_ANSWER).collect();
    escape_controls(&first_lines.join("\n"))
}

fn judgement_row(judgement: &v1::Judgement) -> [String; 4] {
    let judged_by =
        if judgement.overridden { "the jury".to_owned() } else { format!("revision {}", judgement.revision) };
    [local_text(judgement.create_time), judged_by, verdict_text(judgement.verdict), judgement.message.clone()]
}
