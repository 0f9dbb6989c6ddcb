//! Checks that a parser takes linear time. Instructions are counted under valgrind, so a busy machine changes nothing.

use std::{fs, hint::black_box, process::Command};

use fastrand::Rng;
use itertools::Itertools;

/// Marks the place in a frame where a repeated unit goes.
const GAP: char = '§';
const SMALLEST_BYTES: usize = 400;
const SIZE_FACTOR: usize = 4;
/// Linear work grows by `SIZE_FACTOR` at most, and quadratic work by its square.
const MAX_GROWTH: f64 = 4.6;
/// Less work than this for each byte is no danger, and a buffer that grows can double it.
const HARMLESS_INSTRUCTIONS_PER_BYTE: u64 = 20;
const MAX_SCRAPS_PER_UNIT: usize = 4;
/// Tells the copy of a test that runs under valgrind which texts to parse.
const TEXTS_VARIABLE: &str = "SUDOKU_JUDGE_TEXTS_TO_COUNT";

/// A text that can be made at any size.
#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    frame: String,
    /// One unit for each gap of the frame.
    units: Vec<String>,
}

impl Pattern {
    /// `frame` has a `§` for each of the `units`.
    pub fn new(frame: &str, units: &[&str]) -> Self {
        assert_eq!(frame.matches(GAP).count(), units.len(), "{frame}");
        Self { frame: frame.to_owned(), units: units.iter().map(|&unit| unit.to_owned()).collect() }
    }

    /// Returns `count` patterns that cycle through `frames`, with units of a few random scraps.
    /// `GROWTH_SEED` sets the seed.
    pub fn random(count: usize, frames: &[&str], scraps: &[&str]) -> Vec<Self> {
        let mut random =
            Rng::with_seed(std::env::var("GROWTH_SEED").map_or(96, |seed| seed.parse().unwrap()));
        let mut unit =
            || (0..random.usize(1..=MAX_SCRAPS_PER_UNIT)).map(|_| *random.choice(scraps).unwrap()).collect();
        let pattern = |&frame: &&str| Self {
            frame: frame.to_owned(),
            units: frame.matches(GAP).map(|_| unit()).collect(),
        };
        frames.iter().cycle().take(count).map(pattern).collect()
    }

    /// Even at scale 1 a unit comes several times, since the first few may take a path of their own.
    fn text(&self, scale: usize) -> String {
        let filling = self.units.iter().map(|unit| unit.repeat(scale * (SMALLEST_BYTES / unit.len()).max(8)));
        self.frame
            .split(GAP)
            .zip(filling.chain([String::new()]))
            .map(|(part, units)| part.to_owned() + &units)
            .collect()
    }
}

/// Fails if the work of `parse` grows faster than its text for any of the `patterns`.
///
/// This runs the calling test again under valgrind, so a test may call it only once.
pub(crate) fn assert_linear<T>(patterns: &[Pattern], mut parse: impl FnMut(&str) -> T) {
    if let Some(path) = std::env::var_os(TEXTS_VARIABLE) {
        let texts: Vec<String> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        for text in &texts {
            end_count();
            black_box(parse(text));
        }
        return end_count();
    }
    // Work may also jump once, where a text becomes too long for one layout and is tried as another.
    let suspects = too_fast_growths(patterns, 1).into_iter().map(|growth| growth.pattern);
    let faults = too_fast_growths(&suspects.collect::<Vec<_>>(), SIZE_FACTOR);
    let lines =
        faults.iter().map(|Growth { pattern, instructions }| format!("{instructions:?} for {pattern:?}"));
    assert!(faults.is_empty(), "the instructions grow faster than the text:\n{}", lines.format("\n"));
}

struct Growth {
    pattern: Pattern,
    /// The counts for the smaller text and the larger.
    instructions: [u64; 2],
}

fn too_fast_growths(patterns: &[Pattern], scale: usize) -> Vec<Growth> {
    if patterns.is_empty() {
        return Vec::new();
    }
    let texts: Vec<_> = patterns
        .iter()
        .map(|pattern| [scale, SIZE_FACTOR * scale].map(|scale| pattern.text(scale)))
        .collect();
    let counts = count_instructions(texts.as_flattened());
    let mut growths = Vec::new();
    for ((pattern, [_, larger_text]), &[small, large]) in
        patterns.iter().zip(&texts).zip_eq(counts.as_chunks().0)
    {
        let is_harmless = large < HARMLESS_INSTRUCTIONS_PER_BYTE * larger_text.len() as u64;
        if large as f64 > MAX_GROWTH * small as f64 && !is_harmless {
            growths.push(Growth { pattern: pattern.clone(), instructions: [small, large] });
        }
    }
    growths
}

/// valgrind writes its count and starts a new one at each call of this function.
#[inline(never)]
fn end_count() {
    black_box(());
}

/// The instructions that the current test's parser takes for each of the `texts`.
fn count_instructions(texts: &[String]) -> Vec<u64> {
    let folder = tempfile::tempdir().unwrap();
    let [texts_path, report_path] = ["texts.json", "callgrind.out"].map(|name| folder.path().join(name));
    fs::write(&texts_path, serde_json::to_vec(texts).unwrap()).unwrap();
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--combine-dumps=yes", "--dump-line=no"])
        .arg(format!("--dump-before={}", std::any::type_name_of_val(&end_count)))
        .arg(format!("--callgrind-out-file={}", report_path.display()))
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", std::thread::current().name().unwrap()])
        .env(TEXTS_VARIABLE, texts_path)
        .output()
        .expect("valgrind must be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    let report = fs::read_to_string(report_path).unwrap();
    let counts: Vec<u64> =
        report.lines().filter_map(|line| line.strip_prefix("summary: ")?.parse().ok()).collect();
    // The first count is the start of the process, and the last its end.
    counts[1..counts.len() - 1].to_vec()
}

#[test]
#[ignore = "needs valgrind"]
fn a_search_from_each_character_is_found_out() {
    let count_rests = |text: &str| (0..text.len()).filter(|&start| text[start..].contains('b')).count();
    let outcome = std::panic::catch_unwind(|| assert_linear(&[Pattern::new("§", &["a"])], count_rests));
    let is_refused = outcome.is_err_and(|cause| cause.downcast::<String>().unwrap().contains("grow faster"));
    assert!(is_refused || std::env::var_os(TEXTS_VARIABLE).is_some());
}
