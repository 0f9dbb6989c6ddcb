//! A season: each person's best results in several contests, added up.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use super::{Leaderboard, Ranked, Row, groups::number_ranks, people::People};
use crate::contest::{
    AttributeFilter, AttributeName, Attributes, Clearance, Measure, Participant, ParticipantId, SeriesRules,
    Username,
};

/// One contest of a series, as a reader may see it.
pub(crate) struct Round {
    pub leaderboard: Arc<Leaderboard>,
    pub clearance: Clearance,
}

impl Round {
    /// Returns the participants in rank order.
    pub fn entries(&self) -> Vec<&Participant> {
        self.leaderboard.ranked_from(0).map(|ranked| &*ranked.row.participant).collect()
    }
}

/// One contestant's result in one round.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RoundResult {
    /// An index into the rounds.
    pub round: usize,
    pub rank: u32,
    pub score: u32,
    pub penalty_minutes: u64,
    /// Whether the result is among the contestant's best, which make up the total.
    pub is_counted: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct SeriesRow {
    pub rank: u32,
    pub participant: ParticipantId,
    pub display_name: String,
    pub attributes: Attributes,
    pub total: u64,
    pub penalty_minutes: u64,
    /// In the order of the rounds. A round in which the contestant has no row is left out.
    pub results: Vec<RoundResult>,
}

impl Ranked for SeriesRow {
    fn rank(&self) -> u32 {
        self.rank
    }

    fn set_rank(&mut self, rank: u32) {
        self.rank = rank;
    }

    fn attributes(&self) -> &Attributes {
        &self.attributes
    }
}

impl SeriesRow {
    pub fn result_in(&self, round: usize) -> Option<&RoundResult> {
        self.results.iter().find(|result| result.round == round)
    }

    fn count_best(&mut self, best: usize) {
        self.results.sort_by_key(|result| (Reverse(result.score), result.penalty_minutes, result.round));
        for result in self.results.iter_mut().take(best) {
            result.is_counted = true;
            self.total += u64::from(result.score);
            self.penalty_minutes += result.penalty_minutes;
        }
        self.results.sort_by_key(|result| result.round);
    }

    /// Lower is better, and equal rows share a rank.
    fn rank_key(&self) -> (Reverse<u64>, u64) {
        (Reverse(self.total), self.penalty_minutes)
    }
}

/// What a series shows of one of its contests.
#[derive(Debug, Clone)]
pub(crate) struct RoundHeading {
    pub contest_id: String,
    pub title: String,
    pub frozen: bool,
    /// A withheld round adds nothing to anybody's total.
    pub withheld: bool,
}

/// All of a series but its rows.
#[derive(Debug, Clone)]
pub(crate) struct SeriesHeading {
    pub rounds: Vec<RoundHeading>,
    pub measure: Measure,
    /// The attributes that are public in any of the contests.
    pub public_attributes: Vec<AttributeName>,
}

/// Returns the rows of the people whom `filter` matches, by rank and then by id. Each row takes its id, name and
/// attributes from the latest contest that gives them. `personal_accounts` are those that no roster has made.
pub(crate) fn rank_series(
    rounds: &[Round],
    rules: &SeriesRules,
    personal_accounts: &HashSet<Username>,
    filter: &AttributeFilter,
) -> Vec<SeriesRow> {
    let mut latest_first: Vec<_> = rounds.iter().enumerate().collect();
    latest_first.sort_by_key(|(index, round)| Reverse((round.leaderboard.contest.settings.start, *index)));
    let entries: Vec<_> = rounds.iter().map(Round::entries).collect();
    let mut people = People::among(&entries, personal_accounts);
    let mut by_person = BTreeMap::new();
    for (round, Round { leaderboard, clearance }) in latest_first {
        let settings = &leaderboard.contest.settings;
        let score_of = |row: &Row| row.score.in_measure(settings.scoring.measure());
        let winners_score = leaderboard.ranked_from(0).map(|ranked| score_of(ranked.row)).max().unwrap_or(0);
        let persons = people.add_round(&entries[round]);
        for (ranked, person) in leaderboard.ranked_from(0).zip(persons) {
            let participant = &ranked.row.participant;
            let row = by_person.entry(person).or_insert_with(|| SeriesRow {
                rank: 0,
                participant: participant.id.clone(),
                display_name: participant.display_name.clone(),
                attributes: Attributes::default(),
                total: 0,
                penalty_minutes: 0,
                results: Vec::new(),
            });
            row.attributes.add_missing(&settings.attributes_shown(participant, *clearance));
            row.results.push(RoundResult {
                round,
                rank: ranked.rank,
                score: rules.scaled(score_of(ranked.row), winners_score),
                penalty_minutes: ranked.row.score.tie_break.penalty_minutes,
                is_counted: false,
            });
        }
    }

    let mut rows: Vec<_> = by_person.into_values().filter(|row| filter.matches(&row.attributes)).collect();
    for row in &mut rows {
        row.count_best(rules.best.map_or(rounds.len(), |best| best.get() as usize));
    }
    rows.sort_by(|a, b| a.rank_key().cmp(&b.rank_key()).then_with(|| a.participant.cmp(&b.participant)));
    number_ranks(&mut rows, |a, b| a.rank_key() == b.rank_key());
    rows
}

impl SeriesHeading {
    /// What a reader should know of the rounds that do not count in full.
    pub fn notes(&self) -> Vec<String> {
        let note = |RoundHeading { contest_id, frozen, withheld, .. }: &RoundHeading| {
            if *withheld {
                Some(format!("{contest_id} is left out, since you may not see its results yet"))
            } else {
                frozen.then(|| format!("{contest_id} is frozen, so these are not the final results"))
            }
        };
        self.rounds.iter().filter_map(note).collect()
    }
}
