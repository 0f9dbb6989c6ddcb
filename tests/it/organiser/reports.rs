//! The winners, filters with several values, the standings at a minute, practice, and opened tests.

use tonic::Code;

use crate::support::{binary::Desk, *};

/// ann and bob of 9A tie, and cy of 9B is behind them. `=Dee` of 10A has solved nothing. The freeze is at minute 50.
async fn played() -> Judge {
    let judge = Judge::taking_programs_in(v1::Contest { freeze_time: at(3000), ..contest() }).await;
    let dee = v1::Participant { id: "dee".into(), display_name: "=Dee <b>".into(), ..Default::default() };
    judge.admin.add_participants(vec![dee]).await.unwrap();
    for (id, class) in [("ann", "9A"), ("bob", "9A"), ("cy", "9B"), ("dee", "10A")] {
        judge.admin.give_attributes(id, &[("class", class)]).await.unwrap();
    }
    judge.play(60, "ann", "A", &[FULL]).await;
    judge.play(60, "bob", "A", &[FULL]).await;
    judge.play(3300, "cy", "A", &[FULL]).await;
    judge
}

fn ids(desk: &Desk, token: &str, flags: &str) -> String {
    let board = desk.run_as(token, &format!("leaderboard c --json {flags}"), "").json();
    let describe =
        |row: &serde_json::Value| format!("{}:{}", row["participant_id"].as_str().unwrap(), row["solved"]);
    board["rows"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[tokio::test(flavor = "multi_thread")]
async fn a_tie_is_kept_whole_and_nobody_wins_with_nothing() {
    let judge = played().await;
    let desk = judge.desk();
    desk.run("export c --format winners").fails(1, "the winners are not known yet");
    let winners = |flags: &str| desk.run(&format!("export c --unfrozen --format {flags}")).ok();
    assert_eq!(winners("winners --places 1"), "Place,Name,Solved,Penalty\n1,ann,1,1\n1,bob,1,1\n");
    assert_eq!(
        winners("winners --by class --language ru"),
        "\u{feff}Место;Участник;class;Решено;Штраф\n1;ann;9A;1;1\n1;bob;9A;1;1\n1;cy;9B;1;55\n"
    );
    judge.admin.submit(replayed("dee", 3300, "B", &[FULL])).await.unwrap();
    assert!(winners("winners --where class=10A").contains("\n1,'=Dee <b>,"));
    let diplomas = winners("diplomas --footer '<i>June'");
    assert_eq!(
        [diplomas.matches("for 1st place").count(), diplomas.matches("for 3rd place").count()],
        [2, 2]
    );
    assert!(!diplomas.contains("<b>") && !diplomas.contains("<i>"), "{diplomas}");
    assert!(winners("diplomas --where class=9B --where class=10A").contains("class: 10A, 9B"));

    judge.admin.replace_tests("A", vec![test(&full_with(&[(1, '.')]))]).await;
    desk.run("export c --unfrozen --format diplomas").fails(1, "due for a rejudge");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_filter_takes_several_values_and_a_private_one_is_the_jurys_alone() {
    let judge = played().await;
    let desk = judge.desk();
    let ninth = "--where class=9A --where class=9B --unfrozen";
    assert_eq!(ids(&desk, ADMIN_TOKEN, ninth), "ann:1 bob:1 cy:1");
    let solvers = |flags: &str| {
        desk.run(&format!("contest stats c --json {flags}")).json()["problems"][0]["solvers"].take()
    };
    assert_eq!(
        [solvers(ninth), solvers("--where class=9B --unfrozen"), solvers("--where class=9B")],
        [3, 1, 0]
    );
    for command in ["leaderboard c", "contest stats c", "export c"] {
        desk.run_as(&judge.tokens["ann"], &format!("{command} --where class=9A"), "").fails(1, "not public");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_standings_at_a_minute_keep_the_freeze() {
    let judge = played().await;
    let desk = judge.desk();
    let ann = &judge.tokens["ann"];
    assert_eq!(ids(&desk, ann, "--at-minute 1"), "ann:0 bob:0 cy:0 dee:0");
    assert_eq!(ids(&desk, ann, "--at-minute 2"), "ann:1 bob:1 cy:0 dee:0");
    assert_eq!(ids(&desk, ann, "--at-minute 59"), "ann:1 bob:1 cy:0 dee:0");
    assert_eq!(ids(&desk, ADMIN_TOKEN, "--at-minute 54 --unfrozen"), "ann:1 bob:1 cy:0 dee:0");
    assert_eq!(ids(&desk, ADMIN_TOKEN, "--at-minute 59 --unfrozen"), "ann:1 bob:1 cy:1 dee:0");
}

#[tokio::test(flavor = "multi_thread")]
async fn practice_lists_only_what_was_not_solved_in_the_contest() {
    let judge = played().await;
    for (who, problem, answer) in [("ann", "A", FULL), ("ann", "B", FULL), ("bob", "B", &wrong())] {
        judge.play(4000, who, problem, &[answer]).await;
    }
    let request = v1::ListPracticeSolvesRequest { contest_id: "c".into(), ..Default::default() };
    let listed = judge.admin.admin().list_practice_solves(request).await.unwrap().into_inner().contestants;
    assert!(
        listed.iter().map(|one| (&*one.participant_id, one.problem_ids.join(" "))).eq([("ann", "B".into())])
    );
}

#[tokio::test]
async fn the_tests_open_only_after_the_end_and_then_the_contest_stays_ended() {
    let judge = Judge::taking_programs().await;
    let answers = async || {
        let tests = judge.by("ann").tests("P").await.unwrap();
        tests.iter().map(|test| test.answer.trim().to_owned()).collect::<Vec<_>>()
    };
    let open = async |open_tests_after_end| {
        let contest = v1::Contest { open_tests_after_end, ..contest() };
        judge.admin.update_contest(contest, &["open_tests_after_end"]).await.unwrap()
    };
    open(true).await;
    assert_eq!(answers().await, ["9"]);
    judge.set_time(3600);
    assert_eq!(answers().await, ["9", "49", "64"]);
    refused(judge.anyone.tests("P").await, Code::Unauthenticated, "token");
    let later = v1::Contest { end_time: at(7200), ..contest() };
    refused(judge.admin.update_contest(later, &["end_time"]).await, Code::InvalidArgument, "tests");
    open(false).await;
    assert_eq!(answers().await, ["9"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn similar_programs_are_shown_side_by_side_and_keep_their_verdicts() {
    let judge = Judge::taking_programs().await;
    let source = "int main() {\n int n, s = 0;\n scanf(\"%d\", &n);\n for (int i = 0; i < n; i++) s += 2 * i + 1;\n \
                  printf(\"%d\", s);\n}";
    judge.hand_in("bob", source).await;
    judge.hand_in("cy", "int main() { long n; scanf(\"%ld\", &n); return !printf(\"%ld\", n * n); }").await;
    judge.hand_in("ann", &source.replace(" s", " total").replace("totalcanf", "scanf")).await;
    let desk = judge.desk();
    let list = desk.run("problem similar c P").ok();
    assert!(list.lines().count() == 2 && list.contains("100%   bob (bob), submission 1  ann"), "{list}");
    assert!(desk.run("problem similar c P --pair 1").ok().contains("*  int n, total = 0;"));
    assert_eq!(judge.admin.verdicts().await, [v1::Verdict::Pending; 3]);
}
