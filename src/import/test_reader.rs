//! Reads a problem's tests from their files, and checks them as the server will check them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    Context, Progress, Solve,
    encoding::read_text,
    folder_contents::FolderContents,
    judging::{language_of, read_source},
    large_files::LargeText,
    remarks::{BadFile, Remarks},
    test_files::{Purpose, TestFile, answer_to, graded_group_names},
    test_source::TestSettings,
};
use crate::{
    contest::{
        Flaw, PreparedTest, ProblemKind, Program, StatedProblem, TestFiles, TestNumber, TestUpload,
        TestVisibility, Tolerances, WarningFinder, check_can_be_disguised, check_stored_bytes,
        input_without_extras, prepare_test,
    },
    limits::{
        MAX_GROUPS_PER_PROBLEM, MAX_SOLVER_STEPS_PER_UPLOAD, MAX_STORED_TEST_FILE_BYTES,
        MAX_TEST_INPUT_BYTES, MAX_TESTS_PER_PROBLEM, MAX_TEXT_ANSWER_BYTES,
    },
    sudoku::Budget,
};

/// The tests of one problem that fit in a request, beside its attachments. Past this, they are stored in chunks.
const MAX_BYTES_IN_ONE_REQUEST: u64 = 30 << 20;
/// Once a problem has tests in chunks, only smaller tests than this stay in the server's memory.
const MIN_BYTES_IN_CHUNKS: u64 = 8 << 10;

/// With a tolerance, a right output may have many more digits than the answer. Past this size it may outgrow what the
/// server checks itself.
const MAX_BYTES_OF_INEXACT_ANSWER: u64 = 256 << 10;

const EMPTY_EXACT_ANSWER: &str =
    "with exact spaces, only a hidden test of a problem with `languages` may have an empty answer";
const ADVICE_ON_LARGE_TESTS: &str = "; only a hidden test of a problem with `languages` may be larger";

