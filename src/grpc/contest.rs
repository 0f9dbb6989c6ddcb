use futures_util::TryStreamExt;
use tonic::Request;

use super::{Api, Reply, Stream, open, page, reply};
use crate::{
    contest::{Invalid, RequestId, Revision, RowView, SubmissionId},
    judge::{self, Caller, Direction, Filter, Standings, Submit, TestView, View},
    limits::{
        DEFAULT_ITEMS_PER_PAGE, MAX_BYTES_PER_WATCH_UPDATE, MAX_ERROR_MESSAGE_BYTES,
        MAX_ROWS_PER_WATCH_UPDATE,
    },
    wire::{
        Detail, OnWire, decode_enum, given, optional_moment, read_work,
        v1::{self, batch_submit_result::Outcome, contest_service_server::ContestService},
        write_options, write_submission,
    },
};

fn view(unfrozen: bool) -> View {
    if unfrozen { View::Unfrozen } else { View::Public }
}

fn submit(request: v1::SubmitRequest) -> Result<Submit, Invalid> {
    Ok(Submit {
        request_id: given(request.request_id).map(|id| RequestId::parse("request_id", &id)).transpose()?,
        time: optional_moment("submit_time", request.submit_time)?,
        revision: (request.revision != 0).then_some(Revision(request.revision)),
        work: read_work(request.answers, request.compile_error)?,
        participant: given(request.participant_id),
        problem: request.problem_id,
    })
}

impl From<TestView> for v1::Test {
    fn from(TestView { number, input, options, boards, answer, visibility, group }: TestView) -> Self {
        let (answer, boards) = (answer.unwrap_or_default(), boards.iter().map(Into::into).collect());
        Self {
            number: number.0,
            input,
            answer,
            visibility: visibility.number(),
            group,
            read_options: write_options(&options),
            boards,
        }
    }
}

impl From<Standings> for v1::GetLeaderboardResponse {
    fn from(standings: Standings) -> Self {
        let problem_ids: Vec<_> = standings.board.problem_ids().iter().map(ToString::to_string).collect();
        Self {
            rows: standings.rows.into_iter().map(|row| v1::LeaderboardRow::new(row, &problem_ids)).collect(),
            next_page_token: standings.next_token,
            version: standings.version,
            frozen: standings.frozen,
            total_rows: standings.board.len() as u32,
            problem_ids,
        }
    }
}

fn top_rows(mut standings: Standings, count: usize) -> v1::WatchLeaderboardResponse {
    let (board, own_row) = (standings.board.clone(), standings.own_row.take());
    let v1::GetLeaderboardResponse { version, frozen, total_rows, problem_ids, .. } = standings.into();
    let write = |row: RowView| v1::LeaderboardRow::new(row, &problem_ids);
    let mut bytes = 0;
    let fits = |row: &v1::LeaderboardRow| {
        bytes += prost::Message::encoded_len(row);
        bytes <= MAX_BYTES_PER_WATCH_UPDATE
    };
    let rows = board.ranked_from(0).take(count).map(|row| write(board.view(row))).take_while(fits).collect();
    let own_row = own_row.map(write);
    v1::WatchLeaderboardResponse { rows, own_row, version, frozen, total_rows, problem_ids }
}

#[tonic::async_trait]
impl ContestService for Api {
    async fn who_am_i(&self, request: Request<v1::WhoAmIRequest>) -> Reply<v1::WhoAmIResponse> {
        reply(match open(request).0 {
            Caller::Anonymous(_) => v1::WhoAmIResponse::default(),
            Caller::Admin => v1::WhoAmIResponse { role: v1::Role::Admin.into(), ..Default::default() },
            Caller::Member(seat) => v1::WhoAmIResponse {
                role: seat.participant.role.number(),
                contest_id: seat.contest.to_string(),
                participant: Some((&*seat.participant).into()),
            },
        })
    }

    async fn list_contests(
        &self,
        request: Request<v1::ListContestsRequest>,
    ) -> Reply<v1::ListContestsResponse> {
        let (caller, request) = open(request);
        let found = self
            .0
            .list_contests(&caller, &page(request.page_size, request.page_token))?
            .map(|contest| (&contest).into());
        reply(v1::ListContestsResponse { contests: found.items, next_page_token: found.next_token })
    }

    async fn get_contest(&self, request: Request<v1::GetContestRequest>) -> Reply<v1::GetContestResponse> {
        let (caller, request) = open(request);
        let contest = self.0.get_contest(&caller, &request.contest_id)?;
        reply(v1::GetContestResponse {
            contest: Some((&contest).into()),
            server_time: Some(self.0.now().into()),
        })
    }

    async fn list_problems(
        &self,
        request: Request<v1::ListProblemsRequest>,
    ) -> Reply<v1::ListProblemsResponse> {
        let (caller, request) = open(request);
        let found = self
            .0
            .list_problems(&caller, &request.contest_id, &page(request.page_size, request.page_token))?
            .map(Into::into);
        reply(v1::ListProblemsResponse { problems: found.items, next_page_token: found.next_token })
    }

    async fn get_problem(&self, request: Request<v1::GetProblemRequest>) -> Reply<v1::GetProblemResponse> {
        let (caller, request) = open(request);
        reply(v1::GetProblemResponse {
            problem: Some(self.0.get_problem(&caller, &request.contest_id, &request.problem_id)?.into()),
        })
    }

