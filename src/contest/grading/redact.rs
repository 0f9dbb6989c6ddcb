//! The one place that decides what a contestant is shown of tests and submissions.
//!
//! Each rule here names who is shown a thing, so whoever is not named is not shown it.

use encoding_rs::Encoding;

use crate::contest::{
    Answer, ContestSettings, Feedback, Findings, Judgement, LanguageId, Moment, Participant, ParticipantId,
    Party, Problem, ProblemId, Program, Revision, Submission, SubmissionId, SubmissionSummary, Test,
    TestNames, TestNumber, TestResult, TestVisibility, Timing, Usage, Verdict, Work,
};
use crate::format::ChosenEncoding;

/// Contestants are told a program's time and memory in these steps, so that the figures can carry little else.
const TIME_STEP_MS: u32 = 10;
const MEMORY_STEP_BYTES: u64 = 1 << 20;

/// How much of a problem's tests somebody may read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestAccess {
    /// The samples, and the inputs of the open tests.
    WhileCompeting,
    Everything,
}

impl TestAccess {
    pub fn of(reader: Party, contest: &ContestSettings, now: Moment) -> Self {
        if reader == Party::Jury || contest.has_open_tests_at(now) {
            Self::Everything
        } else {
            Self::WhileCompeting
        }
    }

    pub fn shows_input(self, test: &Test) -> bool {
        self == Self::Everything || matches!(test.visibility, TestVisibility::Open | TestVisibility::Sample)
    }

    pub fn shows_answer(self, test: &Test) -> bool {
        self == Self::Everything || test.visibility == TestVisibility::Sample
    }
}

pub(crate) fn gets_full_feedback(reader: Party, problem: &Problem) -> bool {
    reader == Party::Jury || problem.settings.feedback == Feedback::Full
}

pub(crate) fn verdict_shown(verdict: Verdict, problem: &Problem, reader: Party) -> Verdict {
    if gets_full_feedback(reader, problem) {
        return verdict;
    }
    match verdict {
        // `Incomplete` would reveal that the filled cells keep the rules, which is more than a bare verdict should tell.
        Verdict::Incomplete => Verdict::WrongAnswer,
        Verdict::Accepted
        | Verdict::WrongAnswer
        | Verdict::Malformed
        | Verdict::TimeLimit
        | Verdict::MemoryLimit
        | Verdict::RuntimeError
        | Verdict::OutputLimit
        | Verdict::CompileError
        | Verdict::Pending
        | Verdict::Void
        | Verdict::JudgeError => verdict,
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct JudgementView {
    pub verdict: Verdict,
    pub message: String,
    pub revision: Revision,
    pub time: Moment,
    pub overridden: bool,
}

/// The revision whose tests a list is numbered by. Only the jury gets the tests' names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub revision: Revision,
    /// Empty for an earlier revision, until they are read from the disk.
    pub names: TestNames,
}

impl Numbering {
    fn new(revision: Revision, problem: &Problem, reader: Party) -> Self {
        let is_named = reader == Party::Jury && revision == problem.tests.revision;
        Self { revision, names: if is_named { problem.tests.names.clone() } else { TestNames::default() } }
    }
}

/// A submission as one reader may see it. In a brief view the lists are empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SubmissionView {
    pub id: SubmissionId,
    pub participant: ParticipantId,
    pub display_name: String,
    pub problem: ProblemId,
    pub language: Option<LanguageId>,
    pub verdict: Verdict,
    pub time: Moment,
    /// A submission also shows as practice if the contest's times have since been moved to leave it out.
    pub timing: Timing,
    /// What the submission earns by itself, under a scoring rule with partial credit.
    pub points: Option<u32>,
    /// The results of the last time that the judge graded the submission.
    pub results: Vec<TestResult>,
    pub result_numbering: Option<Numbering>,
    /// The most that a program used on any test.
    pub usage: Option<Usage>,
    pub answers: Vec<Answer>,
    pub answer_numbering: Option<Numbering>,
    pub program: Option<Program>,
    /// The contest's encoding, for reading the answers and the program.
    pub encoding: Option<&'static Encoding>,
    /// Oldest first.
    pub judgements: Vec<JudgementView>,
}

/// Whose a submission is, what it was sent to, and in which language.
#[derive(Clone, Copy)]
pub(crate) struct SubmissionContext<'a> {
    pub contest: &'a ContestSettings,
    pub participant: &'a Participant,
    pub problem: &'a Problem,
    /// Set if the submission is a program.
    pub language: Option<&'a LanguageId>,
}

