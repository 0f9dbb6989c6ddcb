//! The legacy format's scores: each test earns `accept_score`, and `grader_flags` say how they are combined.

use serde_json::Value;

use super::{GroupScore, Scores, give_up, round_to_points, warn_of_no_sum, warn_of_partial_scores};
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
    /// Whether a program in the package computes the scores. If so, only `range` gives their maximum.
    is_custom: bool,
    /// The top of the folder's own `range`. Not inherited, since a parent's range says little about one subgroup.
    top_of_range: Option<f64>,
}

impl FolderScoring {
    fn within(&self, config: &mut ConfigFile, remarks: &mut Remarks) -> Self {
        let has_custom_grader = config.peek("grading").is_some_and(|grading| grading == "custom");
        Self {
            accept_score: config.take("accept_score", values::score, remarks).unwrap_or(self.accept_score),
            grader_flags: config
                .take("grader_flags", values::words, remarks)
                .unwrap_or_else(|| self.grader_flags.clone()),
            is_custom: self.is_custom || has_custom_grader,
            top_of_range: config.take("range", top_of_range, remarks).flatten(),
        }
    }

    fn mode(&self) -> Mode {
        Mode::among(&self.grader_flags)
    }
}

/// Returns `None` for a range with no top, such as `0 inf`.
fn top_of_range(value: &Value) -> Result<Option<f64>, String> {
    match &values::words(value)?[..] {
        [_, top] => Ok(values::score(&top.as_str().into()).ok()),
        _ => Err("two numbers are expected".to_owned()),
    }
}

/// The score for answering every test in a folder correctly.
struct FullScore {
    /// `None` if only a program in the package can compute the score.
    score: Option<f64>,
    is_all_or_nothing: bool,
}

fn full_score(group: &mut GroupFolder, inherited: &FolderScoring, remarks: &mut Remarks) -> FullScore {
    let scoring = inherited.within(&mut group.config, remarks);
    let mut is_all_or_nothing = scoring.mode() == Mode::Min || group.part_count() == 1;
    let mut scores = vec![Some(scoring.accept_score); group.test_count];
    for subgroup in &mut group.subgroups {
        let part = full_score(subgroup, &scoring, remarks);
        is_all_or_nothing &= part.is_all_or_nothing;
        scores.push(part.score);
    }
    let scores: Option<Vec<f64>> = scores.into_iter().collect();
    let score = if scoring.is_custom {
        scoring.top_of_range
    } else {
        scores.map(|scores| scoring.mode().combine(&scores))
    };
    FullScore { score, is_all_or_nothing }
}

pub(super) fn read(data: &mut DataFolder, metadata: &Metadata, remarks: &mut Remarks) -> Scores {
    let defaults = FolderScoring {
        accept_score: 1.0,
        grader_flags: Vec::new(),
        is_custom: metadata.is_scored_by_validator,
        top_of_range: None,
    };
    let scoring = defaults.within(&mut data.config, remarks);
    let sample_score = full_score(&mut data.sample, &scoring, remarks).score;
    if sample_score.is_some_and(|score| score > 0.0)
        && !scoring.grader_flags.iter().any(|flag| flag == "ignore_sample")
    {
        remarks.warn(
            &data.sample.path,
            "the package gives points for its samples, but here they are not graded",
        );
    }
    match score_groups(&mut data.secret, &scoring, remarks) {
        Some(group_scores) => round_to_points(&data.secret.path, group_scores, remarks),
        None => give_up(&data.secret.path, "a program gives its scores, and no `range` bounds them", remarks),
    }
}

/// Returns `None` if the score of any group is unknown.
fn score_groups(
    secret: &mut GroupFolder,
    inherited: &FolderScoring,
    remarks: &mut Remarks,
) -> Option<Vec<GroupScore>> {
    let scoring = inherited.within(&mut secret.config, remarks);
    let mut group_scores = Vec::new();
    if secret.test_count > 0 {
        if secret.test_count > 1 && scoring.mode() != Mode::Min {
            warn_of_partial_scores(&secret.path, remarks);
        }
        let score = if scoring.is_custom {
            scoring.top_of_range.or(inherited.top_of_range).filter(|_| secret.subgroups.is_empty())
        } else {
            Some(scoring.mode().combine(&vec![scoring.accept_score; secret.test_count]))
        };
        group_scores.push(score.map(|score| GroupScore::of_loose_tests(secret, score)));
    }
    for group in &mut secret.subgroups {
        let full = full_score(group, &scoring, remarks);
        if !full.is_all_or_nothing {
            warn_of_partial_scores(&group.path, remarks);
        }
        group_scores.push(full.score.map(|score| GroupScore::of_subgroup(group, score)));
    }
    if group_scores.len() > 1 && scoring.mode() != Mode::Sum {
        warn_of_no_sum(&secret.path, remarks);
    }
    group_scores.into_iter().collect()
}
