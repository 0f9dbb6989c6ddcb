//! The pages and the client, behind a reverse proxy.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use ::http::request::Parts;
use sudoku_judge::client::{Client, ErrorKind, Submission, Verdict};

use crate::support::{binary::Ran, http::http, proxy::Proxy, *};

/// The user `hall` with the password `secret`.
const PASSWORD: &str = "Basic aGFsbDpzZWNyZXQ=";

fn require_password(request: &Parts) -> Option<u16> {
    let has_password = request.headers.get("authorization").is_some_and(|value| value == PASSWORD);
    (!has_password).then_some(401)
}

#[tokio::test]
async fn a_proxys_password_is_no_token_and_the_token_has_a_header_beside_it() {
    let judge = Judge::playing(contest()).await;
    let proxy = Proxy::start(&judge.url, require_password).await;
    let password = format!("authorization: {PASSWORD}");
    let get =
        async |path: &str, headers: &[String]| http(&proxy.url, &format!("GET {path}"), headers, b"").await;
    let with_token = |token: &str| [password.clone(), format!("sudoku-judge-token: {token}")];

    for path in ["/", "/contests/c", "/contests/c/play", "/assets/play.js", "/parts/c/attributes"] {
        assert_eq!(get(path, std::slice::from_ref(&password)).await.0, 200, "{path}");
    }
    assert_eq!(get("/parts/c/submissions", &with_token(&judge.tokens["ann"])).await.0, 200);
    assert_eq!(get("/metrics", &with_token(ADMIN_TOKEN)).await.0, 200);
    for headers in [std::slice::from_ref(&password), &with_token("unknown")] {
        let from_script = [headers, &["sudoku-judge-script: 1".to_owned()], &http::bearer("")].concat();
        for request in ["GET /parts/c/submissions", "POST /sudoku_judge.v1.AdminService/Rejudge"] {
            let (status, page) = http(&proxy.url, request, &from_script, b"").await;
            assert!(status == 403 && page.contains("sudoku-judge-refusal: 401"), "{page}");
        }
    }
}

#[tokio::test]
async fn a_token_without_its_scheme_is_still_refused() {
    let judge = Judge::playing(contest()).await;
    for value in [ADMIN_TOKEN.to_owned(), format!("Token {ADMIN_TOKEN}")] {
        assert_eq!(http(&judge.url, "GET /", &[format!("authorization: {value}")], b"").await.0, 401);
    }
}

#[tokio::test]
async fn clients_are_counted_apart_by_the_word_of_a_named_proxy_and_of_nobody_else() {
    let once_each =
        v1::Contest { registration_open: true, registration_limit_per_address: Some(1), ..contest() };
    let may_register = async |judge: &Judge, forwarded_for: &str| {
        let message =
            v1::RegisterRequest { contest_id: "c".into(), display_name: "Di".into(), ..Default::default() };
        let mut request = tonic::Request::new(message);
        request.metadata_mut().insert("x-forwarded-for", forwarded_for.parse().unwrap());
        judge.anyone.contest().register(request).await.is_ok()
    };
    let judge = Judge::playing(once_each).await;
    assert!(may_register(&judge, "192.0.2.1").await);
    assert!(!may_register(&judge, "192.0.2.2").await);

    let [near, far] = ["127.0.0.1", "198.51.100.7"].map(|proxy| proxy.parse().unwrap());
    let judge = judge.restart_with(|config| config.trusted_proxy(near).trusted_proxy(far)).await;
    for (forwarded_for, is_new) in [
        ("192.0.2.1", true),
        ("192.0.2.2", true),
        ("192.0.2.1:4711", false),
        ("203.0.113.9, 192.0.2.1", false),
        ("192.0.2.2,198.51.100.7", false),
        ("192.0.2.3, 198.51.100.7", true),
        ("2001:db8::1", true),
        ("[2001:db8::2]:443", false),
        ("unknown", true),
        ("192.0.2.4, unknown", false),
    ] {
        assert_eq!(may_register(&judge, forwarded_for).await, is_new, "{forwarded_for}");
    }
}

/// A proxy that refuses its first request with `status`, and a client of it that never gives up.
async fn client_refused_once(judge: &Judge, status: u16) -> (Proxy, Client) {
    let requests = AtomicUsize::new(0);
    let rule = move |_: &Parts| (requests.fetch_add(1, Ordering::SeqCst) == 0).then_some(status);
    let proxy = Proxy::start(&judge.url, rule).await;
    let builder = Client::builder(&proxy.url).token(&judge.tokens["ann"]).retry_for(Duration::MAX);
    (proxy, builder.build().unwrap())
}

#[tokio::test]
async fn a_proxys_lasting_refusal_is_named_and_not_repeated() {
    let judge = Judge::playing(contest()).await;
    for (status, kind, cause) in [
        (413, ErrorKind::Invalid, "larger than the proxy allows"),
        (431, ErrorKind::Invalid, "larger than the proxy allows"),
        (401, ErrorKind::Denied, "a password of its own"),
        (403, ErrorKind::Denied, "does not let this call through"),
        (301, ErrorKind::Refused, "redirects"),
        (200, ErrorKind::Refused, "does not pass gRPC calls on"),
        (400, ErrorKind::Refused, "does not pass gRPC calls on"),
        (404, ErrorKind::Refused, "does not pass gRPC calls on"),
        (505, ErrorKind::Refused, "does not pass gRPC calls on"),
    ] {
        let (_proxy, client) = client_refused_once(&judge, status).await;
        let error = client.submit(&Submission::new("c", "A").text(1, FULL)).await.unwrap_err();
        let message = error.to_string();
        assert_eq!(error.kind(), kind, "{message}");
        assert!(message.contains(&format!("HTTP {status}")) && message.contains(cause), "{message}");
    }
}

#[tokio::test]
async fn a_proxys_passing_trouble_is_waited_out() {
    let judge = Judge::playing(contest()).await;
    for status in [408, 429, 500, 502, 503, 504] {
        let (_proxy, client) = client_refused_once(&judge, status).await;
        let graded = client.submit(&Submission::new("c", "A").text(1, FULL)).await.unwrap();
        assert_eq!(graded.verdict, Verdict::Accepted);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
async fn a_contestant_plays_in_the_browser_behind_a_proxys_password() {
    let judge = Judge::playing(contest()).await;
    let submissions = AtomicUsize::new(0);
    let rule = move |request: &Parts| {
        require_password(request).or_else(|| {
            let is_submission = request.uri.path().ends_with("ContestService/Submit");
            let nth = is_submission.then(|| submissions.fetch_add(1, Ordering::SeqCst))?;
            [413, 502].get(nth).copied()
        })
    };
    let proxy = Proxy::start(&judge.url, rule).await;
    let mut node = std::process::Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/behind_proxy.cjs"));
    node.args([&proxy.url, &judge.tokens["ann"], FULL]);
    tokio::task::spawn_blocking(move || Ran::of(&mut node, "").ok()).await.unwrap();
    assert_eq!(judge.admin.submissions().await.len(), 1);
}
