//! The flags that give a problem's settings, for `problem create` and `problem update`.

use std::{ffi::OsString, path::PathBuf};

use crate::{
    cli::{
        remote::changed_fields::ChangedFields,
        terminal::{language::parse_language_list, words::word_parser},
    },
    contest::Feedback,
    contest::{StatedProblem, Tolerances, ToolProtocol, Wording},
    import::{JudgingChoices, SettingFiles, blank_problem},
};

#[derive(clap::Args)]
pub(super) struct Settings {
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// A file with its statement: Markdown with its pictures if the name ends in .md, and otherwise plain text
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A folder of files for contestants, such as a PDF; it replaces all attachments but the statement's pictures
    #[arg(long, value_name = "DIR")]
    attachments: Option<PathBuf>,
    /// Its worth under ioi and puzzle scoring [default: its groups' points, or 100]
    #[arg(long, value_name = "N")]
    points: Option<u32>,
    /// A program's time on one test [default: 2000]
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<u32>,
    /// A program's memory on one test [default: 64, or what a package's format says]
    #[arg(long, value_name = "N")]
    memory_limit_mb: Option<u32>,
    /// The most tries for a contestant, with 0 for no cap
    #[arg(long, value_name = "N")]
    max_tries: Option<u32>,
    /// How much a contestant learns of a submission [default: verdict-only for solved and valid, else full]
    #[arg(long, value_parser = word_parser::<Feedback>())]
    feedback: Option<Feedback>,
    /// Take programs in these languages, such as c,cpp,python,java,rust,javascript; "" for none
    // The full path to `Vec` makes clap treat the list as one value.
    #[arg(long, value_name = "LIST", value_parser = parse_language_list)]
    pub languages: Option<std::vec::Vec<String>>,
    /// A folder with the jury's text around programs, as LANGUAGE.EXTENSION; it replaces all harnesses
    #[arg(long, value_name = "DIR")]
    harnesses: Option<PathBuf>,
    /// Take only YES and NO for solved, and only true and false for valid, in that letter case
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    strict: Option<bool>,
    /// For text: take a number within this absolute or relative error, such as 1e-6; none for exact words
    #[arg(long, value_name = "NUMBER")]
    tolerance: Option<Tolerances>,
    /// For text: take the words in any letter case
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_case: Option<bool>,
    /// For text: the source of the jury's program that checks each output; "" for none
    #[arg(long, value_name = "FILE")]
    checker: Option<OsString>,
    /// For text: the source of the jury's program that talks with the contestant's; "" for none
    #[arg(long, value_name = "FILE")]
    interactor: Option<OsString>,
    /// How that checker or interactor is called [default: testlib]
    #[arg(long, value_parser = word_parser::<ToolProtocol>())]
    protocol: Option<ToolProtocol>,
    /// A file that a program may read in place of its standard input, such as input.txt; "" for none
    #[arg(long, value_name = "NAME")]
    input_file: Option<String>,
    /// A file that a program may write in place of its standard output; "" for none
    #[arg(long, value_name = "NAME")]
    output_file: Option<String>,
    /// Make a submitted program pass the samples too
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    judge_samples: Option<bool>,
}

impl Settings {
    /// Returns the settings that need no file to be read.
    pub fn stated(&self, problem_id: String) -> StatedProblem {
        StatedProblem {
            title: self.title.clone().unwrap_or_default(),
            points: self.points,
            time_limit_ms: self.time_limit_ms,
            memory_limit_mb: self.memory_limit_mb,
            max_tries: self.max_tries,
            feedback: self.feedback,
            languages: self.languages.clone().unwrap_or_default(),
            wording: if self.strict == Some(true) { Wording::Strict } else { Wording::Lenient },
            ..blank_problem(problem_id)
        }
    }

    pub fn judging(&self) -> JudgingChoices {
        JudgingChoices {
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            checker: self.checker.clone().map(Into::into),
            interactor: self.interactor.clone().map(Into::into),
            protocol: self.protocol,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            judge_samples: self.judge_samples,
            ..JudgingChoices::default()
        }
    }

    pub fn files(&self) -> SettingFiles<'_> {
        SettingFiles {
            statement: self.statement.as_deref(),
            attachment_folder: self.attachments.as_deref(),
            harness_folder: self.harnesses.as_deref(),
        }
    }

    pub fn changed_fields(&self) -> ChangedFields {
        let mut fields = ChangedFields::default();
        fields.add_if_given("title", &self.title);
        fields.add_if_given("statement", &self.statement);
        fields.add_if_given("statement_format", &self.statement);
        // A new statement may bring pictures.
        if self.attachments.is_some() || self.statement.is_some() {
            fields.add("attachments");
        }
        fields.add_if_given("points", &self.points);
        fields.add_if_given("time_limit_ms", &self.time_limit_ms);
        fields.add_if_given("memory_limit_mb", &self.memory_limit_mb);
        fields.add_if_given("max_tries", &self.max_tries);
        fields.add_if_given("feedback", &self.feedback);
        fields.add_if_given("languages", &self.languages);
        fields.add_if_given("harnesses", &self.harnesses);
        fields.add_if_given("strict", &self.strict);
        if self.judging() != JudgingChoices::default() {
            fields.add("judging");
        }
        fields
    }
}
