//! A server with a clock that the test sets, and short ways to play the contest `c` on it.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

use prost_types::Timestamp;
use sudoku_judge::server::{Clock, Config, Server};
use tempfile::TempDir;
use tonic::Status;

use super::{Api, DEADLINE, EASY, in_time, v1};

pub const ADMIN_TOKEN: &str = "the-admin-token";
/// When the tests' contests start: in the past, so that a real clock finds them started too.
const START_SECONDS: i64 = 1_700_000_000;

/// So many seconds into the contest.
pub fn at(second: i64) -> Option<Timestamp> {
    Some(Timestamp { seconds: START_SECONDS + second, nanos: 0 })
}

pub fn mask(paths: &[&str]) -> Option<prost_types::FieldMask> {
    Some(prost_types::FieldMask { paths: paths.iter().map(ToString::to_string).collect() })
}

/// An hour long, under ICPC scoring.
pub fn contest() -> v1::Contest {
    v1::Contest { id: "c".into(), start_time: at(0), end_time: at(3600), ..Default::default() }
}

pub fn scored(scoring: v1::Scoring) -> v1::Contest {
    v1::Contest { scoring: scoring.into(), ..contest() }
}

pub fn problem(id: &str, kind: v1::ProblemKind) -> v1::Problem {
    v1::Problem { id: id.into(), kind: kind.into(), ..Default::default() }
}

pub fn test(input: &str) -> v1::Test {
    v1::Test { input: input.into(), ..Default::default() }
}

pub fn text_test(answer: &str) -> Vec<v1::Test> {
    vec![v1::Test { answer: answer.into(), ..test("6 x 7") }]
}

pub fn answer(test: u32, text: &str) -> v1::Answer {
    v1::Answer { test, content: Some(v1::answer::Content::Text(text.into())), ..Default::default() }
}

/// Answers to tests 1, 2 and so on.
pub fn submission(problem: &str, answers: &[&str]) -> v1::SubmitRequest {
    let answers = answers.iter().zip(1..).map(|(text, test)| answer(test, text)).collect();
    v1::SubmitRequest { contest_id: "c".into(), problem_id: problem.into(), answers, ..Default::default() }
}

/// As a runner or an admin sends it.
pub fn replayed(participant: &str, second: i64, problem: &str, answers: &[&str]) -> v1::SubmitRequest {
    v1::SubmitRequest {
        participant_id: participant.into(),
        submit_time: at(second),
        ..submission(problem, answers)
    }
}

#[derive(Default)]
pub struct SetClock {
    micros: AtomicU64,
    /// Run by the server's writer when it next asks the time.
    interruption: parking_lot::Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Clock for SetClock {
    fn now(&self) -> SystemTime {
        let interruption =
            self.interruption.lock().take_if(|_| std::thread::current().name() == Some("writer"));
        interruption.into_iter().for_each(|interrupt| interrupt());
        SystemTime::UNIX_EPOCH + Duration::from_micros(self.micros.load(Ordering::SeqCst))
    }
}

pub struct Judge {
    pub folder: TempDir,
    pub url: String,
    pub anyone: Api,
    pub admin: Api,
    pub tokens: HashMap<String, String>,
    clock: Arc<SetClock>,
    pub server: Server,
}

impl Judge {
    pub async fn start() -> Self {
        Self::start_with(|config| config).await
    }

    pub async fn start_with(configure: impl FnOnce(Config) -> Config) -> Self {
        Self::open(
            TempDir::new().unwrap(),
            Arc::new(SetClock {
                micros: AtomicU64::new(START_SECONDS as u64 * 1_000_000),
                ..SetClock::default()
            }),
            configure,
        )
        .await
    }

    async fn open(folder: TempDir, clock: Arc<SetClock>, configure: impl FnOnce(Config) -> Config) -> Self {
        let config = Config::new(folder.path().join("judge.db"))
            .listen("127.0.0.1:0")
            .admin_token(ADMIN_TOKEN)
            .clock(clock.clone());
        let server = in_time("the server to start", Server::start(configure(config))).await.unwrap();
        let url = format!("http://{}", server.address());
        let anyone = Api::connect(&url);
        Self {
            folder,
            url,
            admin: anyone.with_token(ADMIN_TOKEN),
            anyone,
            tokens: HashMap::new(),
            clock,
            server,
        }
    }

    /// With this contest, the SOLVE problems A and B on `EASY`, and the contestants ann, bob and cy.
    pub async fn playing(contest: v1::Contest) -> Self {
        let mut judge = Self::start().await;
        judge.tokens = judge.admin.set_up(contest).await;
        judge
    }

