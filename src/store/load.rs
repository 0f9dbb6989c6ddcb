//! Reads all that the server keeps in memory.

use std::sync::Arc;

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    StoredAccounts, StoredSummaries, accounts, attachments,
    blobs::read_blob,
    changed_verdicts, clarifications,
    columns::{exactly_32_bytes, read_json, read_word},
    error::damaged,
    named_tokens, participants, rejudges, seasons, summaries, test_sets,
};
use crate::contest::{
    Announcement, Attachment, AttributeName, ChangedVerdicts, CheckId, Clarification, Contest, ContestId,
    ContestSettings, EditCounts, Length, Moment, NamedToken, PersonalSecret, Problem, ProblemId,
    ProblemSettings, ProblemSlot, Registration, RequestDigest, RerunState, Restore, Revision, RosterEntry,
    RunLimits, Season, StatementFormat, SubmissionId, parse_encoding,
};

pub(crate) struct Stored {
    pub contests: Vec<StoredContest>,
    pub archived: Vec<ContestSettings>,
    pub server: StoredServer,
    pub last_ids: LastIds,
    pub last_restore: Option<Restore>,
    /// The latest time that the server has reached.
    pub time: Moment,
}

/// What belongs to no contest.
#[derive(Default)]
pub(crate) struct StoredServer {
    pub accounts: StoredAccounts,
    pub named_tokens: Vec<NamedToken>,
    pub seasons: Vec<Season>,
}

pub(crate) struct StoredContest {
    pub contest: Contest,
    pub edits: EditCounts,
    /// Indexed by slot. A deleted participant leaves `None`.
    pub roster: Vec<Option<RosterEntry>>,
    pub announcements: Vec<Announcement>,
    /// The questions, in the order in which they were asked.
    pub clarifications: Vec<Clarification>,
    pub submissions: StoredSummaries,
    pub reruns: Vec<(SubmissionId, RerunState)>,
    pub done_requests: Vec<RequestDigest>,
    pub changed_verdicts: Vec<ChangedVerdicts>,
}

/// The last id in each of these tables, and a count of edits. Every submission, judgement, check, start and edit
/// changes one of these fields, so they show whether a commit reached the disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LastIds {
    pub submission: SubmissionId,
    pub later_judgement: i64,
    pub check: CheckId,
    /// The edits of the server and of all contests together.
    pub edit_count: i64,
    pub audit_entry: i64,
}

/// Settings are not checked again here: what a release has stored must load in every later one.
pub(super) async fn load(connection: &mut SqliteConnection) -> sqlx::Result<Stored> {
    let last_ids = last_ids(connection).await?;
    let mut submissions = summaries::select(connection, last_ids.submission, None).await?;
    let mut contests = Vec::new();
    let mut archived = Vec::new();
    for row in sqlx::query("SELECT * FROM contests").fetch_all(&mut *connection).await? {
        if row.try_get("archived")? {
            archived.push(read_contest_settings(&row)?);
        } else {
            let submissions = submissions.remove(row.try_get::<&str, _>("id")?).unwrap_or_default();
            contests.push(read_contest(connection, &row, submissions).await?);
        }
    }
    let server = StoredServer {
        accounts: accounts::select(connection).await?,
        named_tokens: named_tokens::select(connection).await?,
        seasons: seasons::select(connection).await?,
    };
    let last_restore = last_restore(connection).await?;
    Ok(Stored { contests, archived, server, last_ids, last_restore, time: time_reached(connection).await? })
}

pub(super) async fn archived_contest(
    connection: &mut SqliteConnection,
    id: &str,
) -> sqlx::Result<StoredContest> {
    let row = sqlx::query("SELECT * FROM contests WHERE id = ?").bind(id).fetch_one(&mut *connection).await?;
    let last_id = last_ids(connection).await?.submission;
    let submissions = summaries::select(connection, last_id, Some(id)).await?.remove(id).unwrap_or_default();
    read_contest(connection, &row, submissions).await
}

