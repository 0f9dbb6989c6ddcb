//! Every RPC and page, with every role.

use std::collections::BTreeSet;

use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor, Value};
use serde_json::json;
use tonic::Code;

use crate::support::{
    feed::Viewer,
    http::{HalfSent, bearer, http},
    *,
};

/// Who is let in: no token; a contestant, a runner, a juror and the admin; another contest's contestant, runner and
/// juror; an unknown token; the sessions of a contestant, a juror and another contest's juror; a site, and a runner for
/// the whole server.
const TABLE: &[(&str, &str)] = &[
    ("YYYYYYYYYYYYYY", "Check Watch ServerReflectionInfo Register SignIn"),
    ("YYYYYYYY-YYYYY", "/parts/{id}/registration"),
    ("YYYYYYYY-YYYYY", "WhoAmI ListContests GetContest GetLeaderboard WatchLeaderboard GetStatistics"),
    ("YYYYYYYY-YYYYY", "GetSeries ListSeasons Export /series /parts/series /contests/{id}/booklet"),
    ("-YYYY----YY--Y", "/parts/{id}/booklet /parts/{id}/booklet/{problem}"),
    ("YYYYYYYY-YYYYY", "/ /contests/{id} /contests/{id}/play /contests/{id}/jury /parts/{id}/attributes"),
    ("YYYYYYYY-YYYYY", "/health /admin /admin/{id} /assets/{file} /live/contests /live/contests/{id}/board"),
    ("-YYYY----YY-YY", "GetAttachment WatchEvents"),
    (
        "-YYYY----YY-YY",
        "ListProblems GetProblem ListTests BatchSubmit GetSubmission ListSubmissions ListAnnouncements",
    ),
    ("-YYYY----YY-YY", "WaitForVerdict TryProgram ListPrograms"),
    ("-YY-Y----Y--YY", "Submit StartContest"),
    ("-Y-YY----YY---", "ListClarifications WatchClarifications"),
    ("-Y-------Y----", "AskQuestion"),
    ("-Y-------Y----", "/live/contests/{id}/desk /parts/{id}/problems/{problem}/sheet"),
    ("-Y-------Y----", "/parts/{id}/submissions /parts/{id}/submissions/{submission}"),
    ("-Y-------Y----", "/parts/{id}/problems/{problem}/reading /parts/{id}/problems/{problem}/trial"),
    ("--Y-Y-Y------Y", "ClaimJob ReportJob RenewLeases"),
    ("--Y-Y-Y------Y", "CheckSolved CheckValid SumEuler Solve Rate Grade GetCheck ListChecks"),
    ("--YYY-----Y--Y", "GetQueue GetChunk"),
    (
        "---YY-----Y---",
        "UpdateContest UnfreezeContest CreateAnnouncement AnswerQuestion Rejudge OverrideVerdict",
    ),
    ("---YY-----Y---", "MatchAccounts ImportParticipants GetParticipant ListParticipants UpdateParticipant"),
    ("---YY-----Y---", "ExtendWindow ExtendAllWindows CancelRejudge WithdrawProblem"),
    ("---YY-----Y---", "DeleteParticipant ResetTokens ListCopiedAnswers ListTestStatistics ListAuditEntries"),
    ("---YY-----Y---", "ListSimilarPrograms ListPracticeSolves /live/contests/{id}/jury"),
    ("---YY-----Y---", "/parts/{id}/jury/submissions/{submission}"),
    ("---YY-----Y---", "/parts/{id}/jury/submissions/{submission}/tests/{test}"),
    ("---YY-----Y---", "/parts/{id}/jury/statistics"),
    (
        "----Y---------",
        "CreateContest DeleteContest ArchiveContest UnarchiveContest PruneChecks Backup /metrics",
    ),
    ("---YY-----Y-Y-", "CreateParticipants"),
    ("----Y-------Y-", "CreateAccount CreateSignInLink DeleteAccount MergeAccounts"),
    ("-Y--Y----Y--Y-", "GetAccount"),
    ("----Y-------Y-", "SetPassword SignOut"),
    ("----Y---------", "ListAccounts SaveSeason DeleteSeason CreateToken ListTokens DeleteToken"),
    ("----Y---------", "CreateProblem UpdateProblem ReplaceTests DeleteProblem PutChunk"),
    ("----Y---------", "ImportContest ImportProblem GenerateTests ReadRoster RenderSlips GetReadiness"),
];

