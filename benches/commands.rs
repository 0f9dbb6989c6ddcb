//! Whole processes: `solve` beside other solvers and on two threads, `rate`, and the reading and grading of data sets.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::Parser;

const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-judge");
const GRADE: &str = "grade --id id --puzzle puzzle --answer answer";

#[derive(Parser)]
struct Args {
    /// Files with a 9x9 puzzle a line
    sets: Vec<PathBuf>,
    /// A program that takes such a file and prints a line a puzzle: its solution, none or many
    #[arg(long)]
    peer: Vec<String>,
    /// Times that each command is run; the median counts
    #[arg(long, default_value_t = 7)]
    rounds: usize,
    /// `cargo bench` passes this flag to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn shuffled(mut items: Vec<usize>) -> Vec<usize> {
    fastrand::shuffle(&mut items);
    items
}

/// A random order of the nine rows, or columns, in which those that share boxes stay together.
fn shuffled_lines() -> Vec<usize> {
    let mut lines = Vec::new();
    for first in shuffled(vec![0, 3, 6]) {
        lines.extend(shuffled(vec![first, first + 1, first + 2]));
    }
    lines
}

/// `count` lines from `puzzles`, each freshly relabelled and with its rows and columns moved.
fn disguised(puzzles: &[&str], count: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(count * 82);
    for puzzle in puzzles.iter().cycle().take(count) {
        let rows = shuffled_lines();
        let columns = shuffled_lines();
        let values = shuffled((0..9).collect());
        for cell in 0..81 {
            let symbol = puzzle.as_bytes()[rows[cell / 9] * 9 + columns[cell % 9]];
            let is_given = symbol > b'0';
            text.push(if is_given { b'1' + values[usize::from(symbol - b'1')] as u8 } else { b'.' });
        }
        text.push(b'\n');
    }
    text
}

fn command(program: &str, arguments: &str, file: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).arg(file);
    command
}

/// Each command's median seconds. The commands take turns, so that a noisy moment slows them all alike.
fn race(commands: &mut [Command], rounds: usize) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let started = Instant::now();
            ensure!(
                command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success(),
                "{command:?} failed"
            );
            times.push(started.elapsed().as_secs_f64());
        }
    }
    Ok(times.into_iter().map(median).collect())
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Times `solve` on one set of puzzles: beside each peer, and then on two threads. It overwrites `file`.
fn time_solving(set: &Path, file: &Path, args: &Args) -> Result<()> {
    let text = fs::read_to_string(set)?;
    let puzzles: Vec<_> = text.lines().filter(|line| line.len() == 81).collect();
    println!("{}, {} puzzles", set.display(), puzzles.len());

    fs::write(file, disguised(&puzzles, puzzles.len()))?;
    let mut solvers = vec![command(BINARY, "solve --threads 1", file)];
    solvers.extend(args.peer.iter().map(|peer| command(peer, "", file)));
    let answers = solvers[0].output()?.stdout;
    for peer in &mut solvers[1..] {
        ensure!(peer.output()?.stdout == answers, "{peer:?} gives other answers");
    }
    let all_seconds = race(&mut solvers, args.rounds)?;
    let our_seconds = all_seconds[0];
    for (solver, seconds) in solvers.iter().zip(all_seconds) {
        let name = Path::new(solver.get_program()).file_name().unwrap_or_default().display();
        let micros_per_puzzle = seconds * 1e6 / puzzles.len() as f64;
        println!("  {name}: {micros_per_puzzle:.2} us a puzzle, {:.1}x our time", seconds / our_seconds);
    }

    let mut rating = [command(BINARY, "rate --threads 1", file)];
    fs::write(file, disguised(&puzzles, 2_000))?;
    println!("  rate: {:.0} puzzles a second", 2_000.0 / race(&mut rating, args.rounds)?[0]);

    // This makes half a second's work, so that the time to start the process does not hide the scaling.
    let count = (0.5 / our_seconds * puzzles.len() as f64) as usize;
    fs::write(file, disguised(&puzzles, count))?;
    time_two_threads("solve", file, args.rounds)?;
    // A set has an Euler sum only if each of its puzzles has one solution.
    let has_sum = !answers.split(|&byte| byte == b'\n').any(|line| line == b"many" || line == b"none");
    if has_sum {
        time_two_threads("check euler", file, args.rounds)?;
    }
    Ok(())
}

fn time_two_threads(job: &str, file: &Path, rounds: usize) -> Result<()> {
    let mut commands = [1, 2].map(|threads| command(BINARY, &format!("{job} --threads {threads}"), file));
    let seconds = race(&mut commands, rounds)?;
    println!("  {job} on 2 threads: {:.2}x", seconds[0] / seconds[1]);
    Ok(())
}

