use super::{
    OnWire,
    v1::{self, answer::Content as WireContent},
};
use crate::{
    contest::{
        Answer, Content, Invalid, JudgementView, RunReport, SubmissionView, TestNumber, TestResult, Timing,
        Work,
    },
    limits::{MAX_JUDGEMENTS_PER_REPLY, MAX_NOTE_CHARS, MAX_PAGE_BYTES, MAX_TESTS_PER_PROBLEM},
};

/// How much of a submission a reply holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Reason,
    Results,
    Everything,
}

pub(crate) fn read_work(answers: Vec<v1::Answer>, compile_error: Option<String>) -> Result<Work, Invalid> {
    match compile_error {
        Some(_) if !answers.is_empty() => Err(Invalid::new("compile_error", "cannot come with answers")),
        // A compiler may say any amount, and the start is what helps.
        Some(message) => Ok(Work::CompileError(message.chars().take(MAX_NOTE_CHARS).collect())),
        None if answers.len() > MAX_TESTS_PER_PROBLEM => {
            Err(Invalid::past_limit("answers", format!("{MAX_TESTS_PER_PROBLEM} tests a problem")))
        }
        None => Ok(Work::Answers(answers.into_iter().map(Into::into).collect())),
    }
}

impl From<v1::Answer> for Answer {
    fn from(answer: v1::Answer) -> Self {
        let content = match answer.content {
            Some(WireContent::Text(text)) => Content::Text(text),
            Some(WireContent::Board(board)) => Content::Cells(board.cells),
            Some(WireContent::Output(bytes)) => Content::Output(bytes),
            None => Content::Output(Vec::new()),
        };
        let run = answer.run.map(|v1::RunReport { time_ms, memory_bytes, exit_status }| RunReport {
            time_ms,
            memory_bytes,
            exit_status,
        });
        Self { test: TestNumber(answer.test), content, run }
    }
}

impl From<Answer> for v1::Answer {
    fn from(answer: Answer) -> Self {
        let content = match answer.content {
            Content::Text(text) => WireContent::Text(text),
            Content::Cells(cells) => WireContent::Board(v1::Board { cells, ..v1::Board::default() }),
            Content::Output(bytes) => WireContent::Output(bytes),
        };
        let run = answer.run.map(|RunReport { time_ms, memory_bytes, exit_status }| v1::RunReport {
            time_ms,
            memory_bytes,
            exit_status,
        });
        Self { test: answer.test.0, content: Some(content), run }
    }
}

impl From<TestResult> for v1::TestResult {
    fn from(TestResult { test, verdict, message, evidence }: TestResult) -> Self {
        let bare = Self { test: test.0, verdict: verdict.number(), message, ..Self::default() };
        let Some(evidence) = evidence else { return bare };
        Self {
            conflicts: evidence.conflicts.iter().map(Into::into).collect(),
            changed_givens: evidence.changed_givens.iter().map(Into::into).collect(),
            board: Some((&evidence.board).into()),
            ..bare
        }
    }
}

impl From<JudgementView> for v1::Judgement {
    fn from(JudgementView { verdict, message, revision, time, overridden }: JudgementView) -> Self {
        Self {
            verdict: verdict.number(),
            message,
            revision: revision.0,
            create_time: Some(time.into()),
            overridden,
        }
    }
}

pub(crate) fn write_submission(mut view: SubmissionView, detail: Detail) -> v1::Submission {
    let mut submission = v1::Submission {
        id: view.id.0,
        participant_id: view.participant.to_string(),
        problem_id: view.problem.to_string(),
        verdict: view.verdict.number(),
        submit_time: Some(view.time.into()),
        practice: view.timing == Timing::Practice,
        points: view.points,
        message: view.judgements.last().map(|judgement| judgement.message.clone()).unwrap_or_default(),
        ..v1::Submission::default()
    };
    if detail >= Detail::Results {
        submission.results = view.results.into_iter().map(Into::into).collect();
    }
    if detail == Detail::Everything {
        let older = view.judgements.len().saturating_sub(MAX_JUDGEMENTS_PER_REPLY);
        submission.judgements = view.judgements.drain(older..).map(Into::into).collect();
        let mut bytes = prost::Message::encoded_len(&submission) / 2;
        for answer in view.answers.into_iter().map(v1::Answer::from) {
            bytes += prost::Message::encoded_len(&answer);
            if bytes <= MAX_PAGE_BYTES {
                submission.answers.push(answer)
            } else {
                submission.answers_omitted = true
            }
        }
    }
    submission
}
