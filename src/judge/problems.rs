//! Creating, changing and reading problems and their tests.

use std::sync::Arc;

use super::{
    Caller, Error, Judge, NewProblem, Page, Paged, Result, state::ContestState, token::random_bytes,
};
use crate::{
    contest::{
        Audience, Group, Invalid, Problem, ProblemKind, ProblemSettings, ProblemSlot, Revision, Scoring,
        Secret, Test, TestNumber, TestSet, TestUpload, TestVisibility, prepare_tests,
    },
    format::ReadOptions,
    limits::{MAX_PAGE_BYTES, MAX_PROBLEMS_PER_CONTEST, MAX_SOLVER_STEPS_PER_CALL},
    store::{Change, Edit},
    sudoku::{Board, Budget},
};

pub(crate) struct ProblemView {
    pub problem: Arc<Problem>,
    /// Its contest's, which its cap on tries depends on.
    pub scoring: Scoring,
}

/// A test as its reader may see it.
pub(crate) struct TestView {
    pub number: TestNumber,
    pub input: String,
    pub options: ReadOptions,
    pub boards: Vec<Board>,
    pub answer: Option<String>,
    pub visibility: TestVisibility,
    pub group: String,
}

impl ContestState {
    fn problem_view(&self, problem: &Arc<Problem>) -> ProblemView {
        ProblemView { problem: problem.clone(), scoring: self.rules.contest.scoring }
    }

    fn save_problem(&self, action: &'static str, slot: ProblemSlot, problem: Problem) -> (Edit, ProblemView) {
        let ProblemSettings { id, title, kind, limits, feedback, .. } = &problem.settings;
        let tries =
            problem.max_tries(self.rules.contest.scoring).map_or("any".to_owned(), |most| most.to_string());
        let detail = format!(
            "{id} {title:?}, {kind:?}, {} tests at revision {}, {} points, {} ms, {} MB, {tries} tries, {feedback:?} feedback",
            problem.tests.tests.len(),
            problem.tests.revision,
            problem.points(),
            limits.time_ms,
            limits.memory_mb,
        );
        let problem = Arc::new(problem);
        (
            self.edit(action, detail, vec![Change::SaveProblem(slot, problem.clone())]),
            self.problem_view(&problem),
        )
    }
}

impl Judge {
    pub fn list_problems(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &Page,
    ) -> Result<Paged<ProblemView>> {
        let state = self.state()?;
        let (contest, _) = state.enter_started(caller, contest_id, self.now())?;
        let cursor = page.open(("problems", contest_id))?;
        let rest = contest.rules.each_problem().filter(|&(slot, _)| Some(slot) > cursor.after);
        let page =
            cursor.take(rest, |&(slot, _)| slot, |(_, problem)| problem.settings.statement.len() + 6_000);
        Ok(page.map(|(_, problem)| contest.problem_view(problem)))
    }

    pub fn get_problem(&self, caller: &Caller, contest: &str, id: &str) -> Result<ProblemView> {
        let state = self.state()?;
        let (contest, _) = state.enter_started(caller, contest, self.now())?;
        Ok(contest.problem_view(contest.find_problem(id)?.1))
    }

    /// The tests that the caller may read; the jury may ask for those `of` one contestant.
    pub fn list_tests(
        &self,
        caller: &Caller,
        (contest_id, problem_id): (&str, &str),
        of: Option<&str>,
        page: &Page,
    ) -> Result<(Revision, Paged<TestView>)> {
        let state = self.state()?;
        let (contest, audience) = state.enter_started(caller, contest_id, self.now())?;
        let problem = contest.find_problem(problem_id)?.1.clone();
        let owner = match (caller.seat_in(contest_id).filter(|_| audience == Audience::Owner), of) {
            (Some(seat), Some(id)) if *id != *seat.participant.id => {
                return Err(Error::Denied("a contestant reads only their own tests"));
            }
            (Some(seat), _) => Some(seat.participant.id.clone()),
            (None, id) => id
                .map(|id| contest.find_member(id))
                .transpose()?
                .map(|(_, member)| member.participant.id.clone()),
        };
        drop(state);
        let (set, cursor) =
            (&problem.tests, page.open::<(Revision, TestNumber)>(("tests", contest_id, problem_id, of))?);
        if cursor.after.is_some_and(|(revision, _)| revision != set.revision) {
            return Err(Error::Changed("the tests"));
        }
        let is_readable =
            |test: &&Test| audience == Audience::Jury || test.visibility != TestVisibility::Hidden;
        let rest = set
            .tests
            .iter()
            .skip(cursor.after.map_or(0, |(_, number)| number.0 as usize))
            .filter(is_readable);
        let bytes = |test: &&Test| {
            (test.input.len()
                + test.question.boards.iter().map(|board| 9 * board.cells().len()).sum::<usize>())
            .min(MAX_PAGE_BYTES)
        };
        let tests = cursor.take(rest, |test| (set.revision, test.number), bytes).map(|test| {
            let test = owner
                .as_ref()
                .map_or_else(|| test.clone(), |owner| problem.test_for(test, owner).into_owned());
            let shows_answer = audience == Audience::Jury || test.visibility == TestVisibility::Sample;
            TestView {
                number: test.number,
                answer: shows_answer.then(|| test.key.text(problem.settings.kind)),
                group: test
                    .group
                    .and_then(|index| set.groups.get(usize::from(index)))
                    .map(|group| group.name.clone())
                    .unwrap_or_default(),
                input: test.input,
                options: test.options,
                boards: test.question.boards,
                visibility: test.visibility,
            }
        });
        Ok((set.revision, tests))
    }

