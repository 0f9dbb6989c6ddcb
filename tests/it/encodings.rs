//! Files that are not Unicode, in a contest that states their encoding and in one that does not.

use tonic::Code;
use v1::Verdict;

use crate::support::{programs::*, *};

/// `Да` in windows-1251, which is too short for a guess.
const YES: &[u8] = b"\xc4\xe0";

fn in_windows_1251() -> v1::Contest {
    v1::Contest { encoding: "cp1251".into(), ..contest() }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_source_is_read_in_the_contests_encoding_or_its_sender_is_told_the_guess() {
    let judge = Judge::taking_programs().await;
    let desk = judge.desk();
    desk.write("a.c", [b"right ", YES].concat());
    let submit = || desk.run_as(&judge.tokens["ann"], "submit c P --program a.c --no-wait --json", "");
    let guessed = submit();
    assert!(guessed.errors.contains("was read as windows-1252 by a guess"), "{guessed:?}");
    let runner = judge.admin.as_runner("one");
    let on_a_guess = runner.claim().await;

    assert!(desk.run("contest update c --encoding cp1251").ok().contains("read as windows-1251"));
    refused(runner.finish(&on_a_guess).await, Code::Aborted, "no longer");
    assert_eq!(source_of(&runner.claim().await), "right Да");
    let stated = submit();
    assert_eq!(stated.errors, "");
    assert_eq!(stated.json()["submission"]["source_encoding"]["name"], "windows-1251");
    assert!(desk.run("submissions c 2").ok().contains("right Да"));

    runner.judge_next().await;
    judge.hand_in("bob", "right Да in UTF-8").await;
    assert_eq!(source_of(&runner.claim().await), "right Да in UTF-8");
}

#[tokio::test]
async fn a_text_answer_costs_no_try_on_a_guess() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), text_test("Да")).await.unwrap();
    let from_file = v1::Answer { content: Some(v1::answer::Content::Output(YES.into())), ..answer(1, "") };
    let request = v1::SubmitRequest { answers: vec![from_file], ..submission("T", &[]) };
    let unread = judge.by("ann").submit(request.clone()).await.unwrap();
    assert!(
        unread.verdict() == Verdict::Malformed && unread.message.contains("save it as UTF-8"),
        "{unread:?}"
    );

    let unknown = v1::Contest { encoding: "russian".into(), ..contest() };
    refused(judge.admin.update_contest(unknown, &[]).await, Code::InvalidArgument, "such as windows-1251");
    judge.admin.update_contest(in_windows_1251(), &["encoding"]).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(judge.by("bob").submit(request).await.unwrap().verdict(), Verdict::Accepted);
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.submission(unread.id).await.unwrap().verdict(), Verdict::Accepted);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_jurys_files_are_refused_with_the_remedy_until_the_contest_states_their_encoding() {
    let judge = Judge::playing(contest()).await;
    let desk = judge.desk();
    desk.write("f/p/data/secret/1.in", "Нет");
    desk.write("f/p/data/secret/1.ans", YES);
    desk.write("f/p/harness/c.c", [b"{{source}}\n// ", YES].concat());
    desk.write("f/p/statement.txt", YES);
    let manifest =
        "id = 'f'\nstart = 'now'\nend = '+1h'\n[[problem]]\nid = 'p'\nkind = 'text'\nlanguages = ['c']\n";
    desk.write("f/contest.toml", manifest);
    let create = "problem create c p f/p --kind text --languages c";
    for command in ["contest import f", create] {
        let errors = desk.run(command).fails(2, "--encoding windows-1251").errors;
        assert!(
            errors.contains("1.ans: it is not Unicode") && errors.contains("c.c: it is not Unicode"),
            "{errors}"
        );
    }

    desk.write("f/contest.toml", format!("encoding = 'windows-1251'\n{manifest}"));
    desk.run("contest import f").ok();
    judge.admin.update_contest(in_windows_1251(), &["encoding"]).await.unwrap();
    desk.run(create).ok();
    desk.run("problem replace-tests c p f/p").ok();
    for contest in ["f", "c"] {
        let test = &desk.run(&format!("problem tests {contest} p --json")).json()["tests"][0];
        assert!(test["input"] == "Нет\n" && test["answer"] == "Да\n", "{test}");
        let problem = &desk.run(&format!("problem show {contest} p --json")).json()["problem"];
        assert!(
            problem["statement"] == "Да\n" && problem["harnesses"][0]["text"] == "{{source}}\n// Да\n",
            "{problem}"
        );
    }
}

#[test]
fn an_adapter_compares_text_only_in_a_known_encoding() {
    let desk = binary::Desk::new();
    desk.write("input", "?");
    desk.write("jury", YES);
    desk.write("output", [YES, b"\r\n"].concat());
    desk.run("adapter testlib --kind text input output jury").fails(3, "pass its --encoding");
    desk.run("adapter testlib --kind text --encoding windows-1251 input output jury").ok();
}

#[tokio::test]
async fn a_text_answer_in_utf_16_costs_no_try_without_its_byte_order_mark() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), text_test("3")).await.unwrap();
    for (bytes, verdict) in [(&b"3\0"[..], Verdict::Malformed), (b"\xff\xfe3\0", Verdict::Accepted)] {
        let answer = v1::Answer { content: Some(v1::answer::Content::Output(bytes.into())), ..answer(1, "") };
        let request = v1::SubmitRequest { answers: vec![answer], ..submission("T", &[]) };
        assert_eq!(judge.by("ann").submit(request).await.unwrap().verdict(), verdict);
    }
}