/// A request about the contest `c` that is whole enough to get as far as the question of access to that contest.
fn request_for(method: &MethodDescriptor) -> DynamicMessage {
    let own_fields = match method.name() {
        "UpdateContest" => json!({"contest": {"id": "c"}}),
        "CreateParticipants" => json!({"participants": [{"id": "ann"}]}),
        "UpdateParticipant" => json!({"participant": {"id": "ann"}}),
        "ExtendWindow" => json!({"length": "60s"}),
        "ExtendAllWindows" => json!({"length": "-60s"}),
        "WithdrawProblem" => json!({"undo": true}),
        "GetChunk" => json!({"digest": "A".repeat(43)}),
        "GetSeries" => json!({"contest_ids": ["c"]}),
        "GetAccount" => json!({"username": "ann"}),
        "SetPassword" | "SignOut" | "DeleteAccount" => json!({"username": "nobody"}),
        "SignIn" => json!({"username": "ann", "password": PASSWORD}),
        "CreateAccount" => json!({"account": {"username": "ann"}}),
        "ResetTokens" => json!({"participant_ids": ["cy"]}),
        "OverrideVerdict" => json!({"verdict": "VERDICT_ACCEPTED", "reason": "it is right", "dry_run": true}),
        _ => json!({}),
    };
    let mut request = DynamicMessage::deserialize(method.input(), own_fields).unwrap();
    for (field, text) in [("contest_id", "c"), ("problem_id", "A"), ("participant_id", "ann"), ("text", FULL)]
    {
        _ = request.try_set_field_by_name(field, Value::String(text.into()));
    }
    request
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Grpc,
    Json,
}

async fn is_open_as_json(judge: &Judge, method: &MethodDescriptor, token: &str) -> bool {
    let request = format!("POST /{}/{}", method.parent_service().full_name(), method.name());
    let body = serde_json::to_vec(&request_for(method)).unwrap();
    let (status, reply) = http(&judge.url, &request, &bearer(token), &body).await;
    assert!(status < 500, "{request}: {reply}");
    ![401, 403].contains(&status) && !reply.contains("there is no contest `c`")
}

/// Whether a request to `route` with this token gets past the question of access.
async fn is_page_open(judge: &Judge, route: &str, token: &str) -> bool {
    let blanks =
        [("{id}", "c"), ("{problem}", "A"), ("{submission}", "1"), ("{test}", "1"), ("{file}", "play.js")];
    let path = blanks.iter().fold(route.to_owned(), |path, (blank, value)| path.replace(blank, value));
    let body = br#"{"revision": 1, "base64": "", "language": "c", "source": ""}"#;
    let send = async |method: &str, body| {
        http(&judge.url, &format!("{method} {path}?problem=A&contests=c"), &bearer(token), body).await.0
    };
    let status = match route.rsplit('/').next().unwrap() {
        _ if route.starts_with("/live/") => Viewer::open(&judge.url, &path, token).await.err().unwrap_or(200),
        "reading" => send("POST", body).await,
        // The problem takes no programs, which only somebody who is let in is told.
        "trial" => Some(send("POST", body).await).filter(|&status| status != 400).unwrap_or(200),
        _ => send("GET", b"").await,
    };
    assert!([200, 401, 403, 404].contains(&status), "{route}: {status}");
    status == 200
}

#[tokio::test]
async fn each_role_reaches_what_the_table_says_and_no_more() {
    let judge = check_table(Protocol::Grpc, contest(), &[]).await;
    check_table(Protocol::Json, contest(), &[]).await;
    let (_, metrics) = http(&judge.url, "GET /metrics", &bearer(ADMIN_TOKEN), b"").await;
    for figure in [
        "submissions_total 7",
        "rpc_seconds_count{method=\"Submit\",code=\"0\"} 7",
        "queue_depth 0",
        "batch_size_sum 7",
        "wal_bytes ",
    ] {
        assert!(metrics.contains(figure), "no {figure} in {metrics}");
    }
}

#[tokio::test]
async fn a_contest_for_its_participants_is_out_of_everybody_elses_reach() {
    let private = v1::Contest { visibility: v1::ContestVisibility::Participants.into(), ..contest() };
    check_table(
        Protocol::Grpc,
        private,
        &[
            "GetContest",
            "GetLeaderboard",
            "WatchLeaderboard",
            "GetStatistics",
            "GetSeries",
            "/parts/series",
            "Export",
            "/live/contests/{id}/board",
            "/parts/{id}/attributes",
        ],
    )
    .await;
}

