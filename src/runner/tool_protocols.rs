//! How a checker or an interactor is called, and what its ending means, under testlib's protocol and under Kattis's.

use super::sandbox::{Finished, RunFiles};
use crate::contest::{JuryTool, Mismatch, OutputCheck, RunEnding, TestScore, ToolProtocol};

const INPUT: &str = "input";
const OUTPUT: &str = "output";
const ANSWER: &str = "answer";
/// A run's working folder. Kattis's protocol wants the slash.
const FEEDBACK_FOLDER: &str = "./";
const KATTIS_FEEDBACK: [&str; 4] =
    ["judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt"];

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// A wrong answer, a presentation error, extra output, and an unexpected end.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_GIVES_POINTS: i32 = 7;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Role {
    Checker,
    Interactor,
}

/// The jury's program has failed, so the test has no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct ToolFailure(pub String);

pub(super) fn arguments(tool: &JuryTool) -> Vec<String> {
    let files = match tool.protocol {
        ToolProtocol::Testlib => [INPUT, OUTPUT, ANSWER],
        ToolProtocol::Kattis => [INPUT, ANSWER, FEEDBACK_FOLDER],
    };
    files.map(String::from).into_iter().chain(tool.arguments.iter().cloned()).collect()
}

/// A checker's standard input is the program's output. The other inputs are the test's input and answer.
pub(super) fn files(tool: &JuryTool, role: Role) -> RunFiles {
    let is_kattis = tool.protocol == ToolProtocol::Kattis;
    RunFiles {
        input_name: (role == Role::Checker).then(|| OUTPUT.to_owned()),
        other_inputs: vec![INPUT.to_owned(), ANSWER.to_owned()],
        output_name: (role == Role::Interactor).then(|| OUTPUT.to_owned()),
        notes: if is_kattis { KATTIS_FEEDBACK.map(String::from).into() } else { Vec::new() },
    }
}

pub(super) fn read_check(tool: &JuryTool, role: Role, run: &Finished) -> Result<OutputCheck, ToolFailure> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    let [for_jury, for_team, points, share] =
        [0, 1, 2, 3].map(|index| text(run.notes.get(index).map_or(&[], Vec::as_slice)));
    let said = [for_jury, for_team, text(&run.error_output)].into_iter().filter(|text| !text.is_empty());
    let said = said.collect::<Vec<_>>().join("\n");
    let failure = |cause: &str| ToolFailure(format!("the {role} {cause}\n{said}").trim_end().to_owned());
    let number = |text: &str| {
        let number = text.split_whitespace().next().and_then(|word| word.parse().ok());
        number.ok_or_else(|| failure("gave a score that is no number"))
    };
    let RunEnding::Exited { status } = run.ending else {
        return Err(failure(&format!("ended with {:?}", run.ending)));
    };
    let score = match tool.protocol {
        ToolProtocol::Kattis => match status {
            KATTIS_ACCEPTS if !points.is_empty() => Some(TestScore::Points(number(&points)?)),
            KATTIS_ACCEPTS if !share.is_empty() => Some(TestScore::Share(number(&share)?)),
            KATTIS_ACCEPTS => Some(TestScore::FULL),
            KATTIS_REJECTS => None,
            _ => return Err(failure(&format!("exited with {status}, and not with 42 or 43"))),
        },
        // The status of `_pc(n)` is n, which could pass for any other outcome.
        ToolProtocol::Testlib if said.starts_with("partially correct") => {
            return Err(failure("ended with `_pc`, which states no points; use `quitp`"));
        }
        // Python and Java exit with 1 when they crash, as a checker does on a wrong answer.
        ToolProtocol::Testlib if status == 1 && has_crashed(&said) => return Err(failure("crashed")),
        ToolProtocol::Testlib => match status {
            0 => Some(TestScore::FULL),
            TESTLIB_GIVES_POINTS => Some(TestScore::Points(number(said.trim_start_matches("points"))?)),
            _ if TESTLIB_REJECTS.contains(&status) => None,
            _ => return Err(failure(&format!("failed with exit status {status}"))),
        },
    };
    let message = match role {
        Role::Checker => "the checker rejects the output",
        Role::Interactor => "the interactor rejects what the program said",
    };
    let outcome = score.ok_or_else(|| Mismatch { message: message.to_owned(), difference: None });
    Ok(OutputCheck { outcome, checker_message: said })
}

/// Only the start of a line counts, since a checker's own message may quote the program's output.
fn has_crashed(said: &str) -> bool {
    let starts = ["Traceback (most recent call last)", "Exception in thread"];
    said.lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
}
