//! `ContestService`.

use futures_util::{TryStreamExt, stream};
use tonic::{Request, Response};

use super::{Api, Reply, ReplyStream, arrival_of, caller_and_message, reply};
use crate::{
    contest::{SubmissionId, TestChoice, TestNumber, required},
    judge::{ClarificationFilter, Direction, Event, PageRequest, TestPage, WhichTests},
    wire::{
        Detail, SubmitBatch, given, optional_moment, read_filter, read_leaderboard_query, read_request_id,
        read_submission_filter, read_submit_request,
        v1::{self, contest_service_server::ContestService},
        write_batch_result, write_identity, write_submission,
    },
};

#[tonic::async_trait]
impl ContestService for Api {
    async fn who_am_i(&self, request: Request<v1::WhoAmIRequest>) -> Reply<v1::WhoAmIResponse> {
        let (caller, _) = caller_and_message(request);
        reply(write_identity(&caller, self.judge.own_participant(&caller)))
    }

    async fn list_contests(
        &self,
        request: Request<v1::ListContestsRequest>,
    ) -> Reply<v1::ListContestsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = if request.archived {
            self.judge.list_archived_contests(&caller, &page)?
        } else {
            self.judge.list_contests(&caller, &page)?
        };
        let found = found.map(|contest| (&contest).into());
        reply(v1::ListContestsResponse { contests: found.items, next_page_token: found.next_token })
    }

    async fn get_contest(&self, request: Request<v1::GetContestRequest>) -> Reply<v1::GetContestResponse> {
        let (caller, request) = caller_and_message(request);
        let contest = self.judge.get_contest(&caller, &request.contest_id)?;
        reply(v1::GetContestResponse {
            contest: Some((&contest).into()),
            server_time: Some(self.judge.now().into()),
            window: self.judge.own_window(&caller, &request.contest_id).map(Into::into),
            languages: crate::wire::write_languages(self.judge.language_extensions(&request.contest_id)),
        })
    }

    async fn register(&self, request: Request<v1::RegisterRequest>) -> Reply<v1::RegisterResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.register(&caller, request.contest_id.clone(), request.into()).await?.into())
    }

    async fn start_contest(
        &self,
        request: Request<v1::StartContestRequest>,
    ) -> Reply<v1::StartContestResponse> {
        let (caller, request) = caller_and_message(request);
        let participant_id = given(request.participant_id);
        let time = optional_moment("start_time", request.start_time)?;
        let window =
            self.judge.start_window(&caller, &request.contest_id, participant_id.as_deref(), time).await?;
        reply(v1::StartContestResponse { window: Some(window.into()) })
    }

    async fn list_problems(
        &self,
        request: Request<v1::ListProblemsRequest>,
    ) -> Reply<v1::ListProblemsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_problems(&caller, &request.contest_id, &page)?.map(Into::into);
        reply(v1::ListProblemsResponse { problems: found.items, next_page_token: found.next_token })
    }

    async fn get_problem(&self, request: Request<v1::GetProblemRequest>) -> Reply<v1::GetProblemResponse> {
        let (caller, request) = caller_and_message(request);
        let problem = self.judge.get_problem(&caller, &request.contest_id, &request.problem_id)?;
        reply(v1::GetProblemResponse { problem: Some(problem.into()) })
    }

    async fn get_attachment(
        &self,
        request: Request<v1::GetAttachmentRequest>,
    ) -> Reply<v1::GetAttachmentResponse> {
        let (caller, request) = caller_and_message(request);
        let attachment =
            self.judge.get_attachment(&caller, &request.contest_id, &request.problem_id, &request.name)?;
        reply(v1::GetAttachmentResponse { attachment: Some(attachment.into()) })
    }

    async fn list_tests(&self, request: Request<v1::ListTestsRequest>) -> Reply<v1::ListTestsResponse> {
        let (caller, request) = caller_and_message(request);
        let contestant_id = given(request.participant_id);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let TestPage { revision, tests } = self.judge.list_tests(
            &caller,
            &request.contest_id,
            &request.problem_id,
            contestant_id.as_deref(),
            WhichTests::AllReadable,
            &page,
        )?;
        let tests = tests.map(Into::into);
        reply(v1::ListTestsResponse {
            tests: tests.items,
            next_page_token: tests.next_token,
            revision: revision.0,
        })
    }

    async fn submit(&self, request: Request<v1::SubmitRequest>) -> Reply<v1::SubmitResponse> {
        let arrival = arrival_of(&request)?;
        let (caller, mut request) = caller_and_message(request);
        let contest_id = std::mem::take(&mut request.contest_id);
        let submission =
            self.judge.submit(&caller, &contest_id, read_submit_request(request)?, arrival).await?;
        reply(v1::SubmitResponse { submission: Some(write_submission(submission, Detail::Results)) })
    }

    async fn batch_submit(&self, request: Request<v1::BatchSubmitRequest>) -> Reply<v1::BatchSubmitResponse> {
        let arrival = arrival_of(&request)?;
        let (caller, request) = caller_and_message(request);
        let SubmitBatch { contest_id, requests } = request.into();
        let results = self.judge.submit_batch(&caller, &contest_id, requests, arrival).await?;
        reply(v1::BatchSubmitResponse { results: results.into_iter().map(write_batch_result).collect() })
    }

    async fn wait_for_verdict(
        &self,
        request: Request<v1::WaitForVerdictRequest>,
    ) -> Reply<v1::WaitForVerdictResponse> {
        let (caller, request) = caller_and_message(request);
        let id = SubmissionId(request.submission_id);
        let submission = self.judge.wait_for_verdict(&caller, &request.contest_id, id).await?;
        reply(v1::WaitForVerdictResponse { submission: Some(write_submission(submission, Detail::Results)) })
    }

    async fn try_program(&self, request: Request<v1::TryProgramRequest>) -> Reply<v1::TryProgramResponse> {
        let (caller, request) = caller_and_message(request);
        let program = required("program", request.program).and_then(TryInto::try_into);
        let tests = match request.test {
            0 if request.as_submission => TestChoice::Graded,
            0 => TestChoice::Samples,
            number => TestChoice::One(TestNumber(number)),
        };
        reply(
            self.judge
                .try_program(&caller, &request.contest_id, &request.problem_id, program, tests)
                .await?
                .into(),
        )
    }

    async fn list_programs(
        &self,
        request: Request<v1::ListProgramsRequest>,
    ) -> Reply<v1::ListProgramsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_programs(&caller, &request.contest_id, &page).await?;
        let found = found.map(|program| write_submission(program, Detail::Everything));
        reply(v1::ListProgramsResponse { submissions: found.items, next_page_token: found.next_token })
    }

    async fn get_submission(
        &self,
        request: Request<v1::GetSubmissionRequest>,
    ) -> Reply<v1::GetSubmissionResponse> {
        let (caller, request) = caller_and_message(request);
        let id = SubmissionId(request.submission_id);
        let submission = self.judge.get_submission(&caller, &request.contest_id, id).await?;
        reply(v1::GetSubmissionResponse {
            submission: Some(write_submission(submission, Detail::Everything)),
        })
    }

    async fn list_submissions(
        &self,
        request: Request<v1::ListSubmissionsRequest>,
    ) -> Reply<v1::ListSubmissionsResponse> {
        let (caller, request) = caller_and_message(request);
        let filter = read_submission_filter(&request)?;
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = if request.with_judgements {
            self.judge.list_submissions_with_judgements(&caller, &request.contest_id, &filter, &page).await?
        } else {
            self.judge.list_submissions(&caller, &request.contest_id, &filter, &page)?
        };
        let found = found.map(|submission| write_submission(submission, Detail::Everything));
        reply(v1::ListSubmissionsResponse { submissions: found.items, next_page_token: found.next_token })
    }

    async fn get_leaderboard(
        &self,
        request: Request<v1::GetLeaderboardRequest>,
    ) -> Reply<v1::GetLeaderboardResponse> {
        let (caller, request) = caller_and_message(request);
        let filter = read_filter(&request.attributes, &request.any_of)?;
        let query = read_leaderboard_query(request.unfrozen, filter, request.submitted_only)
            .at_minute(request.at_minute);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = match given(request.participant_id) {
            Some(participant_id) => {
                self.judge.leaderboard_row(&caller, &request.contest_id, &query, &participant_id)?
            }
            None => self.judge.leaderboard_page(&caller, &request.contest_id, &query, &page)?,
        };
        reply(found.into())
    }

    type WatchLeaderboardStream = ReplyStream<v1::WatchLeaderboardResponse>;

    async fn watch_leaderboard(
        &self,
        request: Request<v1::WatchLeaderboardRequest>,
    ) -> Reply<Self::WatchLeaderboardStream> {
        let (caller, request) = caller_and_message(request);
        let filter = read_filter(&request.attributes, &request.any_of)?;
        let query = read_leaderboard_query(request.unfrozen, filter, request.submitted_only);
        let caller_key = caller.key();
        let updates = self.judge.watch(caller, request.contest_id, query, request.top)?;
        let mut response = Response::<Self::WatchLeaderboardStream>::new(Box::pin(stream::empty()));
        response.extensions_mut().insert(self.watchers.clone().body(caller_key, updates));
        Ok(response)
    }

    async fn get_series(&self, request: Request<v1::GetSeriesRequest>) -> Reply<v1::GetSeriesResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token.clone() };
        reply(self.judge.series_page(&caller, &request.try_into()?, &page).await?.into())
    }

    async fn list_seasons(&self, request: Request<v1::ListSeasonsRequest>) -> Reply<v1::ListSeasonsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_seasons(&caller, given(request.contest_id).as_deref(), &page)?;
        let found = found.map(|season| (&*season).into());
        reply(v1::ListSeasonsResponse { seasons: found.items, next_page_token: found.next_token })
    }

    type WatchEventsStream = ReplyStream<v1::WatchEventsResponse>;

    async fn watch_events(&self, request: Request<v1::WatchEventsRequest>) -> Reply<Self::WatchEventsStream> {
        let (caller, request) = caller_and_message(request);
        let events = self.judge.watch_events(caller, request.contest_id, given(request.after).as_deref())?;
        let write = |Event { cursor, submission }| v1::WatchEventsResponse {
            cursor: cursor.to_string(),
            submission: Some(write_submission(submission, Detail::Everything)),
        };
        reply(Box::pin(events.map_ok(write).err_into()))
    }

    type ExportStream = ReplyStream<v1::ExportResponse>;

    async fn export(&self, request: Request<v1::ExportRequest>) -> Reply<Self::ExportStream> {
        let (caller, request) = caller_and_message(request);
        let chunks = self.judge.export(caller, request.try_into()?).await?;
        reply(Box::pin(chunks.map_ok(Into::into).err_into()))
    }

    async fn get_statistics(
        &self,
        request: Request<v1::GetStatisticsRequest>,
    ) -> Reply<v1::GetStatisticsResponse> {
        let (caller, request) = caller_and_message(request);
        let query = read_leaderboard_query(
            request.unfrozen,
            read_filter(&Default::default(), &request.any_of)?,
            false,
        );
        let problems = self.judge.statistics(&caller, &request.contest_id, &query)?;
        reply(v1::GetStatisticsResponse {
            withheld: problems.is_none(),
            problems: problems.into_iter().flatten().map(Into::into).collect(),
        })
    }

    async fn ask_question(&self, request: Request<v1::AskQuestionRequest>) -> Reply<v1::AskQuestionResponse> {
        let (caller, request) = caller_and_message(request);
        let asked = self
            .judge
            .ask_question(
                &caller,
                request.contest_id,
                given(request.problem_id),
                request.text,
                read_request_id(request.request_id)?,
            )
            .await?;
        reply(v1::AskQuestionResponse { clarification: Some(asked.into()) })
    }

    async fn list_clarifications(
        &self,
        request: Request<v1::ListClarificationsRequest>,
    ) -> Reply<v1::ListClarificationsResponse> {
        let (caller, request) = caller_and_message(request);
        let filter = ClarificationFilter {
            participant_id: given(request.participant_id),
            unanswered_only: request.unanswered,
            direction: if request.newest_first { Direction::NewestFirst } else { Direction::OldestFirst },
        };
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found =
            self.judge.list_clarifications(&caller, &request.contest_id, &filter, &page)?.map(Into::into);
        reply(v1::ListClarificationsResponse {
            clarifications: found.items,
            next_page_token: found.next_token,
        })
    }

    type WatchClarificationsStream = ReplyStream<v1::WatchClarificationsResponse>;

    async fn watch_clarifications(
        &self,
        request: Request<v1::WatchClarificationsRequest>,
    ) -> Reply<Self::WatchClarificationsStream> {
        let (caller, request) = caller_and_message(request);
        let updates = self.judge.watch_clarifications(caller, request.contest_id)?;
        let updates =
            updates.map_ok(|view| v1::WatchClarificationsResponse { clarification: Some(view.into()) });
        reply(Box::pin(updates.err_into()))
    }

    async fn list_announcements(
        &self,
        request: Request<v1::ListAnnouncementsRequest>,
    ) -> Reply<v1::ListAnnouncementsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_announcements(&caller, &request.contest_id, &page)?.map(Into::into);
        reply(v1::ListAnnouncementsResponse { announcements: found.items, next_page_token: found.next_token })
    }
}
