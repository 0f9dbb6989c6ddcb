//! Times the search for similar programs among 5,000, of which 50 are disguised copies.

use std::time::Instant;

use crate::{
    load::{Arena, contestant_id},
    support::{programs::*, *},
};

const PROGRAMS: usize = 5_000;
const COPIES: usize = 50;
const LINES: usize = 80;

/// A random C program. The same seed gives the same program, whatever its names start with.
fn source(seed: usize, names: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let mut line = || {
        let mut term = || match random.u8(..4) {
            0 => random.u8(..10).to_string(),
            1 => format!("{names}{}[{names}0]", random.u8(..9)),
            _ => format!("{names}{}", random.u8(..9)),
        };
        let [a, b, c] = [term(), term(), term()];
        let sign = ["+", "-", "*", "/", "%", "<", "=="][random.usize(..7)];
        match random.u8(..3) {
            0 => format!("for (int i = {a}; i < {b}; i++) {names}1 += i {sign} {c};\n"),
            1 => format!("if ({a} {sign} {b}) return {c};\n"),
            _ => format!("{names}2 = {a} {sign} {b} + {c};\n"),
        }
    };
    format!("#include <stdio.h>\nint main() {{\n{}}}\n", (0..LINES).map(|_| line()).collect::<String>())
}

pub async fn run() {
    let arena = Arena::new(PROGRAMS).await;
    arena.admin.add_problem(squares("P"), square_tests(&[7])).await.unwrap();
    let request = |nth: usize| {
        let text = if nth < COPIES { source(nth + COPIES, "renamed") } else { source(nth, "x") };
        v1::SubmitRequest { participant_id: contestant_id(nth), ..program("P", "c", text) }
    };
    for batch in (0..PROGRAMS).map(request).collect::<Vec<_>>().chunks(500) {
        assert!(arena.admin.submit_batch(batch.to_vec()).await.iter().all(Result::is_ok));
    }
    let started = Instant::now();
    let request = v1::ListSimilarProgramsRequest { contest_id: "c".into(), problem_id: "P".into() };
    let reply = arena.admin.admin().list_similar_programs(request).await.unwrap().into_inner();
    let elapsed = started.elapsed();
    let whole = reply.pairs.iter().filter(|pair| pair.percent == 100).count();
    println!(
        "{} programs of {LINES} lines compared in {elapsed:.2?}: {} pairs, {whole} of them wholly alike, for {COPIES} copies",
        reply.program_count,
        reply.pairs.len()
    );
}
