//! What a submission hands in, exactly as it was sent.

use super::{Invalid, Program, Test, TestNumber, TestSet};
use crate::limits::{MAX_NOTE_CHARS, MAX_TESTS_PER_PROBLEM};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Work {
    Answers(Vec<Answer>),
    /// The compiler's message.
    CompileError(String),
    Program(Program),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    /// It may be [`TestNumber::ONLY_GRADED`].
    pub test: TestNumber,
    pub content: Content,
    /// Set if a program gave the answer.
    pub run: Option<RunReport>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Text(String),
    /// These need not make a board. If they do not, the answer is stored like any other and is malformed.
    Cells(Vec<u32>),
    Output(Vec<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RunReport {
    pub time_ms: u32,
    pub memory_bytes: u64,
    pub exit_status: i32,
}

impl Content {
    /// It gives `None` for typed cells.
    pub fn text_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Output(bytes) => Some(bytes),
            Self::Cells(_) => None,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Cells(cells) => size_of_val(&cells[..]),
            Self::Output(bytes) => bytes.len(),
        }
    }
}

impl Work {
    pub fn new(answers: Vec<Answer>, compile_error: Option<String>) -> Result<Self, Invalid> {
        match compile_error {
            Some(_) if !answers.is_empty() => Err(Invalid::new("compile_error", "cannot come with answers")),
            // A long message is cut and not refused: a compiler may say any amount, and the start is what helps.
            Some(message) => Ok(Self::CompileError(message.chars().take(MAX_NOTE_CHARS).collect())),
            None if answers.len() > MAX_TESTS_PER_PROBLEM => {
                Err(Invalid::past_limit("answers", format!("{MAX_TESTS_PER_PROBLEM} tests a problem")))
            }
            None => Ok(Self::Answers(answers)),
        }
    }

    /// This work, or else `program` if there is one. It fails if there are both.
    pub fn or_program(self, program: Option<Program>) -> Result<Self, Invalid> {
        match (program, self) {
            (None, work) => Ok(work),
            (Some(program), Self::Answers(answers)) if answers.is_empty() => Ok(Self::Program(program)),
            (Some(_), _) => Err(Invalid::new("program", "cannot come with answers or a compile_error")),
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Program(program) => Some(program),
            Self::Answers(_) | Self::CompileError(_) => None,
        }
    }

    pub fn answers(&self) -> &[Answer] {
        match self {
            Self::Answers(answers) => answers,
            Self::CompileError(_) | Self::Program(_) => &[],
        }
    }

    /// Whether any of its answers comes with the report of a program's run.
    pub fn has_runs(&self) -> bool {
        self.answers().iter().any(|answer| answer.run.is_some())
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Answers(answers) => {
                answers.iter().map(|answer| size_of::<Answer>() + answer.content.bytes()).sum()
            }
            Self::CompileError(message) => message.len(),
            Self::Program(program) => program.source.len(),
        }
    }

    /// Finds the test of each answer. It fails if there is no such test, or if one is answered twice.
    pub fn match_to(&self, tests: &TestSet) -> Result<AnswersByTest<'_>, Invalid> {
        let test_count = tests.tests.len();
        let mut by_test = vec![None; test_count];
        for (index, answer) in self.answers().iter().enumerate() {
            let refusal = |message: String| Invalid::new(format!("answers[{index}].test"), message);
            let Some(test) = answered_test(tests, answer.test) else {
                return Err(refusal(format!(
                    "there is no test {}; the tests are 1 to {test_count}",
                    answer.test
                )));
            };
            let earlier = by_test[test.number.0 as usize - 1].replace(answer);
            if earlier.is_some() {
                return Err(refusal(format!("test {} is answered twice", test.number)));
            }
        }
        Ok(AnswersByTest(by_test))
    }
}

fn answered_test(tests: &TestSet, number: TestNumber) -> Option<&Test> {
    if number != TestNumber::ONLY_GRADED {
        return tests.get(number);
    }
    if tests.graded().count() == 1 { tests.graded().next() } else { None }
}

pub(crate) struct AnswersByTest<'a>(Vec<Option<&'a Answer>>);

impl<'a> AnswersByTest<'a> {
    pub fn get(&self, test: TestNumber) -> Option<&'a Answer> {
        *self.0.get((test.0 as usize).checked_sub(1)?)?
    }
}
