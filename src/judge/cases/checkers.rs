//! The three checkers, the solver, the rating and the grader, as a service outside any contest, and the record of their calls.

use std::sync::Arc;

use super::WithWarnings;
use crate::{
    contest::{
        Check, CheckId, CheckInput, CheckQuery, Checker, GradeItem, GradedItem, Invalid, Pick, ReadInput,
        Reason, check_read_options,
        pairs::{Pair, grade_all},
    },
    format::{ReadOptions, published::most_unpacked_bytes},
    judge::{
        Caller, CheckerAccess, Error, Judge, Page, PageRequest, Result, access::Permission, paging::Cursor,
        throttle::caller_has_gone,
    },
    limits::{
        MAX_INLINE_WORK_BYTES, MAX_PUZZLES_RATED_PER_CALL, MAX_SOLVER_STEPS_PER_CALL,
        MAX_SOLVER_STEPS_PER_GRADED_PUZZLE,
    },
    store::CheckCursor,
    sudoku::{
        Board, Budget, EulerFault, Rating, SearchResult, Unrated, euler_sum, rate, search_boards,
        search_puzzles,
    },
};

/// A search that needs more steps restarts in the pool for long searches, where it delays no ordinary call.
const MAX_STEPS_PER_QUICK_SEARCH: u64 = MAX_SOLVER_STEPS_PER_CALL / 100;
/// Links that may unpack to more bytes are also read in the pool for long searches.
const MAX_QUICKLY_UNPACKED_BYTES: usize = 4_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recording {
    Record,
    DryRun,
}

pub(crate) struct CheckOutcome {
    /// Unset if the check was not recorded.
    pub id: Option<CheckId>,
    pub boards: Arc<[Board]>,
    /// Set only by the Euler checker.
    pub sum: Option<u64>,
    pub warnings: Vec<String>,
}

pub(crate) struct GradeOutcome {
    /// Unset if the call was not recorded.
    pub id: Option<CheckId>,
    pub items: Arc<[GradedItem]>,
}

/// The name that the caller's checks are recorded under. Callers who get in only because the checkers are open have none.
pub(super) fn recorded_name(caller: &Caller) -> Option<String> {
    if !caller.has(Permission::UseCheckers) {
        return None;
    }
    match caller {
        Caller::Admin => Some("admin".to_owned()),
        Caller::Participant(caller) => Some(format!("{}/{}", caller.contest, caller.participant.id)),
        Caller::Named(token) => Some(format!("runner:{}", token.name)),
        Caller::Anonymous(_) | Caller::Account(_) | Caller::Spectator => None,
    }
}

pub(super) fn no_checker_access(caller: &Caller) -> Error {
    caller.refusal("the checkers would answer a contest's problems, so they are for runners and admins")
}

impl Judge {
    pub fn require_checker_access(&self, caller: &Caller) -> Result<()> {
        if self.checker_access == CheckerAccess::Open || caller.has(Permission::UseCheckers) {
            return Ok(());
        }
        Err(no_checker_access(caller))
    }

    pub async fn check(
        &self,
        caller: &Caller,
        checker: Checker,
        input: CheckInput,
        recording: Recording,
    ) -> Result<CheckOutcome> {
        self.require_checker_access(caller)?;
        let time = self.now();
        let field = input.field();
        let ReadInput { items: boards, warnings } = self.read_input(input, CheckInput::read_boards).await?;
        let sum = match checker {
            Checker::Euler => Some(self.euler_sum(&boards, field).await?),
            Checker::Solved | Checker::Valid | Checker::Grade => None,
        };
        let check = Check {
            id: CheckId(0),
            checker,
            time,
            caller: String::new(),
            board_count: boards.len() as u32,
            ok_count: boards.iter().filter(|board| checker.passes(board)).count() as u32,
            sum,
            boards: boards.clone(),
            graded_items: Arc::new([]),
        };
        Ok(CheckOutcome { id: self.record(caller, check, recording).await?, boards, sum, warnings })
    }

