//! `AdminService`.

use futures_util::TryStreamExt;
use tonic::Request;

use super::{Api, Reply, ReplyStream, caller_and_message, reply};
use crate::{
    contest::{
        AuditQuery, ContestSettings, NameSearch, Participant, Season, StatedContest, StatedParticipant,
        SubmissionId, checked_text, convert_each, required,
    },
    judge::{
        AllExtended, BonusEnds, Caller, Deletion, Matching, NewAnswer, Newcomer, PageRequest, RejudgeReport,
        Rejudged, Replaced, WithWarnings, Withdrawal,
    },
    limits::MAX_SEARCH_CHARS,
    wire::{
        decode_enum, given, read_effect, read_filter, read_problem_upload, read_rejudge_request,
        read_request_id, read_ruling, read_server_role, read_test_uploads, required_moment, restate_contest,
        restate_participant, restate_problem,
        v1::{self, admin_service_server::AdminService},
        write_participant_in, write_report,
    },
};

impl Api {
    fn report_with_names(
        &self,
        caller: &Caller,
        contest_id: &str,
        report: RejudgeReport,
    ) -> v1::RejudgeReport {
        write_report(report, |id| {
            let participant = self.judge.get_participant(caller, contest_id, id);
            participant.map(|participant| participant.display_name.clone()).unwrap_or_default()
        })
    }
}

#[tonic::async_trait]
impl AdminService for Api {
    async fn create_contest(
        &self,
        request: Request<v1::CreateContestRequest>,
    ) -> Reply<v1::CreateContestResponse> {
        let (caller, request) = caller_and_message(request);
        let stated = StatedContest::try_from(required("contest", request.contest)?)
            .map_err(|error| error.under("contest"))?;
        let problems =
            convert_each("problems", request.problems, |new| read_problem_upload(new.problem, new.tests))?;
        let WithWarnings { value: contest, warnings } =
            self.judge.create_contest(&caller, stated, problems).await?;
        reply(v1::CreateContestResponse { contest: Some((&contest).into()), warnings })
    }

    async fn update_contest(
        &self,
        request: Request<v1::UpdateContestRequest>,
    ) -> Reply<v1::UpdateContestResponse> {
        let (caller, request) = caller_and_message(request);
        let update = required("contest", request.contest)?;
        let id = update.id.clone();
        let restate = |current: &ContestSettings| restate_contest(current, update, request.update_mask);
        let expected_times = request.expected_times.map(TryInto::try_into).transpose()?;
        let bonus_ends =
            if request.move_bonus { BonusEnds::FollowTheUpdate } else { BonusEnds::StayAsPromised };
        let WithWarnings { value: contest, warnings } =
            self.judge.update_contest(&caller, id, expected_times, bonus_ends, restate).await?;
        reply(v1::UpdateContestResponse { contest: Some((&contest).into()), warnings })
    }

    async fn delete_contest(
        &self,
        request: Request<v1::DeleteContestRequest>,
    ) -> Reply<v1::DeleteContestResponse> {
        let (caller, request) = caller_and_message(request);
        let deletion =
            if request.with_submissions { Deletion::WithSubmissions } else { Deletion::OnlyIfUnused };
        self.judge.delete_contest(&caller, request.contest_id, deletion).await?;
        reply(v1::DeleteContestResponse {})
    }

    async fn unfreeze_contest(
        &self,
        request: Request<v1::UnfreezeContestRequest>,
    ) -> Reply<v1::UnfreezeContestResponse> {
        let (caller, request) = caller_and_message(request);
        let contest = self.judge.unfreeze_contest(&caller, request.contest_id).await?;
        reply(v1::UnfreezeContestResponse { contest: Some((&contest).into()) })
    }

