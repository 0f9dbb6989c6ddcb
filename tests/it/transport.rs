//! What gRPC lets any client do: cancel calls, set deadlines, and compress requests.

use std::{io::Write, time::Duration};

use ::http::Request;
use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use http_body_util::{BodyExt, Full};
use hyper::{body::Incoming, client::conn::http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    task::JoinSet,
};
use tonic::{Code, Status};

use crate::support::{
    http::{bearer, framed, http},
    *,
};

const GZIP: Header = Header { name: "grpc-encoding", value: "gzip" };

#[derive(Clone, Copy)]
struct Header {
    name: &'static str,
    value: &'static str,
}

fn timeout(value: &'static str) -> Header {
    Header { name: "grpc-timeout", value }
}

/// A client that leaves deadlines and compression to the test. tonic's would keep a deadline itself.
#[derive(Clone)]
struct Plain {
    sender: http2::SendRequest<Full<Bytes>>,
    token: String,
}

impl Plain {
    async fn connect(judge: &Judge, token: &str) -> Self {
        let stream = TokioIo::new(TcpStream::connect(judge.server.address()).await.unwrap());
        let (sender, connection) = http2::handshake(TokioExecutor::new(), stream).await.unwrap();
        tokio::spawn(connection);
        Self { sender, token: token.to_owned() }
    }

    /// `method` is `SERVICE/METHOD`. Gives the reply's body, unless the call is refused before it begins.
    async fn begin(&self, method: &str, header: Header, body: Vec<u8>) -> Result<Incoming, Status> {
        let request = Request::post(format!("http://judge/sudoku_judge.v1.{method}"))
            .header("content-type", "application/grpc")
            .header("authorization", format!("Bearer {}", self.token))
            .header(header.name, header.value);
        let request = request.body(Full::from(body)).unwrap();
        let response = in_time("a reply", self.sender.clone().send_request(request)).await.unwrap();
        match Status::from_header_map(response.headers()) {
            Some(refusal) => Err(refusal),
            None => Ok(response.into_body()),
        }
    }

    async fn call(&self, method: &str, header: Header, body: Vec<u8>) -> Result<(), Status> {
        finish(self.begin(method, header, body).await?).await
    }

    async fn submit(&self, header: Header, body: Vec<u8>) -> Result<(), Status> {
        self.call("ContestService/Submit", header, body).await
    }
}