    pub async fn restart(self) -> Self {
        self.restart_with(|config| config).await
    }

    pub async fn restart_with(self, configure: impl FnOnce(Config) -> Config) -> Self {
        in_time("the server to stop", self.server.stop()).await.unwrap();
        Self { tokens: self.tokens, ..Self::open(self.folder, self.clock, configure).await }
    }

    /// Starts again from the files as they are now, so that nothing which the server does on stopping is kept.
    pub async fn kill_and_restart(self) -> Self {
        // The log goes first, so that a checkpoint between the two reads loses nothing.
        let paths = ["judge.db-wal", "judge.db"].map(|name| self.folder.path().join(name));
        let contents = paths.each_ref().map(|path| std::fs::read(path).unwrap());
        in_time("the server to stop", self.server.stop()).await.unwrap();
        // They go back into the same files, or the server would take them for a restored copy.
        paths.iter().zip(contents).for_each(|(path, content)| std::fs::write(path, content).unwrap());
        _ = std::fs::remove_file(self.folder.path().join("judge.db-shm"));
        Self { tokens: self.tokens, ..Self::open(self.folder, self.clock, |config| config).await }
    }

    pub fn set_time(&self, second: i64) {
        self.set_microsecond(second * 1_000_000);
    }

    pub fn set_microsecond(&self, microsecond: i64) {
        self.clock.micros.store((START_SECONDS * 1_000_000 + microsecond) as u64, Ordering::SeqCst);
    }

    /// Has the server's writer do `act` between two commits, and waits until it has begun.
    pub async fn interrupt_writer(&self, act: impl FnOnce() + Send + 'static) {
        let (begins, begun) = tokio::sync::oneshot::channel();
        *self.clock.interruption.lock() = Some(Box::new(|| {
            begins.send(()).unwrap();
            act();
        }));
        in_time("the writer to be interrupted", begun).await.unwrap();
    }

    pub fn by(&self, participant: &str) -> Api {
        self.anyone.with_token(&self.tokens[participant])
    }

    pub async fn add_runner(&mut self) -> Api {
        self.tokens.extend(self.admin.enrol(&["runner"], v1::Role::Runner).await.unwrap());
        self.by("runner")
    }

    pub async fn add_juror(&mut self) -> Api {
        self.tokens.extend(self.admin.enrol(&["juror"], v1::Role::Jury).await.unwrap());
        self.by("juror")
    }

    /// Moves the clock, and submits with the participant's own token.
    pub async fn play(
        &self,
        second: i64,
        participant: &str,
        problem: &str,
        answers: &[&str],
    ) -> v1::Submission {
        self.set_time(second);
        self.by(participant).submit(submission(problem, answers)).await.unwrap()
    }
}

impl Api {
    pub async fn set_up(&self, contest: v1::Contest) -> HashMap<String, String> {
        self.create_contest(contest).await.unwrap();
        for id in ["A", "B"] {
            self.add_problem(problem(id, v1::ProblemKind::Solve), vec![test(EASY)]).await.unwrap();
        }
        self.enrol(&["ann", "bob", "cy"], v1::Role::Contestant).await.unwrap()
    }

    pub async fn create_contest(&self, contest: v1::Contest) -> Result<v1::Contest, Status> {
        let request = v1::CreateContestRequest { contest: Some(contest), problems: Vec::new() };
        Ok(self.admin().create_contest(request).await?.into_inner().contest.unwrap())
    }

    pub async fn update_contest(&self, contest: v1::Contest, paths: &[&str]) -> Result<v1::Contest, Status> {
        let request = v1::UpdateContestRequest {
            contest: Some(contest),
            update_mask: mask(paths),
            ..Default::default()
        };
        Ok(self.admin().update_contest(request).await?.into_inner().contest.unwrap())
    }

    pub async fn unfreeze(&self) -> Result<(), Status> {
        self.admin().unfreeze_contest(v1::UnfreezeContestRequest { contest_id: "c".into() }).await.map(drop)
    }

    pub async fn start(&self) -> Result<v1::Window, Status> {
        self.start_for("", None).await
    }

    pub async fn start_for(&self, contestant: &str, second: Option<i64>) -> Result<v1::Window, Status> {
        let request = v1::StartContestRequest {
            contest_id: "c".into(),
            participant_id: contestant.into(),
            start_time: second.and_then(at),
        };
        Ok(self.contest().start_contest(request).await?.into_inner().window.unwrap())
    }

