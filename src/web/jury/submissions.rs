//! One submission in full.

use axum::{Json, extract::Path};
use serde::Serialize;

use super::Office;
use crate::{
    contest::{
        Party, PersonalInputs, Problem, ProblemKind, Revision, SubmissionId, SubmissionView, Test,
        TestAccess, TestFiles, TestNumber, Verdict, Word, test_for,
    },
    format::{Layout, decode_text, write_board},
    judge::{Error, Result, TestView},
    limits::MAX_TESTS_WITH_EXCERPTS,
    web::{
        findings::{Excerpt, Findings},
        heading::UnixMillis,
        shown_test::ShownTest,
        submission::{Entry, SentText},
    },
};

#[derive(Serialize)]
pub(in crate::web) struct InFull {
    #[serde(flatten)]
    entry: Entry,
    participant: String,
    name: String,
    language: Option<String>,
    /// The latest judgement's findings for every test.
    #[serde(flatten)]
    findings: Findings,
    source: Option<String>,
    answers: Vec<SentText>,
    judgements: Vec<Judged>,
    /// The first tests that the submission failed. Empty if the tests have been replaced since.
    #[serde(rename = "failedTests")]
    failed_tests: Vec<FailedTest>,
}

#[derive(Serialize)]
struct FailedTest {
    /// The test as its contestant was shown it, without its texts.
    test: ShownTest,
    input: Excerpt,
    expected: Excerpt,
    /// The jury's solution of a `solve` test, as one line in the usual symbols.
    solution: Option<String>,
    key: Option<String>,
}

/// Whether the submission's results are numbered as the problem's tests are now.
fn is_current(view: &SubmissionView, problem: &Problem) -> bool {
    view.result_numbering.as_ref().is_some_and(|numbering| numbering.revision == problem.tests.revision)
}

fn failed_tests(view: &SubmissionView, problem: &Problem) -> Vec<FailedTest> {
    if !is_current(view, problem) {
        return Vec::new();
    }
    let kind = problem.settings.kind;
    let personal = PersonalInputs::new(problem, &view.participant);
    let describe = |test: &Test| {
        let own = test_for(problem, test, &view.participant);
        let mut shown = ShownTest::new(
            TestView::new(problem, test, personal.as_ref(), Party::Jury, TestAccess::Everything),
            kind,
        );
        let solution = own.expected.solution().filter(|_| kind == ProblemKind::Solve);
        FailedTest {
            input: std::mem::take(&mut shown.input).into(),
            expected: shown.answer.take().unwrap_or_default().into(),
            test: shown,
            solution: solution.map(|board| write_board(board, Layout::Line)),
            key: own.typed_key(),
        }
    };
    let failed = view.results.iter().filter(|result| result.verdict != Verdict::Accepted);
    failed
        .take(MAX_TESTS_WITH_EXCERPTS)
        .filter_map(|result| problem.tests.get(result.test))
        .map(describe)
        .collect()
}

#[derive(Serialize)]
pub(in crate::web) struct WholeTest {
    #[serde(flatten)]
    test: ShownTest,
    /// Set for a large test, which the page fetches in chunks.
    files: Option<TestFiles>,
}

/// Returns a test of a submission in whole, as its contestant was given it.
pub(in crate::web) async fn whole_test(
    Office { judge, caller, contest_id }: Office,
    Path((_, id, number)): Path<(String, SubmissionId, TestNumber)>,
) -> Result<Json<WholeTest>> {
    let view = judge.get_submission(&caller, &contest_id, id).await?;
    let problem = judge.get_problem(&caller, &contest_id, &view.problem)?.problem;
    let test = problem
        .tests
        .get(number)
        .filter(|_| is_current(&view, &problem))
        .ok_or(Error::Changed("the tests"))?;
    let personal = PersonalInputs::new(&problem, &view.participant);
    let shown = ShownTest::new(
        TestView::new(&problem, test, personal.as_ref(), Party::Jury, TestAccess::Everything),
        problem.settings.kind,
    );
    Ok(Json(WholeTest { test: shown, files: test.files.as_deref().cloned() }))
}

#[derive(Serialize)]
struct Judged {
    time: UnixMillis,
    verdict: &'static str,
    message: String,
    revision: Revision,
    overridden: bool,
}

pub(in crate::web) async fn submission(
    Office { judge, caller, contest_id }: Office,
    Path((_, id)): Path<(String, SubmissionId)>,
) -> Result<Json<InFull>> {
    let view = judge.get_submission(&caller, &contest_id, id).await?;
    let entry = Entry::of(&view);
    let failed_tests = failed_tests(&view, &judge.get_problem(&caller, &contest_id, &view.problem)?.problem);
    let [result_names, answer_names] = [view.result_numbering, view.answer_numbering]
        .map(|numbering| numbering.map(|numbering| numbering.names).unwrap_or_default());
    let judgements = view.judgements.into_iter().map(|one| Judged {
        time: one.time.into(),
        verdict: one.verdict.word(),
        message: one.message,
        revision: one.revision,
        overridden: one.overridden,
    });
    Ok(Json(InFull {
        entry,
        participant: view.participant.to_string(),
        name: view.display_name,
        language: view.language.map(|language| language.to_string()),
        findings: Findings::new(None, view.results.into_iter(), &result_names, view.usage),
        source: view.program.map(|program| {
            decode_text(&program.source, view.encoding).unwrap_or_else(|error| format!("({error})"))
        }),
        answers: view
            .answers
            .into_iter()
            .map(|answer| SentText::of(answer, &answer_names, view.encoding))
            .collect(),
        judgements: judgements.collect(),
        failed_tests,
    }))
}
