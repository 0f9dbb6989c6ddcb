//! Works out what each group earns, from what its tests have earned.

use crate::contest::{
    Aggregation, GroupParts, GroupSet, Problem, Test, TestNumber, TestScore, TestSet, TestWorth,
};

/// A checker prints its points with few digits, so points this close to a test's worth are all of it.
const SLACK_OF_SHARE: f64 = 1e-6;

/// Returns the groups that are passed, and the parts of the others. `clean` are the groups with no failed test.
/// `share_of` says what a test has earned from 0 to 1, or `None` for a test that is left out of the count.
pub(super) fn score_groups(
    tests: &TestSet,
    clean: GroupSet,
    share_of: impl Fn(&Test) -> Option<f64>,
) -> (GroupSet, GroupParts) {
    let blocked = blocked_groups(tests, clean);
    let unfinished = tests.groups_in_use.without(clean).without(blocked);
    let groups = (0_u8..).zip(&tests.groups).filter(|&(index, _)| unfinished.has(index.into()));
    let shares = groups.map(|(index, group)| {
        let own = tests.graded().filter(|test| test.group == Some(index));
        let shares: Vec<f64> = own.filter_map(&share_of).collect();
        let share = match group.rule.aggregation {
            Aggregation::Least => shares.into_iter().reduce(f64::min).unwrap_or(0.0),
            Aggregation::Sum => shares.iter().sum::<f64>() / shares.len().max(1) as f64,
        };
        (index, share)
    });
    (clean.without(blocked), GroupParts::from_shares(shares))
}

/// Returns the groups that earn nothing, because a group that they require is not passed.
fn blocked_groups(tests: &TestSet, clean: GroupSet) -> GroupSet {
    let mut blocked = GroupSet::NONE;
    loop {
        let unpassed = tests.groups_in_use.without(clean.without(blocked));
        let is_unpassed = |name: &String| tests.groups_among(unpassed).any(|group| group.name == *name);
        let now_blocked = (0_u8..)
            .zip(&tests.groups)
            .filter(|(_, group)| group.rule.requires.iter().any(is_unpassed))
            .fold(GroupSet::NONE, |set, (index, _)| set.union(GroupSet::only(index)));
        if now_blocked == blocked {
            return blocked;
        }
        blocked = now_blocked;
    }
}

/// Turns a checker's score into a share of `test`. Fails if the score is more than the test is worth.
pub(super) fn share_of_test(problem: &Problem, test: &Test, score: TestScore) -> Result<f64, String> {
    let tests = &problem.tests;
    let Some(group) = tests.group_of(test) else { return Ok(1.0) };
    let equal_points = f64::from(problem.points()) / tests.groups_among(GroupSet::ALL).count() as f64;
    let mut worth = group.points.map_or(equal_points, f64::from);
    if group.rule.aggregation == Aggregation::Sum {
        worth /= tests.graded().filter(|other| other.group == test.group).count() as f64;
    }
    let worth = group.rule.test_worth.map_or(worth, TestWorth::points);
    let share = match score {
        TestScore::Share(share) => share,
        TestScore::Points(_) if worth == 0.0 => 1.0,
        TestScore::Points(points) => points / worth,
    };
    if !(0.0..=1.0 + SLACK_OF_SHARE).contains(&share) {
        return Err(format!("the checker gave {} points, and the test is worth {worth}", share * worth));
    }
    Ok(if share > 1.0 - SLACK_OF_SHARE { 1.0 } else { share })
}

pub(super) const NOT_CHECKED: &str = "the runner did not check the output";

/// Returns the message of a judge error, which only the jury reads.
pub(super) fn failure_on(test: TestNumber, cause: &str) -> String {
    format!("test {test}: {cause}")
}
