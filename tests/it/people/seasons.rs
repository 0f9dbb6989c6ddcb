//! Seasons that are stored, and who may read a series of private rounds.

use tonic::Code;
use v1::ContestVisibility::{Participants, Public};

use super::*;

async fn totals(api: &Api, request: v1::GetSeriesRequest) -> Result<Vec<u64>, tonic::Status> {
    Ok(api.contest().get_series(request).await?.into_inner().rows.iter().map(|row| row.total).collect())
}

fn both_rounds() -> v1::GetSeriesRequest {
    v1::GetSeriesRequest { contest_ids: vec!["one".into(), "two".into()], ..Default::default() }
}

fn stored() -> v1::GetSeriesRequest {
    v1::GetSeriesRequest { season_id: "year".into(), ..Default::default() }
}

#[tokio::test(flavor = "multi_thread")]
async fn those_who_played_read_a_season_of_private_rounds() {
    let judge = two_rounds(Participants).await;
    add_round(&judge, "open", 7, Public).await;
    let enter = async |contest, request| {
        let token = register(&judge.anyone, contest, request).await.unwrap().token;
        solve(&judge.anyone.with_token(&token), contest).await.unwrap();
        token
    };
    let first = enter("one", v1::RegisterRequest::default()).await;
    let ann = judge.anyone.with_token(&enter("two", with_earlier(&first)).await);
    let bob = enter("two", v1::RegisterRequest::default()).await;
    let stranger = judge.anyone.with_token(&enter("open", v1::RegisterRequest::default()).await);
    assert_eq!(totals(&ann, both_rounds()).await.unwrap(), [1460, 450]);
    assert_eq!(
        totals(&judge.anyone.with_token(&bob), both_rounds()).await.unwrap_err().code(),
        Code::NotFound
    );

    judge.desk().run("season create year one two --scale-to 1000").ok();
    judge.desk().run("season update year --add open --best 2").ok();
    for outsider in [&stranger, &judge.anyone] {
        assert_eq!(totals(outsider, stored()).await.unwrap_err().code(), Code::NotFound);
        assert!(
            outsider
                .contest()
                .list_seasons(v1::ListSeasonsRequest::default())
                .await
                .unwrap()
                .into_inner()
                .seasons
                .is_empty()
        );
    }
    let judge = judge.restart().await;
    assert_eq!(totals(&judge.anyone.with_token(&bob), stored()).await.unwrap(), [2000, 1000, 1000]);
    assert!(judge.desk().run_as(&bob, "season show year --csv", "").ok().contains(",2000,"));
    let unfrozen = v1::GetSeriesRequest { unfrozen: true, ..stored() };
    assert_eq!(
        totals(&judge.anyone.with_token(&bob), unfrozen).await.unwrap_err().code(),
        Code::PermissionDenied
    );

    judge.set_time(86_400);
    judge.desk().run("contest archive one").fails(1, "a stored season");
    judge.desk().run("contest delete one --with-submissions --confirm one").ok();
    add_round(&judge, "one", 5, Participants).await;
    assert!(judge.desk().run("season list").ok().contains(" two, open"));
    assert!(!judge.restart().await.desk().run("season list").ok().contains("one"));
}

#[tokio::test]
async fn an_account_joins_entries_and_two_accounts_keep_equal_ids_apart() {
    let judge = two_rounds(Public).await;
    for username in ["ann", "bob"] {
        judge.admin.create_account(username, "").await.unwrap();
    }
    for (contest, id, account) in [("one", "u1", "ann"), ("two", "u1", "bob"), ("two", "u2", "")] {
        let participants =
            vec![v1::Participant { id: id.into(), account: account.into(), ..Default::default() }];
        let request = v1::CreateParticipantsRequest { contest_id: contest.into(), participants };
        let token = judge
            .admin
            .admin()
            .create_participants(request)
            .await
            .unwrap()
            .into_inner()
            .credentials
            .remove(0)
            .token;
        solve(&judge.anyone.with_token(&token), contest).await.unwrap();
    }
    assert_eq!(totals(&judge.anyone, both_rounds()).await.unwrap(), [1010, 450, 450]);
    let participant = Some(v1::Participant { id: "u2".into(), account: "ann".into(), ..Default::default() });
    let request = v1::UpdateParticipantRequest { contest_id: "two".into(), participant, update_mask: None };
    judge.admin.admin().update_participant(request).await.unwrap();
    assert_eq!(totals(&judge.anyone, both_rounds()).await.unwrap(), [1460, 450]);

    judge.admin.create_account("vic", "").await.unwrap();
    judge.admin.enter("one", "vic", v1::Role::Contestant).await.unwrap();
    let participants =
        vec![v1::Participant { id: "vic".into(), display_name: "Impostor".into(), ..Default::default() }];
    let juror = judge.anyone.with_token(&add_juror(&judge, "two").await);
    juror
        .admin()
        .create_participants(v1::CreateParticipantsRequest { contest_id: "two".into(), participants })
        .await
        .unwrap();
    assert_eq!(totals(&judge.anyone, both_rounds()).await.unwrap(), [1460, 450, 0, 0]);
}

#[tokio::test]
async fn a_token_of_a_later_round_keeps_a_running_round_in_the_total() {
    let judge = two_rounds(Public).await;
    let windows = v1::Contest {
        id: "one".into(),
        duration: Some(prost_types::Duration { seconds: 60, nanos: 0 }),
        ..Default::default()
    };
    judge
        .admin
        .admin()
        .update_contest(v1::UpdateContestRequest { contest: Some(windows), ..Default::default() })
        .await
        .unwrap();
    let first = register(&judge.anyone, "one", v1::RegisterRequest::default()).await.unwrap().token;
    let in_first = judge.anyone.with_token(&first);
    in_first
        .contest()
        .start_contest(v1::StartContestRequest { contest_id: "one".into(), ..Default::default() })
        .await
        .unwrap();
    solve(&in_first, "one").await.unwrap();
    judge.set_time(100);
    let second = register(&judge.anyone, "two", with_earlier(&first)).await.unwrap().token;
    assert_eq!(totals(&judge.anyone.with_token(&second), both_rounds()).await.unwrap(), [1010]);
    assert_eq!(totals(&judge.anyone, both_rounds()).await.unwrap(), [0]);
}

#[tokio::test]
async fn a_registration_that_has_no_account_still_proves_who_one_is() {
    let judge = two_rounds(Public).await;
    add_round(&judge, "three", 1, Public).await;
    let first = register(&judge.anyone, "one", v1::RegisterRequest::default()).await.unwrap();
    judge
        .admin
        .accounts()
        .delete_account(v1::DeleteAccountRequest { username: first.username })
        .await
        .unwrap();
    let with_password = v1::RegisterRequest {
        username: "ann".into(),
        password: PASSWORD.into(),
        ..with_earlier(&first.token)
    };
    let second = register(&judge.anyone, "two", with_password).await.unwrap();
    assert_eq!(register(&judge.anyone, "three", with_earlier(&first.token)).await.unwrap().username, "ann");
    solve(&judge.anyone.with_token(&first.token), "one").await.unwrap();
    solve(&judge.anyone.with_token(&second.token), "two").await.unwrap();
    assert_eq!(totals(&judge.anyone, both_rounds()).await.unwrap(), [1460]);
}
