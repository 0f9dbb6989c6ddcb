//! The scores of the formats from 2023-07 on, where each group states its maximum score.

use itertools::Itertools;
use serde_json::Value;

use super::{GroupScore, NESTED_SUM, NO_SUM, Scores, give_up, round, round_to_points};
use crate::contest::Aggregation;
use crate::import::{
    folder_contents::GROUP_OF_SAMPLES,
    package::{config_file::ConfigFile, group_folders::DataFolder, metadata::Version, values},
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
        Some("pass-fail" | "min") => Ok(Aggregation::Least),
        _ => Err("pass-fail, sum or min is expected".to_owned()),
    };
    config
        .take("score_aggregation", convert, remarks)
        .or_else(|| config.take("scoring.aggregation", convert, remarks))
}

/// Returns the names of the groups that a folder's `require_pass` lists.
fn take_requirements(config: &mut ConfigFile, remarks: &mut Remarks) -> Vec<String> {
    let paths = config.take("require_pass", values::words, remarks).unwrap_or_default();
    paths.iter().map(|path| path.trim_start_matches("secret/").to_owned()).collect()
}

/// A group as its folder states it.
struct StatedGroup {
    group: GroupScore,
    max_score: Option<MaxScore>,
    /// If it states no score, it gets this many equal shares of what the other groups leave.
    share_count: usize,
}

fn stated_groups(
    data: &mut DataFolder,
    version: Version,
    remarks: &mut Remarks,
) -> Result<Vec<StatedGroup>, &'static str> {
    let secret = &mut data.secret;
    let of_secret = take_aggregation(&mut secret.config, remarks).unwrap_or(Aggregation::Sum);
    let required_by_all = take_requirements(&mut secret.config, remarks);
    let mut groups = Vec::new();
    for folder in &mut secret.subgroups {
        // The tests of a folder that is no group count as if they lay in `secret` itself.
        let is_group = version != Version::Current || folder.config.is_present;
        let default = if is_group { Aggregation::Least } else { of_secret };
        let aggregation = take_aggregation(&mut folder.config, remarks).unwrap_or(default);
        if aggregation == Aggregation::Sum && version != Version::Current && !folder.subgroups.is_empty() {
            return Err(NESTED_SUM);
        }
        let mut group = GroupScore::of_subgroup(folder, 0.0, aggregation);
        group.rule.requires = take_requirements(&mut folder.config, remarks);
        let share_count = if is_group { 1 } else { folder.total_test_count() };
        groups.push(StatedGroup {
            group,
            max_score: take_max_score(&mut folder.config, remarks),
            share_count,
        });
    }
    if secret.test_count > 0 {
        let group = GroupScore::of_loose_tests(secret, 0.0, of_secret);
        groups.push(StatedGroup { group, max_score: None, share_count: secret.test_count });
    }
    if of_secret == Aggregation::Least && groups.len() > 1 {
        return Err(NO_SUM);
    }
    for StatedGroup { group, .. } in &mut groups {
        group.rule.requires.extend(required_by_all.iter().cloned());
        group.rule.requires.retain(|name| name != GROUP_OF_SAMPLES || data.sample.part_count() > 0);
    }
    if groups.iter().any(|one| one.group.rule.requires.iter().any(|name| name == GROUP_OF_SAMPLES)) {
        let group = GroupScore::of_subgroup(&data.sample, 0.0, Aggregation::Least);
        groups.insert(0, StatedGroup { group, max_score: Some(MaxScore::Bounded(0.0)), share_count: 0 });
    }
    let is_a_group = |name: &String| groups.iter().any(|one| one.group.name == *name);
    if !groups.iter().all(|one| one.group.rule.requires.iter().all(is_a_group)) {
        return Err("`require_pass` names what is no folder directly in `secret`");
    }
    Ok(groups)
}

pub(super) fn read(data: &mut DataFolder, version: Version, remarks: &mut Remarks) -> Scores {
    let path = data.secret.path.clone();
    let total = take_max_score(&mut data.secret.config, remarks).unwrap_or(MaxScore::Bounded(DEFAULT_TOTAL));
    let groups = match stated_groups(data, version, remarks) {
        Ok(groups) => groups,
        Err(cause) => return give_up(&path, cause, remarks),
    };
    let unstated = || groups.iter().filter(|one| one.max_score.is_none());
    let share_count: usize = unstated().map(|one| one.share_count).sum();
    let has_unbounded_group = groups.iter().any(|one| matches!(one.max_score, Some(MaxScore::Unbounded)));
    let total = match total {
        MaxScore::Bounded(total) if !has_unbounded_group => total,
        MaxScore::Unbounded if !has_unbounded_group && share_count == 0 => f64::INFINITY,
        _ => return give_up(&path, "its score is unbounded", remarks),
    };
    if unstated().count() == groups.len() && unstated().map(|one| one.share_count).all_equal() {
        // This judge has the same default. Leave it unstated, so that points given to the groups later can override it.
        let score = total / groups.len() as f64;
        let groups = groups.into_iter().map(|one| GroupScore { score, ..one.group }.into_group(None));
        return Scores {
            groups: groups.collect(),
            total: (total != DEFAULT_TOTAL).then(|| round(&path, total, remarks)),
        };
    }

    let stated_score = |one: &StatedGroup| {
        if let Some(MaxScore::Bounded(score)) = one.max_score { Some(score) } else { None }
    };
    let stated_sum: f64 = groups.iter().filter_map(stated_score).sum();
    if stated_sum > total {
        remarks.warn(
            &path,
            format!("its groups' scores add up to {stated_sum}, which is more than its {total}"),
        );
    }
    let share = (total - stated_sum).max(0.0) / share_count.max(1) as f64;
    for one in unstated().filter(|one| !one.group.name.is_empty()) {
        remarks.warn(
            &one.group.folder,
            "states no score, so it has an equal share of what the other groups leave",
        );
    }
    let scored = groups.into_iter().map(|one| GroupScore {
        score: stated_score(&one).unwrap_or(share * one.share_count as f64),
        ..one.group
    });
    round_to_points(&path, scored.collect(), remarks)
}
