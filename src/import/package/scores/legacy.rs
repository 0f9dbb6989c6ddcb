//! The legacy format's scores: each test earns `accept_score`, and `grader_flags` say how they are combined.

use serde_json::Value;

use super::{GroupScore, NESTED_SUM, NO_SUM, Scores, give_up, round_to_points};
use crate::contest::Aggregation;
use crate::import::{
    package::{
        config_file::ConfigFile,
        group_folders::{DataFolder, GroupFolder},
        metadata::Metadata,
        values,
    },
    remarks::Remarks,
};

pub(super) const KEYS: [&str; 3] = ["accept_score", "grader_flags", "range"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Sum,
    Average,
    Min,
    Max,
}

impl Mode {
    /// Returns the last mode among the flags, or `Sum` if there is none.
    fn among(flags: &[String]) -> Self {
        let last = flags.iter().rev().find_map(|flag| match flag.as_str() {
            "sum" => Some(Self::Sum),
            "avg" => Some(Self::Average),
            "min" => Some(Self::Min),
            "max" => Some(Self::Max),
            _ => None,
        });
        last.unwrap_or(Self::Sum)
    }

    fn combine(self, scores: &[f64]) -> f64 {
        let each = scores.iter().copied();
        match self {
            Self::Sum => each.sum(),
            Self::Average => each.sum::<f64>() / scores.len().max(1) as f64,
            Self::Min => each.reduce(f64::min).unwrap_or(0.0),
            Self::Max => each.reduce(f64::max).unwrap_or(0.0),
        }
    }
}

/// The scoring settings of one folder. A key that the folder does not state is inherited from its parent.
#[derive(Clone)]
struct FolderScoring {
    accept_score: f64,
    grader_flags: Vec<String>,
    /// Whether the package's validator gives the scores. If so, only `range` gives their maximum.
    is_custom: bool,
    /// Whether the folder's other tests are run after one has failed.
    goes_on: bool,
    /// Why the folder's scoring cannot be honoured, if it cannot.
    obstacle: Option<&'static str>,
    /// The top of the folder's own `range`. Not inherited, since a parent's range says little about one subgroup.
    top_of_range: Option<f64>,
}

impl FolderScoring {
    fn within(&self, config: &mut ConfigFile, remarks: &mut Remarks) -> Self {
        let has_custom_grader =
            config.take("grading", values::text, remarks).is_some_and(|grading| grading == "custom");
        let scores_failures =
            config.take("reject_score", values::text, remarks).is_some_and(|score| score.parse() != Ok(0.0));
        Self {
            accept_score: config.take("accept_score", values::score, remarks).unwrap_or(self.accept_score),
            grader_flags: config
                .take("grader_flags", values::words, remarks)
                .unwrap_or_else(|| self.grader_flags.clone()),
            is_custom: self.is_custom,
            goes_on: config
                .take("on_reject", values::text, remarks)
                .map_or(self.goes_on, |word| word == "continue"),
            obstacle: (has_custom_grader.then_some("it has a custom grader"))
                .or(scores_failures.then_some("a failed test earns its `reject_score`"))
                .or(self.obstacle),
            top_of_range: config.take("range", top_of_range, remarks).flatten(),
        }
    }

    fn mode(&self) -> Mode {
        Mode::among(&self.grader_flags)
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.grader_flags.iter().any(|one| one == flag)
    }

    fn accepts_failures(&self) -> bool {
        self.has_flag("always_accept") || self.has_flag("accept_if_any_accepted")
    }

    /// A validator scores each test of a folder that takes their average on the scale of the whole folder.
    fn scaled(&self, group: GroupScore) -> GroupScore {
        if self.mode() == Mode::Average { GroupScore { summand_count: 1, ..group } } else { group }
    }

    /// Returns how the scores of a folder's `part_count` tests or subgroups make up its own.
    fn aggregation(&self, part_count: usize) -> Result<Aggregation, &'static str> {
        self.obstacle.map_or(Ok(()), Err)?;
        match self.mode() {
            _ if part_count == 1 => Ok(Aggregation::Least),
            Mode::Min => Ok(Aggregation::Least),
            Mode::Max => Err("a group earns what its best test does"),
            Mode::Sum | Mode::Average if self.goes_on || self.is_custom => Ok(Aggregation::Sum),
            Mode::Sum | Mode::Average if self.accepts_failures() => {
                Err("a group earns the tests before its first failure")
            }
            // The first failure rejects the folder, whose score then does not count.
            Mode::Sum | Mode::Average => Ok(Aggregation::Least),
        }
    }
}

