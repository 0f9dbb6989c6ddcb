//! Damages texts at random, and reads and grades them. `FUZZ_SEEDS=0..1000000` makes a longer run.

use std::io::Read;

use fastrand::Rng;
use serde_json::json;
use sudoku_judge::{
    format::{ReadOptions, Reader, read_all},
    grade::{Pair, Pick, Reason, grade_all},
    sudoku::Budget,
};

use crate::{data_sets::rows, grade::writings, support::*};

const USUAL_SEEDS: &str = "0..1500";
const SCRAPS: [&str; 36] = [
    ",",
    ";",
    "\t",
    " ",
    "\"",
    "\"\"",
    "'",
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    "{",
    "}",
    "[",
    "]",
    "(",
    ":",
    ".",
    "0",
    "9",
    "x",
    "#",
    " #",
    "/",
    "\\",
    "\\n",
    "é",
    "۴",
    "，",
    "<",
    "|",
    "Row 1: ",
    "4.3E+78",
    "null",
    "*",
    "1234341241232341",
];

/// No whole line is ever in the reader's buffer, so none of its shortcuts applies.
struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn samples() -> Vec<String> {
    let five = |header: &str, line: &dyn Fn(usize) -> String| {
        (1..=5).fold(header.to_owned(), |text, id| text + &line(id) + "\n")
    };
    let mut samples = vec![
        five("", &|_| EASY.to_owned()),
        five("5\n", &|id| format!("{EASY} {id}.5")),
        five("", &|id| format!("p{id},{EASY},{FULL},easy")),
        five("", &|id| format!("solver {id}: {FULL}")),
        five("id,puzzle,solution\n", &|id| format!("{id},{EASY},{FULL}")),
        five("id;solution\n", &|id| format!("\"{id}\";\"{FULL}\"")),
        five("| id | puzzle |\n|--|--|\n", &|id| format!("| {id} |{EASY}|")),
        five("", &|id| json!({"id": id, "puzzle": EASY, "solution": FULL}).to_string()),
        five("", &|id| json!({"id": id, "data": [{"answer": FULL}]}).to_string()),
        five("[\n", &|id| format!("{},", json!({"id": id, "puzzle": EASY}))) + "]",
        five("", &|id| format!("Grid {id}\n{}", rows(EASY, ","))),
        format!("<opensudoku><game data='version: 2&#10;{}'/></opensudoku>", "0|0|1|".repeat(81)),
    ];
    samples.extend(writings(FULL));
    samples
}

fn damaged(text: &str, random: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        // Damage is likelier to go unseen at the edge of a field.
        let start = random.usize(..=characters.len());
        let to_edge = characters[start..].iter().position(|c| !c.is_ascii_alphanumeric() && *c != '.');
        let start = start + to_edge.filter(|_| random.bool()).unwrap_or(0);
        let end = characters.len().min(start + random.choice([0, 0, 0, 1, 1, 9, 82]).unwrap());
        let scrap = if random.u8(..20) == 0 { FULL } else { random.choice(SCRAPS).unwrap() };
        characters.splice(start..end, scrap.chars().take(if random.u8(..5) == 0 { 0 } else { 81 }));
    }
    characters.into_iter().collect()
}

#[test]
fn no_damage_makes_a_panic_or_makes_a_shortcut_read_otherwise() {
    let seeds = std::env::var("FUZZ_SEEDS").unwrap_or(USUAL_SEEDS.to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let samples = samples();
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let mut random = Rng::with_seed(seed);
        let text = damaged(random.choice(&samples).unwrap(), &mut random);
        let options = match random.choice(["", "", "", "", "puzzle", "2", "*", "data.-1.answer"]).unwrap() {
            "" => ReadOptions::default(),
            column => ReadOptions::default().with_column(column.parse().unwrap()),
        };
        let place = |error: sudoku_judge::format::ReadError| (error.line(), error.cause().to_owned());
        let slowly: Result<Vec<_>, _> = Reader::new(ByteByByte(text.as_bytes()), options.clone()).collect();
        assert_eq!(
            read_all(text.as_bytes(), &options).map_err(place),
            slowly.map_err(place),
            "seed {seed}:\n{text}"
        );

        // Whatever unmarked text comes before it, a last board that is plainly written is the one that is graded.
        let draft = text.replace("<answer>", "<draft>").replace("boxed", "text");
        let ended_well = format!("{draft}\n\nThe answer is\n\n{}", rows(FULL, " "));
        let pairs = [text.as_str(), &ended_well].map(|answer| Pair { puzzle: EASY, answer });
        let grades = grade_all(&pairs, Pick::Last, &ReadOptions::default(), &mut Budget::default());
        assert_eq!(grades[1].reason, Reason::Solved, "seed {seed}:\n{ended_well}");
        let sixteen = Pair { puzzle: &".".repeat(256), answer: &text };
        assert_ne!(
            grade_all(&[sixteen], Pick::Last, &ReadOptions::default(), &mut Budget::per_puzzle(0))[0].reason,
            Reason::Solved
        );
    }
}
