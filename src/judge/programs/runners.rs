//! The runners that have called in, for the jury to look at.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use crate::{
    contest::{Invalid, LanguageId, Problem, RunnerName, parse_languages},
    judge::{CallerKey, access::Scope},
    limits::{
        LEASE_TIME, MAX_EXTENSIONS_PER_LANGUAGE, MAX_ID_BYTES, MAX_JOB_SLOTS_PER_RUNNER, MAX_KNOWN_RUNNERS,
        MAX_NOTE_CHARS, TIME_TO_FORGET_A_RUNNER,
    },
};

/// Identifies a runner. The name is needed because several machines may share a token.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::judge) struct RunnerKey {
    pub caller: CallerKey,
    pub name: RunnerName,
}

/// What a runner says of itself.
#[derive(Debug, Clone)]
pub(crate) struct RunnerInfo {
    pub name: RunnerName,
    pub languages: Vec<LanguageId>,
    pub job_slots: u32,
    pub checks_outputs: bool,
    pub extensions: BTreeMap<LanguageId, Vec<String>>,
}

impl RunnerInfo {
    pub fn new(name: &str, languages: &[String], job_slots: u32) -> Result<Self, Invalid> {
        if job_slots > MAX_JOB_SLOTS_PER_RUNNER {
            return Err(Invalid::past_limit("job_slots", MAX_JOB_SLOTS_PER_RUNNER));
        }
        Ok(Self {
            name: RunnerName::parse("name", name)?,
            languages: parse_languages("languages", languages)?,
            job_slots,
            checks_outputs: false,
            extensions: BTreeMap::new(),
        })
    }

    pub fn add_extensions(&mut self, language: &str, extensions: Vec<String>) -> Result<(), Invalid> {
        let language = self.languages.iter().find(|known| ***known == *language);
        let language =
            language.ok_or_else(|| Invalid::new("extensions", "names a language that the runner lacks"))?;
        if extensions.len() > MAX_EXTENSIONS_PER_LANGUAGE {
            return Err(Invalid::past_limit("extensions", MAX_EXTENSIONS_PER_LANGUAGE));
        }
        // An extension becomes the end of a file's name.
        let is_plain = |letter: char| letter.is_alphanumeric() || "+-_#".contains(letter);
        let usable =
            extensions.into_iter().filter(|one| one.len() <= MAX_ID_BYTES && one.chars().all(is_plain));
        self.extensions.insert(language.clone(), usable.collect());
        Ok(())
    }

    /// Whether the runner can judge a program in `language` on `problem`.
    pub(in crate::judge) fn can_judge(&self, problem: &Problem, language: &str) -> bool {
        let judging = &problem.settings.judging;
        let has = |language: &str| self.languages.iter().any(|own| **own == *language);
        let is_plain = !problem.is_checked_by_runners() && !judging.has_named_files();
        has(language) && (is_plain || self.checks_outputs) && judging.tools().all(|tool| has(&tool.language))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct RunnerState {
    pub info: RunnerInfo,
    pub silence: Duration,
    pub running_count: u32,
    pub finished_count: u64,
    pub fault_count: u64,
    pub last_fault: String,
}

impl RunnerState {
    pub fn is_connected(&self) -> bool {
        self.silence < LEASE_TIME
    }
}

struct KnownRunner {
    info: RunnerInfo,
    scope: Scope,
    /// When the runner last called, in steady time.
    last_call_micros: i64,
    finished_count: u64,
    fault_count: u64,
    last_fault: String,
}

impl KnownRunner {
    fn silence(&self, now_micros: i64) -> Duration {
        Duration::from_micros((now_micros - self.last_call_micros).try_into().unwrap_or(0))
    }
}

#[derive(Default)]
pub(in crate::judge) struct Runners(HashMap<RunnerKey, KnownRunner>);

impl Runners {
    pub fn note_call(&mut self, key: &RunnerKey, info: RunnerInfo, scope: Scope, now_micros: i64) {
        if let Some(known) = self.0.get_mut(key) {
            known.info = info;
            known.last_call_micros = now_micros;
            return;
        }
        if self.0.len() == MAX_KNOWN_RUNNERS
            && let Some(oldest) =
                self.0.iter().min_by_key(|(_, known)| known.last_call_micros).map(|(key, _)| key.clone())
        {
            self.0.remove(&oldest);
        }
        tracing::info!(name = %info.name, languages = info.languages.join(","), "a runner has joined");
        let known = KnownRunner {
            info,
            scope,
            last_call_micros: now_micros,
            finished_count: 0,
            fault_count: 0,
            last_fault: String::new(),
        };
        self.0.insert(key.clone(), known);
    }

    pub fn note_finished_job(&mut self, key: &RunnerKey) {
        if let Some(known) = self.0.get_mut(key) {
            known.finished_count += 1;
        }
    }

    pub fn note_fault(&mut self, key: &RunnerKey, fault: &str) {
        if let Some(known) = self.0.get_mut(key) {
            known.fault_count += 1;
            known.last_fault = fault.chars().take(MAX_NOTE_CHARS).collect();
            tracing::warn!(runner = %key.name, fault = known.last_fault, "a runner could not run a program");
        }
    }

    pub fn extensions(&self, contest: &str) -> BTreeMap<LanguageId, Vec<String>> {
        let serving = self.0.values().filter(|known| known.scope.covers(contest));
        serving.flat_map(|known| known.info.extensions.clone()).collect()
    }

    pub fn has_one_for(
        &self,
        contest: &str,
        problem: &Problem,
        language: &LanguageId,
        now_micros: i64,
    ) -> bool {
        self.has_one_besides(&[], contest, problem, language, now_micros)
    }

    pub fn has_one_besides(
        &self,
        unwanted: &[RunnerKey],
        contest: &str,
        problem: &Problem,
        language: &LanguageId,
        now_micros: i64,
    ) -> bool {
        self.0.iter().any(|(key, known)| {
            !unwanted.contains(key)
                && known.scope.covers(contest)
                && known.info.can_judge(problem, language)
                && known.silence(now_micros) < LEASE_TIME
        })
    }

    /// Returns the runners in the order of their names. `running_counts` says how many jobs each runner holds.
    pub fn states(
        &self,
        is_wanted: impl Fn(&Scope) -> bool,
        running_counts: &HashMap<RunnerKey, u32>,
        now_micros: i64,
    ) -> Vec<RunnerState> {
        let mut states = Vec::new();
        for (key, known) in &self.0 {
            let silence = known.silence(now_micros);
            if is_wanted(&known.scope) && silence < TIME_TO_FORGET_A_RUNNER {
                states.push(RunnerState {
                    info: known.info.clone(),
                    silence,
                    running_count: running_counts.get(key).copied().unwrap_or(0),
                    finished_count: known.finished_count,
                    fault_count: known.fault_count,
                    last_fault: known.last_fault.clone(),
                });
            }
        }
        states.sort_by(|a, b| a.info.name.cmp(&b.info.name));
        states
    }
}
