//! What a submission earns of the groups that it does not pass.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use internment::Intern;
use itertools::Itertools;

/// A part of a group, in billionths.
pub(super) const WHOLE_GROUP: u32 = 1_000_000_000;

/// Each part by its group's index. The map is interned, so that a submission's summary stays small and `Copy`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GroupParts(Option<Intern<BTreeMap<u8, u32>>>);

impl GroupParts {
    pub const NONE: Self = Self(None);

    /// Takes each group's share from 0 to 1. A share is rounded up, so that a third of 30 points is 10 and not 9.
    pub fn from_shares(shares: impl Iterator<Item = (u8, f64)>) -> Self {
        Self::new(shares.map(|(group, share)| (group, (share * f64::from(WHOLE_GROUP)).ceil() as u32)))
    }

    /// Keeps the largest part of each group.
    fn new(parts: impl Iterator<Item = (u8, u32)>) -> Self {
        let mut largest = BTreeMap::new();
        for (group, part) in parts.filter(|&(_, part)| part > 0) {
            let kept: &mut u32 = largest.entry(group).or_default();
            *kept = part.min(WHOLE_GROUP).max(*kept);
        }
        Self((!largest.is_empty()).then(|| Intern::new(largest)))
    }

    fn iter(self) -> impl Iterator<Item = (u8, u32)> {
        self.0.into_iter().flat_map(|parts| parts.as_ref().iter().map(|(&group, &part)| (group, part)))
    }

    pub(super) fn of(self, group: u8) -> u32 {
        self.0.and_then(|parts| parts.get(&group).copied()).unwrap_or(0)
    }

    pub fn best_with(self, other: Self) -> Self {
        if other == Self::NONE { self } else { Self::new(self.iter().chain(other.iter())) }
    }
}

/// Hashes the contents and not their address, since a hash may outlast the process.
impl Hash for GroupParts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_deref().hash(state);
    }
}

/// Writes `GROUP:PART` for each group, with commas between. The database stores this text.
impl fmt::Display for GroupParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().format_with(",", |(group, part), write| write(&format_args!("{group}:{part}"))).fmt(f)
    }
}

impl FromStr for GroupParts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |pair: &str| {
            let (group, part) = pair.split_once(':')?;
            Some((group.parse().ok()?, part.parse().ok()?))
        };
        let parts: Option<Vec<_>> = text.split_terminator(',').map(read).collect();
        Ok(Self::new(parts.ok_or("the parts of groups cannot be read")?.into_iter()))
    }
}
