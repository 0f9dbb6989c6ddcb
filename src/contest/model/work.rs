//! What a submission hands in. All but a long malformed answer is kept exactly as it was sent.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Findings, Invalid, Judgement, Program, Test, TestNumber, TestSet, Verdict};
use crate::limits::{MAX_KEPT_BYTES_OF_MALFORMED_ANSWER, MAX_NOTE_CHARS, MAX_TESTS_PER_PROBLEM};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Work {
    Answers(Vec<Answer>),
    /// The compiler's message.
    CompileError(String),
    Program(Program),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    /// May be [`TestNumber::ONLY_GRADED`].
    pub test: TestNumber,
    pub content: Content,
    /// Set if a program gave the answer.
    pub run: Option<RunReport>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Text(String),
    /// The cells need not make a board. If they do not, the answer is stored like any other and is malformed.
    Cells(Vec<u32>),
    Output(Vec<u8>),
    Cut(CutAnswer),
}

/// What is kept of a long answer that was malformed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct CutAnswer {
    pub start: Vec<u8>,
    /// The SHA-256 of the whole answer, used to recognise a retry of the submission.
    pub digest: [u8; 32],
}

impl CutAnswer {
    fn of(whole: &[u8]) -> Self {
        let mut start = &whole[..whole.len().min(MAX_KEPT_BYTES_OF_MALFORMED_ANSWER)];
        // Half a character would make the start of a UTF-8 text look like another encoding.
        if let Err(error) = str::from_utf8(start)
            && error.error_len().is_none()
        {
            start = &start[..error.valid_up_to()];
        }
        Self { start: start.to_vec(), digest: Sha256::digest(whole).into() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RunReport {
    pub time_ms: u32,
    pub memory_bytes: u64,
    pub exit_status: i32,
}

impl Content {
    /// Returns `None` for typed cells, and for an answer that was cut.
    pub fn text_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Output(bytes) => Some(bytes),
            Self::Cells(_) | Self::Cut(_) => None,
        }
    }

    fn cut(&self) -> CutAnswer {
        match self {
            Self::Text(text) => CutAnswer::of(text.as_bytes()),
            Self::Cells(cells) => CutAnswer::of(cells.iter().join(" ").as_bytes()),
            Self::Output(bytes) => CutAnswer::of(bytes),
            Self::Cut(cut) => cut.clone(),
        }
    }

    fn was_sent_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cut(cut), whole) | (whole, Self::Cut(cut)) => *cut == whole.cut(),
            _ => self == other,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Cells(cells) => size_of_val(&cells[..]),
            Self::Output(bytes) => bytes.len(),
            Self::Cut(cut) => cut.start.len(),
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

    /// Returns `program` if there is one, or else this work. Fails if there are both.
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

    /// Whether any answer comes with the report of a program's run.
    pub fn has_runs(&self) -> bool {
        self.answers().iter().any(|answer| answer.run.is_some())
    }

    /// Roughly the memory that the work takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Answers(answers) => {
                answers.iter().map(|answer| size_of::<Answer>() + answer.content.bytes()).sum()
            }
            Self::CompileError(message) => message.len(),
            Self::Program(program) => program.source.len(),
        }
    }

    /// Keeps only the start of each long answer that `judgement` has found malformed.
    pub fn cut_malformed_answers(&mut self, judgement: &Judgement, tests: &TestSet) {
        let (Self::Answers(answers), Findings::Graded { results, .. }) = (self, &judgement.findings) else {
            return;
        };
        let is_malformed = |test: &Test| {
            let position = results.binary_search_by_key(&test.number, |result| result.test);
            position.is_ok_and(|position| results[position].verdict == Verdict::Malformed)
        };
        for answer in answers {
            if answer.content.bytes() > MAX_KEPT_BYTES_OF_MALFORMED_ANSWER
                && answered_test(tests, answer.test).is_some_and(is_malformed)
            {
                answer.content = Content::Cut(answer.content.cut());
            }
        }
    }

    /// Whether the two pieces of work were equal when they were sent, before any answer was cut.
    pub fn was_sent_as(&self, other: &Self) -> bool {
        let (Self::Answers(ours), Self::Answers(theirs)) = (self, other) else { return self == other };
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(ours, theirs)| {
                ours.test == theirs.test
                    && ours.run == theirs.run
                    && ours.content.was_sent_as(&theirs.content)
            })
    }

    /// Finds the test of each answer. Fails if there is no such test, or if a test is answered twice.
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
