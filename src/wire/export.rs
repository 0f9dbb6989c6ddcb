//! Exports.

use super::{
    decode_enum, given, optional_moment, read_filter, read_leaderboard_query, read_which_series,
    submission::read_direction, v1,
};
use crate::{
    contest::{AttributeName, Invalid, StandingsLayout},
    export::{ClicsVersion, WinnerOptions},
    judge::{ExportChunk, ExportFormat, ExportRequest, SeriesQuery, SubmissionFilter},
};

impl TryFrom<v1::ExportRequest> for ExportRequest {
    type Error = Invalid;

    fn try_from(request: v1::ExportRequest) -> Result<Self, Invalid> {
        let filter = read_filter(&request.attributes, &request.any_of)?;
        let standings = read_leaderboard_query(request.unfrozen, filter, request.submitted_only)
            .at_minute(request.at_minute);
        let version: ClicsVersion = decode_enum("clics_version", request.clics_version)?.unwrap_or_default();
        let unknown_format = |_| Invalid::new("format", "is not known");
        let format = match v1::ExportFormat::try_from(request.format).map_err(unknown_format)? {
            v1::ExportFormat::Unspecified | v1::ExportFormat::Standings => ExportFormat::Standings,
            v1::ExportFormat::Submissions => {
                let filter = read_submission_choice(request.submissions.unwrap_or_default())?;
                ExportFormat::Submissions(SubmissionFilter {
                    attributes: standings.attributes.clone(),
                    ..filter
                })
            }
            v1::ExportFormat::Series => {
                let ids: Vec<_> =
                    given(request.contest_id.clone()).into_iter().chain(request.other_contest_ids).collect();
                let which = read_which_series(request.season_id, &ids, request.best, request.scale_to)?;
                ExportFormat::Series(SeriesQuery { which, standings: standings.clone() })
            }
            v1::ExportFormat::Winners => ExportFormat::Winners(read_winner_options(request.winners)?),
            v1::ExportFormat::Diplomas => ExportFormat::Diplomas(read_winner_options(request.winners)?),
            v1::ExportFormat::Folder => ExportFormat::Folder,
            v1::ExportFormat::ClicsScoreboard => ExportFormat::ClicsScoreboard(version),
            v1::ExportFormat::ClicsFeed => ExportFormat::ClicsFeed(version),
        };
        if standings.minute.is_some() && !matches!(format, ExportFormat::Standings) {
            return Err(Invalid::new(
                "at_minute",
                "only the standings can be written as they were at a minute",
            ));
        }
        let layout = StandingsLayout {
            rank_by: given(request.rank_by).map(|name| AttributeName::parse("rank_by", &name)).transpose()?,
            named_columns: AttributeName::parse_list("columns", &request.columns)?,
        };
        Ok(Self { contest_id: request.contest_id, format, standings, layout })
    }
}

fn read_submission_choice(filter: v1::SubmissionFilter) -> Result<SubmissionFilter, Invalid> {
    Ok(SubmissionFilter {
        participant_id: given(filter.participant_id),
        problem_id: given(filter.problem_id),
        verdict: decode_enum("submissions.verdict", filter.verdict)?,
        language: given(filter.language),
        from: optional_moment("submissions.start_time", filter.start_time)?,
        before: optional_moment("submissions.end_time", filter.end_time)?,
        direction: read_direction(filter.newest_first),
        ..SubmissionFilter::default()
    })
}

fn read_winner_options(options: Option<v1::WinnerOptions>) -> Result<WinnerOptions, Invalid> {
    let v1::WinnerOptions { places, language, footer } = options.unwrap_or_default();
    WinnerOptions::new(places, &language, footer).map_err(|error| error.under("winners"))
}

impl From<ExportChunk> for v1::ExportResponse {
    fn from(chunk: ExportChunk) -> Self {
        match chunk {
            ExportChunk::Bytes(chunk) => Self { chunk, notes: Vec::new() },
            ExportChunk::End { notes } => Self { chunk: Vec::new(), notes },
        }
    }
}
