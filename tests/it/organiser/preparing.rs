//! Signing in by the link, generating tests, and the list of what is not ready.

use tonic::Code;
use v1::ObstacleKind::*;

use crate::support::{binary::Desk, *};

async fn obstacles(judge: &Judge) -> Vec<(v1::ObstacleKind, String)> {
    let reply = judge.admin.setup().get_readiness(v1::GetReadinessRequest { contest_id: "c".into() }).await;
    reply.unwrap().into_inner().obstacles.iter().map(|one| (one.kind(), one.subjects.join(" "))).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_list_names_what_is_not_ready_until_it_is() {
    let judge = Judge::start().await;
    judge.admin.create_contest(contest()).await.unwrap();
    assert_eq!(obstacles(&judge).await, [(NoProblems, String::new()), (NobodyEntered, String::new())]);
    judge.desk().run("contest check c").fails(1, "not ready");

    judge.admin.enrol(&["ann", "bob"], v1::Role::Contestant).await.unwrap();
    judge.admin.add_problem(problem("A", v1::ProblemKind::Solve), vec![test(EASY)]).await.unwrap();
    assert_eq!(obstacles(&judge).await, []);
    judge.desk().run("contest check c").ok();

    let in_c = v1::Problem { languages: vec!["c".into()], ..programs::squares("P") };
    judge.admin.add_problem(in_c, text_test("42")).await.unwrap();
    judge.admin.give_attributes("ann", &[("class", "9A")]).await.unwrap();
    judge.admin.give_attributes("bob", &[("class", "9 а")]).await.unwrap();
    let expected = [(NoRunner, "c"), (NoStatement, "P"), (NoSample, "P"), (AlikeValues, "9 а 9A")];
    assert_eq!(obstacles(&judge).await, expected.map(|(kind, subjects)| (kind, subjects.to_owned())));
}

#[tokio::test]
async fn generated_tests_are_taken_as_they_are_and_differ_each_time() {
    let judge = Judge::playing(contest()).await;
    let generate = async |kind: v1::ProblemKind, variant: v1::GeneratedVariant, count| {
        let (kind, variant) = (kind.into(), variant.into());
        let request = v1::GenerateTestsRequest { kind, variant, count, side: Some(6), difficulty: 0 };
        judge.admin.setup().generate_tests(request).await.map(|reply| reply.into_inner().tests)
    };
    let (solve, classic) = (v1::ProblemKind::Solve, v1::GeneratedVariant::Unspecified);
    for (id, kind, variant) in [
        ("K", solve, v1::GeneratedVariant::Killer),
        ("V", v1::ProblemKind::Valid, classic),
        ("S", solve, classic),
    ] {
        let tests = generate(kind, variant, 2).await.unwrap();
        assert_ne!(tests, generate(kind, variant, 2).await.unwrap());
        judge.admin.add_problem(problem(id, kind), tests).await.unwrap();
    }
    refused(generate(solve, classic, 51).await, Code::InvalidArgument, "count: past the limit of 50");
}

#[test]
fn the_admins_link_is_printed_only_at_a_terminal() {
    let mut desk = Desk::new();
    desk.run("serve --listen 127.0.0.1:0 --admin-link").fails(2, "needs a terminal");
    assert!(!desk.serve().log.contains("link="));
}
