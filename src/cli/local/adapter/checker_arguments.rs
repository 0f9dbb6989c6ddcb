//! Sorts out the files that a testlib judge or ejudge passes to a checker.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::grading::Files;
use crate::cli::terminal::failure::bad_input;

const TESTLIB_USAGE: &str = "the arguments are INPUT OUTPUT ANSWER [REPORT [-appes]]";
const EJUDGE_USAGE: &str = "the arguments are INPUT OUTPUT [ANSWER] [INFO] [TGZ_DIR WORK_DIR]";

/// The extension of ejudge's info files, unless a problem overrides it.
const INFO_EXTENSION: &str = "inf";

pub(super) struct CheckerArguments<'a> {
    pub files: Files<'a>,
    pub report: Report<'a>,
}

/// Where the checker's message goes.
pub(super) enum Report<'a> {
    StandardError,
    TextFile(&'a Path),
    XmlFile(&'a Path),
}

impl<'a> CheckerArguments<'a> {
    pub fn of_testlib(arguments: &'a [PathBuf]) -> Result<Self> {
        let [input, contestant_output, jury_answer, ref rest @ ..] = without_polygon_flags(arguments)[..]
        else {
            return Err(bad_input(TESTLIB_USAGE));
        };
        let report = match *rest {
            [] => Report::StandardError,
            [file] => Report::TextFile(file),
            [file, flag] if is_xml_flag(flag) => Report::XmlFile(file),
            _ => return Err(bad_input(TESTLIB_USAGE)),
        };
        Ok(Self { files: Files { input, contestant_output, jury_answer: Some(jury_answer) }, report })
    }

    /// Parses ejudge's arguments. ejudge passes each optional one only if the problem uses it, and does not say which.
    pub fn of_ejudge(arguments: &'a [PathBuf]) -> Result<Self> {
        let [input, contestant_output, ref rest @ ..] = without_polygon_flags(arguments)[..] else {
            return Err(bad_input(EJUDGE_USAGE));
        };
        let optional_files = match rest {
            [files @ .., _tgz_dir, work_dir] if work_dir.is_dir() => files,
            files => files,
        };
        // ejudge passes no report file, but a script may. An info file always exists, so a missing file is the report.
        let report = match *optional_files {
            [_, file] if !file.exists() => Report::TextFile(file),
            [_, file, flag] if is_xml_flag(flag) => Report::XmlFile(file),
            [] | [_] | [_, _] => Report::StandardError,
            _ => return Err(bad_input(EJUDGE_USAGE)),
        };
        let jury_answer = optional_files.first().copied().filter(|file| !is_info_file(file));
        Ok(Self { files: Files { input, contestant_output, jury_answer }, report })
    }
}

fn is_xml_flag(argument: &Path) -> bool {
    argument.as_os_str().eq_ignore_ascii_case("-appes")
}

fn is_info_file(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == INFO_EXTENSION)
}

/// Drops `--testset NAME` and `--group NAME`, which Polygon's systems pass anywhere among the files.
fn without_polygon_flags(arguments: &[PathBuf]) -> Vec<&Path> {
    let mut kept = Vec::new();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        if argument == "--testset" || argument == "--group" {
            let _skipped_name = arguments.next();
        } else {
            kept.push(argument.as_path());
        }
    }
    kept
}
