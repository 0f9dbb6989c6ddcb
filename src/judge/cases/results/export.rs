//! Writing results as a file, for a spreadsheet or for the ICPC's tools. The file is sent while it is written.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
    time::Instant,
};

use futures_util::{Stream, StreamExt, stream};
use itertools::Itertools;
use tokio::{runtime::Handle, sync::mpsc};
use tokio_stream::wrappers::ReceiverStream;

use crate::{
    contest::{
        AttributeName, Invalid, LeaderboardKind, Moment, NOBODY_MATCHES, Ranked, RowView, Scoring,
        StandingsLayout, SubmissionView, Timing, Verdict, note_on_left_out,
    },
    export::{
        BYTE_ORDER_MARK, Clics, ClicsFeed, ClicsProblem, ClicsRun, ClicsVersion, WinnerOptions, Winners,
        csv_lines, series_records, standings_records, submission_headings, submission_record,
    },
    judge::{
        Caller, Error, Judge, LeaderboardQuery, LeaderboardView, Result, Series, SeriesQuery,
        SubmissionFilter, for_each_page,
    },
    limits::{MAX_ITEMS_PER_PAGE, MAX_PAUSE_WITHIN_DOWNLOAD, MAX_PUBLIC_DOWNLOAD_TIME},
};

const BYTES_PER_CHUNK: usize = 64 * 1024;

pub(crate) struct ExportRequest {
    pub contest_id: String,
    pub format: ExportFormat,
    pub standings: LeaderboardQuery,
    pub layout: StandingsLayout,
}

pub(crate) enum ExportFormat {
    Standings,
    Series(SeriesQuery),
    Submissions(SubmissionFilter),
    ClicsScoreboard(ClicsVersion),
    ClicsFeed(ClicsVersion),
    Winners(WinnerOptions),
    Diplomas(WinnerOptions),
    Folder,
}

pub(crate) enum ExportChunk {
    Bytes(Vec<u8>),
    End { notes: Vec<String> },
}

impl Judge {
    /// Streams the file. A refusal is returned before the first chunk. A later error ends the stream with that error,
    /// so nobody mistakes part of the file for the whole.
    pub async fn export(
        self: &Arc<Self>,
        caller: Caller,
        request: ExportRequest,
    ) -> Result<impl Stream<Item = Result<ExportChunk>> + use<>> {
        if !matches!(request.format, ExportFormat::Series(_)) {
            self.get_contest(&caller, &request.contest_id)?;
        }
        let is_official = self.require_official_of(&caller, &request.contest_id).is_ok();
        let turn = if is_official {
            self.export_turns.take_as_official().await?
        } else {
            self.export_turns.take_as_other(caller.key()).await?
        };
        let (chunks, receiver) = mpsc::channel(1);
        let deadline = (!is_official).then(|| Instant::now() + MAX_PUBLIC_DOWNLOAD_TIME);
        let mut export = Export { judge: self.clone(), caller, is_official, request, notes: Vec::new() };
        let writing = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let mut file = BufWriter::with_capacity(BYTES_PER_CHUNK, Download { chunks, deadline });
            let written = export.write(&mut file).and_then(|()| file.flush().map_err(too_slow));
            // Dropping the buffer would send what it holds, even after a failure.
            _ = file.into_parts();
            written.map(|()| ExportChunk::End { notes: export.notes })
        });
        let ending = async { writing.await.map_err(|error| Error::Internal(error.to_string()))? };
        let chunks = ReceiverStream::new(receiver).map(|bytes| Ok(ExportChunk::Bytes(bytes)));
        let mut chunks = Box::pin(chunks.chain(stream::once(ending)));
        let first = chunks.next().await.transpose()?;
        Ok(stream::iter(first.map(Ok)).chain(chunks))
    }
}

/// Sends what is written to the caller. A write blocks until the caller has taken the previous chunk.
struct Download {
    chunks: mpsc::Sender<Vec<u8>>,
    deadline: Option<Instant>,
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let chunk = &bytes[..bytes.len().min(BYTES_PER_CHUNK)];
        let sending = self.chunks.send_timeout(chunk.to_vec(), MAX_PAUSE_WITHIN_DOWNLOAD);
        Handle::current().block_on(sending).map_err(|_| io::ErrorKind::TimedOut)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A write to a download fails only if its caller reads too slowly, or has gone.
fn too_slow(_: io::Error) -> Error {
    Error::Busy("the download is past the limit on its time".to_owned())
}

struct Export {
    judge: Arc<Judge>,
    caller: Caller,
    is_official: bool,
    request: ExportRequest,
    notes: Vec<String>,
}

impl Export {
    fn write(&mut self, file: &mut impl Write) -> Result<()> {
        match self.request.format {
            ExportFormat::Standings => self.write_standings(file),
            ExportFormat::Series(ref query) => self.write_series(&query.clone(), file),
            ExportFormat::Submissions(ref filter) => self.write_submissions(filter, file),
            ExportFormat::ClicsScoreboard(version) => self.write_scoreboard(version, file),
            ExportFormat::ClicsFeed(version) => self.write_feed(version, file),
            ExportFormat::Winners(ref options) => self.write_winners(&options.clone(), file, |winners| {
                winners.to_csv().map_err(|error| Error::Internal(error.to_string()))
            }),
            ExportFormat::Diplomas(ref options) => {
                self.write_winners(&options.clone(), file, |winners| Ok(winners.to_diplomas().into_bytes()))
            }
            ExportFormat::Folder => {
                self.judge.write_folder(&self.caller, &self.request.contest_id, file, too_slow)
            }
        }
    }

