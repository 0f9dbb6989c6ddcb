//! Creating, changing and deleting problems, and replacing their tests.

use std::sync::Arc;

use crate::{
    contest::{
        Action, Change, Fact, FactName, FactValue, Group, Invalid, Judging, JuryTool, Problem, ProblemSlot,
        StatedProblem, TestSet, TestUpload, TestVisibility, UploadSettings, changed_facts, describe_changes,
        problem_facts, warn_of_earlier_solutions, with_earlier_forms,
    },
    judge::{
        Caller, Error, Judge, ProblemUpload, ProblemView, Result, WithWarnings,
        cases::setup::upload::{CheckedUpload, check_none_is_a_variant},
        state::ContestState,
        writer::Planned,
    },
};

pub(crate) struct Replaced {
    pub view: ProblemView,
    /// How many submissions were judged on earlier tests.
    pub outdated_count: u32,
    pub correction_warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Withdrawal {
    Withdraw,
    Undo,
}

impl Judge {
    pub async fn create_problem(
        &self,
        caller: &Caller,
        contest_id: String,
        upload: ProblemUpload,
    ) -> Result<WithWarnings<ProblemView>> {
        caller.require_admin()?;
        let upload = CheckedUpload::new(upload)?;
        // A mistyped contest is refused before the work of solving the tests.
        self.state()?.contest(&contest_id)?;
        let WithWarnings { value: problem, warnings } = self.prepare_problem(&contest_id, upload).await?;
        let saved = self.edit_contest(caller, contest_id, |contest, _| {
            if contest.find_problem(&problem.settings.id).is_ok() {
                return Err(Error::AlreadyExists("problem", problem.settings.id.to_string()));
            }
            let slot = contest.contest.slot_for_new_problem()?;
            Ok(plan_save(contest, Action::CreateProblem, slot, problem))
        });
        Ok(WithWarnings::new(saved.await?, warnings))
    }

    /// `restate` is given the current problem, and states the new settings. If this update makes the problem start
    /// taking programs, its graded tests are hidden, unless `graded_visibility` says otherwise. `new_judging` is any that the update brings.
    pub async fn update_problem(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: String,
        graded_visibility: Option<TestVisibility>,
        new_judging: Option<Judging>,
        restate: impl FnOnce(ProblemView) -> std::result::Result<StatedProblem, Invalid> + Send + 'static,
    ) -> Result<ProblemView> {
        if graded_visibility == Some(TestVisibility::Sample) {
            return Err(Invalid::new("graded_visibility", "a graded test is open or hidden").into());
        }
        caller.require_admin()?;
        let new_tools = new_judging.iter().flat_map(Judging::tools);
        self.require_uploaded(new_tools.flat_map(JuryTool::files).collect()).await?;
        self.edit_contest(caller, contest_id, move |contest, _| {
            let (slot, old) = contest.find_problem(&problem_id)?;
            if graded_visibility == Some(TestVisibility::Open) && old.tests.has_large_tests {
                return Err(Invalid::new("graded_visibility", "the tests are too large to be open").into());
            }
            let settings = old.settings.updated(restate(ProblemView::new(contest, old))?)?;
            let gains_programs =
                old.settings.programs.languages.is_empty() && !settings.programs.languages.is_empty();
            let visibility = graded_visibility.or(gains_programs.then_some(TestVisibility::Hidden));
            let mut new = Problem { settings, ..Problem::clone(old) };
            if let Some(tests) = visibility.and_then(|visibility| old.tests.with_graded_tests(visibility)) {
                new = new.with_tests(Arc::new(tests));
            }
            Ok(plan_save(contest, Action::UpdateProblem, slot, new))
        })
        .await
    }

