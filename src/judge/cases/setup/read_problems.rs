//! Reading problems, their tests, and the booklet that has them all.

use std::{num::NonZeroU32, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    contest::{
        Attachment, Contest, ExpectedAnswer, MarkedLines, Participant, Party, PersonalInputs, Problem,
        Revision, Test, TestAccess, TestFiles, TestNumber, TestVisibility, admission,
    },
    format::{ReadOptions, Symbols, escape},
    judge::{
        Caller, Error, Judge, Page, PageRequest, Result, access::Acting, access::Entered, paging::Cursor,
        state::ContestState,
    },
    limits::{MAX_ATTACHMENT_NAME_BYTES, MAX_ID_BYTES, MAX_NAME_CHARS, MAX_PAGE_BYTES},
    sudoku::{Board, Puzzle},
};

/// The most bytes that a problem takes in a reply besides its statement, harnesses and attachments. The names of its
/// groups and languages take most of this.
const MAX_PROBLEM_BYTES_BESIDES_TEXTS: usize = 11_000;
const MAX_BYTES_PER_TOOL: usize = 30_000;
/// The most bytes that a chunk's digest takes in a reply.
const MAX_BYTES_PER_DIGEST: usize = 34;
/// The most bytes that a corrected test takes in a reply, with the givens that it names.
const MAX_BYTES_PER_CORRECTED_TEST: usize = 64;
/// The most bytes that a test's cell takes in a reply, as part of its board and of the answer.
const MAX_BYTES_PER_CELL: usize = 9;

pub(crate) struct ProblemView {
    pub problem: Arc<Problem>,
    /// The cap that applies under the contest's scoring rule.
    pub max_tries: Option<NonZeroU32>,
    pub reader: Party,
}

impl ProblemView {
    pub(in crate::judge) fn new(contest: &ContestState, problem: &Arc<Problem>) -> Self {
        Self {
            problem: problem.clone(),
            max_tries: contest.settings().scoring.max_tries(problem),
            reader: Party::Jury,
        }
    }
}

/// A test as its reader may see it.
pub(crate) struct TestView {
    pub number: TestNumber,
    pub input: String,
    pub options: ReadOptions,
    pub boards: Vec<Board>,
    pub variant: Option<Puzzle>,
    /// The symbols that the test's answers are read in.
    pub symbols: Symbols,
    pub answer: Option<String>,
    pub marked_lines: MarkedLines,
    /// The answer key, shown only to readers who may see the answer.
    pub typed_key: Option<String>,
    pub visibility: TestVisibility,
    pub group: String,
    /// Empty except for the jury.
    pub name: String,
    pub files: Option<Arc<TestFiles>>,
}

