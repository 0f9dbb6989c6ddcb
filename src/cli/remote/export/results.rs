//! Fetches what every export format starts from: the contest and its whole leaderboard.

use anyhow::Result;

use crate::{client::Client, contest::RowView, wire::v1};

pub(super) struct Results {
    pub contest: v1::Contest,
    pub server_time: Option<prost_types::Timestamp>,
    pub leaderboard: v1::GetLeaderboardResponse,
}

impl Results {
    pub async fn fetch(request: v1::GetLeaderboardRequest, client: &Client) -> Result<Self> {
        let reply = client.call(v1::GetContestRequest { contest_id: request.contest_id.clone() }).await?;
        let leaderboard = client.list(request).await?;
        Ok(Self { contest: reply.contest.unwrap_or_default(), server_time: reply.server_time, leaderboard })
    }

    pub fn rows(&self) -> Result<Vec<RowView>> {
        let mut rows = Vec::new();
        for row in &self.leaderboard.rows {
            rows.push(RowView::try_from(row.clone())?);
        }
        Ok(rows)
    }
}
