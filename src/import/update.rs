//! Compares an edited contest folder with the contest on the server, and says what an update must send.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    contest::ImportedContest,
    problem::NewProblem,
    replacement::{CurrentProblem, Replacement},
    test_reader::{graded, graded_groups},
    times::When,
};
use crate::contest::{
    Aggregation, ContestSettings, ContestTimes, Fact, FactName, FactValue, Group, Invalid, Moment,
    ProblemKind, ProblemSettings, StatedContest, StatedProblem, TestUpload, TestVisibility, changed_facts,
    contest_facts, problem_facts, served_form,
};

/// A longer value is shown by its length.
const MAX_CHARS_SHOWN: usize = 40;

pub(crate) struct CurrentContest {
    /// The server does not tell the registration code.
    pub settings: ContestSettings,
    pub has_registration_code: bool,
    /// The problems, with the contents of their attachments.
    pub problems: Vec<CurrentProblem>,
}

pub(crate) struct Difference {
    pub subject: String,
    pub on_server: String,
    pub in_folder: String,
}

pub(crate) enum ProblemUpdate {
    Create(NewProblem),
    /// Holds the visibility that the folder states for the graded tests.
    Settings(StatedProblem, Option<TestVisibility>),
    /// Holds the problem's id.
    Tests(String, Replacement),
}

#[derive(Default)]
pub(crate) struct ContestUpdate {
    pub differences: Vec<Difference>,
    /// What differs too, and is left as it is.
    pub notes: Vec<String>,
    /// `None` if the contest's settings need no change.
    pub settings: Option<StatedContest>,
    pub problems: Vec<ProblemUpdate>,
}

pub(crate) fn plan_update(
    folder: ImportedContest,
    current: &CurrentContest,
    now: Moment,
) -> Result<ContestUpdate, Invalid> {
    let mut update = ContestUpdate::default();
    // A start such as "now" has been used up by the first import.
    let start = if let When::At(time) = folder.written_times.start { time } else { current.settings.start };
    update.add_settings(
        folder.settings.with_times(folder.written_times.resolve(now, start)),
        current,
        now,
    )?;

    let ids_in_folder = folder.problems.iter().map(|problem| &problem.settings.id).collect_vec();
    for id in
        current.problems.iter().map(|problem| &problem.settings.id).filter(|id| !ids_in_folder.contains(id))
    {
        update.notes.push(format!(
            "Problem {id} is not in the folder, and stays. Delete or withdraw it with `problem`."
        ));
    }
    for problem in folder.problems {
        match current.problems.iter().find(|current| current.settings.id == problem.settings.id) {
            Some(current) => update.add_problem(problem, current)?,
            None => {
                update.add_difference(format!("problem {}", problem.settings.id), "", "new");
                update.problems.push(ProblemUpdate::Create(problem));
            }
        }
    }
    Ok(update)
}

impl ContestUpdate {
    fn add_settings(
        &mut self,
        mut stated: StatedContest,
        current: &CurrentContest,
        now: Moment,
    ) -> Result<(), Invalid> {
        let old = &current.settings;
        let mut new = ContestSettings::new(stated.clone())?;
        if would_undo_the_jurys_timing(old.times(), new.times(), now) {
            self.notes.push(format!(
                "The folder has other times, {} to {}. They are left out, since they would start, shorten or reopen the \
                 contest, or move a start that has passed. Set them with `contest update`.",
                new.start, new.end
            ));
            stated = stated.with_times(old.times());
        }
        if old.start <= now && (stated.freeze != old.freeze || stated.duration != old.duration) {
            self.notes.push(
                "The freeze and the duration stay as they are, since the contest has begun. Set them with `contest update`."
                    .to_owned(),
            );
            (stated.freeze, stated.duration) = (old.freeze, old.duration);
        }
        if old.start <= now && new.registration.is_open && !old.registration.is_open {
            self.notes.push(
                "Registration stays closed, since the contest has begun. Open it with `contest update`."
                    .to_owned(),
            );
            stated.registration.is_open = false;
        }
        new = ContestSettings::new(stated.clone())?;
        let has_code = new.registration.needs_code();
        let mut old_facts = contest_facts(old);
        old_facts.push(FactName::RegistrationCode.is(current.has_registration_code));
        let differs = self.add_facts("", old_facts, contest_facts(&new));
        if has_code && current.has_registration_code {
            self.add_difference(
                "registration_code".to_owned(),
                "a code that cannot be read",
                "a code, perhaps another",
            );
        }
        self.settings = (differs || has_code).then_some(stated);
        Ok(())
    }

    fn add_problem(&mut self, mut new: NewProblem, current: &CurrentProblem) -> Result<(), Invalid> {
        let id = new.settings.id.clone();
        let old_settings = ProblemSettings::new(current.settings.clone())?;
        let new_settings = ProblemSettings::new(new.settings.clone())?;
        if old_settings.kind != new_settings.kind || current.is_personal != new.is_personal {
            let message = "its kind and `personal` cannot be changed; give it another id, or delete it first";
            return Err(Invalid::new(format!("problem `{id}`"), message));
        }
        // As at the first import, a problem that takes programs hides its tests unless the folder says otherwise.
        if !new_settings.programs.languages.is_empty() {
            for test in &mut new.tests {
                test.visibility.get_or_insert(TestVisibility::Hidden);
            }
        }
        let prefix = format!("problem {id}: ");
        if self.add_facts(&prefix, problem_facts(&old_settings), problem_facts(&new_settings)) {
            let visibility = graded(&new.tests).find_map(|test| test.visibility);
            self.problems.push(ProblemUpdate::Settings(new.settings, visibility));
        }
        let groups_differ = self.add_facts(&prefix, group_facts(&current.groups), group_facts(&new.groups));
        let tests_differ = self.add_tests(&prefix, new_settings.kind, &current.tests, &new.tests);
        if groups_differ || tests_differ {
            let mut groups = new.groups;
            // With no groups stated, the server would keep their points.
            if groups.is_empty() {
                let without_points = |name: &str| Group::new(name, None);
                groups = graded_groups(&new.tests).into_iter().map(without_points).collect();
            }
            self.problems.push(ProblemUpdate::Tests(id, Replacement { tests: new.tests, groups }));
        }
        Ok(())
    }

