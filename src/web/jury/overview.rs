//! The feed of the jury's page: how the contest stands, and stamps that tell the page when to fetch its lists again.

use std::collections::BTreeSet;

use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;

use super::Office;
use crate::{
    contest::{Contest, Measure, Scoring},
    judge::{QueueState, RejudgeState, Result, RunnerState, Watcher},
    web::{
        heading::{Heading, UnixMillis},
        live::{self, Feed, Parts, SeenEdition, Source},
    },
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Setup<'a> {
    /// Unset once the freeze has been lifted.
    freeze: Option<UnixMillis>,
    has_freeze: bool,
    has_bonus: bool,
    counts_points: bool,
    has_clics_exports: bool,
    registration_open: bool,
    problems: Vec<Problem<'a>>,
    languages: BTreeSet<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem<'a> {
    id: &'a str,
    title: &'a str,
    personal: bool,
    takes_programs: bool,
    withdrawn: bool,
}

impl<'a> Setup<'a> {
    fn of(contest: &'a Contest) -> Self {
        let problems = || contest.problems().map(|(_, problem)| problem);
        let languages = problems().flat_map(|problem| &problem.settings.programs.languages);
        Self {
            freeze: contest.settings.freeze.filter(|_| contest.settings.has_freeze()).map(Into::into),
            has_freeze: contest.settings.freeze.is_some(),
            has_bonus: contest.settings.bonus_per_minute > 0,
            counts_points: contest.settings.scoring.measure() == Measure::Points,
            has_clics_exports: contest.settings.scoring == Scoring::Icpc,
            registration_open: contest.settings.registration.is_open,
            problems: problems()
                .map(|one| Problem {
                    id: &one.settings.id,
                    title: &one.settings.title,
                    personal: one.secret.is_some(),
                    takes_programs: !one.settings.programs.languages.is_empty(),
                    withdrawn: one.is_withdrawn,
                })
                .collect(),
            languages: languages.map(|language| &**language).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Counts {
    contestants: usize,
    ranked: usize,
    submissions: usize,
    unanswered: usize,
    waiting: u32,
    running: u32,
    to_rejudge: u32,
    judge_errors: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Runner {
    name: String,
    connected: bool,
    running: u32,
    slots: u32,
    finished: u64,
    faults: u64,
    last_fault: String,
    languages: Vec<String>,
}

impl From<RunnerState> for Runner {
    fn from(state: RunnerState) -> Self {
        Self {
            name: state.info.name.to_string(),
            connected: state.is_connected(),
            running: state.running_count,
            slots: state.info.job_slots,
            finished: state.finished_count,
            faults: state.fault_count,
            last_fault: state.last_fault,
            languages: state.info.languages.iter().map(ToString::to_string).collect(),
        }
    }
}

#[derive(Serialize)]
struct Rejudge {
    problem: String,
    outdated: u32,
    programs: u32,
    finished: u32,
}

impl From<RejudgeState> for Rejudge {
    fn from(state: RejudgeState) -> Self {
        Self {
            problem: state.problem.to_string(),
            outdated: state.outdated_count,
            programs: state.program_count,
            finished: state.finished_count,
        }
    }
}

struct Viewer {
    contest_id: String,
    feed: Feed,
    seen_edition: SeenEdition,
}

impl Source for Viewer {
    async fn look(&mut self, Watcher { judge, caller, .. }: &Watcher) -> Result<Vec<Bytes>> {
        let overview = judge.overview(caller, &self.contest_id)?;
        let QueueState {
            waiting_count,
            running_count,
            rejudge_count,
            judge_error_count,
            languages_without_runner,
            runners,
            rejudges,
        } = judge.queue_state(caller, &self.contest_id)?;
        let counts = Counts {
            contestants: overview.contestant_count,
            ranked: overview.ranked_count,
            submissions: overview.submission_count,
            unanswered: overview.unanswered_count,
            waiting: waiting_count,
            running: running_count,
            to_rejudge: rejudge_count,
            judge_errors: judge_error_count,
        };
        let mut parts = Parts::default();
        parts.add("contest", &Heading::new(&overview.contest.settings, judge.now()));
        parts.add("setup", &Setup::of(&overview.contest));
        if let Some(juror) = caller.as_participant_of(&overview.contest.settings.id) {
            parts.add("jurorName", &juror.participant.display_name);
        }
        if let Some(restore) = overview.recent_restore {
            parts.add("lostTime", &[restore.copy_time, restore.time].map(UnixMillis::from));
        }
        parts.add("counts", &counts);
        parts.add("rejudges", &rejudges.into_iter().map(Rejudge::from).collect::<Vec<_>>());
        parts.add("runners", &runners.into_iter().map(Runner::from).collect::<Vec<_>>());
        parts.add(
            "languagesWithoutRunner",
            &languages_without_runner.iter().map(|one| &**one).collect::<Vec<_>>(),
        );
        parts.add("changeStamp", &overview.change_count.to_string());
        parts.add("questionStamp", &overview.clarification_stamp.to_string());
        self.feed.update(&parts);
        Ok(self.feed.catch_up(&mut self.seen_edition, || parts))
    }
}

pub(in crate::web) async fn overview(Office { judge, caller, contest_id }: Office) -> Result<Response> {
    live::serve(
        judge.add_watcher(caller)?,
        Viewer { contest_id, feed: Feed::default(), seen_edition: SeenEdition::default() },
    )
    .await
}