    pub async fn grade(
        &self,
        caller: &Caller,
        items: Vec<GradeItem>,
        pick: Pick,
        options: ReadOptions,
        recording: Recording,
    ) -> Result<GradeOutcome> {
        self.require_checker_access(caller)?;
        GradeItem::check_all(&items)?;
        check_read_options(&options)?;
        let time = self.now();
        let items = Arc::new(items);
        let to_grade = items.clone();
        let grade = move |budget: &mut Budget| {
            let pairs: Vec<_> =
                to_grade.iter().map(|item| Pair { puzzle: &item.puzzle, answer: &item.answer }).collect();
            grade_all(&pairs, pick, &options, budget)
        };
        let unpacked_bytes: usize = items.iter().map(|item| most_unpacked_bytes(&item.puzzle)).sum();
        let grades = if unpacked_bytes > MAX_QUICKLY_UNPACKED_BYTES {
            self.long_search(MAX_SOLVER_STEPS_PER_GRADED_PUZZLE, grade).await?
        } else {
            self.search(MAX_SOLVER_STEPS_PER_GRADED_PUZZLE, grade, |_, budget| budget.is_spent()).await?
        };
        let items = Arc::unwrap_or_clone(items).into_iter().zip(grades);
        let items: Arc<[GradedItem]> = items.map(|(item, grade)| GradedItem { item, grade }).collect();
        let check = Check {
            id: CheckId(0),
            checker: Checker::Grade,
            time,
            caller: String::new(),
            board_count: items.len() as u32,
            ok_count: items.iter().filter(|graded| graded.grade.reason == Reason::Solved).count() as u32,
            sum: None,
            boards: Arc::new([]),
            graded_items: items.clone(),
        };
        Ok(GradeOutcome { id: self.record(caller, check, recording).await?, items })
    }

    /// Fills in the check's id and caller.
    async fn record(&self, caller: &Caller, check: Check, recording: Recording) -> Result<Option<CheckId>> {
        let Some(name) = recorded_name(caller).filter(|_| recording == Recording::Record) else {
            return Ok(None);
        };
        // A search may take long. If its runner was deleted meanwhile, the name may be another's by now.
        self.state()?.require_token_still_valid(caller)?;
        self.queue.record_check(Check { caller: name, ..check }).await.map(Some)
    }

    pub async fn solve(&self, caller: &Caller, input: CheckInput) -> Result<WithWarnings<Vec<SearchResult>>> {
        self.require_checker_access(caller)?;
        let ReadInput { items: puzzles, mut warnings } =
            self.read_input(input, CheckInput::read_puzzles).await?;
        let searched = puzzles.clone();
        let solve = move |budget: &mut Budget| search_puzzles(searched.iter(), budget);
        let results = self
            .search(MAX_SOLVER_STEPS_PER_CALL, solve, |all, _| !all.iter().all(SearchResult::is_decided))
            .await?;
        for ((puzzle, result), number) in puzzles.iter().zip(&results).zip(1_usize..) {
            let note = puzzle
                .caveat(result)
                .map_err(|why| Invalid::new("text", format!("puzzle {number}: {why}")))?;
            warnings.extend(note.map(|note| format!("puzzle {number}: {note}")));
        }
        Ok(WithWarnings::new(results, warnings))
    }

    pub async fn rate(
        &self,
        caller: &Caller,
        input: CheckInput,
    ) -> Result<WithWarnings<Vec<std::result::Result<Rating, Unrated>>>> {
        self.require_checker_access(caller)?;
        let field = input.field();
        let ReadInput { items: puzzles, warnings } = self.read_input(input, CheckInput::read_boards).await?;
        if puzzles.len() > MAX_PUZZLES_RATED_PER_CALL {
            return Err(Invalid::past_limit(field, format!("{MAX_PUZZLES_RATED_PER_CALL} puzzles")).into());
        }
        let rate_all = move |budget: &mut Budget| {
            let searched = puzzles.iter().zip(search_boards(&puzzles, budget));
            searched.take_while(|_| !caller_has_gone()).map(|(puzzle, found)| rate(puzzle, &found)).collect()
        };
        Ok(WithWarnings::new(self.long_search(MAX_SOLVER_STEPS_PER_CALL, rate_all).await?, warnings))
    }

