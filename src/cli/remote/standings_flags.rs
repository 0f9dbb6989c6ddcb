//! The flags by which `leaderboard` and `export` choose and group contestants.

use anyhow::Result;
use itertools::Itertools;

use crate::{
    cli::terminal::{
        attribute_flags::{ShownAttributesFlag, WhereFlag, parse_attribute_name},
        failure::bad_input,
        output::note,
    },
    contest::{AttributeName, NOBODY_MATCHES, Ranked, RowView, StandingsLayout},
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct StandingsFlags {
    #[command(flatten)]
    pub only: WhereFlag,
    /// Rank separately for each value of this attribute, such as class
    #[arg(long, value_name = "NAME", value_parser = parse_attribute_name)]
    pub by: Option<AttributeName>,
    /// Leave out those who have submitted nothing
    #[arg(long)]
    pub submitted_only: bool,
    #[command(flatten)]
    shown: ShownAttributesFlag,
}

impl StandingsFlags {
    pub fn request(&self, contest_id: &str, unfrozen: bool) -> v1::GetLeaderboardRequest {
        v1::GetLeaderboardRequest {
            contest_id: contest_id.to_owned(),
            unfrozen,
            any_of: self.only.filter(),
            submitted_only: self.submitted_only,
            ..Default::default()
        }
    }

    /// Returns a request with only the fields that these flags set.
    pub fn export_request(&self) -> v1::ExportRequest {
        v1::ExportRequest {
            any_of: self.only.filter(),
            submitted_only: self.submitted_only,
            rank_by: self.by.as_deref().unwrap_or_default().to_owned(),
            columns: self.shown.attributes.iter().unique().map(ToString::to_string).collect(),
            ..Default::default()
        }
    }

    pub fn layout(&self) -> StandingsLayout {
        StandingsLayout { rank_by: self.by.clone(), named_columns: self.shown.attributes.clone() }
    }

    pub fn columns(&self, contest: &v1::Contest) -> Result<Vec<AttributeName>> {
        Ok(self
            .layout()
            .columns(&AttributeName::parse_list("public_attributes", &contest.public_attributes)?))
    }

    pub fn groups(&self, leaderboard: &v1::GetLeaderboardResponse) -> Result<Vec<Vec<RowView>>> {
        let rows: Vec<RowView> = leaderboard.rows.iter().cloned().map(RowView::try_from).try_collect()?;
        if leaderboard.withheld { Ok(vec![rows]) } else { self.group(rows) }
    }

    /// Returns the rows as one group, or as one for each value of `--by`.
    pub fn group<Row: Ranked>(&self, rows: Vec<Row>) -> Result<Vec<Vec<Row>>> {
        if rows.is_empty() && !self.only.conditions.is_empty() {
            note(format!("note: {NOBODY_MATCHES}"));
        }
        let layout = self.layout();
        layout.require_names_in(&rows).map_err(bad_input)?;
        Ok(layout.group(rows))
    }
}