async fn finish(reply: Incoming) -> Result<(), Status> {
    let whole = in_time("a reply to end", reply.collect()).await.unwrap();
    let status = Status::from_header_map(whole.trailers().unwrap()).unwrap();
    if status.code() == Code::Ok { Ok(()) } else { Err(status) }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn framed_as_compressed(bytes: &[u8]) -> Vec<u8> {
    [&[1][..], &(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn compressed(message: &impl Message) -> Vec<u8> {
    framed_as_compressed(&gzip(&message.encode_to_vec()))
}

/// A submission of exactly this size. Its run has failed, so it is quick to grade.
fn submission_of_size(bytes: usize) -> v1::SubmitRequest {
    let with_text = |length: usize| {
        let run = Some(v1::RunReport { exit_status: 1, ..Default::default() });
        let answers = vec![v1::Answer { run, ..answer(1, &"x".repeat(length)) }];
        v1::SubmitRequest { answers, ..submission("A", &[]) }
    };
    let overhead = with_text(bytes).encoded_len() - bytes;
    with_text(bytes - overhead)
}

async fn wait_for_metric(judge: &Judge, line: &str) {
    let metrics = async || http(&judge.url, "GET /metrics", &bearer(ADMIN_TOKEN), b"").await.1;
    in_time(line, async { while !metrics().await.contains(line) {} }).await;
}

async fn skip_time(length: Duration) {
    tokio::time::pause();
    tokio::time::advance(length).await;
    tokio::time::resume();
}

const DATA: u8 = 0;
const HEADERS: u8 = 1;
const RESET: u8 = 3;
const SETTINGS: u8 = 4;
const GO_AWAY: u8 = 7;
const END_STREAM: u8 = 1;
const END_HEADERS: u8 = 4;

fn http2_frame(kind: u8, flags: u8, stream: u32, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_be_bytes()[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()
}

/// The frames of a call, as tonic sends them: its message does not end the stream.
fn call_frames(stream: u32) -> Vec<u8> {
    let mut headers = Vec::new();
    for (name, value) in [
        (":method", "POST"),
        (":scheme", "http"),
        (":path", "/sudoku_judge.v1.ContestService/WhoAmI"),
        ("content-type", "application/grpc"),
    ] {
        headers.extend(
            [&[0, name.len() as u8], name.as_bytes(), &[value.len() as u8], value.as_bytes()].concat(),
        );
    }
    let head = http2_frame(HEADERS, END_HEADERS, stream, &headers);
    [head, http2_frame(DATA, 0, stream, &[0; 5]), http2_frame(DATA, END_STREAM, stream, &[])].concat()
}

/// The frames are written by hand, so that each cancellation arrives together with its call.
#[tokio::test]
async fn thousands_of_calls_cancelled_at_once_leave_the_connection_open() {
    const CANCEL: [u8; 4] = [0, 0, 0, 8];
    let judge = Judge::start().await;
    let mut connection = TcpStream::connect(judge.server.address()).await.unwrap();
    let mut frames = [&b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"[..], &http2_frame(SETTINGS, 0, 0, &[])].concat();
    let mut streams = (1..).step_by(2);
    for _ in 0..3 {
        for stream in streams.by_ref().take(4_096) {
            frames.extend(call_frames(stream));
            frames.extend(http2_frame(RESET, 0, stream, &CANCEL));
        }
        let last = streams.next().unwrap();
        frames.extend(call_frames(last));
        in_time("the calls to be sent", connection.write_all(&std::mem::take(&mut frames))).await.unwrap();
        loop {
            let mut head = [0; 9];
            in_time("a frame", connection.read_exact(&mut head)).await.unwrap();
            let mut payload = vec![0; u32::from_be_bytes([0, head[0], head[1], head[2]]) as usize];
            connection.read_exact(&mut payload).await.unwrap();
            assert_ne!(head[3], GO_AWAY, "{}", String::from_utf8_lossy(&payload));
            if head[3] == HEADERS && head[5..] == last.to_be_bytes() {
                break;
            }
        }
    }
}

#[tokio::test]
async fn a_submission_past_its_deadline_is_stored_whole_or_not_at_all() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    refused(
        ann.submit(timeout("0n"), framed(&submission("B", &[FULL]))).await,
        Code::DeadlineExceeded,
        "deadline",
    );

    let (resume, held) = std::sync::mpsc::channel::<()>();
    judge.interrupt_writer(move || _ = held.recv()).await;
    let request = v1::SubmitRequest { request_id: "r".into(), ..submission("A", &[FULL]) };
    let (outcome, ()) = tokio::join!(ann.submit(timeout("9S"), framed(&request)), async {
        wait_for_metric(&judge, "queue_depth 1").await;
        skip_time(Duration::from_secs(9)).await;
    });
    refused(outcome, Code::DeadlineExceeded, "outcome is unknown");
    wait_for_metric(&judge, "rpc_seconds_count{method=\"Submit\",code=\"4\"} 2").await;
    drop(resume);
    assert_eq!(judge.by("ann").submit(request).await.unwrap().id, 1);
    assert_eq!(judge.admin.submissions().await.len(), 1);
    assert_eq!(judge.anyone.row("ann").await.solved, 1);
}

#[tokio::test]
async fn a_stream_ends_at_its_deadline_and_gives_its_place_back() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
    let mut updates =
        ann.begin("ContestService/WatchLeaderboard", timeout("9S"), framed(&request)).await.unwrap();
    assert!(in_time("the first update", updates.frame()).await.unwrap().unwrap().is_data());
    skip_time(Duration::from_secs(9)).await;
    refused(finish(updates).await, Code::DeadlineExceeded, "deadline");
    wait_for_metric(&judge, "watchers 0").await;
}

#[tokio::test]
async fn a_deadline_that_is_far_off_or_unreadable_changes_nothing() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    for value in ["99999999H", "999999999999999999999H", "soon", ""] {
        ann.submit(timeout(value), framed(&submission("A", &[FULL]))).await.unwrap();
        refused(
            ann.submit(timeout(value), framed(&submission("Z", &[]))).await,
            Code::NotFound,
            "no problem",
        );
    }
}

#[tokio::test]
async fn grpc_web_takes_deadlines_and_gzip_too() {
    let judge = Judge::playing(contest()).await;
    let call = async |method: &str, timeout: &str, body: Vec<u8>| {
        let headers = [
            "content-type: application/grpc-web".to_owned(),
            "grpc-encoding: gzip".to_owned(),
            format!("grpc-timeout: {timeout}"),
        ];
        http(&judge.url, &format!("POST /sudoku_judge.v1.ContestService/{method}"), &headers, &body).await.1
    };
    let reply = call("GetContest", "1H", compressed(&v1::GetContestRequest { contest_id: "c".into() })).await;
    assert!(reply.contains("grpc-status:0") && reply.matches("grpc-status:").count() == 1, "{reply}");
    let watch = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
    let reply = call("WatchLeaderboard", "50m", compressed(&watch)).await.replace(' ', "");
    assert_eq!(reply.matches("grpc-status:4").count(), 1, "{reply}");
}

#[tokio::test]
async fn a_gzip_request_is_read_like_any_other() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    let request = v1::SubmitRequest { request_id: "r".into(), ..submission("A", &[FULL]) };
    // A repeat is refused unless it has the same content.
    for body in [compressed(&request), framed(&request)] {
        ann.submit(GZIP, body).await.unwrap();
    }
    assert_eq!(judge.admin.submissions().await.len(), 1);
    assert_eq!(judge.anyone.row("ann").await.solved, 1);
}

#[tokio::test]
async fn a_request_that_is_not_gzip_is_refused_by_name() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    let whole = gzip(&submission("A", &[FULL]).encode_to_vec());
    let mut wrong_checksum = whole.clone();
    wrong_checksum[whole.len() - 8] ^= 1;
    for bytes in [&b"plain text, and no gzip"[..], &whole[..whole.len() - 1], &whole[..20], &wrong_checksum] {
        refused(ann.submit(GZIP, framed_as_compressed(bytes)).await, Code::Internal, "decompressing");
    }
    let one = framed_as_compressed(&whole);
    for body in [&one[..3], &one[..20], &one.repeat(2)] {
        refused(ann.submit(GZIP, body.to_vec()).await, Code::InvalidArgument, "not one whole message");
    }
    let zstd = Header { value: "zstd", ..GZIP };
    let refusal = refused(ann.submit(zstd, framed_as_compressed(&whole)).await, Code::Unimplemented, "zstd");
    assert_eq!(refusal.metadata().get("grpc-accept-encoding").unwrap(), "gzip,identity");
    assert!(judge.admin.submissions().await.is_empty());
}

#[tokio::test]
async fn the_limits_on_a_request_hold_for_its_decompressed_size() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    ann.submit(GZIP, compressed(&submission_of_size(4 << 20))).await.unwrap();
    let too_large = compressed(&submission_of_size((4 << 20) + 1));
    for method in ["ContestService/Submit", "ContestService/GetContest"] {
        let outcome = ann.call(method, GZIP, too_large.clone()).await;
        refused(outcome, Code::ResourceExhausted, "limit of 4194304 request bytes");
    }
    let many = v1::SubmitRequest { answers: vec![Default::default(); 20_001], ..Default::default() };
    refused(ann.submit(GZIP, compressed(&many)).await, Code::InvalidArgument, "limit of 20000 items");

    let admin = Plain::connect(&judge, ADMIN_TOKEN).await;
    let delete = |mebibytes: usize| {
        admin.call("AdminService/DeleteContest", GZIP, framed_as_compressed(&gzip(&vec![0; mebibytes << 20])))
    };
    refused(delete(32).await, Code::InvalidArgument, "failed to decode");
    refused(delete(33).await, Code::ResourceExhausted, "limit of 33554432 request bytes");
}

