//! A contest as the folder that `import` reads: its manifest, and each problem's files.

use std::{fmt::Write, path::Path};

use itertools::Itertools;
use toml::{Table, Value};

use crate::contest::{
    Aggregation, Contest, ContestSettings, Group, Invalid, Judging, JuryTool, Moment, Problem,
    StatementFormat, StoredFile, Test, TestVisibility, Tolerances, Word, Wording, usual_extension,
    usual_language_name,
};

pub(crate) enum FileContent {
    Bytes(Vec<u8>),
    Stored(StoredFile),
}

/// The lines of a TOML table.
#[derive(Default)]
struct Keys(String);

impl Keys {
    fn add(&mut self, key: &str, value: impl Into<Value>) {
        _ = writeln!(self.0, "{key} = {}", value.into());
    }

    fn add_if_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| self.add(key, value));
    }

    fn add_unless_default<T: Into<Value> + Default + PartialEq>(&mut self, key: &str, value: T) {
        self.add_if_some(key, Some(value).filter(|value| *value != T::default()));
    }
}

/// Leaves out the withdrawn problems. Fails if a folder cannot say all that a problem has, since its import would then be judged otherwise.
pub(crate) fn manifest_text(contest: &Contest) -> Result<String, Invalid> {
    let mut text = contest_keys(&contest.settings).0;
    for (_, problem) in contest.counted_problems() {
        let keys = problem_keys(problem).map_err(|cause| {
            let id = &problem.settings.id;
            Invalid::new(
                "format",
                format!("problem `{id}` cannot be written as a folder, since {cause}; take a backup"),
            )
        })?;
        text += &format!("\n[[problem]]\n{}", keys.0);
    }
    Ok(text)
}

fn contest_keys(settings: &ContestSettings) -> Keys {
    let stated = settings.to_stated();
    let time = |moment: Moment| moment.timestamp().to_string();
    let mut keys = Keys::default();
    keys.add("id", stated.id);
    keys.add("title", stated.title);
    keys.add("start", time(settings.start));
    keys.add("end", time(settings.end));
    keys.add_if_some("freeze", settings.freeze.map(time));
    let in_words = |micros| format!("{:#}", jiff::SignedDuration::from_micros(micros));
    keys.add_if_some("duration", settings.duration.map(|length| in_words(length.0)));
    keys.add("scoring", settings.scoring.word());
    keys.add("penalty_minutes", settings.penalty_minutes);
    keys.add_unless_default("bonus_per_minute", stated.bonus_per_minute);
    keys.add("visibility", settings.visibility.word());
    keys.add_unless_default("public_attributes", stated.public_attributes);
    keys.add_unless_default("encoding", stated.encoding);
    keys.add_unless_default("hide_sudokupad_links", stated.hide_sudokupad_links);
    keys.add_unless_default("open_tests_after_end", stated.open_tests_after_end);
    keys.add_unless_default("rules", stated.rules);
    keys.add("registration", if stated.registration.is_open { "open" } else { "closed" });
    keys.add_unless_default("registration_code", stated.registration.code);
    keys.add_unless_default("registration_attributes", stated.registration.attributes);
    keys.add("registration_limit", settings.registration.limit);
    keys.add("registration_limit_per_address", settings.registration.limit_per_address);
    keys
}

fn problem_keys(problem: &Problem) -> Result<Keys, &'static str> {
    let settings = &problem.settings;
    let mut keys = Keys::default();
    keys.add("id", &*settings.id);
    keys.add("title", &*settings.title);
    keys.add("kind", settings.kind.word());
    keys.add_if_some("points", settings.points);
    keys.add_if_some("max_tries", settings.max_tries);
    keys.add("feedback", settings.feedback.word());
    keys.add_unless_default("strict", settings.wording == Wording::Strict);
    keys.add_unless_default("personal", problem.secret.is_some());
    keys.add_unless_default("languages", settings.programs.languages.iter().map(|id| &**id).collect_vec());
    keys.add("time_limit_ms", settings.limits.time_ms);
    keys.add("memory_limit_mb", settings.limits.memory_mb);
    add_test_keys(&mut keys, problem)?;
    add_judging_keys(&mut keys, &settings.judging)?;
    Ok(keys)
}

fn add_test_keys(keys: &mut Keys, problem: &Problem) -> Result<(), &'static str> {
    let tests = &problem.tests;
    let visibility = tests.graded().map(|test| test.visibility).all_equal_value();
    keys.add("tests", visibility.map_err(|_| "only some of its tests are hidden")?.word());
    let lines = tests.graded().map(|test| &test.parsed.marked_lines).all_equal_value();
    let lines = lines.map_err(|_| "its tests have different answer keys")?;
    keys.add_if_some("answer_key", (!lines.is_empty()).then(|| lines.to_string()));
    let options = tests.tests.iter().map(|test| &test.options).all_equal_value();
    let options = options.map_err(|_| "its tests are read with different options")?;
    keys.add_if_some("size", options.side.map(|side| side as u32));
    keys.add_if_some("box", options.shape.map(|shape| shape.to_string()));
    keys.add_if_some("symbols", options.symbols.map(|symbols| symbols.flag_value().to_string()));
    keys.add_if_some("column", options.column.as_ref().map(ToString::to_string));
    keys.add_unless_default("rules_only", options.rules_only);

    let groups = tests.groups_to_state();
    let has_late_sample = !tests.tests.is_sorted_by_key(Test::is_graded);
    keys.add_unless_default("order_by_file_name", groups.len() > 1 || has_late_sample);
    let is_changed_by_import = |text: &str| text.contains(['\r', '\u{feff}']);
    if problem.settings.judging.comparison.exact_spaces
        && tests.tests.iter().any(|test| is_changed_by_import(&test.expected.text(problem.settings.kind)))
    {
        return Err("its answers have carriage returns that count");
    }
    if groups.iter().any(|group| group.name.starts_with('.') || group.name.contains(['/', '\\'])) {
        return Err("a group's name is no folder's name");
    }
    if groups.iter().any(|group| *group != Group::new(&group.name, None)) {
        keys.add(
            "groups",
            Table::from_iter(groups.iter().map(|group| (group.name.clone(), group_value(group)))),
        );
    }
    Ok(())
}

