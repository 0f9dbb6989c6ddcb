//! Reads all that the server keeps in memory.

use std::sync::Arc;

use futures_util::TryStreamExt;
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    attachments,
    blobs::read_blob,
    columns::{exactly_32_bytes, read_word},
    error::damaged,
    summaries, test_sets,
};
use crate::contest::{
    Announcement, Attachment, CheckId, Contest, ContestId, ContestSettings, EditCounts, LanguageId, Moment,
    Participant, ParticipantId, ParticipantSlot, PersonalSecret, Problem, ProblemId, ProblemSettings,
    ProblemSlot, Revision, RosterEntry, RunLimits, SubmissionId, SubmissionSummary, TokenHash, Work,
};

pub(crate) struct Stored {
    pub contests: Vec<StoredContest>,
    /// In the order of their ids, within each contest.
    pub pending_programs: Vec<PendingProgram>,
    pub last_ids: LastIds,
    /// The latest time that the server has reached.
    pub time: Moment,
}

/// A submission that waits for a runner.
pub(crate) struct PendingProgram {
    pub contest: ContestId,
    pub submission: SubmissionSummary,
    pub language: LanguageId,
}

pub(crate) struct StoredContest {
    pub contest: Contest,
    pub edits: EditCounts,
    /// Indexed by slot. A deleted participant leaves `None`.
    pub roster: Vec<Option<RosterEntry>>,
    pub announcements: Vec<Announcement>,
    /// In the order of their ids.
    pub submissions: Vec<SubmissionSummary>,
}

/// The last id in each table that only grows. Every submission, judgement, check and edit raises one of them, so they
/// tell whether a commit reached the disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LastIds {
    pub submission: SubmissionId,
    pub later_judgement: i64,
    pub check: CheckId,
    pub audit_entry: i64,
}

/// Settings are not checked again here: what a release has stored must load in every later one.
pub(super) async fn load(connection: &mut SqliteConnection) -> sqlx::Result<Stored> {
    let last_ids = last_ids(connection).await?;
    let mut submissions = summaries::select_all(connection, last_ids.submission).await?;
    let mut contests = Vec::new();
    for row in sqlx::query("SELECT * FROM contests").fetch_all(&mut *connection).await? {
        let settings = read_contest_settings(&row)?;
        let id = settings.id.clone();
        contests.push(StoredContest {
            contest: with_problems(connection, settings).await?,
            edits: EditCounts { all: row.try_get("edits")?, noticed_by_public: row.try_get("public_edits")? },
            roster: roster(connection, &id).await?,
            announcements: announcements(connection, &id).await?,
            submissions: submissions.remove(&*id).unwrap_or_default(),
        });
    }
    let mut pending_programs = Vec::new();
    for contest in &contests {
        pending_programs.extend(pending_programs_of(connection, contest).await?);
    }
    Ok(Stored { contests, pending_programs, last_ids, time: time_reached(connection).await? })
}

async fn pending_programs_of(
    connection: &mut SqliteConnection,
    stored: &StoredContest,
) -> sqlx::Result<Vec<PendingProgram>> {
    let pending: Vec<_> = stored.submissions.iter().filter(|submission| submission.is_pending()).collect();
    let ids: Vec<_> = pending.iter().map(|submission| submission.id).collect();
    let mut rows =
        sqlx::query("SELECT work FROM submissions WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id")
            .bind(serde_json::to_string(&ids).map_err(damaged)?)
            .fetch(connection);
    let mut programs = Vec::new();
    for &submission in pending {
        let row = rows.try_next().await?.ok_or(sqlx::Error::RowNotFound)?;
        let Work::Program(program) = read_blob(&row, "work")? else {
            return Err(damaged("a pending submission has no program"));
        };
        let contest = stored.contest.settings.id.clone();
        programs.push(PendingProgram { contest, submission, language: program.language });
    }
    Ok(programs)
}

pub(super) async fn last_ids(connection: &mut SqliteConnection) -> sqlx::Result<LastIds> {
    let (submission, later_judgement, check, audit_entry) = sqlx::query_as(
        "SELECT (SELECT coalesce(max(id), 0) FROM submissions),
                (SELECT coalesce(max(id), 0) FROM later_judgements),
                (SELECT coalesce(max(id), 0) FROM checks),
                (SELECT coalesce(max(id), 0) FROM audit)",
    )
    .fetch_one(connection)
    .await?;
    Ok(LastIds { submission: SubmissionId(submission), later_judgement, check: CheckId(check), audit_entry })
}

