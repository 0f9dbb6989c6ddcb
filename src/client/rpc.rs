//! The table of RPCs: for each request, its path, its reply, and whether it may be sent twice.

use http::uri::PathAndQuery;

use crate::{limits::MAX_ITEMS_PER_PAGE, wire::v1};

/// What happens if the server carries a request out twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    /// The second time does no harm.
    Harmless,
    /// The server recognises the request by its id, and returns the first result again.
    ByRequestId,
    /// The second time would fail, or would do the work twice.
    Unsafe,
}

/// A request that the client can send.
pub(crate) trait Rpc: prost::Message + Clone + 'static {
    type Reply: prost::Message + prost::Name + Default + 'static;
    const REPEAT: Repeat;

    fn path() -> PathAndQuery;
}

/// A request whose reply comes in pages.
pub(crate) trait Listing: Rpc {
    /// Asks for the page with this token, at the largest page size. The first page's token is empty.
    fn page(self, token: String) -> Self;

    /// Takes the next page's token out of a reply. The last page has none.
    fn take_token(reply: &mut Self::Reply) -> Option<String>;

    /// Adds a page's items to those read so far, and carries its token over.
    fn append(whole: &mut Self::Reply, page: Self::Reply);
}

/// Implements [`Rpc`] for each line of the table below. A line that ends in `lists FIELD` gets [`Listing`]
/// too, where `FIELD` is the reply's list of items.
macro_rules! rpcs {
    ($(
        $service:literal {
            $($method:literal: $request:ident -> $reply:ident, $repeat:ident $(, lists $items:ident)?;)*
        }
    )*) => {$($(
        impl Rpc for v1::$request {
            type Reply = v1::$reply;
            const REPEAT: Repeat = Repeat::$repeat;

            fn path() -> PathAndQuery {
                PathAndQuery::from_static(concat!("/sudoku_judge.v1.", $service, "/", $method))
            }
        }

        $(impl Listing for v1::$request {
            fn page(mut self, token: String) -> Self {
                self.page_size = MAX_ITEMS_PER_PAGE as i32;
                self.page_token = token;
                self
            }

            fn take_token(reply: &mut v1::$reply) -> Option<String> {
                let token = std::mem::take(&mut reply.next_page_token);
                if token.is_empty() { None } else { Some(token) }
            }

            fn append(whole: &mut v1::$reply, page: v1::$reply) {
                whole.$items.extend(page.$items);
                whole.next_page_token = page.next_page_token;
            }
        })?
    )*)*};
}