#[tokio::test]
async fn a_juror_may_compress_a_large_request() {
    let mut judge = Judge::playing(contest()).await;
    judge.add_juror().await;
    let juror = Plain::connect(&judge, &judge.tokens["juror"]).await;
    let mut random = fastrand::Rng::with_seed(1);
    let contest_id = std::iter::repeat_with(|| random.alphanumeric()).take(100_000).collect();
    let request = compressed(&v1::UnfreezeContestRequest { contest_id });
    refused(juror.call("AdminService/UnfreezeContest", GZIP, request).await, Code::PermissionDenied, "juror");
}

#[tokio::test]
async fn the_bytes_in_flight_count_what_a_compressed_request_may_hold() {
    let mut judge = Judge::playing(contest()).await;
    judge.add_runner().await;
    let runner = Plain::connect(&judge, &judge.tokens["runner"]).await;
    let body = compressed(&v1::SubmitRequest { participant_id: "ann".into(), ..submission_of_size(3 << 20) });
    let (resume, held) = std::sync::mpsc::channel::<()>();
    judge.interrupt_writer(move || _ = held.recv()).await;
    let mut calls = JoinSet::new();
    for nth in 1..=3 {
        let runner = runner.clone();
        let body = body.clone();
        calls.spawn(async move { runner.submit(GZIP, body).await });
        wait_for_metric(&judge, &format!("queue_depth {nth}")).await;
    }
    refused(runner.submit(GZIP, body.clone()).await, Code::ResourceExhausted, "bytes in flight a caller");
    drop(resume);
    assert!(calls.join_all().await.iter().all(Result::is_ok));
    runner.submit(GZIP, body).await.unwrap();
}