fn group_value(Group { points, rule, .. }: &Group) -> Value {
    let mut table = Table::new();
    table.extend(points.map(|points| ("points".to_owned(), points.into())));
    table.extend((rule.aggregation == Aggregation::Sum).then(|| ("points_per_test".to_owned(), true.into())));
    table.extend((!rule.requires.is_empty()).then(|| ("requires".to_owned(), rule.requires.clone().into())));
    table.extend(rule.test_worth.map(|worth| ("test_worth".to_owned(), worth.points().into())));
    table.into()
}

fn add_judging_keys(keys: &mut Keys, judging: &Judging) -> Result<(), &'static str> {
    let Tolerances { absolute, relative } = judging.comparison.tolerances;
    let tolerances = [("absolute", absolute), ("relative", relative)].into_iter();
    let tolerances = tolerances.filter_map(|(name, number)| Some((name.to_owned(), number?.get().into())));
    keys.add_unless_default("tolerance", tolerances.collect::<Table>());
    keys.add_unless_default("ignore_case", judging.comparison.ignore_case);
    keys.add_unless_default("exact_spaces", judging.comparison.exact_spaces);
    keys.add_if_some("input_file", judging.input_file.clone());
    keys.add_if_some("output_file", judging.output_file.clone());
    keys.add_unless_default("judge_samples", judging.judges_samples);
    let Some(first) = judging.tools().next() else { return Ok(()) };
    if !judging.tools().map(|tool| (tool.protocol, &tool.arguments)).all_equal() {
        return Err("its checker and its interactor are called in different ways");
    }
    let is_library = |name: &String| JuryTool::is_library(Path::new(name));
    if !judging.tools().flat_map(|tool| tool.other_files.keys()).all(is_library) {
        return Err("its checker or its interactor is built from more than a source and headers");
    }
    if judging.tools().any(|tool| usual_language_name(usual_extension(&tool.language)) != *tool.language) {
        return Err("no extension names the language of its checker or its interactor");
    }
    for (role, tool) in named_tools(judging) {
        keys.add(role, source_path(role, tool));
    }
    keys.add("protocol", first.protocol.word());
    keys.add_unless_default("arguments", first.arguments.clone());
    Ok(())
}

fn named_tools(judging: &Judging) -> impl Iterator<Item = (&'static str, &JuryTool)> {
    let both = [("checker", &judging.checker), ("interactor", &judging.interactor)];
    both.into_iter().filter_map(|(role, tool)| Some((role, tool.as_ref()?)))
}

fn source_path(role: &str, tool: &JuryTool) -> String {
    format!("tools/{role}/{role}.{}", usual_extension(&tool.language))
}

/// Returns the files of a problem, with their paths from its own folder.
pub(crate) fn problem_files(problem: &Problem) -> Vec<(String, FileContent)> {
    let settings = &problem.settings;
    let text = |text: &str| FileContent::Bytes(text.as_bytes().to_vec());
    let mut files = Vec::new();
    if !settings.statement.is_empty() {
        let extension = if settings.statement_format == StatementFormat::Markdown { "md" } else { "txt" };
        files.push((format!("statement.{extension}"), text(&settings.statement)));
    }
    for attachment in &settings.attachments {
        files.push((
            format!("attachments/{}", attachment.name),
            FileContent::Bytes(attachment.content.to_vec()),
        ));
    }
    for harness in
        settings.programs.harnesses.iter().filter(|one| settings.programs.languages.contains(&one.language))
    {
        files.push((
            format!("harness/{}.{}", harness.language, usual_extension(&harness.language)),
            text(&harness.text),
        ));
    }
    for (role, tool) in named_tools(&settings.judging) {
        files.push((source_path(role, tool), FileContent::Stored(tool.source.clone())));
        let others = tool.other_files.iter();
        files.extend(
            others.map(|(name, file)| (format!("tools/{role}/{name}"), FileContent::Stored(file.clone()))),
        );
    }
    for test in &problem.tests.tests {
        let [input, answer] = match &test.files {
            Some(large) => large.both().map(|file| FileContent::Stored(file.clone())),
            None => [text(&test.input), text(&test.expected.text_in(settings.kind, test.parsed.notation()))],
        };
        let stem = test_stem(problem, test);
        files.extend([(format!("{stem}.in"), input), (format!("{stem}.ans"), answer)]);
    }
    files
}

fn test_stem(problem: &Problem, test: &Test) -> String {
    let kind = if test.visibility == TestVisibility::Sample { "sample" } else { "secret" };
    let group = problem.tests.group_of(test).map_or("", |group| &group.name);
    ["data", kind, group, &format!("{:02}", test.number.0)]
        .into_iter()
        .filter(|part| !part.is_empty())
        .join("/")
}