pub(super) struct TestReader<'a> {
    pub context: Context<'a>,
    pub problem: &'a StatedProblem,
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
    /// Reads and checks the tests. They must be all of the problem's tests, because some warnings compare them.
    pub fn read(&self, contents: &FolderContents, remarks: &mut Remarks) -> Vec<TestUpload> {
        let files = &contents.tests;
        let prepared = self.check_sizes(files).and_then(|()| {
            contents.source_of_answers.as_deref().map(|path| self.build_solution(path)).transpose()
        });
        let Some(solution) = remarks.unless_faulty(prepared) else {
            return files.iter().map(|file| self.blank_test(file)).collect();
        };
        let uses_chunks = self.uses_chunks(files);
        let mut texts = Vec::new();
        for file in files {
            let answer_path = answer_to(self.context.files, &file.input);
            let upload = match &solution {
                Some(solve) if answer_path.is_none() => self.read_and_solve(file, solve),
                _ if (uses_chunks && self.is_worth_chunks(file)) || self.needs_empty_answer(file) => {
                    self.read_large_test(file, answer_path.as_deref())
                }
                _ => self.read_test(file, answer_path.as_deref()),
            };
            texts.push(TestText { file, answer_path, upload: remarks.unless_faulty(upload) });
        }
        self.check_all(&mut texts, remarks);
        let tests: Vec<_> =
            texts.into_iter().map(|text| text.upload.unwrap_or_else(|| self.blank_test(text.file))).collect();
        if let Err(error) = check_stored_bytes(tests.iter().flat_map(|test| &test.files)) {
            remarks.add_fault(format!("problem `{}`: {error}", self.problem.id));
        }
        tests
    }

    /// Returns the input and any answer, each with its size.
    fn sized_files(&self, test: &TestFile) -> impl Iterator<Item = (PathBuf, u64)> {
        let paths = std::iter::once(test.input.clone()).chain(answer_to(self.context.files, &test.input));
        paths.map(|path| (path.clone(), self.context.files.size_of(&path).unwrap_or(0)))
    }

    /// Refuses what is past a limit, before any test is read.
    fn check_sizes(&self, files: &[TestFile]) -> Result<(), BadFile> {
        if let Some(extra) = files.get(MAX_TESTS_PER_PROBLEM) {
            return Err(BadFile::new(
                &extra.input,
                format!("past the limit of {MAX_TESTS_PER_PROBLEM} tests a problem"),
            ));
        }
        if graded_group_names(files).len() > MAX_GROUPS_PER_PROBLEM {
            return Err(BadFile(format!(
                "problem `{}`: past the limit of {MAX_GROUPS_PER_PROBLEM} groups",
                self.problem.id
            )));
        }
        let mut sized =
            files.iter().filter(|test| self.may_be_large(test)).flat_map(|test| self.sized_files(test));
        match sized.find(|&(_, size)| size > MAX_STORED_TEST_FILE_BYTES) {
            Some((path, _)) => {
                Err(BadFile::new(&path, format!("past the limit of {MAX_STORED_TEST_FILE_BYTES} bytes")))
            }
            None => Ok(()),
        }
    }

    fn may_be_large(&self, test: &TestFile) -> bool {
        self.settings.kind == ProblemKind::Text
            && !self.problem.languages.is_empty()
            && test.purpose == Purpose::Graded
            && self.settings.graded_visibility != Some(TestVisibility::Open)
    }

    fn is_past_usual_limits(&self, test: &TestFile) -> bool {
        let limits = [MAX_TEST_INPUT_BYTES, MAX_TEXT_ANSWER_BYTES];
        self.sized_files(test).zip(limits).any(|((_, size), limit)| size > limit as u64)
    }

    /// A problem with tests in chunks takes no answers and needs a runner that checks outputs. So chunks are used only
    /// if that holds anyway, or the tests do not fit otherwise.
    fn uses_chunks(&self, files: &[TestFile]) -> bool {
        let total: u64 = files.iter().flat_map(|test| self.sized_files(test)).map(|(_, size)| size).sum();
        let attached: usize = self.problem.attachments.iter().map(|file| file.content.len()).sum();
        let has_long_answer =
            |test| self.answer_size(test).is_some_and(|size| size > MAX_BYTES_OF_INEXACT_ANSWER);
        let has_tolerance = self.problem.judging.comparison.tolerances != Tolerances::default();
        self.problem.judging.has_tools()
            || (has_tolerance && files.iter().any(has_long_answer))
            || total + attached as u64 > MAX_BYTES_IN_ONE_REQUEST
            || files.iter().any(|test| self.is_past_usual_limits(test))
    }

    fn answer_size(&self, test: &TestFile) -> Option<u64> {
        self.sized_files(test).nth(1).map(|(_, size)| size)
    }

    /// Only a test in chunks can have an empty answer. Another gets a line break, which a checker or exact spaces notice.
    fn needs_empty_answer(&self, test: &TestFile) -> bool {
        let judging = &self.problem.judging;
        (judging.has_tools() || judging.comparison.exact_spaces)
            && self.may_be_large(test)
            && self.answer_size(test) == Some(0)
    }

    fn is_worth_chunks(&self, test: &TestFile) -> bool {
        self.may_be_large(test) && self.sized_files(test).any(|(_, size)| size > MIN_BYTES_IN_CHUNKS)
    }

    fn read_large_test(&self, file: &TestFile, answer_path: Option<&Path>) -> Result<TestUpload, BadFile> {
        // A file within the usual limit may be in any encoding that a small test may be in.
        let read = |path: &Path| match self.context.files.size_of(path) {
            Some(size) if size > MAX_TEXT_ANSWER_BYTES as u64 => LargeText::read(self.context, path),
            _ => LargeText::keep(self.context, path, self.read_file(path, MAX_TEXT_ANSWER_BYTES)?.as_bytes()),
        };
        let answer = match answer_path {
            Some(path) => read(path)?,
            None if self.problem.judging.has_tools() => LargeText::default(),
            None => return Err(BadFile::new(&file.input, "a text test needs the jury's answer")),
        };
        Ok(self.large_test(file, read(&file.input)?, answer))
    }

    fn large_test(&self, file: &TestFile, input: LargeText, answer: LargeText) -> TestUpload {
        TestUpload {
            input: input.start,
            answer: Some(answer.start),
            files: Some(TestFiles { input: input.file, answer: answer.file }),
            visibility: Some(TestVisibility::Hidden),
            ..self.blank_test(file)
        }
    }

    fn build_solution(&self, path: &Path) -> Result<Solve, BadFile> {
        let source = read_source(self.context, path)?.into_bytes();
        let program = Program::new(&language_of(path)?, source).map_err(|error| BadFile::new(path, error))?;
        self.context.machine.build_solution(program, &self.problem.judging).map_err(|cause| {
            BadFile::new(
                path,
                format!("cannot supply the missing answers: {cause}; ask Polygon for the full package"),
            )
        })
    }

    fn read_and_solve(&self, file: &TestFile, solve: &Solve) -> Result<TestUpload, BadFile> {
        let may_be_large = self.may_be_large(file);
        let max_bytes = if may_be_large { MAX_STORED_TEST_FILE_BYTES as usize } else { MAX_TEST_INPUT_BYTES };
        let input = self.read_file(&file.input, max_bytes)?;
        let failed = |cause| BadFile::new(&file.input, format!("the main solution gives no answer: {cause}"));
        let answer = String::from_utf8(solve(input.clone().into_bytes()).map_err(failed)?);
        let answer = answer.map_err(|_| failed("its output is not UTF-8".to_owned()))?;
        if may_be_large && (answer.is_empty() || input.len().max(answer.len()) as u64 > MIN_BYTES_IN_CHUNKS) {
            let keep = |text: &str| LargeText::keep(self.context, &file.input, text.as_bytes());
            return Ok(self.large_test(file, keep(&input)?, keep(&answer)?));
        }
        let answer = if answer.is_empty() { "\n".to_owned() } else { answer };
        Ok(TestUpload { input, answer: Some(answer), ..self.blank_test(file) })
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
        let advise = |BadFile(fault)| match self.settings.kind {
            ProblemKind::Text if self.is_past_usual_limits(file) => BadFile(fault + ADVICE_ON_LARGE_TESTS),
            _ => BadFile(fault),
        };
        let input = self.read_file(&file.input, MAX_TEST_INPUT_BYTES).map_err(advise)?;
        let mut answer = answer_path
            .map(|path| self.read_file(path, MAX_TEXT_ANSWER_BYTES))
            .transpose()
            .map_err(advise)?;
        // A checker may need no answer.
        answer = answer.or(self.problem.judging.has_tools().then(String::new));
        // The API treats an empty answer as absent, but a text problem's answer may be to print nothing.
        if self.settings.kind == ProblemKind::Text && answer.as_deref() == Some("") {
            if self.problem.judging.comparison.exact_spaces {
                return Err(BadFile::new(&file.input, EMPTY_EXACT_ANSWER));
            }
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

    /// Also gives each puzzle its `only_solution`, where the search has proved one.
    fn check_all(&self, texts: &mut [TestText], remarks: &mut Remarks) {
        let test_count = texts.len();
        let mut budget = Budget::default().with_total(MAX_SOLVER_STEPS_PER_UPLOAD);
        let mut warning_finder = WarningFinder::default();
        for (index, text) in texts.iter_mut().enumerate() {
            let progress = Progress { problem_id: &self.problem.id, tests_checked: index, test_count };
            (self.context.on_progress)(progress);
            if let Some((test, upload)) = self.check(text, &mut budget, remarks).zip(text.upload.as_mut()) {
                let number = TestNumber(index as u32 + 1);
                warning_finder.add(number, &test);
                if !self.settings.is_personal
                    && input_without_extras(&upload.input, &upload.options, &test.parsed).is_some()
                {
                    warning_finder.add_test_with_extras(number);
                }
                // The warnings below take this back from each puzzle that has, or may have, another solution.
                if self.settings.kind == ProblemKind::Solve && test.parsed.unknown_rules.is_none() {
                    upload.only_solution = test.expected.solution().cloned();
                }
            }
        }
        for warning in warning_finder.finish(&mut budget) {
            let text = &mut texts[warning.test.0 as usize - 1];
            if let Some(upload) = text.upload.as_mut().filter(|_| warning.doubts_uniqueness()) {
                upload.only_solution = None;
            }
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
