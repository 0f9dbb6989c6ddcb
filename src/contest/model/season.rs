//! Which contests a series adds up and how, and the season that stores such rules under a name.

use std::num::NonZeroU32;

use itertools::Itertools;

use super::{ContestId, Invalid, SeasonId, invalid::checked_name};
use crate::limits::{MAX_CONTESTS_PER_SERIES, MAX_SCALED_POINTS};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SeriesRules {
    pub contest_ids: Vec<ContestId>,
    /// How many of each person's results count, unless all do.
    pub best: Option<NonZeroU32>,
    /// The points that each round's winner gets, if the rounds are scaled.
    pub scale_to: Option<NonZeroU32>,
}

impl SeriesRules {
    /// A 0 stands for a rule that is not set.
    pub fn new(contest_ids: &[String], best: u32, scale_to: u32) -> Result<Self, Invalid> {
        if contest_ids.is_empty() {
            return Err(Invalid::missing("contest_ids"));
        }
        if contest_ids.len() > MAX_CONTESTS_PER_SERIES {
            let limit = format!("{MAX_CONTESTS_PER_SERIES} contests a series");
            return Err(Invalid::past_limit("contest_ids", limit));
        }
        if scale_to > MAX_SCALED_POINTS {
            return Err(Invalid::past_limit("scale_to", format!("{MAX_SCALED_POINTS} points")));
        }
        let contest_ids: Vec<_> =
            contest_ids.iter().map(|id| ContestId::parse("contest_ids", id)).try_collect()?;
        if let Some(id) = contest_ids.iter().duplicates().next() {
            return Err(Invalid::new("contest_ids", format!("`{id}` is given twice")));
        }
        Ok(Self { contest_ids, best: NonZeroU32::new(best), scale_to: NonZeroU32::new(scale_to) })
    }

    /// Returns what `score` counts for in a round that was won with `winners_score`.
    pub fn scaled(&self, score: u32, winners_score: u32) -> u32 {
        let Some(target) = self.scale_to.filter(|_| winners_score > 0) else { return score };
        let [score, target, winners_score] = [score, target.get(), winners_score].map(u64::from);
        ((2 * score * target + winners_score) / (2 * winners_score)) as u32
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Season {
    pub id: SeasonId,
    pub title: String,
    pub rules: SeriesRules,
}

impl Season {
    pub fn new(id: &str, title: String, rules: SeriesRules) -> Result<Self, Invalid> {
        Ok(Self { id: SeasonId::parse("id", id)?, title: checked_name("title", title, id)?, rules })
    }
}