/// Returns `None` for a range with no top, such as `0 inf`.
fn top_of_range(value: &Value) -> Result<Option<f64>, String> {
    match &values::words(value)?[..] {
        [_, top] => Ok(values::score(&top.as_str().into()).ok()),
        _ => Err("two numbers are expected".to_owned()),
    }
}

const UNBOUNDED: &str = "its validator gives the scores, and no `range` bounds them";

/// The score for answering every test in a folder correctly, and how it is earned.
struct FullScore {
    score: f64,
    aggregation: Aggregation,
    scoring: FolderScoring,
}

impl FullScore {
    fn of(&self, group: &GroupFolder) -> GroupScore {
        self.scoring.scaled(GroupScore::of_subgroup(group, self.score, self.aggregation))
    }
}

fn full_score(
    group: &mut GroupFolder,
    inherited: &FolderScoring,
    remarks: &mut Remarks,
) -> Result<FullScore, &'static str> {
    let scoring = inherited.within(&mut group.config, remarks);
    let mut aggregation = scoring.aggregation(group.part_count())?;
    let mut scores = vec![scoring.accept_score; group.test_count];
    let part_count = group.part_count();
    for subgroup in &mut group.subgroups {
        let part = full_score(subgroup, &scoring, remarks)?;
        if part_count == 1 {
            aggregation = part.aggregation;
        } else if aggregation == Aggregation::Sum || part.aggregation == Aggregation::Sum {
            return Err(NESTED_SUM);
        }
        scores.push(part.score);
    }
    let score = if scoring.is_custom {
        scoring.top_of_range.ok_or(UNBOUNDED)?
    } else {
        scoring.mode().combine(&scores)
    };
    Ok(FullScore { score, aggregation, scoring })
}

pub(super) fn read(data: &mut DataFolder, metadata: &Metadata, remarks: &mut Remarks) -> Scores {
    let defaults = FolderScoring {
        accept_score: 1.0,
        grader_flags: Vec::new(),
        is_custom: metadata.is_scored_by_validator,
        goes_on: false,
        obstacle: None,
        top_of_range: None,
    };
    let scoring = defaults.within(&mut data.config, remarks);
    let of_samples = full_score(&mut data.sample, &scoring, remarks).ok();
    let of_samples = of_samples.filter(|full| full.score > 0.0 && !scoring.has_flag("ignore_sample"));
    match score_groups(&mut data.secret, &scoring, remarks) {
        Ok(mut group_scores) => {
            let of_samples = of_samples.filter(|_| data.sample.part_count() > 0);
            group_scores.splice(0..0, of_samples.map(|full| full.of(&data.sample)));
            round_to_points(&data.secret.path, group_scores, remarks)
        }
        Err(cause) => give_up(&data.secret.path, cause, remarks),
    }
}

fn score_groups(
    secret: &mut GroupFolder,
    inherited: &FolderScoring,
    remarks: &mut Remarks,
) -> Result<Vec<GroupScore>, &'static str> {
    let scoring = inherited.within(&mut secret.config, remarks);
    let mut group_scores = Vec::new();
    if secret.test_count > 0 {
        let score = if scoring.is_custom {
            scoring
                .top_of_range
                .or(inherited.top_of_range)
                .filter(|_| secret.subgroups.is_empty())
                .ok_or(UNBOUNDED)?
        } else {
            scoring.mode().combine(&vec![scoring.accept_score; secret.test_count])
        };
        let aggregation = scoring.aggregation(secret.test_count)?;
        group_scores.push(scoring.scaled(GroupScore::of_loose_tests(secret, score, aggregation)));
    }
    // Unless `secret` goes on after a failure, no group is run after one that is rejected.
    let mut required = Vec::new();
    for group in &mut secret.subgroups {
        let full = full_score(group, &scoring, remarks)?;
        let mut group_score = full.of(group);
        group_score.rule.requires.clone_from(&required);
        if !scoring.goes_on && !full.scoring.accepts_failures() && !scoring.is_custom {
            required.push(group_score.name.clone());
        }
        group_scores.push(group_score);
    }
    if group_scores.len() > 1 && scoring.mode() != Mode::Sum {
        return Err(NO_SUM);
    }
    Ok(group_scores)
}
