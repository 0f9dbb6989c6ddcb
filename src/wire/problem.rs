//! Problems and their tests.

use prost_types::FieldMask;

use super::{
    OnWire,
    board::{read_options, write_options},
    decode_enum, given,
    judging::write_judging,
    mask::Mask,
    v1,
};
use crate::{
    contest::{
        Aggregation, Attachment, CorrectedTest, Group, GroupRule, Harness, Invalid, MarkedLines, Party,
        ProblemSettings, StatedAttachment, StatedHarness, StatedProblem, TestChanges, TestUpload, TestWorth,
        Wording, convert_each, required,
    },
    judge::{ProblemUpload, ProblemView, TestView},
};

impl TryFrom<v1::Problem> for StatedProblem {
    type Error = Invalid;

    fn try_from(problem: v1::Problem) -> Result<Self, Invalid> {
        Ok(Self {
            id: problem.id,
            title: problem.title,
            kind: decode_enum("kind", problem.kind)?,
            statement: problem.statement,
            statement_format: decode_enum("statement_format", problem.statement_format)?,
            attachments: problem.attachments.into_iter().map(Into::into).collect(),
            points: problem.points,
            time_limit_ms: problem.time_limit_ms,
            memory_limit_mb: problem.memory_limit_mb,
            max_tries: problem.max_tries,
            feedback: decode_enum("feedback", problem.feedback)?,
            languages: problem.languages,
            harnesses: problem.harnesses.into_iter().map(Into::into).collect(),
            judging: problem.judging.unwrap_or_default().try_into()?,
            wording: if problem.strict { Wording::Strict } else { Wording::Lenient },
        })
    }
}

impl From<v1::Attachment> for StatedAttachment {
    fn from(v1::Attachment { name, content, .. }: v1::Attachment) -> Self {
        Self { name, content }
    }
}

fn without_content(attachment: &Attachment) -> v1::Attachment {
    v1::Attachment {
        name: attachment.name.clone(),
        content: Vec::new(),
        size_bytes: attachment.content.len() as u32,
    }
}

impl From<Attachment> for v1::Attachment {
    fn from(attachment: Attachment) -> Self {
        Self { content: attachment.content.to_vec(), ..without_content(&attachment) }
    }
}

impl From<v1::Harness> for StatedHarness {
    fn from(v1::Harness { language, text }: v1::Harness) -> Self {
        Self { language, text }
    }
}

impl From<&Harness> for v1::Harness {
    fn from(harness: &Harness) -> Self {
        Self { language: harness.language.to_string(), text: harness.text.clone() }
    }
}

impl TryFrom<v1::Problem> for ProblemSettings {
    type Error = Invalid;

    fn try_from(problem: v1::Problem) -> Result<Self, Invalid> {
        Self::new(problem.try_into()?)
    }
}

impl From<ProblemView> for v1::Problem {
    fn from(ProblemView { problem, max_tries, reader }: ProblemView) -> Self {
        let settings = &problem.settings;
        let tests = &problem.tests;
        Self {
            id: settings.id.to_string(),
            title: settings.title.clone(),
            kind: settings.kind.number(),
            statement: settings.statement.clone(),
            statement_format: settings.statement_format.number(),
            attachments: settings.attachments.iter().map(without_content).collect(),
            points: settings.points,
            time_limit_ms: Some(settings.limits.time_ms),
            memory_limit_mb: Some(settings.limits.memory_mb),
            max_tries: settings.max_tries,
            feedback: settings.feedback.number(),
            personal: problem.secret.is_some(),
            groups: tests.groups_to_state().iter().map(Into::into).collect(),
            revision: tests.revision.0,
            test_count: tests.tests.len() as u32,
            hidden_test_count: tests.hidden().count() as u32,
            effective_points: problem.points(),
            effective_max_tries: max_tries.map(Into::into),
            languages: settings.programs.languages.iter().map(ToString::to_string).collect(),
            harnesses: settings.programs.harnesses.iter().map(Into::into).collect(),
            strict: settings.wording == Wording::Strict,
            judging: write_judging(&settings.judging)
                .map(|all| if reader == Party::Jury { all } else { all.without_secrets() }),
            withdrawn: problem.is_withdrawn,
            last_correction: problem.last_correction.as_deref().map(Into::into),
        }
    }
}

