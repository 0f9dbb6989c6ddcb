use tonic::{Request, Status};

use super::{Api, Reply, each, open, page, reply};
use crate::{
    contest::{CheckId, Invalid, ProblemKind},
    format::ReadOptions,
    judge::{BoardInput, Caller, Check, Checked, Checker},
    limits::MAX_BOARDS_PER_CALL,
    sudoku::Board,
    wire::{
        check_results, read_options,
        v1::{self, checker_service_server::CheckerService},
    },
};

fn input(
    text: String,
    boards: Vec<v1::Board>,
    options: Option<v1::ReadOptions>,
) -> Result<BoardInput, Invalid> {
    match (text.is_empty(), boards.len()) {
        (false, 0) => Ok(BoardInput::Text(text, read_options(options)?)),
        (true, 1..) if read_options(options)? != ReadOptions::default() => {
            Err(Invalid::new("read_options", "are for text; a typed board states its own boxes"))
        }
        (true, 1..=MAX_BOARDS_PER_CALL) => Ok(BoardInput::Boards(each("boards", &boards, v1::Board::read)?)),
        (true, 0) | (false, _) => Err(Invalid::new("text", "give either text or boards")),
        (true, _) => Err(Invalid::past_limit("boards", format!("{MAX_BOARDS_PER_CALL} boards a call"))),
    }
}

fn results(checker: Checker, boards: &[Board]) -> Vec<v1::CheckResult> {
    let kind = match checker {
        Checker::Solved => ProblemKind::Solved,
        Checker::Valid => ProblemKind::Valid,
        Checker::Euler => return Vec::new(),
    };
    check_results(boards, |board| {
        let passes = checker.passes(board);
        (kind.word(passes), passes)
    })
}

impl From<Check> for v1::Check {
    fn from(Check { id, checker, time, caller, board_count, ok_count, sum, boards }: Check) -> Self {
        let which = match checker {
            Checker::Solved => v1::Checker::Solved,
            Checker::Valid => v1::Checker::Valid,
            Checker::Euler => v1::Checker::Euler,
        };
        let (results, boards) = (results(checker, &boards), boards.iter().map(Into::into).collect());
        Self {
            id: id.0,
            checker: which.into(),
            create_time: Some(time.into()),
            caller,
            board_count,
            ok_count,
            sum,
            boards,
            results,
        }
    }
}

impl Api {
    async fn check(
        &self,
        caller: &Caller,
        checker: Checker,
        input: BoardInput,
        dry_run: bool,
    ) -> Result<(i64, Checked), Status> {
        let checked = self.0.check(caller, checker, input, dry_run).await?;
        Ok((checked.id.map_or(0, |id| id.0), checked))
    }
}

#[tonic::async_trait]
impl CheckerService for Api {
    async fn check_solved(&self, request: Request<v1::CheckSolvedRequest>) -> Reply<v1::CheckSolvedResponse> {
        let (caller, v1::CheckSolvedRequest { text, boards, dry_run, read_options }) = open(request);
        let (check_id, checked) =
            self.check(&caller, Checker::Solved, input(text, boards, read_options)?, dry_run).await?;
        reply(v1::CheckSolvedResponse { check_id, results: results(Checker::Solved, &checked.boards) })
    }

    async fn check_valid(&self, request: Request<v1::CheckValidRequest>) -> Reply<v1::CheckValidResponse> {
        let (caller, v1::CheckValidRequest { text, boards, dry_run, read_options }) = open(request);
        let (check_id, checked) =
            self.check(&caller, Checker::Valid, input(text, boards, read_options)?, dry_run).await?;
        reply(v1::CheckValidResponse { check_id, results: results(Checker::Valid, &checked.boards) })
    }

    async fn sum_euler(&self, request: Request<v1::SumEulerRequest>) -> Reply<v1::SumEulerResponse> {
        let (caller, v1::SumEulerRequest { text, boards, dry_run, read_options }) = open(request);
        let (check_id, checked) =
            self.check(&caller, Checker::Euler, input(text, boards, read_options)?, dry_run).await?;
        reply(v1::SumEulerResponse { check_id, sum: checked.sum.unwrap_or_default() })
    }

    async fn solve(&self, request: Request<v1::SolveRequest>) -> Reply<v1::SolveResponse> {
        let (caller, v1::SolveRequest { text, boards, read_options }) = open(request);
        let found = self.0.solve(&caller, input(text, boards, read_options)?).await?;
        reply(v1::SolveResponse { results: found.iter().map(Into::into).collect() })
    }

    async fn get_check(&self, request: Request<v1::GetCheckRequest>) -> Reply<v1::GetCheckResponse> {
        let (caller, request) = open(request);
        reply(v1::GetCheckResponse {
            check: Some(self.0.get_check(&caller, CheckId(request.check_id)).await?.into()),
        })
    }

    async fn list_checks(&self, request: Request<v1::ListChecksRequest>) -> Reply<v1::ListChecksResponse> {
        let (caller, request) = open(request);
        let found =
            self.0.list_checks(&caller, &page(request.page_size, request.page_token)).await?.map(Into::into);
        reply(v1::ListChecksResponse { checks: found.items, next_page_token: found.next_token })
    }
}
