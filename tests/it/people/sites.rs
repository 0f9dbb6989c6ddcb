//! What a site's token may do, and what a runner's for the whole server may.

use tonic::Code;
use v1::{Role, Verdict};

use super::*;
use crate::support::http::http;

fn for_ann(request: v1::SubmitRequest) -> v1::SubmitRequest {
    v1::SubmitRequest { participant_id: "ann".into(), ..request }
}

async fn link_code(api: &Api, username: &str) -> String {
    let request = v1::CreateSignInLinkRequest { username: username.into(), contest_id: String::new() };
    api.accounts().create_sign_in_link(request).await.unwrap().into_inner().link_code
}

async fn follow_link(judge: &Judge, link_code: &str) -> Result<Api, tonic::Status> {
    let request = v1::SignInRequest { link_code: link_code.into(), ..Default::default() };
    Ok(judge.anyone.with_token(&judge.anyone.accounts().sign_in(request).await?.into_inner().token))
}

#[tokio::test]
async fn a_site_is_told_what_its_contestant_would_be() {
    let judge = Judge::playing(contest()).await;
    let site = judge.anyone.with_token(&judge.admin.named_token("club", Role::Site).await);
    let quiet =
        v1::Problem { feedback: v1::Feedback::VerdictOnly.into(), ..problem("Q", v1::ProblemKind::Solve) };
    judge.admin.add_problem(quiet, vec![test(EASY)]).await.unwrap();
    let hidden = v1::Test { visibility: v1::TestVisibility::Hidden.into(), ..test(EASY) };
    judge.admin.add_problem(problem("H", v1::ProblemKind::Solve), vec![hidden]).await.unwrap();

    let unfinished = submission("Q", &[&full_with(&[(0, '.')])]);
    let by_site = site.submit(for_ann(unfinished.clone())).await.unwrap();
    let by_herself = judge.by("ann").submit(unfinished).await.unwrap();
    assert_eq!(v1::Submission { id: by_site.id, ..by_herself }, by_site);
    assert_eq!(by_site.verdict(), Verdict::WrongAnswer);
    assert_eq!(
        site.submission(by_site.id).await.unwrap(),
        judge.by("ann").submission(by_site.id).await.unwrap()
    );
    for problem in ["Q", "H"] {
        assert_eq!(site.tests(problem).await.unwrap(), judge.by("ann").tests(problem).await.unwrap());
    }
    assert_eq!(
        site.submit(for_ann(submission("H", &[FULL]))).await.unwrap_err().code(),
        Code::FailedPrecondition
    );
    assert_eq!(
        site.submit(replayed("ann", 0, "A", &[FULL])).await.unwrap_err().code(),
        Code::PermissionDenied
    );

    judge.admin.admin().delete_token(v1::DeleteTokenRequest { name: "club".into() }).await.unwrap();
    assert_eq!(site.submission(by_site.id).await.unwrap_err().code(), Code::Unauthenticated);
}

#[tokio::test]
async fn a_site_sees_no_problem_before_the_start() {
    let judge = Judge::playing(v1::Contest { start_time: at(100), ..contest() }).await;
    let site = judge.anyone.with_token(&judge.admin.named_token("club", Role::Site).await);
    assert_eq!(site.tests("A").await.unwrap_err().code(), Code::FailedPrecondition);
}

#[tokio::test]
async fn a_site_finds_its_users_by_their_own_ids_and_signs_them_in_once() {
    let judge = Judge::playing(contest()).await;
    let site = judge.anyone.with_token(&judge.admin.named_token("club", Role::Site).await);
    let account = Some(v1::Account {
        display_name: "Zoë O'Neil".into(),
        external_id: "auth0|123".into(),
        ..Default::default()
    });
    let request = v1::CreateAccountRequest { account, password: String::new() };
    site.accounts().create_account(request.clone()).await.unwrap();
    assert_eq!(site.accounts().create_account(request).await.unwrap_err().code(), Code::AlreadyExists);
    let request = v1::GetAccountRequest { external_id: "auth0|123".into(), ..Default::default() };
    let username = site.accounts().get_account(request).await.unwrap().into_inner().account.unwrap().username;
    assert_eq!(username, "zoe.oneil");
    assert_eq!(site.enter("c", &username, Role::Jury).await.unwrap_err().code(), Code::PermissionDenied);
    site.enter("c", &username, Role::Contestant).await.unwrap();
    assert!(judge.admin.latest_audit(1).await[0].contains("site:club"));

    let (used, late) = (link_code(&site, &username).await, link_code(&site, &username).await);
    let zoe = follow_link(&judge, &used).await.unwrap();
    assert_eq!(zoe.verdict("A", &[FULL]).await, Verdict::Accepted);
    assert!(follow_link(&judge, &used).await.is_err());
    let own_password = v1::SetPasswordRequest { password: PASSWORD.into(), ..Default::default() };
    assert!(zoe.accounts().set_password(own_password).await.is_err());
    let of_deleted = link_code(&site, &site.create_account("tom", "").await.unwrap().username).await;
    site.accounts().delete_account(v1::DeleteAccountRequest { username: "tom".into() }).await.unwrap();
    site.create_account("tom", "").await.unwrap();
    assert!(follow_link(&judge, &of_deleted).await.is_err());
    judge.set_time(301);
    assert!(follow_link(&judge, &late).await.is_err());
}

