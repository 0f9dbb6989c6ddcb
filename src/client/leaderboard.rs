//! Reads the public leaderboard.

use super::{Client, Error};
use crate::wire::v1;

/// A row of the public leaderboard.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The contestant's rank. Equal results share one.
    pub rank: u32,
    /// The contestant's id.
    pub participant_id: String,
    /// The contestant's name.
    pub display_name: String,
    /// How many problems the contestant has solved.
    pub solved: u32,
    /// The contestant's penalty, under ICPC scoring.
    pub penalty_minutes: u64,
    /// The contestant's points, under IOI and PUZZLE scoring.
    pub points: u32,
}

impl Standing {
    fn from_wire(row: v1::LeaderboardRow) -> Self {
        Self {
            rank: row.rank,
            participant_id: row.participant_id,
            display_name: row.display_name,
            solved: row.solved,
            penalty_minutes: row.penalty_minutes,
            points: row.points,
        }
    }
}

impl Client {
    /// Returns the whole public leaderboard, from one snapshot.
    pub async fn leaderboard(&self, contest: &str) -> Result<Vec<Standing>, Error> {
        let request = v1::GetLeaderboardRequest { contest_id: contest.into(), ..Default::default() };
        let reply = self.list(request).await?;
        Ok(reply.rows.into_iter().map(Standing::from_wire).collect())
    }
}
