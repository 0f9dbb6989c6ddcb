use sha2::{Digest, Sha256};
use tokio::io::AsyncReadExt;
use tonic::Request;

use super::{Api, Reply, Stream, each, open, page, reply};
use crate::{
    contest::{ContestSettings, Invalid, Participant, SubmissionId},
    judge::{
        self, AuditEntry, Backup, CopiedAnswer, Credential, Effect, NewProblem, ProblemView, RejudgeReport,
    },
    limits::MAX_ITEMS_PER_REPORT_LIST,
    wire::{
        Mask, OnWire, decode_enum, given, required, test_upload,
        v1::{self, admin_service_server::AdminService},
    },
};

const BACKUP_CHUNK_BYTES: u64 = 1 << 20;

fn effect(dry_run: bool) -> Effect {
    if dry_run { Effect::Preview } else { Effect::Apply }
}

fn new_problem(problem: Option<v1::Problem>, tests: Vec<v1::Test>) -> Result<NewProblem, Invalid> {
    let mut problem = required("problem", problem)?;
    Ok(NewProblem {
        personal: problem.personal,
        groups: problem.groups.drain(..).map(Into::into).collect(),
        settings: problem.try_into().map_err(|error: Invalid| error.under("problem"))?,
        tests: each("tests", tests, test_upload)?,
    })
}

impl From<Credential> for v1::Credential {
    fn from(Credential { participant, token }: Credential) -> Self {
        Self { participant_id: participant.to_string(), token: token.reveal() }
    }
}

impl From<RejudgeReport> for v1::RejudgeReport {
    fn from(RejudgeReport { graded, verdict_changes, rank_changes, skipped }: RejudgeReport) -> Self {
        fn first<T, U>(items: Vec<T>, convert: impl Fn(T) -> U) -> (u32, Vec<U>) {
            (items.len() as u32, items.into_iter().take(MAX_ITEMS_PER_REPORT_LIST).map(convert).collect())
        }
        let (verdict_change_count, verdict_changes) = first(verdict_changes, |change| v1::VerdictChange {
            submission_id: change.submission.0,
            participant_id: change.participant.to_string(),
            problem_id: change.problem.to_string(),
            old_verdict: change.verdicts.0.number(),
            new_verdict: change.verdicts.1.number(),
        });
        let (rank_change_count, rank_changes) = first(rank_changes, |(id, old_rank, new_rank)| {
            v1::RankChange { participant_id: id.to_string(), old_rank, new_rank }
        });
        let (skipped_count, skipped) = first(skipped, |(id, reason)| v1::SkippedSubmission {
            submission_id: id.0,
            reason: reason.number(),
        });
        Self {
            graded_count: graded,
            verdict_changes,
            verdict_change_count,
            rank_changes,
            rank_change_count,
            skipped,
            skipped_count,
        }
    }
}

impl From<CopiedAnswer> for v1::CopiedAnswer {
    fn from(CopiedAnswer { submission, participant, test, owner }: CopiedAnswer) -> Self {
        Self {
            submission_id: submission.0,
            participant_id: participant.to_string(),
            test: test.0,
            owner_id: owner.to_string(),
        }
    }
}

impl From<AuditEntry> for v1::AuditEntry {
    fn from(AuditEntry { id, time, contest, action, detail }: AuditEntry) -> Self {
        Self { id, create_time: Some(time.into()), contest_id: contest, action, detail }
    }
}

fn chunks(backup: Backup) -> Stream<v1::BackupResponse> {
    let next = async |state: Option<(Backup, Sha256)>| {
        let Some((mut backup, mut digest)) = state else { return Ok(None) };
        let mut chunk = Vec::with_capacity(BACKUP_CHUNK_BYTES as usize);
        let read = (&mut backup.file).take(BACKUP_CHUNK_BYTES).read_to_end(&mut chunk).await;
        let is_last =
            read.map_err(|error| judge::Error::Internal(format!("the copy cannot be read: {error}")))? == 0;
        digest.update(&chunk);
        let sha256 = if is_last { digest.finalize_reset().to_vec() } else { Vec::new() };
        Ok(Some((
            v1::BackupResponse { chunk, total_bytes: backup.bytes, sha256 },
            (!is_last).then_some((backup, digest)),
        )))
    };
    Box::pin(futures_util::stream::try_unfold(Some((backup, Sha256::new())), next))
}

