//! Splits a whole leaderboard into one for each value of an attribute.

use std::collections::BTreeMap;

use super::RowView;
use crate::contest::AttributeName;

/// The `rows` of each value, ranked among themselves. They must come in rank order. Those who lack the attribute come
/// first, and 9A comes before 10A.
pub(crate) fn rank_by_attribute(rows: Vec<RowView>, name: &AttributeName) -> Vec<Vec<RowView>> {
    let mut groups: BTreeMap<String, Vec<RowView>> = BTreeMap::new();
    for row in rows {
        groups.entry(row.attributes.value(name).to_owned()).or_default().push(row);
    }
    for group in groups.values_mut() {
        let mut next_rank = 1;
        for tied in group.chunk_by_mut(|a, b| a.rank == b.rank) {
            for row in tied.iter_mut() {
                row.rank = next_rank;
            }
            next_rank += tied.len() as u32;
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(value, _)| value.chars().take_while(char::is_ascii_digit).count());
    groups.into_iter().map(|(_, rows)| rows).collect()
}
