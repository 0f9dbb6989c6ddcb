//! Entering a contest by oneself.

use tonic::{Code, Status};

use super::*;
use crate::support::http::{bearer, http};

fn open() -> v1::Contest {
    v1::Contest { registration_open: true, ..with_bonus() }
}

fn named(name: &str) -> v1::RegisterRequest {
    v1::RegisterRequest { contest_id: "c".into(), display_name: name.into(), ..Default::default() }
}

async fn register(api: &Api, request: v1::RegisterRequest) -> Result<v1::RegisterResponse, Status> {
    Ok(api.contest().register(request).await?.into_inner())
}

#[tokio::test]
async fn registration_is_off_until_it_is_opened_and_ends_with_the_contest() {
    let mut judge = Judge::playing(with_bonus()).await;
    let juror = judge.add_juror().await;
    refused(register(&judge.anyone, named("Di")).await, Code::FailedPrecondition, "not open");
    juror.update_contest(open(), &["registration_open"]).await.unwrap();
    let di = register(&judge.anyone.with_token("stale"), named(" Di Ünal ")).await.unwrap();
    let with_code = v1::Contest { registration_code: "owl".into(), ..open() };
    refused(juror.update_contest(with_code, &[]).await, Code::PermissionDenied, "a juror may");
    juror.update_contest(with_bonus(), &["registration_open"]).await.unwrap();
    refused(register(&judge.anyone, named("Ed")).await, Code::FailedPrecondition, "not open");
    juror.update_contest(open(), &[]).await.unwrap();

    let judge = judge.restart().await;
    judge.anyone.with_token(&di.token).start().await.unwrap();
    assert_eq!(judge.admin.row(&di.participant_id).await.display_name, "Di Ünal");
    judge.set_time(WEEKEND);
    refused(register(&judge.anyone, named("Ed")).await, Code::FailedPrecondition, "not open");
}

