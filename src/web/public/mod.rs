//! What the pages that need no token show: the list of contests, and the leaderboard.

mod contest_list;
mod directory;
mod leaderboard;
mod paging;
mod standings;

pub(super) use self::{
    contest_list::{ContestLists, contest_list, own_contest},
    leaderboard::{Leaderboards, leaderboard},
};