    fn write_standings(&mut self, file: &mut impl Write) -> Result<()> {
        let view = self.leaderboard()?;
        let rows = rows_of(&view);
        self.note_if_not_final(&view, &rows);
        let contest = &view.leaderboard.contest.settings;
        let columns = self.request.layout.columns(&contest.public_attributes);
        self.notes.extend(note_on_left_out(&rows, &columns));
        write_csv(
            standings_records(contest, &view.leaderboard.problem_ids(), columns, self.arrange(rows)?),
            file,
        )
    }

    /// A diploma cannot be taken back, so no winner is named while a verdict that could move them is unknown.
    fn write_winners(
        &mut self,
        options: &WinnerOptions,
        file: &mut impl Write,
        to_bytes: impl Fn(&Winners) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let view = self.leaderboard()?;
        let rows = self.arrange(rows_of(&view))?;
        let is_rejudge_due = {
            let state = self.judge.state()?;
            let stored = state.contest(&self.request.contest_id)?;
            stored.contest.counted_problems().any(|(slot, _)| stored.outdated_count(slot) > 0)
        };
        if view.frozen
            || is_rejudge_due
            || rows.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0)
        {
            return Err(Error::NotFinal);
        }
        let (contest, layout) = (&view.leaderboard.contest.settings, &self.request.layout);
        let winners = Winners::among(
            rows,
            contest,
            options,
            layout.rank_by.as_ref(),
            &self.request.standings.attributes,
            layout.columns(&contest.public_attributes),
        );
        if self.judge.now() < contest.end {
            self.notes.push("the contest has not ended, so the winners may change".to_owned());
        }
        if winners.is_empty() {
            self.notes.push("there is no winner, since nobody has scored".to_owned());
        }
        file.write_all(&to_bytes(&winners)?).map_err(too_slow)
    }

    fn write_series(&mut self, query: &SeriesQuery, file: &mut impl Write) -> Result<()> {
        let Series { heading, rows, .. } =
            Handle::current().block_on(self.judge.series(&self.caller, query))?;
        self.notes.extend(heading.notes());
        let columns = self.request.layout.columns(&heading.public_attributes);
        write_csv(series_records(&heading, &columns, &self.arrange(rows.to_vec())?), file)
    }

    fn write_submissions(&self, filter: &SubmissionFilter, file: &mut impl Write) -> Result<()> {
        let Self { judge, caller, request: ExportRequest { contest_id, layout, .. }, .. } = self;
        let contest = judge.get_contest(caller, contest_id)?;
        // Only officials may read the roster.
        let columns = layout.columns(if self.is_official { &contest.public_attributes } else { &[] });
        if !columns.is_empty() {
            judge.require_attributes(caller, contest_id, &columns)?;
        }
        write_csv([submission_headings(&columns)], file)?;
        self.for_each_page_of_submissions(filter, |submissions| {
            let record = |submission: SubmissionView| {
                let values = self.attribute_values(&submission, &columns)?;
                Ok(submission_record(submission, values))
            };
            let records: Vec<_> = submissions.into_iter().map(record).collect::<Result<_>>()?;
            write_records(records, file)
        })
    }

    fn attribute_values(
        &self,
        submission: &SubmissionView,
        columns: &[AttributeName],
    ) -> Result<Vec<String>> {
        if columns.is_empty() {
            return Ok(Vec::new());
        }
        let contestant =
            self.judge.get_participant(&self.caller, &self.request.contest_id, &submission.participant)?;
        Ok(contestant.attributes.values(columns))
    }

    fn write_scoreboard(&mut self, version: ClicsVersion, file: &mut impl Write) -> Result<()> {
        let view = self.leaderboard()?;
        let clics = self.clics(version, &view)?;
        self.note_if_not_final(&view, &clics.rows);
        clics.write_scoreboard(&view.leaderboard.problem_ids(), file).map_err(too_slow)
    }

