//! Short ways to submit programs, and to play a runner without running anything.

use tonic::Status;

use super::{Api, Judge, contest, in_time, problem, v1};

pub const LANGUAGES: [&str; 6] = ["c", "cpp", "java", "javascript", "python", "rust"];

/// A text problem that asks for the square of a number.
pub fn squares(id: &str) -> v1::Problem {
    v1::Problem { languages: LANGUAGES.map(String::from).to_vec(), ..problem(id, v1::ProblemKind::Text) }
}

pub fn square_test(number: u64, visibility: v1::TestVisibility) -> v1::Test {
    let (input, answer) = (format!("{number}\n"), format!("{}\n", number * number));
    v1::Test { input, answer, visibility: visibility.into(), ..Default::default() }
}

/// The sample 3, and these hidden numbers as tests 2, 3 and so on.
pub fn square_tests(hidden: &[u64]) -> Vec<v1::Test> {
    let hidden = hidden.iter().map(|&number| square_test(number, v1::TestVisibility::Hidden));
    [square_test(3, v1::TestVisibility::Sample)].into_iter().chain(hidden).collect()
}

pub fn program(problem: &str, language: &str, source: impl Into<Vec<u8>>) -> v1::SubmitRequest {
    let program = Some(v1::Program { language: language.into(), source: source.into() });
    v1::SubmitRequest { contest_id: "c".into(), problem_id: problem.into(), program, ..Default::default() }
}

impl Judge {
    /// With the contestants ann, bob and cy, and the problem P of `squares` on 7 and 8.
    pub async fn taking_programs() -> Self {
        Self::taking_programs_in(contest()).await
    }

    pub async fn taking_programs_in(contest: v1::Contest) -> Self {
        let judge = Self::playing(contest).await;
        judge.admin.add_problem(squares("P"), square_tests(&[7, 8])).await.unwrap();
        judge
    }

    /// Submits a C program to P, and gives its id.
    pub async fn hand_in(&self, participant: &str, source: &str) -> i64 {
        let submission = self.by(participant).submit(program("P", "c", source)).await.unwrap();
        assert_eq!(submission.verdict(), v1::Verdict::Pending);
        submission.id
    }
}

impl Api {
    pub async fn wait_for_verdict(&self, submission_id: i64) -> v1::Submission {
        let request = v1::WaitForVerdictRequest { contest_id: "c".into(), submission_id };
        let wait = async {
            loop {
                let reply = self.contest().wait_for_verdict(request.clone()).await.unwrap();
                let submission = reply.into_inner().submission.unwrap();
                if submission.verdict() != v1::Verdict::Pending {
                    return submission;
                }
            }
        };
        in_time("a verdict", wait).await
    }

    pub async fn judged(&self, request: v1::SubmitRequest) -> v1::Submission {
        self.wait_for_verdict(self.submit(request).await.unwrap().id).await
    }

    pub async fn try_program(&self, request: v1::SubmitRequest) -> Result<v1::TryProgramResponse, Status> {
        let v1::SubmitRequest { contest_id, problem_id, program, .. } = request;
        Ok(self
            .contest()
            .try_program(v1::TryProgramRequest { contest_id, problem_id, program, ..Default::default() })
            .await?
            .into_inner())
    }

    pub async fn queue(&self) -> v1::GetQueueResponse {
        self.runner().get_queue(v1::GetQueueRequest { contest_id: "c".into() }).await.unwrap().into_inner()
    }

    pub fn as_runner(&self, name: &str) -> PretendRunner {
        let description =
            v1::Runner { name: name.into(), languages: vec!["c".into()], job_slots: 1, ..Default::default() };
        PretendRunner { api: self.clone(), description }
    }
}

/// A runner that takes a program's source for a word that says how the program behaves.
#[derive(Clone)]
pub struct PretendRunner {
    api: Api,
    pub description: v1::Runner,
}

impl PretendRunner {
    pub async fn claim(&self) -> v1::Job {
        let request = v1::ClaimJobRequest { runner: Some(self.description.clone()) };
        self.api.runner().claim_job(request).await.unwrap().into_inner().job.expect("no job came")
    }

    /// Gives the leases that are lost.
    pub async fn renew(&self, leases: &[u64]) -> Vec<u64> {
        let request =
            v1::RenewLeasesRequest { runner: Some(self.description.clone()), leases: leases.to_vec() };
        self.api.runner().renew_leases(request).await.unwrap().into_inner().lost_leases
    }

    pub async fn report(
        &self,
        job: &v1::Job,
        report: v1::report_job_request::Report,
    ) -> Result<Vec<v1::JobTest>, Status> {
        let request = v1::ReportJobRequest { lease: job.lease, report: Some(report) };
        Ok(self.api.runner().report_job(request).await?.into_inner().tests)
    }

    /// Reports one run at a time, and gives the numbers of the tests that it was asked to run.
    pub async fn finish(&self, job: &v1::Job) -> Result<Vec<u32>, Status> {
        let mut tests = job.tests.clone();
        let mut run_on = Vec::new();
        while let Some(test) = tests.first() {
            run_on.push(test.number);
            let runs = vec![pretend_run(&source_of(job), test)];
            tests = self.report(job, v1::report_job_request::Report::Runs(v1::TestRuns { runs })).await?;
        }
        Ok(run_on)
    }

    pub async fn judge_next(&self) -> Vec<u32> {
        self.finish(&self.claim().await).await.unwrap()
    }
}

pub fn source_of(job: &v1::Job) -> String {
    String::from_utf8(job.program.clone().unwrap().source).unwrap().trim_end().to_owned()
}

/// `right` prints the square, `echo` and `crash` print their input, and `fails N` is wrong only on N.
fn pretend_run(behaviour: &str, test: &v1::JobTest) -> v1::TestRun {
    let number: u64 = str::from_utf8(&test.input).unwrap().trim().parse().unwrap();
    let behaviour = behaviour.trim();
    let is_right = behaviour.starts_with("right")
        || behaviour.strip_prefix("fails ").is_some_and(|on| on != number.to_string());
    v1::TestRun {
        test: test.number,
        ending: v1::RunEnding::Exited.into(),
        code: if behaviour == "crash" { number as i32 } else { 0 },
        usage: Some(v1::Usage { time_ms: 123, memory_bytes: 5_000_000 + number }),
        output: if is_right { number * number } else { number }.to_string().into(),
        error_output: format!("read {number}").into(),
        ..Default::default()
    }
}
