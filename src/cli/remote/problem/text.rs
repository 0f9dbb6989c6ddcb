//! Writes the replies of the `problem` command as text.

use itertools::Itertools;

use crate::{
    cli::terminal::{
        output::{escape_controls, table},
        times::local_text,
        words::{test_label, word_for},
    },
    contest::{Feedback, MarkedLines, ProblemKind, TestVisibility},
    sudoku::Position,
    wire::v1,
};

pub(super) fn problems_table(problems: impl IntoIterator<Item = v1::Problem>) -> String {
    let headings = ["problem", "title", "kind", "tests", "points", "tries", "limits", "feedback", "revision"];
    table(headings, problems.into_iter().map(problem_row))
}

fn problem_row(problem: v1::Problem) -> [String; 9] {
    let mut kind = word_for::<ProblemKind>(problem.kind);
    if problem.withdrawn {
        kind += ", withdrawn";
    }
    if problem.personal {
        kind += ", personal";
    }
    if problem.strict {
        kind += ", strict";
    }
    if !problem.languages.is_empty() {
        kind += ", programs";
    }
    let mut tests = problem.test_count.to_string();
    if problem.hidden_test_count > 0 {
        tests += &format!(" ({} hidden)", problem.hidden_test_count);
    }
    let tries = match problem.effective_max_tries {
        Some(max_tries) => max_tries.to_string(),
        None => "any".to_owned(),
    };
    let limits = format!("{} ms, {} MB", problem.time_limit_ms(), problem.memory_limit_mb());
    [
        problem.id,
        problem.title,
        kind,
        tests,
        problem.effective_points.to_string(),
        tries,
        limits,
        word_for::<Feedback>(problem.feedback),
        problem.revision.to_string(),
    ]
}

pub(super) fn problem_with_statement(problem: v1::Problem) -> String {
    let mut paragraphs = vec![problems_table([problem.clone()])];
    if !problem.languages.is_empty() {
        paragraphs.push(format!("Languages: {}", problem.languages.join(", ")));
    }
    paragraphs.extend(problem.judging.as_ref().map(describe_judging));
    let groups = problem
        .groups
        .iter()
        .filter(|group| !group.name.is_empty() || group.points_per_test)
        .map(describe_group);
    let groups: Vec<String> = groups.collect();
    if !groups.is_empty() {
        paragraphs.push(format!("Groups: {}", groups.join(", ")));
    }
    if !problem.attachments.is_empty() {
        let describe = |file: &v1::Attachment| format!("{} ({} bytes)", file.name, file.size_bytes);
        let files: Vec<String> = problem.attachments.iter().map(describe).collect();
        paragraphs.push(format!("Attachments: {}", files.join(", ")));
    }
    paragraphs.extend(problem.last_correction.as_ref().map(describe_correction));
    paragraphs.push(problem.statement.trim_end().to_owned());
    for v1::Harness { language, text } in &problem.harnesses {
        paragraphs.push(format!("A program in {language} is put into this harness:\n{}", text.trim_end()));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    escape_controls(&paragraphs.join("\n\n"))
}

fn describe_correction(changes: &v1::TestChanges) -> String {
    let mut parts = Vec::new();
    for corrected in &changes.corrected {
        let cells = corrected.givens.iter().map(|cell| Position::from(cell).short_name());
        let details =
            cells.chain(corrected.constraints_changed.then(|| "its constraints".to_owned())).join(", ");
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        parts.push(format!("corrected test {}{details}", corrected.test));
    }
    parts.extend(changes.added.iter().map(|test| format!("added test {test}")));
    if changes.removed_count > 0 {
        parts.push(format!("took out {} of the tests", changes.removed_count));
    }
    format!("At {}, the jury {}.", local_text(changes.create_time), parts.join(", "))
}

fn describe_group(group: &v1::Group) -> String {
    let details = [
        group.points.map(|points| format!("{points} points")),
        group.points_per_test.then(|| "test by test".to_owned()),
        (!group.requires.is_empty()).then(|| format!("needs {}", group.requires.join(" and "))),
    ];
    let name = if group.name.is_empty() { "the tests" } else { &group.name };
    let details = details.into_iter().flatten().join("; ");
    if details.is_empty() { name.to_owned() } else { format!("{name} ({details})") }
}

fn describe_judging(judging: &v1::Judging) -> String {
    let has_tools = judging.checker.is_some() || judging.interactor.is_some();
    let comparison = judging.comparison.filter(|_| !has_tools).unwrap_or_default();
    let stated = |is_so: bool, text: &str| is_so.then(|| text.to_owned());
    let facts = [
        stated(judging.interactor.is_some(), "interactive"),
        stated(judging.checker.is_some(), "a checker"),
        stated(comparison.ignore_case, "any letter case"),
        stated(comparison.exact_spaces, "exact spaces"),
        comparison.absolute_tolerance.map(|tolerance| format!("absolute error up to {tolerance}")),
        comparison.relative_tolerance.map(|tolerance| format!("relative error up to {tolerance}")),
        stated(!judging.input_file.is_empty(), &format!("input also in {}", judging.input_file)),
        stated(!judging.output_file.is_empty(), &format!("output also in {}", judging.output_file)),
        stated(judging.judges_samples, "samples count"),
    ];
    format!("Judging: {}", facts.into_iter().flatten().join(", "))
}

pub(super) fn tests(tests: &[v1::Test]) -> String {
    let mut text = String::new();
    for test in tests {
        let group = if test.group.is_empty() {
            String::new()
        } else {
            format!(", group {}", escape_controls(&test.group))
        };
        let name =
            if test.name.is_empty() { String::new() } else { format!(", {}", escape_controls(&test.name)) };
        text +=
            &format!("test {} ({}{group}{name})\n", test.number, word_for::<TestVisibility>(test.visibility));
        if test.files.is_some() {
            text += "(only the start of a large test; --out writes all of it)\n";
        }
        text += &format!("{}\n", escape_controls(test.input.trim_end()));
        if !test.answer.is_empty() {
            text += &format!("answer:\n{}\n", escape_controls(test.answer.trim_end()));
        }
        if let Some(Ok(lines)) = test.marked_lines.clone().map(MarkedLines::try_from) {
            text += format!("answer key: {lines} {}", escape_controls(&test.answer_key)).trim_end();
            text += "\n";
        }
        text += "\n";
    }
    text.trim_end().to_owned()
}

pub(super) fn copies_table(copies: Vec<v1::CopiedAnswer>) -> String {
    table(["submission", "sent by", "test", "solves the puzzle of"], copies.into_iter().map(copy_row))
}

fn copy_row(copy: v1::CopiedAnswer) -> [String; 4] {
    [
        copy.submission_id.to_string(),
        copy.participant_id,
        test_label(copy.test, &copy.test_name),
        copy.owner_id,
    ]
}
