//! The three checkers and the solver as a service.

use std::sync::Arc;

use super::{Caller, Error, Judge, Page, Paged, Result};
use crate::{
    contest::{CheckId, Flaw, Invalid, Role},
    format::{ReadOptions, Reader},
    limits::{MAX_BOARDS_PER_CALL, MAX_CELLS_PER_CALL, MAX_INLINE_WORK_BYTES, MAX_SOLVER_STEPS_PER_CALL},
    store::{Check, Checker},
    sudoku::{Board, Budget, EulerFault, Solutions, euler_sum, solve_all},
};

/// A call that needs more starts again among the long searches, where it delays no ordinary one.
const QUICK_STEPS: u64 = MAX_SOLVER_STEPS_PER_CALL / 100;

/// Who may use the checkers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckerAccess {
    Jury,
    /// Everybody else too, unrecorded.
    Open,
}

pub(crate) enum BoardInput {
    Text(String, ReadOptions),
    Boards(Vec<Board>),
}

impl BoardInput {
    fn read(self) -> Result<Arc<[Board]>> {
        let (field, boards): (_, Box<dyn Iterator<Item = _>>) = match &self {
            Self::Text(text, options) => ("text", Box::new(Reader::new(text.as_bytes(), options.clone()))),
            Self::Boards(boards) => ("boards", Box::new(boards.iter().cloned().map(Ok))),
        };
        let mut cells = 0;
        let within_limits = |(board, count): (std::result::Result<Board, _>, usize)| {
            let board = board.map_err(|error| Invalid::new(field, error).of(Flaw::UnreadableText))?;
            cells += board.cells().len();
            match count <= MAX_BOARDS_PER_CALL && cells <= MAX_CELLS_PER_CALL {
                true => Ok(board),
                false => Err(Invalid::past_limit(
                    field,
                    format!("{MAX_BOARDS_PER_CALL} boards or {MAX_CELLS_PER_CALL} cells a call"),
                )
                .into()),
            }
        };
        boards.zip(1..).map(within_limits).collect()
    }
}

pub(crate) struct Checked {
    /// Unset if it was not recorded.
    pub id: Option<CheckId>,
    pub boards: Arc<[Board]>,
    pub sum: Option<u64>,
}

impl Checker {
    /// Whether the solved or the valid checker says yes.
    pub(crate) fn passes(self, board: &Board) -> bool {
        if self == Self::Solved { board.is_solved() } else { board.is_valid() }
    }
}

/// The name that the caller's checks are recorded under, if they are of the jury.
fn jury_name(caller: &Caller) -> Result<String> {
    match caller {
        Caller::Admin => Ok("admin".to_owned()),
        Caller::Member(seat) if seat.participant.role == Role::Runner && !seat.participant.disqualified => {
            Ok(format!("{}/{}", seat.contest, seat.participant.id))
        }
        _ => Err(caller
            .refusal("the checkers would answer a contest's problems, so they are for runners and admins")),
    }
}

impl Judge {
    /// Fails unless the caller may use the checkers, and gives the name to record their checks under.
    pub fn admit_to_checkers(&self, caller: &Caller) -> Result<Option<String>> {
        jury_name(caller)
            .map(Some)
            .or_else(|error| if self.checker_access == CheckerAccess::Open { Ok(None) } else { Err(error) })
    }

    async fn read_boards(&self, input: BoardInput) -> Result<Arc<[Board]>> {
        match &input {
            BoardInput::Text(text, _) if text.len() > MAX_INLINE_WORK_BYTES => {
                self.quick_checks.run(|| input.read()).await?
            }
            _ => input.read(),
        }
    }

    /// Runs `search`, which says whether its budget was enough.
    async fn search<T: Send + 'static>(
        &self,
        boards: &Arc<[Board]>,
        search: fn(&[Board], &mut Budget) -> (T, bool),
    ) -> Result<T> {
        let within = |steps| {
            let boards = boards.clone();
            move || search(&boards, &mut Budget::default().with_total(steps))
        };
        match self.quick_checks.run(within(QUICK_STEPS)).await? {
            (found, true) => Ok(found),
            _ => Ok(self.long_checks.run(within(MAX_SOLVER_STEPS_PER_CALL)).await?.0),
        }
    }

    pub async fn check(
        &self,
        caller: &Caller,
        checker: Checker,
        input: BoardInput,
        dry_run: bool,
    ) -> Result<Checked> {
        let name = self.admit_to_checkers(caller)?.filter(|_| !dry_run);
        let field = if matches!(input, BoardInput::Text(..)) { "text" } else { "boards" };
        let (time, boards) = (self.now(), self.read_boards(input).await?);
        let mut sum = None;
        if checker == Checker::Euler {
            let found = self.search(&boards, |boards, budget| {
                let sum = euler_sum(boards, budget);
                (sum, !sum.is_err_and(|error| error.fault == EulerFault::Undecided))
            });
            sum = Some(found.await?.map_err(|error| Invalid::new(field, error).of(error.fault.into()))?);
        }
        let Some(caller) = name else { return Ok(Checked { id: None, boards, sum }) };
        let ok_count = boards.iter().filter(|board| checker.passes(board)).count() as u32;
        let check = Check {
            id: CheckId(0),
            checker,
            time,
            caller,
            board_count: boards.len() as u32,
            ok_count,
            sum,
            boards: boards.clone(),
        };
        Ok(Checked { id: Some(self.queue.record(check).await?), boards, sum })
    }

    pub async fn solve(&self, caller: &Caller, input: BoardInput) -> Result<Vec<Solutions>> {
        self.admit_to_checkers(caller)?;
        self.search(&self.read_boards(input).await?, |boards, budget| {
            let all = solve_all(boards, budget);
            let is_decided = !all.contains(&Solutions::Undecided);
            (all, is_decided)
        })
        .await
    }

    pub async fn get_check(&self, caller: &Caller, id: CheckId) -> Result<Check> {
        let name = jury_name(caller)?;
        let check = self
            .reads
            .check(id)
            .await?
            .filter(|check| matches!(caller, Caller::Admin) || check.caller == name);
        check.ok_or_else(|| Error::NotFound("check", id.to_string()))
    }

    pub async fn list_checks(&self, caller: &Caller, page: &Page) -> Result<Paged<Check>> {
        let only = Some(jury_name(caller)?).filter(|_| !matches!(caller, Caller::Admin));
        let cursor = page.open(("checks", &only))?;
        let checks = self.reads.checks(only.as_deref(), cursor.after.unwrap_or(0), cursor.size + 1).await?;
        Ok(cursor.take(checks, |check| check.id.0, |_| 0))
    }
}