#[tonic::async_trait]
impl AdminService for Api {
    async fn create_contest(
        &self,
        request: Request<v1::CreateContestRequest>,
    ) -> Reply<v1::CreateContestResponse> {
        let (caller, request) = open(request);
        let contest = v1::Contest { unfrozen: false, ..required("contest", request.contest)? };
        let contest = ContestSettings::try_from(contest).map_err(|error| error.under("contest"))?;
        let problems = each("problems", request.problems, |new| new_problem(new.problem, new.tests))?;
        reply(v1::CreateContestResponse {
            contest: Some((&self.0.create_contest(&caller, contest, problems).await?).into()),
        })
    }

    async fn update_contest(
        &self,
        request: Request<v1::UpdateContestRequest>,
    ) -> Reply<v1::UpdateContestResponse> {
        let (caller, request) = open(request);
        let new = required("contest", request.contest)?;
        let id = new.id.clone();
        let update =
            |old: &ContestSettings| v1::Contest::from(old).updated(new, request.update_mask)?.try_into();
        reply(v1::UpdateContestResponse {
            contest: Some((&self.0.update_contest(&caller, id, update).await?).into()),
        })
    }

    async fn delete_contest(
        &self,
        request: Request<v1::DeleteContestRequest>,
    ) -> Reply<v1::DeleteContestResponse> {
        let (caller, request) = open(request);
        self.0.delete_contest(&caller, request.contest_id).await?;
        reply(v1::DeleteContestResponse {})
    }

    async fn unfreeze_contest(
        &self,
        request: Request<v1::UnfreezeContestRequest>,
    ) -> Reply<v1::UnfreezeContestResponse> {
        let (caller, request) = open(request);
        reply(v1::UnfreezeContestResponse {
            contest: Some((&self.0.unfreeze_contest(&caller, request.contest_id).await?).into()),
        })
    }

    async fn create_problem(
        &self,
        request: Request<v1::CreateProblemRequest>,
    ) -> Reply<v1::CreateProblemResponse> {
        let (caller, request) = open(request);
        let problem = self
            .0
            .create_problem(&caller, request.contest_id, new_problem(request.problem, request.tests)?)
            .await?;
        reply(v1::CreateProblemResponse { problem: Some(problem.into()) })
    }

    async fn update_problem(
        &self,
        request: Request<v1::UpdateProblemRequest>,
    ) -> Reply<v1::UpdateProblemResponse> {
        let (caller, request) = open(request);
        let new = required("problem", request.problem)?;
        let ids = (request.contest_id, new.id.clone());
        let update = |old: ProblemView| v1::Problem::from(old).updated(new, request.update_mask)?.try_into();
        reply(v1::UpdateProblemResponse {
            problem: Some(self.0.update_problem(&caller, ids, update).await?.into()),
        })
    }

    async fn replace_tests(
        &self,
        request: Request<v1::ReplaceTestsRequest>,
    ) -> Reply<v1::ReplaceTestsResponse> {
        let (caller, v1::ReplaceTestsRequest { contest_id, problem_id, tests, groups }) = open(request);
        let (tests, groups) =
            (each("tests", tests, test_upload)?, groups.into_iter().map(Into::into).collect());
        let problem = self.0.replace_tests(&caller, (contest_id, problem_id), tests, groups).await?;
        reply(v1::ReplaceTestsResponse { problem: Some(problem.into()) })
    }

    async fn delete_problem(
        &self,
        request: Request<v1::DeleteProblemRequest>,
    ) -> Reply<v1::DeleteProblemResponse> {
        let (caller, request) = open(request);
        self.0.delete_problem(&caller, request.contest_id, request.problem_id).await?;
        reply(v1::DeleteProblemResponse {})
    }

    async fn create_participants(
        &self,
        request: Request<v1::CreateParticipantsRequest>,
    ) -> Reply<v1::CreateParticipantsResponse> {
        let (caller, request) = open(request);
        let participants = each("participants", request.participants, Participant::try_from)?;
        let credentials = self.0.create_participants(&caller, request.contest_id, participants).await?;
        reply(v1::CreateParticipantsResponse {
            credentials: credentials.into_iter().map(Into::into).collect(),
        })
    }