    /// Returns whether any test differs.
    fn add_tests(&mut self, prefix: &str, kind: ProblemKind, old: &[TestUpload], new: &[TestUpload]) -> bool {
        let count_before = self.differences.len();
        // A test that was stored without a name stands for the folder's test in the same place.
        let name_of = |(index, test): (usize, &TestUpload)| match new.get(index) {
            _ if !test.name.is_empty() => test.name.clone(),
            Some(in_folder) => in_folder.name.clone(),
            None => (index + 1).to_string(),
        };
        let mut old_by_name: BTreeMap<_, _> = old.iter().enumerate().map(name_of).zip(old).collect();
        for test in new {
            let subject = format!("{prefix}test {}", test.name);
            match old_by_name.remove(&test.name).map(|old| changed_parts(kind, old, test)) {
                None => self.add_difference(subject, "", "new"),
                Some(parts) if !parts.is_empty() => {
                    self.add_difference(subject, "there", &format!("with another {}", parts.join(", ")));
                }
                Some(_) => {}
            }
        }
        for name in old_by_name.keys() {
            self.add_difference(format!("{prefix}test {name}"), "there", "");
        }
        self.differences.len() > count_before
    }

    /// Returns whether any fact differs.
    fn add_facts(&mut self, prefix: &str, old: Vec<Fact>, new: Vec<Fact>) -> bool {
        let changed = changed_facts(old, new);
        for fact in &changed {
            let on_server = fact.earlier.as_ref().map(ToString::to_string).unwrap_or_default();
            self.add_difference(format!("{prefix}{}", fact.subject()), &on_server, &fact.value.to_string());
        }
        !changed.is_empty()
    }

    fn add_difference(&mut self, subject: String, on_server: &str, in_folder: &str) {
        let shown = |value: &str| match value.chars().count() {
            0 => "none".to_owned(),
            count if count > MAX_CHARS_SHOWN || value.contains('\n') => {
                format!("a text of {count} characters")
            }
            _ => value.to_owned(),
        };
        self.differences.push(Difference {
            subject,
            on_server: shown(on_server),
            in_folder: shown(in_folder),
        });
    }
}

/// A folder does not know that the jury has postponed, extended or ended the contest.
fn would_undo_the_jurys_timing(old: ContestTimes, new: ContestTimes, now: Moment) -> bool {
    if now < old.start {
        return new.start <= now;
    }
    new.start != old.start || new.end < old.end || (old.end <= now && new.end != old.end)
}

fn changed_parts(kind: ProblemKind, old: &TestUpload, new: &TestUpload) -> Vec<&'static str> {
    let is_sample = |test: &TestUpload| test.visibility == Some(TestVisibility::Sample);
    let visibility = match new.visibility {
        Some(TestVisibility::Open) => "visibility (open)",
        Some(TestVisibility::Hidden) => "visibility (hidden)",
        Some(TestVisibility::Sample) | None => "visibility",
    };
    let input_file = |test: &TestUpload| test.files.as_ref().map(|files| files.input.clone());
    let answer_of =
        |test: &TestUpload| test.files.as_ref().map(|files| files.answer.clone()).ok_or(test.answer.clone());
    let [old_form, new_form] = [old, new].map(|test| served_form(kind, test));
    let [old_input, new_input] =
        [&old_form, &new_form].map(|form| form.as_ref().map(|form| (&form.input, &form.parsed)));
    let [old_solution, new_solution] =
        [&old_form, &new_form].map(|form| form.as_ref()?.setters_solution.as_ref());
    let parts = [
        ("input", old_input != new_input || input_file(old) != input_file(new)),
        ("solution", old_input == new_input && new_solution.is_some() && old_solution != new_solution),
        ("`rules_only`", old.options.rules_only != new.options.rules_only),
        // The judge works out the answers of the other kinds.
        ("answer", kind == ProblemKind::Text && answer_of(old) != answer_of(new)),
        (visibility, new.visibility.map_or(is_sample(old), |stated| old.visibility != Some(stated))),
        ("group", !is_sample(new) && old.group != new.group),
        ("answer key", old.marked_lines != new.marked_lines),
    ];
    parts.into_iter().filter_map(|(name, differs)| differs.then_some(name)).collect()
}

fn group_facts(groups: &[Group]) -> Vec<Fact> {
    let facts_of = |Group { name, points, rule }: &Group| {
        let facts = [
            FactName::PointsOfGroup.is(*points),
            FactName::PointsPerTest.is((rule.aggregation == Aggregation::Sum).then_some(true)),
            FactName::RequiredGroups.is(FactValue::text(rule.requires.join(", "))),
        ];
        facts.map(|fact| fact.of_item(name))
    };
    groups.iter().flat_map(facts_of).collect()
}
