//! Reads a problem's tests from their files, and checks them as the server will check them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use encoding_rs::Encoding;

use super::{
    Context, Progress,
    encoding::read_text,
    remarks::{BadFile, Remarks},
    test_files::{Purpose, TestFile, answer_to},
};
use crate::{
    contest::{
        Flaw, MarkedLines, PreparedTest, ProblemKind, TestNumber, TestUpload, TestVisibility, WarningFinder,
        check_can_be_disguised, input_without_extras, prepare_test,
    },
    format::ReadOptions,
    limits::{MAX_SOLVER_STEPS_PER_UPLOAD, MAX_TEST_INPUT_BYTES, MAX_TEXT_ANSWER_BYTES},
    sudoku::Budget,
};

/// What a manifest or a command's flags state for all the tests of a problem.
pub(crate) struct TestSettings {
    pub kind: ProblemKind,
    pub is_personal: bool,
    pub options: ReadOptions,
    /// Overrides the contest's encoding.
    pub encoding: Option<&'static Encoding>,
    /// The visibility of the graded tests. If unset, the server chooses.
    pub graded_visibility: Option<TestVisibility>,
    /// The marked rows and columns of the graded tests.
    pub marked_lines: Option<MarkedLines>,
}

pub(super) struct TestReader<'a> {
    pub context: Context<'a>,
    pub problem_id: &'a str,
    pub settings: &'a TestSettings,
    /// Appended to the fault of a test whose boards cannot be read.
    pub advice_if_unreadable: &'a str,
}

/// A test whose files have been read, but whose boards have not been parsed.
struct TestText<'a> {
    file: &'a TestFile,
    answer_path: Option<PathBuf>,
    /// `None` if a file could not be read. The test is still kept, so that the others keep their numbers and its group
    /// is not also reported as having no tests.
    upload: Option<TestUpload>,
}

impl TestReader<'_> {
    /// Reads and checks the tests. `files` must be all of the problem's tests, because some warnings compare them.
    pub fn read(&self, files: &[TestFile], remarks: &mut Remarks) -> Vec<TestUpload> {
        let mut texts = Vec::new();
        for file in files {
            let answer_path = answer_to(self.context.files, &file.input);
            let upload =
                self.read_test(file, answer_path.as_deref()).map_err(|fault| remarks.add_fault(fault));
            texts.push(TestText { file, answer_path, upload: upload.ok() });
        }
        self.check_all(&texts, remarks);
        texts.into_iter().map(|text| text.upload.unwrap_or_else(|| self.blank_test(text.file))).collect()
    }

    fn blank_test(&self, file: &TestFile) -> TestUpload {
        let TestSettings { options, graded_visibility, marked_lines, .. } = self.settings;
        let test = TestUpload {
            name: file.name.clone(),
            group: file.group.clone(),
            options: options.clone(),
            ..TestUpload::default()
        };
        match file.purpose {
            Purpose::Sample => TestUpload { visibility: Some(TestVisibility::Sample), ..test },
            Purpose::Graded => TestUpload {
                visibility: *graded_visibility,
                marked_lines: marked_lines.clone().unwrap_or_default(),
                ..test
            },
        }
    }

    fn read_test(&self, file: &TestFile, answer_path: Option<&Path>) -> Result<TestUpload, BadFile> {
        let input = self.read_file(&file.input, MAX_TEST_INPUT_BYTES)?;
        let mut answer = answer_path.map(|path| self.read_file(path, MAX_TEXT_ANSWER_BYTES)).transpose()?;
        // The API treats an empty answer as absent, but a text problem's answer may be to print nothing.
        if self.settings.kind == ProblemKind::Text && answer.as_deref() == Some("") {
            answer = Some("\n".to_owned());
        }
        Ok(TestUpload { input, answer, ..self.blank_test(file) })
    }

    /// Reads an input or an answer. Only a text problem forbids guessing the encoding, since a board's cells are the
    /// same in every encoding that could be guessed.
    fn read_file(&self, path: &Path, max_bytes: usize) -> Result<String, BadFile> {
        match (self.settings.kind, self.settings.encoding) {
            (ProblemKind::Text, None) => {
                self.context.encoding.read_exactly(self.context.files, path, max_bytes)
            }
            (_, stated) => read_text(self.context.files, path, max_bytes, stated),
        }
    }

    fn check_all(&self, texts: &[TestText], remarks: &mut Remarks) {
        let mut budget = Budget::default().with_total(MAX_SOLVER_STEPS_PER_UPLOAD);
        let mut warning_finder = WarningFinder::default();
        for (index, text) in texts.iter().enumerate() {
            let progress =
                Progress { problem_id: self.problem_id, tests_checked: index, test_count: texts.len() };
            (self.context.on_progress)(progress);
            if let Some((test, upload)) = self.check(text, &mut budget, remarks).zip(text.upload.as_ref()) {
                let number = TestNumber(index as u32 + 1);
                warning_finder.add(number, &test);
                if !self.settings.is_personal
                    && input_without_extras(&upload.input, &upload.options, &test.parsed).is_some()
                {
                    warning_finder.add_test_with_extras(number);
                }
            }
        }
        for warning in warning_finder.finish(&mut budget) {
            let text = &texts[warning.test.0 as usize - 1];
            remarks.warn(&text.file.input, warning);
        }
    }

    fn check(&self, text: &TestText, budget: &mut Budget, remarks: &mut Remarks) -> Option<PreparedTest> {
        match prepare_test(self.settings.kind, text.upload.as_ref()?, budget) {
            Ok(test) => {
                if self.settings.is_personal
                    && text.file.purpose == Purpose::Graded
                    && let Err(why) = check_can_be_disguised(&test.parsed)
                {
                    remarks.fault(&text.file.input, why);
                }
                return Some(test);
            }
            Err(fault) => match &text.answer_path {
                Some(path) if fault.field == "answer" => remarks.fault(path, fault.message),
                _ if fault.flaw == Flaw::UnreadableText => {
                    remarks.fault(&text.file.input, fault.message + self.advice_if_unreadable);
                }
                _ => remarks.fault(&text.file.input, fault.message),
            },
        }
        None
    }
}

pub(super) fn graded(tests: &[TestUpload]) -> impl Iterator<Item = &TestUpload> {
    tests.iter().filter(|test| test.visibility != Some(TestVisibility::Sample))
}

pub(super) fn graded_groups(tests: &[TestUpload]) -> BTreeSet<&str> {
    graded(tests).map(|test| test.group.as_str()).collect()
}
