//! The files that the jury downloads. They count the frozen verdicts, and are sent as they are written.

use std::io::{self, BufWriter, Write};

use axum::{
    body::Body,
    extract::{Path, Query},
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use itertools::Itertools;
use serde::Deserialize;
use tokio::{runtime::Handle, sync::mpsc};
use tokio_stream::wrappers::ReceiverStream;

use super::{Office, submissions::SubmissionQuery};
use crate::{
    contest::{
        AttributeName, Invalid, LeaderboardKind, RowView, Scoring, SubmissionView, Timing, rank_by_attribute,
    },
    export::{
        BYTE_ORDER_MARK, Clics, ClicsFeed, ClicsProblem, ClicsRun, ClicsVersion, SubmissionLine, csv_lines,
        standings_records, submission_headings,
    },
    judge::{LeaderboardQuery, LeaderboardView, PageRequest, Result, SubmissionFilter},
    limits::{MAX_ITEMS_PER_PAGE, MAX_PAUSE_WITHIN_DOWNLOAD},
};

const BYTES_PER_CHUNK: usize = 64 * 1024;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::web) enum Format {
    Standings,
    Submissions,
    ClicsScoreboard,
    ClicsFeed,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct ExportQuery {
    by: Option<String>,
    submitted: bool,
    /// The private attributes to include, with commas between them.
    attributes: String,
}

struct Export {
    office: Office,
    filter: SubmissionFilter,
    view: LeaderboardView,
    by: Option<AttributeName>,
    columns: Vec<AttributeName>,
}

pub(in crate::web) async fn export(
    office: Office,
    Path((_, format)): Path<(String, Format)>,
    Query(query): Query<ExportQuery>,
    Query(submissions): Query<SubmissionQuery>,
) -> Result<Response> {
    let export = Export::new(office, query, submissions.into_filter()?)?;
    let is_clics = matches!(format, Format::ClicsScoreboard | Format::ClicsFeed);
    if is_clics && export.view.leaderboard.contest.settings.scoring != Scoring::Icpc {
        return Err(Invalid::new("format", "the CLICS formats are for contests with icpc scoring").into());
    }
    let permit = export.office.judge.start_export()?;
    let (chunks, receiver) = mpsc::channel(1);
    let writing = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        let mut file = BufWriter::with_capacity(BYTES_PER_CHUNK, Download(chunks));
        export.write(format, &mut file).and_then(|()| file.flush())
    });
    // An error breaks the download off, so that nobody takes a part for the whole.
    let ending = stream::once(async { writing.await?.map(|()| Vec::new()) });
    let body = Body::from_stream(ReceiverStream::new(receiver).map(Ok).chain(ending));
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], body).into_response())
}

