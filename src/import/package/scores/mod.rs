//! Turns a package's scores into the points of its groups.
//!
//! In this judge, a group is a folder directly in `secret`. It earns what its worst test does, or an equal share for each
//! test, and the groups add up. A package that asks for other scoring is refused.

mod legacy;
mod stated;

use std::path::{Path, PathBuf};

use super::{
    group_folders::{DataFolder, GroupFolder},
    metadata::{Metadata, Version},
};
use crate::{
    contest::{Aggregation, Group, GroupRule, TestWorth},
    import::{files::file_name, remarks::Remarks},
    limits::MAX_POINTS_PER_PROBLEM,
};

pub(super) const KEYS_THAT_GIVE_POINTS: [&str; 3] = ["accept_score", "max_score", "scoring.score"];

/// A score this close to a whole number differs from it only by floating-point error.
const ROUNDING_TOLERANCE: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Scores {
    pub groups: Vec<Group>,
    /// The problem's points. Set instead of `groups` when the groups have equal shares.
    pub total: Option<u32>,
}

/// The maximum score of one group, before it is rounded to points.
struct GroupScore {
    folder: PathBuf,
    name: String,
    score: f64,
    /// The number of tests whose scores add up to the group's. It is 1 if the group takes their least or their average.
    summand_count: usize,
    rule: GroupRule,
}

impl GroupScore {
    fn of_subgroup(group: &GroupFolder, score: f64, aggregation: Aggregation) -> Self {
        // With one test, the two ways are the same.
        let aggregation = if group.total_test_count() > 1 { aggregation } else { Aggregation::Least };
        Self {
            folder: group.path.clone(),
            name: file_name(&group.path),
            score,
            summand_count: if aggregation == Aggregation::Sum { group.total_test_count() } else { 1 },
            rule: GroupRule { aggregation, ..GroupRule::default() },
        }
    }

    /// The tests directly in `secret` form a group that has no name.
    fn of_loose_tests(secret: &GroupFolder, score: f64, aggregation: Aggregation) -> Self {
        let summand_count = if aggregation == Aggregation::Sum { secret.test_count } else { 1 };
        Self { name: String::new(), summand_count, ..Self::of_subgroup(secret, score, aggregation) }
    }

    fn into_group(self, points: Option<u32>) -> Group {
        let test_worth = TestWorth::new(self.score / self.summand_count as f64);
        Group { name: self.name, points, rule: GroupRule { test_worth, ..self.rule } }
    }
}

pub(super) fn read(data: &mut DataFolder, metadata: &Metadata, remarks: &mut Remarks) -> Scores {
    if data.secret.part_count() == 0 {
        remarks.warn(&data.secret.path, "holds no tests, so the package's scores are not used");
        return Scores::default();
    }
    if metadata.is_minimised {
        return give_up(&data.secret.path, "a lower score is better in it", remarks);
    }
    // Real packages declare a later version and still use the legacy keys, so trust the keys over the version.
    let has_legacy_keys =
        data.secret.mentions(&legacy::KEYS) || legacy::KEYS.iter().any(|key| data.config.has(key));
    if !data.secret.mentions(&stated::KEYS) && (has_legacy_keys || metadata.version == Version::Legacy) {
        legacy::read(data, metadata, remarks)
    } else {
        stated::read(data, metadata.version, remarks)
    }
}

fn round_to_points(secret: &Path, group_scores: Vec<GroupScore>, remarks: &mut Remarks) -> Scores {
    let total: f64 = group_scores.iter().map(|group| group.score.round()).sum();
    if total > f64::from(MAX_POINTS_PER_PROBLEM) {
        return give_up(
            secret,
            &format!("its scores add up past the limit of {MAX_POINTS_PER_PROBLEM}"),
            remarks,
        );
    }
    let mut groups = Vec::new();
    for group in group_scores {
        let points = round(&group.folder, group.score, remarks);
        groups.push(group.into_group(Some(points)));
    }
    Scores { groups, total: None }
}

fn round(folder: &Path, score: f64, remarks: &mut Remarks) -> u32 {
    let points = score.round();
    if (points - score).abs() > ROUNDING_TOLERANCE {
        remarks.warn(folder, format!("its score of {score:.2} is rounded to {points}"));
    }
    points as u32
}

fn give_up(folder: &Path, cause: &str, remarks: &mut Remarks) -> Scores {
    let remedy = "to score it otherwise, state `groups` or `points_per_test`";
    remarks.fault(folder, format!("the package's scoring is not supported, since {cause}; {remedy}"));
    Scores::default()
}

const NO_SUM: &str = "it does not add its groups' scores up";
const NESTED_SUM: &str = "a group adds up the scores of groups within it";