async fn read_contest(
    connection: &mut SqliteConnection,
    row: &SqliteRow,
    submissions: StoredSummaries,
) -> sqlx::Result<StoredContest> {
    let settings = read_contest_settings(row)?;
    let id = settings.id.clone();
    Ok(StoredContest {
        contest: with_problems(connection, settings).await?,
        edits: EditCounts { all: row.try_get("edits")?, noticed_by_public: row.try_get("public_edits")? },
        roster: participants::select(connection, &id).await?,
        announcements: announcements(connection, &id).await?,
        clarifications: clarifications::select(connection, &id).await?,
        submissions,
        reruns: rejudges::select_rerun_states(connection, &id).await?,
        done_requests: done_requests(connection, &id).await?,
        changed_verdicts: changed_verdicts::select(connection, &id).await?,
    })
}

pub(super) async fn last_ids(connection: &mut SqliteConnection) -> sqlx::Result<LastIds> {
    let row = sqlx::query(
        "SELECT max(last_submission, (SELECT coalesce(max(id), 0) FROM submissions)) AS submission,
                (SELECT coalesce(max(id), 0) FROM later_judgements) AS later_judgement,
                max(last_check, (SELECT coalesce(max(id), 0) FROM checks)) AS check_id,
                server_edits + (SELECT coalesce(sum(edits), 0) FROM contests) AS edit_count,
                (SELECT coalesce(max(id), 0) FROM audit) AS audit_entry
         FROM used_ids",
    )
    .fetch_one(connection)
    .await?;
    Ok(LastIds {
        submission: SubmissionId(row.try_get("submission")?),
        later_judgement: row.try_get("later_judgement")?,
        check: CheckId(row.try_get("check_id")?),
        edit_count: row.try_get("edit_count")?,
        audit_entry: row.try_get("audit_entry")?,
    })
}

async fn last_restore(connection: &mut SqliteConnection) -> sqlx::Result<Option<Restore>> {
    let select = sqlx::query_as("SELECT copy_time, time FROM restores ORDER BY rowid DESC LIMIT 1");
    let last = select.fetch_optional(connection).await?;
    Ok(last.map(|(copy_time, time)| Restore { copy_time: Moment(copy_time), time: Moment(time) }))
}

/// Returns the saved time, or the time of a submission or an edit that was stored after it. Submissions reach the
/// writer nearly in the order of their times, so the latest is among the last rows.
async fn time_reached(connection: &mut SqliteConnection) -> sqlx::Result<Moment> {
    let query = sqlx::query_scalar(
        "SELECT max(time) FROM (
            SELECT time FROM clock
            UNION ALL SELECT * FROM (SELECT receive_time FROM submissions
                WHERE id > (SELECT last_submission FROM clock) ORDER BY id DESC LIMIT 10000)
            UNION ALL SELECT * FROM (SELECT time FROM audit
                WHERE id > (SELECT last_audit FROM clock) ORDER BY id DESC LIMIT 1))",
    );
    query.fetch_one(connection).await.map(Moment)
}

fn read_contest_settings(row: &SqliteRow) -> sqlx::Result<ContestSettings> {
    let attribute_names =
        |column| AttributeName::parse_list(column, &read_json::<Vec<String>>(row, column)?).map_err(damaged);
    Ok(ContestSettings {
        id: ContestId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        start: Moment(row.try_get("start_time")?),
        end: Moment(row.try_get("end_time")?),
        freeze: row.try_get::<Option<_>, _>("freeze_time")?.map(Moment),
        scoring: read_word(row, "scoring")?,
        penalty_minutes: row.try_get("penalty_minutes")?,
        visibility: read_word(row, "visibility")?,
        public_attributes: attribute_names("public_attributes")?,
        duration: row.try_get::<Option<_>, _>("duration")?.map(Length),
        bonus_per_minute: row.try_get("bonus_per_minute")?,
        hide_sudokupad_links: row.try_get("hide_sudokupad_links")?,
        open_tests_after_end: row.try_get("open_tests_after_end")?,
        encoding: parse_encoding(row.try_get::<Option<_>, _>("encoding")?.unwrap_or_default())
            .map_err(damaged)?,
        rules: row.try_get("rules")?,
        registration: Registration {
            is_open: row.try_get("registration_open")?,
            code: row.try_get("registration_code")?,
            attributes: attribute_names("registration_attributes")?,
            limit: row.try_get("registration_limit")?,
            limit_per_address: row.try_get("registration_limit_per_address")?,
        },
        unfrozen: row.try_get("unfrozen")?,
        promised_end: row.try_get::<Option<_>, _>("promised_end")?.map(Moment),
    })
}

