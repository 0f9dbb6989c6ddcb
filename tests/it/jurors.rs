//! What a juror may do within the calls that are open to them.

use tonic::Code;

use crate::support::*;

#[tokio::test]
async fn a_juror_reads_and_corrects_everything_under_their_own_name() {
    let mut judge = Judge::taking_programs_in(v1::Contest { freeze_time: at(0), ..contest() }).await;
    let juror = judge.add_juror().await;
    let submission = judge.play(5, "ann", "A", &[FULL]).await;
    assert_eq!(juror.tests("P").await.unwrap(), judge.admin.tests("P").await.unwrap());
    assert_eq!(juror.unfrozen_board().await.rows[0].solved, 1);
    assert_eq!(juror.board().await.total_rows, 3, "a juror is ranked");

    juror.overrule(submission.id, v1::Verdict::WrongAnswer).await;
    juror.set_disqualified("bob", true).await;
    juror.update_contest(v1::Contest { end_time: at(4000), ..contest() }, &["end_time"]).await.unwrap();
    assert_eq!(
        judge.restart().await.admin.latest_audit(4).await,
        [
            "juror UpdateContest",
            "juror UpdateParticipant",
            "juror OverrideVerdict",
            "admin CreateParticipants"
        ]
    );
}

#[tokio::test]
async fn a_juror_cannot_widen_their_own_rights_or_change_the_rules() {
    let mut judge = Judge::playing(contest()).await;
    let juror = judge.add_juror().await;
    judge.add_runner().await;
    for role in [v1::Role::Runner, v1::Role::Jury] {
        refused(juror.enrol(&["friend"], role).await, Code::PermissionDenied, "only an admin");
    }
    refused(juror.give_attributes("runner", &[("a", "b")]).await, Code::PermissionDenied, "only an admin");
    let reset = v1::ResetTokensRequest { contest_id: "c".into(), participant_ids: vec!["runner".into()] };
    refused(juror.admin().reset_tokens(reset).await, Code::PermissionDenied, "only an admin");
    let delete = v1::DeleteParticipantRequest { contest_id: "c".into(), participant_id: "runner".into() };
    refused(juror.admin().delete_participant(delete).await, Code::PermissionDenied, "only an admin");

    let changed = v1::Contest { public_attributes: vec!["school".into()], ..scored(v1::Scoring::Ioi) };
    for field in ["scoring", "public_attributes", "*"] {
        refused(
            juror.update_contest(changed.clone(), &[field]).await,
            Code::PermissionDenied,
            "only a contest's times",
        );
    }
    let whole_log = juror.admin().list_audit_entries(v1::ListAuditEntriesRequest::default()).await;
    refused(whole_log, Code::PermissionDenied, "admin");
}

#[tokio::test]
async fn a_disqualified_juror_loses_their_rights_in_the_middle_of_a_watch() {
    let mut judge = Judge::playing(contest()).await;
    let juror = judge.add_juror().await;
    let request = v1::WatchClarificationsRequest { contest_id: "c".into() };
    let mut questions = juror.contest().watch_clarifications(request).await.unwrap().into_inner();
    judge.admin.set_disqualified("juror", true).await;
    judge.by("ann").ask("A", "Private").await.unwrap();
    refused(in_time("the watch to end", questions.message()).await, Code::PermissionDenied, "");
    refused(juror.enrol(&["friend"], v1::Role::Contestant).await, Code::PermissionDenied, "");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_jurors_commands_reach_only_contestants_and_print_no_dead_token() {
    let mut judge = Judge::playing(contest()).await;
    judge.add_juror().await;
    let desk = judge.desk();
    let run = |line| desk.run_as(&judge.tokens["juror"], line, "");
    assert_eq!(run("participant reset-tokens c --all").ok().lines().count(), 4);
    desk.write("roster.csv", "id,role\nlab,runner\n");
    assert_eq!(run("participant import c roster.csv").fails(1, "only an admin").output, "");
}
