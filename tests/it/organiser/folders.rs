//! Contests from templates and zips, and back into a zip.

use serde_json::Value;
use tonic::Code;

use crate::support::{
    binary::{Desk, Ran},
    zips::zip_of,
    *,
};

async fn upload(api: &Api, content: Vec<u8>) -> v1::UploadedZip {
    let size_bytes = content.len() as u64;
    let digest = api.admin().put_chunk(v1::PutChunkRequest { content }).await.unwrap().into_inner().digest;
    v1::UploadedZip { name: "a.zip".into(), file: Some(v1::StoredFile { chunks: vec![digest], size_bytes }) }
}

/// A contest's settings, problems and tests, without what a second import may change.
fn whole(desk: &Desk, id: &str) -> Vec<Value> {
    let mut parts = vec![desk.run(&format!("contest show {id} --json")).json()["contest"].take()];
    for problem in desk.run(&format!("problem list {id} --json")).json()["problems"].as_array().unwrap() {
        let line = format!("problem tests {id} {} --json", problem["id"].as_str().unwrap());
        let mut tests = desk.run(&line).json()["tests"].take();
        tests.as_array_mut().unwrap().iter_mut().for_each(|test| test["name"] = Value::Null);
        parts.extend([problem.clone(), tests]);
    }
    assert!(parts[0].is_object() && parts.len() > 2, "{parts:?}");
    parts
}

/// Checks that a contest's export makes the same contest on another server.
fn assert_survives_export(desk: &Desk, id: &str) {
    let export = desk.command(ADMIN_TOKEN, &format!("export {id} --format folder")).output().unwrap();
    assert!(export.status.success(), "{export:?}");
    let mut other = Desk::new();
    let _server = other.serve();
    other.write("c.zip", export.stdout);
    other.run("contest import c.zip").ok();
    for (own, copied) in whole(desk, id).into_iter().zip(whole(&other, id)) {
        assert_eq!(own, copied);
    }
}

#[test]
fn every_template_imports_without_a_warning_and_survives_an_export() {
    for language in ["en", "ru"] {
        let mut desk = Desk::new();
        let _server = desk.serve();
        for (template, id) in [("puzzles", "classics"), ("programs", "tournament"), ("championship", "round")]
        {
            desk.run(&format!("contest init {id} --template {template} --language {language}")).ok();
            let Ran { errors, .. } = desk.run(&format!("contest import {id} --check"));
            assert!(errors.contains("no faults") && !errors.contains("warning"), "{errors}");
            desk.run(&format!("contest import {id}")).ok();
            assert_survives_export(&desk, id);
            assert_eq!(whole(&desk, id)[0]["title"].as_str().unwrap().is_ascii(), language == "en");
        }
        desk.run("contest init round").fails(2, "not empty");
    }
}

#[test]
fn harnesses_checkers_and_groups_survive_an_export() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.copy_example("c");
    let more = r#"
[[problem]]
id = "near"
kind = "text"
languages = ["c"]
tolerance = { absolute = 0.01 }
groups = { a = 30, b = { points = 70, points_per_test = true, requires = ["a"] } }

[[problem]]
id = "checked"
kind = "text"
languages = ["c"]
checker = "check.cpp"
input_file = "input.txt"
"#;
    desk.write("c/contest.toml", desk.read("c/contest.toml") + more);
    desk.write("c/checked/check.cpp", "#include \"testlib.h\"\n");
    desk.write("c/checked/testlib.h", "int main() {}\n");
    for test in ["near/data/secret/a/1", "near/data/secret/b/1", "checked/data/secret/1"] {
        desk.write(&format!("c/{test}.in"), test);
        desk.write(&format!("c/{test}.ans"), "1.5\n");
    }
    desk.run("contest import c").ok();
    assert_survives_export(&desk, "classics");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_export_keeps_the_tests_numbers_and_leaves_out_a_withdrawn_problem() {
    let judge = Judge::playing(contest()).await;
    let in_group = |group: &str, input| v1::Test { group: group.into(), ..test(input) };
    let sample = v1::Test { visibility: v1::TestVisibility::Sample.into(), ..test(&full_with(&[(0, '.')])) };
    judge
        .admin
        .replace_tests("A", vec![in_group("small", EASY), sample, in_group("large", &full_with(&[(1, '.')]))])
        .await;
    judge.admin.withdraw("B", false).await;
    let zip = judge.desk().command(ADMIN_TOKEN, "export c --format folder").output().unwrap().stdout;
    let other = Judge::start().await;
    let source = Some(v1::import_contest_request::Source::Zip(upload(&other.admin, zip).await));
    other
        .admin
        .setup()
        .import_contest(v1::ImportContestRequest { source, ..Default::default() })
        .await
        .unwrap();
    assert!(other.admin.tests("A").await.unwrap().iter().map(|test| &test.group).eq(["small", "", "large"]));
    refused(other.admin.tests("B").await, Code::NotFound, "no problem `B`");
}

#[tokio::test]
async fn a_zip_is_imported_whole_or_not_at_all_and_keeps_its_length() {
    let judge = Judge::start().await;
    let manifest =
        "id = 'z'\nstart = 'now'\nend = '+2h'\nfreeze = '+90m'\n[[problem]]\nid = 'A'\nkind = 'solve'";
    let import = async |puzzle: &str| {
        let zip = upload(&judge.admin, zip_of(&[("z/contest.toml", manifest), ("z/A/1.in", puzzle)])).await;
        let source = Some(v1::import_contest_request::Source::Zip(zip));
        let request = v1::ImportContestRequest { source, start_time: at(600), ..Default::default() };
        judge.admin.setup().import_contest(request).await
    };
    refused(import(&wrong()).await, Code::InvalidArgument, "A/1.in");
    let contest = import(EASY).await.unwrap().into_inner().contest.unwrap();
    assert_eq!((contest.freeze_time, contest.end_time), (at(6000), at(7800)));
}

#[tokio::test]
async fn a_package_needs_a_time_limit_and_gives_back_the_jurys_programs() {
    let judge = Judge::playing(contest()).await;
    let files = [
        ("problem.yaml", "name: Square"),
        ("data/secret/1.in", "3\n"),
        ("data/secret/1.ans", "9\n"),
        ("submissions/accepted/a.py", "print(9)"),
    ];
    let zip = Some(upload(&judge.admin, zip_of(&files)).await);
    let import = async |time_limit_ms| {
        let problem = Some(v1::Problem { time_limit_ms, ..programs::squares("P") });
        let request = v1::ImportProblemRequest { contest_id: "c".into(), zip: zip.clone(), problem };
        judge.admin.setup().import_problem(request).await
    };
    refused(
        import(None).await,
        Code::InvalidArgument,
        "time_limit_ms: the package of `P` gives no time limit",
    );
    let reply = import(Some(1500)).await.unwrap().into_inner();
    assert_eq!(reply.problem.unwrap().title, "Square");
    assert_eq!(reply.jury_programs[0].program, programs::program("P", "python", "print(9)").program);
    assert!(reply.jury_programs[0].expected_verdicts().eq([v1::Verdict::Accepted]));
}
