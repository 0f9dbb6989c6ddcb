//! Reads the manifest, `contest.toml`, into a contest and its problems.

mod keys;
mod values;

use std::path::{Path, PathBuf};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use self::keys::{Fault, Keys};
use crate::{
    cli::terminal::{
        input::{EncodingFlag, parse_encoding},
        read_flags::ReadFlags,
        times::{When, parse_length},
        words::{
            Feedback, Kind, RegistrationState, Scoring, TestVisibility, Visibility, Word, wire_number_or_zero,
        },
    },
    contest::{MarkedLines, Moment, ProblemKind},
    wire::v1,
};

#[derive(Default)]
pub(super) struct Manifest {
    /// It is unset if its id, start or end is missing or faulty.
    pub contest: Option<v1::Contest>,
    pub problems: Vec<ProblemEntry>,
}

/// One `[[problem]]` table.
pub(super) struct ProblemEntry {
    pub problem: v1::Problem,
    pub kind: ProblemKind,
    /// It is relative to the contest's folder.
    pub folder: PathBuf,
    pub graded_visibility: Option<TestVisibility>,
    pub marked_lines: MarkedLines,
    pub read_flags: ReadFlags,
}

/// Reads as much of `text` as it can, and adds its faults to `messages` in the order of their lines.
pub(super) fn read(path: &Path, text: &str, now: Moment, messages: &mut Vec<String>) -> Manifest {
    let mut faults = Vec::new();
    let manifest = parse(text, now, &mut faults);
    faults.sort();
    for fault in faults {
        let line = text.bytes().take(fault.offset).filter(|&byte| byte == b'\n').count() + 1;
        messages.push(format!("{}, line {line}: {}", path.display(), fault.message));
    }
    manifest
}

fn parse(text: &str, now: Moment, faults: &mut Vec<Fault>) -> Manifest {
    let (table, syntax_errors) = DeTable::parse_recoverable(text);
    if !syntax_errors.is_empty() {
        for error in syntax_errors {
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

/// A lone `[problem]` table is read as a list of one.
fn as_list(value: Spanned<DeValue>) -> Vec<Spanned<DeValue>> {
    match value.get_ref() {
        DeValue::Array(items) => items.to_vec(),
        _ => vec![value],
    }
}

fn read_contest(keys: &mut Keys, now: Moment) -> Option<v1::Contest> {
    let id = keys.required("id", values::text);
    let title = keys.optional("title", values::text);
    let start = keys.required("start", values::parsed::<When>);
    let end = keys.required("end", values::parsed::<When>);
    let freeze = keys.optional("freeze", values::parsed::<When>);
    let scoring = keys.optional("scoring", values::word::<Scoring>);
    let penalty_minutes = keys.optional("penalty_minutes", values::whole_number);
    let visibility = keys.optional("visibility", values::word::<Visibility>);
    let public_attributes = keys.optional("public_attributes", values::names);
    let duration = keys.optional("duration", |value| parse_length(&values::text(value)?));
    let others = v1::Contest {
        bonus_per_minute: keys.optional("bonus_per_minute", values::whole_number).unwrap_or(0),
        encoding: keys.optional("encoding", values::text).unwrap_or_default(),
        rules: keys.optional("rules", values::text).unwrap_or_default(),
        registration_open: keys.optional("registration", values::registration_state)
            == Some(RegistrationState::Open),
        registration_code: keys.optional("registration_code", values::text).unwrap_or_default(),
        registration_attributes: keys.optional("registration_attributes", values::names).unwrap_or_default(),
        registration_limit: keys.optional("registration_limit", values::whole_number),
        registration_limit_per_address: keys.optional("registration_limit_per_address", values::whole_number),
        ..Default::default()
    };

    // Every key is read before a missing one ends the function, so that all their faults are reported.
    let start = start?.resolve(now, now);
    Some(v1::Contest {
        id: id?,
        title: title.unwrap_or_default(),
        start_time: Some(start.into()),
        end_time: Some(end?.resolve(now, start).into()),
        freeze_time: freeze.map(|freeze| freeze.resolve(now, start).into()),
        scoring: wire_number_or_zero(scoring),
        penalty_minutes,
        visibility: wire_number_or_zero(visibility),
        public_attributes: public_attributes.unwrap_or_default(),
        duration: duration.map(Into::into),
        ..others
    })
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
    let kind = keys.required("kind", values::word::<Kind>);
    let settings = v1::Problem {
        title: keys.optional("title", values::text).unwrap_or_default(),
        points: keys.optional("points", values::whole_number),
        time_limit_ms: keys.optional("time_limit_ms", values::whole_number),
        memory_limit_mb: keys.optional("memory_limit_mb", values::whole_number),
        max_tries: keys.optional("max_tries", values::whole_number),
        feedback: wire_number_or_zero(keys.optional("feedback", values::word::<Feedback>)),
        personal: keys.optional("personal", values::boolean).unwrap_or(false),
        groups: keys.optional("groups", values::groups).unwrap_or_default(),
        languages: keys.optional("languages", values::languages).unwrap_or_default(),
        strict: keys.optional("strict", values::boolean).unwrap_or(false),
        ..Default::default()
    };
    let graded_visibility = keys.optional("tests", values::graded_visibility);
    let marked_lines = keys.optional("answer_key", values::marked_lines).unwrap_or_default();
    let read_flags = ReadFlags {
        size: keys.optional("size", values::size),
        shape: keys.optional("box", values::parsed),
        symbols: keys.optional("symbols", values::parsed),
        column: keys.optional("column", values::text),
        encoding: EncodingFlag {
            encoding: keys.optional("encoding", |value| parse_encoding(&values::text(value)?)),
        },
    };
    let folder = keys.optional("folder", values::text);
    keys.refuse_unknown_keys();

    let id = id?;
    let kind = kind?;
    Some(ProblemEntry {
        problem: v1::Problem { id: id.clone(), kind: kind.wire_number(), ..settings },
        kind: kind.into(),
        folder: folder.unwrap_or(id).into(),
        graded_visibility,
        marked_lines,
        read_flags,
    })
}