    async fn list_participants(
        &self,
        request: Request<v1::ListParticipantsRequest>,
    ) -> Reply<v1::ListParticipantsResponse> {
        let (caller, request) = open(request);
        let found = self.0.list_participants(
            &caller,
            &request.contest_id,
            &page(request.page_size, request.page_token),
        )?;
        let found = found.map(|participant| (&*participant).into());
        reply(v1::ListParticipantsResponse { participants: found.items, next_page_token: found.next_token })
    }

    async fn update_participant(
        &self,
        request: Request<v1::UpdateParticipantRequest>,
    ) -> Reply<v1::UpdateParticipantResponse> {
        let (caller, request) = open(request);
        let new = required("participant", request.participant)?;
        let ids = (request.contest_id, new.id.clone());
        let update =
            |old: &Participant| v1::Participant::from(old).updated(new, request.update_mask)?.try_into();
        reply(v1::UpdateParticipantResponse {
            participant: Some((&*self.0.update_participant(&caller, ids, update).await?).into()),
        })
    }

    async fn delete_participant(
        &self,
        request: Request<v1::DeleteParticipantRequest>,
    ) -> Reply<v1::DeleteParticipantResponse> {
        let (caller, request) = open(request);
        self.0.delete_participant(&caller, request.contest_id, request.participant_id).await?;
        reply(v1::DeleteParticipantResponse {})
    }

    async fn reset_tokens(&self, request: Request<v1::ResetTokensRequest>) -> Reply<v1::ResetTokensResponse> {
        let (caller, request) = open(request);
        let credentials = self.0.reset_tokens(&caller, request.contest_id, request.participant_ids).await?;
        reply(v1::ResetTokensResponse { credentials: credentials.into_iter().map(Into::into).collect() })
    }

    async fn create_announcement(
        &self,
        request: Request<v1::CreateAnnouncementRequest>,
    ) -> Reply<v1::CreateAnnouncementResponse> {
        let (caller, request) = open(request);
        reply(v1::CreateAnnouncementResponse {
            announcement: Some(self.0.announce(&caller, request.contest_id, request.text).await?.into()),
        })
    }

    async fn rejudge(&self, request: Request<v1::RejudgeRequest>) -> Reply<v1::RejudgeResponse> {
        let (caller, request) = open(request);
        let report = self
            .0
            .rejudge(&caller, request.contest_id, given(request.problem_id), effect(request.dry_run))
            .await?;
        reply(v1::RejudgeResponse { report: Some(report.into()) })
    }

    async fn override_verdict(
        &self,
        request: Request<v1::OverrideVerdictRequest>,
    ) -> Reply<v1::OverrideVerdictResponse> {
        let (caller, v1::OverrideVerdictRequest { contest_id, submission_id, verdict, reason, dry_run }) =
            open(request);
        let ruling = (required("verdict", decode_enum("verdict", verdict)?)?, reason);
        let report = self
            .0
            .override_verdict(&caller, (contest_id, SubmissionId(submission_id)), ruling, effect(dry_run))
            .await?;
        reply(v1::OverrideVerdictResponse { report: Some(report.into()) })
    }

    async fn list_copied_answers(
        &self,
        request: Request<v1::ListCopiedAnswersRequest>,
    ) -> Reply<v1::ListCopiedAnswersResponse> {
        let (caller, v1::ListCopiedAnswersRequest { contest_id, problem_id, page_size, page_token }) =
            open(request);
        let found = self
            .0
            .list_copied_answers(&caller, (&contest_id, &problem_id), &page(page_size, page_token))
            .await?
            .map(Into::into);
        reply(v1::ListCopiedAnswersResponse {
            copied_answers: found.items,
            next_page_token: found.next_token,
        })
    }

    async fn list_audit_entries(
        &self,
        request: Request<v1::ListAuditEntriesRequest>,
    ) -> Reply<v1::ListAuditEntriesResponse> {
        let (caller, request) = open(request);
        let (contest, page) = (given(request.contest_id), page(request.page_size, request.page_token));
        let found = self.0.list_audit_entries(&caller, contest.as_deref(), &page).await?.map(Into::into);
        reply(v1::ListAuditEntriesResponse { audit_entries: found.items, next_page_token: found.next_token })
    }

    type BackupStream = Stream<v1::BackupResponse>;

    async fn backup(&self, request: Request<v1::BackupRequest>) -> Reply<Self::BackupStream> {
        reply(chunks(self.0.backup(&open(request).0).await?))
    }
}
