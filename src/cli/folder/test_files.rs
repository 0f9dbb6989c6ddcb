//! Tests in the Kattis layout: `data/sample` and `data/secret/[group/]`, with `*.in` and optional `*.ans`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    cli::{
        failure::bad_file,
        input::{Reading, read_text},
        output::progress,
        values::{TestVisibility, number},
    },
    contest::{ProblemKind, TestUpload, prepare_test},
    limits::{MAX_NESTING_DEPTH, MAX_TEST_INPUT_BYTES},
    sudoku::Budget,
    wire::{v1, write_options},
};

pub(in crate::cli) struct TestSource<'a> {
    pub kind: ProblemKind,
    /// Of the tests that are not samples; unset leaves it to the server.
    pub graded: Option<TestVisibility>,
    pub reading: &'a Reading,
}

struct TestFile {
    input: PathBuf,
    visibility: Option<TestVisibility>,
    group: String,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn twin(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension.to_owned(), extension.to_uppercase()]
        .map(|extension| path.with_extension(extension))
        .into_iter()
        .find(|twin| twin.is_file())
}

/// Puts `2.in` before `10.in`.
fn natural_order(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let part =
        |run: &[u8]| match run.iter().position(|byte| *byte != b'0').map_or(&run[..0], |first| &run[first..])
        {
            digits if run[0].is_ascii_digit() => (digits.len(), digits.to_vec()),
            _ => (usize::MAX, run.to_vec()),
        };
    name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(part).collect()
}

impl TestSource<'_> {
    /// The tests of a problem's folder, or the one test of a file. Each is checked as the server will check it.
    pub fn read(&self, path: &Path, faults: &mut Vec<String>) -> Vec<v1::Test> {
        let mut files = Vec::new();
        if path.is_file() || path == "-" {
            files.push(TestFile { input: path.to_owned(), visibility: self.graded, group: String::new() });
        } else {
            let data = if path.join("data").is_dir() { path.join("data") } else { path.to_owned() };
            let has_layout = data.join("secret").is_dir() || data.join("sample").is_dir();
            let secret = if has_layout { data.join("secret") } else { data.clone() };
            if data.join("sample").is_dir() {
                find(&data.join("sample"), Some(TestVisibility::Sample), &[], &mut files, faults);
            }
            let samples = files.len();
            if secret.is_dir() {
                find(&secret, self.graded, &[], &mut files, faults);
            }
            if files.len() == samples {
                faults.push(format!(
                    "{}: {}",
                    path.display(),
                    if path.exists() { "no *.in files in data/secret" } else { "no such file or folder" }
                ));
            }
            let is_stray = |entry: &PathBuf| has_layout && has_extension(entry, "in");
            faults.extend(
                entries(&data)
                    .into_iter()
                    .flatten()
                    .filter(is_stray)
                    .map(|stray| format!("{}: is in neither sample nor secret", stray.display())),
            );
        }
        let bar = progress(Some(files.len() as u64), "{msg} {wide_bar} {pos}/{len} tests")
            .with_message(path.display().to_string());
        bar.wrap_iter(files.into_iter()).map(|file| self.load(file, faults)).collect()
    }

    fn load(
        &self,
        TestFile { input: path, visibility, group }: TestFile,
        faults: &mut Vec<String>,
    ) -> v1::Test {
        let answer_path = twin(&path, "ans").filter(|answer| *answer != path);
        let checked = || {
            let input = read_text(&path, MAX_TEST_INPUT_BYTES)?;
            let answer =
                answer_path.as_ref().map(|path| read_text(path, 2 * MAX_TEST_INPUT_BYTES)).transpose()?;
            let upload =
                TestUpload { input, answer, options: self.reading.options(), ..TestUpload::default() };
            match prepare_test(self.kind, &upload, &mut Budget::default()) {
                Ok(_) => Ok((upload.input, upload.answer.unwrap_or_default())),
                Err(fault) => Err(bad_file(
                    answer_path.as_ref().filter(|_| fault.field == "answer").unwrap_or(&path),
                    fault.problem,
                )),
            }
        };
        let (input, answer) =
            checked().map_err(|error: anyhow::Error| faults.push(error.to_string())).unwrap_or_default();
        v1::Test {
            input,
            answer,
            visibility: number(visibility),
            group,
            read_options: write_options(&self.reading.options()),
            ..Default::default()
        }
    }
}

/// Without the dot files that editors and operating systems leave about.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut paths = paths.map_err(|error| bad_file(folder, error))?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort_by_cached_key(|path| (natural_order(path), path.clone()));
    Ok(paths)
}

/// `within` names the folders from `data/secret` down to this one; the first is the group.
fn find(
    folder: &Path,
    visibility: Option<TestVisibility>,
    within: &[String],
    files: &mut Vec<TestFile>,
    faults: &mut Vec<String>,
) {
    for path in entries(folder).map_err(|error| faults.push(error.to_string())).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() && within.len() < MAX_NESTING_DEPTH {
            find(&path, visibility, &[within, &[name]].concat(), files, faults);
        } else if has_extension(&path, "in") {
            files.push(TestFile {
                input: path,
                visibility,
                group: within.first().cloned().unwrap_or_default(),
            });
        } else if has_extension(&path, "ans") && twin(&path, "in").is_none() {
            faults.push(format!("{}: has no .in file beside it", path.display()));
        } else if name.ends_with(".in.txt") || name.ends_with(".ans.txt") {
            faults.push(format!("{}: is not read; take .txt off its name", path.display()));
        }
    }
}
