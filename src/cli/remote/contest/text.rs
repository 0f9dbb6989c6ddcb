//! Writes the replies of the `contest` command as text.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::{
    cli::terminal::{
        output::{escape_controls, table},
        times::local_text,
        words::{test_label, verdict_text, word_for},
    },
    contest::{Length, Scoring, Visibility},
    wire::v1,
};

pub(super) fn contests_table(contests: impl IntoIterator<Item = v1::Contest>) -> String {
    let headings = ["contest", "title", "start", "end", "freeze", "scoring", "visibility"];
    table(headings, contests.into_iter().map(contest_row))
}

fn contest_row(contest: v1::Contest) -> [String; 7] {
    let freeze = if contest.unfrozen { "lifted".to_owned() } else { local_text(contest.freeze_time) };
    [
        contest.id,
        contest.title,
        local_text(contest.start_time),
        local_text(contest.end_time),
        freeze,
        word_for::<Scoring>(contest.scoring),
        word_for::<Visibility>(contest.visibility),
    ]
}

/// Writes one contest as a table, followed by any settings that most contests lack.
pub(super) fn contest(contest: Option<v1::Contest>) -> String {
    let notes = contest.as_ref().map(unusual_settings).unwrap_or_default();
    let table = contests_table(contest);
    if notes.is_empty() { table } else { format!("{table}\n\n{}", escape_controls(&notes.join("\n"))) }
}

fn unusual_settings(contest: &v1::Contest) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(duration) = contest.duration {
        notes.push(format!("Each contestant has {} from their own start.", Length::from(duration)));
    }
    if contest.bonus_per_minute > 0 {
        notes.push(format!(
            "Solving every problem earns {} for each whole minute left.",
            contest.bonus_per_minute
        ));
    }
    if contest.bonus_per_minute > 0 && contest.duration.is_none() && contest.promised_end_time.is_some() {
        notes.push(format!(
            "Those minutes count to the promised end, {}.",
            local_text(contest.promised_end_time)
        ));
    }
    if !contest.encoding.is_empty() {
        notes.push(format!("Files that are not Unicode are read as {}.", contest.encoding));
    }
    if contest.registration_open {
        let code = contest.registration_needs_code.then_some("a code");
        let attributes = contest.registration_attributes.iter().map(String::as_str);
        notes.push(format!(
            "Registration is open until the end, for up to {} contestants. It asks for: {}.",
            contest.registration_limit(),
            ["a name"].into_iter().chain(attributes).chain(code).join(", ")
        ));
    }
    notes
}

pub(super) fn contest_and_server_time(reply: v1::GetContestResponse) -> String {
    let settings = reply.contest.clone().unwrap_or_default();
    let mut text = contest(reply.contest) + "\n\n";
    if !settings.rules.trim().is_empty() {
        text += &format!("{}\n\n", escape_controls(settings.rules.trim_end()));
    }
    if !settings.public_attributes.is_empty() {
        text += &format!("Public attributes: {}.\n", settings.public_attributes.join(", "));
    }
    if let Some(own) = reply.window.filter(|_| settings.duration.is_some()) {
        text += &format!("{}\n", window(own));
    }
    text + &format!("The server's time is {}.", local_text(reply.server_time))
}

pub(crate) fn window(window: v1::Window) -> String {
    format!("The window runs from {} to {}.", local_text(window.start_time), local_text(window.end_time))
}

pub(super) fn announcements(announcements: &[v1::Announcement]) -> String {
    let lines: Vec<String> = announcements.iter().map(announcement_line).collect();
    lines.join("\n")
}

fn announcement_line(announcement: &v1::Announcement) -> String {
    format!("{}  {}", local_text(announcement.create_time), escape_controls(&announcement.text))
}

pub(super) fn statistics_table(problems: Vec<v1::ProblemStatistics>) -> String {
    let headings = ["problem", "tried by", "solved by", "tries", "pending", "first solve"];
    table(headings, problems.into_iter().map(statistics_row))
}

fn statistics_row(problem: v1::ProblemStatistics) -> [String; 6] {
    let first_solve = match problem.first_solve_minute {
        Some(minute) => format!("{} in minute {minute}", problem.first_solver_id),
        None => String::new(),
    };
    [
        problem.problem_id,
        problem.contestants.to_string(),
        problem.solvers.to_string(),
        problem.tries.to_string(),
        problem.pending.to_string(),
        first_solve,
    ]
}

pub(super) fn test_statistics_table(mut tests: Vec<v1::TestStatistics>) -> String {
    tests.sort_by_key(|test| Reverse(test.failed_count));
    let headings = ["problem", "test", "group", "passed", "failed", "contestants who failed", "how"];
    table(headings, tests.into_iter().map(test_statistics_row))
}

fn test_statistics_row(test: v1::TestStatistics) -> [String; 7] {
    let how = test
        .failures
        .iter()
        .map(|failure| format!("{} {}", failure.count, verdict_text(failure.verdict)))
        .join(", ");
    [
        test.problem_id,
        test_label(test.test, &test.test_name),
        test.group,
        test.passed_count.to_string(),
        test.failed_count.to_string(),
        test.failed_contestant_count.to_string(),
        how,
    ]
}

pub(super) fn audit_table(entries: Vec<v1::AuditEntry>) -> String {
    table(["time", "contest", "by", "action", "detail"], entries.into_iter().map(audit_row))
}

fn audit_row(entry: v1::AuditEntry) -> [String; 5] {
    [local_text(entry.create_time), entry.contest_id, entry.actor, entry.action, entry.detail]
}

pub(super) fn readiness(obstacles: &[v1::Obstacle]) -> String {
    let describe = |obstacle: &v1::Obstacle| {
        let subjects = escape_controls(&obstacle.subjects.join(", "));
        match obstacle.kind() {
            v1::ObstacleKind::NoProblems => "The contest has no problems.".to_owned(),
            v1::ObstacleKind::NobodyEntered => "Nobody is entered, and registration is closed.".to_owned(),
            v1::ObstacleKind::NoRunner => format!("No runner is connected for: {subjects}."),
            v1::ObstacleKind::NoStatement => format!("Text problems with no statement: {subjects}."),
            v1::ObstacleKind::NoSample => {
                format!("Problems that take programs and have no sample: {subjects}.")
            }
            v1::ObstacleKind::AlikeValues => {
                format!("Values that look alike, and are ranked apart: {subjects}.")
            }
            v1::ObstacleKind::Ended => "The contest's end has passed.".to_owned(),
            v1::ObstacleKind::Unspecified => format!("Something that this version does not know: {subjects}"),
        }
    };
    if obstacles.is_empty() {
        return "All is ready.".to_owned();
    }
    obstacles.iter().map(describe).collect::<Vec<_>>().join("\n")
}