rpcs! {
    "AccountService" {
        "CreateAccount": CreateAccountRequest -> CreateAccountResponse, Unsafe;
        "GetAccount": GetAccountRequest -> GetAccountResponse, Harmless;
        "ListAccounts": ListAccountsRequest -> ListAccountsResponse, Harmless, lists accounts;
        "DeleteAccount": DeleteAccountRequest -> DeleteAccountResponse, Unsafe;
        "SignIn": SignInRequest -> SignInResponse, Harmless;
        "SignOut": SignOutRequest -> SignOutResponse, Unsafe;
        "SetPassword": SetPasswordRequest -> SetPasswordResponse, Unsafe;
        "MergeAccounts": MergeAccountsRequest -> MergeAccountsResponse, Unsafe;
        "CreateSignInLink": CreateSignInLinkRequest -> CreateSignInLinkResponse, Harmless;
    }
    "CheckerService" {
        "CheckSolved": CheckSolvedRequest -> CheckSolvedResponse, Unsafe;
        "CheckValid": CheckValidRequest -> CheckValidResponse, Unsafe;
        "SumEuler": SumEulerRequest -> SumEulerResponse, Unsafe;
        "Grade": GradeRequest -> GradeResponse, Unsafe;
        "GetCheck": GetCheckRequest -> GetCheckResponse, Harmless;
        "ListChecks": ListChecksRequest -> ListChecksResponse, Harmless, lists checks;
    }
    "ContestService" {
        "WhoAmI": WhoAmIRequest -> WhoAmIResponse, Harmless;
        "GetContest": GetContestRequest -> GetContestResponse, Harmless;
        "StartContest": StartContestRequest -> StartContestResponse, Harmless;
        "Register": RegisterRequest -> RegisterResponse, Harmless;
        "GetProblem": GetProblemRequest -> GetProblemResponse, Harmless;
        "GetAttachment": GetAttachmentRequest -> GetAttachmentResponse, Harmless;
        "GetSubmission": GetSubmissionRequest -> GetSubmissionResponse, Harmless;
        "GetStatistics": GetStatisticsRequest -> GetStatisticsResponse, Harmless;
        "Export": ExportRequest -> ExportResponse, Harmless;
        "WatchLeaderboard": WatchLeaderboardRequest -> WatchLeaderboardResponse, Harmless;
        "ListContests": ListContestsRequest -> ListContestsResponse, Harmless, lists contests;
        "ListProblems": ListProblemsRequest -> ListProblemsResponse, Harmless, lists problems;
        "ListTests": ListTestsRequest -> ListTestsResponse, Harmless, lists tests;
        "ListSubmissions": ListSubmissionsRequest -> ListSubmissionsResponse, Harmless, lists submissions;
        "ListAnnouncements": ListAnnouncementsRequest -> ListAnnouncementsResponse, Harmless, lists announcements;
        "GetLeaderboard": GetLeaderboardRequest -> GetLeaderboardResponse, Harmless, lists rows;
        "GetSeries": GetSeriesRequest -> GetSeriesResponse, Harmless, lists rows;
        "ListPrograms": ListProgramsRequest -> ListProgramsResponse, Harmless, lists submissions;
        "ListClarifications": ListClarificationsRequest -> ListClarificationsResponse, Harmless, lists clarifications;
        "WatchClarifications": WatchClarificationsRequest -> WatchClarificationsResponse, Harmless;
        "WatchEvents": WatchEventsRequest -> WatchEventsResponse, Harmless;
        "ListSeasons": ListSeasonsRequest -> ListSeasonsResponse, Harmless, lists seasons;
        "AskQuestion": AskQuestionRequest -> AskQuestionResponse, Harmless;
        "WaitForVerdict": WaitForVerdictRequest -> WaitForVerdictResponse, Harmless;
        "TryProgram": TryProgramRequest -> TryProgramResponse, Harmless;
        "Submit": SubmitRequest -> SubmitResponse, ByRequestId;
    }
    "RunnerService" {
        "ClaimJob": ClaimJobRequest -> ClaimJobResponse, Harmless;
        "ReportJob": ReportJobRequest -> ReportJobResponse, Harmless;
        "RenewLeases": RenewLeasesRequest -> RenewLeasesResponse, Harmless;
        "GetQueue": GetQueueRequest -> GetQueueResponse, Harmless;
        "GetChunk": GetChunkRequest -> GetChunkResponse, Harmless;
    }
    "SetupService" {
        "GetReadiness": GetReadinessRequest -> GetReadinessResponse, Harmless;
    }
    "AdminService" {
        "CreateContest": CreateContestRequest -> CreateContestResponse, Unsafe;
        "DeleteContest": DeleteContestRequest -> DeleteContestResponse, Unsafe;
        "CreateProblem": CreateProblemRequest -> CreateProblemResponse, Unsafe;
        "ReplaceTests": ReplaceTestsRequest -> ReplaceTestsResponse, Unsafe;
        "DeleteProblem": DeleteProblemRequest -> DeleteProblemResponse, Unsafe;
        "CreateParticipants": CreateParticipantsRequest -> CreateParticipantsResponse, Unsafe;
        "DeleteParticipant": DeleteParticipantRequest -> DeleteParticipantResponse, Unsafe;
        "CreateAnnouncement": CreateAnnouncementRequest -> CreateAnnouncementResponse, Unsafe;
        "Rejudge": RejudgeRequest -> RejudgeResponse, Unsafe;
        "OverrideVerdict": OverrideVerdictRequest -> OverrideVerdictResponse, Unsafe;
        "ExtendWindow": ExtendWindowRequest -> ExtendWindowResponse, Unsafe;
        "ExtendAllWindows": ExtendAllWindowsRequest -> ExtendAllWindowsResponse, Unsafe;
        "PutChunk": PutChunkRequest -> PutChunkResponse, Harmless;
        "CancelRejudge": CancelRejudgeRequest -> CancelRejudgeResponse, Harmless;
        "WithdrawProblem": WithdrawProblemRequest -> WithdrawProblemResponse, Harmless;
        "UpdateContest": UpdateContestRequest -> UpdateContestResponse, Unsafe;
        "UnfreezeContest": UnfreezeContestRequest -> UnfreezeContestResponse, Harmless;
        "UpdateProblem": UpdateProblemRequest -> UpdateProblemResponse, Harmless;
        "UpdateParticipant": UpdateParticipantRequest -> UpdateParticipantResponse, Harmless;
        "ResetTokens": ResetTokensRequest -> ResetTokensResponse, Harmless;
        "ArchiveContest": ArchiveContestRequest -> ArchiveContestResponse, Unsafe;
        "PruneChecks": PruneChecksRequest -> PruneChecksResponse, Unsafe;
        "UnarchiveContest": UnarchiveContestRequest -> UnarchiveContestResponse, Harmless;
        "ImportParticipants": ImportParticipantsRequest -> ImportParticipantsResponse, Harmless;
        "GetParticipant": GetParticipantRequest -> GetParticipantResponse, Harmless;
        "AnswerQuestion": AnswerQuestionRequest -> AnswerQuestionResponse, Harmless;
        "ListTestStatistics": ListTestStatisticsRequest -> ListTestStatisticsResponse, Harmless, lists tests;
        "MatchAccounts": MatchAccountsRequest -> MatchAccountsResponse, Harmless;
        "SaveSeason": SaveSeasonRequest -> SaveSeasonResponse, Harmless;
        "DeleteSeason": DeleteSeasonRequest -> DeleteSeasonResponse, Unsafe;
        "CreateToken": CreateTokenRequest -> CreateTokenResponse, Unsafe;
        "ListTokens": ListTokensRequest -> ListTokensResponse, Harmless;
        "DeleteToken": DeleteTokenRequest -> DeleteTokenResponse, Unsafe;
        "Backup": BackupRequest -> BackupResponse, Harmless;
        "ListParticipants": ListParticipantsRequest -> ListParticipantsResponse, Harmless, lists participants;
        "ListCopiedAnswers": ListCopiedAnswersRequest -> ListCopiedAnswersResponse, Harmless, lists copied_answers;
        "ListSimilarPrograms": ListSimilarProgramsRequest -> ListSimilarProgramsResponse, Harmless;
        "ListPracticeSolves": ListPracticeSolvesRequest -> ListPracticeSolvesResponse, Harmless, lists contestants;
        "ListAuditEntries": ListAuditEntriesRequest -> ListAuditEntriesResponse, Harmless, lists audit_entries;
    }
}