#[tokio::test]
async fn a_site_cannot_become_a_juror() {
    let judge = Judge::playing(contest()).await;
    let site = judge.anyone.with_token(&judge.admin.named_token("club", Role::Site).await);
    site.create_account("pupil", PASSWORD).await.unwrap();
    assert_eq!(judge.admin.enter("c", "pupil", Role::Jury).await.unwrap_err().code(), Code::InvalidArgument);
    for username in ["teacher", "other"] {
        judge.admin.create_account(username, "").await.unwrap();
    }
    judge.admin.enter("c", "teacher", Role::Jury).await.unwrap();
    let as_teacher = follow_link(&judge, &link_code(&site, "teacher").await).await.unwrap();
    assert_eq!(as_teacher.tests("A").await.unwrap_err().code(), Code::PermissionDenied);
    let everywhere = v1::SignOutRequest { username: "teacher".into() };
    assert_eq!(as_teacher.accounts().sign_out(everywhere).await.unwrap_err().code(), Code::PermissionDenied);
    add_round(&judge, "open", 1, v1::ContestVisibility::Public).await;
    add_round(&judge, "closed", 1, v1::ContestVisibility::Public).await;
    let registered = register(&as_teacher, "open", v1::RegisterRequest::default()).await.unwrap().token;
    for token in [registered, site.enter("closed", "teacher", Role::Contestant).await.unwrap()] {
        let first_password = v1::SetPasswordRequest { password: PASSWORD.into(), ..Default::default() };
        assert!(judge.anyone.with_token(&token).accounts().set_password(first_password).await.is_err());
    }
    for username in ["teacher", "other"] {
        let reset = v1::SetPasswordRequest { username: username.into(), ..Default::default() };
        assert_eq!(site.accounts().set_password(reset).await.unwrap_err().code(), Code::PermissionDenied);
        let merge =
            v1::MergeAccountsRequest { from_username: username.into(), into_username: "pupil".into() };
        assert_eq!(site.accounts().merge_accounts(merge).await.unwrap_err().code(), Code::PermissionDenied);
    }
}

#[tokio::test]
async fn a_named_runner_judges_any_contests_programs() {
    let judge = Judge::taking_programs().await;
    let runner = judge.anyone.with_token(&judge.admin.named_token("lab", Role::Runner).await);
    let id = judge.hand_in("ann", "right").await;
    runner.as_runner("lab").judge_next().await;
    assert_ne!(judge.by("ann").submission(id).await.unwrap().verdict(), Verdict::Pending);
}

#[tokio::test]
async fn only_standings_are_framed_and_only_by_the_named_origins() {
    let ancestors = async |judge: &Judge, path: &str| {
        let (_, page) = http(&judge.url, &format!("GET {path}"), &[], b"").await;
        page.split_once("frame-ancestors ").unwrap().1.lines().next().unwrap().to_owned()
    };
    let judge = Judge::start().await;
    assert_eq!(ancestors(&judge, "/contests/c").await, "'none'");
    let judge = judge.restart_with(|config| config.embed_origin("https://club.example/")).await;
    for path in ["/contests/c", "/series"] {
        assert_eq!(ancestors(&judge, path).await, "https://club.example");
    }
    for path in ["/", "/contests/c/play", "/contests/c/jury"] {
        assert_eq!(ancestors(&judge, path).await, "'none'");
    }
}
