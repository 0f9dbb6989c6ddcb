//! Stores a change that belongs to no contest, inside a transaction that is already open.

use sqlx::SqliteConnection;

use super::{accounts, named_tokens, seasons};
use crate::contest::ServerChange;

pub(super) async fn write_change(
    connection: &mut SqliteConnection,
    change: &ServerChange,
) -> sqlx::Result<()> {
    match change {
        ServerChange::SaveAccounts(saved) => accounts::save(connection, saved).await,
        ServerChange::DeleteAccounts(usernames) => accounts::delete(connection, usernames).await,
        ServerChange::MoveArchivedEntries { from, to } => {
            accounts::move_entries(connection, from, to.as_deref()).await
        }
        ServerChange::AddSession(token, session) => accounts::add_session(connection, *token, session).await,
        ServerChange::EndSessions(tokens) => accounts::end_sessions(connection, tokens).await,
        ServerChange::AddToken(token) => named_tokens::insert(connection, token).await,
        ServerChange::DeleteToken(name) => named_tokens::delete(connection, name).await,
        ServerChange::SaveSeason(season) => seasons::save(connection, season).await,
        ServerChange::DeleteSeason(id) => seasons::delete(connection, id).await,
    }
}