    pub async fn extend(&self, contestant: &str, seconds: i64) -> Result<v1::ExtendWindowResponse, Status> {
        let length = Some(prost_types::Duration { seconds, nanos: 0 });
        let request = v1::ExtendWindowRequest {
            contest_id: "c".into(),
            participant_id: contestant.into(),
            length,
            ..Default::default()
        };
        Ok(self.admin().extend_window(request).await?.into_inner())
    }

    pub async fn add_problem(
        &self,
        problem: v1::Problem,
        tests: Vec<v1::Test>,
    ) -> Result<v1::Problem, Status> {
        let request = v1::CreateProblemRequest { contest_id: "c".into(), problem: Some(problem), tests };
        Ok(self.admin().create_problem(request).await?.into_inner().problem.unwrap())
    }

    pub async fn update_problem(&self, problem: v1::Problem, paths: &[&str]) -> Result<v1::Problem, Status> {
        let request = v1::UpdateProblemRequest {
            contest_id: "c".into(),
            problem: Some(problem),
            update_mask: mask(paths),
            ..Default::default()
        };
        Ok(self.admin().update_problem(request).await?.into_inner().problem.unwrap())
    }

    pub async fn replace_tests(&self, problem: &str, tests: Vec<v1::Test>) {
        let request = v1::ReplaceTestsRequest {
            contest_id: "c".into(),
            problem_id: problem.into(),
            tests,
            groups: Vec::new(),
        };
        self.admin().replace_tests(request).await.unwrap();
    }

    pub async fn enrol(
        &self,
        ids: &[impl AsRef<str>],
        role: v1::Role,
    ) -> Result<HashMap<String, String>, Status> {
        let participants = ids.iter().map(|id| v1::Participant {
            id: id.as_ref().into(),
            role: role.into(),
            ..Default::default()
        });
        self.add_participants(participants.collect()).await
    }

    /// Gives their tokens, by their ids.
    pub async fn add_participants(
        &self,
        participants: Vec<v1::Participant>,
    ) -> Result<HashMap<String, String>, Status> {
        let request = v1::CreateParticipantsRequest { contest_id: "c".into(), participants };
        let credentials = self.admin().create_participants(request).await?.into_inner().credentials;
        Ok(credentials.into_iter().map(|issued| (issued.participant_id, issued.token)).collect())
    }

    pub async fn set_disqualified(&self, id: &str, disqualified: bool) {
        let participant =
            Some(v1::Participant { id: id.into(), disqualified: Some(disqualified), ..Default::default() });
        let request = v1::UpdateParticipantRequest { contest_id: "c".into(), participant, update_mask: None };
        self.admin().update_participant(request).await.unwrap();
    }

    pub async fn rejudge(&self, dry_run: bool) -> v1::RejudgeReport {
        self.rejudge_with(v1::RejudgeRequest { dry_run, ..Default::default() }).await.unwrap().report.unwrap()
    }

    /// Fills in the contest.
    pub async fn rejudge_with(&self, request: v1::RejudgeRequest) -> Result<v1::RejudgeResponse, Status> {
        Ok(self.admin().rejudge(v1::RejudgeRequest { contest_id: "c".into(), ..request }).await?.into_inner())
    }

    pub async fn rejudge_choosing(&self, unanswered: v1::Unanswered) -> v1::RejudgeReport {
        let request = v1::RejudgeRequest { unanswered: unanswered.into(), ..Default::default() };
        self.rejudge_with(request).await.unwrap().report.unwrap()
    }

    pub async fn verdicts(&self) -> Vec<v1::Verdict> {
        self.submissions().await.iter().map(v1::Submission::verdict).collect()
    }

    pub async fn withdraw(&self, problem: &str, undo: bool) {
        let request = v1::WithdrawProblemRequest { contest_id: "c".into(), problem_id: problem.into(), undo };
        self.admin().withdraw_problem(request).await.unwrap();
    }

    pub async fn extend_all(&self, seconds: i64) -> Result<v1::ExtendAllWindowsResponse, Status> {
        let length = Some(prost_types::Duration { seconds, nanos: 0 });
        let request = v1::ExtendAllWindowsRequest { contest_id: "c".into(), length, ..Default::default() };
        Ok(self.admin().extend_all_windows(request).await?.into_inner())
    }

