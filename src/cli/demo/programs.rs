//! Has the demo's teams hand in programs, if this machine can judge them.

use std::{num::NonZeroU32, path::Path};

use anyhow::{Result, bail};

use super::example_contest::ExampleContest;
use crate::{
    cli::{runner::machine_name, terminal::input::read_bytes},
    client::{Client, Graded, Submission},
    contest::Moment,
    limits::MAX_SOURCE_BYTES,
    runner::{Languages, Toolchains, Worker},
};

/// Whoever has built the judge has a C compiler.
const LANGUAGE: &str = "c";
pub(super) const PROBLEM: &str = "solved-program";

pub(super) struct ProgramStep {
    pub minute: u32,
    pub team: &'static str,
    /// The source file, relative to the problem's `submissions` folder.
    file: &'static str,
}

pub(super) const SCRIPT: [ProgramStep; 2] = [
    ProgramStep { minute: 56, team: "hare", file: "wrong_answer/no_boxes.c" },
    ProgramStep { minute: 58, team: "hare", file: "accepted/masks.c" },
];

/// Makes a runner for C programs. If there is no compiler, the error says what to install.
pub(super) async fn make_runner(admin: &Client) -> Result<Worker> {
    let mut languages = Languages::built_in()?;
    languages.keep_only(&[LANGUAGE.to_owned()]);
    let (toolchains, unproved) = Toolchains::prove(languages).await?;
    if let Some(failure) = unproved.first() {
        bail!("{}\nInstall a C compiler: `apt install gcc libc6-dev`.", failure.cause);
    }
    Ok(Worker::new(admin, toolchains, &machine_name()?, NonZeroU32::MIN))
}

impl ProgramStep {
    pub async fn play(&self, example: &ExampleContest, start: Moment, runner: &Worker) -> Result<Graded> {
        let path = example.folder.join(Path::new(PROBLEM).join("submissions").join(self.file));
        let submission = Submission::new(&example.contest.id, PROBLEM)
            .participant(self.team)
            .time(start.plus_minutes(self.minute).timestamp().try_into()?)
            .program(LANGUAGE, read_bytes(&path, MAX_SOURCE_BYTES)?);
        let pending = example.admin.submit(&submission).await?;
        Ok(runner.work_during(example.admin.wait_for_verdict(&example.contest.id, pending.id)).await??)
    }
}
