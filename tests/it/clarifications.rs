//! Contestants' questions, and the jury's answers.

use tonic::Code;
use v1::Audience::{Asker, Everybody};

use crate::support::*;

/// Each as `ID|ASKER|QUESTION|ANSWER|ANSWERED BY`.
async fn read_by(api: &Api) -> Vec<String> {
    let describe = |one: v1::Clarification| {
        [one.id, one.participant_id, one.question, one.answer, one.answered_by].join("|")
    };
    api.clarifications("").await.unwrap().into_iter().map(describe).collect()
}

#[tokio::test]
async fn an_answer_reaches_the_asker_or_everybody_and_survives_a_restart() {
    let mut judge = Judge::playing(contest()).await;
    let juror = judge.add_juror().await;
    judge.by("ann").ask("A", "Mine?").await.unwrap();
    judge.set_time(1);
    judge.by("ann").ask("", "Ours?").await.unwrap();
    juror.answer("ann/1", "Yours.", Asker).await.unwrap();
    judge.admin.answer("ann/2", "Wrong.", Everybody).await.unwrap();
    refused(
        juror.answer("ann/2", "Only yours.", Asker).await,
        Code::FailedPrecondition,
        "everybody would read",
    );
    juror.answer("ann/2", "All's.", Everybody).await.unwrap();
    assert_eq!(judge.admin.latest_audit(2).await, ["juror AnswerQuestion", "admin AnswerQuestion"]);

    for _ in 0..2 {
        assert_eq!(read_by(&judge.by("ann")).await, ["ann/1|ann|Mine?|Yours.|", "ann/2|ann|Ours?|All's.|"]);
        assert_eq!(read_by(&judge.by("bob")).await, ["all-1||Ours?|All's.|"]);
        assert_eq!(
            read_by(&judge.admin).await,
            ["ann/1|ann|Mine?|Yours.|juror", "ann/2|ann|Ours?|All's.|juror"]
        );
        judge = judge.restart().await;
    }
}

#[tokio::test]
async fn both_sides_are_told_what_is_new_and_a_rival_only_what_is_public() {
    let judge = Judge::playing(contest()).await;
    let watch = async |api: Api| {
        let request = v1::WatchClarificationsRequest { contest_id: "c".into() };
        api.contest().watch_clarifications(request).await.unwrap().into_inner()
    };
    let next = async |stream: &mut tonic::Streaming<v1::WatchClarificationsResponse>| {
        let one = in_time("a clarification", stream.message()).await.unwrap().unwrap().clarification.unwrap();
        format!("{} {}", one.id, one.answer)
    };
    let mut jury = watch(judge.admin.clone()).await;
    let mut ann = watch(judge.by("ann")).await;
    let mut bob = watch(judge.by("bob")).await;

    judge.by("ann").ask("A", "Why?").await.unwrap();
    assert_eq!([next(&mut jury).await, next(&mut ann).await], ["ann/1 ", "ann/1 "]);
    judge.admin.answer("ann/1", "Privately", Asker).await.unwrap();
    assert_eq!(next(&mut ann).await, "ann/1 Privately");
    judge.admin.answer("ann/1", "Publicly", Everybody).await.unwrap();
    assert_eq!(next(&mut bob).await, "all-1 Publicly");
}

#[tokio::test]
async fn questions_are_bounded_in_size_rate_and_number() {
    let judge = Judge::playing(contest()).await;
    let ann = judge.by("ann");
    refused(ann.ask("A", &"я".repeat(2001)).await, Code::InvalidArgument, "2000");
    refused(ann.ask("A", " \n").await, Code::InvalidArgument, "text");
    refused(ann.ask("Z", "Which?").await, Code::NotFound, "Z");

    let longest = "я".repeat(2000);
    assert_eq!(ann.ask("A", &longest).await.unwrap(), ann.ask("A", &longest).await.unwrap());
    for number in 2..=5 {
        ann.ask("A", &format!("Question {number}")).await.unwrap();
    }
    refused(ann.ask("A", "Too soon").await, Code::ResourceExhausted, "5 questions a minute");
    judge.by("bob").ask("A", "Mine is the first").await.unwrap();

    judge.set_time(61);
    for number in 6..=10 {
        ann.ask("A", &format!("Question {number}")).await.unwrap();
    }
    judge.set_time(122);
    refused(ann.ask("A", "Too many").await, Code::ResourceExhausted, "no answer yet");
    refused(judge.admin.answer("ann/1", &"я".repeat(4001), Asker).await, Code::InvalidArgument, "4000");
    refused(judge.admin.answer("ann/11", "To what?", Asker).await, Code::NotFound, "ann/11");
    judge.admin.answer("ann/1", "No comment", Asker).await.unwrap();
    assert_eq!(ann.ask("A", "Room again").await.unwrap().id, "ann/11");
}

#[tokio::test]
async fn a_question_before_the_start_does_not_show_which_problems_there_are() {
    let judge = Judge::playing(v1::Contest { start_time: at(10), ..contest() }).await;
    let refusal = async |problem| judge.by("ann").ask(problem, "Is it there?").await.unwrap_err().code();
    assert_eq!(refusal("A").await, refusal("Z").await);
    judge.by("ann").ask("", "When do we start?").await.unwrap();
}

#[tokio::test]
async fn somebody_who_takes_a_deleted_id_does_not_read_its_questions() {
    let mut judge = Judge::playing(contest()).await;
    judge.by("ann").ask("A", "A secret").await.unwrap();
    let request = v1::DeleteParticipantRequest { contest_id: "c".into(), participant_id: "ann".into() };
    judge.admin.admin().delete_participant(request).await.unwrap();
    judge.tokens.extend(judge.admin.enrol(&["ann"], v1::Role::Contestant).await.unwrap());
    assert_eq!(read_by(&judge.by("ann")).await, [""; 0]);
    judge.by("ann").ask("A", "Another").await.unwrap();
    assert_eq!(read_by(&judge.restart().await.by("ann")).await, ["ann/2|ann|Another||"]);
}

#[tokio::test]
async fn an_answer_does_not_replace_one_that_its_author_has_not_seen() {
    let judge = Judge::playing(contest()).await;
    judge.by("ann").ask("", "Why?").await.unwrap();
    let answer = async |text: &str, expected: &str| {
        let request = v1::AnswerQuestionRequest {
            contest_id: "c".into(),
            clarification_id: "ann/1".into(),
            text: text.into(),
            expected_answer: Some(expected.into()),
            ..Default::default()
        };
        judge.admin.admin().answer_question(request).await
    };
    for _ in 0..2 {
        answer("First.", "").await.unwrap();
    }
    refused(answer("Second.", "").await, Code::Aborted, "changed meanwhile");
    answer("Second.", "First.").await.unwrap();
    assert_eq!(read_by(&judge.by("ann")).await, ["ann/1|ann|Why?|Second.|"]);
}

#[tokio::test]
async fn a_request_id_makes_an_announcement_count_once_even_across_a_restart() {
    let mut judge = Judge::playing(contest()).await;
    for (text, id, number) in
        [("Hi", "a", 1), ("Hi", "a", 1), ("Bye", "a", 2), ("Hi", "b", 3), ("Hi", "", 4), ("Hi", "", 5)]
    {
        let request = v1::CreateAnnouncementRequest {
            contest_id: "c".into(),
            text: text.into(),
            request_id: id.into(),
        };
        let made = judge.admin.admin().create_announcement(request).await.unwrap().into_inner().announcement;
        assert_eq!(made.unwrap().number, number);
        judge = judge.restart().await;
    }
}
