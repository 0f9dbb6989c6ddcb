//! Reads `contest.toml` a key at a time, so that one fault does not hide the next.

use std::path::{Path, PathBuf};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    cli::{
        input::{Reading, side},
        times::When,
        values::{Feedback, Kind, Scoring, TestVisibility, Visibility, Word, number},
    },
    contest::{Moment, ProblemKind},
    format::escape,
    wire::v1,
};

#[derive(Default)]
pub(super) struct Manifest {
    /// Unset if a key that it cannot do without is at fault.
    pub contest: Option<v1::Contest>,
    pub problems: Vec<ProblemEntry>,
}

pub(super) struct ProblemEntry {
    pub problem: v1::Problem,
    pub kind: ProblemKind,
    pub folder: PathBuf,
    pub graded: Option<TestVisibility>,
    pub reading: Reading,
}

/// The keys of one table that have not been read yet.
struct Keys<'a, 'f> {
    table: DeTable<'a>,
    start: usize,
    known: Vec<&'static str>,
    /// Each at its offset in the text.
    faults: &'f mut Vec<(usize, String)>,
}

type Parsed<T> = Result<T, String>;

fn text(value: &DeValue) -> Parsed<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        other => Err(format!("text is expected, not a {}", other.type_str())),
    }
}

fn whole(value: &DeValue) -> Parsed<u32> {
    let number =
        value.as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
    number.ok_or_else(|| "a whole number from 0 is expected, without quotes".to_owned())
}

fn word<W: Word>(value: &DeValue) -> Parsed<W> {
    W::parse(&text(value)?)
}

fn parsed<T: std::str::FromStr<Err: ToString>>(value: &DeValue) -> Parsed<T> {
    text(value)?.parse().map_err(|error: T::Err| error.to_string())
}

fn groups(value: &DeValue) -> Parsed<Vec<v1::Group>> {
    let table = value.as_table().ok_or("a table is expected, such as { small = 30, large = 70 }")?;
    table
        .iter()
        .map(|(name, points)| {
            Ok(v1::Group { name: name.get_ref().to_string(), points: Some(whole(points.get_ref())?) })
        })
        .collect()
}

impl<'a> Keys<'a, '_> {
    fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.known.push(key);
        self.table.remove(key)
    }

    fn optional<T>(&mut self, key: &'static str, read: impl Fn(&DeValue) -> Parsed<T>) -> Option<T> {
        let value = self.take(key)?;
        read(value.get_ref())
            .map_err(|fault| self.faults.push((value.span().start, format!("{key}: {fault}"))))
            .ok()
    }

    fn required<T>(&mut self, key: &'static str, read: impl Fn(&DeValue) -> Parsed<T>) -> Option<T> {
        if !self.table.contains_key(key) {
            self.faults.push((self.start, format!("`{key}` is missing")));
        }
        self.optional(key, read)
    }

    /// A mistyped key would otherwise leave its setting at the default, unnoticed.
    fn refuse_the_rest(self) {
        let unknown = |key: &Spanned<_>| {
            (key.span().start, format!("`{}` is none of {}", escape(&key.to_string()), self.known.join(", ")))
        };
        let faults: Vec<_> = self.table.keys().map(unknown).collect();
        self.faults.extend(faults);
    }
}

pub(super) fn read(path: &Path, source: &str, now: Moment, all_faults: &mut Vec<String>) -> Manifest {
    let mut faults = Vec::new();
    let manifest = match DeTable::parse_recoverable(source) {
        (table, errors) if errors.is_empty() => {
            contest(Keys { table: table.into_inner(), start: 0, known: Vec::new(), faults: &mut faults }, now)
        }
        (_, errors) => {
            faults.extend(
                errors
                    .iter()
                    .map(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned())),
            );
            Manifest::default()
        }
    };
    faults.sort();
    all_faults.extend(faults.into_iter().map(|(offset, fault)| {
        let line = source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("{}, line {line}: {fault}", path.display())
    }));
    manifest
}

fn contest(mut keys: Keys, now: Moment) -> Manifest {
    let (id, title) = (keys.required("id", text), keys.optional("title", text));
    let start = keys.required("start", parsed::<When>).map(|start| start.resolve(now, now));
    let from_start = |when: Option<When>| Some(when?.resolve(now, start?).into());
    let contest = v1::Contest {
        id: id.clone().unwrap_or_default(),
        title: title.unwrap_or_default(),
        start_time: start.map(Into::into),
        end_time: from_start(keys.required("end", parsed)),
        freeze_time: from_start(keys.optional("freeze", parsed)),
        scoring: number(keys.optional("scoring", word::<Scoring>)),
        penalty_minutes: keys.optional("penalty_minutes", whole),
        visibility: number(keys.optional("visibility", word::<Visibility>)),
        unfrozen: false,
    };
    let tables = keys.take("problem").map(|value| match value.get_ref() {
        DeValue::Array(tables) => tables.to_vec(),
        _ => vec![value],
    });
    let mut problems = Vec::new();
    for value in tables.unwrap_or_default() {
        match (value.span().start, value.into_inner()) {
            (start, DeValue::Table(table)) => {
                problems.extend(problem(Keys { table, start, known: Vec::new(), faults: keys.faults }))
            }
            (start, _) => {
                keys.faults.push((start, "each problem is a table that starts with [[problem]]".to_owned()))
            }
        }
    }
    keys.refuse_the_rest();
    Manifest { contest: Some(contest).filter(|contest| id.is_some() && contest.end_time.is_some()), problems }
}

fn problem(mut keys: Keys) -> Option<ProblemEntry> {
    let (id, kind) = (keys.required("id", text), keys.required("kind", word::<Kind>));
    let problem = v1::Problem {
        id: id.clone().unwrap_or_default(),
        title: keys.optional("title", text).unwrap_or_default(),
        kind: number(kind),
        points: keys.optional("points", whole),
        time_limit_ms: keys.optional("time_limit_ms", whole),
        memory_limit_mb: keys.optional("memory_limit_mb", whole),
        max_tries: keys.optional("max_tries", whole),
        feedback: number(keys.optional("feedback", word::<Feedback>)),
        personal: keys
            .optional("personal", |value| {
                value.as_bool().ok_or_else(|| "true or false is expected".to_owned())
            })
            .unwrap_or(false),
        groups: keys.optional("groups", groups).unwrap_or_default(),
        ..Default::default()
    };
    let graded = keys.optional("tests", |value| {
        word(value)
            .ok()
            .filter(|&is| is != TestVisibility::Sample)
            .ok_or_else(|| "is open or hidden".to_owned())
    });
    let reading = Reading {
        size: keys.optional("size", |value| side(&text(value)?)),
        shape: keys.optional("box", parsed),
        symbols: keys.optional("symbols", parsed),
        column: keys.optional("column", text),
    };
    let folder = keys.optional("folder", text);
    keys.refuse_the_rest();
    let id = id?;
    Some(ProblemEntry { problem, kind: kind?.into(), folder: folder.unwrap_or(id).into(), graded, reading })
}
