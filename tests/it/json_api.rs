//! The API as JSON over HTTP. `access.rs` holds every call to the same access as over gRPC.

use serde_json::{Value, json};

use crate::support::{
    http::{EXPORT, bearer, call_json, http},
    *,
};

const SUBMIT: &str = "POST /sudoku_judge.v1.ContestService/Submit";

fn answering(text: &str) -> Value {
    json!({"contest_id": "c", "problemId": "A", "requestId": "r", "answers": [{"text": text}]})
}

#[tokio::test]
async fn a_submission_as_json_is_the_same_one_as_over_grpc() {
    let judge = Judge::playing(contest()).await;
    let submit = |text| call_json(&judge.url, "ContestService/Submit", &judge.tokens["ann"], answering(text));
    let (status, reply) = submit(FULL).await;
    let taken = &reply["submission"];
    assert!(status == 200 && taken["id"] == "1" && taken["verdict"] == "VERDICT_ACCEPTED", "{reply}");
    assert_eq!((&taken["participantId"], &taken["practice"]), (&json!("ann"), &json!(false)));
    let repeat =
        v1::SubmitRequest { request_id: "r".into(), answers: vec![answer(0, FULL)], ..submission("A", &[]) };
    assert_eq!(judge.by("ann").submit(repeat).await.unwrap().id, 1);

    let (status, error) = submit(EASY).await;
    assert!(status == 409 && error["code"] == "already_exists", "{error}");
    let detail = &error["details"][0];
    assert_eq!(detail["type"], "google.rpc.ErrorInfo");
    assert_eq!(detail["debug"]["reason"], "REQUEST_ID_REUSED");
    assert_eq!(detail["debug"]["metadata"]["submission_id"], "1");
}

#[tokio::test]
async fn masks_times_and_attributes_have_protobufs_json_forms() {
    let judge = Judge::playing(contest()).await;
    let update = |method, request| call_json(&judge.url, method, ADMIN_TOKEN, request);
    let contest = json!({"id": "c", "title": "Ignored", "endTime": "2030-01-01T03:00:00+03:00"});
    let reply =
        update("AdminService/UpdateContest", json!({"contest": contest, "updateMask": "endTime"})).await.1;
    assert!(reply["contest"]["endTime"] == "2030-01-01T00:00:00Z" && reply["contest"]["title"] != "Ignored");
    let again =
        update("AdminService/UpdateContest", json!({"contest": reply["contest"], "updateMask": "*"})).await.1;
    assert_eq!(again["contest"], reply["contest"]);

    let ann = json!({"id": "ann", "attributes": {"school": "№ 1", "class": "9А", "age": "15"}});
    let reply =
        update("AdminService/UpdateParticipant", json!({"contestId": "c", "participant": ann})).await.1;
    assert_eq!(reply["participant"]["attributes"].to_string(), r#"{"age":"15","class":"9А","school":"№ 1"}"#);
}

#[tokio::test]
async fn a_request_that_cannot_be_taken_is_refused_with_its_cause() {
    let judge = Judge::playing(contest()).await;
    let json = bearer(&judge.tokens["ann"]);
    let with = |header: &str| [&json[..], &[header.to_owned()]].concat();
    let many_values = format!(r#"{{"answers": [{}{{}}]}}"#, "{},".repeat(1_000_000));
    let many_objects = format!(r#"{{"answers": [{}{{}}]}}"#, "{},".repeat(250_000));
    let too_large = " ".repeat(5 << 20);
    let watch = "POST /sudoku_judge.v1.ContestService/WatchLeaderboard";
    for (request, headers, body, status, cause) in [
        (SUBMIT, json.clone(), "{", 400, "line 1 column 1"),
        (SUBMIT, json.clone(), "{} {}", 400, "trailing characters"),
        (SUBMIT, json.clone(), r#"{"problem": "A"}"#, 400, "unrecognized field name 'problem'"),
        (SUBMIT, json.clone(), &many_values, 400, "limit of 1000000 JSON values"),
        (SUBMIT, json.clone(), &many_objects, 400, "limit of 250000 JSON objects"),
        (SUBMIT, json.clone(), &too_large, 429, "limit of 4194304 request bytes"),
        (SUBMIT, bearer("unknown"), "{}", 401, "UNKNOWN_TOKEN"),
        (SUBMIT, with("connect-timeout-ms: 0"), "{}", 504, "deadline_exceeded"),
        (SUBMIT, with("content-encoding: br"), "{}", 501, "identity"),
        (SUBMIT, vec!["content-type: text/plain".to_owned()], "{}", 415, "application/json"),
        ("GET /sudoku_judge.v1.ContestService/WhoAmI", json.clone(), "", 405, "a call is a POST"),
        (watch, json.clone(), "{}", 501, "a stream needs gRPC"),
        ("POST /sudoku_judge.v1.ContestService/None", json.clone(), "{}", 501, "no such unary call"),
    ] {
        let reply = http(&judge.url, request, &headers, body.as_bytes()).await;
        assert!(reply.0 == status && reply.1.contains(cause), "{cause}: {}", reply.1);
    }
    assert!(judge.admin.submissions().await.is_empty());
}

#[tokio::test]
async fn a_byte_order_mark_no_body_and_commas_in_a_text_are_no_fault() {
    let judge = Judge::playing(contest()).await;
    let ann = bearer(&judge.tokens["ann"]);
    let commas = format!("\u{feff}{}", answering(&"\",".repeat(1_000_001)));
    assert!(http(&judge.url, SUBMIT, &ann, commas.as_bytes()).await.1.contains("VERDICT_MALFORMED"));
    assert!(http(&judge.url, "POST /grpc.health.v1.Health/Check", &ann, b"").await.1.contains("SERVING"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_export_is_the_bare_file_that_the_command_prints() {
    let judge = Judge::playing(contest()).await;
    judge.play(60, "ann", "A", &[FULL]).await;
    judge.play(90, "bob", "A", &[FULL]).await;
    let ann = &judge.tokens["ann"];
    for (format, line) in [("STANDINGS", "export c"), ("SUBMISSIONS", "submissions c --csv")] {
        let request = json!({"contestId": "c", "format": format!("EXPORT_FORMAT_{format}")}).to_string();
        let (status, reply) = http(&judge.url, EXPORT, &bearer(ann), request.as_bytes()).await;
        let printed = judge.desk().run_as(ann, line, "").ok();
        assert!(printed.is_ascii() && printed.contains(",ann,"), "{printed}");
        assert_eq!(printed.contains(",bob,"), format == "STANDINGS");
        assert!(status == 200 && reply.contains(&format!("\r\n\u{feff}{printed}\r\n0\r\n")), "{reply}");
    }
}

#[tokio::test]
async fn an_export_that_cannot_be_made_is_refused_before_its_first_byte() {
    let judge = Judge::playing(contest()).await;
    for (token, request, expected) in [
        ("", json!({"contestId": "c", "format": "EXPORT_FORMAT_CLICS_FEED"}), 401),
        ("", json!({"contestId": "c", "format": "EXPORT_FORMAT_SUBMISSIONS"}), 401),
        ("", json!({"contestId": "c", "columns": ["school"]}), 400),
        ("", json!({"contestId": "c", "format": 99}), 400),
        (&judge.tokens["ann"], json!({"contestId": "c", "unfrozen": true}), 403),
        (ADMIN_TOKEN, json!({"contestId": "c", "format": 2, "submissions": {"problemId": "Z"}}), 404),
    ] {
        let (status, error) = call_json(&judge.url, "ContestService/Export", token, request).await;
        assert_eq!(status, expected, "{error}");
    }
}
