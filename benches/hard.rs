//! The CPU time of `solve` on a file of variants or of large grids, beside another solver's.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Linux counts CPU time in these.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Parser)]
struct Args {
    /// Puzzles that have one solution each
    set: Option<PathBuf>,
    /// A program that takes that file and prints a solution a line
    #[arg(long)]
    peer: Vec<String>,
    /// Times that each solver is run; the median counts
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// `cargo bench` passes this flag to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// Of all the threads of all the children that have ended.
fn cpu_seconds_of_children() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = status.rsplit_once(") ").context("/proc/self/stat has no name")?;
    let user_and_system = after_name.split(' ').skip(13).take(2);
    Ok(user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn main() -> Result<()> {
    let args = Args::parse();
    let Some(set) = &args.set else { return Ok(()) };
    let mut ours = Command::new(env!("CARGO_BIN_EXE_sudoku-judge"));
    ours.args(["solve", "--threads", "1"]);
    let mut solvers = vec![ours];
    solvers.extend(args.peer.iter().map(Command::new));
    for solver in &mut solvers {
        solver.arg(set);
    }

    let mut times = vec![Vec::new(); solvers.len()];
    let mut first_answers = None;
    for _ in 0..args.rounds {
        for (solver, times) in solvers.iter_mut().zip(&mut times) {
            let before = cpu_seconds_of_children()?;
            let answers = String::from_utf8(solver.output()?.stdout)?;
            times.push(cpu_seconds_of_children()? - before);
            ensure!(
                !answers.is_empty() && !answers.contains("undecided"),
                "{solver:?} has not decided them all"
            );
            ensure!(
                answers == *first_answers.get_or_insert(answers.clone()),
                "{solver:?} gives other answers"
            );
        }
    }
    for (solver, mut times) in solvers.iter().zip(times) {
        times.sort_by(f64::total_cmp);
        println!("{}: {:.1} s, of {times:.1?}", solver.get_program().display(), times[times.len() / 2]);
    }
    Ok(())
}
