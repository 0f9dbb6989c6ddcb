//! Going on from a copy of the database, after the server's machine has died.

use tonic::Code;

use crate::support::{binary::Desk, http::http, *};

/// The tests' contest has ended by the real clock, so every submission is practice.
async fn submit(desk: &Desk) -> Result<i64, tonic::Status> {
    let request = v1::SubmitRequest { participant_id: "ann".into(), ..submission("A", &[FULL]) };
    Ok(desk.admin().submit(request).await?.id)
}

async fn events(
    desk: &Desk,
    cursor: &str,
) -> Result<tonic::Streaming<v1::WatchEventsResponse>, tonic::Status> {
    let request = v1::WatchEventsRequest { contest_id: "c".into(), after: cursor.into() };
    Ok(desk.admin().contest().watch_events(request).await?.into_inner())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restored_server_gives_no_id_twice_and_says_what_it_lacks() {
    let mut desk = Desk::new();
    let mut server = desk.serve();
    desk.admin().set_up(contest()).await;
    let mut ids = vec![submit(&desk).await.unwrap()];
    let backup = desk.command(ADMIN_TOKEN, "backup -").output().unwrap().stdout;
    ids.push(submit(&desk).await.unwrap());
    let mut stream = events(&desk, "").await.unwrap();
    let kept_cursor = stream.message().await.unwrap().unwrap().cursor;
    let lost_cursor = stream.message().await.unwrap().unwrap().cursor;

    // The same backup is restored twice, over the very file that it was taken from.
    for _ in 0..2 {
        drop(server);
        ["judge.db-wal", "judge.db-shm"].iter().for_each(|log| _ = std::fs::remove_file(desk.path(log)));
        desk.write("judge.db", &backup);
        server = desk.serve();
        assert!(server.log.contains("the database is a copy"), "{}", server.log);
        ids.push(submit(&desk).await.unwrap());
        refused(events(&desk, &lost_cursor).await, Code::InvalidArgument, "cursor");
        let next = events(&desk, &kept_cursor).await.unwrap().message().await.unwrap().unwrap();
        assert_eq!(next.submission.unwrap().id, ids[ids.len() - 1]);
        assert_eq!(desk.run("contest audit c").ok().matches("Restore").count(), 1);
    }
    assert!(ids.is_sorted_by(|one, next| one < next), "{ids:?}");

    drop(server);
    assert!(!desk.serve().log.contains("copy"));
    let _server = desk.serve();
    assert_eq!(submit(&desk).await.unwrap(), ids[3] + 1);
    assert_eq!(desk.admin().submissions().await.len(), 3);
    assert_eq!(http(&desk.url, "GET /health", &[], b"").await.0, 200);
    desk.run("contest delete c --with-submissions --confirm c").ok();
}

#[test]
fn a_backup_into_a_closed_pipe_fails() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = desk.command(ADMIN_TOKEN, "backup -").stdout(writer).output().unwrap();
    let errors = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(1) && errors.contains("cannot write the whole copy"), "{ran:?}");
}
