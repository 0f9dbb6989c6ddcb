//! All the rows of a contest, with their ranks and who was first to solve each problem.

use std::{collections::BTreeSet, sync::Arc};

use itertools::Itertools;

use super::{Ranked, Row, first_solves::FirstSolves, ranking::Ranking, tallies::Tallies};
use crate::contest::{Attributes, Cell, Clearance, Contest, Moment, ParticipantId, ProblemSlot};

#[derive(Debug, Clone, Copy)]
pub(crate) struct RankedRow<'a> {
    /// Equal results share a rank.
    pub rank: u32,
    /// How many rows are listed before this one, including tied rows.
    pub offset: usize,
    pub row: &'a Row,
}

/// A cell as it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CellView {
    pub tries: u32,
    pub pending: u32,
    pub points: u32,
    pub solve_minute: Option<u32>,
    pub first_to_solve: bool,
}

/// A row as it is shown.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct RowView {
    /// 0 while the other rows are withheld.
    pub rank: u32,
    pub participant: ParticipantId,
    pub display_name: String,
    pub attributes: Attributes,
    pub solved: u32,
    pub penalty_minutes: u64,
    pub points: u32,
    pub bonus: u32,
    /// On the contest's clock.
    pub last_solve: Option<Moment>,
    /// A cell for each problem, in the problems' order.
    pub cells: Vec<CellView>,
}

impl Ranked for RowView {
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

#[derive(Debug, Clone)]
pub(crate) struct Leaderboard {
    pub contest: Arc<Contest>,
    ranking: Ranking,
    pub(super) first_solves: FirstSolves,
    pub(super) tallies: Tallies,
}

/// One contestant's row before and after a change.
pub(crate) struct RowChange {
    pub old: Option<Arc<Row>>,
    pub new: Option<Arc<Row>>,
}

impl Leaderboard {
    pub fn new(contest: Arc<Contest>, rows: impl Iterator<Item = Arc<Row>>) -> Self {
        let mut first_solves = FirstSolves::new(contest.slot_count());
        let mut tallies = Tallies::new(contest.slot_count());
        let ranking = Ranking::new(rows.inspect(|row| {
            first_solves.consider(row);
            tallies.add(row);
        }));
        Self { contest, ranking, first_solves, tallies }
    }

    /// Makes a leaderboard with no first solves and no statistics.
    fn bare(contest: Arc<Contest>, ranking: Ranking) -> Self {
        Self { contest, ranking, first_solves: FirstSolves::new(0), tallies: Tallies::new(0) }
    }

    /// Makes the leaderboard for a reader who may see no row but their own.
    pub fn of_only(contest: Arc<Contest>, own_row: Option<Arc<Row>>) -> Self {
        Self::bare(contest, Ranking::new(own_row.into_iter()))
    }

    pub fn apply(&mut self, changes: impl IntoIterator<Item = RowChange>) {
        let mut lost_slots = BTreeSet::new();
        for RowChange { old, new } in changes {
            if let Some(old) = &old {
                lost_slots.extend(self.first_solves.lost_between(old, new.as_deref()));
                self.tallies.subtract(old);
            }
            if let Some(new) = &new {
                self.first_solves.consider(new);
                self.tallies.add(new);
            }
            self.ranking.replace(old.as_deref(), new);
        }
        for slot in lost_slots {
            self.first_solves.find_again(slot, self.ranking.rows_from(0));
        }
    }

    /// Returns the same rows without any details of the problems.
    pub fn without_problems(&self) -> Self {
        Self::bare(Arc::new(Contest::new(self.contest.settings.clone())), self.ranking.clone())
    }

    /// Returns a leaderboard of only these `rows`, ranked among themselves. The first solves and the statistics stay
    /// those of the whole contest.
    pub fn narrowed_to(&self, rows: Vec<Arc<Row>>) -> Self {
        Self {
            contest: self.contest.clone(),
            ranking: Ranking::new(rows.into_iter()),
            first_solves: self.first_solves.clone(),
            tallies: self.tallies.clone(),
        }
    }

    /// Returns the same rows, with first solves and statistics that count nobody else.
    pub fn on_its_own(&self) -> Self {
        Self::new(self.contest.clone(), self.ranking.rows_from(0).cloned())
    }

    pub fn len(&self) -> usize {
        self.ranking.len()
    }

    pub fn problem_ids(&self) -> Vec<String> {
        self.contest.problems().map(|(_, problem)| problem.settings.id.to_string()).collect()
    }

    pub fn rank_of(&self, row: &Row) -> u32 {
        self.ranking.count_ahead_of(row.rank_key) as u32 + 1
    }

    /// The rows in order, leaving out the first `offset`.
    pub fn ranked_from(&self, offset: usize) -> impl Iterator<Item = RankedRow<'_>> {
        let mut previous: Option<RankedRow> = None;
        self.ranking.rows_from(offset).zip(offset..).map(move |(row, offset)| {
            let rank = match previous {
                None => self.rank_of(row),
                Some(previous) if previous.row.rank_key == row.rank_key => previous.rank,
                Some(_) => offset as u32 + 1,
            };
            *previous.insert(RankedRow { rank, offset, row })
        })
    }

    /// Returns the rows from the best of `rows` to the worst, ties included. A change among `rows` moves no row outside
    /// that range.
    pub fn ranked_between<'a>(
        &self,
        rows: impl Iterator<Item = &'a Arc<Row>>,
    ) -> impl Iterator<Item = RankedRow<'_>> {
        let keys = rows.map(|row| row.rank_key).minmax().into_option();
        keys.into_iter().flat_map(|(best, worst)| {
            self.ranked_from(self.ranking.count_ahead_of(best))
                .take_while(move |ranked| ranked.row.rank_key <= worst)
        })
    }

    pub fn row_view(&self, rank: u32, row: &Row, clearance: Clearance) -> RowView {
        RowView {
            rank,
            participant: row.participant.id.clone(),
            display_name: row.participant.display_name.clone(),
            attributes: self.contest.settings.attributes_shown(&row.participant, clearance),
            solved: row.score.solved,
            penalty_minutes: row.score.tie_break.penalty_minutes,
            points: row.score.points,
            bonus: row.score.bonus,
            last_solve: row.score.tie_break.last_solve,
            cells: self.contest.problems().map(|(slot, _)| self.cell_view(row, slot)).collect(),
        }
    }

    pub(super) fn cell_view(&self, row: &Row, slot: ProblemSlot) -> CellView {
        let Cell { tries, pending, points, solve, .. } =
            row.cells.get(slot.index()).copied().unwrap_or_default();
        let solve_minute = solve.map(|solve| solve.time.minutes_since(self.contest.settings.start));
        let first = self.first_solves.order(slot.index());
        let first_to_solve = solve.zip(first).is_some_and(|(solve, first)| solve.time == first.time);
        CellView { tries, pending, points, solve_minute, first_to_solve }
    }
}
