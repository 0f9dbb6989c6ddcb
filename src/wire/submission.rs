//! Submissions: the requests that make and find them, and the replies that show them.

use prost::Message;

use super::{
    OnWire, decode_enum, given, optional_moment,
    program::write_source_encoding,
    status::shortened,
    v1::{self, answer::Content as WireContent, batch_submit_result::Outcome},
};
use crate::{
    contest::{
        Answer, Content, Invalid, JudgementView, Passage, RequestId, Revision, RunReport, SubmissionView,
        TestNumber, TestResult, Timing, Work,
    },
    format::Symbols,
    judge::{self, Direction, SubmissionFilter, SubmitRequest},
    limits::{MAX_JUDGEMENTS_PER_REPLY, MAX_PAGE_BYTES},
};

/// Leaves out the contest's id, which belongs to the call.
pub(crate) fn read_submit_request(request: v1::SubmitRequest) -> Result<SubmitRequest, Invalid> {
    let answers = request.answers.into_iter().map(Into::into).collect();
    Ok(SubmitRequest {
        request_id: read_request_id(request.request_id)?,
        time: optional_moment("submit_time", request.submit_time)?,
        revision: (request.revision != 0).then_some(Revision(request.revision)),
        work: Work::new(answers, request.compile_error)?
            .or_program(request.program.map(TryInto::try_into).transpose()?)?,
        participant_id: given(request.participant_id),
        problem_id: request.problem_id,
    })
}

pub(crate) struct SubmitBatch {
    pub contest_id: String,
    /// A request that cannot be converted keeps its place as an error.
    pub requests: Vec<judge::Result<SubmitRequest>>,
}

/// A batch that names no contest takes that of its first request.
impl From<v1::BatchSubmitRequest> for SubmitBatch {
    fn from(batch: v1::BatchSubmitRequest) -> Self {
        let of_first_request = || batch.requests.first().map(|first| first.contest_id.clone());
        let contest_id = given(batch.contest_id).or_else(of_first_request).unwrap_or_default();
        let read = |request: v1::SubmitRequest| {
            if !request.contest_id.is_empty() && request.contest_id != contest_id {
                return Err(Invalid::new("contest_id", "differs from the batch's").into());
            }
            Ok(read_submit_request(request)?)
        };
        let requests = batch.requests.into_iter().map(read).collect();
        Self { contest_id, requests }
    }
}

pub(crate) fn read_submission_filter(
    request: &v1::ListSubmissionsRequest,
) -> Result<SubmissionFilter, Invalid> {
    Ok(SubmissionFilter {
        participant_id: given(request.participant_id.clone()),
        problem_id: given(request.problem_id.clone()),
        verdict: decode_enum("verdict", request.verdict)?,
        attributes: super::read_filter(&request.attributes, &request.any_of)?,
        language: given(request.language.clone()),
        from: optional_moment("start_time", request.start_time)?,
        before: optional_moment("end_time", request.end_time)?,
        direction: read_direction(request.newest_first),
    })
}

pub(super) fn read_direction(newest_first: bool) -> Direction {
    if newest_first { Direction::NewestFirst } else { Direction::OldestFirst }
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
        let cut = matches!(answer.content, Content::Cut(_));
        let content = match answer.content {
            Content::Text(text) => WireContent::Text(text),
            Content::Cells(cells) => WireContent::Board(v1::Board { cells, ..v1::Board::default() }),
            Content::Output(bytes) => WireContent::Output(bytes),
            Content::Cut(cut) => WireContent::Output(cut.start),
        };
        let run = answer.run.map(|RunReport { time_ms, memory_bytes, exit_status }| v1::RunReport {
            time_ms,
            memory_bytes,
            exit_status,
        });
        Self { test: answer.test.0, content: Some(content), run, cut, test_name: String::new() }
    }
}

