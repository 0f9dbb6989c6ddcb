//! Signing in, by a password or by a link, and signing out.

use std::sync::Arc;

use itertools::Itertools;
use lru::LruCache;
use parking_lot::Mutex;

use super::manage::account_fact;
use crate::{
    contest::{
        Account, Action, ContestId, Invalid, Moment, ServerChange, ServerEdit, Session, SessionKind,
        TokenHash, Username,
    },
    judge::{
        Caller, Error, Judge, Result, Token,
        state::{AccountState, State},
        token,
        writer::Planned,
    },
    limits::{ADMIN_LINK_TIME, MAX_SESSIONS_PER_ACCOUNT, MAX_SIGN_IN_LINKS, SIGN_IN_LINK_TIME},
};

enum LinkOwner {
    Account(Arc<Account>),
    /// Holds the admin's token.
    Admin(Token),
}

struct OpenLink {
    owner: LinkOwner,
    end: Moment,
}

/// The links that have not been used yet. They last an hour at most, so they are never stored.
pub(in crate::judge) struct SignInLinks(Mutex<LruCache<TokenHash, OpenLink>>);

impl SignInLinks {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::sparse(MAX_SIGN_IN_LINKS)))
    }
}

pub(crate) struct SignInLink {
    pub code: Token,
    /// The contest whose page the link opens.
    pub contest: Option<ContestId>,
    pub end: Moment,
}

pub(crate) struct SignedIn {
    pub token: Token,
    pub account: Arc<Account>,
    pub end: Moment,
}

pub(crate) enum LinkUse {
    Session(SignedIn),
    AdminToken(Token),
}

impl Judge {
    pub async fn sign_in(&self, caller: &Caller, username: &str, password: &str) -> Result<SignedIn> {
        let username = Username::typed("username", username).map_err(|_| Error::WrongPassword)?;
        let account = self.check_password(caller, &username, password).await?;
        self.start_session(account, SessionKind::Password).await
    }

    pub async fn sign_in_by_link(&self, code: &str) -> Result<LinkUse> {
        let link = self.sign_in_links.0.lock().pop(&token::hash(code));
        match link.filter(|link| self.now() < link.end).ok_or(Error::UnknownLink)?.owner {
            LinkOwner::Account(account) => {
                self.start_session(account, SessionKind::Link).await.map(LinkUse::Session)
            }
            LinkOwner::Admin(token) => Ok(LinkUse::AdminToken(token)),
        }
    }

    pub(in crate::judge) fn open_admin_link(&self, code: &Token, admin_token: Token) {
        let link =
            OpenLink { owner: LinkOwner::Admin(admin_token), end: self.now().plus_duration(ADMIN_LINK_TIME) };
        self.sign_in_links.0.lock().put(code.hash(), link);
    }

    /// Fails if `account` has changed meanwhile, since a new password or a deletion is meant to shut everybody out.
    async fn start_session(&self, account: Arc<Account>, kind: SessionKind) -> Result<SignedIn> {
        let token = Token::random()?;
        let plan = move |state: &State, now: Moment| {
            let username = account.username.clone();
            let owner = state.accounts.get(&username).filter(|owner| Arc::ptr_eq(&owner.account, &account));
            let owner = owner.ok_or(match kind {
                SessionKind::Password => Error::WrongPassword,
                SessionKind::Link => Error::UnknownLink,
            })?;
            let end = now.plus_duration(kind.length());
            let changes = vec![
                ServerChange::EndSessions(sessions_to_end(state, owner, now)),
                ServerChange::AddSession(token.hash(), Session { username, kind, end }),
            ];
            let reply = SignedIn { token, account: owner.account.clone(), end };
            Ok(Planned { edit: ServerEdit::new(Action::SignIn, Vec::new(), changes), reply })
        };
        let _turn = self.session_turn.lock().await;
        self.queue.edit_server(None, plan).await
    }

    /// Ends the caller's own session or, given a username, all of that account's.
    pub async fn sign_out(&self, caller: &Caller, username: Option<String>) -> Result<()> {
        let mut actor = None;
        if username.is_some() {
            let state = self.state()?;
            actor = state.own_or_reset_account(caller, username.as_deref())?.1;
            let session =
                if let Caller::Account(own) = caller { state.accounts.session(own.token) } else { None };
            if actor.is_none() && session.is_none_or(|session| session.kind != SessionKind::Password) {
                return Err(Error::Denied("to end all your sessions, sign in with your password"));
            }
        } else if !matches!(caller, Caller::Account(_)) {
            return Err(
                caller.refusal("this token is no session's; name the account whose sessions are to end")
            );
        }
        let caller = caller.clone();
        let plan = move |state: &State, _| {
            let (owner, _) = state.own_or_reset_account(&caller, username.as_deref())?;
            let tokens = match &caller {
                Caller::Account(own) if username.is_none() => vec![own.token],
                _ => owner.sessions.clone(),
            };
            let facts = vec![account_fact(&owner.account.username)];
            let edit = ServerEdit::new(Action::SignOut, facts, vec![ServerChange::EndSessions(tokens)]);
            Ok(Planned { edit, reply: () })
        };
        let _turn = self.session_turn.lock().await;
        self.queue.edit_server(actor, plan).await
    }

    pub fn create_sign_in_link(
        &self,
        caller: &Caller,
        username: &str,
        contest_id: Option<&str>,
    ) -> Result<SignInLink> {
        caller.require_admin_or_site()?;
        let state = self.state()?;
        state.require_token_still_valid(caller)?;
        let owner = state.accounts.find("username", username)?;
        let mut contest = None;
        if let Some(id) = contest_id {
            let roster = &state.contest(id)?.roster;
            let is_contestant = |slot| roster.participant(slot).is_some_and(|one| one.is_contestant());
            let entry = owner.entry_in(id).filter(|entry| is_contestant(entry.slot));
            let fault = || Invalid::new("contest_id", "the account has no contestant there; add one first");
            contest = Some(entry.ok_or_else(fault)?.contest.clone());
        }
        let (code, end) = (Token::random()?, self.now().plus_duration(SIGN_IN_LINK_TIME));
        self.sign_in_links
            .0
            .lock()
            .put(code.hash(), OpenLink { owner: LinkOwner::Account(owner.account.clone()), end });
        Ok(SignInLink { code, contest, end })
    }
}

/// Returns the sessions that have expired, and those that leave no room for a new one.
fn sessions_to_end(state: &State, owner: &AccountState, now: Moment) -> Vec<TokenHash> {
    let ends = owner.sessions.iter().filter_map(|&token| Some((token, state.accounts.session(token)?.end)));
    let last_to_end_first = ends.sorted_by_key(|&(_, end)| std::cmp::Reverse(end)).enumerate();
    let ended =
        last_to_end_first.filter(|&(place, (_, end))| end <= now || place + 1 >= MAX_SESSIONS_PER_ACCOUNT);
    ended.map(|(_, (token, _))| token).collect()
}
