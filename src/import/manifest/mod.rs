//! Reads the manifest, `contest.toml`, into a contest and its problems.

mod values;

use std::path::{Path, PathBuf};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use self::values::{Fault, Keys};
use super::{
    encoding::encoding_named,
    judging::JudgingChoices,
    problem::blank_problem,
    remarks::Remarks,
    test_source::TestSettings,
    times::{When, WrittenTimes, parse_length},
    words::parse_size,
};
use crate::{
    contest::{
        Group, Moment, StatedContest, StatedProblem, StatedRegistration, Wording, usual_language_name,
    },
    format::ReadOptions,
    sudoku::Shape,
};

/// Later ones mostly follow from these.
const MAX_SYNTAX_ERRORS_SHOWN: usize = 20;

#[derive(Default)]
pub(super) struct Manifest {
    /// `None` if the contest's id, start or end is missing or invalid.
    pub contest: Option<(StatedContest, WrittenTimes)>,
    pub problems: Vec<ProblemEntry>,
}

/// One `[[problem]]` table.
pub(super) struct ProblemEntry {
    pub problem: StatedProblem,
    /// Relative to the contest's folder.
    pub folder: PathBuf,
    pub groups: Vec<Group>,
    /// Numbers the tests by their files' names alone, whichever folders they are in.
    pub orders_by_file_name: bool,
    pub points_per_test: Option<bool>,
    pub judging: JudgingChoices,
    pub tests: TestSettings,
}

/// Reads as much of `text` as possible, and reports its faults in line order.
pub(super) fn read(path: &Path, text: &str, now: Moment, remarks: &mut Remarks) -> Manifest {
    let mut faults = Vec::new();
    let manifest = parse(text, now, &mut faults);
    faults.sort();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    for fault in faults {
        let line = line_ends.partition_point(|&end| end < fault.offset) + 1;
        remarks.fault_on_line(path, line, fault.message);
    }
    manifest
}

fn parse(text: &str, now: Moment, faults: &mut Vec<Fault>) -> Manifest {
    let (table, syntax_errors) = DeTable::parse_recoverable(text);
    if !syntax_errors.is_empty() {
        for error in syntax_errors.into_iter().take(MAX_SYNTAX_ERRORS_SHOWN) {
            let offset = error.span().map_or(0, |span| span.start);
            let advice = if has_unquoted_time(text, offset) { "; put the time in quotes" } else { "" };
            faults.push(Fault { offset, message: format!("{}{advice}", error.message()) });
        }
        return Manifest::default();
    }
    let mut keys = Keys::new(table.into_inner(), 0, faults);
    let contest = read_contest(&mut keys, now);
    let problem_tables = keys.take("problem").map(as_list).unwrap_or_default();
    keys.refuse_unknown_keys();
    let problems = problem_tables.into_iter().filter_map(|table| read_problem(table, faults)).collect();
    Manifest { contest, problems }
}

/// Whether the line at `offset` gives a time without quotes. TOML's own times take no zone's name and no `+2h`.
fn has_unquoted_time(text: &str, offset: usize) -> bool {
    let line_start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    line.split_once('=').is_some_and(|(key, value)| {
        ["start", "end", "freeze", "duration"].contains(&key.trim())
            && !value.trim_start().starts_with(['"', '\''])
    })
}

/// Returns an array's items. A lone `[problem]` table is read as a list of one.
fn as_list(value: Spanned<DeValue>) -> Vec<Spanned<DeValue>> {
    match value.get_ref() {
        DeValue::Array(items) => items.to_vec(),
        _ => vec![value],
    }
}

fn read_contest(keys: &mut Keys, now: Moment) -> Option<(StatedContest, WrittenTimes)> {
    let id = keys.required("id", values::text);
    let title = keys.optional("title", values::text).unwrap_or_default();
    let start = keys.required("start", values::parsed::<When>);
    let end = keys.required("end", values::parsed::<When>);
    let freeze = keys.optional("freeze", values::parsed::<When>);
    let others = StatedContest {
        scoring: keys.optional("scoring", values::word),
        penalty_minutes: keys.optional("penalty_minutes", values::whole_number),
        visibility: keys.optional("visibility", values::word),
        public_attributes: keys.optional("public_attributes", values::names).unwrap_or_default(),
        duration: keys.optional("duration", |value| parse_length(&values::text(value)?)),
        bonus_per_minute: keys.optional("bonus_per_minute", values::whole_number).unwrap_or(0),
        hide_sudokupad_links: keys.optional("hide_sudokupad_links", values::boolean).unwrap_or(false),
        open_tests_after_end: keys.optional("open_tests_after_end", values::boolean).unwrap_or(false),
        encoding: keys.optional("encoding", values::text).unwrap_or_default(),
        rules: keys.optional("rules", values::text).unwrap_or_default(),
        registration: StatedRegistration {
            is_open: keys.optional("registration", values::is_open).unwrap_or(false),
            code: keys.optional("registration_code", values::text).unwrap_or_default(),
            attributes: keys.optional("registration_attributes", values::names).unwrap_or_default(),
            limit: keys.optional("registration_limit", values::whole_number),
            limit_per_address: keys.optional("registration_limit_per_address", values::whole_number),
        },
        ..StatedContest::default()
    };

    // Return early only after every key has been read, so that all the faults are reported.
    let written = WrittenTimes { start: start?, end: end?, freeze };
    let times = written.resolve(now, written.start.resolve(now, now));
    Some((StatedContest { id: id?, title, ..others }.with_times(times), written))
}

