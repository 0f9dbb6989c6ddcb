//! What `cargo fuzz` runs on each input, for the targets in `tests/fuzz`. The usual build leaves this module out.
//!
//! Each function returns whether its input was accepted, and must not panic.

use std::{
    io::{self, Cursor, Write},
    path::Path,
    sync::LazyLock,
};

use prost::Message;
use prost_reflect::ReflectMessage;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    contest::{
        ChunkDigest, Judging, Moment, ProblemKind, ProblemSettings, Program, TestVisibility, UploadSettings,
        prepare_tests,
    },
    format::{
        Layout, ReadOptions, Symbols,
        published::{Documents, sudokupad_link, write_fpuzzles},
        read_all, read_last, read_one,
        rules_in_words::{write_rules, write_text},
        svg::write_svg,
        write_board,
    },
    import::{
        ContestEncoding, Context, Machine, NamedZip, Solve, read_contest_or_package,
        roster::{self, BlankIds, Choices, RosterFile},
    },
    sudoku::{Budget, Shape, search},
    wire::{JsonMethod, check_item_counts, read_problem_upload, read_submit_request, rpc_names, v1},
};

/// Enough to build a puzzle's model, and to make a few guesses.
const SOLVER_STEPS: u64 = 100_000;

/// In an input that starts with this, each such line names a file, and the lines under it are the file.
const FILE_MARK: &str = "\n=== ";

/// Reads a file of boards, and a reply that ends in one.
pub fn boards(input: &[u8]) -> bool {
    if let Ok(shape) = Shape::for_side(4) {
        _ = read_last(&String::from_utf8_lossy(input), &ReadOptions::answer_to(shape, Symbols::FromOne));
    }
    let Ok(boards) = read_all(input, &ReadOptions::default()) else { return false };
    for board in boards.iter().take(2).filter(|board| board.shape().has_boxes()) {
        let again = read_one(write_board(board, Layout::Json).as_bytes(), &ReadOptions::default());
        assert_eq!(again.ok().as_ref().map(|again| again.cells()), Some(board.cells()));
    }
    true
}

/// Reads setters' files and links, and then solves and writes each puzzle.
pub fn links(input: &[u8]) -> bool {
    let (text, options) = (String::from_utf8_lossy(input), ReadOptions::default());
    let mut is_accepted = false;
    for document in Documents::new(&text, &options).flatten() {
        search(&document.puzzle, &mut Budget::per_puzzle(SOLVER_STEPS));
        let rules = write_rules(&document);
        write_svg(&document.puzzle, document.artwork.as_ref(), document.symbols, &rules);
        _ = (write_text(&document), write_fpuzzles(&document), sudokupad_link(&document, &rules));
        is_accepted = true;
    }
    is_accepted
}

/// Imports the zip of a contest, a Kattis package or a Polygon package.
pub fn packages(input: &[u8]) -> bool {
    let name = Path::new("package");
    let Ok(files) = NamedZip::open(name, Cursor::new(zipped_if_marked(input))) else { return false };
    let encoding = ContestEncoding::default();
    let context = Context { files: &files, machine: &NoMachine, encoding, on_progress: &|_| () };
    read_contest_or_package(context, name, Moment(0)).result.is_ok()
}

/// Reads a roster from a text or a spreadsheet.
pub fn rosters(input: &[u8]) -> bool {
    let bytes = &zipped_if_marked(input);
    let contest_encoding = ContestEncoding::default();
    let file = RosterFile { name: Path::new("roster"), bytes, encoding: None, contest_encoding };
    roster::outline(&file, &Choices::default());
    roster::read(&file, "contest", &Choices::default(), BlankIds::Allowed).result.is_ok()
}

/// Decodes a request, from protobuf and from JSON. The first byte chooses the call.
pub fn codec(input: &[u8]) -> bool {
    static METHODS: LazyLock<Vec<JsonMethod>> =
        LazyLock::new(|| rpc_names().iter().filter_map(|path| JsonMethod::at(path)).collect());
    let Some((&choice, request)) = input.split_first() else { return false };
    let method = &METHODS[usize::from(choice) % METHODS.len()];
    if let Ok(empty) = method.read_request(b"") {
        _ = check_item_counts(request, &empty.descriptor());
    }
    let from_json = method.read_request(request).map(|message| message.encode_to_vec());
    let protobuf = from_json.as_deref().unwrap_or(request);
    let is_submission = v1::SubmitRequest::decode(protobuf).is_ok_and(|one| read_submit_request(one).is_ok());
    is_submission || create_problem(protobuf).is_some()
}

fn create_problem(protobuf: &[u8]) -> Option<()> {
    let request = v1::CreateProblemRequest::decode(protobuf).ok()?;
    let upload = read_problem_upload(request.problem, request.tests).ok()?;
    let kind = ProblemSettings::new(upload.problem).map_or(ProblemKind::Solve, |settings| settings.kind);
    let settings = UploadSettings { kind, is_personal: false, default_visibility: TestVisibility::Open };
    let mut budget = Budget::default().with_total(SOLVER_STEPS);
    prepare_tests(settings, upload.tests, &upload.groups, None, &mut budget).ok().map(drop)
}

/// A fuzzer cannot change a file within a zip, since the checksum would fail. So it may give the files as one text.
fn zipped_if_marked(input: &[u8]) -> Vec<u8> {
    if !input.starts_with(FILE_MARK.as_bytes()) {
        return input.to_vec();
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in String::from_utf8_lossy(input).split(FILE_MARK) {
        if let Some((name, content)) = file.split_once('\n')
            && zip.start_file(name, options).is_ok()
        {
            _ = zip.write_all(content.as_bytes());
        }
    }
    zip.finish().map(Cursor::into_inner).unwrap_or_default()
}

struct NoMachine;

impl Machine for NoMachine {
    fn keep_chunk(&self, content: &[u8]) -> io::Result<ChunkDigest> {
        Ok(ChunkDigest::of(content))
    }

    fn build_solution(&self, _: Program, _: &Judging) -> Result<Solve, String> {
        Err("nothing is run".to_owned())
    }
}

#[test]
fn each_target_reaches_its_parser() {
    let package = b"\n=== problem.yaml\nname: Sum\n=== data/secret/1.in\n1 2\n=== data/secret/1.ans\n3";
    let puzzle = br#"{"size": 4, "grid": [[{},{},{},{}], [{},{},{},{}], [{},{},{},{}], [{},{},{},{}]]}"#;
    let tests = vec![v1::Test { input: "1.....12.1....4.".to_owned(), ..Default::default() }];
    let request = v1::CreateProblemRequest { problem: Some(Default::default()), tests, ..Default::default() };
    assert!(boards(b"1.....12.1....4.") && !boards(b"1"));
    assert!(links(puzzle) && !links(b"{}"));
    assert!(packages(package) && !packages(&package[..30]));
    assert!(rosters(b"id,name\nann,Ann Lee\n") && !rosters(b"id,name\n"));
    assert!(codec(&[&[0], &request.encode_to_vec()[..]].concat()) && !codec(b"\0\xff"));
}
