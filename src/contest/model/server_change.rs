//! The changes to what belongs to no contest: accounts, sessions, named tokens and seasons.

use std::sync::Arc;

use super::{Account, NamedToken, Season, SeasonId, Session, TokenHash, TokenName, Username};

/// A `Save...` change creates the thing, or replaces it if it exists.
#[derive(Clone)]
pub(crate) enum ServerChange {
    SaveAccounts(Vec<Arc<Account>>),
    /// Deletes accounts that no participant has, with their sessions.
    DeleteAccounts(Vec<Username>),
    /// Gives an account's participants in the archived contests to another account, or to none.
    MoveArchivedEntries {
        from: Username,
        to: Option<Username>,
    },
    AddSession(TokenHash, Session),
    EndSessions(Vec<TokenHash>),
    AddToken(NamedToken),
    DeleteToken(TokenName),
    SaveSeason(Arc<Season>),
    DeleteSeason(SeasonId),
}
