//! Prints submissions as CSV.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use crate::{
    cli::{
        remote::lookup,
        terminal::{output, times},
    },
    client::Client,
    contest::{AttributeName, Attributes, Timing, required},
    export::{SubmissionLine, csv, submission_headings},
    wire::{decode_enum, v1},
};

/// The columns end with the contest's public attributes, and those that are `named`.
pub(super) async fn print(
    request: v1::ListSubmissionsRequest,
    named: Vec<AttributeName>,
    client: &Client,
) -> Result<()> {
    let contest = lookup::contest(client, &request.contest_id).await?;
    let is_official =
        matches!(client.call(v1::WhoAmIRequest {}).await?.role(), v1::Role::Admin | v1::Role::Jury);
    let public = AttributeName::parse_list("public_attributes", &contest.public_attributes)?;
    // Only they may list the participants.
    let columns: Vec<_> = public.into_iter().filter(|_| is_official).chain(named).unique().collect();
    let mut values_by_id = HashMap::new();
    if !columns.is_empty() {
        let people = v1::ListParticipantsRequest {
            contest_id: contest.id,
            attributes: request.attributes.clone(),
            ..Default::default()
        };
        for participant in client.list(people).await?.participants {
            values_by_id.insert(participant.id, Attributes::new(&participant.attributes)?.values(&columns));
        }
    }
    let mut records = vec![submission_headings(&columns)];
    for submission in client.list(request).await?.submissions {
        let values = values_by_id.get(&submission.participant_id).cloned();
        let line = SubmissionLine {
            id: submission.id,
            time: times::from_wire(submission.submit_time)?,
            participant: submission.participant_id,
            display_name: submission.display_name,
            problem: submission.problem_id,
            language: submission.language,
            verdict: required("verdict", decode_enum("verdict", submission.verdict)?)?,
            points: submission.points,
            timing: if submission.practice { Timing::Practice } else { Timing::InContest },
            attribute_values: values.unwrap_or_else(|| vec![String::new(); columns.len()]),
        };
        records.push(line.into_record());
    }
    output::bytes(&csv(records)?)
}