impl SubmissionView {
    pub fn brief(submission: &SubmissionSummary, context: SubmissionContext<'_>, reader: Party) -> Self {
        let SubmissionContext { contest, participant, problem, language } = context;
        Self {
            id: submission.id,
            participant: participant.id.clone(),
            display_name: participant.display_name.clone(),
            language: language.cloned(),
            problem: problem.settings.id.clone(),
            verdict: verdict_shown(submission.outcome.verdict, problem, reader),
            time: submission.time,
            timing: if contest.counts(participant, submission) {
                Timing::InContest
            } else {
                Timing::Practice
            },
            points: contest.scoring.partial_credit(problem, submission.outcome),
            results: Vec::new(),
            result_numbering: None,
            usage: None,
            answers: Vec::new(),
            answer_numbering: None,
            program: None,
            encoding: contest.encoding,
            judgements: Vec::new(),
        }
    }

    pub fn detailed(submission: Submission, context: SubmissionContext<'_>, reader: Party) -> Self {
        let mut view = Self::brief(&submission.summary(), context, reader);
        // A runner stops at the first failure, so even the number of its answers would name the failing test.
        let shows_answers =
            submission.sent_by() == Party::Contestant || gets_full_feedback(reader, context.problem);
        let Submission { mut work, first_judgement, later_judgements, .. } = submission;
        if shows_answers && let Work::Answers(answers) = &mut work {
            view.answers = answers_shown(std::mem::take(answers), &first_judgement, reader);
            view.answer_numbering = Some(Numbering::new(first_judgement.revision, context.problem, reader));
        }
        view.judgements.reserve_exact(1 + later_judgements.len());
        for judgement in std::iter::once(first_judgement).chain(later_judgements) {
            view.add_judgement(judgement, &work, context.problem, reader);
        }
        if let Work::Program(program) = work {
            view.program = Some(program);
        }
        view
    }

    /// A brief view with its judgements.
    pub fn with_judgements(submission: Submission, context: SubmissionContext<'_>, reader: Party) -> Self {
        let brief = Self::brief(&submission.summary(), context, reader);
        Self { judgements: Self::detailed(submission, context, reader).judgements, ..brief }
    }

    fn add_judgement(&mut self, judgement: Judgement, work: &Work, problem: &Problem, reader: Party) {
        let overridden = judgement.is_override();
        let Judgement { time, revision, verdict, findings, .. } = judgement;
        let verdict = verdict_shown(verdict, problem, reader);
        if let Some(last) = self.judgements.last_mut()
            && last.verdict == verdict
            && last.overridden == overridden
            && match &findings {
                Findings::Kept => true,
                Findings::Overridden { reason } => *reason == last.message && revision != last.revision,
                // A rejudge adds a judgement when the passed groups change, so even a repeated verdict would reveal
                // that change.
                Findings::Graded { .. } | Findings::NotRun { .. } => !gets_full_feedback(reader, problem),
            }
        {
            last.revision = revision;
            return;
        }
        self.judgements.pop_if(|last| last.verdict == Verdict::Pending);
        // A contestant whose submission the jury has accepted is not shown its faults.
        if !overridden || (verdict == Verdict::Accepted && reader != Party::Jury) {
            self.results.clear();
            self.usage = None;
            self.result_numbering = Some(Numbering::new(revision, problem, reader));
        }
        let message = match (findings, work) {
            (Findings::Overridden { reason }, _) => reason,
            (Findings::Kept, _) => "none of the tests that it answered is left".to_owned(),
            (Findings::Graded { .. }, Work::CompileError(message)) => message.clone(),
            (Findings::NotRun { message }, _) => explain_not_run(verdict, message, reader),
            (Findings::Graded { results, mut hidden, .. }, Work::Program(_)) => {
                self.usage = usage_shown(&results, verdict, &hidden, problem, reader);
                // One sandbox runs all the tests, and its counter of process ids could carry a little of
                // a hidden test into the output on an open one.
                if !hidden.is_empty() {
                    hidden = results.iter().map(|result| result.test).collect();
                }
                self.results = results_shown(results, &hidden, problem, reader);
                explain(verdict, &self.results)
            }
            (Findings::Graded { results, hidden, .. }, Work::Answers(_)) => {
                self.results = results_shown(results, &hidden, problem, reader);
                explain(verdict, &self.results)
            }
        };
        self.judgements.push(JudgementView { verdict, message, revision, time, overridden });
    }
}

