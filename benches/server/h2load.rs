//! Times `Submit` beside the health check under nghttp2's `h2load`, which takes little of the processor itself.
//!
//! It sends one request again and again, so all the submissions are one contestant's, and none has a request id.

use std::process::Command;

use crate::{
    load::middle,
    support::{binary::Desk, http::framed, *},
};

const ROUNDS: usize = 15;
const CALLS: usize = 30_000;

fn calls_per_second(desk: &Desk, method: &str, body_file: &str, token: &str) -> f64 {
    let output = Command::new("h2load")
        .args(["-n", &CALLS.to_string(), "-c", "8", "-m", "32"])
        .args(["-H", "content-type: application/grpc", "-H", "te: trailers"])
        .args(["-H", &format!("authorization: Bearer {token}"), "-d"])
        .arg(desk.path(body_file))
        .arg(format!("{}/{method}", desk.url))
        .output()
        .expect("h2load is in Debian's package nghttp2-client");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains(&format!("{CALLS} succeeded")), "{report}");
    let before_unit = report.split_once(" req/s").unwrap().0;
    before_unit.rsplit(' ').next().unwrap().parse().unwrap()
}

pub async fn run() {
    for (what, answer) in [("right", FULL.to_owned()), ("wrong", wrong())] {
        let mut desk = Desk::new();
        let _server = desk.serve_by(desk.serve_command().args([
            "--submission-rate",
            "1000000",
            "--contestant-storage-mb",
            "1000000",
        ]));
        let admin = desk.admin();
        admin.create_contest(v1::Contest { end_time: at(1 << 31), ..contest() }).await.unwrap();
        admin.add_problem(problem("A", v1::ProblemKind::Solve), vec![test(EASY)]).await.unwrap();
        let token = admin.enrol(&["ann"], v1::Role::Contestant).await.unwrap().remove("ann").unwrap();
        desk.write("health", framed(&()));
        desk.write(
            "submit",
            framed(&v1::SubmitRequest { contest_id: "c".into(), ..submission("A", &[&answer]) }),
        );

        let (mut health, mut submit, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            health.push(calls_per_second(&desk, "grpc.health.v1.Health/Check", "health", &token));
            submit.push(calls_per_second(&desk, "sudoku_judge.v1.ContestService/Submit", "submit", &token));
            ratios.push(submit[round] / health[round]);
        }
        // To h2load, a call that gRPC refuses has succeeded too.
        let next = admin.with_token(&token).submit(submission("A", &[FULL])).await.unwrap();
        assert_eq!(next.id as usize, ROUNDS * CALLS + 1);
        let [health, submit, ratio] = [health, submit, ratios].map(middle);
        println!("h2load, {what} answers: Submit {submit:.0}/s, health check {health:.0}/s; {ratio:.2}x");
    }
}