    async fn list_tests(&self, request: Request<v1::ListTestsRequest>) -> Reply<v1::ListTestsResponse> {
        let (caller, v1::ListTestsRequest { contest_id, problem_id, page_size, page_token, participant_id }) =
            open(request);
        let (of, page) = (given(participant_id), page(page_size, page_token));
        let (revision, found) =
            self.0.list_tests(&caller, (&contest_id, &problem_id), of.as_deref(), &page)?;
        let found = found.map(Into::into);
        reply(v1::ListTestsResponse {
            tests: found.items,
            next_page_token: found.next_token,
            revision: revision.0,
        })
    }

    async fn submit(&self, request: Request<v1::SubmitRequest>) -> Reply<v1::SubmitResponse> {
        let (caller, mut request) = open(request);
        let contest = std::mem::take(&mut request.contest_id);
        let submission = self.0.submit(&caller, &contest, submit(request)?).await?;
        reply(v1::SubmitResponse { submission: Some(write_submission(submission, Detail::Results)) })
    }

    async fn batch_submit(&self, request: Request<v1::BatchSubmitRequest>) -> Reply<v1::BatchSubmitResponse> {
        let (caller, v1::BatchSubmitRequest { contest_id, requests }) = open(request);
        let contest_id =
            given(contest_id).or_else(|| Some(requests.first()?.contest_id.clone())).unwrap_or_default();
        let item = |request: v1::SubmitRequest| match request.contest_id.is_empty()
            || request.contest_id == contest_id
        {
            true => submit(request).map_err(judge::Error::from),
            false => Err(Invalid::new("contest_id", "differs from the batch's").into()),
        };
        let results =
            self.0.submit_batch(&caller, &contest_id, requests.into_iter().map(item).collect()).await?;
        let outcome = |result| match result {
            Ok(view) => {
                let mut submission = write_submission(view, Detail::Reason);
                submission.message.truncate(submission.message.floor_char_boundary(MAX_ERROR_MESSAGE_BYTES));
                Outcome::Submission(submission)
            }
            Err(error) => Outcome::Failure(judge::Error::into(error)),
        };
        let results =
            results.into_iter().map(|result| v1::BatchSubmitResult { outcome: Some(outcome(result)) });
        reply(v1::BatchSubmitResponse { results: results.collect() })
    }

    async fn get_submission(
        &self,
        request: Request<v1::GetSubmissionRequest>,
    ) -> Reply<v1::GetSubmissionResponse> {
        let (caller, request) = open(request);
        let submission =
            self.0.get_submission(&caller, &request.contest_id, SubmissionId(request.submission_id)).await?;
        reply(v1::GetSubmissionResponse {
            submission: Some(write_submission(submission, Detail::Everything)),
        })
    }

    async fn list_submissions(
        &self,
        request: Request<v1::ListSubmissionsRequest>,
    ) -> Reply<v1::ListSubmissionsResponse> {
        let (caller, request) = open(request);
        let filter = Filter {
            participant: given(request.participant_id),
            problem: given(request.problem_id),
            verdict: decode_enum("verdict", request.verdict)?,
            from: optional_moment("start_time", request.start_time)?,
            before: optional_moment("end_time", request.end_time)?,
            direction: if request.newest_first { Direction::NewestFirst } else { Direction::OldestFirst },
        };
        let found = self.0.list_submissions(
            &caller,
            &request.contest_id,
            &filter,
            &page(request.page_size, request.page_token),
        )?;
        let found = found.map(|submission| write_submission(submission, Detail::Reason));
        reply(v1::ListSubmissionsResponse { submissions: found.items, next_page_token: found.next_token })
    }

    async fn get_leaderboard(
        &self,
        request: Request<v1::GetLeaderboardRequest>,
    ) -> Reply<v1::GetLeaderboardResponse> {
        let (
            caller,
            v1::GetLeaderboardRequest { contest_id, page_size, page_token, participant_id, unfrozen },
        ) = open(request);
        let standings = match given(participant_id) {
            Some(participant) => {
                self.0.leaderboard_row(&caller, &contest_id, view(unfrozen), &participant)?
            }
            None => {
                self.0.leaderboard_page(&caller, &contest_id, view(unfrozen), &page(page_size, page_token))?
            }
        };
        reply(standings.into())
    }

    type WatchLeaderboardStream = Stream<v1::WatchLeaderboardResponse>;

    async fn watch_leaderboard(
        &self,
        request: Request<v1::WatchLeaderboardRequest>,
    ) -> Reply<Self::WatchLeaderboardStream> {
        let (caller, request) = open(request);
        let count = match usize::try_from(request.top).map_err(|_| Invalid::new("top", "is negative"))? {
            0 => DEFAULT_ITEMS_PER_PAGE,
            top => top.min(MAX_ROWS_PER_WATCH_UPDATE),
        };
        let updates = self.0.watch(caller, request.contest_id, view(request.unfrozen))?;
        reply(Box::pin(updates.map_ok(move |standings| top_rows(standings, count)).err_into()))
    }

    async fn get_statistics(
        &self,
        request: Request<v1::GetStatisticsRequest>,
    ) -> Reply<v1::GetStatisticsResponse> {
        let (caller, request) = open(request);
        let problems = self.0.statistics(&caller, &request.contest_id, view(request.unfrozen))?;
        reply(v1::GetStatisticsResponse { problems: problems.into_iter().map(Into::into).collect() })
    }

    async fn list_announcements(
        &self,
        request: Request<v1::ListAnnouncementsRequest>,
    ) -> Reply<v1::ListAnnouncementsResponse> {
        let (caller, request) = open(request);
        let found = self
            .0
            .list_announcements(&caller, &request.contest_id, &page(request.page_size, request.page_token))?
            .map(Into::into);
        reply(v1::ListAnnouncementsResponse { announcements: found.items, next_page_token: found.next_token })
    }
}
