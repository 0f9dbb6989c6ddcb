//! The CLICS event feed.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io::{self, Write},
};

use serde_json::{Value, json};

use super::{Clics, ClicsVersion, Results, clics_id};
use crate::contest::{
    ContestSettings, Moment, Participant, Problem, SubmissionView, Verdict, Window, Word, clock_text,
};

/// CLICS wants every submission to have a language, so the feed declares this one for answers.
const ANSWERS_LANGUAGE: &str = "sudoku";

/// In CLICS, a pending submission is one that has no judgement. CLICS has no void submissions, so those are left out.
fn judgement_type_id(verdict: Verdict) -> Option<&'static str> {
    Some(match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::Incomplete => "IO",
        Verdict::Malformed => "PE",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::RuntimeError => "RTE",
        Verdict::CompileError => "CE",
        Verdict::OutputLimit => "OLE",
        Verdict::JudgeError => "JE",
        Verdict::Pending | Verdict::Void => return None,
    })
}

pub(crate) struct ClicsProblem {
    pub id: String,
    pub title: String,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    pub tests: u32,
}

impl From<&Problem> for ClicsProblem {
    fn from(Problem { settings, tests, .. }: &Problem) -> Self {
        Self {
            id: settings.id.to_string(),
            title: settings.title.clone(),
            time_limit_ms: settings.limits.time_ms,
            memory_limit_mb: settings.limits.memory_mb,
            tests: tests.tests.len() as u32,
        }
    }
}

/// A submission with its current verdict.
pub(crate) struct ClicsRun {
    pub id: i64,
    pub team: String,
    pub problem: String,
    pub time: Moment,
    pub verdict: Verdict,
    /// Set for a program.
    pub language: Option<String>,
}

impl From<SubmissionView> for ClicsRun {
    fn from(submission: SubmissionView) -> Self {
        Self {
            id: submission.id.0,
            team: submission.participant.to_string(),
            problem: submission.problem.to_string(),
            time: submission.time,
            verdict: submission.verdict,
            language: submission.language.map(|language| language.to_string()),
        }
    }
}

/// Writes each event as it comes, one to a line.
pub(crate) struct ClicsFeed<'a, File> {
    clics: &'a Clics,
    file: File,
    /// The windows of the ranked teams.
    windows: HashMap<&'a str, Option<Window>>,
    declared_languages: HashSet<String>,
    unannounced_freeze: Option<Moment>,
    /// CLICS has one clock. So where each contestant has their own window, the runs are moved as if all had started
    /// with the contest. That changes their order, and they have to wait here until all are known.
    moved_runs: Vec<ClicsRun>,
    /// The runs that are pending, or have a judge error.
    unjudged_count: usize,
}

impl<'a, File: Write> ClicsFeed<'a, File> {
    /// The `contestants` are needed only if the contest has a duration.
    pub fn start<'b>(
        clics: &'a Clics,
        problems: &[ClicsProblem],
        contestants: impl Iterator<Item = &'b Participant>,
        mut file: File,
    ) -> io::Result<Self> {
        let mut windows: HashMap<_, _> = clics.rows.iter().map(|row| (&*row.participant, None)).collect();
        for contestant in contestants.filter(|_| clics.contest.duration.is_some()) {
            if let Some(window) = windows.get_mut(&*contestant.id) {
                *window = clics.contest.window_of(contestant);
            }
        }
        clics.events_until_start(problems).try_for_each(|event| writeln!(file, "{event}"))?;
        Ok(Self {
            clics,
            file,
            windows,
            declared_languages: HashSet::new(),
            unannounced_freeze: clics.freeze(),
            moved_runs: Vec::new(),
            unjudged_count: 0,
        })
    }

    /// Takes the submissions that are not practice, in the order in which they count.
    pub fn add(&mut self, run: ClicsRun) -> io::Result<()> {
        match self.windows.get(&*run.team) {
            Some(None) => self.write_run(&run)?,
            Some(&Some(window)) => self
                .moved_runs
                .push(ClicsRun { time: self.clics.contest.contest_time(window, run.time), ..run }),
            None => {}
        }
        Ok(())
    }

    /// Returns the number of runs that have no verdict. If there are any, the contest is not finalized.
    pub fn finish(mut self) -> io::Result<usize> {
        let mut runs = std::mem::take(&mut self.moved_runs);
        runs.sort_unstable_by_key(|run| (run.time, run.id));
        runs.iter().try_for_each(|run| self.write_run(run))?;
        let results = if self.unjudged_count == 0 { Results::Complete } else { Results::Incomplete };
        self.write(&event("state", self.clics.state(self.clics.now, results)))?;
        self.file.flush()?;
        Ok(self.unjudged_count)
    }

    fn write_run(&mut self, run: &ClicsRun) -> io::Result<()> {
        if let Some(time) = self.unannounced_freeze.take_if(|freeze| *freeze <= run.time) {
            self.write(&event("state", self.clics.state(time, Results::Incomplete)))?;
        }
        if let Some(name) = &run.language
            && self.declared_languages.insert(name.clone())
        {
            let language =
                json!({"id": clics_id(name), "name": name, "entry_point_required": false, "extensions": []});
            self.write(&event("languages", language))?;
        }
        self.unjudged_count += usize::from(matches!(run.verdict, Verdict::Pending | Verdict::JudgeError));
        self.write(&self.clics.submission_event(run))?;
        self.clics.judgement_event(run).map_or(Ok(()), |judgement| self.write(&judgement))
    }

    fn write(&mut self, event: &Value) -> io::Result<()> {
        serde_json::to_writer(&mut self.file, event)?;
        writeln!(self.file)
    }
}