/// A program's output on a hidden test could repeat the test's input, so only the jury reads it.
fn answers_shown(mut answers: Vec<Answer>, first_judgement: &Judgement, reader: Party) -> Vec<Answer> {
    if reader != Party::Jury
        && let Findings::Graded { hidden, .. } = &first_judgement.findings
        && !hidden.is_empty()
    {
        answers.retain(|answer| answer.test != TestNumber::ONLY_GRADED && !hidden.contains(&answer.test));
    }
    answers
}

fn results_shown(
    mut results: Vec<TestResult>,
    hidden: &[TestNumber],
    problem: &Problem,
    reader: Party,
) -> Vec<TestResult> {
    if reader == Party::Jury {
        return results;
    }
    // Malformed results were decided without the expected answer, so they give nothing away.
    results.retain(|result| gets_full_feedback(reader, problem) || result.verdict == Verdict::Malformed);
    for result in &mut results {
        // Each of these may show part of the jury's answer.
        result.difference = None;
        if let Some(run) = &mut result.run {
            run.checker_message.clear();
            run.transcript.clear();
        }
    }
    for result in results.iter_mut().filter(|result| hidden.contains(&result.test)) {
        result.message.clear();
        result.evidence = None;
        result.conflicts_omitted = false;
        result.run = None;
    }
    results
}

fn most_used(results: &[TestResult]) -> Option<Usage> {
    results.iter().filter_map(|result| Some(result.run.as_ref()?.usage)).reduce(Usage::max)
}

/// A program could spell a hidden test out in its time and memory. An accepted program has nothing left to find out, so
/// its usage is always shown.
fn usage_shown(
    results: &[TestResult],
    verdict: Verdict,
    hidden: &[TestNumber],
    problem: &Problem,
    reader: Party,
) -> Option<Usage> {
    let usage = most_used(results)?;
    if reader == Party::Jury {
        return Some(usage);
    }
    let has_no_secret = hidden.is_empty() && gets_full_feedback(reader, problem);
    (has_no_secret || verdict == Verdict::Accepted).then(|| Usage {
        cpu_time_ms: usage.cpu_time_ms.div_ceil(TIME_STEP_MS).saturating_mul(TIME_STEP_MS),
        memory_bytes: usage.memory_bytes.div_ceil(MEMORY_STEP_BYTES).saturating_mul(MEMORY_STEP_BYTES),
    })
}

/// A runner's fault message describes the jury's machines, so only the jury reads it.
fn explain_not_run(verdict: Verdict, message: String, reader: Party) -> String {
    if verdict == Verdict::Pending {
        "it has not been run yet".to_owned()
    } else if verdict == Verdict::CompileError || reader == Party::Jury {
        message
    } else {
        "the judge failed to run it; this costs no try, and the jury can see why".to_owned()
    }
}

/// A program's runs on tests whose answers the reader may read, so nothing is held back.
pub(crate) struct TrialView {
    pub verdict: Verdict,
    pub message: String,
    pub results: Vec<TestResult>,
    pub usage: Option<Usage>,
    pub source_encoding: Option<ChosenEncoding>,
}

impl TrialView {
    pub fn new(judgement: Judgement, source_encoding: Option<ChosenEncoding>, reader: Party) -> Self {
        let Judgement { verdict, findings, .. } = judgement;
        match findings {
            Findings::Graded { results, .. } => Self {
                verdict,
                message: explain(verdict, &results),
                usage: most_used(&results),
                results,
                source_encoding,
            },
            other => {
                let message = if let Findings::NotRun { message } = other { message } else { String::new() };
                let message = explain_not_run(verdict, message, reader);
                Self { verdict, message, results: Vec::new(), usage: None, source_encoding }
            }
        }
    }
}

/// The reason for a verdict, from no more than the `results` that the reader is shown.
fn explain(verdict: Verdict, results: &[TestResult]) -> String {
    let explains = |result: &&TestResult| match verdict {
        // Only a rejudge has anything to say of an accepted submission's tests.
        Verdict::Accepted => !result.message.is_empty(),
        Verdict::Void => false,
        _ => result.verdict == verdict,
    };
    match results.iter().find(explains) {
        None if verdict == Verdict::Void => {
            "the jury has corrected the problem, so this costs no try".to_owned()
        }
        Some(failed) if failed.message.is_empty() => format!("test {}: {}", failed.test, failed.verdict),
        Some(failed) => format!("test {}: {}", failed.test, failed.message),
        None if verdict == Verdict::Accepted => "every test is right".to_owned(),
        None => "this problem does not say which test failed".to_owned(),
    }
}