    fn write_feed(&mut self, version: ClicsVersion, file: &mut impl Write) -> Result<()> {
        self.request.standings.kind = LeaderboardKind::Unfrozen;
        let view = self.leaderboard()?;
        let clics = self.clics(version, &view)?;
        let problems = view.leaderboard.contest.problems().map(|(_, problem)| ClicsProblem::from(&**problem));
        let contestants = view.leaderboard.ranked_from(0).map(|ranked| &*ranked.row.participant);
        let mut feed =
            ClicsFeed::start(&clics, &problems.collect_vec(), contestants, file).map_err(too_slow)?;
        // The feed ends with the state at `now`, so it leaves out what arrives while it is written.
        let counted_problems = view
            .leaderboard
            .contest
            .counted_problems()
            .map(|(_, problem)| &problem.settings.id)
            .collect_vec();
        let until_now =
            SubmissionFilter { before: Some(Moment(clics.now.0 + 1)), ..SubmissionFilter::default() };
        self.for_each_page_of_submissions(&until_now, |submissions| {
            let mut counted = submissions.into_iter().filter(|submission| {
                submission.timing == Timing::InContest
                    && submission.verdict != Verdict::Void
                    && counted_problems.contains(&&submission.problem)
            });
            counted.try_for_each(|submission| feed.add(ClicsRun::from(submission))).map_err(too_slow)
        })?;
        self.note_unjudged(feed.finish().map_err(too_slow)?);
        Ok(())
    }

    fn leaderboard(&self) -> Result<LeaderboardView> {
        let view = self.judge.current_leaderboard(
            &self.caller,
            &self.request.contest_id,
            &self.request.standings,
        )?;
        if view.withheld {
            return Err(Error::Denied(
                "there is nothing to export yet, since you may not see the others' results",
            ));
        }
        Ok(view)
    }

    fn clics(&mut self, version: ClicsVersion, view: &LeaderboardView) -> Result<Clics> {
        let contest = view.leaderboard.contest.settings.clone();
        if contest.scoring != Scoring::Icpc {
            return Err(Invalid::new("format", "the CLICS formats are for contests with icpc scoring").into());
        }
        let rows = rows_of(view);
        self.check_layout(&rows)?;
        Ok(Clics { version, contest, now: self.judge.now(), rows })
    }

    /// Groups and ranks the rows as the request's layout asks.
    fn arrange<Row: Ranked>(&mut self, rows: Vec<Row>) -> Result<Vec<Row>> {
        self.check_layout(&rows)?;
        Ok(self.request.layout.group(rows).into_iter().flatten().collect())
    }

    fn check_layout(&mut self, rows: &[impl Ranked]) -> Result<()> {
        let ExportRequest { contest_id, standings, layout, .. } = &self.request;
        if rows.is_empty() && !standings.attributes.is_empty() {
            self.notes.push(NOBODY_MATCHES.to_owned());
        }
        // An official may name any attribute of the roster, even one that these rows lack.
        if self.judge.require_attributes(&self.caller, contest_id, &layout.names()).is_err() {
            layout.require_names_in(rows).map_err(|unknown| {
                let field = if layout.rank_by.as_ref() == Some(&unknown.0) { "rank_by" } else { "columns" };
                Invalid::new(field, unknown)
            })?;
        }
        Ok(())
    }

    fn note_if_not_final(&mut self, view: &LeaderboardView, rows: &[RowView]) {
        if view.frozen {
            self.notes.push("the leaderboard is frozen, so these are not the final results".to_owned());
        } else {
            self.note_unjudged(
                rows.iter().flat_map(|row| &row.cells).map(|cell| cell.pending as usize).sum(),
            );
        }
    }

    fn note_unjudged(&mut self, count: usize) {
        if count > 0 {
            self.notes.push(format!(
                "these are not the final results; submissions that have no verdict yet: {count}"
            ));
        }
    }

    fn for_each_page_of_submissions(
        &self,
        filter: &SubmissionFilter,
        visit: impl FnMut(Vec<SubmissionView>) -> Result<()>,
    ) -> Result<()> {
        for_each_page(
            |page| self.judge.list_submissions(&self.caller, &self.request.contest_id, filter, page),
            visit,
        )
    }
}

fn rows_of(view: &LeaderboardView) -> Vec<RowView> {
    view.leaderboard.ranked_from(0).map(|ranked| view.row_view(ranked)).collect()
}

/// Starts a CSV file with these records.
fn write_csv(records: impl IntoIterator<Item = Vec<String>>, file: &mut impl Write) -> Result<()> {
    file.write_all(BYTE_ORDER_MARK).map_err(too_slow)?;
    write_records(records, file)
}

fn write_records(records: impl IntoIterator<Item = Vec<String>>, file: &mut impl Write) -> Result<()> {
    for some in &records.into_iter().chunks(MAX_ITEMS_PER_PAGE) {
        let lines = csv_lines(some).map_err(|error| Error::Internal(error.to_string()))?;
        file.write_all(&lines).map_err(too_slow)?;
    }
    Ok(())
}
