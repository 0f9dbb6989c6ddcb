//! The one place that decides what a contestant sees of a submission.

use super::{
    Answer, ContestSettings, Entry, Feedback, Findings, Judgement, Moment, ParticipantId, Problem, ProblemId,
    Revision, Scoring, Sender, Submission, SubmissionId, TestNumber, TestResult, Timing, Verdict, Work,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The contestant whose submission it is.
    Owner,
    /// A runner or an admin.
    Jury,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct JudgementView {
    pub verdict: Verdict,
    pub message: String,
    pub revision: Revision,
    pub time: Moment,
    pub overridden: bool,
}

/// A submission as one audience may see it. Without its details, the lists are empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SubmissionView {
    pub id: SubmissionId,
    pub participant: ParticipantId,
    pub problem: ProblemId,
    pub verdict: Verdict,
    pub time: Moment,
    /// Practice also where the contest's times have since been moved to leave it out.
    pub timing: Timing,
    pub points: Option<u32>,
    pub results: Vec<TestResult>,
    pub answers: Vec<Answer>,
    /// Oldest first.
    pub judgements: Vec<JudgementView>,
}

fn feedback(problem: &Problem, audience: Audience) -> Feedback {
    if audience == Audience::Jury { Feedback::Full } else { problem.settings.feedback }
}

/// Incomplete says that the filled cells keep the rules, which is more than a verdict-only problem tells.
pub(crate) fn verdict_shown(verdict: Verdict, problem: &Problem, audience: Audience) -> Verdict {
    match (verdict, feedback(problem, audience)) {
        (Verdict::Incomplete, Feedback::VerdictOnly) => Verdict::WrongAnswer,
        _ => verdict,
    }
}

pub(crate) fn redact(
    entry: &Entry,
    details: Option<Submission>,
    (participant, problem, contest): (&ParticipantId, &Problem, &ContestSettings),
    audience: Audience,
) -> SubmissionView {
    let mut view = SubmissionView {
        id: entry.id,
        participant: participant.clone(),
        problem: problem.settings.id.clone(),
        verdict: verdict_shown(entry.verdict, problem, audience),
        time: entry.time,
        timing: if contest.counts(entry) { Timing::InContest } else { Timing::Practice },
        points: (contest.scoring == Scoring::Ioi).then(|| problem.points_for(entry.passed)),
        results: Vec::new(),
        answers: Vec::new(),
        judgements: Vec::new(),
    };
    let Some(submission) = details else { return view };
    // A runner stops at the first failure, so even the number of its answers would name the failing test.
    let shows_answers =
        submission.sender() == Sender::Contestant || feedback(problem, audience) == Feedback::Full;
    let Submission { work, first, later, .. } = submission;
    let withheld = match &first.findings {
        Findings::Graded { hidden, .. } if audience == Audience::Owner => hidden.clone(),
        _ => Vec::new(),
    };
    view.judgements.reserve_exact(1 + later.len());
    for Judgement { time, revision, verdict, findings, .. } in std::iter::once(first).chain(later) {
        let verdict = verdict_shown(verdict, problem, audience);
        let overridden = matches!(findings, Findings::Overridden { .. });
        let (message, results) = match (findings, &work) {
            (Findings::Overridden { reason }, _) => (reason, Vec::new()),
            (_, Work::CompileError(message)) => (message.clone(), Vec::new()),
            (Findings::Graded { results, hidden }, _) => {
                let hidden = if audience == Audience::Owner { &hidden[..] } else { &[] };
                let results = results_shown(results, hidden, feedback(problem, audience));
                (reason(verdict, &results), results)
            }
        };
        view.results = results;
        view.judgements.push(JudgementView { verdict, message, revision, time, overridden });
    }
    if let (Work::Answers(answers), true) = (work, shows_answers) {
        let is_shown =
            |answer: &Answer| withheld.is_empty() || (answer.test.0 != 0 && !withheld.contains(&answer.test));
        view.answers = answers.into_iter().filter(is_shown).collect();
    }
    view
}

fn results_shown(mut results: Vec<TestResult>, hidden: &[TestNumber], feedback: Feedback) -> Vec<TestResult> {
    // What is malformed was decided without the key, so it can be told at any level.
    results.retain(|result| feedback == Feedback::Full || result.verdict == Verdict::Malformed);
    for result in results.iter_mut().filter(|result| hidden.contains(&result.test)) {
        (result.message, result.evidence) = (String::new(), None);
    }
    results
}

fn reason(verdict: Verdict, results: &[TestResult]) -> String {
    match results.iter().find(|result| result.verdict != Verdict::Accepted) {
        Some(TestResult { test, message, verdict, .. }) if message.is_empty() => {
            format!("test {test}: {verdict}")
        }
        Some(TestResult { test, message, .. }) => format!("test {test}: {message}"),
        None if verdict == Verdict::Accepted => "every test is right".to_owned(),
        None => "this problem does not say which test failed".to_owned(),
    }
}