/// Writing waits until the browser has taken the chunk before.
struct Download(mpsc::Sender<Vec<u8>>);

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sending = self.0.send_timeout(bytes.to_vec(), MAX_PAUSE_WITHIN_DOWNLOAD);
        Handle::current().block_on(sending).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Export {
    fn new(office: Office, query: ExportQuery, filter: SubmissionFilter) -> Result<Self> {
        let Office { judge, caller, contest_id } = &office;
        let wanted = LeaderboardQuery {
            kind: LeaderboardKind::Unfrozen,
            attributes: filter.attributes.clone(),
            submitted_only: query.submitted,
        };
        let view = judge.current_leaderboard(caller, contest_id, &wanted)?;
        // A filter that names nobody is refused here, while that can still be said.
        judge.list_submissions(
            caller,
            contest_id,
            &filter,
            &PageRequest { size: 1, token: String::new() },
        )?;
        let by = query.by.map(|name| AttributeName::parse("by", &name)).transpose()?;
        let named: Vec<String> = query.attributes.split_terminator(',').map(str::to_owned).collect();
        let public = view.leaderboard.contest.settings.public_attributes.iter().cloned();
        let columns: Vec<_> = public
            .chain(by.clone())
            .chain(AttributeName::parse_list("attributes", &named)?)
            .unique()
            .collect();
        judge.require_attributes(caller, contest_id, &columns)?;
        Ok(Self { office, filter, view, by, columns })
    }

    fn write(&self, format: Format, file: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Standings => self.write_standings(file),
            Format::Submissions => self.write_submissions(file),
            Format::ClicsScoreboard => self.clics().write_scoreboard(&self.problem_ids(), file),
            Format::ClicsFeed => self.write_feed(file),
        }
    }

    fn rows(&self) -> Vec<RowView> {
        self.view.leaderboard.ranked_from(0).map(|ranked| self.view.row_view(ranked)).collect()
    }

    fn problem_ids(&self) -> Vec<String> {
        self.view.leaderboard.problem_ids().iter().map(ToString::to_string).collect()
    }

    fn for_each_page(&self, mut visit: impl FnMut(Vec<SubmissionView>) -> io::Result<()>) -> io::Result<()> {
        let Office { judge, caller, contest_id } = &self.office;
        let mut request = PageRequest { size: MAX_ITEMS_PER_PAGE as i32, token: String::new() };
        loop {
            let page = judge
                .list_submissions(caller, contest_id, &self.filter, &request)
                .map_err(io::Error::other)?;
            visit(page.items)?;
            if page.next_token.is_empty() {
                return Ok(());
            }
            request.token = page.next_token;
        }
    }

    fn write_standings(&self, file: &mut impl Write) -> io::Result<()> {
        let rows = match &self.by {
            Some(name) => rank_by_attribute(self.rows(), name).concat(),
            None => self.rows(),
        };
        let contest = &self.view.leaderboard.contest.settings;
        file.write_all(BYTE_ORDER_MARK)?;
        for records in &standings_records(contest, &self.problem_ids(), self.columns.clone(), rows)
            .chunks(MAX_ITEMS_PER_PAGE)
        {
            file.write_all(&csv_lines(records)?)?;
        }
        Ok(())
    }

    fn write_submissions(&self, file: &mut impl Write) -> io::Result<()> {
        let Office { judge, caller, contest_id } = &self.office;
        let record = |view: SubmissionView| {
            let participant =
                judge.get_participant(caller, contest_id, &view.participant).map_err(io::Error::other)?;
            let line = SubmissionLine {
                id: view.id.0,
                time: view.time,
                participant: view.participant.to_string(),
                display_name: view.display_name,
                problem: view.problem.to_string(),
                language: view.language.map(|language| language.to_string()).unwrap_or_default(),
                verdict: view.verdict,
                points: view.points,
                timing: view.timing,
                attribute_values: participant.attributes.values(&self.columns),
            };
            Ok(line.into_record())
        };
        file.write_all(BYTE_ORDER_MARK)?;
        file.write_all(&csv_lines([submission_headings(&self.columns)])?)?;
        self.for_each_page(|views| {
            file.write_all(&csv_lines(views.into_iter().map(record).collect::<io::Result<Vec<_>>>()?)?)
        })
    }

    fn clics(&self) -> Clics {
        let contest = self.view.leaderboard.contest.settings.clone();
        Clics { version: ClicsVersion::January2026, contest, now: self.office.judge.now(), rows: self.rows() }
    }

    fn write_feed(&self, file: &mut impl Write) -> io::Result<()> {
        let problems = self.view.leaderboard.contest.problems().map(|(_, problem)| ClicsProblem {
            id: problem.settings.id.to_string(),
            title: problem.settings.title.clone(),
            time_limit_ms: problem.settings.limits.time_ms,
            memory_limit_mb: problem.settings.limits.memory_mb,
            tests: problem.tests.tests.len() as u32,
        });
        let clics = self.clics();
        let contestants = self.view.leaderboard.ranked_from(0).map(|ranked| &*ranked.row.participant);
        let mut feed = ClicsFeed::start(&clics, &problems.collect::<Vec<_>>(), contestants, file)?;
        self.for_each_page(|views| {
            views.into_iter().filter(|view| view.timing == Timing::InContest).try_for_each(|view| {
                feed.add(ClicsRun {
                    id: view.id.0,
                    team: view.participant.to_string(),
                    problem: view.problem.to_string(),
                    time: view.time,
                    verdict: view.verdict,
                    language: view.language.map(|language| language.to_string()),
                })
            })
        })?;
        feed.finish().map(drop)
    }
}
