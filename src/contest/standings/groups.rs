//! Lays standings out by attributes: which get a column, and by which the rows are ranked in groups.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{
    contest::{AttributeName, Attributes},
    format::natural_order,
};

/// A row of a leaderboard or of a series.
pub(crate) trait Ranked {
    fn rank(&self) -> u32;
    fn set_rank(&mut self, rank: u32);
    fn attributes(&self) -> &Attributes;
}

pub(crate) struct StandingsLayout {
    pub rank_by: Option<AttributeName>,
    /// Results get passed round, so a private attribute has a column only if it is named.
    pub named_columns: Vec<AttributeName>,
}

#[derive(Debug, thiserror::Error)]
#[error("none of these contestants has an attribute `{0}` that you may read")]
pub(crate) struct UnknownAttribute(pub AttributeName);

/// The note for a filter that leaves no row.
pub(crate) const NOBODY_MATCHES: &str =
    "no contestant matches; a value must be written exactly as in the roster";

/// A note on the attributes that `rows` have and `columns` lack, if there are any.
pub(crate) fn note_on_left_out(rows: &[impl Ranked], columns: &[AttributeName]) -> Option<String> {
    let names = rows.iter().flat_map(|row| row.attributes().iter()).map(|attribute| &attribute.name);
    let left_out = names.filter(|name| !columns.contains(name)).unique().join(",");
    let note = format!("private attributes are left out; to have them, pass --attributes {left_out:?}");
    (!left_out.is_empty()).then_some(note)
}

impl StandingsLayout {
    /// Every attribute that the layout names.
    pub fn names(&self) -> Vec<AttributeName> {
        self.columns(&[])
    }

    pub fn columns(&self, public: &[AttributeName]) -> Vec<AttributeName> {
        public.iter().chain(&self.rank_by).chain(&self.named_columns).unique().cloned().collect()
    }

    /// A misspelt name would otherwise look like an empty column.
    pub fn require_names_in(&self, rows: &[impl Ranked]) -> Result<(), UnknownAttribute> {
        let is_missing =
            |name: &AttributeName| rows.iter().all(|row| row.attributes().value(name).is_empty());
        match self.names().into_iter().find(is_missing) {
            Some(name) if !rows.is_empty() => Err(UnknownAttribute(name)),
            _ => Ok(()),
        }
    }

    /// Returns one group, or one for each value of `rank_by`.
    pub fn group<Row: Ranked>(&self, rows: Vec<Row>) -> Vec<Vec<Row>> {
        match &self.rank_by {
            Some(name) if !rows.is_empty() => rank_by_attribute(rows, name),
            _ => vec![rows],
        }
    }
}

/// Groups `rows` by the attribute's value, and ranks each group by itself. `rows` must be in rank order. The rows that
/// lack the attribute come first, and 9A comes before 10A.
fn rank_by_attribute<Row: Ranked>(rows: Vec<Row>, name: &AttributeName) -> Vec<Vec<Row>> {
    let mut groups: BTreeMap<String, Vec<Row>> = BTreeMap::new();
    for row in rows {
        groups.entry(row.attributes().value(name).to_owned()).or_default().push(row);
    }
    for group in groups.values_mut() {
        number_ranks(group, |a, b| a.rank() == b.rank());
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_cached_key(|(value, _)| natural_order(value));
    groups.into_iter().map(|(_, rows)| rows).collect()
}

/// The `rows` must come in order. Tied rows share a rank, and leave a gap.
pub(super) fn number_ranks<Row: Ranked>(rows: &mut [Row], are_tied: impl FnMut(&Row, &Row) -> bool) {
    let mut next_rank = 1;
    for tied in rows.chunk_by_mut(are_tied) {
        for row in tied.iter_mut() {
            row.set_rank(next_rank);
        }
        next_rank += tied.len() as u32;
    }
}
