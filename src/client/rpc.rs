//! For each request: its path, its reply, and whether it may be sent twice.

use http::uri::PathAndQuery;

use crate::{limits::MAX_ITEMS_PER_PAGE, wire::v1};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Harmless,
    /// Harmless, given that the request carries an id.
    ByRequestId,
    Unsafe,
}

pub(crate) trait Rpc: prost::Message + Clone + 'static {
    type Reply: prost::Message + prost::Name + Default + 'static;
    const REPEAT: Repeat;

    fn path() -> PathAndQuery;
}

pub(crate) trait Listing: Rpc {
    fn page(self, token: String) -> Self;
    fn take_token(reply: &mut Self::Reply) -> Option<String>;
    fn append(whole: &mut Self::Reply, page: Self::Reply);
}

macro_rules! rpcs {
    ($($service:literal { $($method:literal: $request:ident -> $reply:ident, $repeat:ident $(, lists $items:ident)?;)* })*) => {$($(
        impl Rpc for v1::$request {
            type Reply = v1::$reply;
            const REPEAT: Repeat = Repeat::$repeat;

            fn path() -> PathAndQuery {
                PathAndQuery::from_static(concat!("/sudoku_judge.v1.", $service, "/", $method))
            }
        }

        $(impl Listing for v1::$request {
            fn page(mut self, token: String) -> Self {
                (self.page_size, self.page_token) = (MAX_ITEMS_PER_PAGE as i32, token);
                self
            }

            fn take_token(reply: &mut v1::$reply) -> Option<String> {
                crate::wire::given(std::mem::take(&mut reply.next_page_token))
            }

            fn append(whole: &mut v1::$reply, page: v1::$reply) {
                whole.$items.extend(page.$items);
                whole.next_page_token = page.next_page_token;
            }
        })?
    )*)*};
}

rpcs! {
    "CheckerService" {
        "GetCheck": GetCheckRequest -> GetCheckResponse, Harmless;
        "ListChecks": ListChecksRequest -> ListChecksResponse, Harmless, lists checks;
    }
    "ContestService" {
        "WhoAmI": WhoAmIRequest -> WhoAmIResponse, Harmless;
        "GetContest": GetContestRequest -> GetContestResponse, Harmless;
        "GetProblem": GetProblemRequest -> GetProblemResponse, Harmless;
        "GetSubmission": GetSubmissionRequest -> GetSubmissionResponse, Harmless;
        "GetStatistics": GetStatisticsRequest -> GetStatisticsResponse, Harmless;
        "WatchLeaderboard": WatchLeaderboardRequest -> WatchLeaderboardResponse, Harmless;
        "ListContests": ListContestsRequest -> ListContestsResponse, Harmless, lists contests;
        "ListProblems": ListProblemsRequest -> ListProblemsResponse, Harmless, lists problems;
        "ListTests": ListTestsRequest -> ListTestsResponse, Harmless, lists tests;
        "ListSubmissions": ListSubmissionsRequest -> ListSubmissionsResponse, Harmless, lists submissions;
        "ListAnnouncements": ListAnnouncementsRequest -> ListAnnouncementsResponse, Harmless, lists announcements;
        "GetLeaderboard": GetLeaderboardRequest -> GetLeaderboardResponse, Harmless, lists rows;
        "Submit": SubmitRequest -> SubmitResponse, ByRequestId;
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
        "UpdateContest": UpdateContestRequest -> UpdateContestResponse, Harmless;
        "UnfreezeContest": UnfreezeContestRequest -> UnfreezeContestResponse, Harmless;
        "UpdateProblem": UpdateProblemRequest -> UpdateProblemResponse, Harmless;
        "UpdateParticipant": UpdateParticipantRequest -> UpdateParticipantResponse, Harmless;
        "ResetTokens": ResetTokensRequest -> ResetTokensResponse, Harmless;
        "Backup": BackupRequest -> BackupResponse, Harmless;
        "ListParticipants": ListParticipantsRequest -> ListParticipantsResponse, Harmless, lists participants;
        "ListCopiedAnswers": ListCopiedAnswersRequest -> ListCopiedAnswersResponse, Harmless, lists copied_answers;
        "ListAuditEntries": ListAuditEntriesRequest -> ListAuditEntriesResponse, Harmless, lists audit_entries;
    }
}
