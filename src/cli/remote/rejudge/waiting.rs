//! Waits for a rejudge: shows its progress, and finds out what became of it if the server is lost.

use std::{convert::Infallible, time::Duration};

use anyhow::{Result, bail};

use crate::{
    cli::terminal::{output::note, progress},
    client::{Client, Error, ErrorKind},
    contest::{Action, Word},
    wire::v1,
};

const TIME_BETWEEN_PROGRESS_CHECKS: Duration = Duration::from_millis(250);
/// How often the call is made, if the server is lost each time and comes back.
const MAX_CALLS: usize = 5;
const TO_GO_ON: &str = "Its finished runs are kept, so repeat the command to go on.";

pub(super) async fn rejudge(request: v1::RejudgeRequest, client: &Client) -> Result<v1::RejudgeResponse> {
    let contest_id = &request.contest_id;
    let last_before = last_applied_rejudge(contest_id, client).await?.map(|entry| entry.id);
    for _ in 0..MAX_CALLS {
        let reply = tokio::select! {
            reply = client.call(request.clone()) => reply,
            never = show_progress(contest_id, client) => match never {},
        };
        match reply {
            // An error with a reason comes from a server that is still there, unless it is stopping.
            Err(error)
                if error.kind() == ErrorKind::Unavailable
                    && matches!(error.reason(), None | Some("STOPPING")) => {}
            reply => return Ok(reply?),
        }
        note("The server was lost during the rejudge. Waiting for it to come back.");
        match last_applied_rejudge(contest_id, &client.with_full_patience()).await {
            Err(_) if request.dry_run => {
                bail!("the server is away, and this preview has changed nothing. {TO_GO_ON}")
            }
            Err(_) => bail!(
                "the server is away. The rejudge was applied wholly or not at all, and `contest audit {contest_id}` \
                 will show which. {TO_GO_ON}"
            ),
            Ok(Some(entry)) if !request.dry_run && Some(entry.id) != last_before => {
                bail!(
                    "the report was lost, but {} has applied a rejudge meanwhile: {}",
                    entry.actor,
                    entry.detail
                )
            }
            Ok(_) => note("Nothing was applied. Going on with the runs that are left."),
        }
    }
    bail!("the server was lost {MAX_CALLS} times, and nothing was applied. {TO_GO_ON}")
}

/// Looks through the latest page of the audit log.
async fn last_applied_rejudge(contest_id: &str, client: &Client) -> Result<Option<v1::AuditEntry>, Error> {
    let request = v1::ListAuditEntriesRequest {
        contest_id: contest_id.to_owned(),
        newest_first: true,
        ..Default::default()
    };
    Ok(client
        .call(request)
        .await?
        .audit_entries
        .into_iter()
        .find(|entry| entry.action == Action::Rejudge.word()))
}

/// Shows a progress bar of the programs that the runners have yet to run again.
async fn show_progress(contest_id: &str, client: &Client) -> Infallible {
    let mut bar = None;
    let mut has_named_missing_runner = false;
    loop {
        tokio::time::sleep(TIME_BETWEEN_PROGRESS_CHECKS).await;
        // Ignore errors: if the server is in trouble, the rejudge call reports it.
        let Ok(queue) = client.call(v1::GetQueueRequest { contest_id: contest_id.to_owned() }).await else {
            continue;
        };
        let left = u64::from(queue.rejudge_count);
        if left == 0 {
            continue;
        }
        let bar = bar.get_or_insert_with(|| {
            note(format!(
                "Programs still to be run again: {left}. Verdicts stand meanwhile. After Ctrl-C the runs go on, \
                 until `rejudge {contest_id} --cancel`."
            ));
            progress::bar(left, "{wide_bar} {pos}/{len} programs, {eta} left")
        });
        let total = queue.rejudges.iter().map(|state| u64::from(state.program_count)).sum::<u64>().max(left);
        bar.set_length(total);
        bar.set_position(total - left);
        if !queue.languages_without_runner.is_empty() && !has_named_missing_runner {
            let languages = queue.languages_without_runner.join(", ");
            note(format!("No runner takes {languages} just now. Programs in those languages wait for one."));
            has_named_missing_runner = true;
        }
    }
}
