//! Named values that describe a contest, a problem or an action, in a form that any language can put into words.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use serde::{Deserialize, Serialize};

use super::{ContestSettings, Judging, JuryTool, Length, Moment, ProblemSettings, Word};

/// The audit log stores these names, so none may be changed or removed. A setting has its name in `contest.toml`.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FactName {
    Title,
    Start,
    End,
    Freeze,
    Duration,
    Scoring,
    PenaltyMinutes,
    BonusPerMinute,
    Visibility,
    PublicAttributes,
    Encoding,
    HideSudokupadLinks,
    OpenTestsAfterEnd,
    Rules,
    Registration,
    RegistrationCode,
    RegistrationAttributes,
    RegistrationLimit,
    RegistrationLimitPerAddress,
    BonusesMoved,
    Problems,

    Problem,
    Kind,
    Statement,
    StatementFormat,
    Attachment,
    Points,
    PointsOfGroup,
    TimeLimitMs,
    MemoryLimitMb,
    MaxTries,
    Feedback,
    Wording,
    Languages,
    Harness,
    IgnoreCase,
    ExactSpaces,
    AbsoluteTolerance,
    RelativeTolerance,
    Checker,
    Interactor,
    InputFile,
    OutputFile,
    JudgesSamples,
    PointsPerTest,
    RequiredGroups,
    Tests,
    HiddenTests,
    Revision,
    Withdrawn,

    Participant,
    MoreParticipants,
    Name,
    Disqualified,
    ChangedAttributes,
    Added,
    Changed,
    TimeAdded,
    TimeAddedInAll,
    Windows,

    Submission,
    Submissions,
    Verdict,
    Reason,
    OverrideTakenOff,
    ChangedVerdicts,
    Skipped,
    Question,
    ToEverybody,
    Text,
    Checks,
    Before,
    LostAfter,

    Account,
    MergedInto,
    Token,
    Role,
    Season,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FactValue {
    None,
    Text(String),
    /// The word of an enum's value, or `yes` or `no`.
    Word(String),
    Number(u64),
    Time(Moment),
    Length(Length),
    /// Holds the id.
    Participant(String),
    /// Stands for a long text or a file.
    Contents {
        bytes: u64,
        #[serde(skip)]
        hash: u64,
    },
}

impl FactValue {
    pub fn text(text: impl ToString) -> Self {
        Some(text.to_string()).filter(|text| !text.is_empty()).map_or(Self::None, Self::Text)
    }

    pub fn word(value: impl Word) -> Self {
        Self::Word(value.word().to_owned())
    }

    pub fn participant(id: &str) -> Self {
        Self::Participant(id.to_owned())
    }

    fn contents(bytes: &[u8]) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
        if bytes.is_empty() { Self::None } else { Self::Contents { bytes: bytes.len() as u64, hash } }
    }
}

impl From<bool> for FactValue {
    fn from(is_so: bool) -> Self {
        Self::Word(if is_so { "yes" } else { "no" }.to_owned())
    }
}

