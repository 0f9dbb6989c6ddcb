//! The built binary, as a command and as a server.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::Instant,
};

use tempfile::TempDir;

use super::{ADMIN_TOKEN, Api, DEADLINE, blocking_in_time, exit_in_time};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-judge");

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(BINARY);
    for variable in [
        "SUDOKU_JUDGE_SERVER",
        "SUDOKU_JUDGE_TOKEN",
        "SUDOKU_JUDGE_ADMIN_TOKEN",
        "SUDOKU_JUDGE_CA",
        "RUST_LOG",
    ] {
        command.env_remove(variable);
    }
    command.current_dir(folder);
    command
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        let feeder = thread::spawn(move || stdin.write_all(&input));
        let output = read_in_background(child.stdout.take().unwrap());
        let errors = read_in_background(child.stderr.take().unwrap());
        let status = exit_in_time(&mut child).code();
        // A process that the command has left behind may still hold the pipes open.
        blocking_in_time("a command's pipes to close", move || {
            _ = feeder.join().unwrap(); // it need not read its input
            Self { status, output: output.join().unwrap(), errors: errors.join().unwrap() }
        })
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.output
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> Self {
        assert!(
            self.status == Some(status) && self.errors.contains(cause),
            "not {status} with `{cause}`: {self:#?}"
        );
        self
    }
}

fn read_in_background(mut pipe: impl Read + Send + 'static) -> thread::JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// Splits at spaces, except inside single quotes.
fn words(line: &str) -> Vec<&str> {
    line.split('\'')
        .enumerate()
        .flat_map(|(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// Runs a command that needs no server and no files.
pub fn run(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(command(&std::env::temp_dir()).args(words(line)), input)
}

/// A folder to run commands in.
pub struct Desk {
    folder: TempDir,
    pub url: String,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), url: String::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Copies `examples/contest` to `folder`.
    pub fn copy_example(&self, folder: &str) {
        let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/contest");
        Ran::of(Command::new("cp").args(["-r", example]).arg(self.path(folder)), "").ok();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, token: &str, line: &str) -> Command {
        let mut command = command(self.folder.path());
        command.args(words(line)).env("SUDOKU_JUDGE_TOKEN", token);
        if !self.url.is_empty() {
            command.env("SUDOKU_JUDGE_SERVER", &self.url);
        }
        command
    }

    pub fn run_as(&self, token: &str, line: &str, input: &str) -> Ran {
        Ran::of(&mut self.command(token, line), input)
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_as(ADMIN_TOKEN, line, "")
    }

    /// The command that serves `judge.db` here: on a free port at first, and on the same one afterwards.
    pub fn serve_command(&self) -> Command {
        let address = self.url.split_once("://").map_or("127.0.0.1:0", |(_, address)| address);
        let mut command = self.command("", &format!("serve --listen {address}"));
        command.env("SUDOKU_JUDGE_ADMIN_TOKEN", ADMIN_TOKEN);
        command
    }

    pub fn serve(&mut self) -> Served {
        self.serve_by(&mut self.serve_command())
    }

    pub fn serve_by(&mut self, command: &mut Command) -> Served {
        let mut served = Served::start(command);
        self.url = served.wait_for("listening on ").split_whitespace().next().unwrap().to_owned();
        served
    }

    pub fn admin(&self) -> Api {
        Api::connect(&self.url).with_token(ADMIN_TOKEN)
    }
}

/// A server's or a runner's process, which is killed when this is dropped.
pub struct Served {
    pub child: Child,
    pub log: String,
    lines: mpsc::Receiver<String>,
}

impl Served {
    pub fn start(command: &mut Command) -> Self {
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, log: String::new(), lines }
    }

    /// Reads the log up to `text`, and returns the rest of that line.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < DEADLINE, "no `{text}` in the log:\n{}", self.log);
            let line = self.lines.recv_timeout(DEADLINE);
            let line = line.unwrap_or_else(|_| panic!("no `{text}` in the log:\n{}", self.log));
            self.log.extend([&line, "\n"]);
            if let Some((_, rest)) = line.split_once(text) {
                return rest.to_owned();
            }
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
