//! What an import has read, as the messages that send it, and what an import must know of a stored problem.

use super::{
    OnWire,
    board::write_options,
    judging::write_judging,
    problem::{read_test_uploads, write_marked_lines},
    v1,
};
use crate::{
    contest::{Invalid, StatedAttachment, StatedContest, StatedHarness, StatedProblem, TestUpload, Wording},
    import::{CurrentProblem, ImportedContest, NewProblem},
};

impl From<ImportedContest> for v1::CreateContestRequest {
    fn from(ImportedContest { settings, problems, .. }: ImportedContest) -> Self {
        Self { contest: Some(settings.into()), problems: problems.into_iter().map(Into::into).collect() }
    }
}

impl From<StatedContest> for v1::Contest {
    fn from(stated: StatedContest) -> Self {
        Self {
            id: stated.id,
            title: stated.title,
            start_time: stated.start.map(Into::into),
            end_time: stated.end.map(Into::into),
            freeze_time: stated.freeze.map(Into::into),
            scoring: stated.scoring.map_or(0, OnWire::number),
            penalty_minutes: stated.penalty_minutes,
            visibility: stated.visibility.map_or(0, OnWire::number),
            public_attributes: stated.public_attributes,
            duration: stated.duration.map(Into::into),
            bonus_per_minute: stated.bonus_per_minute,
            hide_sudokupad_links: stated.hide_sudokupad_links,
            open_tests_after_end: stated.open_tests_after_end,
            encoding: stated.encoding,
            rules: stated.rules,
            registration_open: stated.registration.is_open,
            registration_code: stated.registration.code,
            registration_attributes: stated.registration.attributes,
            registration_limit: stated.registration.limit,
            registration_limit_per_address: stated.registration.limit_per_address,
            ..Self::default()
        }
    }
}

impl From<NewProblem> for v1::NewProblem {
    fn from(NewProblem { settings, is_personal, groups, tests, .. }: NewProblem) -> Self {
        let groups = groups.iter().map(Into::into).collect();
        Self {
            problem: Some(v1::Problem { personal: is_personal, groups, ..settings.into() }),
            tests: tests.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<StatedProblem> for v1::Problem {
    fn from(stated: StatedProblem) -> Self {
        let attachment = |StatedAttachment { name, content }| v1::Attachment { name, content, size_bytes: 0 };
        let harness = |StatedHarness { language, text }| v1::Harness { language, text };
        Self {
            id: stated.id,
            title: stated.title,
            kind: stated.kind.map_or(0, OnWire::number),
            statement: stated.statement,
            statement_format: stated.statement_format.map_or(0, OnWire::number),
            attachments: stated.attachments.into_iter().map(attachment).collect(),
            points: stated.points,
            time_limit_ms: stated.time_limit_ms,
            memory_limit_mb: stated.memory_limit_mb,
            max_tries: stated.max_tries,
            feedback: stated.feedback.map_or(0, OnWire::number),
            languages: stated.languages,
            harnesses: stated.harnesses.into_iter().map(harness).collect(),
            judging: write_judging(&stated.judging),
            strict: stated.wording == Wording::Strict,
            ..Self::default()
        }
    }
}

impl From<TestUpload> for v1::Test {
    fn from(upload: TestUpload) -> Self {
        Self {
            input: upload.input,
            answer: upload.answer.unwrap_or_default(),
            visibility: upload.visibility.map_or(0, OnWire::number),
            group: upload.group,
            name: upload.name,
            read_options: write_options(&upload.options),
            files: upload.files.as_ref().map(Into::into),
            marked_lines: write_marked_lines(&upload.marked_lines),
            only_solution: upload.only_solution.as_ref().map(Into::into),
            ..Self::default()
        }
    }
}

pub(crate) fn read_current_problem(
    problem: v1::Problem,
    tests: Vec<v1::Test>,
) -> Result<CurrentProblem, Invalid> {
    let size = |attachment: &v1::Attachment| (attachment.name.clone(), attachment.size_bytes as usize);
    Ok(CurrentProblem {
        points: problem.effective_points,
        is_personal: problem.personal,
        attachment_sizes: problem.attachments.iter().map(size).collect(),
        groups: problem.groups.iter().cloned().map(Into::into).collect(),
        tests: read_test_uploads(tests)?,
        settings: problem.try_into()?,
    })
}