/// `members_only` are the calls for which the contest's own participants, the admin and the named tokens alone are let in.
async fn check_table(protocol: Protocol, settings: v1::Contest, members_only: &[&str]) -> Judge {
    let mut judge = Judge::playing(v1::Contest { registration_open: true, ..settings }).await;
    judge.add_runner().await;
    judge.add_juror().await;
    let attachments = vec![v1::Attachment { name: "a.txt".into(), content: vec![1], size_bytes: 0 }];
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), attachments, ..Default::default() }, &[])
        .await
        .unwrap();
    judge.play(1, "ann", "A", &[FULL]).await;
    judge.admin.create_contest(v1::Contest { id: "other".into(), ..contest() }).await.unwrap();
    let participants = [("x", v1::Role::Contestant), ("y", v1::Role::Runner), ("z", v1::Role::Jury)]
        .map(|(id, role)| v1::Participant { id: id.into(), role: role.into(), ..Default::default() });
    let request =
        v1::CreateParticipantsRequest { contest_id: "other".into(), participants: participants.to_vec() };
    let others = judge.admin.admin().create_participants(request).await.unwrap().into_inner().credentials;
    let mut sessions = Vec::new();
    for (contest, id) in [("c", "ann"), ("c", "juror"), ("other", "z")] {
        judge.admin.create_account(id, PASSWORD).await.unwrap();
        let participant = Some(v1::Participant { id: id.into(), account: id.into(), ..Default::default() });
        let request =
            v1::UpdateParticipantRequest { contest_id: contest.into(), participant, update_mask: None };
        judge.admin.admin().update_participant(request).await.unwrap();
        sessions.push(judge.anyone.sign_in(id, PASSWORD).await.unwrap());
    }
    let site = judge.admin.named_token("site", v1::Role::Site).await;
    let runner = judge.admin.named_token("runner", v1::Role::Runner).await;
    let tokens = [
        "",
        &judge.tokens["ann"],
        &judge.tokens["runner"],
        &judge.tokens["juror"],
        ADMIN_TOKEN,
        &others[0].token,
        &others[1].token,
        &others[2].token,
        "unknown",
        &sessions[0],
        &sessions[1],
        &sessions[2],
        &site,
        &runner,
    ];

    let ours = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.binpb"));
    let all = [ours, tonic_health::pb::FILE_DESCRIPTOR_SET, tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET];
    let pool = DescriptorPool::decode(&all.concat()[..]).unwrap();
    let methods: Vec<_> = pool.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect();
    let routes = include_str!("../../src/web/mod.rs")
        .split(".route(")
        .skip(1)
        .map(|rest| rest.split('"').nth(1).unwrap());
    let listed: BTreeSet<_> = TABLE.iter().flat_map(|(_, names)| names.split(' ')).collect();
    assert_eq!(listed, methods.iter().map(|method| method.name()).chain(routes).collect());

    let mut faults = Vec::new();
    for (expected, name) in
        TABLE.iter().flat_map(|(expected, names)| names.split(' ').map(move |name| (expected, name)))
    {
        let mut admitted = String::new();
        for token in tokens {
            let method = methods.iter().find(|method| method.name() == name);
            let is_let_in = if let Some(unary) = method.filter(|method| !method.is_server_streaming())
                && protocol == Protocol::Json
            {
                is_open_as_json(&judge, unary, token).await
            } else if let Some(method) = method {
                let request = request_for(method);
                let api =
                    if token.is_empty() { judge.anyone.clone() } else { judge.anyone.with_token(token) };
                let mut grpc = tonic::client::Grpc::new(api.authorized());
                grpc.ready().await.unwrap();
                let path = format!("/{}/{name}", method.parent_service().full_name()).parse().unwrap();
                let reply = grpc
                    .server_streaming::<_, (), _>(
                        tonic::Request::new(request),
                        path,
                        tonic_prost::ProstCodec::default(),
                    )
                    .await;
                !reply.is_err_and(|status| {
                    [Code::Unauthenticated, Code::PermissionDenied].contains(&status.code())
                        || status.message() == "there is no contest `c`"
                })
            } else {
                is_page_open(&judge, name, token).await
            };
            admitted.push(if is_let_in { 'Y' } else { '-' });
        }
        let expected = if members_only.contains(&name) { "-YYYY----YY-YY" } else { expected };
        if admitted != expected {
            faults.push(format!("{name}: {admitted}, not {expected}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    judge
}

#[tokio::test]
async fn a_token_that_is_reset_while_its_request_arrives_submits_nothing() {
    let judge = Judge::playing(contest()).await;
    let request = submission("A", &[FULL]);
    let begin = async |who: &str| HalfSent::call(&judge.url, "Submit", &judge.tokens[who], &request).await;
    let (ann, bob) = (begin("ann").await, begin("bob").await);
    let reset = v1::ResetTokensRequest { contest_id: "c".into(), participant_ids: vec!["ann".into()] };
    judge.admin.admin().reset_tokens(reset).await.unwrap();
    assert!(ann.finish().await.contains("grpc-status: 16") && bob.finish().await.contains("grpc-status:0"));
    assert!(judge.admin.submissions().await.iter().map(|one| &one.participant_id).eq(["bob"]));
}
