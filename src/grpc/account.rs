//! `AccountService`.

use tonic::Request;

use super::{Api, Reply, caller_and_message, reply};
use crate::{
    contest::{NameSearch, checked_text, required},
    judge::{PageRequest, Password},
    limits::MAX_SEARCH_CHARS,
    wire::{
        given,
        v1::{self, account_service_server::AccountService},
    },
};

#[tonic::async_trait]
impl AccountService for Api {
    async fn create_account(
        &self,
        request: Request<v1::CreateAccountRequest>,
    ) -> Reply<v1::CreateAccountResponse> {
        let (caller, request) = caller_and_message(request);
        let stated = required("account", request.account)?.into();
        let account = self.judge.create_account(&caller, stated, given(request.password)).await?;
        reply(v1::CreateAccountResponse { account: Some((&*account).into()) })
    }

    async fn get_account(&self, request: Request<v1::GetAccountRequest>) -> Reply<v1::GetAccountResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.get_account(&caller, &request.into())?.into())
    }

    async fn list_accounts(
        &self,
        request: Request<v1::ListAccountsRequest>,
    ) -> Reply<v1::ListAccountsResponse> {
        let (caller, request) = caller_and_message(request);
        let search = NameSearch::new(&checked_text("search", request.search, MAX_SEARCH_CHARS)?);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_accounts(&caller, &search, &page)?.map(|account| (&*account).into());
        reply(v1::ListAccountsResponse { accounts: found.items, next_page_token: found.next_token })
    }

    async fn delete_account(
        &self,
        request: Request<v1::DeleteAccountRequest>,
    ) -> Reply<v1::DeleteAccountResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.delete_account(&caller, request.username).await?;
        reply(v1::DeleteAccountResponse {})
    }

    async fn sign_in(&self, request: Request<v1::SignInRequest>) -> Reply<v1::SignInResponse> {
        let (caller, request) = caller_and_message(request);
        reply(match given(request.link_code) {
            Some(code) => self.judge.sign_in_by_link(&code).await?.into(),
            None => self.judge.sign_in(&caller, &request.username, &request.password).await?.into(),
        })
    }

    async fn sign_out(&self, request: Request<v1::SignOutRequest>) -> Reply<v1::SignOutResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.sign_out(&caller, given(request.username)).await?;
        reply(v1::SignOutResponse {})
    }

    async fn set_password(&self, request: Request<v1::SetPasswordRequest>) -> Reply<v1::SetPasswordResponse> {
        let (caller, request) = caller_and_message(request);
        let made = self.judge.set_password(&caller, request.into()).await?;
        reply(v1::SetPasswordResponse { password: made.map(Password::reveal).unwrap_or_default() })
    }

    async fn merge_accounts(
        &self,
        request: Request<v1::MergeAccountsRequest>,
    ) -> Reply<v1::MergeAccountsResponse> {
        let (caller, request) = caller_and_message(request);
        let account =
            self.judge.merge_accounts(&caller, request.from_username, request.into_username).await?;
        reply(v1::MergeAccountsResponse { account: Some((&*account).into()) })
    }

    async fn create_sign_in_link(
        &self,
        request: Request<v1::CreateSignInLinkRequest>,
    ) -> Reply<v1::CreateSignInLinkResponse> {
        let (caller, request) = caller_and_message(request);
        let contest_id = given(request.contest_id);
        reply(self.judge.create_sign_in_link(&caller, &request.username, contest_id.as_deref())?.into())
    }
}