impl TestView {
    pub fn new(
        problem: &Problem,
        test: &Test,
        personal: Option<&PersonalInputs>,
        reader: Party,
        access: TestAccess,
    ) -> Self {
        let test = match personal {
            Some(personal) => personal.show(test),
            None => test.clone(),
        };
        let answer = || test.expected.text_in(problem.settings.kind, test.parsed.notation());
        Self {
            number: test.number,
            name: if reader == Party::Jury { problem.tests.names.of(test.number) } else { String::new() },
            answer: access.shows_answer(&test).then(answer),
            typed_key: access.shows_answer(&test).then(|| test.typed_key()).flatten(),
            group: problem.tests.group_of(&test).map(|group| group.name.clone()).unwrap_or_default(),
            variant: test.parsed.variant(),
            input: test.input,
            files: test.files,
            options: test.options,
            boards: test.parsed.boards,
            symbols: test.parsed.symbols,
            marked_lines: test.parsed.marked_lines,
            visibility: test.visibility,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum WhichTests {
    AllReadable,
    /// Only what a contestant reads while competing, whoever asks.
    OfTheSheet,
}

pub(crate) struct TestPage {
    pub revision: Revision,
    pub tests: Page<TestView>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct TestCursor {
    revision: Revision,
    number: TestNumber,
}

impl Judge {
    pub fn list_problems(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &PageRequest,
    ) -> Result<Page<ProblemView>> {
        let state = self.state()?;
        let Entered { contest, acting } = state.enter_started(caller, contest_id, self.now())?;
        let cursor = Cursor::<String>::new(page, ("problems", contest_id))?;
        let mut rest = contest.contest.problems();
        if let Some(last) = &cursor.after {
            // The problem that the page before ended with may have been deleted, and its slot reused.
            rest.find(|(_, problem)| *problem.settings.id == *last).ok_or(Error::Changed("the problems"))?;
        }
        let problems = cursor.fill_within_bytes(
            rest,
            |(_, problem)| problem.settings.id.to_string(),
            |(_, problem)| max_problem_bytes(problem),
        );
        Ok(problems
            .map(|(_, problem)| ProblemView { reader: acting.party(), ..ProblemView::new(contest, problem) }))
    }

    pub fn get_problem(&self, caller: &Caller, contest_id: &str, problem_id: &str) -> Result<ProblemView> {
        let state = self.state()?;
        let Entered { contest, acting } = state.enter_started(caller, contest_id, self.now())?;
        let (_, problem) = contest.find_problem(problem_id)?;
        Ok(ProblemView { reader: acting.party(), ..ProblemView::new(contest, problem) })
    }

    pub fn get_attachment(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
        name: &str,
    ) -> Result<Attachment> {
        let problem = self.get_problem(caller, contest_id, problem_id)?.problem;
        let found = problem.settings.attachments.iter().find(|attachment| attachment.name == name);
        found.cloned().ok_or_else(|| Error::NotFound("attachment", escape(name)))
    }

    /// The tests that the caller may read. A contestant gets their own personal puzzles. The jury gets those
    /// of `contestant_id`, or else the originals.
    pub fn list_tests(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
        contestant_id: Option<&str>,
        which: WhichTests,
        page: &PageRequest,
    ) -> Result<TestPage> {
        let state = self.state()?;
        let entered = state.enter_started(caller, contest_id, self.now())?;
        let reader = entered.acting.party();
        let access = match which {
            WhichTests::AllReadable => TestAccess::of(reader, entered.contest.settings(), self.now()),
            WhichTests::OfTheSheet => TestAccess::WhileCompeting,
        };
        let (_, problem) = entered.contest.find_problem(problem_id)?;
        let problem = problem.clone();
        let slot = entered.participant_meant(contestant_id, "a contestant reads only their own tests")?;
        let contestant = slot.and_then(|slot| entered.contest.roster.participant(slot)).cloned();
        if reader == Party::Contestant && contestant.is_some() {
            admission::require_started(entered.contest.settings(), contestant.as_deref(), self.now())?;
        }
        // Disguising many tests takes a while, and must not keep the writer waiting.
        drop(state);

        let revision = problem.tests.revision;
        let cursor = Cursor::<TestCursor>::new(page, ("tests", contest_id, problem_id, contestant_id))?;
        if cursor.after.is_some_and(|last| last.revision != revision) {
            return Err(Error::Changed("the tests"));
        }
        let rest = problem.tests.tests.iter().skip(cursor.after.map_or(0, |last| last.number.0 as usize));
        let tests = cursor.fill_within_bytes(
            rest.filter(|test| access.shows_input(test)),
            |test| TestCursor { revision, number: test.number },
            |test| max_reply_bytes(test),
        );
        let personal =
            contestant.as_ref().and_then(|contestant| PersonalInputs::new(&problem, &contestant.id));
        Ok(TestPage {
            revision,
            tests: tests.map(|test| TestView::new(&problem, test, personal.as_ref(), reader, access)),
        })
    }
}

fn max_problem_bytes(problem: &Problem) -> usize {
    let harness_bytes: usize =
        problem.settings.programs.harnesses.iter().map(|harness| harness.text.len()).sum();
    let attachment_bytes = problem.settings.attachments.len() * 2 * MAX_ATTACHMENT_NAME_BYTES;
    let corrected_count =
        problem.last_correction.as_ref().map_or(0, |last| last.corrected.len() + last.added.len());
    let correction_bytes = corrected_count * MAX_BYTES_PER_CORRECTED_TEST;
    problem.settings.statement.len()
        + harness_bytes
        + attachment_bytes
        + correction_bytes
        + problem.settings.judging.tools().count() * MAX_BYTES_PER_TOOL
        + problem.tests.groups.iter().map(|group| group.rule.requires.len() * 2 * MAX_ID_BYTES).sum::<usize>()
        + MAX_PROBLEM_BYTES_BESIDES_TEXTS
}

fn max_reply_bytes(test: &Test) -> usize {
    let answer_bytes = if let ExpectedAnswer::Text(answer) = &test.expected { answer.len() } else { 0 };
    let cells: usize = test.parsed.boards.iter().map(|board| board.cells().len()).sum();
    let of_variant = |puzzle: Puzzle| {
        let numbers: usize = puzzle.constraints().iter().map(|constraint| constraint.numbers.len() + 2).sum();
        cells + numbers + puzzle.constraints().cell_count()
    };
    let key_cells = test.parsed.marked_lines.count() * cells.isqrt();
    let cells = cells + key_cells + test.parsed.variant().map_or(0, of_variant);
    let chunks: usize = test.files.iter().flat_map(|files| files.both()).map(|file| file.chunks.len()).sum();
    (test.input.len()
        + MAX_BYTES_PER_DIGEST * chunks
        + answer_bytes
        + 4 * MAX_NAME_CHARS
        + MAX_BYTES_PER_CELL * cells)
        .min(MAX_PAGE_BYTES)
}

pub(crate) struct Booklet {
    pub contest: Arc<Contest>,
    /// The contestant whose personal puzzles the booklet has. If unset, it has the originals.
    pub owner: Option<Arc<Participant>>,
}

impl Judge {
    /// A contestant gets their own booklet, and only within their window. The jury gets anybody's at any time.
    pub fn booklet(&self, caller: &Caller, contest_id: &str, owner_id: Option<&str>) -> Result<Booklet> {
        let state = self.state()?;
        let entered = state.enter(caller, contest_id)?;
        if matches!(entered.acting, Acting::Site) {
            return Err(Error::Denied("a booklet is for its contestant and the jury"));
        }
        let contest = entered.contest;
        let slot = entered.participant_meant(owner_id, "a contestant reads only their own booklet")?;
        let owner = slot.and_then(|slot| contest.roster.participant(slot)).cloned();
        let now = self.now();
        let window = owner.as_ref().and_then(|owner| contest.settings().window_of(owner));
        let is_in_window =
            caller.may_know_problems(contest, now) && window.is_some_and(|window| window.contains(now));
        if entered.acting.party() != Party::Jury && !is_in_window {
            return Err(Error::OutsideWindow);
        }
        Ok(Booklet { contest: contest.contest.clone(), owner })
    }
}
