//! Rewrites any JSON as JSON Lines, in bounded memory.
//!
//! Each item of an outermost list is a record, and so is each outermost object. A record that is past the limit loses
//! the large members that no column needs. If the puzzles and the answers lie in the items of one list inside it, each item
//! becomes a record, wrapped as it was, so that the same paths lead to it.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};

use super::{
    columns::Columns,
    json_window::{CUT_OFF, JsonWindow},
};
use crate::{
    format::{escape, further_rules::names_rules, path::after_name},
    limits::{MAX_NESTING_DEPTH, MAX_RECORD_BYTES},
};

/// An object's first members tell what kind of block of a message it is. So they stay even if no column needs them, though
/// with `null` for a long value.
const MEMBERS_ALWAYS_KEPT: usize = 16;
const MAX_BYTES_OF_LABEL: usize = 32;
/// What wraps a list is repeated for each item, so it is cut down unless it is this short.
const MAX_BYTES_OF_WRAPPING: usize = 256;

/// For each of [`Columns::all`], the rest of its path, or `None` if the path does not lead here.
type Paths<'a> = Vec<Option<&'a str>>;

pub(super) fn write_as_lines(input: impl Read, columns: &Columns, output: &mut dyn Write) -> Result<()> {
    let names: Vec<String> = columns.all().map(ToString::to_string).collect();
    // A column's number would change if members were left out.
    let paths: Paths = names.iter().map(|name| Some(if columns.has_number() { "" } else { name })).collect();
    let mut splitter =
        Splitter { window: JsonWindow::new(input), record: Vec::new(), closers: Vec::new(), output };
    let mut is_in_list = false;
    while let Some(next) = splitter.window.next_token()? {
        match next {
            b'#' | b'/' | b'`' => _ = splitter.window.skip_while(|byte| byte != b'\n')?,
            b'[' | b']' if is_in_list == (next == b']') => {
                is_in_list = !is_in_list;
                splitter.window.skip_bracket();
            }
            b'{' | b'[' => splitter.write_records(&paths, 0)?,
            _ => bail!("a record is no object"),
        }
    }
    ensure!(!is_in_list, CUT_OFF);
    Ok(())
}

struct Splitter<'a, R> {
    window: JsonWindow<R>,
    /// The start of the next line.
    record: Vec<u8>,
    /// The brackets that `record` lacks, the outermost first.
    closers: Vec<u8>,
    output: &'a mut dyn Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// The value is at the end of `record`.
    Copied,
    /// The value has been written, as several records.
    Split,
}