/// A data set, by the header and the line that it has for a puzzle's number, its cells and an answer.
struct DataSet {
    name: &'static str,
    arguments: &'static str,
    header: &'static str,
    line: fn(usize, &str, &str) -> String,
}

const DATA_SETS: [DataSet; 6] = [
    DataSet {
        name: "a rating beside each",
        arguments: "check valid",
        header: "",
        line: |id, puzzle, _| format!("{puzzle} {}.{}", id % 9, id % 7),
    },
    DataSet {
        name: "CSV",
        arguments: "check valid",
        header: "id,puzzle,solution,rating\n",
        line: |id, puzzle, answer| format!("{id},{puzzle},{answer},2.5"),
    },
    DataSet {
        name: "quoted CSV",
        arguments: "check valid",
        header: "\"id\",\"puzzle\",\"solution\"\n",
        line: |id, puzzle, answer| format!("\"{id}\",\"{puzzle}\",\"{answer}\""),
    },
    DataSet {
        name: "JSONL",
        arguments: "check valid",
        header: "",
        line: |id, puzzle, answer| format!(r#"{{"id": {id}, "puzzle": "{puzzle}", "solution": "{answer}"}}"#),
    },
    DataSet {
        name: "grade, CSV",
        arguments: GRADE,
        header: "id,puzzle,answer\n",
        line: |id, puzzle, answer| format!("{id},{puzzle},{answer}"),
    },
    DataSet {
        name: "grade, JSONL",
        arguments: GRADE,
        header: "",
        line: |id, puzzle, answer| format!(r#"{{"id": {id}, "puzzle": "{puzzle}", "answer": "{answer}"}}"#),
    },
];

/// Times `check valid` on plain lines beside `wc -l`, and each data set beside that. It overwrites `file`.
fn time_reading(file: &Path, rounds: usize) -> Result<()> {
    let generated = Command::new(BINARY).args(["generate", "-n", "100", "--seed", "1"]).output()?;
    let text = String::from_utf8(generated.stdout)?;
    let puzzles = String::from_utf8(disguised(&text.lines().collect::<Vec<_>>(), 1_000_000))?;
    fs::write(file, &puzzles)?;
    let seconds = race(&mut [command(BINARY, "check valid", file), command("wc", "-l", file)], rounds)?;
    println!(
        "check valid on a million lines: {:.1} ms, {:.1}x wc -l's {:.1} ms",
        seconds[0] * 1e3,
        seconds[0] / seconds[1],
        seconds[1] * 1e3
    );

    let solutions = String::from_utf8(command(BINARY, "solve", file).output()?.stdout)?;
    let data_file = file.with_extension("data");
    for data_set in DATA_SETS {
        let mut text = data_set.header.to_owned();
        for (id, (puzzle, solution)) in puzzles.lines().zip(solutions.lines()).enumerate() {
            // One answer in ten is wrong in its last two cells.
            let wrong = format!("{}{}{}", &solution[..79], &solution[80..], &solution[79..80]);
            text += &(data_set.line)(id, puzzle, if id % 10 == 0 { &wrong } else { solution });
            text.push('\n');
        }
        fs::write(&data_file, text)?;
        let seconds = race(
            &mut [command(BINARY, data_set.arguments, &data_file), command(BINARY, "check valid", file)],
            rounds,
        )?;
        println!("  {}: {:.0} ms, {:.1}x", data_set.name, seconds[0] * 1e3, seconds[0] / seconds[1]);
    }
    Ok(())
}

/// Times `grade --pick last` on 32 MB of prose, cut into replies of each length. It overwrites `file`.
fn time_prose(file: &Path, rounds: usize) -> Result<()> {
    const TOTAL_BYTES: usize = 32_000_000;
    const THOUGHT: &str = "Row 3 lacks 2, 5 and 7, so r3c4 = 5. Now it reads:\n2 5 . | 8 . 6 | 4 . .\n\n";
    let puzzle = String::from_utf8(Command::new(BINARY).args(["generate", "--seed", "1"]).output()?.stdout)?;
    for reply_bytes in [4_000, 100_000, 3_200_000] {
        let reply = THOUGHT.repeat(reply_bytes / THOUGHT.len()) + &puzzle;
        let record = format!("{}\n", serde_json::json!({ "id": 1, "puzzle": puzzle, "answer": reply }));
        fs::write(file, record.repeat(TOTAL_BYTES / reply_bytes))?;
        let seconds =
            race(&mut [command(BINARY, &format!("{GRADE} --pick last --threads 1"), file)], rounds)?;
        println!(
            "replies of {reply_bytes} bytes: {:.0} MB a second on one thread",
            TOTAL_BYTES as f64 / 1e6 / seconds[0]
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let args = Args::parse();
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("puzzles.txt");
    for set in &args.sets {
        time_solving(set, &file, &args)?;
    }
    time_reading(&file, args.rounds)?;
    time_prose(&file, args.rounds)
}
