//! Turns the points of a Polygon package's tests and groups into groups of this judge.

use itertools::Itertools;
use roxmltree::Node;

use super::elements;
use crate::{
    contest::{Aggregation, Group, GroupRule, TestWorth},
    format::escape,
    import::test_files::{Purpose, TestFile},
};

const PERCENT: f64 = 100.0;

fn points_of(node: Node) -> f64 {
    node.attribute("points").and_then(|points| points.parse().ok()).unwrap_or(0.0)
}

/// Puts each of `files` in its group, and returns the groups. A package that gives no points has none.
///
/// A group's tests have equal shares here. So a group whose tests differ in their points is split by them.
pub(super) fn group_tests(
    set: Node,
    tests: &[Node],
    files: &mut Vec<TestFile>,
) -> Result<Vec<Group>, String> {
    let declared = elements(set, "groups/group");
    if tests.iter().chain(&declared).all(|&node| points_of(node) == 0.0) {
        return Ok(Vec::new());
    }
    let are_percentages =
        set.parent().and_then(|judging| judging.attribute("treat-points-from-checker-as-percent"))
            == Some("true");
    let group_of = |test: &Node| test.attribute("group").unwrap_or_default().to_owned();
    let declaration =
        |name: &str| declared.iter().copied().find(|group| group.attribute("name") == Some(name));
    let samples: Vec<_> = files.iter().filter(|file| file.purpose == Purpose::Sample).cloned().collect();

    // Each new group, with the name of the package's group that it comes from.
    let mut groups: Vec<(String, Group)> = Vec::new();
    for name in tests.iter().map(group_of).unique() {
        let members: Vec<_> = (0..tests.len()).filter(|&index| group_of(&tests[index]) == name).collect();
        let whole =
            declaration(&name).filter(|group| group.attribute("points-policy") == Some("complete-group"));
        let worth = |&index: &usize| {
            if whole.is_some() { String::new() } else { points_of(tests[index]).to_string() }
        };
        let worths: Vec<_> = members.iter().map(worth).unique().collect();
        for each in &worths {
            let own_name = if worths.len() == 1 {
                name.clone()
            } else {
                format!("{name} ({each} each)").trim().to_owned()
            };
            let mut sum = 0.0;
            for &index in members.iter().filter(|index| worth(index) == *each) {
                sum += points_of(tests[index]);
                files[index] =
                    TestFile { purpose: Purpose::Graded, group: own_name.clone(), ..files[index].clone() };
            }
            let points = whole.map(points_of).filter(|&points| points > 0.0).unwrap_or(sum);
            if (points - points.round()).abs() > 0.01 {
                return Err(format!(
                    "the group `{}` has {points:.2} points, and a group's points are whole here",
                    escape(&own_name)
                ));
            }
            let aggregation = if whole.is_some() { Aggregation::Least } else { Aggregation::Sum };
            let own_tests = members.iter().filter(|index| worth(index) == *each);
            let shared_points = own_tests.map(|&index| points_of(tests[index])).all_equal_value().ok();
            let test_worth = if are_percentages { Some(PERCENT) } else { shared_points };
            let rule = GroupRule {
                aggregation,
                requires: Vec::new(),
                test_worth: test_worth.and_then(TestWorth::new),
            };
            groups.push((name.clone(), Group { name: own_name, points: Some(points.round() as u32), rule }));
        }
    }
    // A sample is graded in its group like any test, and is shown too.
    files.splice(0..0, samples);

    let with_requirements = |(origin, group): &(String, Group)| {
        let dependencies =
            declaration(origin).map(|node| elements(node, "dependencies/dependency")).unwrap_or_default();
        let is_required = |name: &str| dependencies.iter().any(|node| node.attribute("group") == Some(name));
        let mut group = group.clone();
        group.rule.requires = groups
            .iter()
            .filter(|(origin, _)| is_required(origin))
            .map(|(_, one)| one.name.clone())
            .collect();
        group
    };
    Ok(groups.iter().map(with_requirements).collect())
}