    async fn read_input<T: Send + 'static>(
        &self,
        input: CheckInput,
        read: fn(CheckInput) -> std::result::Result<T, Invalid>,
    ) -> Result<T> {
        let text = if let CheckInput::Text { text, .. } = &input { text.as_str() } else { "" };
        let unpacked_bytes = most_unpacked_bytes(text);
        if text.len() + unpacked_bytes <= MAX_INLINE_WORK_BYTES {
            return Ok(read(input)?);
        }
        let is_long = unpacked_bytes > MAX_QUICKLY_UNPACKED_BYTES;
        let pool = if is_long { &self.pools.long_searches } else { &self.pools.quick_checks };
        Ok(pool.run(move || read(input)).await??)
    }

    /// An error blames the request's `field`.
    async fn euler_sum(&self, puzzles: &Arc<[Board]>, field: &str) -> Result<u64> {
        let puzzles = puzzles.clone();
        let add_up = move |budget: &mut Budget| euler_sum(&puzzles, budget);
        let sum = self
            .search(MAX_SOLVER_STEPS_PER_GRADED_PUZZLE, add_up, |sum, _| {
                sum.is_err_and(|error| error.fault == EulerFault::Undecided)
            })
            .await?;
        Ok(sum.map_err(|error| Invalid::new(field, error).with_flaw(error.fault.into()))?)
    }

    /// Runs `search` with a small budget, and again with the whole budget if it `ran_out_of_steps`.
    async fn search<T: Send + 'static>(
        &self,
        steps_per_puzzle: u64,
        search: impl Fn(&mut Budget) -> T + Clone + Send + 'static,
        ran_out_of_steps: fn(&T, &Budget) -> bool,
    ) -> Result<T> {
        let budget = Budget::per_puzzle(steps_per_puzzle).cancelled_by(caller_has_gone);
        let quick_search = search.clone();
        let quick_task = move || {
            let mut budget = budget.with_total(MAX_STEPS_PER_QUICK_SEARCH);
            Some(quick_search(&mut budget)).filter(|found| !ran_out_of_steps(found, &budget))
        };
        if let Some(found) = self.pools.quick_checks.run(quick_task).await? {
            return Ok(found);
        }
        self.long_search(steps_per_puzzle, search).await
    }

    async fn long_search<T: Send + 'static>(
        &self,
        steps_per_puzzle: u64,
        search: impl FnOnce(&mut Budget) -> T + Send + 'static,
    ) -> Result<T> {
        let budget = Budget::per_puzzle(steps_per_puzzle).cancelled_by(caller_has_gone);
        let long_task = move || search(&mut budget.with_total(MAX_SOLVER_STEPS_PER_CALL));
        self.pools.long_searches.run(long_task).await
    }
}

/// The checks that a caller may read.
struct Readable {
    /// If set, only the checks recorded under this name.
    name: Option<String>,
    /// Only the checks with a higher id. The rest were made by a deleted runner with the same name.
    after: CheckId,
}

impl Readable {
    fn includes(&self, check: &Check) -> bool {
        check.id > self.after && self.name.as_ref().is_none_or(|name| check.caller == *name)
    }
}

impl Judge {
    pub async fn get_check(&self, caller: &Caller, id: CheckId) -> Result<Check> {
        let readable = self.checks_readable_by(caller).await?;
        let check = self.reads.check(id).await?.filter(|check| readable.includes(check));
        check.ok_or_else(|| Error::NotFound("check", id.to_string()))
    }

    pub async fn list_checks(
        &self,
        caller: &Caller,
        mut wanted: CheckQuery,
        page: &PageRequest,
    ) -> Result<Page<Check>> {
        let readable = self.checks_readable_by(caller).await?;
        if let Some(own_name) = readable.name
            && *wanted.caller.get_or_insert_with(|| own_name.clone()) != own_name
        {
            return Err(Error::Denied("a runner reads only their own checks"));
        }
        let cursor = Cursor::new(page, ("checks", &wanted))?;
        // Fetch one extra item, to learn whether there is a next page.
        let checks = self.reads.checks(&wanted, readable.after, cursor.after, cursor.size + 1).await?;
        Ok(cursor.fill(checks, |check| CheckCursor { time: check.time, id: check.id }))
    }

    async fn checks_readable_by(&self, caller: &Caller) -> Result<Readable> {
        if caller.has(Permission::ReadAllChecks) {
            return Ok(Readable { name: None, after: CheckId(0) });
        }
        let name = recorded_name(caller).ok_or_else(|| no_checker_access(caller))?;
        let after = self.reads.last_check_before_caller(&name).await?;
        Ok(Readable { name: Some(name), after })
    }
}
