//! `--series`, with which `leaderboard` and `export` add several contests up.

use anyhow::Result;

use super::standings_flags::StandingsFlags;
use crate::{
    cli::terminal::output::{self, Style, note, table},
    client::Client,
    contest::{AttributeName, Measure, SeriesHeading, SeriesRow},
    wire::{to_json, v1, write_series},
};

#[derive(clap::Args)]
pub(super) struct SeriesFlags {
    /// Add up each person's results in this contest and these others, such as round2,round3
    #[arg(long, value_name = "CONTESTS", value_delimiter = ',')]
    series: Vec<String>,
    /// Count only each contestant's best N results [default: all]
    #[arg(long, value_name = "N", requires = "series", value_parser = clap::value_parser!(u32).range(1..))]
    pub best: Option<u32>,
    /// Scale each contest's points so that its winner has this many, such as 1000
    #[arg(long, value_name = "POINTS", requires = "series", value_parser = clap::value_parser!(u32).range(1..))]
    pub scale_to: Option<u32>,
}

pub(super) struct SeriesTables {
    heading: SeriesHeading,
    columns: Vec<AttributeName>,
    /// The rows: one group, or one for each value of `--by`.
    groups: Vec<Vec<SeriesRow>>,
}

impl SeriesFlags {
    pub fn is_given(&self) -> bool {
        !self.series.is_empty()
    }

    pub fn other_contest_ids(&self) -> Vec<String> {
        self.series.iter().map(|id| id.trim().to_owned()).collect()
    }

    /// Fetches the series. `first` is the request for the leaderboard of its first contest.
    pub async fn fetch(
        &self,
        first: v1::GetLeaderboardRequest,
        flags: &StandingsFlags,
        client: &Client,
    ) -> Result<SeriesTables> {
        let request = v1::GetSeriesRequest {
            contest_ids: [first.contest_id].into_iter().chain(self.other_contest_ids()).collect(),
            best: self.best.unwrap_or(0),
            scale_to: self.scale_to.unwrap_or(0),
            unfrozen: first.unfrozen,
            any_of: first.any_of,
            submitted_only: first.submitted_only,
            ..Default::default()
        };
        SeriesTables::fetch(request, flags, client).await
    }
}

impl SeriesTables {
    pub async fn fetch(
        request: v1::GetSeriesRequest,
        flags: &StandingsFlags,
        client: &Client,
    ) -> Result<Self> {
        let reply = client.list(request).await?;
        let heading = reply.read_heading()?;
        heading.notes().iter().for_each(|text| note(format!("note: {text}")));
        let columns = flags.layout().columns(&heading.public_attributes);
        Ok(Self { heading, columns, groups: flags.group(reply.read_rows()?)? })
    }

    pub fn keep_top(&mut self, count: usize) {
        for group in &mut self.groups {
            group.truncate(count);
        }
    }

    pub fn keep_participant(&mut self, id: &str) {
        for group in &mut self.groups {
            group.retain(|row| *row.participant == *id);
        }
    }

    pub fn print(&self, style: Style) -> Result<()> {
        if style == Style::Json {
            let mut rows = self.groups.concat();
            for row in &mut rows {
                row.attributes = row.attributes.only(&self.columns);
            }
            return output::json(&to_json(&write_series(&self.heading, rows))?);
        }
        let has_penalty = self.heading.measure == Measure::Solves;
        let mut headings = vec!["rank", "participant", "name"];
        headings.extend(self.columns.iter().map(|name| &**name));
        headings.extend(if has_penalty { &["solved", "penalty"][..] } else { &["points"] });
        headings.extend(self.heading.rounds.iter().map(|round| &*round.contest_id));
        let row_texts = |row: &SeriesRow| {
            let mut texts = vec![row.rank.to_string(), row.participant.to_string(), row.display_name.clone()];
            texts.extend(row.attributes.values(&self.columns));
            texts.push(row.total.to_string());
            texts.extend(has_penalty.then(|| row.penalty_minutes.to_string()));
            texts.extend((0..self.heading.rounds.len()).map(|round| match row.result_in(round) {
                Some(result) if result.is_counted => result.score.to_string(),
                Some(result) => format!("({})", result.score),
                None => ".".to_owned(),
            }));
            texts
        };
        let tables: Vec<String> =
            self.groups.iter().map(|rows| table(&headings, rows.iter().map(row_texts))).collect();
        output::line(format!("{}\n\nA result in brackets is not counted.", tables.join("\n\n")))
    }
}
