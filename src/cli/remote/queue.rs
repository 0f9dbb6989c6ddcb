//! The `queue` command: shows the programs that wait to be judged, the rejudges, and the runners.

use anyhow::Result;

use crate::{
    cli::terminal::output::{Style, escape_controls, table},
    client::Client,
    wire::v1,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::GetQueueRequest { contest_id: args.contest }).await?;
    style.print(reply, |queue| describe(&queue))
}

fn describe(queue: &v1::GetQueueResponse) -> String {
    let mut paragraphs = vec![format!(
        "Waiting: {}. Running: {}. Left to rejudge: {}. Judge errors: {}.",
        queue.waiting_count, queue.running_count, queue.rejudge_count, queue.judge_error_count
    )];
    if !queue.rejudges.is_empty() {
        let headings = ["problem", "judged on earlier tests", "programs run again"];
        paragraphs.push(table(headings, queue.rejudges.iter().map(rejudge_row)));
    }
    if !queue.runners.is_empty() {
        let headings = ["runner", "state", "jobs", "finished", "faults", "languages"];
        paragraphs.push(table(headings, queue.runners.iter().map(runner_row)));
    }
    for state in queue.runners.iter().filter(|state| !state.last_fault.is_empty()) {
        let name = state.runner.clone().unwrap_or_default().name;
        paragraphs.push(escape_controls(&format!("The last fault of {name}: {}", state.last_fault)));
    }
    if !queue.languages_without_runner.is_empty() {
        let languages = queue.languages_without_runner.join(", ");
        paragraphs.push(format!(
            "No runner takes {languages}. Start `sudoku-judge runner` where they are installed."
        ));
    }
    if queue.judge_error_count > 0 {
        paragraphs.push("Once their cause is mended, `rejudge` runs the judge errors again.".to_owned());
    }
    paragraphs.join("\n\n")
}

fn rejudge_row(state: &v1::RejudgeState) -> [String; 3] {
    let progress = match state.program_count {
        0 => String::new(),
        count => format!("{} of {count}", state.finished_count),
    };
    [state.problem_id.clone(), state.outdated_count.to_string(), progress]
}

fn runner_row(state: &v1::RunnerState) -> [String; 6] {
    let runner = state.runner.clone().unwrap_or_default();
    [
        runner.name,
        if state.connected {
            "connected".to_owned()
        } else {
            format!("silent for {} s", state.silent_seconds)
        },
        format!("{} of {}", state.running_count, runner.job_slots),
        state.finished_count.to_string(),
        state.fault_count.to_string(),
        runner.languages.join(" "),
    ]
}