fn read_problem(value: Spanned<DeValue>, faults: &mut Vec<Fault>) -> Option<ProblemEntry> {
    let offset = value.span().start;
    let DeValue::Table(table) = value.into_inner() else {
        faults.push(Fault {
            offset,
            message: "each problem is a table that starts with [[problem]]".to_owned(),
        });
        return None;
    };
    let mut keys = Keys::new(table, offset, faults);
    let id = keys.required("id", values::text);
    let kind = keys.required("kind", values::word);
    let mut problem = StatedProblem {
        kind,
        title: keys.optional("title", values::text).unwrap_or_default(),
        points: keys.optional("points", values::whole_number),
        time_limit_ms: keys.optional("time_limit_ms", values::whole_number),
        memory_limit_mb: keys.optional("memory_limit_mb", values::whole_number),
        max_tries: keys.optional("max_tries", values::whole_number),
        feedback: keys.optional("feedback", values::word),
        ..blank_problem(id.clone().unwrap_or_default())
    };
    let is_personal = keys.optional("personal", values::boolean).unwrap_or(false);
    let orders_by_file_name = keys.optional("order_by_file_name", values::boolean).unwrap_or(false);
    let groups = keys.optional("groups", values::groups).unwrap_or_default();
    let language_names = keys.optional("languages", values::names).unwrap_or_default();
    problem.languages = language_names.iter().map(|name| usual_language_name(name)).collect();
    if keys.optional("strict", values::boolean) == Some(true) {
        problem.wording = Wording::Strict;
    }
    let graded_visibility = keys.optional("tests", values::graded_visibility);
    let marked_lines = keys.optional("answer_key", |value| values::names(value)?.join(",").parse());
    let options = ReadOptions::stated(
        keys.optional("size", |value| parse_size(&values::text(value)?)).map(Shape::side),
        keys.optional("box", values::parsed),
        keys.optional("symbols", values::parsed),
        keys.optional("column", values::text).as_deref(),
    )
    .with_rules_only(keys.optional("rules_only", values::boolean) == Some(true));
    let encoding = keys.optional("encoding", |value| encoding_named(&values::text(value)?));
    let folder = keys.optional("folder", values::text);
    let points_per_test = keys.optional("points_per_test", values::boolean);
    let judging = JudgingChoices {
        tolerance: keys.optional("tolerance", values::tolerances),
        ignore_case: keys.optional("ignore_case", values::boolean),
        exact_spaces: keys.optional("exact_spaces", values::boolean),
        checker: keys.optional("checker", values::parsed),
        interactor: keys.optional("interactor", values::parsed),
        protocol: keys.optional("protocol", values::word),
        arguments: keys.optional("arguments", values::names).unwrap_or_default(),
        input_file: keys.optional("input_file", values::text),
        output_file: keys.optional("output_file", values::text),
        judge_samples: keys.optional("judge_samples", values::boolean),
    };
    keys.refuse_unknown_keys();

    let folder = folder.unwrap_or(id?).into();
    let tests = TestSettings { kind: kind?, is_personal, options, encoding, graded_visibility, marked_lines };
    Some(ProblemEntry { problem, folder, groups, orders_by_file_name, points_per_test, judging, tests })
}

#[test]
#[ignore = "needs valgrind"]
fn many_faults_are_reported_in_linear_time() {
    use crate::testing::growth::{Pattern, assert_linear};

    let patterns = ["\"", "id = \"a\"\n", "[[problem]]\n"].map(|unit| Pattern::new("§", &[unit]));
    assert_linear(&patterns, |text| {
        let mut remarks = Remarks::default();
        read(Path::new("contest.toml"), text, Moment(0), &mut remarks);
        remarks.refuse_if_faulty().unwrap_err()
    });
}
