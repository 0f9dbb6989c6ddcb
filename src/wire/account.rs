//! Accounts, sessions and the tokens for the whole server.

use super::{OnWire, decode_enum, given, v1};
use crate::{
    contest::{Account, Invalid, Issuer, Measure, NamedToken, ServerRole, StatedAccount, required},
    judge::{
        AccountMatch, AccountView, EntryView, LinkUse, PasswordChange, SignInLink, SignedIn, WhichAccount,
    },
};

impl From<v1::Account> for StatedAccount {
    fn from(account: v1::Account) -> Self {
        Self {
            username: given(account.username),
            display_name: account.display_name,
            external_id: given(account.external_id),
        }
    }
}

impl From<&Account> for v1::Account {
    fn from(account: &Account) -> Self {
        Self {
            username: account.username.to_string(),
            display_name: account.display_name.clone(),
            external_id: account.external_id.clone().unwrap_or_default(),
            has_password: account.password.is_some(),
        }
    }
}

impl From<v1::GetAccountRequest> for WhichAccount {
    fn from(request: v1::GetAccountRequest) -> Self {
        let by_username = given(request.username).map(Self::Username);
        by_username.or(given(request.external_id).map(Self::ExternalId)).unwrap_or(Self::Own)
    }
}

impl From<AccountView> for v1::GetAccountResponse {
    fn from(AccountView { account, entries }: AccountView) -> Self {
        Self { account: Some((&*account).into()), entries: entries.into_iter().map(Into::into).collect() }
    }
}

impl From<EntryView> for v1::AccountEntry {
    fn from(EntryView { contest, participant, row }: EntryView) -> Self {
        let settings = &contest.settings;
        let counts_solves = settings.scoring.measure() == Measure::Solves;
        Self {
            contest_id: settings.id.to_string(),
            title: settings.title.clone(),
            start_time: Some(settings.start.into()),
            end_time: Some(settings.end.into()),
            participant_id: participant.id.to_string(),
            role: participant.role.number(),
            rank: row.as_ref().map_or(0, |row| row.rank),
            score: row.map_or(0, |row| if counts_solves { row.solved } else { row.points }),
            counts_solves,
        }
    }
}

impl From<SignedIn> for v1::SignInResponse {
    fn from(SignedIn { token, account, end }: SignedIn) -> Self {
        Self { token: token.reveal(), account: Some((&*account).into()), expire_time: Some(end.into()) }
    }
}

impl From<LinkUse> for v1::SignInResponse {
    fn from(used: LinkUse) -> Self {
        match used {
            LinkUse::Session(signed_in) => signed_in.into(),
            LinkUse::AdminToken(token) => Self { token: token.reveal(), ..Self::default() },
        }
    }
}

impl From<v1::SetPasswordRequest> for PasswordChange {
    fn from(request: v1::SetPasswordRequest) -> Self {
        Self {
            username: given(request.username),
            new: given(request.password),
            current: request.current_password,
        }
    }
}

impl From<SignInLink> for v1::CreateSignInLinkResponse {
    fn from(SignInLink { code, contest, end }: SignInLink) -> Self {
        let page = contest.map(|id| format!("contests/{id}/play")).unwrap_or_default();
        let link_code = code.reveal();
        // A browser keeps what follows `#` to itself, so no log has the code and no preview of the link uses it up.
        Self { path: format!("/{page}#link={link_code}"), link_code, expire_time: Some(end.into()) }
    }
}

impl From<AccountMatch> for v1::AccountMatch {
    fn from(found: AccountMatch) -> Self {
        match found {
            AccountMatch::Known { account, from } => Self {
                username: account.username.to_string(),
                known_from: from.to_string(),
                has_password: account.password.is_some(),
                namesake: String::new(),
                needs_password: account.password_issuer == Issuer::Delegate,
            },
            AccountMatch::New { username, namesake } => Self {
                username: username.to_string(),
                namesake: namesake.as_deref().unwrap_or_default().to_owned(),
                ..Self::default()
            },
        }
    }
}

impl From<&NamedToken> for v1::NamedToken {
    fn from(token: &NamedToken) -> Self {
        Self { name: token.name.to_string(), role: token.role.number() }
    }
}

pub(crate) fn read_server_role(number: i32) -> Result<ServerRole, Invalid> {
    required("role", decode_enum("role", number)?)
}
