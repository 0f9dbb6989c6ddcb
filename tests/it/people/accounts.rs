//! Signing in, sessions, passwords and merging.

use tonic::Code;
use v1::{ContestVisibility::Participants, Role};

use super::*;

const DAY: i64 = 86_400;

async fn own_account(api: &Api) -> Result<v1::GetAccountResponse, tonic::Status> {
    Ok(api.accounts().get_account(v1::GetAccountRequest::default()).await?.into_inner())
}

async fn set_password(api: &Api, username: &str, new: &str, current: &str) -> Result<String, tonic::Status> {
    let request = v1::SetPasswordRequest {
        username: username.into(),
        password: new.into(),
        current_password: current.into(),
    };
    Ok(api.accounts().set_password(request).await?.into_inner().password)
}

#[tokio::test]
async fn a_session_acts_in_each_contest_until_it_ends() {
    let judge = two_rounds(Participants).await;
    judge.admin.create_account("Ann", PASSWORD).await.unwrap();
    let own_token = judge.admin.enter("one", "ann", Role::Contestant).await.unwrap();
    let token = judge.anyone.sign_in(" ANN ", PASSWORD).await.unwrap();
    let ann = judge.anyone.with_token(&token);
    solve(&ann, "one").await.unwrap();
    assert_eq!(solve(&ann, "two").await.unwrap_err().code(), Code::NotFound);
    judge.admin.enter("two", "ann", Role::Contestant).await.unwrap();
    assert_eq!(
        judge.admin.enter("two", "ann", Role::Contestant).await.unwrap_err().code(),
        Code::AlreadyExists
    );

    let judge = judge.kill_and_restart().await;
    let ann = judge.anyone.with_token(&token);
    solve(&ann, "two").await.unwrap();
    let entries = own_account(&ann).await.unwrap().entries;
    let mut results: Vec<_> =
        entries.iter().map(|entry| (&*entry.contest_id, entry.rank, entry.score)).collect();
    results.sort();
    assert_eq!(results, [("one", 1, 1010), ("two", 1, 450)]);
    // A participant's token stays within its contest.
    assert_eq!(solve(&judge.anyone.with_token(&own_token), "two").await.unwrap_err().code(), Code::NotFound);

    let other = judge.anyone.with_token(&judge.anyone.sign_in("ann", PASSWORD).await.unwrap());
    other.accounts().sign_out(v1::SignOutRequest::default()).await.unwrap();
    assert_eq!(own_account(&other).await.unwrap_err().code(), Code::Unauthenticated);
    judge.set_time(30 * DAY);
    own_account(&ann).await.unwrap();
    judge.set_time(30 * DAY + 2);
    assert_eq!(own_account(&ann).await.unwrap_err().code(), Code::Unauthenticated);
}

#[tokio::test]
async fn a_wrong_name_and_a_wrong_password_get_the_same_reply() {
    let judge = Judge::start().await;
    judge.admin.create_account("ann", PASSWORD).await.unwrap();
    judge.admin.create_account("bob", "").await.unwrap();
    let mut replies = Vec::new();
    for (username, password) in [("ann", "wrong"), ("nobody", "wrong"), ("bob", ""), ("no name!", "wrong")] {
        let status = judge.anyone.sign_in(username, password).await.unwrap_err();
        replies.push((status.code(), status.message().to_owned(), status.details().to_vec()));
    }
    assert!(replies.iter().all(|reply| *reply == replies[0] && reply.0 == Code::Unauthenticated));
    assert!(judge.admin.create_account("cy", "short").await.unwrap_err().message().contains("fewer than 8"));
    let stored = query_text(
        &judge.folder.path().join("judge.db"),
        "SELECT password_hash FROM accounts WHERE username = 'ann'",
    )
    .await;
    assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
}

#[tokio::test]
async fn a_new_password_ends_the_other_sessions() {
    let judge = Judge::start().await;
    judge.admin.create_account("ann", "cafe\u{301} au lait").await.unwrap();
    let sign_in = async |password: &str| {
        Ok::<_, tonic::Status>(judge.anyone.with_token(&judge.anyone.sign_in("ann", password).await?))
    };
    let (here, elsewhere) =
        (sign_in("caf\u{e9} au lait").await.unwrap(), sign_in("caf\u{e9} au lait").await.unwrap());
    assert_eq!(set_password(&here, "", PASSWORD, "wrong").await.unwrap_err().code(), Code::Unauthenticated);
    set_password(&here, "", PASSWORD, "caf\u{e9} au lait").await.unwrap();
    assert!(own_account(&here).await.is_ok() && own_account(&elsewhere).await.is_err());

    let made = set_password(&judge.admin, "ann", "", "").await.unwrap();
    assert!(own_account(&here).await.is_err() && sign_in(PASSWORD).await.is_err());
    let as_on_a_slip = format!("{} {}", &made[..5], &made[5..]).to_uppercase();
    let first = sign_in(&as_on_a_slip).await.unwrap();
    for second in 1..=20 {
        judge.set_time(second);
        own_account(&first).await.unwrap();
        sign_in(&made).await.unwrap();
    }
    assert!(own_account(&first).await.is_err());
}

