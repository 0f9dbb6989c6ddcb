//! The scoreboard and the event feed of the CLICS Contest API, version 2026-01.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::contest::{CellView, ContestSettings, Moment, RowView, Verdict, clock_text};

const LANGUAGE: &str = "sudoku";
const JUDGEMENT_TYPES: [(Verdict, &str); 8] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::Incomplete, "IO"),
    (Verdict::Malformed, "PE"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::RuntimeError, "RTE"),
    (Verdict::CompileError, "CE"),
];

/// An ICPC-scored contest as of `now`.
pub(crate) struct Clics {
    pub contest: ContestSettings,
    pub now: Moment,
    pub rows: Vec<RowView>,
}

pub(crate) struct ClicsProblem {
    pub id: String,
    pub title: String,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    pub tests: u32,
}

pub(crate) struct ClicsRun {
    pub id: i64,
    pub team: String,
    pub problem: String,
    pub time: Moment,
    pub verdict: Verdict,
}

/// CLICS allows 36 characters, no `@` and no final dot. Other ids keep their start and gain a hash.
fn identifier(id: &str) -> String {
    if id.len() <= 36 && !id.contains('@') && !id.ends_with('.') {
        return id.to_owned();
    }
    let hash: String = Sha256::digest(id).iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    format!("_{:.22}-{hash}", id.replace('@', "_"))
}

fn absolute(time: Moment) -> String {
    format!("{:.3}", time.whole_millisecond().timestamp())
}

fn minutes(count: u64) -> String {
    clock_text(count.saturating_mul(60_000).try_into().unwrap_or(i64::MAX))
}

fn event(kind: &str, data: Value) -> Value {
    json!({"type": kind, "id": if kind == "contest" { &Value::Null } else { &data["id"] }, "data": data})
}

impl Clics {
    /// `time`, moved by under a millisecond so that it lies whole milliseconds after the start.
    fn times(&self, time: Moment) -> (String, String) {
        let millis = time.millis_since(self.contest.start);
        (absolute(Moment(self.contest.start.0 + 1_000 * millis)), clock_text(millis))
    }

    /// The standard wants it strictly between the start and the end. One at the end hides nothing.
    fn freeze(&self) -> Option<Moment> {
        let ContestSettings { start, end, freeze, .. } = self.contest;
        freeze.map(|freeze| freeze.max(Moment(start.0 + 1_000))).filter(|&freeze| freeze < end)
    }

    fn state(&self, as_of: Moment, is_final: bool) -> Value {
        let (&ContestSettings { start, end, unfrozen, .. }, freeze) = (&self.contest, self.freeze());
        let passed = |time: Moment| (time <= as_of).then(|| self.times(time).0);
        // The standard wants these in strict order after the end.
        let after_end = |is: bool, step: i64| {
            (is && is_final && end <= as_of).then(|| self.times(Moment(as_of.0 + 1_000 * step)).0)
        };
        json!({
            "started": passed(start),
            "frozen": freeze.and_then(passed),
            "ended": passed(end),
            "thawed": after_end(freeze.is_some() && unfrozen, 1),
            "finalized": after_end(true, 1),
            "end_of_updates": after_end(freeze.is_none() || unfrozen, 2),
        })
    }

    pub fn scoreboard(&self, problems: &[String]) -> Value {
        let cell = |(cell, id): (&CellView, &String)| {
            let mut cell_json = json!({"problem_id": identifier(id), "num_judged": cell.tries, "num_pending": cell.pending, "solved": cell.solve_minute.is_some()});
            cell.solve_minute
                .into_iter()
                .for_each(|minute| cell_json["time"] = minutes(minute.into()).into());
            cell_json
        };
        let row = |row: &RowView| {
            let last = row
                .cells
                .iter()
                .filter_map(|cell| cell.solve_minute)
                .max()
                .map(|minute| minutes(minute.into()));
            json!({
                "rank": row.rank,
                "team_id": identifier(&row.participant),
                "score": {"num_solved": row.solved, "total_time": minutes(row.penalty_minutes), "time": last},
                "problems": row.cells.iter().zip(problems).map(cell).collect::<Vec<_>>(),
            })
        };
        let ((time, contest_time), is_final) =
            (self.times(self.now), self.rows.iter().flat_map(|row| &row.cells).all(|cell| cell.pending == 0));
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_cached_key(|row| (row.rank, row.display_name.to_lowercase()));
        let rows: Vec<_> = rows.into_iter().map(row).collect();
        json!({"time": time, "contest_time": contest_time, "state": self.state(self.now, is_final), "rows": rows})
    }

