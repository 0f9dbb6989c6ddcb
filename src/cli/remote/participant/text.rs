//! Writes the replies of the `participant` command as text.

use std::collections::BTreeSet;

use crate::{
    cli::terminal::{output::table, times::local_text, words::word_for},
    contest::{AttributeName, Attributes, Length, Role, ServerRole, StatedAttributes},
    wire::v1,
};

/// Returns the name of every attribute that any of the participants has.
pub(super) fn attribute_names<'a>(
    participants: impl IntoIterator<Item = &'a v1::Participant>,
) -> Vec<AttributeName> {
    let spellings: BTreeSet<&String> =
        participants.into_iter().flat_map(|one| one.attributes.keys()).collect();
    let names: BTreeSet<_> =
        spellings.into_iter().filter_map(|name| AttributeName::parse("", name).ok()).collect();
    names.into_iter().collect()
}

pub(super) fn attribute_values(attributes: &StatedAttributes, names: &[AttributeName]) -> Vec<String> {
    Attributes::new(attributes).unwrap_or_default().values(names)
}

pub(super) fn participants_table(participants: impl IntoIterator<Item = v1::Participant>) -> String {
    let participants: Vec<_> = participants.into_iter().collect();
    let names = attribute_names(&participants);
    let has_clocks = participants.iter().any(|one| one.start_time.is_some() || one.extension.is_some());
    let has_accounts = participants.iter().any(|one| !one.account.is_empty());
    let headings = ["participant", "name", "role"].into_iter().chain(names.iter().map(|name| &**name));
    let row = |participant: v1::Participant| {
        let clock = has_clocks.then(|| clock_text(&participant));
        let account = has_accounts.then(|| participant.account.clone());
        participant_row(participant, &names).into_iter().chain(clock).chain(account).collect::<Vec<_>>()
    };
    table(
        headings.chain(has_clocks.then_some("started")).chain(has_accounts.then_some("account")),
        participants.into_iter().map(row),
    )
}

fn clock_text(participant: &v1::Participant) -> String {
    let extension = participant.extension.map(|length| format!("(extended by {})", Length::from(length)));
    format!("{} {}", local_text(participant.start_time), extension.unwrap_or_default()).trim().to_owned()
}

fn participant_row(participant: v1::Participant, attributes: &[AttributeName]) -> Vec<String> {
    let mut role = word_for::<Role>(participant.role);
    if participant.disqualified == Some(true) {
        role += ", disqualified";
    }
    let values = attribute_values(&participant.attributes, attributes);
    [participant.id, participant.display_name, role].into_iter().chain(values).collect()
}

pub(super) fn identity(reply: v1::WhoAmIResponse) -> String {
    match reply.role() {
        _ if !reply.username.is_empty() => {
            format!("the account {}; `account show` lists its contests", reply.username)
        }
        _ if !reply.token_name.is_empty() => {
            format!("the {} {}", word_for::<ServerRole>(reply.role), reply.token_name)
        }
        v1::Role::Unspecified => "no token".to_owned(),
        v1::Role::Admin => "admin".to_owned(),
        _ => format!("{}\n\nin the contest {}", participants_table(reply.participant), reply.contest_id),
    }
}
