//! Reads the summary of every submission, which is most of the work of starting a large server.

use std::collections::{BTreeMap, HashMap, HashSet};

use sqlx::SqliteConnection;

use super::{
    columns::{request_key, timing, verdict_with_code},
    error::damaged,
};
use crate::{
    contest::{
        GroupParts, GroupSet, LanguageId, Moment, Outcome, ParticipantSlot, ProblemSlot, Revision,
        SubmissionId, SubmissionSummary, WorkKind,
    },
    limits::{MIN_STORED_BYTES_PER_SUBMISSION, STORED_BYTES_PER_PROGRAM_RESULT},
};

const SUMMARIES_PER_READ: usize = 20_000;

/// Fetching a row through sqlx costs microseconds, so SQLite joins many rows into one text, a line each. `language` is
/// stored after the answers, so it is read only for programs, which alone start out as pending. SQLite knows a blob's
/// length without reading the blob. A submission that the jury sent for a contestant gets the length 0.
const SELECT_SUBMISSIONS: &str = "
    SELECT coalesce(group_concat(concat_ws(' ',
        contest_id, id, coalesce(stated_time, receive_time), participant_slot, problem_slot,
        practice, verdict, passed, coalesce(parts, '-'), revision, coalesce(request_key, 0),
        iif(submitter_slot = participant_slot, length(work) + length(findings), 0), iif(verdict = 'PEND', language, NULL)
    ), char(10)), '')
    FROM submissions WHERE id BETWEEN ?1 AND ?2
        AND contest_id IN (SELECT id FROM contests WHERE coalesce(id = ?3, NOT archived))
        AND NOT EXISTS (SELECT 1 FROM discarded_submissions WHERE last_id >= id AND contest_id = submissions.contest_id)";

/// With `max`, SQLite takes the other columns from the row that has the maximum.
const SELECT_LATEST_OUTCOMES: &str = "
    SELECT coalesce(group_concat(concat_ws(' ', submission_id, verdict, passed, coalesce(parts, '-'), revision), char(10)), '')
    FROM (SELECT submission_id, verdict, passed, parts, revision, max(id) FROM applied_judgements
          WHERE submission_id BETWEEN ? AND ? GROUP BY submission_id)";

/// The submissions of one contest.
#[derive(Default)]
pub(crate) struct StoredSummaries {
    /// The summaries, sorted by id, with their current verdicts.
    pub summaries: Vec<SubmissionSummary>,
    /// The language of each program among the submissions.
    pub languages: HashMap<SubmissionId, LanguageId>,
    pub stored_bytes: StoredBytes,
}

/// The submissions of one `contest`, or else of all that are not archived, by their contests' ids.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    last_id: SubmissionId,
    contest: Option<&str>,
) -> sqlx::Result<BTreeMap<String, StoredSummaries>> {
    let mut found = Found::default();
    let mut last = 0;
    while let Some(first) = first_id_from(connection, last + 1).await?.filter(|&id| id <= last_id.0) {
        last = (first + SUMMARIES_PER_READ as i64 - 1).min(last_id.0);
        let query = sqlx::query_scalar(SELECT_SUBMISSIONS).bind(first).bind(last).bind(contest);
        let submissions: String = query.fetch_one(&mut *connection).await?;
        if submissions.is_empty() {
            continue;
        }
        let query = sqlx::query_scalar(SELECT_LATEST_OUTCOMES).bind(first).bind(last);
        let outcomes: String = query.fetch_one(&mut *connection).await?;
        found.add(&submissions, &outcomes).ok_or_else(|| damaged("a submission cannot be read"))?;
    }
    // SQLite joins the lines in the order of their ids, but does not promise to.
    for stored in found.by_contest.values_mut() {
        stored.summaries.sort_unstable_by_key(|summary| summary.id);
    }
    Ok(found.by_contest)
}

/// A restore leaves a wide gap in the ids, which a walk through them must leap.
pub(super) async fn first_id_from(connection: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<i64>> {
    sqlx::query_scalar("SELECT min(id) FROM submissions WHERE id >= ?").bind(id).fetch_one(connection).await
}

#[derive(Default)]
struct Found {
    by_contest: BTreeMap<String, StoredSummaries>,
    /// The programs in one language share its id.
    languages: HashSet<LanguageId>,
}

impl Found {
    fn add(&mut self, submission_lines: &str, outcome_lines: &str) -> Option<()> {
        let mut later_outcomes = HashMap::new();
        for mut fields in outcome_lines.lines().map(str::split_ascii_whitespace) {
            later_outcomes.insert(SubmissionId(fields.next()?.parse().ok()?), parse_outcome(&mut fields)?);
        }
        for mut fields in submission_lines.lines().map(str::split_ascii_whitespace) {
            let contest = fields.next()?;
            // `entry` would allocate the contest's id for every submission.
            if !self.by_contest.contains_key(contest) {
                self.by_contest.insert(contest.to_owned(), StoredSummaries::default());
            }
            let stored = self.by_contest.get_mut(contest)?;
            let mut summary = parse_summary(&mut fields)?;
            if let Some(&outcome) = later_outcomes.get(&summary.id) {
                summary.outcome = outcome;
            }
            let own_blob_bytes: u64 = fields.next()?.parse().ok()?;
            if let Some(language) = fields.next() {
                if !self.languages.contains(language) {
                    self.languages.insert(LanguageId::parse("language", language).ok()?);
                }
                stored.languages.insert(summary.id, self.languages.get(language)?.clone());
                summary.work = WorkKind::Program;
            }
            if own_blob_bytes > 0 {
                stored.stored_bytes.add(&summary, own_blob_bytes);
            }
            stored.summaries.push(summary);
        }
        Some(())
    }
}

fn parse_summary<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Option<SubmissionSummary> {
    Some(SubmissionSummary {
        id: SubmissionId(fields.next()?.parse().ok()?),
        time: Moment(fields.next()?.parse().ok()?),
        participant: ParticipantSlot(fields.next()?.parse().ok()?),
        problem: ProblemSlot(fields.next()?.parse().ok()?),
        timing: timing(fields.next()? != "0"),
        work: WorkKind::Answers,
        outcome: parse_outcome(fields)?,
        request: request_key(Some(fields.next()?.parse().ok()?)),
    })
}

fn parse_outcome<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Option<Outcome> {
    Some(Outcome {
        verdict: verdict_with_code(fields.next()?)?,
        passed: GroupSet(fields.next()?.parse::<i64>().ok()?.cast_unsigned()),
        parts: match fields.next()? {
            "-" => GroupParts::NONE,
            text => text.parse().ok()?,
        },
        revision: Revision(fields.next()?.parse().ok()?),
    })
}

/// How much of the disk each contestant's own submissions take.
#[derive(Default)]
pub(crate) struct StoredBytes(HashMap<ParticipantSlot, u64>);

impl StoredBytes {
    /// `blob_bytes` is the size of the submission's work and first findings.
    pub fn add(&mut self, submission: &SubmissionSummary, blob_bytes: u64) {
        let for_results =
            if submission.work == WorkKind::Program { STORED_BYTES_PER_PROGRAM_RESULT } else { 0 };
        *self.0.entry(submission.participant).or_default() +=
            blob_bytes.max(MIN_STORED_BYTES_PER_SUBMISSION) + for_results;
    }

    pub fn of(&self, contestant: ParticipantSlot) -> u64 {
        self.0.get(&contestant).copied().unwrap_or(0)
    }
}
