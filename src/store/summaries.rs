//! Reads the summary of every submission, which is most of the work of starting a large server.

use std::collections::{BTreeMap, HashMap};

use sqlx::{Row, SqliteConnection};

use super::{
    columns::{Word, read_passed, read_word, request_key, timing},
    error::damaged,
};
use crate::contest::{
    GroupSet, Moment, Outcome, ParticipantSlot, ProblemSlot, Revision, SubmissionId, SubmissionSummary,
    Verdict, WorkKind,
};

const SUMMARIES_PER_READ: i64 = 20_000;

/// Fetching a row through sqlx costs microseconds, so SQLite joins many into one text, a line each.
const SELECT_AS_LINES: &str = "
    SELECT coalesce(group_concat(concat_ws(' ',
        contest_id, id, coalesce(stated_time, receive_time), participant_slot, problem_slot,
        practice, verdict, passed, revision, coalesce(request_key, 0)
    ), char(10)), '')
    FROM submissions WHERE id > ?1 AND id <= ?1 + ?2";

/// For each contest's id, its submissions up to `last`, in the order of their ids and with their current verdicts.
pub(super) async fn select_all(
    connection: &mut SqliteConnection,
    last: SubmissionId,
) -> sqlx::Result<BTreeMap<String, Vec<SubmissionSummary>>> {
    let later_outcomes = latest_later_outcomes(connection).await?;
    let mut by_contest: BTreeMap<String, Vec<SubmissionSummary>> = BTreeMap::new();
    for after_id in (0..last.0).step_by(SUMMARIES_PER_READ as usize) {
        let query = sqlx::query_scalar(SELECT_AS_LINES).bind(after_id).bind(SUMMARIES_PER_READ);
        let lines: String = query.fetch_one(&mut *connection).await?;
        for line in lines.lines() {
            let (contest, mut summary) =
                parse_line(line).ok_or_else(|| damaged("a submission cannot be read"))?;
            if let Some(&outcome) = later_outcomes.get(&summary.id) {
                summary.outcome = outcome;
            }
            // `entry` would allocate the contest's id for every submission.
            if let Some(summaries) = by_contest.get_mut(contest) {
                summaries.push(summary);
            } else {
                by_contest.insert(contest.to_owned(), vec![summary]);
            }
        }
    }
    // SQLite joins the lines in the order of their ids, but does not promise to.
    for summaries in by_contest.values_mut() {
        summaries.sort_unstable_by_key(|summary| summary.id);
    }
    Ok(by_contest)
}

/// The current outcome of each submission that has been rejudged or overridden.
async fn latest_later_outcomes(
    connection: &mut SqliteConnection,
) -> sqlx::Result<HashMap<SubmissionId, Outcome>> {
    let query =
        sqlx::query("SELECT submission_id, verdict, passed, revision FROM later_judgements ORDER BY id");
    let mut outcomes = HashMap::new();
    for row in query.fetch_all(connection).await? {
        let outcome = Outcome {
            verdict: read_word(&row, "verdict")?,
            passed: read_passed(&row)?,
            revision: Revision(row.try_get("revision")?),
        };
        outcomes.insert(SubmissionId(row.try_get("submission_id")?), outcome);
    }
    Ok(outcomes)
}

/// Gives the contest's id and the summary.
fn parse_line(line: &str) -> Option<(&str, SubmissionSummary)> {
    let mut fields = line.split_ascii_whitespace();
    let contest = fields.next()?;
    let mut summary = SubmissionSummary {
        id: SubmissionId(fields.next()?.parse().ok()?),
        time: Moment(fields.next()?.parse().ok()?),
        participant: ParticipantSlot(fields.next()?.parse().ok()?),
        problem: ProblemSlot(fields.next()?.parse().ok()?),
        timing: timing(fields.next()? != "0"),
        work: WorkKind::Answers,
        outcome: Outcome {
            verdict: Word::from_word(fields.next()?)?,
            passed: GroupSet(fields.next()?.parse::<i64>().ok()?.cast_unsigned()),
            revision: Revision(fields.next()?.parse().ok()?),
        },
        request: request_key(Some(fields.next()?.parse().ok()?)),
    };
    // Every program starts out as pending, and nothing else does.
    if summary.outcome.verdict == Verdict::Pending {
        summary.work = WorkKind::Program;
    }
    Some((contest, summary))
}
