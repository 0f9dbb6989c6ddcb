//! The part of `participant import` that finds or makes each newcomer's account.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{note, table},
    },
    client::Client,
    import::roster::Credentials,
    judge::{Password, Token},
    wire::v1,
};

/// The most known people that an import lists. `--check` lists them all.
const MAX_KNOWN_TOLD: usize = 100;

pub(super) struct Newcomer {
    /// Names the account, if the newcomer gets one.
    pub participant: v1::Participant,
    /// Unset for a juror or a runner.
    account: Option<v1::AccountMatch>,
}

impl Newcomer {
    pub fn without_account(participant: v1::Participant) -> Self {
        Self { participant, account: None }
    }

    pub fn known_from(&self) -> Option<&str> {
        self.account.as_ref().map(|account| &*account.known_from).filter(|contest| !contest.is_empty())
    }

    /// Makes a token and, for a new account, a password.
    pub fn make_credentials(&self) -> Result<Credentials> {
        let mut credentials = Credentials { token: Token::random()?.reveal(), ..Credentials::default() };
        let Some(account) = &self.account else { return Ok(credentials) };
        let is_new = self.known_from().is_none();
        if is_new {
            credentials.password = Password::random()?.reveal();
        }
        // Somebody with no password comes in by the token, which their slip then shows.
        if is_new || account.has_password {
            credentials.username.clone_from(&account.username);
        }
        Ok(credentials)
    }
}

pub(super) async fn find_accounts(
    request: v1::MatchAccountsRequest,
    client: &Client,
) -> Result<Vec<Newcomer>> {
    let competes = |one: &v1::Participant| matches!(one.role(), v1::Role::Unspecified | v1::Role::Contestant);
    let contestants = request.participants.iter().filter(|one| competes(one)).cloned().collect();
    let everybody = request.participants;
    let mut matches = client
        .call(v1::MatchAccountsRequest { participants: contestants, ..request })
        .await?
        .matches
        .into_iter();
    let with_account = |mut participant: v1::Participant| {
        let account = if competes(&participant) { matches.next() } else { None };
        participant.account = account.as_ref().map(|account| account.username.clone()).unwrap_or_default();
        Newcomer { participant, account }
    };
    Ok(everybody.into_iter().map(with_account).collect())
}

/// Lists the first `max_count` known people, or returns `None` if all are new.
pub(super) fn describe_known(newcomers: &[Newcomer], max_count: usize) -> Option<String> {
    let row = |newcomer: &Newcomer| {
        let v1::Participant { id, display_name, account, .. } = newcomer.participant.clone();
        Some([id, display_name, account, newcomer.known_from()?.to_owned()])
    };
    let rows: Vec<_> = newcomers.iter().filter_map(row).collect();
    let count = rows.len();
    let listed = table(["participant", "name", "account", "known from"], rows.into_iter().take(max_count));
    (count > 0).then(|| {
        format!(
            "Known already: {count} of {}. They keep their accounts and passwords.\n{listed}\n",
            newcomers.len()
        )
    })
}

/// Shows who is known. At a terminal, also asks whether to go on.
pub(super) fn confirm_known(newcomers: &[Newcomer]) -> Result<()> {
    let Some(known) = describe_known(newcomers, MAX_KNOWN_TOLD) else { return Ok(()) };
    note(known);
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        note("Are these the same people? [y/N]");
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !answer.trim().to_lowercase().starts_with('y') {
            return Err(bad_input("nobody was imported; to give everybody a new account, pass --all-new"));
        }
    }
    Ok(())
}
