//! A program is never blamed for a busy machine.

use std::{
    process::{Child, Command},
    time::Duration,
};

use procfs::process::Process;
use rustix::process::{Pid, Signal, kill_process};
use v1::Verdict;

use super::{Runner, User, fresh_process_name, limits::SCRIPTED_COMPILER, processes_named, until};
use crate::support::{programs::*, *};

/// Processes that spin on one core until this is dropped, for 30 s at most.
struct Load(Vec<Child>);

impl Load {
    fn on(core: &str) -> Self {
        // Linux may share a core out by session, so each process gets its own.
        let words = ["taskset", "-c", core, "bash", "-c", "while ((SECONDS < 30)); do :; done"];
        Self((0..10).map(|_| Command::new("setsid").args(words).spawn().unwrap()).collect())
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        for process in &mut self.0 {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Python"]
async fn waiting_for_a_core_is_not_held_against_a_program_or_a_compiler_but_sleeping_is() {
    let judge = Judge::playing(contest()).await;
    let problem = v1::Problem { time_limit_ms: Some(1_500), ..squares("P") };
    judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();
    let runner = Runner::joined(User::Own, &judge, "--only c,python --jobs 3", SCRIPTED_COMPILER);
    let core = Process::myself().unwrap().status().unwrap().cpus_allowed_list.unwrap()[0].0.to_string();
    let runner_id = runner.process.child.id().to_string();
    assert!(Command::new("taskset").args(["-apc", &core, &runner_id]).output().unwrap().status.success());

    // This outlasts the 4 s that may be slept. It ends by the clock, so more load only lowers its CPU time.
    let spin = "import time\nend = time.monotonic() + 5\nwhile time.monotonic() < end: pass\n";
    let _load = Load::on(&core);
    let (ann, bob, cy) = (judge.by("ann"), judge.by("bob"), judge.by("cy"));
    let judged = tokio::join!(
        ann.judged(program("P", "python", format!("{spin}print(int(input()) ** 2)"))),
        bob.judged(program("P", "c", spin)),
        cy.judged(program("P", "python", "import time; time.sleep(90)")),
    );
    assert_eq!(
        [judged.0.verdict(), judged.1.verdict(), judged.2.verdict()],
        [Verdict::Accepted, Verdict::Accepted, Verdict::TimeLimit],
        "{judged:#?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Python"]
async fn a_run_that_is_held_up_for_too_long_is_the_runners_fault_and_is_made_again() {
    let judge = Judge::playing(contest()).await;
    let problem = v1::Problem { time_limit_ms: Some(300), ..squares("P") };
    judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();
    let _runner = Runner::joined(User::Own, &judge, "--only python", "");
    let name = fresh_process_name();
    let source = format!("import ctypes, time\nctypes.CDLL(None).prctl(15, b'{name}')\ntime.sleep(90)");
    let id = judge.by("ann").submit(program("P", "python", source)).await.unwrap().id;
    until("the program to start", || !processes_named(&name).is_empty()).await;

    // A stopped helper stands in for a machine with no time to spare. The run may last 16 s.
    let helper = Process::new(processes_named(&name)[0]).unwrap().stat().unwrap().ppid;
    let helper = Pid::from_raw(helper).unwrap();
    kill_process(helper, Signal::STOP).unwrap();
    tokio::time::sleep(Duration::from_secs(17)).await;
    kill_process(helper, Signal::CONT).unwrap();

    assert_eq!(judge.by("ann").wait_for_verdict(id).await.verdict(), Verdict::TimeLimit);
    let runner = judge.admin.queue().await.runners.remove(0);
    assert!(runner.fault_count == 1 && runner.last_fault.contains("too busy"), "{runner:#?}");
}
