//! The leaderboard: a pure function of the rules, the contestants and their attempts.

use std::sync::Arc;

use super::{
    Attempt, Cell, Contest, Moment, Participant, ParticipantId, ProblemId, ProblemSlot, SubmissionId,
    ranking::Ranking,
    scoring::{Merit, Score},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Row {
    pub participant: Arc<Participant>,
    /// By problem slot.
    pub cells: Box<[Cell]>,
    pub score: Score,
    pub(super) merit: Merit,
}

impl Row {
    /// `attempts` are the contestant's, in order.
    pub fn new(
        rules: &Contest,
        participant: Arc<Participant>,
        attempts: impl Iterator<Item = Attempt>,
    ) -> Self {
        Self::counted(rules, participant, vec![Cell::default(); rules.problems.len()].into(), attempts)
    }

    /// This row after an attempt that is later than all its others.
    pub fn then(&self, rules: &Contest, attempt: Attempt) -> Self {
        Self::counted(rules, self.participant.clone(), self.cells.clone(), std::iter::once(attempt))
    }

    fn counted(
        rules: &Contest,
        participant: Arc<Participant>,
        mut cells: Box<[Cell]>,
        attempts: impl Iterator<Item = Attempt>,
    ) -> Self {
        attempts.for_each(|attempt| rules.count(&mut cells, attempt));
        let (score, merit) = rules.score(&cells);
        Self { participant, cells, score, merit }
    }

    fn solve(&self, slot: usize) -> Option<(Moment, SubmissionId)> {
        self.cells.get(slot)?.solve
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellView {
    pub tries: u32,
    pub pending: u32,
    pub points: u32,
    pub solve_minute: Option<u32>,
    pub first_to_solve: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RowView {
    pub rank: u32,
    pub participant: ParticipantId,
    pub display_name: String,
    pub solved: u32,
    pub penalty_minutes: u64,
    pub points: u32,
    pub last_solve: Option<Moment>,
    /// In the order of the problems.
    pub cells: Vec<CellView>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ProblemStatistics {
    pub problem: ProblemId,
    pub contestants: u32,
    pub solvers: u32,
    pub tries: u32,
    pub pending: u32,
    /// Who, and in which minute.
    pub first_solve: Option<(ParticipantId, u32)>,
}

#[derive(Debug, Clone)]
pub(crate) struct Leaderboard {
    pub rules: Arc<Contest>,
    ranking: Ranking,
    /// By problem slot.
    first_solves: Vec<Option<(Moment, SubmissionId)>>,
}

impl Leaderboard {
    pub fn new(rules: Arc<Contest>, rows: impl Iterator<Item = Arc<Row>>) -> Self {
        let mut first_solves = vec![None; rules.problems.len()];
        let ranking = Ranking::new(rows.inspect(|row| note_solves(&mut first_solves, row)));
        Self { rules, ranking, first_solves }
    }

    /// Takes out `old` and puts in `new`, which are the same contestant's.
    pub fn replace(&mut self, old: Option<&Row>, new: Option<Arc<Row>>) {
        let loses_a_first = |old: &Row| {
            let mut held = (0..)
                .zip(&self.first_solves)
                .filter(|&(slot, first)| first.is_some() && old.solve(slot) == *first);
            held.any(|(slot, first)| new.as_ref().and_then(|new| new.solve(slot)) != *first)
        };
        let must_search = old.is_some_and(loses_a_first);
        new.iter().for_each(|new| note_solves(&mut self.first_solves, new));
        self.ranking.replace(old, new);
        if must_search {
            self.first_solves.fill(None);
            self.ranking.rows_from(0).for_each(|row| note_solves(&mut self.first_solves, row));
        }
    }

    pub fn len(&self) -> usize {
        self.ranking.len()
    }

    pub fn problem_ids(&self) -> Vec<ProblemId> {
        self.rules.each_problem().map(|(_, problem)| problem.settings.id.clone()).collect()
    }

    pub fn rank_of(&self, row: &Row) -> u32 {
        self.ranking.ahead_of(row.merit) as u32 + 1
    }

    /// The rows from `offset` on, each with its rank.
    pub fn ranked_from(&self, offset: usize) -> impl Iterator<Item = (u32, &Row)> {
        let mut above: Option<(Merit, u32)> = None;
        self.ranking.rows_from(offset).zip(offset as u64 + 1..).map(move |(row, place)| {
            let rank = match above {
                None => self.rank_of(row),
                Some((merit, rank)) if merit == row.merit => rank,
                Some(_) => place as u32,
            };
            above = Some((row.merit, rank));
            (rank, &**row)
        })
    }

    pub fn view(&self, (rank, row): (u32, &Row)) -> RowView {
        let Score { solved, points, penalty_minutes, last_solve } = row.score;
        let cells = self.rules.each_problem().map(|(slot, _)| self.cell_view(row, slot)).collect();
        let (participant, display_name) = (row.participant.id.clone(), row.participant.display_name.clone());
        RowView { rank, participant, display_name, solved, penalty_minutes, points, last_solve, cells }
    }

    fn cell_view(&self, row: &Row, slot: ProblemSlot) -> CellView {
        let Cell { tries, pending, points, solve, .. } =
            row.cells.get(slot.index()).copied().unwrap_or_default();
        let solve_minute = solve.map(|(time, _)| time.minutes_since(self.rules.contest.start));
        let first_to_solve = solve.is_some() && self.first_solves.get(slot.index()) == Some(&solve);
        CellView { tries, pending, points, solve_minute, first_to_solve }
    }

    pub fn statistics(&self) -> Vec<ProblemStatistics> {
        let empty = |problem| ProblemStatistics {
            problem,
            contestants: 0,
            solvers: 0,
            tries: 0,
            pending: 0,
            first_solve: None,
        };
        let mut all: Vec<_> = self.problem_ids().into_iter().map(empty).collect();
        for row in self.ranking.rows_from(0) {
            for (sums, (slot, _)) in all.iter_mut().zip(self.rules.each_problem()) {
                let cell = self.cell_view(row, slot);
                sums.contestants += u32::from(cell.tries + cell.pending > 0);
                sums.solvers += u32::from(cell.solve_minute.is_some());
                sums.tries += cell.tries;
                sums.pending += cell.pending;
                if let Some(minute) = cell.solve_minute.filter(|_| cell.first_to_solve) {
                    sums.first_solve = Some((row.participant.id.clone(), minute));
                }
            }
        }
        all
    }
}

fn note_solves(first_solves: &mut [Option<(Moment, SubmissionId)>], row: &Row) {
    for (first, cell) in first_solves.iter_mut().zip(&row.cells) {
        *first = first.iter().chain(&cell.solve).min().copied();
    }
}
