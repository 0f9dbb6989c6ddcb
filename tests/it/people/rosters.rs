//! Rosters that make accounts, and find them again.

use v1::ContestVisibility::Participants;

use super::*;

const AUTUMN: &str = "name,class\nAnn Lee,9A\nИван Петров,9A\nBo Li,9A\nBo Li,9B\n";
const SPRING: &str = "name,class\nAl Day,9A\nAnn Lee,9A\nBo Li,9B\nИван Петров,7C\n";

/// Returns the username and the password of each line.
fn logins(credentials: &str) -> Vec<(String, String)> {
    let login = |line: &str| {
        let cells: Vec<_> = line.rsplitn(3, ',').collect();
        (cells[1].to_owned(), cells[0].to_owned())
    };
    credentials.lines().skip(1).map(login).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slip_lasts_from_contest_to_contest() {
    let judge = two_rounds(Participants).await;
    let desk = judge.desk();
    desk.write("autumn.csv", AUTUMN);
    desk.write("spring.csv", SPRING);
    desk.run("participant import one autumn.csv --out one.csv").ok();
    let autumn = logins(&desk.read("one.csv"));
    assert_eq!(
        Vec::from_iter(autumn.iter().map(|login| &login.0)),
        ["ann.lee", "ivan.petrov", "bo.li", "bo.li.2"]
    );
    let slips = desk.run("participant slips one one.csv").ok();
    assert_eq!(slips.matches("<svg").count(), 4);
    assert!(slips.contains(">ann.lee<") && slips.contains(&autumn[0].1[..5]) && !slips.contains("sj_"));

    assert!(desk.run("participant import two spring.csv --check").ok().contains("Known already: 2 of 4"));
    assert!(!desk.run("participant import two spring.csv --check --all-new").ok().contains("Known"));
    assert!(
        desk.run("participant import two spring.csv --out two.csv").errors.contains("Known already: 2 of 4")
    );
    let spring = logins(&desk.read("two.csv"));
    let described: Vec<_> = spring.iter().map(|(username, password)| (&**username, password.len())).collect();
    assert_eq!(described, [("al.day", 10), ("ann.lee", 0), ("bo.li.2", 0), ("ivan.petrov.2", 10)]);
    assert_eq!(desk.run("participant slips two two.csv").ok().matches("<svg").count(), 2);
    assert_eq!(desk.run("participant slips two two.csv --tokens").ok().matches("<svg").count(), 4);

    let token = desk.run_as("", "account sign-in ann.lee", &format!("{}\n", autumn[0].1)).ok();
    let ann = judge.anyone.with_token(token.trim());
    assert_eq!(solve(&ann, "one").await.unwrap().participant_id, "p001");
    assert_eq!(solve(&ann, "two").await.unwrap().participant_id, "p002");
    let season = desk.run_as(token.trim(), "leaderboard one --series two --top 1 --json", "").json();
    assert_eq!(
        (&season["rows"][0]["display_name"], &season["rows"][0]["total"]),
        (&"Ann Lee".into(), &1460.into())
    );

    desk.run("contest delete two --with-submissions --confirm two").ok();
    let left = desk.run("account list").ok();
    assert!(left.contains("ann.lee") && !left.contains("al.day"), "{left}");
}

#[tokio::test(flavor = "multi_thread")]
async fn nobody_gets_onto_a_roster_by_taking_a_name() {
    let judge = two_rounds(Participants).await;
    let desk = judge.desk();
    register(&judge.anyone, "one", v1::RegisterRequest::default()).await.unwrap();
    desk.write("jurors.csv", "name\nAl Day\n");
    desk.run_as(&add_juror(&judge, "one").await, "participant import one jurors.csv", "").ok();
    desk.write("spring.csv", SPRING);
    assert!(
        logins(&desk.run("participant import two spring.csv").ok()).iter().all(|login| !login.1.is_empty())
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_jury_resets_the_passwords_only_of_its_own_people() {
    let judge = two_rounds(Participants).await;
    let desk = judge.desk();
    desk.write("autumn.csv", AUTUMN);
    desk.write("spring.csv", SPRING);
    desk.run("participant import one autumn.csv").ok();
    desk.run("participant import two spring.csv").ok();
    let juror = add_juror(&judge, "two").await;
    desk.run_as(&juror, "participant reset-passwords two p001 --out new.csv", "").ok();
    let (username, password) = logins(&desk.read("new.csv")).remove(0);
    judge.anyone.sign_in(&username, &password).await.unwrap();
    assert!(desk.run_as(&juror, "participant slips two new.csv", "").ok().contains(">al.day<"));
    desk.run_as(&juror, "account reset-password ann.lee", "").fails(1, "in no other jury's contest");

    judge.admin.create_account("teacher", PASSWORD).await.unwrap();
    for contest in ["one", "two"] {
        judge.admin.enter(contest, "teacher", v1::Role::Jury).await.unwrap();
    }
    let teacher = judge.anyone.sign_in("teacher", PASSWORD).await.unwrap();
    judge
        .anyone
        .sign_in("ann.lee", desk.run_as(&teacher, "account reset-password ann.lee", "").ok().trim())
        .await
        .unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_respelt_name_is_known_and_a_doubtful_one_is_pointed_out() {
    let judge = two_rounds(Participants).await;
    let desk = judge.desk();
    desk.write("autumn.csv", "name,class\nПётр Щукин,7Б\nAnn Le,7A\nBo Li,7A\nKim,7A\nKim,7A\n");
    desk.run("participant import one autumn.csv").ok();
    desk.run("participant rename one p002 'Ann Lee'").ok();
    desk.write("spring.csv", "name,class\nAl Day,7A\nПетр Щукин,7Б\nAnn Lee,7A\nBo Li,8A\nKim,7A\nKim,7A\n");
    let told = judge
        .restart()
        .await
        .desk()
        .run(&format!("participant import two {}", desk.path("spring.csv").display()))
        .errors;
    for expected in ["Known already: 2 of 6", "New: 1 of 6", "with a known name: 3 of 6", "may be bo.li"] {
        assert!(told.contains(expected), "no {expected} in {told}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_password_from_a_juror_opens_no_further_contest() {
    let judge = two_rounds(Participants).await;
    judge.desk().run_as(ADMIN_TOKEN, "participant import one -", AUTUMN).ok();
    let made =
        judge.desk().run_as(&add_juror(&judge, "one").await, "account reset-password ann.lee", "").ok();
    let session = judge.anyone.sign_in("ann.lee", made.trim()).await.unwrap();
    let own =
        v1::SetPasswordRequest { password: PASSWORD.into(), current_password: made, ..Default::default() };
    judge.anyone.with_token(&session).accounts().set_password(own).await.unwrap();

    let judge = judge.restart().await;
    let as_ann = judge.anyone.with_token(&session);
    let registered = register(&as_ann, "two", v1::RegisterRequest::default()).await;
    for refusal in [
        registered.unwrap_err(),
        judge.admin.enter("two", "ann.lee", v1::Role::Contestant).await.unwrap_err(),
    ] {
        assert!(refusal.message().contains("a juror has issued the password"));
    }
    let new = logins(&judge.desk().run("participant import two --from one").ok());
    assert_eq!(Vec::from_iter(new.iter().map(|login| login.1.len())), [10, 0, 0, 0]);
    assert!(solve(&as_ann, "two").await.is_err() && judge.anyone.sign_in("ann.lee", PASSWORD).await.is_err());
    solve(&judge.anyone.with_token(&judge.anyone.sign_in("ann.lee", &new[0].1).await.unwrap()), "one")
        .await
        .unwrap();
}
