//! The leaderboard: a pure function of the contest, the contestants and their attempts.

mod first_solves;
mod groups;
mod history;
mod leaderboard;
mod people;
mod ranking;
mod row;
mod series;
mod statistics;
mod tallies;

pub(crate) use self::{
    groups::{NOBODY_MATCHES, Ranked, StandingsLayout, note_on_left_out},
    history::{ScoreStep, score_history},
    leaderboard::{CellView, Leaderboard, RankedRow, RowChange, RowView},
    row::Row,
    series::{Round, RoundHeading, RoundResult, SeriesHeading, SeriesRow, rank_series},
    statistics::{ProblemStatistics, problem_statistics},
};