async fn with_problems(
    connection: &mut SqliteConnection,
    settings: ContestSettings,
) -> sqlx::Result<Contest> {
    let mut contest = Contest::new(settings);
    let query = sqlx::query("SELECT * FROM problems WHERE contest_id = ? ORDER BY position")
        .bind(&*contest.settings.id);
    for row in query.fetch_all(&mut *connection).await? {
        let slot = ProblemSlot(row.try_get("slot")?);
        let revision = Revision(row.try_get("revision")?);
        let secret: Option<&[u8]> = row.try_get("secret")?;
        let first_scored = Revision(row.try_get("first_scored_revision")?);
        let has_correction = row.try_get::<Option<&[u8]>, _>("last_correction")?.is_some();
        let id = &contest.settings.id;
        let problem = Problem {
            settings: read_problem_settings(&row, attachments::select(connection, id, slot).await?)?,
            secret: secret.map(exactly_32_bytes).transpose()?.map(PersonalSecret),
            tests: Arc::new(test_sets::select(connection, id, slot, revision).await?),
            groupings: Arc::new(test_sets::select_groupings(connection, id, slot, first_scored).await?),
            is_withdrawn: row.try_get("withdrawn")?,
            last_correction: has_correction
                .then(|| read_blob(&row, "last_correction").map(Arc::new))
                .transpose()?,
        };
        contest.set_problem(slot, Arc::new(problem));
    }
    Ok(contest)
}

fn read_problem_settings(row: &SqliteRow, mut attachments: Vec<Attachment>) -> sqlx::Result<ProblemSettings> {
    // Formats 5 to 9 stored a statement with its comments, and with the pictures that the comments show.
    let statement_format: StatementFormat = read_word(row, "statement_format")?;
    let source: &str = row.try_get("statement")?;
    let statement = statement_format.without_comments(source.to_owned());
    attachments.retain(|Attachment { name, .. }| {
        statement.contains(name.as_str()) || !source.contains(&format!("{})", name.as_str()))
    });
    Ok(ProblemSettings {
        id: ProblemId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        kind: read_word(row, "kind")?,
        statement,
        statement_format,
        attachments,
        points: row.try_get("points")?,
        limits: RunLimits {
            time_ms: row.try_get("time_limit_ms")?,
            memory_mb: row.try_get("memory_limit_mb")?,
        },
        max_tries: row.try_get("max_tries")?,
        feedback: read_word(row, "feedback")?,
        programs: read_blob(row, "programs")?,
        judging: read_json(row, "judging")?,
        wording: read_word(row, "wording")?,
    })
}

async fn done_requests(connection: &mut SqliteConnection, contest: &str) -> sqlx::Result<Vec<RequestDigest>> {
    let read = |row: SqliteRow| exactly_32_bytes(row.try_get("digest")?).map(RequestDigest);
    let query = sqlx::query("SELECT digest FROM done_requests WHERE contest_id = ?");
    query.bind(contest).try_map(read).fetch_all(connection).await
}

async fn announcements(connection: &mut SqliteConnection, contest: &str) -> sqlx::Result<Vec<Announcement>> {
    let read = |row: SqliteRow| {
        Ok(Announcement {
            number: row.try_get("number")?,
            time: Moment(row.try_get("time")?),
            text: row.try_get("text")?,
            delivery: read_word(&row, "delivery")?,
        })
    };
    let query = sqlx::query("SELECT * FROM announcements WHERE contest_id = ? ORDER BY number");
    query.bind(contest).try_map(read).fetch_all(connection).await
}
