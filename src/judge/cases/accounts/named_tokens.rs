//! Making and revoking the tokens of sites, and of runners for the whole server.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    contest::{
        Action, Actor, FactName, FactValue, Invalid, NamedToken, ServerChange, ServerEdit, ServerRole,
        TokenName,
    },
    judge::{Caller, Error, Judge, Result, Token, state::State, writer::Planned},
    limits::MAX_NAMED_TOKENS,
};

fn has_token(state: &State, name: &TokenName) -> bool {
    state.named_tokens.values().any(|token| token.name == *name)
}

impl Judge {
    pub async fn create_token(&self, caller: &Caller, name: &str, role: ServerRole) -> Result<Token> {
        caller.require_admin()?;
        let (name, token) = (TokenName::parse("name", name)?, Token::random()?);
        let plan = move |state: &State, _| {
            if has_token(state, &name) {
                return Err(Error::AlreadyExists("token", name.to_string()));
            }
            if state.named_tokens.len() >= MAX_NAMED_TOKENS {
                return Err(Invalid::past_limit("name", format!("{MAX_NAMED_TOKENS} tokens")).into());
            }
            let facts =
                vec![FactName::Token.is(FactValue::text(&name)), FactName::Role.is(FactValue::word(role))];
            let change = ServerChange::AddToken(NamedToken { name, role, hash: token.hash() });
            Ok(Planned { edit: ServerEdit::new(Action::CreateToken, facts, vec![change]), reply: token })
        };
        self.queue.edit_server(Some(Actor::Admin), plan).await
    }

    pub fn list_tokens(&self, caller: &Caller) -> Result<Vec<Arc<NamedToken>>> {
        caller.require_admin()?;
        Ok(self.state()?.named_tokens.values().cloned().sorted_by(|a, b| a.name.cmp(&b.name)).collect())
    }

    pub async fn delete_token(&self, caller: &Caller, name: &str) -> Result<()> {
        caller.require_admin()?;
        let name = TokenName::parse("name", name)?;
        let plan = move |state: &State, _| {
            if !has_token(state, &name) {
                return Err(Error::unknown("token", &name));
            }
            let facts = vec![FactName::Token.is(FactValue::text(&name))];
            let edit = ServerEdit::new(Action::DeleteToken, facts, vec![ServerChange::DeleteToken(name)]);
            Ok(Planned { edit, reply: () })
        };
        self.queue.edit_server(Some(Actor::Admin), plan).await
    }
}
