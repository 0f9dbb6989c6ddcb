//! A program written against the Rust API of 0.1.0, which names every public item. It never changes.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    sync::Arc,
    time::{Duration, SystemTime},
};

use sudoku_judge::{
    client::{self, Builder, Client, Graded, Run, Standing, Submission, Test, Verdict},
    format::{
        Column, Layout, ReadError, ReadOptions, Reader, Setting, Symbols, UnknownSymbols, read_all, read_one,
        write_board,
    },
    server::{self, Clock, Config, Server},
    sudoku::{
        Board, BoardError, Budget, Conflict, Difficulty, EulerError, EulerFault, Generator, Position, Shape,
        ShapeError, Solutions, Unit, euler_sum, solve, solve_all, solve_within,
    },
};

#[test]
fn boards_are_made_checked_and_solved() {
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!([Shape::for_side(6).ok(), Shape::for_cell_count(36), "2x3".parse().ok()], [Some(shape); 3]);
    assert_eq!([shape.box_rows(), shape.box_columns(), shape.side(), shape.cell_count()], [2, 3, 6, 36]);
    let refusals = [Shape::for_side(7), Shape::new(1, 4), "wide".parse()];
    assert_eq!(refusals, [ShapeError::Side(7), ShapeError::Box(1, 4), ShapeError::Syntax].map(Err));
    assert_eq!(Board::new(shape, &[]), Err(BoardError::CellCount { found: 0, side: 6 }));
    let position = Position { row: 1, column: 1 };
    assert_eq!(Board::new(shape, &[7; 36]), Err(BoardError::Value { position, value: 7, side: 6 }));

    let ones = Board::new(shape, &[1; 36]).unwrap();
    assert_eq!((ones.shape(), ones.cells().len(), ones.rows().count()), (shape, 36, 6));
    assert!(ones.is_full() && !ones.is_valid() && !ones.is_solved());
    let firsts = ones
        .conflicts()
        .into_iter()
        .step_by(6)
        .map(|Conflict { unit, value, cells, .. }| (unit, value, cells[0]));
    assert!(firsts.eq([Unit::Row(1), Unit::Column(1), Unit::Box(1)].map(|unit| (unit, 1, position))));

    let mut generator = Generator::new(1);
    let puzzles =
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|level| generator.puzzle(shape, level));
    assert!(generator.solved(shape).is_solved() && solve(&puzzles[0]).board().unwrap().solves(&puzzles[0]));
    let empty = Board::new(Shape::CLASSIC, &[0; 81]).unwrap();
    let found = solve_all(&[ones.clone(), puzzles[2].clone(), empty.clone()], &mut Budget::default());
    assert!(matches!(found[..], [Solutions::None, Solutions::One(_), Solutions::Many(_)]));
    assert_eq!(solve_within(&empty, &mut Budget::per_puzzle(9).with_total(0)), Solutions::Undecided);
    let contradiction = Board::new(Shape::CLASSIC, &[1; 81]).unwrap();
    for (board, steps, expected) in [
        (ones, u64::MAX, EulerFault::NotClassic),
        (contradiction, u64::MAX, EulerFault::NoSolution),
        (empty.clone(), u64::MAX, EulerFault::SeveralSolutions),
        (empty, 0, EulerFault::Undecided),
    ] {
        let EulerError { puzzle, fault, .. } =
            euler_sum(&[board], &mut Budget::per_puzzle(steps)).unwrap_err();
        assert_eq!((puzzle, fault), (1, expected));
    }
}

#[test]
fn boards_are_read_and_written() {
    let board = read_one(b"1.....12.1....4.", &ReadOptions::default()).unwrap();
    let options =
        ReadOptions::default().with_side(4).with_shape(board.shape()).with_symbols(Symbols::FromOne);
    for layout in [Layout::Line, Layout::Rows, Layout::Grid, Layout::Json] {
        assert_eq!(read_all(write_board(&board, layout).as_bytes(), &options), Ok(vec![board.clone()]));
    }
    let data_set = &b"id,a,b\n7,1.....12.1....4.,2.....21.2....4.\n"[..];
    for column in
        [Column::Name("a".into()), Column::Number(NonZeroUsize::new(2).unwrap()), "a".parse().unwrap()]
    {
        assert_eq!(
            Reader::new(data_set, options.clone().with_column(column)).next(),
            Some(Ok(board.clone()))
        );
    }
    let error: ReadError = read_all(data_set, &options).unwrap_err();
    assert_eq!(
        (error.line(), error.column(), error.setting()),
        (1, 1, Some(Setting::Column)),
        "{}",
        error.cause()
    );
    assert_eq!(
        [Setting::Side, Setting::Shape, Setting::Symbols].map(|setting| setting.to_string()),
        ["--size", "--box", "--symbols"]
    );
    assert_eq!(
        ["0-F", "letters", "?"].map(str::parse),
        [Ok(Symbols::FromZero), Ok(Symbols::Letters), Err(UnknownSymbols)]
    );
}

struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(1_714_560_600) // 50 minutes into the recorded contests
    }
}

#[tokio::test]
async fn a_server_is_started_and_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("judge.db");
    std::fs::write(&database, include_bytes!("0.1.0.db")).unwrap();
    let config =
        || Config::new(&database).listen("127.0.0.1:0").admin_token("secret").clock(Arc::new(Stopped));
    let settings = config().reset_clock().open_checker().submission_rate(NonZeroU32::MIN).allow_origin("*");
    let server = Server::start(settings).await.unwrap();
    let address = server.address().to_string();
    assert_eq!(server.admin_token_file(), None);
    for (config, kind) in [
        (config(), server::ErrorKind::DatabaseInUse),
        (config().listen(&address), server::ErrorKind::Listen),
        (config().tls("no.pem", "no.key"), server::ErrorKind::Config),
        (Config::new(folder.path()).listen("127.0.0.1:0"), server::ErrorKind::Database),
    ] {
        let error: server::Error = Server::start(config).await.unwrap_err();
        assert!(error.kind() == kind && kind != server::ErrorKind::Failed, "{error}");
    }

    let builder: Builder = Client::builder(&address).token("secret").retry_for(Duration::ZERO);
    assert!(!format!("{builder:?} {:?}", config()).contains("secret"));
    let judge = builder.build().unwrap();
    let Test { number, input, boards, revision, .. } =
        judge.tests_of("icpc", "own", "bob").await.unwrap().remove(0);
    assert_ne!(judge.tests("icpc", "own").await.unwrap()[0].input, input);
    let solution = solve(&boards[0]).board().unwrap().clone();
    let new = || Submission::new("icpc", "own").participant("bob").time(Stopped.now()).revision(revision);
    let ran = |millis| Run::new("", Duration::from_millis(millis));
    for (submission, expected) in [
        (new().compile_error("no main"), Verdict::CompileError),
        (new().text(number, "?"), Verdict::Malformed),
        (new().text(number, &input), Verdict::Incomplete),
        (new().run(number, ran(1)), Verdict::WrongAnswer),
        (new().run(number, ran(9_000)), Verdict::TimeLimit),
        (new().run(number, ran(1).memory_bytes(1 << 40)), Verdict::MemoryLimit),
        (new().run(number, ran(1).exit_status(1)), Verdict::RuntimeError),
        (new().board(number, &solution).request_id("right"), Verdict::Accepted),
    ] {
        let Graded { id, verdict, message, practice, points, .. } = judge.submit(&submission).await.unwrap();
        assert_eq!((verdict, practice, points), (expected, false, None), "{message}");
        assert!(judge.submit(&submission).await.unwrap().id == id && verdict != Verdict::Unknown);
    }
    let Standing { rank, participant_id, display_name, solved, penalty_minutes, points, .. } =
        judge.leaderboard("icpc").await.unwrap().remove(1);
    assert_eq!(
        (rank, &*participant_id, &*display_name, solved, penalty_minutes, points),
        (2, "bob", "bob", 1, 50 + 5 * 7, 0)
    );

    let stranger = Client::builder(&address).build().unwrap();
    for (error, kind, reason) in [
        (stranger.submit(&new()).await, client::ErrorKind::Denied, "NO_TOKEN"),
        (judge.submit(&new().participant("nobody")).await, client::ErrorKind::NotFound, "NOT_FOUND"),
        (judge.submit(&new().participant("cy")).await, client::ErrorKind::Denied, "DISQUALIFIED"),
        (judge.submit(&new().request_id("right")).await, client::ErrorKind::Refused, "REQUEST_ID_REUSED"),
        (judge.submit(&new().revision(9)).await, client::ErrorKind::Changed, "STALE_REVISION"),
    ] {
        let error: client::Error = error.unwrap_err();
        assert_eq!((error.kind(), error.reason()), (kind, Some(reason)));
    }
    let in_the_clear = Client::builder(&address).certificate_authority("").build();
    assert_eq!(in_the_clear.unwrap_err().kind(), client::ErrorKind::Invalid);
    server.stop().await.unwrap();
    assert_eq!(judge.leaderboard("icpc").await.unwrap_err().kind(), client::ErrorKind::Unavailable);
    Server::start(config()).await.unwrap().run_until(async {}).await.unwrap();
}