impl From<TestResult> for v1::TestResult {
    fn from(
        TestResult { test, verdict, message, evidence, conflicts_omitted, run, difference }: TestResult,
    ) -> Self {
        let mut bare =
            Self { test: test.0, verdict: verdict.number(), message, conflicts_omitted, ..Self::default() };
        if let Some(run) = run {
            bare = Self {
                usage: Some(run.usage.into()),
                output: run.output,
                error_output: run.error_output,
                checker_message: run.checker_message,
                transcript: run.transcript,
                ..bare
            };
        }
        if let Some(difference) = difference {
            bare.output_passage = Some(difference.output.into());
            bare.expected_passage = Some(difference.expected.into());
        }
        let Some(evidence) = evidence else { return bare };
        Self {
            conflicts: evidence.conflicts.iter().map(Into::into).collect(),
            changed_givens: evidence.changed_givens.iter().map(Into::into).collect(),
            violations: evidence.violations().map(Into::into).collect(),
            board: Some((&evidence.board).into()),
            symbols: if evidence.symbols == Symbols::FromOne { 0 } else { evidence.symbols.number() },
            ..bare
        }
    }
}

impl From<Passage> for v1::Passage {
    fn from(Passage { line, before, after }: Passage) -> Self {
        Self { line, before, after }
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

/// How much of a submission a reply holds. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// The verdict and its message.
    Verdict,
    /// The result of each test.
    Results,
    /// The earlier judgements, and the answers or the program.
    Everything,
}

pub(crate) fn write_submission(view: SubmissionView, detail: Detail) -> v1::Submission {
    let mut submission = v1::Submission {
        id: view.id.0,
        participant_id: view.participant.to_string(),
        display_name: view.display_name,
        language: view.language.map(|language| language.to_string()).unwrap_or_default(),
        problem_id: view.problem.to_string(),
        verdict: view.verdict.number(),
        submit_time: Some(view.time.into()),
        practice: view.timing == Timing::Practice,
        points: view.points,
        message: view.judgements.last().map(|judgement| judgement.message.clone()).unwrap_or_default(),
        ..v1::Submission::default()
    };
    if detail >= Detail::Results {
        let names = view.result_numbering.map(|numbering| numbering.names).unwrap_or_default();
        let write_result =
            |result: TestResult| v1::TestResult { test_name: names.of(result.test), ..result.into() };
        submission.results = view.results.into_iter().map(write_result).collect();
        submission.usage = view.usage.map(Into::into);
        let source_encoding =
            view.program.as_ref().and_then(|program| program.source_encoding(view.encoding));
        submission.source_encoding = source_encoding.and_then(write_source_encoding);
    }
    if detail >= Detail::Everything {
        let too_old = view.judgements.len().saturating_sub(MAX_JUDGEMENTS_PER_REPLY);
        submission.judgements = view.judgements.into_iter().skip(too_old).map(Into::into).collect();
        submission.program = view.program.map(Into::into);
        let names = view.answer_numbering.map(|numbering| numbering.names).unwrap_or_default();
        let write_answer = |answer: Answer| v1::Answer { test_name: names.of(answer.test), ..answer.into() };
        add_answers_that_fit(&mut submission, view.answers.into_iter().map(write_answer));
    }
    submission
}

fn add_answers_that_fit(submission: &mut v1::Submission, answers: impl Iterator<Item = v1::Answer>) {
    // A page is half of the largest reply. With the other fields counted at half, the whole always fits.
    let mut bytes = submission.encoded_len() / 2;
    for answer in answers {
        bytes += answer.encoded_len();
        if bytes > MAX_PAGE_BYTES {
            submission.answers_omitted = true;
            return;
        }
        submission.answers.push(answer);
    }
}

/// Messages are shortened so that the results of a full batch fit in one reply.
pub(crate) fn write_batch_result(result: judge::Result<SubmissionView>) -> v1::BatchSubmitResult {
    let outcome = match result {
        Ok(view) => {
            let mut submission = write_submission(view, Detail::Verdict);
            submission.message.truncate(shortened(&submission.message).len());
            Outcome::Submission(submission)
        }
        Err(error) => Outcome::Failure(error.into()),
    };
    v1::BatchSubmitResult { outcome: Some(outcome) }
}

pub(crate) fn read_request_id(id: String) -> Result<Option<RequestId>, Invalid> {
    given(id).map(|id| RequestId::parse("request_id", &id)).transpose()
}
