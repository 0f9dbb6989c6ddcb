//! Data sets as they are stored and published: nested, large, compressed, in Parquet, and as evaluation tools log them.

use std::{io::Write, sync::Arc};

use parquet::{
    basic::Compression,
    data_type::ByteArrayType,
    file::{properties::WriterProperties, writer::SerializedFileWriter},
    schema::parser::parse_message_type,
};
use serde_json::{Value, json};

use crate::{
    corpus,
    support::{
        binary::{Desk, run},
        zips::zip_of,
        *,
    },
};

const SMALL: &str = "1.....12.1....4.";
const SMALL_SOLVED: &str = "1234341241232341";
const FLAT: &str = "--puzzle p --answer a";

/// Returns each result's verdict and id.
fn results(flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let printed = run(&format!("grade {flags}"), input).ok();
    printed.lines().map(|line| line.split('\t').take(2).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn replies_go_with_the_question_of_their_own_item() {
    let item = |id: &str, question, texts: &[&str]| {
        let completions: Vec<_> =
            texts.iter().zip(1..).map(|(text, n)| json!({"n": n, "text": text})).collect();
        json!({"id": id, "question": question, "completions": completions})
    };
    let items =
        [item("x", EASY, &[FULL, "no", FULL]), item("y", SMALL, &[]), item("z", SMALL, &[SMALL_SOLVED])];
    let flags = "--puzzle results.*.question --answer results.*.completions.*.text";
    let log = json!({"results": items, "model": "m"}).to_string();
    assert_eq!(
        results(flags, &log),
        ["accepted 1.1.1", "malformed 1.1.2", "accepted 1.1.3", "malformed 1.2", "accepted 1.3"]
    );
    let with_ids = format!("{flags} --id model,results.id --id results.completions.n");
    assert_eq!(
        results(&with_ids, &log),
        ["accepted m/x/1", "malformed m/x/2", "accepted m/x/3", "malformed m/y/", "accepted m/z/1"]
    );
    let lone = json!({"results": items[..1], "model": "m"}).to_string();
    assert_eq!(results(&with_ids, lone), ["accepted m/x/1", "malformed m/x/2", "accepted m/x/3"]);
}

#[test]
fn a_wrapper_of_any_size_gives_what_a_small_one_gives() {
    let thought = json!({"type": "reasoning", "reasoning": FULL, "signature": "s".repeat(99)});
    let item = |filler: usize, id: u32, text: &str| {
        let message =
            json!({"logprobs": vec!["-0.25"; filler], "content": [thought, {"type": "text", "text": text}]});
        json!({"events": "e\"]}".repeat(filler), "p": EASY, "choices": [message], "id": id})
    };
    for (filler, count) in [(0, 1), (20_000, 15), (600_000, 1)] {
        let pair = [item(filler, 1, FULL), item(filler, 2, "no")];
        let items: Vec<&Value> = pair.iter().cycle().take(2 * count).collect();
        let by_key: serde_json::Map<_, _> =
            items.iter().enumerate().map(|(key, &item)| (key.to_string(), item.clone())).collect();
        for (log, start, expected) in [
            (
                json!({"run": {"model": "m", "samples": items, "summary": "s".repeat(99)}}),
                "run.samples.",
                "run.model,",
            ),
            (json!(by_key), "*.", ""),
            (json!(items), "", ""),
        ] {
            let flags =
                format!("--puzzle {start}p --answer {start}choices.0.content --id {expected}{start}id");
            let model = if expected.is_empty() { "" } else { "m/" };
            let pair = [format!("accepted {model}1"), format!("malformed {model}2")];
            assert_eq!(results(&flags, format!("{log:#}")), vec![pair; count].concat(), "{filler} {flags}");
        }
    }
    let late = json!({"data": vec![item(20_000, 1, FULL); 30], "model": "m"}).to_string();
    run("grade --puzzle data.p --answer data.choices.0.content --by model", late)
        .fails(2, "must come before the list");
}

#[test]
fn cutting_a_large_record_down_changes_no_result() {
    for filler in [0, 5_000_000].map(|length| "x".repeat(length)) {
        let blocks = json!([{"reasoningContent": {"text": "y".repeat(300)}}, {"text": FULL}]);
        let log = json!({"meta": {"model": "m"}, "0": {"p": EASY, "c": blocks, "events": filler}});
        let all = results("--puzzle *.p --answer *.c.*.text --id meta.model", format!("{log:#}"));
        assert_eq!(Vec::from_iter(all.iter().filter(|one| !one.starts_with("bad-puzzle"))), ["accepted m"]);
    }
}

#[test]
fn a_cut_line_after_a_long_one_spoils_only_itself() {
    let line = |filler: usize| format!("{}\n", json!({"p": EASY, "a": FULL, "x": "x".repeat(filler)}));
    let text = [&line(300_000), "{\"p\": \"cut\n", &line(0)].concat();
    assert_eq!(results(FLAT, text), ["accepted 1", "bad-puzzle 2", "accepted 3"]);
    run(&format!("grade {FLAT}"), "{\n\"p\": 1,\n}").fails(2, "record 1: bad JSON: trailing comma");
}

#[test]
fn a_number_that_json_lacks_spoils_no_record() {
    let record = format!(
        r#"{{"loss": NaN, "id": "NaN", "p": "{EASY}", "range": [-Infinity, Infinity], "a": "{FULL}"}}"#
    );
    for text in [format!("{record}\n"), format!("[{record}]")] {
        assert_eq!(results(&format!("{FLAT} --id id"), text), ["accepted NaN"]);
    }
}

fn parquet_of(columns: &[(&str, &[&str])], compression: Compression) -> Vec<u8> {
    let fields: String = columns.iter().map(|(name, _)| format!("required binary {name} (UTF8);")).collect();
    let schema = Arc::new(parse_message_type(&format!("message rows {{ {fields} }}")).unwrap());
    let properties = Arc::new(WriterProperties::builder().set_compression(compression).build());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for (_, texts) in columns {
        let mut column = group.next_column().unwrap().unwrap();
        let values: Vec<_> = texts.iter().map(|&text| text.into()).collect();
        column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

fn compressions_of(bytes: &[u8]) -> [Vec<u8>; 4] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(1)).unwrap();
    for writer in [&mut gzip as &mut dyn Write, &mut bzip2, &mut xz] {
        writer.write_all(bytes).unwrap();
    }
    [
        gzip.finish().unwrap(),
        bzip2.finish().unwrap(),
        xz.finish().unwrap(),
        zstd::encode_all(bytes, 1).unwrap(),
    ]
}

#[test]
fn every_form_of_storage_gives_the_same_grades_and_a_cut_one_is_refused() {
    let csv = format!("p,a\n{EASY},{FULL}\n{SMALL},no\n");
    let columns: [(&str, &[&str]); 2] = [("p", &[EASY, SMALL]), ("a", &[FULL, "no"])];
    let codecs = [
        Compression::SNAPPY,
        Compression::LZ4_RAW,
        Compression::ZSTD(Default::default()),
        Compression::GZIP(Default::default()),
    ];
    let mut files = Vec::from(codecs.map(|codec| parquet_of(&columns, codec)));
    files.extend(compressions_of(&files[0]));
    files.extend(compressions_of(csv.as_bytes()));
    files.push(zip_of(&[("data/set.csv", &csv), ("__MACOSX/._set.csv", "")]));
    let desk = Desk::new();
    for file in files {
        assert_eq!(results(FLAT, &file), ["accepted 1", "malformed 2"]);
        desk.write("set", &file);
        assert!(desk.run(&format!("grade set {FLAT}")).errors.contains("1 of 2"));
        run(&format!("grade {FLAT}"), &file[..file.len() - 9]).fails(2, "standard input");
    }
    for packed in compressions_of(format!("{EASY}\n").as_bytes()) {
        assert_eq!(run("solve", packed.repeat(2)).ok(), format!("{FULL}\n").repeat(2));
    }
}

#[test]
fn parquet_is_read_by_name_number_or_path() {
    let meta = json!({"grid": EASY}).to_string();
    let file = parquet_of(&[("n", &["x"]), ("meta", &[&meta]), ("a", &[FULL])], Compression::UNCOMPRESSED);
    assert_eq!(results("--puzzle Meta.grid --answer 3 --id n", &file), ["accepted x"]);
    run(&format!("grade {FLAT}"), &file).fails(2, "no column `p` among n, meta, a");
}

#[test]
fn any_other_binary_file_is_refused_by_its_name() {
    for (file, name) in [
        (b"\x93NUMPY\x01\0v\0{'descr': '|i1'}".to_vec(), "a NumPy array"),
        (b"\xff\xff\xff\xff\x78\x01\0\0".to_vec(), "an Arrow file"),
        (b"\x80\x04\x95 pickled".to_vec(), "a Python pickle"),
        (b"p,a\0\x01\x02".to_vec(), "a binary file of an unknown format"),
        (compressions_of(b"SQLite format 3\0")[0].clone(), "an SQLite database"),
        (zip_of(&[("boards.npy", "")]), "NumPy arrays"),
        (zip_of(&[("[Content_Types].xml", ""), ("xl/workbook.xml", "")]), "such as .xlsx"),
        (zip_of(&[("a.csv", ""), ("b.csv", "")]), "the zip holds 2 files"),
    ] {
        run(&format!("grade {FLAT}"), file).fails(2, name);
    }
    run("solve", b"\x93NUMPY\x01\0").fails(2, "a NumPy array");
}

#[test]
#[ignore = "slow"]
fn a_file_that_swells_is_refused() {
    let comment = zstd::encode_all(format!("#{}\n", " ".repeat(4_000_000)).as_bytes(), 1).unwrap();
    let record = zstd::encode_all(format!("{}\n", json!({"p": EASY, "a": FULL})).as_bytes(), 1).unwrap();
    run(&format!("grade {FLAT}"), [record, comment.repeat(400)].concat()).fails(2, "1000 times its own size");
}

#[test]
fn inspects_two_formats_take_the_same_paths() {
    let sample = |id: u32, text: &str| json!({"id": id, "input": EASY, "output": {"choices": [{"message": {"content": text}}]}});
    let (settings, samples) = (json!({"model": "m"}), [sample(1, FULL), sample(2, "no")]);
    let zip = zip_of(&[
        ("samples/1_epoch_1.json", &format!("{:#}", samples[0])),
        ("samples/2_epoch_1.json", &samples[1].to_string()),
        ("summaries.json", "[]"),
        ("header.json", &json!({"eval": settings}).to_string()),
    ]);
    for log in [zip, json!({"eval": settings, "samples": samples}).to_string().into_bytes()] {
        let flags = "--puzzle samples.input --answer samples.output.choices.0.message.content --id eval.model,samples.id";
        assert_eq!(results(flags, log), ["accepted m/1", "malformed m/2"]);
    }
}

#[test]
fn several_files_are_told_apart_and_their_replies_are_counted_together() {
    let desk = Desk::new();
    desk.write("one.csv", format!("m,p,a\nx,{EASY},{FULL}\nx,{EASY},no\nx,{SMALL},no\nx,{SMALL},no\n"));
    desk.write(
        "two.jsonl",
        [EASY, SMALL, SMALL].map(|puzzle| format!("{}\n", json!({"m": "x", "p": puzzle, "a": ""}))).concat(),
    );
    let grade = |flags: &str| desk.run(&format!("grade one.csv two.jsonl {FLAT} {flags}"));
    assert!(grade("").ok().contains("\nmalformed\ttwo.jsonl:3\t"));
    let by_file = grade("--by file --json").json();
    assert_eq!(
        [&by_file[0]["pass_at_k"], &by_file[1]["group"]["file"], &by_file[1]["k"]],
        [&json!(0.5), &json!("two.jsonl"), &Value::Null]
    );
    // One puzzle has 1 of 3 replies accepted, and the other 0 of 4.
    for (flag, expected) in [("", ",3,0.500000"), ("--pass-at 2", ",2,0.333333"), ("--pass-at 4", ",,")] {
        let line = grade(&format!("--by m --format csv {flag}")).ok();
        assert!(line.trim_end().ends_with(&format!(",0.025680,0.513128{expected}")), "{line}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_logs_are_graded_as_they_are() {
    for (file, flags, accepted) in [
        ("nested-replies/log.json", "results.*.question --answer results.*.completions.*.text", "2 of 4"),
        ("parquet-npy/replies.parquet", "puzzle --answer reply", "1 of 1"),
        ("answer-tag-after-draft/replies.jsonl", "puzzle --answer reply", "1 of 1"),
        ("pick-last-restated/r.jsonl", "p --answer a", "1 of 1"),
    ] {
        let ran = run(
            &format!("grade --pick last --puzzle {flags}"),
            std::fs::read(corpus::path("cases").join(file)).unwrap(),
        );
        assert!(ran.errors.contains(accepted), "{file}: {ran:?}");
    }
}
