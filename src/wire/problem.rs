use super::{OnWire, decode_enum, given, read_options, required, v1};
use crate::{
    contest::{
        Feedback, Group, GroupSet, Invalid, Problem, ProblemId, ProblemSettings, RunLimits, Scoring,
        TestUpload, checked_name, checked_text,
    },
    limits::{MAX_POINTS_PER_PROBLEM, MAX_STATEMENT_CHARS},
};

impl TryFrom<v1::Problem> for ProblemSettings {
    type Error = Invalid;

    fn try_from(problem: v1::Problem) -> Result<Self, Invalid> {
        let id = ProblemId::parse("id", &problem.id)?;
        let kind = required("kind", decode_enum("kind", problem.kind)?)?;
        if problem.points > Some(MAX_POINTS_PER_PROBLEM) {
            return Err(Invalid::past_limit("points", MAX_POINTS_PER_PROBLEM));
        }
        let limit = |field, stated, default| match stated {
            Some(0) => Err(Invalid::new(field, "is 0, which no run could meet")),
            stated => Ok(stated.unwrap_or(default)),
        };
        Ok(Self {
            title: checked_name("title", problem.title, &id)?,
            statement: checked_text("statement", problem.statement, MAX_STATEMENT_CHARS)?,
            points: problem.points,
            limits: RunLimits {
                time_ms: limit("time_limit_ms", problem.time_limit_ms, RunLimits::DEFAULT.time_ms)?,
                memory_mb: limit("memory_limit_mb", problem.memory_limit_mb, RunLimits::DEFAULT.memory_mb)?,
            },
            max_tries: problem.max_tries,
            feedback: decode_enum("feedback", problem.feedback)?.unwrap_or(Feedback::default_for(kind)),
            id,
            kind,
        })
    }
}

/// `scoring` is its contest's.
pub(crate) fn write_problem(problem: &Problem, scoring: Scoring) -> v1::Problem {
    let (settings, set) = (&problem.settings, &problem.tests);
    let group = |group: &Group| v1::Group { name: group.name.clone(), points: group.points };
    v1::Problem {
        id: settings.id.to_string(),
        title: settings.title.clone(),
        kind: settings.kind.number(),
        statement: settings.statement.clone(),
        points: settings.points,
        time_limit_ms: Some(settings.limits.time_ms),
        memory_limit_mb: Some(settings.limits.memory_mb),
        max_tries: settings.max_tries,
        feedback: settings.feedback.number(),
        personal: problem.secret.is_some(),
        groups: set.groups_among(GroupSet::ALL).map(group).collect(),
        revision: set.revision.0,
        test_count: set.tests.len() as u32,
        hidden_test_count: set.hidden().count() as u32,
        effective_points: problem.points(),
        effective_max_tries: problem.max_tries(scoring).map(Into::into),
    }
}

impl From<v1::Group> for Group {
    fn from(v1::Group { name, points }: v1::Group) -> Self {
        Self { name, points }
    }
}

pub(crate) fn test_upload(test: v1::Test) -> Result<TestUpload, Invalid> {
    Ok(TestUpload {
        visibility: decode_enum("visibility", test.visibility)?,
        options: read_options(test.read_options)?,
        input: test.input,
        answer: given(test.answer),
        group: test.group,
    })
}