    pub async fn replace_tests(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: String,
        tests: Vec<TestUpload>,
        groups: Vec<Group>,
    ) -> Result<WithWarnings<Replaced>> {
        caller.require_admin()?;
        let before = self.state()?.contest(&contest_id)?.find_problem(&problem_id)?.1.clone();
        let upload_settings = UploadSettings {
            kind: before.settings.kind,
            is_personal: before.secret.is_some(),
            default_visibility: TestVisibility::hidden_if(before.tests.has_hidden()),
        };
        let WithWarnings { value: tests, warnings } =
            self.prepare_revision(upload_settings, tests, groups, Some(before.tests.clone())).await?;
        if upload_settings.is_personal {
            check_none_is_a_variant(&tests)?;
        }
        let (old, now) = (before.clone(), self.now());
        let compare = move || {
            let tests = Arc::new(with_earlier_forms(tests, &old));
            (describe_changes(&old.tests, &old.with_tests(tests.clone()), now), tests)
        };
        let (changes, tests) = self.pools.jury_work.run(compare).await?;
        let correction_warnings = warn_of_earlier_solutions(&tests).collect();
        let saved = self.edit_contest(caller, contest_id, move |contest, _| {
            let (slot, current) = contest.find_problem(&problem_id)?;
            // The new revision's number and groups follow on from the tests that it was prepared against.
            if !Arc::ptr_eq(&current.tests, &before.tests) {
                return Err(Error::Changed("the tests"));
            }
            let mut problem = current.with_tests(tests);
            if let Some(changes) = changes.filter(|changes| contest.settings().start <= changes.time) {
                problem.last_correction = Some(Arc::new(changes));
            } else if !have_the_same_numbers(&before.tests, &problem.tests) {
                // The last correction names its tests by their numbers.
                problem.last_correction = None;
            }
            let outdated_count = contest.submissions.count_judged_before(slot, problem.tests.revision);
            let Planned { edit, reply: view } = plan_save(contest, Action::ReplaceTests, slot, problem);
            Ok(Planned { edit, reply: Replaced { view, outdated_count, correction_warnings } })
        });
        Ok(WithWarnings::new(saved.await?, warnings))
    }

    pub async fn withdraw_problem(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: String,
        withdrawal: Withdrawal,
    ) -> Result<ProblemView> {
        self.edit_as_official(caller, contest_id, move |contest, _| {
            let (slot, old) = contest.find_problem(&problem_id)?;
            let is_withdrawn = withdrawal == Withdrawal::Withdraw;
            Ok(plan_save(
                contest,
                Action::WithdrawProblem,
                slot,
                Problem { is_withdrawn, ..Problem::clone(old) },
            ))
        })
        .await
    }

    pub async fn delete_problem(
        &self,
        caller: &Caller,
        contest_id: String,
        problem_id: String,
    ) -> Result<()> {
        self.edit_contest(caller, contest_id, move |contest, _| {
            let slot = contest.problem_slot(&problem_id)?;
            if contest.submissions.has_any_for(slot) {
                return Err(Error::HasSubmissions("problem"));
            }
            let facts = vec![FactName::Problem.is(FactValue::Text(problem_id))];
            let edit = contest.new_edit(Action::DeleteProblem, facts, vec![Change::DeleteProblem(slot)]);
            Ok(Planned { edit, reply: () })
        })
        .await
    }
}

fn have_the_same_numbers(old: &TestSet, new: &TestSet) -> bool {
    old.graded()
        .zip(new.graded())
        .all(|(old, new)| old.number == new.number && old.exact_input() == new.exact_input())
}

fn plan_save(
    contest: &ContestState,
    action: Action,
    slot: ProblemSlot,
    problem: Problem,
) -> Planned<ProblemView> {
    let facts = describe(contest.contest.problem(slot).map(|old| &**old), &problem);
    let view = ProblemView::new(contest, &Arc::new(problem));
    let changes = vec![Change::SaveProblem(slot, view.problem.clone())];
    Planned { edit: contest.new_edit(action, facts, changes), reply: view }
}

/// Describes a new problem in brief, and a changed one by what has changed.
fn describe(old: Option<&Problem>, new: &Problem) -> Vec<Fact> {
    let all_facts = |problem: &Problem| {
        let mut facts = problem_facts(&problem.settings);
        facts.extend([
            FactName::Tests.is(problem.tests.tests.len()),
            FactName::HiddenTests.is(problem.tests.hidden().count()),
            FactName::Revision.is(problem.tests.revision.0),
            FactName::Withdrawn.is(problem.is_withdrawn),
        ]);
        facts
    };
    let mut facts = vec![FactName::Problem.is(FactValue::text(&new.settings.id))];
    match old {
        Some(old) => facts.extend(changed_facts(all_facts(old), all_facts(new))),
        None => facts.extend([
            FactName::Title.is(FactValue::text(&new.settings.title)),
            FactName::Kind.is(FactValue::word(new.settings.kind)),
            FactName::Tests.is(new.tests.tests.len()),
        ]),
    }
    facts
}
