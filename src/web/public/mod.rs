//! What the pages that need no token show: the list of contests, a series, and the leaderboard. With an official's token, the
//! same page shows the unfrozen one.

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