impl From<&TestChanges> for v1::TestChanges {
    fn from(changes: &TestChanges) -> Self {
        let write_test = |one: &CorrectedTest| v1::CorrectedTest {
            test: one.test.0,
            givens: one.givens.iter().map(Into::into).collect(),
            constraints_changed: one.constraints_changed,
        };
        Self {
            create_time: Some(changes.time.into()),
            corrected: changes.corrected.iter().map(write_test).collect(),
            added: changes.added.iter().map(|test| test.0).collect(),
            removed_count: changes.removed_count,
        }
    }
}

/// The `current` problem, with the fields of `update` that `mask` names.
pub(crate) fn restate_problem(
    current: ProblemView,
    update: v1::Problem,
    mask: Option<FieldMask>,
) -> Result<StatedProblem, Invalid> {
    let old_statement = current.problem.settings.statement.clone();
    let sent_format = update.statement_format;
    let mut new = v1::Problem::from(current).updated(update, mask)?;
    // A new statement has the format that came with it, and not that of the one before.
    if new.statement != old_statement {
        new.statement_format = sent_format;
    }
    new.try_into()
}

pub(crate) fn read_problem_upload(
    problem: Option<v1::Problem>,
    tests: Vec<v1::Test>,
) -> Result<ProblemUpload, Invalid> {
    let mut problem = required("problem", problem)?;
    Ok(ProblemUpload {
        personal: problem.personal,
        groups: problem.groups.drain(..).map(Into::into).collect(),
        problem: StatedProblem::try_from(problem).map_err(|error| error.under("problem"))?,
        tests: read_test_uploads(tests)?,
    })
}

pub(crate) fn read_test_uploads(tests: Vec<v1::Test>) -> Result<Vec<TestUpload>, Invalid> {
    convert_each("tests", tests, |test| {
        let input = match test.puzzle {
            Some(puzzle) if test.input.is_empty() => {
                puzzle.into_text().map_err(|error| error.under("puzzle"))?
            }
            _ => test.input,
        };
        let only_solution = test.only_solution.map(|board| board.read_with_or_without_boxes());
        Ok(TestUpload {
            visibility: decode_enum("visibility", test.visibility)?,
            options: read_options(test.read_options)?,
            input,
            answer: given(test.answer),
            group: test.group,
            name: test.name,
            marked_lines: test.marked_lines.unwrap_or_default().try_into()?,
            files: test.files.map(TryInto::try_into).transpose()?,
            only_solution: only_solution.transpose().map_err(|error| error.under("only_solution"))?,
        })
    })
}

impl From<TestView> for v1::Test {
    fn from(test: TestView) -> Self {
        Self {
            number: test.number.0,
            input: test.input,
            answer: test.answer.unwrap_or_default(),
            visibility: test.visibility.number(),
            group: test.group,
            name: test.name,
            read_options: write_options(&test.options),
            boards: test.boards.iter().map(Into::into).collect(),
            puzzle: test.variant.as_ref().map(Into::into),
            marked_lines: write_marked_lines(&test.marked_lines),
            files: test.files.as_deref().map(Into::into),
            answer_key: test.typed_key.unwrap_or_default(),
            only_solution: None,
        }
    }
}

impl TryFrom<v1::MarkedLines> for MarkedLines {
    type Error = Invalid;

    fn try_from(lines: v1::MarkedLines) -> Result<Self, Invalid> {
        Self::new(lines.rows, lines.columns)
    }
}

pub(crate) fn write_marked_lines(lines: &MarkedLines) -> Option<v1::MarkedLines> {
    (!lines.is_empty())
        .then(|| v1::MarkedLines { rows: lines.rows().to_vec(), columns: lines.columns().to_vec() })
}

impl From<v1::Group> for Group {
    fn from(v1::Group { name, points, points_per_test, requires, test_worth }: v1::Group) -> Self {
        let aggregation = if points_per_test { Aggregation::Sum } else { Aggregation::Least };
        Self {
            name,
            points,
            rule: GroupRule { aggregation, requires, test_worth: TestWorth::new(test_worth) },
        }
    }
}

impl From<&Group> for v1::Group {
    fn from(group: &Group) -> Self {
        Self {
            name: group.name.clone(),
            points: group.points,
            points_per_test: group.rule.aggregation == Aggregation::Sum,
            requires: group.rule.requires.clone(),
            test_worth: group.rule.test_worth.map_or(0.0, TestWorth::points),
        }
    }
}