    async fn archive_contest(
        &self,
        request: Request<v1::ArchiveContestRequest>,
    ) -> Reply<v1::ArchiveContestResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.archive_contest(&caller, request.contest_id).await?;
        reply(v1::ArchiveContestResponse {})
    }

    async fn unarchive_contest(
        &self,
        request: Request<v1::UnarchiveContestRequest>,
    ) -> Reply<v1::UnarchiveContestResponse> {
        let (caller, request) = caller_and_message(request);
        let contest = self.judge.unarchive_contest(&caller, &request.contest_id).await?;
        reply(v1::UnarchiveContestResponse { contest: Some((&contest).into()) })
    }

    async fn create_problem(
        &self,
        request: Request<v1::CreateProblemRequest>,
    ) -> Reply<v1::CreateProblemResponse> {
        let (caller, request) = caller_and_message(request);
        let upload = read_problem_upload(request.problem, request.tests)?;
        let WithWarnings { value: problem, warnings } =
            self.judge.create_problem(&caller, request.contest_id, upload).await?;
        reply(v1::CreateProblemResponse { problem: Some(problem.into()), warnings })
    }

    async fn update_problem(
        &self,
        request: Request<v1::UpdateProblemRequest>,
    ) -> Reply<v1::UpdateProblemResponse> {
        let (caller, request) = caller_and_message(request);
        let update = required("problem", request.problem)?;
        let id = update.id.clone();
        let judging = update.judging.clone().map(TryInto::try_into).transpose()?;
        let restate = |current| restate_problem(current, update, request.update_mask);
        let visibility = decode_enum("graded_visibility", request.graded_visibility)?;
        let problem =
            self.judge.update_problem(&caller, request.contest_id, id, visibility, judging, restate).await?;
        reply(v1::UpdateProblemResponse { problem: Some(problem.into()) })
    }

    async fn replace_tests(
        &self,
        request: Request<v1::ReplaceTestsRequest>,
    ) -> Reply<v1::ReplaceTestsResponse> {
        let (caller, request) = caller_and_message(request);
        let tests = read_test_uploads(request.tests)?;
        let groups = request.groups.into_iter().map(Into::into).collect();
        let WithWarnings { value: Replaced { view, outdated_count, correction_warnings }, warnings } =
            self.judge.replace_tests(&caller, request.contest_id, request.problem_id, tests, groups).await?;
        reply(v1::ReplaceTestsResponse {
            problem: Some(view.into()),
            warnings,
            outdated_count,
            correction_warnings,
        })
    }

    async fn put_chunk(&self, request: Request<v1::PutChunkRequest>) -> Reply<v1::PutChunkResponse> {
        let (caller, request) = caller_and_message(request);
        reply(v1::PutChunkResponse {
            digest: self.judge.put_chunk(&caller, request.content).await?.0.to_vec(),
        })
    }

    async fn withdraw_problem(
        &self,
        request: Request<v1::WithdrawProblemRequest>,
    ) -> Reply<v1::WithdrawProblemResponse> {
        let (caller, request) = caller_and_message(request);
        let withdrawal = if request.undo { Withdrawal::Undo } else { Withdrawal::Withdraw };
        let problem =
            self.judge.withdraw_problem(&caller, request.contest_id, request.problem_id, withdrawal).await?;
        reply(v1::WithdrawProblemResponse { problem: Some(problem.into()) })
    }

    async fn delete_problem(
        &self,
        request: Request<v1::DeleteProblemRequest>,
    ) -> Reply<v1::DeleteProblemResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.delete_problem(&caller, request.contest_id, request.problem_id).await?;
        reply(v1::DeleteProblemResponse {})
    }

    async fn create_participants(
        &self,
        request: Request<v1::CreateParticipantsRequest>,
    ) -> Reply<v1::CreateParticipantsResponse> {
        let (caller, request) = caller_and_message(request);
        let stated = convert_each("participants", request.participants, StatedParticipant::try_from)?;
        let credentials = self.judge.create_participants(&caller, request.contest_id, stated).await?;
        reply(v1::CreateParticipantsResponse {
            credentials: credentials.into_iter().map(Into::into).collect(),
        })
    }

    async fn import_participants(
        &self,
        request: Request<v1::ImportParticipantsRequest>,
    ) -> Reply<v1::ImportParticipantsResponse> {
        let (caller, request) = caller_and_message(request);
        let newcomers = convert_each("newcomers", request.newcomers, Newcomer::try_from)?;
        let updates = convert_each("updates", request.updates, StatedParticipant::try_from)?;
        self.judge
            .import_participants(
                &caller,
                request.contest_id,
                newcomers,
                updates,
                read_effect(request.dry_run),
            )
            .await?;
        reply(v1::ImportParticipantsResponse {})
    }

    async fn get_participant(
        &self,
        request: Request<v1::GetParticipantRequest>,
    ) -> Reply<v1::GetParticipantResponse> {
        let (caller, request) = caller_and_message(request);
        let participant =
            self.judge.get_participant(&caller, &request.contest_id, &request.participant_id)?;
        let contest = self.judge.get_contest(&caller, &request.contest_id)?;
        reply(v1::GetParticipantResponse { participant: Some(write_participant_in(&contest, &participant)) })
    }

    async fn list_participants(
        &self,
        request: Request<v1::ListParticipantsRequest>,
    ) -> Reply<v1::ListParticipantsResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let filter = read_filter(&request.attributes, &request.any_of)?;
        let search = checked_text("search", request.search, MAX_SEARCH_CHARS)?;
        let found = self.judge.list_participants(
            &caller,
            &request.contest_id,
            &filter,
            &NameSearch::new(&search),
            &page,
        )?;
        let contest = self.judge.get_contest(&caller, &request.contest_id)?;
        let found = found.map(|participant| write_participant_in(&contest, &participant));
        reply(v1::ListParticipantsResponse { participants: found.items, next_page_token: found.next_token })
    }

    async fn update_participant(
        &self,
        request: Request<v1::UpdateParticipantRequest>,
    ) -> Reply<v1::UpdateParticipantResponse> {
        let (caller, request) = caller_and_message(request);
        let update = required("participant", request.participant)?;
        let id = update.id.clone();
        let restate = |current: &Participant| restate_participant(current, update, request.update_mask);
        let participant = self.judge.update_participant(&caller, request.contest_id, id, restate).await?;
        reply(v1::UpdateParticipantResponse { participant: Some(participant.as_ref().into()) })
    }

    async fn extend_window(
        &self,
        request: Request<v1::ExtendWindowRequest>,
    ) -> Reply<v1::ExtendWindowResponse> {
        let (caller, request) = caller_and_message(request);
        let length = required("length", request.length)?.into();
        reply(
            self.judge
                .extend_window(
                    &caller,
                    request.contest_id,
                    request.participant_id,
                    length,
                    read_request_id(request.request_id)?,
                )
                .await?
                .into(),
        )
    }

    async fn extend_all_windows(
        &self,
        request: Request<v1::ExtendAllWindowsRequest>,
    ) -> Reply<v1::ExtendAllWindowsResponse> {
        let (caller, request) = caller_and_message(request);
        let length = required("length", request.length)?.into();
        let AllExtended { contest, window_count } = self
            .judge
            .extend_all_windows(&caller, request.contest_id, length, read_request_id(request.request_id)?)
            .await?;
        reply(v1::ExtendAllWindowsResponse { window_count, contest: Some((&contest).into()) })
    }

    async fn delete_participant(
        &self,
        request: Request<v1::DeleteParticipantRequest>,
    ) -> Reply<v1::DeleteParticipantResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.delete_participant(&caller, request.contest_id, request.participant_id).await?;
        reply(v1::DeleteParticipantResponse {})
    }

    async fn reset_tokens(&self, request: Request<v1::ResetTokensRequest>) -> Reply<v1::ResetTokensResponse> {
        let (caller, request) = caller_and_message(request);
        let credentials =
            self.judge.reset_tokens(&caller, request.contest_id, request.participant_ids).await?;
        reply(v1::ResetTokensResponse { credentials: credentials.into_iter().map(Into::into).collect() })
    }

    async fn create_announcement(
        &self,
        request: Request<v1::CreateAnnouncementRequest>,
    ) -> Reply<v1::CreateAnnouncementResponse> {
        let (caller, request) = caller_and_message(request);
        let announcement = self
            .judge
            .announce(&caller, request.contest_id, request.text, read_request_id(request.request_id)?)
            .await?;
        reply(v1::CreateAnnouncementResponse { announcement: Some(announcement.into()) })
    }

    async fn answer_question(
        &self,
        request: Request<v1::AnswerQuestionRequest>,
    ) -> Reply<v1::AnswerQuestionResponse> {
        let (caller, request) = caller_and_message(request);
        let audience = decode_enum("audience", request.audience)?.unwrap_or_default();
        let answered = self.judge.answer_question(
            &caller,
            request.contest_id,
            request.clarification_id,
            NewAnswer { text: request.text, audience, expected_answer: request.expected_answer },
        );
        reply(v1::AnswerQuestionResponse { clarification: Some(answered.await?.into()) })
    }

    async fn rejudge(&self, request: Request<v1::RejudgeRequest>) -> Reply<v1::RejudgeResponse> {
        let (caller, request) = caller_and_message(request);
        let Rejudged { preview_id, report } =
            self.judge.rejudge(&caller, &request.contest_id, read_rejudge_request(&request)?).await?;
        reply(v1::RejudgeResponse {
            report: Some(self.report_with_names(&caller, &request.contest_id, report)),
            preview_id: preview_id.to_string(),
        })
    }

    async fn cancel_rejudge(
        &self,
        request: Request<v1::CancelRejudgeRequest>,
    ) -> Reply<v1::CancelRejudgeResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.cancel_rejudge(&caller, request.contest_id, given(request.problem_id)).await?;
        reply(v1::CancelRejudgeResponse {})
    }

    async fn override_verdict(
        &self,
        request: Request<v1::OverrideVerdictRequest>,
    ) -> Reply<v1::OverrideVerdictResponse> {
        let (caller, request) = caller_and_message(request);
        let id = SubmissionId(request.submission_id);
        let ruling = read_ruling(request.verdict, request.reason)?;
        let effect = read_effect(request.dry_run);
        let report = self.judge.override_verdict(&caller, &request.contest_id, id, ruling, effect).await?;
        reply(v1::OverrideVerdictResponse {
            report: Some(self.report_with_names(&caller, &request.contest_id, report)),
        })
    }

    async fn list_copied_answers(
        &self,
        request: Request<v1::ListCopiedAnswersRequest>,
    ) -> Reply<v1::ListCopiedAnswersResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found =
            self.judge.list_copied_answers(&caller, &request.contest_id, &request.problem_id, &page).await?;
        let found = found.map(Into::into);
        reply(v1::ListCopiedAnswersResponse {
            copied_answers: found.items,
            next_page_token: found.next_token,
        })
    }

    async fn list_similar_programs(
        &self,
        request: Request<v1::ListSimilarProgramsRequest>,
    ) -> Reply<v1::ListSimilarProgramsResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.similar_programs(&caller, &request.contest_id, &request.problem_id).await?.into())
    }

    async fn list_practice_solves(
        &self,
        request: Request<v1::ListPracticeSolvesRequest>,
    ) -> Reply<v1::ListPracticeSolvesResponse> {
        let (caller, request) = caller_and_message(request);
        let filter = read_filter(&Default::default(), &request.any_of)?;
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found =
            self.judge.list_practice_solves(&caller, &request.contest_id, &filter, &page)?.map(Into::into);
        reply(v1::ListPracticeSolvesResponse { contestants: found.items, next_page_token: found.next_token })
    }

    async fn list_test_statistics(
        &self,
        request: Request<v1::ListTestStatisticsRequest>,
    ) -> Reply<v1::ListTestStatisticsResponse> {
        let (caller, request) = caller_and_message(request);
        let problem_id = given(request.problem_id);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let filter = read_filter(&Default::default(), &request.any_of)?;
        let found = self
            .judge
            .list_test_statistics(&caller, &request.contest_id, problem_id.as_deref(), &filter, &page)
            .await?;
        let found = found.map(Into::into);
        reply(v1::ListTestStatisticsResponse { tests: found.items, next_page_token: found.next_token })
    }

    async fn list_audit_entries(
        &self,
        request: Request<v1::ListAuditEntriesRequest>,
    ) -> Reply<v1::ListAuditEntriesResponse> {
        let (caller, request) = caller_and_message(request);
        let wanted = AuditQuery {
            contest_id: given(request.contest_id),
            participant_id: given(request.participant_id),
            newest_first: request.newest_first,
            since_creation: request.since_creation,
        };
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let found = self.judge.list_audit_entries(&caller, wanted, &page).await?;
        // An entry of a deleted contest that had the same id would get a stranger's name.
        let named = found.items.iter().filter(|_| request.since_creation).flat_map(|entry| {
            entry.people().filter_map(|id| {
                let participant = self.judge.get_participant(&caller, &entry.contest, id).ok()?;
                Some((id.to_owned(), participant.display_name.clone()))
            })
        });
        reply(v1::ListAuditEntriesResponse {
            display_names: named.collect(),
            audit_entries: found.items.into_iter().map(Into::into).collect(),
            next_page_token: found.next_token,
        })
    }

    async fn prune_checks(&self, request: Request<v1::PruneChecksRequest>) -> Reply<v1::PruneChecksResponse> {
        let (caller, request) = caller_and_message(request);
        let before = required_moment("end_time", request.end_time)?;
        let check_count = self.judge.prune_checks(&caller, before, read_effect(request.dry_run)).await?;
        reply(v1::PruneChecksResponse { check_count })
    }

    async fn match_accounts(
        &self,
        request: Request<v1::MatchAccountsRequest>,
    ) -> Reply<v1::MatchAccountsResponse> {
        let (caller, request) = caller_and_message(request);
        let stated = convert_each("participants", request.participants, StatedParticipant::try_from)?;
        let matching = if request.all_new { Matching::AllNew } else { Matching::FindKnown };
        let matches = self.judge.match_accounts(&caller, request.contest_id, stated, matching).await?;
        reply(v1::MatchAccountsResponse { matches: matches.into_iter().map(Into::into).collect() })
    }

    async fn save_season(&self, request: Request<v1::SaveSeasonRequest>) -> Reply<v1::SaveSeasonResponse> {
        let (caller, request) = caller_and_message(request);
        let season =
            Season::try_from(required("season", request.season)?).map_err(|error| error.under("season"))?;
        let saved = self.judge.save_season(&caller, season).await?;
        reply(v1::SaveSeasonResponse { season: Some((&*saved).into()) })
    }

    async fn delete_season(
        &self,
        request: Request<v1::DeleteSeasonRequest>,
    ) -> Reply<v1::DeleteSeasonResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.delete_season(&caller, request.season_id).await?;
        reply(v1::DeleteSeasonResponse {})
    }

    async fn create_token(&self, request: Request<v1::CreateTokenRequest>) -> Reply<v1::CreateTokenResponse> {
        let (caller, request) = caller_and_message(request);
        let token = self.judge.create_token(&caller, &request.name, read_server_role(request.role)?).await?;
        reply(v1::CreateTokenResponse { token: token.reveal() })
    }

    async fn list_tokens(&self, request: Request<v1::ListTokensRequest>) -> Reply<v1::ListTokensResponse> {
        let (caller, _) = caller_and_message(request);
        let tokens = self.judge.list_tokens(&caller)?;
        reply(v1::ListTokensResponse { tokens: tokens.iter().map(|token| (&**token).into()).collect() })
    }

    async fn delete_token(&self, request: Request<v1::DeleteTokenRequest>) -> Reply<v1::DeleteTokenResponse> {
        let (caller, request) = caller_and_message(request);
        self.judge.delete_token(&caller, &request.name).await?;
        reply(v1::DeleteTokenResponse {})
    }

    type BackupStream = ReplyStream<v1::BackupResponse>;

    async fn backup(&self, request: Request<v1::BackupRequest>) -> Reply<Self::BackupStream> {
        let (caller, _) = caller_and_message(request);
        let chunks = self.judge.backup(&caller).await?;
        reply(Box::pin(chunks.map_ok(Into::into).err_into()))
    }
}
