//! One submission in full.

use axum::{Json, extract::Path};
use serde::Serialize;

use super::Office;
use crate::{
    contest::{
        PersonalInputs, Problem, Revision, SubmissionId, SubmissionView, Test, TestNumber, Verdict, Word,
    },
    format::decode_text,
    judge::Result,
    limits::{MAX_EXCERPT_BYTES, MAX_TESTS_WITH_EXCERPTS},
    web::{
        findings::Findings,
        heading::UnixMillis,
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
    /// Excerpts of the tests that a program failed. Empty if the tests have been replaced since.
    #[serde(rename = "failedTests")]
    failed_tests: Vec<FailedTest>,
}

#[derive(Serialize)]
struct FailedTest {
    test: TestNumber,
    input: String,
    expected: String,
}

fn failed_tests(view: &SubmissionView, problem: &Problem) -> Vec<FailedTest> {
    let is_current =
        view.result_numbering.as_ref().is_some_and(|numbering| numbering.revision == problem.tests.revision);
    if view.program.is_none() || !is_current {
        return Vec::new();
    }
    let start_of = |text: &str| text[..text.floor_char_boundary(MAX_EXCERPT_BYTES)].to_owned();
    let personal = PersonalInputs::new(problem, &view.participant);
    let describe = |test: &Test| {
        let test = personal.as_ref().map_or_else(|| test.clone(), |personal| personal.show(test));
        let expected = test.expected.text_in(problem.settings.kind, test.parsed.notation());
        FailedTest { test: test.number, input: start_of(&test.input), expected: start_of(&expected) }
    };
    let failed = view.results.iter().filter(|result| result.verdict != Verdict::Accepted);
    failed
        .take(MAX_TESTS_WITH_EXCERPTS)
        .filter_map(|result| problem.tests.get(result.test))
        .map(describe)
        .collect()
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
