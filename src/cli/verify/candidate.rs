//! One of the jury's programs, and the language that it is run in.

use anyhow::Result;

use crate::{
    cli::{disk::Disk, terminal::failure::bad_input},
    import::{FileTree, JuryProgram, NewProblem},
    limits::MAX_SOURCE_BYTES,
    runner::{Languages, Unproved},
};

pub(super) struct Candidate<'a> {
    pub file: JuryProgram,
    pub problem: &'a NewProblem,
    pub source: Vec<u8>,
    /// The languages that it may be run in, the best first.
    pub languages: Vec<String>,
}

impl<'a> Candidate<'a> {
    pub fn read(file: JuryProgram, problem: &'a NewProblem, table: &Languages, disk: &Disk) -> Result<Self> {
        let mut languages = vec![table.name_for_file(&file.path).unwrap_or_default()];
        // Kattis runs Python with PyPy, so a package's limits are made for that.
        if languages == ["python"]
            && problem.is_kattis_package
            && problem.settings.languages.iter().any(|one| one == "pypy")
        {
            languages.insert(0, "pypy".to_owned());
        }
        Ok(Self {
            source: disk.read(&file.path, MAX_SOURCE_BYTES).map_err(bad_input)?,
            file,
            problem,
            languages,
        })
    }

    pub fn tool_languages(&self) -> impl Iterator<Item = &String> {
        self.problem.settings.judging.tools().map(|tool| &tool.language)
    }

    /// The error says why the program cannot be judged here.
    pub fn choose_language(&self, working: &[String], unproved: &[Unproved]) -> Result<&str, String> {
        let cause = |language: &str| {
            let failure = unproved.iter().find(|one| *one.language == *language)?;
            Some(format!("{language} does not work here: {}", failure.cause))
        };
        if let Some(lacking) = self.tool_languages().find(|language| !working.contains(language)) {
            return Err(
                cause(lacking).unwrap_or(format!("the problem's checker or interactor needs {lacking}"))
            );
        }
        let chosen = self.languages.iter().find(|language| working.contains(language));
        let unknown = || "its extension is that of none of the runner's languages".to_owned();
        chosen
            .map(String::as_str)
            .ok_or_else(|| self.languages.last().and_then(|language| cause(language)).unwrap_or_else(unknown))
    }
}