#[tokio::test]
async fn a_newcomer_gives_the_code_and_just_the_attributes_that_are_asked_for() {
    let contest = v1::Contest {
        registration_code: "Night-Owl".into(),
        registration_attributes: vec!["Country".into()],
        visibility: v1::ContestVisibility::Participants.into(),
        ..open()
    };
    let judge = Judge::playing(contest).await;
    let right = v1::RegisterRequest {
        code: " night-owl".into(),
        attributes: attributes(&[("country", "India")]),
        ..named("Di")
    };
    let with_attributes = |pairs| v1::RegisterRequest { attributes: attributes(pairs), ..right.clone() };
    let with_name = |name: &str| v1::RegisterRequest { display_name: name.into(), ..right.clone() };
    for (request, cause) in [
        (with_attributes(&[("country", " ")]), "attributes.Country: is required"),
        (with_attributes(&[("country", "India"), ("seed", "1")]), "`seed` is not asked for"),
        (with_attributes(&[("country", "In\ndia")]), "line break"),
        (with_name(" "), "display_name: is required"),
        (with_name("Di\u{1b}[2J"), "control character"),
        (with_name(&"я".repeat(201)), "200 characters"),
    ] {
        refused(register(&judge.anyone, request).await, Code::InvalidArgument, cause);
    }
    let guess = v1::RegisterRequest { code: "owl".into(), ..right.clone() };
    refused(register(&judge.anyone, guess).await, Code::PermissionDenied, "code");
    let di = register(&judge.anyone, right).await.unwrap();
    judge.anyone.with_token(&di.token).start().await.unwrap();
    assert_eq!(judge.admin.row(&di.participant_id).await.attributes, attributes(&[("Country", "India")]));

    let request = v1::GetContestRequest { contest_id: "c".into() };
    let shown = format!("{:?}", judge.by("ann").contest().get_contest(request).await.unwrap().into_inner());
    let form = http(&judge.url, "GET /parts/c/registration", &[], b"").await.1;
    let audit =
        http(&judge.url, "POST /sudoku_judge.v1.AdminService/ListAuditEntries", &bearer(ADMIN_TOKEN), b"")
            .await
            .1;
    assert!(
        shown.contains("needs_code: true")
            && form.contains(r#""needsCode":true"#)
            && audit.contains("CreateContest")
    );
    assert!(!format!("{shown}{form}{audit}").to_lowercase().contains("night-owl"));
}

#[tokio::test]
async fn registration_is_bounded_for_each_address_and_in_all() {
    let contest = v1::Contest {
        registration_code: "owl".into(),
        registration_limit: Some(7),
        registration_limit_per_address: Some(3),
        ..open()
    };
    let judge = Judge::playing(contest).await;
    let right = v1::RegisterRequest { code: "owl".into(), ..named("Di") };
    refused(register(&judge.anyone, named("Di")).await, Code::PermissionDenied, "code");
    let first = register(&judge.anyone, right.clone()).await.unwrap();
    register(&judge.anyone, right.clone()).await.unwrap();
    // A new token brings no new allowance.
    let with_new_token = judge.anyone.with_token(&first.token);
    refused(register(&with_new_token, right.clone()).await, Code::ResourceExhausted, "from one address");

    judge.set_time(3600);
    let at_once =
        futures_util::future::join_all([(); 3].map(|()| register(&judge.anyone, right.clone()))).await;
    let refusals: Vec<_> = at_once.into_iter().filter_map(Result::err).collect();
    assert!(refusals.len() == 1 && refusals[0].message().contains("is full"), "{refusals:?}");
}

#[tokio::test]
async fn a_repeat_with_the_same_token_is_one_registration_and_an_earlier_token_keeps_its_id() {
    let mut judge = Judge::playing(open()).await;
    judge.add_juror().await;
    let own = v1::RegisterRequest { token: format!("sj_{:032x}", 7), ..named("Di") };
    let (first, second) =
        tokio::join!(register(&judge.anyone, own.clone()), register(&judge.anyone, own.clone()));
    let di = first.unwrap();
    assert_eq!((&di, &di.token), (&second.unwrap(), &own.token));

    judge.admin.create_contest(v1::Contest { id: "next".into(), ..open() }).await.unwrap();
    let next = v1::RegisterRequest { contest_id: "next".into(), ..named("Di") };
    let after = |earlier: &str| v1::RegisterRequest { earlier_token: earlier.into(), ..next.clone() };
    assert_eq!(register(&judge.anyone, after(&di.token)).await.unwrap().participant_id, di.participant_id);
    refused(register(&judge.anyone, after(&di.token)).await, Code::AlreadyExists, "participant");
    for not_registered in [ADMIN_TOKEN, &judge.tokens["juror"], &judge.tokens["ann"], "sj_0"] {
        refused(register(&judge.anyone, after(not_registered)).await, Code::InvalidArgument, "earlier token");
    }
    let taken = v1::RegisterRequest { token: di.token, ..next.clone() };
    refused(register(&judge.anyone, taken).await, Code::InvalidArgument, "somebody else's");
    assert_ne!(register(&judge.anyone, next).await.unwrap().participant_id, di.participant_id);
}

#[tokio::test]
async fn one_name_with_one_e_mail_address_enters_once() {
    let judge = Judge::playing(v1::Contest { registration_attributes: vec!["Почта".into()], ..open() }).await;
    let enter = async |judge: &Judge, name: &str, address: &str| {
        register(
            &judge.anyone,
            v1::RegisterRequest { attributes: attributes(&[("Почта", address)]), ..named(name) },
        )
        .await
    };
    let first = enter(&judge, "Zoé Lee", "lee@example.org").await.unwrap();
    let judge = judge.restart().await;
    for (name, address) in [("Zoé Lee", "lee@example.org"), (" zoe\u{301}  LEE", "Lee@Example.org ")] {
        refused(enter(&judge, name, address).await, Code::AlreadyExists, "has entered the contest already");
    }
    enter(&judge, "Max Lee", "lee@example.org").await.unwrap();
    enter(&judge, "Zoé Lee", "zoe@example.org").await.unwrap();

    let deletion =
        v1::DeleteParticipantRequest { contest_id: "c".into(), participant_id: first.participant_id };
    judge.admin.admin().delete_participant(deletion).await.unwrap();
    enter(&judge, "Zoé Lee", "lee@example.org").await.unwrap();
}

#[tokio::test]
async fn a_token_that_has_registered_does_not_stand_for_another_name() {
    let judge = Judge::playing(open()).await;
    let with_token = |name| v1::RegisterRequest { token: format!("sj_{}", "1".repeat(32)), ..named(name) };
    let first = register(&judge.anyone, with_token("Di ")).await.unwrap();
    assert_eq!(register(&judge.anyone, with_token("Di ")).await.unwrap(), first);
    refused(register(&judge.anyone, with_token("Ed")).await, Code::InvalidArgument, "somebody else's");
}