    pub async fn move_bonus(&self) {
        let contest = Some(v1::Contest { id: "c".into(), ..Default::default() });
        let request = v1::UpdateContestRequest { contest, move_bonus: true, ..Default::default() };
        self.admin().update_contest(request).await.unwrap();
    }

    pub async fn overrule(&self, submission_id: i64, verdict: v1::Verdict) -> v1::RejudgeReport {
        let reason = "on appeal".into();
        let request = v1::OverrideVerdictRequest {
            contest_id: "c".into(),
            submission_id,
            verdict: verdict.into(),
            reason,
            dry_run: false,
        };
        self.admin().override_verdict(request).await.unwrap().into_inner().report.unwrap()
    }

    pub async fn tests(&self, problem: &str) -> Result<Vec<v1::Test>, Status> {
        let request =
            v1::ListTestsRequest { contest_id: "c".into(), problem_id: problem.into(), ..Default::default() };
        Ok(self.contest().list_tests(request).await?.into_inner().tests)
    }

    pub async fn submit(&self, request: v1::SubmitRequest) -> Result<v1::Submission, Status> {
        Ok(self.contest().submit(request).await?.into_inner().submission.unwrap())
    }

    pub async fn verdict(&self, problem: &str, answers: &[&str]) -> v1::Verdict {
        self.submit(submission(problem, answers)).await.unwrap().verdict()
    }

    pub async fn submit_batch(
        &self,
        requests: Vec<v1::SubmitRequest>,
    ) -> Vec<Result<v1::Submission, v1::Failure>> {
        let reply = self
            .contest()
            .batch_submit(v1::BatchSubmitRequest { contest_id: "c".into(), requests })
            .await
            .unwrap();
        let result = |result: v1::BatchSubmitResult| match result.outcome.unwrap() {
            v1::batch_submit_result::Outcome::Submission(submission) => Ok(submission),
            v1::batch_submit_result::Outcome::Failure(failure) => Err(failure),
        };
        reply.into_inner().results.into_iter().map(result).collect()
    }

    pub async fn submission(&self, submission_id: i64) -> Result<v1::Submission, Status> {
        let request = v1::GetSubmissionRequest { contest_id: "c".into(), submission_id };
        Ok(self.contest().get_submission(request).await?.into_inner().submission.unwrap())
    }

    /// Every page of the listing.
    pub async fn submissions_where(&self, filter: v1::ListSubmissionsRequest) -> Vec<v1::Submission> {
        let (mut request, mut all) =
            (v1::ListSubmissionsRequest { contest_id: "c".into(), ..filter }, Vec::new());
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < DEADLINE, "the listing has no last page");
            let page = self.contest().list_submissions(request.clone()).await.unwrap().into_inner();
            all.extend(page.submissions);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return all;
            }
        }
    }

    pub async fn submissions(&self) -> Vec<v1::Submission> {
        self.submissions_where(v1::ListSubmissionsRequest { page_size: 1000, ..Default::default() }).await
    }

    pub async fn page(
        &self,
        request: v1::GetLeaderboardRequest,
    ) -> Result<v1::GetLeaderboardResponse, Status> {
        Ok(self
            .contest()
            .get_leaderboard(v1::GetLeaderboardRequest { contest_id: "c".into(), ..request })
            .await?
            .into_inner())
    }

    pub async fn watch(&self) -> Result<tonic::Streaming<v1::WatchLeaderboardResponse>, Status> {
        let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
        Ok(self.contest().watch_leaderboard(request).await?.into_inner())
    }

    pub async fn board(&self) -> v1::GetLeaderboardResponse {
        self.page(v1::GetLeaderboardRequest { page_size: 1000, ..Default::default() }).await.unwrap()
    }

    pub async fn unfrozen_board(&self) -> v1::GetLeaderboardResponse {
        self.page(v1::GetLeaderboardRequest { page_size: 1000, unfrozen: true, ..Default::default() })
            .await
            .unwrap()
    }

    pub async fn row(&self, participant: &str) -> v1::LeaderboardRow {
        self.page(v1::GetLeaderboardRequest { participant_id: participant.into(), ..Default::default() })
            .await
            .unwrap()
            .rows
            .remove(0)
    }

    /// Each row as `RANK ID SOLVED PENALTY POINTS`.
    pub async fn standings(&self) -> Vec<String> {
        let describe = |row: &v1::LeaderboardRow| {
            format!(
                "{} {} {} {} {}",
                row.rank, row.participant_id, row.solved, row.penalty_minutes, row.points
            )
        };
        self.board().await.rows.iter().map(describe).collect()
    }
}
