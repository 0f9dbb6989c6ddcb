//! The flags that set a runner up, for `runner`, `serve --with-runner` and `verify`.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        input::read_text,
        language::parse_language,
    },
    limits::{MAX_JOB_SLOTS_PER_RUNNER, MAX_LANGUAGE_FILE_BYTES},
    runner::Languages,
};

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Runner")]
pub(crate) struct RunnerOptions {
    /// How many programs to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_JOB_SLOTS_PER_RUNNER)))]
    jobs: Option<u32>,
    /// A TOML file that changes the built-in languages, or adds others
    #[arg(long, value_name = "FILE")]
    language_file: Option<PathBuf>,
    /// Take only these languages, such as c,cpp [default: all that work here]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_language)]
    only: Vec<String>,
}

impl RunnerOptions {
    pub fn job_slots(&self) -> NonZeroU32 {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let default = cores.min(MAX_JOB_SLOTS_PER_RUNNER as usize) as u32;
        NonZeroU32::new(self.jobs.unwrap_or(default)).unwrap_or(NonZeroU32::MIN)
    }

    pub fn languages(&self) -> Result<Languages> {
        let mut languages = match &self.language_file {
            Some(path) => Languages::with_changes(&read_text(path, MAX_LANGUAGE_FILE_BYTES)?)
                .map_err(|error| bad_file(path, format!("{error:#}").trim_end()))?,
            None => Languages::built_in()?,
        };
        if let Some(unknown) = self.only.iter().find(|name| !languages.names().contains(&name.as_str())) {
            return Err(bad_input(format!(
                "--only: `{unknown}` is none of {}",
                languages.names().join(", ")
            )));
        }
        if !self.only.is_empty() {
            languages.keep_only(&self.only);
        }
        Ok(languages)
    }
}