#[tokio::test]
async fn a_submission_gets_the_same_reply_on_the_side_lane() {
    let judge = Judge::playing(contest()).await;
    let ann = Plain::connect(&judge, &judge.tokens["ann"]).await;
    let reply_to = async |request: &v1::SubmitRequest, padding_bytes: usize| {
        let mut message = request.encode_to_vec();
        prost::encoding::bytes::encode(999, &vec![0_u8; padding_bytes], &mut message);
        let body = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
        let reply = ann
            .begin("ContestService/Submit", timeout("1H"), body)
            .await
            .map_err(|status| status.to_string())?;
        let whole = reply.collect().await.unwrap();
        Ok::<_, String>((whole.trailers().cloned(), whole.to_bytes()))
    };
    for (problem, answer) in [("A", FULL), ("A", &wrong()), ("A", "?"), ("none", FULL)] {
        let request =
            v1::SubmitRequest { request_id: format!("{problem}{answer}"), ..submission(problem, &[answer]) };
        let when_small = reply_to(&request, 0).await;
        assert_eq!(when_small.is_ok(), problem == "A");
        for padding_bytes in [100_000, 1_000_000] {
            assert_eq!(reply_to(&request, padding_bytes).await, when_small);
        }
    }
    let with_a_byte_more = [framed(&submission("A", &[FULL])), vec![0]].concat();
    assert!(ann.submit(timeout("1H"), with_a_byte_more).await.is_err());
}

#[tokio::test]
async fn health_knows_every_service() {
    use tonic_health::pb::{
        HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
    };

    let judge = Judge::start().await;
    let mut health = HealthClient::new(judge.anyone.channel.clone());
    for name in ["Admin", "Checker", "Contest", "Runner"] {
        let request = HealthCheckRequest { service: format!("sudoku_judge.v1.{name}Service") };
        assert_eq!(health.check(request).await.unwrap().into_inner().status(), ServingStatus::Serving);
    }
}
