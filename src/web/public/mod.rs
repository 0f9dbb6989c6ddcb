//! The data of the pages that need no token: the list of contests, a series, and the leaderboard. With an official's
//! token, the leaderboard's page can also show the unfrozen standings.

mod attributes;
mod contest_list;
mod directory;
mod leaderboard;
mod paging;
mod series;
mod standings;

pub(super) use self::{
    attributes::attribute_choices,
    contest_list::{ContestLists, contest_list},
    leaderboard::{Leaderboards, leaderboard},
    series::series_page,
};
