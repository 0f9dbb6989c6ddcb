//! The `contest update` command.

use anyhow::Result;

use super::{settings::Changes, text};
use crate::{
    cli::{
        remote::lookup,
        terminal::output::{Style, note},
    },
    client::{Client, ErrorKind},
    wire::v1,
};

/// An attempt fails only when another admin's succeeds, so this many admins can move the times at once.
const MAX_ATTEMPTS: usize = 100;

pub(super) async fn run(changes: Changes, client: &Client, style: Style) -> Result<()> {
    let mut attempts = 0;
    let reply = loop {
        let current = lookup::contest(client, &changes.settings.contest).await?;
        attempts += 1;
        match client.call(request(&changes, &current)?).await {
            Err(error) if error.kind() == ErrorKind::Changed && attempts < MAX_ATTEMPTS => {}
            reply => break reply?,
        }
    };
    for warning in &reply.warnings {
        note(format!("warning: {warning}"));
    }
    style.print(reply, |reply| text::contest(reply.contest))
}

/// Builds the request. A time such as `+15m` is computed from `current`, so the server must refuse the request if the
/// times have changed since.
fn request(changes: &Changes, current: &v1::Contest) -> Result<v1::UpdateContestRequest> {
    let v1::Contest { start_time, end_time, freeze_time, .. } = *current;
    let current_times = v1::ContestTimes { start_time, end_time, freeze_time };
    Ok(v1::UpdateContestRequest {
        contest: Some(changes.settings.clone().into_message(current)),
        update_mask: Some(changes.mask()?),
        expected_times: changes.settings.has_relative_time().then_some(current_times),
        move_bonus: changes.move_bonus,
    })
}
