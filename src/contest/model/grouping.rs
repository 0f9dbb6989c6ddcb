//! How a problem's points are shared among its groups of tests, now and in its earlier revisions.
//!
//! A judgement is scored by the grouping of its own revision. That is why replacing a problem's tests moves
//! no score until a rejudge makes new judgements.

use super::{Group, GroupParts, GroupSet, Revision, TestSet, group_parts::WHOLE_GROUP};

/// What one or more submissions have earned of a problem's groups.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Earned {
    pub passed: GroupSet,
    pub parts: GroupParts,
}

impl Earned {
    pub const NOTHING: Self = Self { passed: GroupSet::NONE, parts: GroupParts::NONE };

    /// Takes the better of the two in each group.
    pub fn best_with(self, other: Self) -> Self {
        Self { passed: self.passed.union(other.passed), parts: self.parts.best_with(other.parts) }
    }
}

/// The groups of one revision that have tests.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Grouping {
    /// Each group with its index, sorted by index.
    pub groups: Vec<(u8, Group)>,
    /// How many revisions so far have moved a test from one group to another. Groups that were passed before
    /// and after such a move must not add up, or one right answer could earn both.
    pub move_count: u32,
}

impl Grouping {
    /// Returns the grouping of `tests`, as if they were the first revision.
    pub fn of(tests: &TestSet) -> Self {
        let indexed = (0_u8..).zip(tests.groups.iter().cloned());
        let groups = indexed.filter(|&(index, _)| tests.groups_in_use.has(index.into())).collect();
        Self { groups, move_count: 0 }
    }

    pub fn is_wholly_in(&self, passed: GroupSet) -> bool {
        self.groups.iter().all(|&(index, _)| passed.has(index.into()))
    }

    /// The sum of the groups' points, if they have points.
    pub fn stated_points(&self) -> Option<u32> {
        self.groups.iter().map(|(_, group)| group.points).sum()
    }

    /// The share of `points` that `earned` is worth. The groups are added up before the rounding, so
    /// that all of them together earn every point.
    pub fn share_of(&self, points: u32, Earned { passed, parts }: Earned) -> u32 {
        let weigh = |(index, group): &(u8, Group)| {
            let part = if passed.has((*index).into()) { WHOLE_GROUP } else { parts.of(*index) };
            u128::from(group.points.unwrap_or(1)) * u128::from(part)
        };
        let whole = u128::from(self.weight(GroupSet::ALL)) * u128::from(WHOLE_GROUP);
        let share = (u128::from(points) * self.groups.iter().map(weigh).sum::<u128>()).checked_div(whole);
        share.unwrap_or(0) as u32
    }

    /// The sum of these groups' points. Groups without points weigh 1 each.
    pub fn weight(&self, set: GroupSet) -> u64 {
        let groups = self.groups.iter().filter(|&&(index, _)| set.has(index.into()));
        groups.map(|(_, group)| u64::from(group.points.unwrap_or(1))).sum()
    }
}

/// Tells one problem's groupings apart. Revisions with equal groupings have the same id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupingId(usize);

/// The groupings of a run of revisions that ends with the current one.
#[derive(Debug, Clone)]
pub(crate) struct Groupings {
    first_revision: Revision,
    /// The grouping id of each revision, from the first on. Never empty.
    ids: Vec<GroupingId>,
    /// Indexed by id.
    distinct: Vec<Grouping>,
}

impl Groupings {
    pub fn new(first_revision: Revision, grouping: Grouping) -> Self {
        Self { first_revision, ids: vec![GroupingId(0)], distinct: vec![grouping] }
    }

    pub fn add_next_revision(&mut self, grouping: Grouping) {
        let known = self.distinct.iter().position(|known| *known == grouping);
        self.ids.push(GroupingId(known.unwrap_or(self.distinct.len())));
        if known.is_none() {
            self.distinct.push(grouping);
        }
    }

    /// A revision before the first gets the first one's id. Only release 0.1.0 has left such judgements.
    pub fn id_at(&self, revision: Revision) -> GroupingId {
        let index = revision.0.saturating_sub(self.first_revision.0) as usize;
        self.ids[index.min(self.ids.len() - 1)]
    }

    pub fn are_all_equal(&self) -> bool {
        self.distinct.len() == 1
    }

    pub fn at(&self, revision: Revision) -> &Grouping {
        &self.distinct[self.id_at(revision).0]
    }
}
