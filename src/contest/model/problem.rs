//! A problem: its settings, its current tests, and what it is worth.

use std::{fmt, sync::Arc};

use super::{
    Attachment, Earned, Grouping, Groupings, Invalid, Judging, Outcome, ProblemId, ProblemKind,
    ProgramSettings, Revision, StatedAttachment, StatedHarness, StoredFile, TestChanges, TestFiles, TestSet,
    checked_text, invalid::checked_name, required,
};
use crate::{
    format::markdown,
    limits::{MAX_POINTS_PER_PROBLEM, MAX_STATEMENT_CHARS},
};

const DEFAULT_POINTS: u32 = 100;

/// How much a contestant is told about a submission that failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Feedback {
    Full,
    VerdictOnly,
}

impl Feedback {
    /// Where the answer is yes or no, naming the test that failed gives its answer away.
    fn default_for(kind: ProblemKind) -> Self {
        if kind.asks_for_words() { Self::VerdictOnly } else { Self::Full }
    }
}

/// Which words count as a yes or a no.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Wording {
    /// The words of any problem kind, in any letter case.
    Lenient,
    /// Only the words of this problem's kind, in their exact letter case.
    Strict,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum StatementFormat {
    #[default]
    Plain,
    Markdown,
}

impl StatementFormat {
    /// The `statement` as contestants may read it.
    pub fn without_comments(self, statement: String) -> String {
        match self {
            Self::Plain => statement,
            Self::Markdown => markdown::without_comments(&statement),
        }
    }
}

/// What a program may use on one test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RunLimits {
    pub time_ms: u32,
    pub memory_mb: u32,
}

impl RunLimits {
    pub const DEFAULT: Self = Self { time_ms: 2_000, memory_mb: 64 };

    fn new(time_ms: Option<u32>, memory_mb: Option<u32>) -> Result<Self, Invalid> {
        let checked = |field, stated, default| match stated {
            Some(0) => Err(Invalid::new(field, "is 0, which no run could meet")),
            Some(limit) => Ok(limit),
            None => Ok(default),
        };
        Ok(Self {
            time_ms: checked("time_limit_ms", time_ms, Self::DEFAULT.time_ms)?,
            memory_mb: checked("memory_limit_mb", memory_mb, Self::DEFAULT.memory_mb)?,
        })
    }

    pub fn memory_bytes(self) -> u64 {
        u64::from(self.memory_mb) << 20
    }
}

#[derive(Debug, Clone)]
pub(crate) struct StatedProblem {
    pub id: String,
    pub title: String,
    pub kind: Option<ProblemKind>,
    pub statement: String,
    pub statement_format: Option<StatementFormat>,
    pub attachments: Vec<StatedAttachment>,
    pub points: Option<u32>,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    pub max_tries: Option<u32>,
    pub feedback: Option<Feedback>,
    pub languages: Vec<String>,
    pub harnesses: Vec<StatedHarness>,
    pub judging: Judging,
    pub wording: Wording,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ProblemSettings {
    pub id: ProblemId,
    pub title: String,
    pub kind: ProblemKind,
    pub statement: String,
    pub statement_format: StatementFormat,
    pub attachments: Vec<Attachment>,
    /// If unset, the problem is worth the sum of its groups, or else the default.
    pub points: Option<u32>,
    pub limits: RunLimits,
    /// If unset, the scoring rule decides. 0 means no cap.
    pub max_tries: Option<u32>,
    pub feedback: Feedback,
    pub programs: ProgramSettings,
    pub judging: Judging,
    pub wording: Wording,
}

impl ProblemSettings {
    pub fn new(stated: StatedProblem) -> Result<Self, Invalid> {
        Self::replacing(stated, &[])
    }

    fn replacing(stated: StatedProblem, current_attachments: &[Attachment]) -> Result<Self, Invalid> {
        let id = ProblemId::parse("id", &stated.id)?;
        let kind = required("kind", stated.kind)?;
        if stated.points.is_some_and(|points| points > MAX_POINTS_PER_PROBLEM) {
            return Err(Invalid::past_limit("points", MAX_POINTS_PER_PROBLEM));
        }
        let statement_format = stated.statement_format.unwrap_or_default();
        let statement = checked_text("statement", stated.statement, MAX_STATEMENT_CHARS)?;
        stated.judging.check(kind)?;
        Ok(Self {
            id,
            title: checked_name("title", stated.title, &stated.id)?,
            kind,
            statement: statement_format.without_comments(statement),
            statement_format,
            attachments: Attachment::all(stated.attachments, current_attachments)?,
            points: stated.points,
            limits: RunLimits::new(stated.time_limit_ms, stated.memory_limit_mb)?,
            max_tries: stated.max_tries,
            feedback: stated.feedback.unwrap_or(Feedback::default_for(kind)),
            programs: ProgramSettings::new(&stated.languages, stated.harnesses)?,
            judging: stated.judging,
            wording: stated.wording,
        })
    }

