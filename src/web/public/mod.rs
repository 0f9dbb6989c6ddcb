//! The pages that need no token: the list of contests, and the leaderboard.

mod contest_list;
mod leaderboard;
mod plot;

pub(super) use self::{
    contest_list::{contest_list, own_contest},
    leaderboard::{leaderboard_page, leaderboard_update},
};
