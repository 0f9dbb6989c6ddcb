//! Reads a problem's tests from their files, and checks them as the server will check them.

use std::path::PathBuf;

use anyhow::Result;

use super::{
    encoding::TestReading,
    file_roles::answer_to,
    remarks::Remarks,
    test_files::{Purpose, TestFile},
};
use crate::{
    cli::terminal::{
        progress,
        words::{TestVisibility, wire_number_or_zero},
    },
    contest::{
        MarkedLines, PreparedTest, ProblemKind, TestNumber, TestUpload, WarningFinder,
        check_can_be_disguised, input_without_extras, prepare_test,
    },
    format::escape,
    limits::{MAX_SOLVER_STEPS_PER_UPLOAD, MAX_TEST_INPUT_BYTES, MAX_TEXT_ANSWER_BYTES},
    sudoku::Budget,
    wire::{v1, write_marked_lines, write_options},
};

/// A test whose files have been read, and whose boards have not.
pub(crate) struct TestText {
    file: TestFile,
    answer_path: Option<PathBuf>,
    /// It is unset if a file could not be read. Such a test is kept, so that the others keep their numbers
    /// and its group is not also reported as having no tests.
    pub upload: Option<TestUpload>,
}

pub(crate) fn read_tests(files: Vec<TestFile>, reading: TestReading, remarks: &mut Remarks) -> Vec<TestText> {
    let mut texts = Vec::new();
    for file in files {
        let mut text = TestText { answer_path: answer_to(&file.input), file, upload: None };
        match text.read_files(reading) {
            Ok(upload) => text.upload = Some(upload),
            Err(error) => remarks.faults.push(error.to_string()),
        }
        texts.push(text);
    }
    texts
}

impl TestText {
    fn read_files(&self, reading: TestReading) -> Result<TestUpload> {
        let input = reading.read_file(&self.file.input, MAX_TEST_INPUT_BYTES)?;
        let answer = self
            .answer_path
            .as_ref()
            .map(|path| reading.read_file(path, MAX_TEXT_ANSWER_BYTES))
            .transpose()?;
        Ok(TestUpload { input, answer, options: reading.flags.options(), ..TestUpload::default() })
    }
}

pub(crate) struct TestChecker {
    pub kind: ProblemKind,
    /// The visibility of the tests that are not samples. If it is unset, the server chooses.
    pub graded_visibility: Option<TestVisibility>,
    pub is_personal: bool,
    /// Those of every graded test.
    pub marked_lines: MarkedLines,
}

impl TestChecker {
    pub fn for_new(self, problem: &v1::Problem) -> Self {
        Self { is_personal: problem.personal, ..self }
    }

    /// `texts` are all the tests of one problem, because some warnings compare them with each other.
    pub fn check(&self, problem_id: &str, mut texts: Vec<TestText>, remarks: &mut Remarks) -> Vec<v1::Test> {
        let graded = texts.iter_mut().filter(|text| text.file.purpose == Purpose::Graded);
        for upload in graded.filter_map(|text| text.upload.as_mut()) {
            upload.marked_lines = self.marked_lines.clone();
        }
        let bar = progress::bar(texts.len() as u64, "{msg} {wide_bar} {pos}/{len} tests")
            .with_message(escape(problem_id));
        let mut warning_finder = WarningFinder::default();
        for (text, number) in bar.wrap_iter(texts.iter()).zip((1..).map(TestNumber)) {
            if let Some((test, upload)) = self.prepare(text, remarks).zip(text.upload.as_ref()) {
                warning_finder.add(number, &test);
                if !self.is_personal
                    && input_without_extras(&upload.input, &upload.options, &test.question).is_some()
                {
                    warning_finder.add_test_with_extras(number);
                }
            }
        }
        let mut budget = Budget::default().with_total(MAX_SOLVER_STEPS_PER_UPLOAD);
        for warning in warning_finder.finish(&mut budget) {
            let text = &texts[warning.test.0 as usize - 1];
            remarks.warn(&text.file.input, warning);
        }
        texts.into_iter().map(|text| self.message_for(text)).collect()
    }

    fn prepare(&self, text: &TestText, remarks: &mut Remarks) -> Option<PreparedTest> {
        match prepare_test(self.kind, text.upload.as_ref()?, &mut Budget::default()) {
            Ok(test) => {
                if self.is_personal
                    && text.file.purpose == Purpose::Graded
                    && let Err(why) = check_can_be_disguised(&test.question)
                {
                    remarks.add_fault(&text.file.input, why);
                }
                Some(test)
            }
            Err(fault) => {
                let faulty_file = match &text.answer_path {
                    Some(path) if fault.field == "answer" => path,
                    _ => &text.file.input,
                };
                remarks.add_fault(faulty_file, fault.message);
                None
            }
        }
    }

    fn message_for(&self, text: TestText) -> v1::Test {
        let upload = text.upload.unwrap_or_default();
        let visibility = match text.file.purpose {
            Purpose::Sample => Some(TestVisibility::Sample),
            Purpose::Graded => self.graded_visibility,
        };
        let answer = match upload.answer {
            // The API takes an empty answer for none, and a text problem's may be that nothing is printed.
            Some(answer) if answer.is_empty() && self.kind == ProblemKind::Text => "\n".to_owned(),
            answer => answer.unwrap_or_default(),
        };
        v1::Test {
            input: upload.input,
            answer,
            visibility: wire_number_or_zero(visibility),
            group: text.file.group,
            read_options: write_options(&upload.options),
            marked_lines: write_marked_lines(&upload.marked_lines),
            ..Default::default()
        }
    }
}