impl Clics {
    fn events_until_start(&self, problems: &[ClicsProblem]) -> impl Iterator<Item = Value> {
        let mut events = vec![self.contest_event()];
        events.extend(Verdict::all().filter_map(judgement_type_event));
        let language = json!({"id": ANSWERS_LANGUAGE, "name": "Sudoku", "entry_point_required": false, "extensions": ["txt"]});
        events.push(event("languages", language));
        events.extend(
            problems.iter().enumerate().map(|(ordinal, problem)| self.problem_event(problem, ordinal)),
        );
        let names_by_id: BTreeMap<&str, _> =
            self.rows.iter().map(|row| (&*row.participant, &row.display_name)).collect();
        let teams = names_by_id
            .into_iter()
            .map(|(id, name)| event("teams", json!({"id": clics_id(id), "label": id, "name": name})));
        let start = event("state", self.state(self.contest.start.min(self.now), Results::Incomplete));
        events.into_iter().chain(teams).chain([start])
    }

    fn contest_event(&self) -> Value {
        let ContestSettings { ref id, ref title, start, end, penalty_minutes, .. } = self.contest;
        let mut contest = json!({
            "id": clics_id(id),
            "name": title,
            "formal_name": title,
            "start_time": self.absolute_time(start),
            "duration": self.contest_time(end),
            "scoreboard_type": "pass-fail",
            "penalty_time": self.minutes(penalty_minutes.into()),
        });
        if let Some(freeze) = self.freeze() {
            let frozen_millis = end.millis_since(start) - freeze.millis_since(start);
            contest["scoreboard_freeze_duration"] = clock_text(frozen_millis).into();
        }
        event("contest", contest)
    }

    fn problem_event(&self, problem: &ClicsProblem, ordinal: usize) -> Value {
        let mut data = json!({
            "id": clics_id(&problem.id),
            "label": problem.id,
            "name": problem.title,
            "ordinal": ordinal,
            "test_data_count": problem.tests,
            "time_limit": f64::from(problem.time_limit_ms) / 1e3,
        });
        if self.version == ClicsVersion::January2026 {
            data["memory_limit"] = problem.memory_limit_mb.into();
        }
        event("problems", data)
    }

    fn submission_event(&self, run: &ClicsRun) -> Value {
        let mut archive = json!({"filename": "answers.zip", "mime": "application/zip"});
        // The schema of 2023-06 requires an address, so this is where a CLICS server would have the file.
        if self.version == ClicsVersion::June2023 {
            archive["href"] =
                format!("contests/{}/submissions/{}/files", clics_id(&self.contest.id), run.id).into();
        }
        let submission = json!({
            "id": run.id.to_string(),
            "language_id": clics_id(run.language.as_deref().unwrap_or(ANSWERS_LANGUAGE)),
            "problem_id": clics_id(&run.problem),
            "team_id": clics_id(&run.team),
            "time": self.absolute_time(run.time),
            "contest_time": self.contest_time(run.time),
            "files": [archive],
        });
        event("submissions", submission)
    }

    fn judgement_event(&self, run: &ClicsRun) -> Option<Value> {
        let id = run.id.to_string();
        let time = self.absolute_time(run.time);
        let contest_time = self.contest_time(run.time);
        let judgement = json!({
            "id": id,
            "submission_id": id,
            "judgement_type_id": judgement_type_id(run.verdict)?,
            "start_time": time,
            "start_contest_time": contest_time,
            "end_time": time,
            "end_contest_time": contest_time,
        });
        Some(event("judgements", judgement))
    }
}

fn judgement_type_event(verdict: Verdict) -> Option<Value> {
    let id = judgement_type_id(verdict)?;
    let solved = verdict == Verdict::Accepted;
    let penalty = verdict.is_a_try() && !solved;
    let judgement_type = json!({"id": id, "name": verdict.to_string(), "penalty": penalty, "solved": solved});
    Some(event("judgement-types", judgement_type))
}

/// There is only one contest and one state, so their events have no id.
fn event(kind: &str, data: Value) -> Value {
    let id = if kind == "contest" { &Value::Null } else { &data["id"] };
    json!({"type": kind, "id": id, "data": data})
}
