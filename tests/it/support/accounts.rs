//! Accounts, sites and the stream of events.

use super::*;

pub const PASSWORD: &str = "correct horse";

impl Api {
    pub async fn create_account(&self, username: &str, password: &str) -> Result<v1::Account, tonic::Status> {
        let account = Some(v1::Account { username: username.into(), ..Default::default() });
        let request = v1::CreateAccountRequest { account, password: password.into() };
        Ok(self.accounts().create_account(request).await?.into_inner().account.unwrap())
    }

    /// Adds a participant who has the account's name for their id, and returns their token.
    pub async fn enter(
        &self,
        contest: &str,
        username: &str,
        role: v1::Role,
    ) -> Result<String, tonic::Status> {
        let participant = v1::Participant {
            id: username.into(),
            account: username.into(),
            role: role.into(),
            ..Default::default()
        };
        let request =
            v1::CreateParticipantsRequest { contest_id: contest.into(), participants: vec![participant] };
        Ok(self.admin().create_participants(request).await?.into_inner().credentials.remove(0).token)
    }

    /// Returns the session's token.
    pub async fn sign_in(&self, username: &str, password: &str) -> Result<String, tonic::Status> {
        let request =
            v1::SignInRequest { username: username.into(), password: password.into(), ..Default::default() };
        Ok(self.accounts().sign_in(request).await?.into_inner().token)
    }

    pub async fn named_token(&self, name: &str, role: v1::Role) -> String {
        let request = v1::CreateTokenRequest { name: name.into(), role: role.into() };
        self.admin().create_token(request).await.unwrap().into_inner().token
    }

    pub async fn events(
        &self,
        after: &str,
    ) -> Result<tonic::Streaming<v1::WatchEventsResponse>, tonic::Status> {
        let request = v1::WatchEventsRequest { contest_id: "c".into(), after: after.into() };
        Ok(self.contest().watch_events(request).await?.into_inner())
    }

    /// Reads the events up to the first one of the submission `last`.
    pub async fn events_up_to(&self, after: &str, last: i64) -> Vec<v1::WatchEventsResponse> {
        let mut stream = self.events(after).await.unwrap();
        let mut events: Vec<v1::WatchEventsResponse> = Vec::new();
        while events.last().is_none_or(|event| event.submission.as_ref().unwrap().id != last) {
            events.push(in_time("an event", stream.message()).await.unwrap().unwrap());
        }
        events
    }
}
