//! The leaderboard: a pure function of the contest, the contestants and their attempts.

mod groups;
mod history;
mod leaderboard;
mod ranking;
mod row;
mod statistics;

pub(crate) use self::{
    groups::rank_by_attribute,
    history::{ScoreStep, score_history},
    leaderboard::{CellView, Leaderboard, RankedRow, RowView},
    row::Row,
    statistics::{ProblemStatistics, problem_statistics},
};
