//! The part of `participant import` that finds or makes each newcomer's account.

use std::io::{self, IsTerminal};

use anyhow::Result;
use itertools::Itertools;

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

/// The most people of each kind that an import lists. `--check` lists them all.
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

    pub fn replaces_password(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.needs_password)
    }

    /// Makes a token and, if the account needs one, a password.
    pub fn make_credentials(&self) -> Result<Credentials> {
        let mut credentials = Credentials { token: Token::random()?.reveal(), ..Credentials::default() };
        let Some(account) = &self.account else { return Ok(credentials) };
        let is_new = self.known_from().is_none();
        if is_new || account.needs_password {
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

/// Lists who is known, who is new, and who may be either, with `max_rows` of each at most. Returns `None` if all are
/// plainly new.
pub(super) fn describe_known(newcomers: &[Newcomer], max_rows: usize) -> Option<String> {
    let (mut known, mut new, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
    for newcomer in newcomers {
        let Some(found) = &newcomer.account else { continue };
        let v1::Participant { id, display_name, account, .. } = &newcomer.participant;
        let (list, remark) = match newcomer.known_from() {
            Some(contest) if found.needs_password => (
                &mut known,
                format!("known from {contest}; gets a new password, since a juror issued the last"),
            ),
            Some(contest) => (&mut known, format!("known from {contest}")),
            None if found.namesake.is_empty() => (&mut new, String::new()),
            None => (&mut doubtful, format!("may be {}", found.namesake)),
        };
        list.push([id.clone(), display_name.clone(), account.clone(), remark]);
    }
    if known.is_empty() && doubtful.is_empty() {
        return None;
    }
    let lists = [
        ("Known already", known, "They keep their accounts."),
        ("New", new, "They get accounts."),
        (
            "New, but with a known name",
            doubtful,
            "They get accounts too. If one is the same person, run `account merge NEW OLD` afterwards. A column of ids \
             tells namesakes apart.",
        ),
    ];
    let describe = |(heading, rows, effect): (&str, Vec<[String; 4]>, &str)| {
        let count = format!("{} of {}", rows.len(), newcomers.len());
        let listed = table(["participant", "name", "account", ""], rows.into_iter().take(max_rows));
        format!("{heading}: {count}. {effect}\n{listed}\n")
    };
    Some(lists.into_iter().filter(|(_, rows, _)| !rows.is_empty()).map(describe).join("\n"))
}

/// Shows who is known. At a terminal, also asks whether to go on.
pub(super) fn confirm_known(newcomers: &[Newcomer]) -> Result<()> {
    let Some(known) = describe_known(newcomers, MAX_KNOWN_TOLD) else { return Ok(()) };
    note(known);
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        note("Import them so? [y/N]");
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !answer.trim().to_lowercase().starts_with('y') {
            return Err(bad_input("nobody was imported; to give everybody a new account, pass --all-new"));
        }
    }
    Ok(())
}
