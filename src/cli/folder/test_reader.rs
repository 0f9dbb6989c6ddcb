//! Reads a problem's tests from their files, and checks each one as the server will check it.

use std::path::Path;

use anyhow::Result;

use super::test_files::{Purpose, TestFile, find_tests};
use crate::{
    cli::terminal::{
        failure::bad_file,
        input::read_text,
        progress,
        read_flags::ReadFlags,
        words::{TestVisibility, wire_number_or_zero},
    },
    contest::{ProblemKind, TestUpload, prepare_test},
    limits::MAX_TEST_INPUT_BYTES,
    sudoku::Budget,
    wire::{v1, write_options},
};

const MAX_ANSWER_FILE_BYTES: usize = 2 * MAX_TEST_INPUT_BYTES;

pub(crate) struct TestReader<'a> {
    pub kind: ProblemKind,
    /// The visibility of the tests that are not samples. If it is unset, the server chooses.
    pub graded_visibility: Option<TestVisibility>,
    pub read_flags: &'a ReadFlags,
}

impl TestReader<'_> {
    /// `path` is a problem's folder, or the input of a single test.
    pub fn read(&self, path: &Path, faults: &mut Vec<String>) -> Vec<v1::Test> {
        let files = find_tests(path, faults);
        let bar = progress::bar(files.len() as u64, "{msg} {wide_bar} {pos}/{len} tests")
            .with_message(path.display().to_string());
        bar.wrap_iter(files.into_iter()).map(|file| self.read_test(file, faults)).collect()
    }

    /// A faulty test is kept, with no text, so that its group is not also reported as having no tests.
    fn read_test(&self, file: TestFile, faults: &mut Vec<String>) -> v1::Test {
        let upload = self.read_and_check(&file).unwrap_or_else(|error| {
            faults.push(error.to_string());
            TestUpload::default()
        });
        let visibility = match file.purpose {
            Purpose::Sample => Some(TestVisibility::Sample),
            Purpose::Graded => self.graded_visibility,
        };
        v1::Test {
            input: upload.input,
            answer: upload.answer.unwrap_or_default(),
            visibility: wire_number_or_zero(visibility),
            group: file.group,
            read_options: write_options(&self.read_flags.options()),
            ..Default::default()
        }
    }

    fn read_and_check(&self, file: &TestFile) -> Result<TestUpload> {
        let answer_path = file.answer();
        let input = read_text(&file.input, MAX_TEST_INPUT_BYTES)?;
        let answer = match &answer_path {
            Some(path) => Some(read_text(path, MAX_ANSWER_FILE_BYTES)?),
            None => None,
        };
        let upload =
            TestUpload { input, answer, options: self.read_flags.options(), ..TestUpload::default() };
        if let Err(fault) = prepare_test(self.kind, &upload, &mut Budget::default()) {
            let faulty_file = match &answer_path {
                Some(path) if fault.field == "answer" => path,
                _ => &file.input,
            };
            return Err(bad_file(faulty_file, fault.message));
        }
        Ok(upload)
    }
}