    async fn prepare_tests(
        &self,
        kind: ProblemKind,
        tests: Vec<TestUpload>,
        groups: Vec<Group>,
        previous: Option<Arc<TestSet>>,
    ) -> Result<Arc<TestSet>> {
        let mut budget = Budget::default().with_total(MAX_SOLVER_STEPS_PER_CALL);
        Ok(Arc::new(
            self.jury_work
                .run(move || prepare_tests(kind, tests, &groups, previous.as_deref(), &mut budget))
                .await??,
        ))
    }

    pub(super) async fn prepare_problem(
        &self,
        NewProblem { settings, personal, groups, tests }: NewProblem,
    ) -> Result<Problem> {
        if personal && settings.kind != ProblemKind::Solve {
            return Err(
                Invalid::new("problem.personal", "only a SOLVE problem can have personal puzzles").into()
            );
        }
        let tests = self.prepare_tests(settings.kind, tests, groups, None).await?;
        Ok(Problem { settings, secret: personal.then(random_bytes).transpose()?.map(Secret), tests })
    }

    pub async fn create_problem(
        &self,
        caller: &Caller,
        contest: String,
        problem: NewProblem,
    ) -> Result<ProblemView> {
        caller.require_admin()?;
        self.state()?.contest(&contest)?;
        let problem = self.prepare_problem(problem).await?;
        self.edit_contest(caller, contest, |state, _| {
            let slots = state.rules.problems.len();
            if state.find_problem(&problem.settings.id).is_ok() {
                return Err(Error::AlreadyExists("problem", problem.settings.id.to_string()));
            }
            if slots >= MAX_PROBLEMS_PER_CONTEST {
                return Err(Invalid::past_limit(
                    "problem",
                    format!("{MAX_PROBLEMS_PER_CONTEST} problems a contest"),
                )
                .into());
            }
            Ok(state.save_problem("CreateProblem", ProblemSlot(slots as u16), problem))
        })
        .await
    }

    /// `update` gives the new settings from the current ones.
    pub async fn update_problem(
        &self,
        caller: &Caller,
        (contest, id): (String, String),
        update: impl FnOnce(ProblemView) -> std::result::Result<ProblemSettings, Invalid> + Send + 'static,
    ) -> Result<ProblemView> {
        self.edit_contest(caller, contest, move |state, _| {
            let (slot, old) = state.find_problem(&id)?;
            Ok(state.save_problem(
                "UpdateProblem",
                slot,
                Problem { settings: update(state.problem_view(old))?, ..Problem::clone(old) },
            ))
        })
        .await
    }

    pub async fn replace_tests(
        &self,
        caller: &Caller,
        (contest, id): (String, String),
        tests: Vec<TestUpload>,
        groups: Vec<Group>,
    ) -> Result<ProblemView> {
        caller.require_admin()?;
        let before = self.state()?.contest(&contest)?.find_problem(&id)?.1.clone();
        let tests =
            self.prepare_tests(before.settings.kind, tests, groups, Some(before.tests.clone())).await?;
        self.edit_contest(caller, contest, move |state, _| match state.find_problem(&id)? {
            (slot, old) if Arc::ptr_eq(&old.tests, &before.tests) => {
                Ok(state.save_problem("ReplaceTests", slot, Problem { tests, ..Problem::clone(old) }))
            }
            _ => Err(Error::Changed("the tests")),
        })
        .await
    }

    pub async fn delete_problem(&self, caller: &Caller, contest: String, id: String) -> Result<()> {
        self.edit_contest(caller, contest, move |state, _| match state.find_problem(&id)? {
            (slot, _) if state.ledger.has_any_for(slot) => Err(Error::HasSubmissions("problem")),
            (slot, _) => Ok((state.edit("DeleteProblem", id, vec![Change::DeleteProblem(slot)]), ())),
        })
        .await
    }
}