    /// The events, from `runs` that are no practice, in the order that they count in. Those of runs are
    /// made as they are asked for, since all at once they would take kilobytes a run.
    pub fn feed<'a>(
        &'a self,
        problems: &[ClicsProblem],
        runs: &'a [ClicsRun],
    ) -> impl Iterator<Item = Value> + use<'a> {
        let teams: HashSet<&str> = self.rows.iter().map(|row| &*row.participant).collect();
        let mut freeze = self.freeze();
        let events_of = move |run: &ClicsRun| {
            let frozen = freeze.take_if(|freeze| *freeze <= run.time);
            frozen.map(|time| event("state", self.state(time, false))).into_iter().chain(self.judged(run))
        };
        let ranked = runs.iter().filter(move |run| teams.contains(&*run.team));
        let last = event("state", self.state(self.now, true));
        self.opening(problems).into_iter().chain(ranked.flat_map(events_of)).chain([last])
    }

    /// The events up to the start.
    fn opening(&self, problems: &[ClicsProblem]) -> Vec<Value> {
        let ContestSettings { ref id, ref title, start, end, penalty_minutes, .. } = self.contest;
        let mut contest = json!({
            "id": identifier(id), "name": title, "formal_name": title, "start_time": absolute(start), "duration": self.times(end).1,
            "scoreboard_type": "pass-fail", "penalty_time": minutes(penalty_minutes.into()),
        });
        self.freeze().into_iter().for_each(|freeze| {
            contest["scoreboard_freeze_duration"] =
                clock_text(end.millis_since(start) - freeze.millis_since(start)).into()
        });
        let mut events = vec![event("contest", contest)];
        events.extend(JUDGEMENT_TYPES.map(|(verdict, id)| {
            let solved = verdict == Verdict::Accepted;
            event("judgement-types", json!({"id": id, "name": verdict.to_string(), "penalty": verdict.is_a_try() && !solved, "solved": solved}))
        }));
        events.push(event(
            "languages",
            json!({"id": LANGUAGE, "name": "Sudoku", "entry_point_required": false, "extensions": ["txt"]}),
        ));
        events.extend(problems.iter().enumerate().map(|(ordinal, problem)| {
            let data = json!({
                "id": identifier(&problem.id), "label": problem.id, "name": problem.title, "ordinal": ordinal, "test_data_count": problem.tests,
                "time_limit": f64::from(problem.time_limit_ms) / 1e3, "memory_limit": problem.memory_limit_mb,
            });
            event("problems", data)
        }));
        let teams: BTreeMap<&str, _> =
            self.rows.iter().map(|row| (&*row.participant, &row.display_name)).collect();
        events.extend(
            teams
                .iter()
                .map(|(id, name)| event("teams", json!({"id": identifier(id), "label": id, "name": name}))),
        );
        events.push(event("state", self.state(start.min(self.now), false)));
        events
    }

    fn judged(&self, run: &ClicsRun) -> [Value; 2] {
        let (id, (time, contest_time)) = (run.id.to_string(), self.times(run.time));
        let verdict = JUDGEMENT_TYPES.iter().find(|(verdict, _)| *verdict == run.verdict).map(|(_, id)| id);
        let submission = json!({
            "id": id, "language_id": LANGUAGE, "problem_id": identifier(&run.problem), "team_id": identifier(&run.team),
            "time": time, "contest_time": contest_time, "files": [{"filename": "answers.zip", "mime": "application/zip"}],
        });
        let judgement = json!({
            "id": id, "submission_id": id, "judgement_type_id": verdict,
            "start_time": time, "start_contest_time": contest_time, "end_time": time, "end_contest_time": contest_time,
        });
        [event("submissions", submission), event("judgements", judgement)]
    }
}