#[tokio::test]
async fn registering_makes_an_account_or_uses_one() {
    let judge = two_rounds(Participants).await;
    add_round(&judge, "three", 1, Participants).await;
    let new_account =
        || v1::RegisterRequest { username: "ann".into(), password: PASSWORD.into(), ..Default::default() };
    let first = register(&judge.anyone, "one", new_account()).await.unwrap();
    assert!(register(&judge.anyone, "two", new_account()).await.unwrap_err().message().contains("is taken"));
    let by_token = register(&judge.anyone, "two", with_earlier(&first.token)).await.unwrap();
    let ann = judge.anyone.with_token(&judge.anyone.sign_in("ann", PASSWORD).await.unwrap());
    let by_session = register(&ann, "three", v1::RegisterRequest::default()).await.unwrap();
    for later in [by_token, by_session] {
        assert_eq!((&later.participant_id, &*later.username), (&first.participant_id, "ann"));
    }
    assert_eq!(
        register(&ann, "one", v1::RegisterRequest::default()).await.unwrap_err().code(),
        Code::AlreadyExists
    );

    let bare = register(&judge.anyone, "one", v1::RegisterRequest::default()).await.unwrap();
    let by_own_token = judge.anyone.with_token(&bare.token);
    set_password(&by_own_token, "", PASSWORD, "").await.unwrap();
    judge.anyone.sign_in(&bare.username, PASSWORD).await.unwrap();
    assert!(set_password(&by_own_token, "", "another password", "").await.is_err());
}

#[tokio::test]
async fn a_juror_gains_nothing_in_another_contest() {
    let judge = two_rounds(Participants).await;
    let ann = register(&judge.anyone, "one", v1::RegisterRequest::default()).await.unwrap();
    let of_one = judge.anyone.with_token(&add_juror(&judge, "one").await);
    let of_two = judge.anyone.with_token(&add_juror(&judge, "two").await);
    let with_her_id = v1::Participant { id: ann.participant_id.clone(), ..Default::default() };
    let with_her_account =
        v1::Participant { id: "x".into(), account: ann.username.clone(), ..Default::default() };
    for participant in [with_her_id, with_her_account] {
        let request = v1::CreateParticipantsRequest {
            contest_id: "two".into(),
            participants: vec![participant.clone()],
        };
        assert_eq!(
            of_two.admin().create_participants(request).await.unwrap_err().code(),
            Code::PermissionDenied
        );
        let token = format!("sj_{}", "0".repeat(32));
        let newcomers = vec![v1::Newcomer { participant: Some(participant), token, ..Default::default() }];
        let request =
            v1::ImportParticipantsRequest { contest_id: "two".into(), newcomers, ..Default::default() };
        assert_eq!(
            of_two.admin().import_participants(request).await.unwrap_err().code(),
            Code::PermissionDenied
        );
    }
    let participant = Some(v1::Participant { id: ann.participant_id.clone(), ..Default::default() });
    let unlink = v1::UpdateParticipantRequest {
        contest_id: "one".into(),
        participant,
        update_mask: mask(&["account"]),
    };
    assert_eq!(of_one.admin().update_participant(unlink).await.unwrap_err().code(), Code::PermissionDenied);
    assert_eq!(
        set_password(&of_one, &ann.username, "", "").await.unwrap_err().code(),
        Code::PermissionDenied
    );

    let reset =
        v1::ResetTokensRequest { contest_id: "one".into(), participant_ids: vec![ann.participant_id] };
    let taken = of_one.admin().reset_tokens(reset).await.unwrap().into_inner().credentials.remove(0).token;
    let judge = judge.restart().await;
    let as_her = judge.anyone.with_token(&taken);
    solve(&as_her, "one").await.unwrap();
    assert_eq!(
        register(&judge.anyone, "two", with_earlier(&taken)).await.unwrap_err().code(),
        Code::InvalidArgument
    );
    assert!(set_password(&as_her, "", PASSWORD, "").await.is_err() && own_account(&as_her).await.is_err());
}

#[tokio::test]
async fn merging_moves_the_participants_even_of_an_archived_contest() {
    let judge = two_rounds(Participants).await;
    for (contest, username, password) in [("one", "old", PASSWORD), ("two", "new", ""), ("two", "bob", "")] {
        judge.admin.create_account(username, password).await.unwrap();
        judge.admin.enter(contest, username, Role::Contestant).await.unwrap();
    }
    judge.set_time(DAY);
    judge
        .admin
        .admin()
        .archive_contest(v1::ArchiveContestRequest { contest_id: "one".into() })
        .await
        .unwrap();
    let merge = async |from: &str, into: &str| {
        let request = v1::MergeAccountsRequest { from_username: from.into(), into_username: into.into() };
        judge.admin.accounts().merge_accounts(request).await
    };
    assert!(merge("bob", "new").await.unwrap_err().message().contains("is in the contest `two` already"));
    merge("old", "new").await.unwrap();
    judge.admin.create_account("last", "").await.unwrap();
    merge("new", "last").await.unwrap();
    judge
        .admin
        .admin()
        .unarchive_contest(v1::UnarchiveContestRequest { contest_id: "one".into() })
        .await
        .unwrap();
    let token = judge.anyone.sign_in("last", PASSWORD).await.unwrap();
    assert_eq!(own_account(&judge.anyone.with_token(&token)).await.unwrap().entries.len(), 2);

    let judge = judge.restart().await;
    assert!(judge.anyone.sign_in("old", PASSWORD).await.is_err());
    assert_eq!(solve(&judge.anyone.with_token(&token), "one").await.unwrap().participant_id, "old");
    judge
        .admin
        .accounts()
        .delete_account(v1::DeleteAccountRequest { username: "last".into() })
        .await
        .unwrap();
    judge.admin.create_account("last", PASSWORD).await.unwrap();
    let namesake = judge.anyone.with_token(&judge.anyone.sign_in("last", PASSWORD).await.unwrap());
    assert!(
        own_account(&judge.anyone.with_token(&token)).await.is_err()
            && solve(&namesake, "two").await.is_err()
    );
}