impl From<u32> for FactValue {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for FactValue {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl From<Moment> for FactValue {
    fn from(time: Moment) -> Self {
        Self::Time(time)
    }
}

impl From<Length> for FactValue {
    fn from(length: Length) -> Self {
        Self::Length(length)
    }
}

impl<T: Into<FactValue>> From<Option<T>> for FactValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl fmt::Display for FactValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Text(text) | Self::Word(text) | Self::Participant(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Time(time) => time.fmt(f),
            Self::Length(length) if length.0 < 0 => write!(f, "-{}", Length(length.0.saturating_neg())),
            Self::Length(length) => length.fmt(f),
            Self::Contents { bytes, .. } => write!(f, "{bytes} bytes"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fact {
    pub name: FactName,
    /// Which of several things is meant, such as an attachment's name. Usually empty.
    pub item: String,
    pub value: FactValue,
    /// Set if the value has been changed from this one.
    pub earlier: Option<FactValue>,
}

impl FactName {
    pub fn is(self, value: impl Into<FactValue>) -> Fact {
        Fact { name: self, item: String::new(), value: value.into(), earlier: None }
    }
}

impl Fact {
    pub fn of_item(self, item: &str) -> Self {
        Self { item: item.to_owned(), ..self }
    }

    pub fn was(self, earlier: impl Into<FactValue>) -> Self {
        Self { earlier: Some(earlier.into()), ..self }
    }

    pub fn subject(&self) -> String {
        format!("{} {}", self.name.word(), self.item).trim_end().to_owned()
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject(), self.value)?;
        self.earlier.iter().try_for_each(|earlier| write!(f, " (was {earlier})"))
    }
}

/// Returns the facts that differ, each with its earlier value.
pub(crate) fn changed_facts(old: Vec<Fact>, new: Vec<Fact>) -> Vec<Fact> {
    let mut both = BTreeMap::new();
    for Fact { name, item, value, .. } in old {
        both.insert((name, item), (value, FactValue::None));
    }
    for Fact { name, item, value, .. } in new {
        both.entry((name, item)).or_insert((FactValue::None, FactValue::None)).1 = value;
    }
    let changed = both.into_iter().filter(|(_, (earlier, value))| earlier != value);
    changed
        .map(|((name, item), (earlier, value))| Fact { name, item, value, earlier: Some(earlier) })
        .collect()
}

/// The registration code is told only as being there.
pub(crate) fn contest_facts(settings: &ContestSettings) -> Vec<Fact> {
    let stated = settings.to_stated();
    let registration = &settings.registration;
    vec![
        FactName::Title.is(FactValue::text(&settings.title)),
        FactName::Start.is(settings.start),
        FactName::End.is(settings.end),
        FactName::Freeze.is(settings.freeze),
        FactName::Duration.is(settings.duration),
        FactName::Scoring.is(FactValue::word(settings.scoring)),
        FactName::PenaltyMinutes.is(settings.penalty_minutes),
        FactName::BonusPerMinute.is(settings.bonus_per_minute),
        FactName::Visibility.is(FactValue::word(settings.visibility)),
        FactName::PublicAttributes.is(FactValue::text(stated.public_attributes.join(", "))),
        FactName::HideSudokupadLinks.is(settings.hide_sudokupad_links),
        FactName::OpenTestsAfterEnd.is(settings.open_tests_after_end),
        FactName::Encoding.is(FactValue::text(stated.encoding)),
        FactName::Rules.is(FactValue::contents(settings.rules.as_bytes())),
        FactName::Registration
            .is(FactValue::Word(if registration.is_open { "open" } else { "closed" }.to_owned())),
        FactName::RegistrationCode.is(registration.needs_code()),
        FactName::RegistrationAttributes.is(FactValue::text(stated.registration.attributes.join(", "))),
        FactName::RegistrationLimit.is(registration.limit),
        FactName::RegistrationLimitPerAddress.is(registration.limit_per_address),
    ]
}

pub(crate) fn problem_facts(settings: &ProblemSettings) -> Vec<Fact> {
    let mut facts = vec![
        FactName::Title.is(FactValue::text(&settings.title)),
        FactName::Statement.is(FactValue::contents(settings.statement.as_bytes())),
        FactName::StatementFormat.is(FactValue::word(settings.statement_format)),
        FactName::Points.is(settings.points),
        FactName::TimeLimitMs.is(settings.limits.time_ms),
        FactName::MemoryLimitMb.is(settings.limits.memory_mb),
        FactName::MaxTries.is(settings.max_tries),
        FactName::Feedback.is(FactValue::word(settings.feedback)),
        FactName::Wording.is(FactValue::word(settings.wording)),
        FactName::Languages.is(FactValue::text(settings.programs.languages.join(", "))),
    ];
    facts.extend(judging_facts(&settings.judging));
    for harness in &settings.programs.harnesses {
        facts.push(
            FactName::Harness.is(FactValue::contents(harness.text.as_bytes())).of_item(&harness.language),
        );
    }
    for file in &settings.attachments {
        facts.push(FactName::Attachment.is(FactValue::contents(&file.content)).of_item(&file.name));
    }
    facts
}

fn judging_facts(judging: &Judging) -> [Fact; 9] {
    let tool = |tool: &JuryTool| FactValue::Contents {
        bytes: tool.source.size_bytes,
        hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(tool),
    };
    let comparison = judging.comparison;
    [
        FactName::IgnoreCase.is(comparison.ignore_case),
        FactName::ExactSpaces.is(comparison.exact_spaces),
        FactName::AbsoluteTolerance.is(comparison.tolerances.absolute.map(FactValue::text)),
        FactName::RelativeTolerance.is(comparison.tolerances.relative.map(FactValue::text)),
        FactName::Checker.is(judging.checker.as_ref().map(tool)),
        FactName::Interactor.is(judging.interactor.as_ref().map(tool)),
        FactName::InputFile.is(judging.input_file.as_ref().map(FactValue::text)),
        FactName::OutputFile.is(judging.output_file.as_ref().map(FactValue::text)),
        FactName::JudgesSamples.is(judging.judges_samples),
    ]
}
