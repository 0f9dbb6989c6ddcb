//! Writes the replies of the `participant` command as text.

use crate::{
    cli::terminal::{
        table::table,
        words::{Role, Word},
    },
    wire::v1,
};

pub(super) fn participants_table(participants: impl IntoIterator<Item = v1::Participant>) -> String {
    table(["participant", "name", "role"], participants.into_iter().map(participant_row))
}

fn participant_row(participant: v1::Participant) -> [String; 3] {
    let mut role = Role::name_of(participant.role);
    if participant.disqualified == Some(true) {
        role += ", disqualified";
    }
    [participant.id, participant.display_name, role]
}

pub(super) fn identity(reply: v1::WhoAmIResponse) -> String {
    match reply.role() {
        v1::Role::Unspecified => "no token".to_owned(),
        v1::Role::Admin => "admin".to_owned(),
        _ => format!("{}\n\nin the contest {}", participants_table(reply.participant), reply.contest_id),
    }
}