    /// The settings that replace these. The id and the kind stay, since the tests and submissions rest on them.
    pub fn updated(&self, stated: StatedProblem) -> Result<Self, Invalid> {
        if stated.kind.is_some_and(|kind| kind != self.kind) {
            return Err(Invalid::unchangeable("kind"));
        }
        let stated = StatedProblem { id: self.id.to_string(), kind: Some(self.kind), ..stated };
        Self::replacing(stated, &self.attachments)
    }

    /// Fails if a problem with these settings cannot give each contestant their own puzzles.
    pub fn check_can_be_personal(&self) -> Result<(), Invalid> {
        if self.kind != ProblemKind::Solve {
            return Err(Invalid::new("personal", "only a SOLVE problem can have personal puzzles"));
        }
        Ok(())
    }
}

/// The random bytes that a problem's personal puzzles are derived from. `Debug` hides them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PersonalSecret(pub [u8; 32]);

impl fmt::Debug for PersonalSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PersonalSecret")
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Problem {
    pub settings: ProblemSettings,
    /// Set if each contestant gets their own disguise of the puzzles.
    pub secret: Option<PersonalSecret>,
    pub tests: Arc<TestSet>,
    /// The grouping of each revision. The last belongs to `tests`.
    pub groupings: Arc<Groupings>,
    pub is_withdrawn: bool,
    /// The last change of the graded tests since the contest's start.
    pub last_correction: Option<Arc<TestChanges>>,
}

impl Problem {
    pub fn new(settings: ProblemSettings, secret: Option<PersonalSecret>, tests: Arc<TestSet>) -> Self {
        let groupings = Arc::new(Groupings::new(tests.revision, Grouping::of(&tests)));
        Self { settings, secret, tests, groupings, is_withdrawn: false, last_correction: None }
    }

    /// Returns this problem with `tests`, which must be the next revision.
    pub fn with_tests(&self, tests: Arc<TestSet>) -> Self {
        let mut groupings = Groupings::clone(&self.groupings);
        let earlier_moves = groupings.at(self.tests.revision).move_count;
        let move_count = earlier_moves + u32::from(tests.moves_a_test_of(&self.tests));
        groupings.add_next_revision(Grouping { move_count, ..Grouping::of(&tests) });
        Self { tests, groupings: Arc::new(groupings), ..self.clone() }
    }

    pub fn stored_files(&self) -> impl Iterator<Item = &StoredFile> {
        self.settings
            .judging
            .tools()
            .flat_map(|tool| tool.files())
            .chain(self.tests.files().flat_map(TestFiles::both))
    }

    /// Whether only a runner can tell that an output is right. The problem then takes no answers.
    pub fn is_checked_by_runners(&self) -> bool {
        self.settings.judging.has_tools() || self.tests.has_large_tests
    }

    pub fn points(&self) -> u32 {
        self.points_at(self.tests.revision)
    }

    /// What the problem is worth to a submission that was judged against this revision.
    pub fn points_at(&self, revision: Revision) -> u32 {
        self.settings.points.or_else(|| self.groupings.at(revision).stated_points()).unwrap_or(DEFAULT_POINTS)
    }

    /// Whether any work gets the same judgement here as under `other`, given the same scoring rule.
    pub fn grades_like(&self, other: &Self) -> bool {
        let ours = &self.settings;
        let theirs = &other.settings;
        Arc::ptr_eq(&self.tests, &other.tests)
            && ours.limits == theirs.limits
            && ours.feedback == theirs.feedback
            && ours.wording == theirs.wording
            && (std::ptr::eq(self, other)
                || (ours.programs.harnesses == theirs.programs.harnesses && ours.judging == theirs.judging))
    }

    /// Whether the same judgements give the same cell here as under `other`.
    pub fn ranks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.groupings, &other.groupings)
            && self.is_withdrawn == other.is_withdrawn
            && self.settings.points == other.settings.points
            && self.settings.max_tries == other.settings.max_tries
    }

    /// Whether the two outcomes would score alike under every scoring rule.
    pub fn scores_alike(&self, a: Outcome, b: Outcome) -> bool {
        let groupings_matter = a.earned() != Earned::NOTHING;
        let has_same_grouping = self.groupings.id_at(a.revision) == self.groupings.id_at(b.revision);
        a.verdict == b.verdict && a.earned() == b.earned() && (has_same_grouping || !groupings_matter)
    }
}
