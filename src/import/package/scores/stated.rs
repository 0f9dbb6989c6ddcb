//! The scores of the formats from 2023-07 on, where each group states its maximum score.

use serde_json::Value;

use super::{GroupScore, Scores, give_up, round, round_to_points, warn_of_no_sum, warn_of_partial_scores};
use crate::import::{
    package::{config_file::ConfigFile, group_folders::GroupFolder, metadata::Version, values},
    remarks::Remarks,
};

/// The keys that set scores. The two that start with `scoring.` come from the early drafts.
pub(super) const KEYS: [&str; 4] = ["max_score", "score_aggregation", "scoring.score", "scoring.aggregation"];

const DEFAULT_TOTAL: f64 = 100.0;

#[derive(Clone, Copy)]
enum MaxScore {
    Bounded(f64),
    Unbounded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregation {
    Sum,
    /// `pass-fail` or `min`, which are the same where a test is either right or wrong.
    AllOrNothing,
}

fn take_max_score(config: &mut ConfigFile, remarks: &mut Remarks) -> Option<MaxScore> {
    let convert = |value: &Value| {
        if value == "unbounded" {
            Ok(MaxScore::Unbounded)
        } else {
            values::score(value).map(MaxScore::Bounded)
        }
    };
    config.take("max_score", convert, remarks).or_else(|| config.take("scoring.score", convert, remarks))
}

fn take_aggregation(config: &mut ConfigFile, remarks: &mut Remarks) -> Option<Aggregation> {
    let convert = |value: &Value| match value.as_str() {
        Some("sum") => Ok(Aggregation::Sum),
        Some("pass-fail" | "min") => Ok(Aggregation::AllOrNothing),
        _ => Err("pass-fail, sum or min is expected".to_owned()),
    };
    config
        .take("score_aggregation", convert, remarks)
        .or_else(|| config.take("scoring.aggregation", convert, remarks))
}

pub(super) fn read(secret: &mut GroupFolder, version: Version, remarks: &mut Remarks) -> Scores {
    warn_of_other_aggregations(secret, version, remarks);
    let total = take_max_score(&mut secret.config, remarks).unwrap_or(MaxScore::Bounded(DEFAULT_TOTAL));
    let mut group_scores = Vec::new();
    let mut unstated_groups = Vec::new();
    let mut has_unbounded_group = false;
    for group in &mut secret.subgroups {
        match take_max_score(&mut group.config, remarks) {
            Some(MaxScore::Bounded(score)) => group_scores.push(GroupScore::of_subgroup(group, score)),
            Some(MaxScore::Unbounded) => has_unbounded_group = true,
            None => unstated_groups.push(GroupScore::of_subgroup(group, 0.0)),
        }
    }

    // The groups that state no score, and the tests in no group, share the remaining points equally.
    let share_count = unstated_groups.len() + secret.test_count;
    let total = match total {
        MaxScore::Bounded(total) if !has_unbounded_group => total,
        MaxScore::Unbounded if !has_unbounded_group && share_count == 0 => f64::INFINITY,
        _ => return give_up(&secret.path, "its score is unbounded", remarks),
    };
    if group_scores.is_empty() && (unstated_groups.is_empty() || secret.test_count == 0) {
        // This judge has the same default. Leave it unstated, so that points given to the groups later can override it.
        let total = (total != DEFAULT_TOTAL).then(|| round(&secret.path, total, remarks));
        return Scores { groups: Vec::new(), total };
    }
    let stated_sum: f64 = group_scores.iter().map(|group| group.score).sum();
    if stated_sum > total {
        remarks.warn(
            &secret.path,
            format!("its groups' scores add up to {stated_sum}, which is more than its {total}"),
        );
    }
    let share = (total - stated_sum).max(0.0) / share_count.max(1) as f64;
    for group in unstated_groups {
        remarks
            .warn(&group.folder, "states no score, so it has an equal share of what the other groups leave");
        group_scores.push(GroupScore { score: share, ..group });
    }
    if secret.test_count > 0 {
        group_scores.push(GroupScore::of_loose_tests(secret, share * secret.test_count as f64));
    }
    round_to_points(&secret.path, group_scores, remarks)
}

fn warn_of_other_aggregations(secret: &mut GroupFolder, version: Version, remarks: &mut Remarks) {
    let of_secret = take_aggregation(&mut secret.config, remarks).unwrap_or(Aggregation::Sum);
    let group_count = secret.subgroups.len() + usize::from(secret.test_count > 0);
    match of_secret {
        Aggregation::Sum if secret.test_count > 1 => warn_of_partial_scores(&secret.path, remarks),
        Aggregation::AllOrNothing if group_count > 1 => warn_of_no_sum(&secret.path, remarks),
        Aggregation::Sum | Aggregation::AllOrNothing => {}
    }
    for group in &mut secret.subgroups {
        // The tests of a folder that is no group count as if they lay in `secret` itself.
        let is_group = version != Version::Current || group.config.is_present;
        let default = if is_group { Aggregation::AllOrNothing } else { of_secret };
        let aggregation = take_aggregation(&mut group.config, remarks).unwrap_or(default);
        if aggregation == Aggregation::Sum && group.part_count() > 1 {
            warn_of_partial_scores(&group.path, remarks);
        }
    }
}
