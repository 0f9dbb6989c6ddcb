//! Whole processes: `solve` beside other solvers and on two threads, and `check valid` beside `wc -l`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::Parser;

const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-judge");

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
    #[arg(long, hide = true)]
    bench: bool,
}

/// `count` lines from `puzzles`, each freshly relabelled and with its rows and columns moved.
fn disguised(puzzles: &[&str], count: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(count * 82);
    let shuffled = |mut items: Vec<usize>| {
        fastrand::shuffle(&mut items);
        items
    };
    let lines = || {
        shuffled(vec![0, 3, 6])
            .into_iter()
            .flat_map(|first| shuffled(vec![first, first + 1, first + 2]))
            .collect::<Vec<_>>()
    };
    for puzzle in puzzles.iter().cycle().take(count) {
        let (rows, columns, values) = (lines(), lines(), shuffled((0..9).collect()));
        let cells = (0..81).map(|cell| puzzle.as_bytes()[rows[cell / 9] * 9 + columns[cell % 9]]);
        text.extend(cells.map(|symbol| {
            if symbol > b'0' { b'1' + values[usize::from(symbol - b'1')] as u8 } else { b'.' }
        }));
        text.push(b'\n');
    }
    text
}

fn command(program: &str, arguments: &str, file: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).arg(file);
    command
}

/// Each command's median seconds. They take turns, so that a noisy moment falls on all alike.
fn race(commands: &mut [Command], rounds: usize) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let started = Instant::now();
            ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
            times.push(started.elapsed().as_secs_f64());
        }
    }
    Ok(times.iter_mut().map(|times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1).collect())
}

fn main() -> Result<()> {
    let (args, folder) = (Args::parse(), tempfile::tempdir()?);
    let file = folder.path().join("puzzles.txt");
    for set in &args.sets {
        let text = fs::read_to_string(set)?;
        let puzzles: Vec<_> = text.lines().filter(|line| line.len() == 81).collect();
        println!("{}, {} puzzles", set.display(), puzzles.len());

        fs::write(&file, disguised(&puzzles, puzzles.len()))?;
        let mut solvers = vec![command(BINARY, "solve --threads 1", &file)];
        solvers.extend(args.peer.iter().map(|peer| command(peer, "", &file)));
        let answers = solvers[0].output()?.stdout;
        for peer in &mut solvers[1..] {
            ensure!(peer.output()?.stdout == answers, "{peer:?} gives other answers");
        }
        let seconds = race(&mut solvers, args.rounds)?;
        for (solver, own) in solvers.iter().zip(&seconds) {
            let name = Path::new(solver.get_program()).file_name().unwrap_or_default().display();
            println!(
                "  {name}: {:.2} us a puzzle, {:.1}x our time",
                own * 1e6 / puzzles.len() as f64,
                own / seconds[0]
            );
        }

        // Half a second's work, so that starting the process does not hide the scaling.
        fs::write(&file, disguised(&puzzles, (0.5 / seconds[0] * puzzles.len() as f64) as usize))?;
        let has_sum = !answers.split(|&byte| byte == b'\n').any(|line| line == b"many" || line == b"none");
        for job in ["solve", "check euler"].into_iter().take(1 + usize::from(has_sum)) {
            let seconds = race(
                &mut [1, 2].map(|threads| command(BINARY, &format!("{job} --threads {threads}"), &file)),
                args.rounds,
            )?;
            println!("  {job} on 2 threads: {:.2}x", seconds[0] / seconds[1]);
        }
    }

    let puzzles = String::from_utf8(
        Command::new(BINARY).args(["generate", "-n", "100", "--seed", "1"]).output()?.stdout,
    )?;
    fs::write(&file, disguised(&puzzles.lines().collect::<Vec<_>>(), 1_000_000))?;
    let seconds =
        race(&mut [command(BINARY, "check valid", &file), command("wc", "-l", &file)], args.rounds)?;
    println!(
        "check valid on a million lines: {:.1} ms, {:.1}x wc -l's {:.1} ms",
        seconds[0] * 1e3,
        seconds[0] / seconds[1],
        seconds[1] * 1e3
    );
    Ok(())
}