impl<R: Read> Splitter<'_, R> {
    /// Writes the next value as one record or several, and then cuts `record` back to `length_after`.
    fn write_records(&mut self, paths: &Paths, length_after: usize) -> Result<()> {
        // This leaves room for the closing brackets and the line's end.
        let room = MAX_RECORD_BYTES.saturating_sub(self.record.len() + self.closers.len() + 1);
        if self.copy(paths, room)? == Outcome::Copied {
            self.record.extend(self.closers.iter().rev());
            self.record.push(b'\n');
            self.output.write_all(&self.record)?;
        }
        self.record.truncate(length_after);
        Ok(())
    }

    /// Returns false, and passes nothing, if the next value is longer than `max_bytes`.
    fn copy_whole(&mut self, max_bytes: usize) -> Result<bool> {
        let Some(value) = self.window.take_value(max_bytes)? else { return Ok(false) };
        self.record.extend(value.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
        Ok(true)
    }

    /// Copies the next value, whole if it has at most `max_bytes_whole` or if a column is all of it.
    fn copy(&mut self, paths: &Paths, max_bytes_whole: usize) -> Result<Outcome> {
        let too_large = || format!("a record is past the limit of {MAX_RECORD_BYTES} bytes");
        ensure!(self.record.len() < MAX_RECORD_BYTES && self.closers.len() < MAX_NESTING_DEPTH, too_large());
        let opener = self.window.next_token()?.context(CUT_OFF)?;
        let can_be_cut = matches!(opener, b'{' | b'[') && !paths.contains(&Some(""));
        if self.copy_whole(if can_be_cut { max_bytes_whole } else { MAX_RECORD_BYTES })? {
            return Ok(Outcome::Copied);
        }
        ensure!(can_be_cut, too_large());
        self.window.skip_bracket();
        self.record.push(opener);
        self.closers.push(if opener == b'{' { b'}' } else { b']' });
        let mut outcome = Outcome::Copied;
        for index in 0.. {
            if matches!(self.window.next_token()?.context(CUT_OFF)?, b'}' | b']') {
                break;
            }
            let copied = if opener == b'{' {
                self.copy_member(paths, index, outcome)?
            } else {
                self.copy_item(paths)?
            };
            outcome = if copied == Outcome::Split { copied } else { outcome };
            ensure!(self.record.len() < MAX_RECORD_BYTES, too_large());
        }
        self.window.skip_bracket();
        self.record.pop_if(|last| *last == b',');
        self.record.extend(self.closers.pop());
        Ok(outcome)
    }

    fn copy_item(&mut self, paths: &Paths) -> Result<Outcome> {
        let has_index = |path: &str| first_step(path).0.parse::<isize>().is_ok();
        let inside =
            |path| if has_index(path) || first_step(path).0 == "*" { first_step(path).1 } else { path };
        let inner_paths: Paths = paths.iter().map(|path| path.map(inside)).collect();
        if leads_to_pairs(paths) && !paths.iter().flatten().any(|path| has_index(path)) {
            self.write_records(&inner_paths, self.record.len())?;
            return Ok(Outcome::Split);
        }
        // An index counts the items, so they must all stay in one record.
        let outcome = self.copy(&without_pairs(inner_paths), MAX_BYTES_OF_WRAPPING)?;
        self.record.push(b',');
        Ok(outcome)
    }

    fn copy_member(&mut self, paths: &Paths, index: usize, so_far: Outcome) -> Result<Outcome> {
        let start = self.record.len();
        ensure!(
            self.copy_whole(MAX_RECORD_BYTES)?,
            "a member's name is past the limit of {MAX_RECORD_BYTES} bytes"
        );
        let name: String = serde_json::from_slice(&self.record[start..]).context("a member has no name")?;
        self.record.push(b':');
        let is_item = matches!(self.window.next_token()?.context(CUT_OFF)?, b'{' | b'[' | b'n');
        let for_each =
            |path| Some(first_step(path)).filter(|&(step, rest)| step == "*" && (is_item || rest.is_empty()));
        let for_each_paths: Paths = paths.iter().map(|path| Some(for_each((*path)?)?.1)).collect();
        let inner_paths: Paths = paths
            .iter()
            .zip(&for_each_paths)
            .map(|(path, each)| after_name((*path)?, &name).or(*each))
            .collect();
        let is_needed = inner_paths.iter().any(Option::is_some);
        let is_named = paths.iter().flatten().any(|path| after_name(path, &name).is_some());
        if leads_to_pairs(&for_each_paths) && !is_named {
            self.write_records(&inner_paths, start)?;
            return Ok(Outcome::Split);
        }
        if so_far == Outcome::Split && (is_needed || names_rules(&name)) {
            bail!(
                "in a record of over {MAX_RECORD_BYTES} bytes, `{}` must come before the list of answers",
                escape(&name)
            );
        }
        let outcome = if is_needed {
            self.copy(&inner_paths, MAX_BYTES_OF_WRAPPING)?
        } else if names_rules(&name) {
            self.copy(&vec![Some("")], MAX_RECORD_BYTES)?
        } else if index < MEMBERS_ALWAYS_KEPT {
            if !self.copy_whole(MAX_BYTES_OF_LABEL)? {
                self.window.skip_value()?;
                self.record.extend(b"null");
            }
            Outcome::Copied
        } else {
            self.record.truncate(start);
            return self.window.skip_value().map(|()| Outcome::Copied);
        };
        match outcome {
            Outcome::Copied => self.record.push(b','),
            Outcome::Split => self.record.truncate(start),
        }
        Ok(outcome)
    }
}

/// Whether both the puzzles and the answers lie further in.
fn leads_to_pairs(paths: &Paths) -> bool {
    matches!(paths[..], [Some(_), Some(_), ..])
}

/// Keeps every path, but takes none for that of the puzzles or the answers, so that nothing further in is split.
fn without_pairs(paths: Paths) -> Paths {
    [vec![None, None], paths].concat()
}

fn first_step(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}