/// The saved time, or that of a submission or an edit that was stored after it. Submissions reach the writer
/// nearly in the order of their times, so the latest is among the last rows.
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
    Ok(ContestSettings {
        id: ContestId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        start: Moment(row.try_get("start_time")?),
        end: Moment(row.try_get("end_time")?),
        freeze: row.try_get::<Option<_>, _>("freeze_time")?.map(Moment),
        scoring: read_word(row, "scoring")?,
        penalty_minutes: row.try_get("penalty_minutes")?,
        visibility: read_word(row, "visibility")?,
        unfrozen: row.try_get("unfrozen")?,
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
        let id = &contest.settings.id;
        let problem = Problem {
            settings: read_problem_settings(&row, attachments::select(connection, id, slot).await?)?,
            created: Moment(row.try_get("create_time")?),
            secret: secret.map(exactly_32_bytes).transpose()?.map(PersonalSecret),
            tests: Arc::new(test_sets::select(connection, id, slot, revision).await?),
            groupings: Arc::new(test_sets::select_groupings(connection, id, slot, first_scored).await?),
        };
        contest.set_problem(slot, Arc::new(problem));
    }
    Ok(contest)
}

fn read_problem_settings(row: &SqliteRow, attachments: Vec<Attachment>) -> sqlx::Result<ProblemSettings> {
    Ok(ProblemSettings {
        id: ProblemId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        kind: read_word(row, "kind")?,
        statement: row.try_get("statement")?,
        statement_format: read_word(row, "statement_format")?,
        attachments,
        points: row.try_get("points")?,
        limits: RunLimits {
            time_ms: row.try_get("time_limit_ms")?,
            memory_mb: row.try_get("memory_limit_mb")?,
        },
        max_tries: row.try_get("max_tries")?,
        feedback: read_word(row, "feedback")?,
        programs: read_blob(row, "programs")?,
        wording: read_word(row, "wording")?,
    })
}

async fn roster(connection: &mut SqliteConnection, contest: &str) -> sqlx::Result<Vec<Option<RosterEntry>>> {
    let slot_count: u32 = sqlx::query_scalar(
        "SELECT coalesce(max(slot) + 1, 0) FROM (
            SELECT slot FROM participants WHERE contest_id = ?1
            UNION ALL SELECT slot FROM deleted_participants WHERE contest_id = ?1)",
    )
    .bind(contest)
    .fetch_one(&mut *connection)
    .await?;
    let entries = sqlx::query("SELECT * FROM participants WHERE contest_id = ?")
        .bind(contest)
        .try_map(|row: SqliteRow| Ok((ParticipantSlot(row.try_get("slot")?), read_roster_entry(&row)?)))
        .fetch_all(connection)
        .await?;
    let mut roster = vec![None; slot_count as usize];
    for (slot, entry) in entries {
        let place =
            roster.get_mut(slot.index()).ok_or_else(|| damaged("the roster changed while it was read"))?;
        *place = Some(entry);
    }
    Ok(roster)
}

fn read_roster_entry(row: &SqliteRow) -> sqlx::Result<RosterEntry> {
    let participant = Participant {
        id: ParticipantId::parse("id", row.try_get("id")?).map_err(damaged)?,
        display_name: row.try_get("display_name")?,
        role: read_word(row, "role")?,
        disqualified: row.try_get("disqualified")?,
    };
    let token = TokenHash(exactly_32_bytes(row.try_get("token_hash")?)?);
    Ok(RosterEntry { participant: Arc::new(participant), token })
}

async fn announcements(connection: &mut SqliteConnection, contest: &str) -> sqlx::Result<Vec<Announcement>> {
    let read = |row: SqliteRow| {
        Ok(Announcement {
            number: row.try_get("number")?,
            time: Moment(row.try_get("time")?),
            text: row.try_get("text")?,
        })
    };
    let query = sqlx::query("SELECT * FROM announcements WHERE contest_id = ? ORDER BY number");
    query.bind(contest).try_map(read).fetch_all(connection).await
}
