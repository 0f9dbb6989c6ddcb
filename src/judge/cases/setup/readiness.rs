//! What is not ready for a contest's start.

use std::net::SocketAddr;

use crate::{
    contest::{Participant, Problem, ProblemKind, find_look_alikes},
    judge::{Caller, Judge, Result},
    limits::MAX_LOOK_ALIKES,
};

#[derive(Clone, Copy)]
pub(crate) enum ObstacleKind {
    NoProblems,
    NobodyEntered,
    NoRunner,
    NoStatement,
    NoSample,
    AlikeValues,
    Ended,
}

pub(crate) struct Obstacle {
    pub kind: ObstacleKind,
    /// The languages, problems or values that `kind` speaks of.
    pub subjects: Vec<String>,
}

pub(crate) struct Readiness {
    pub obstacles: Vec<Obstacle>,
    /// Where other computers may reach the server.
    pub network_addresses: Vec<SocketAddr>,
}

impl Judge {
    pub fn readiness(&self, caller: &Caller, contest_id: &str) -> Result<Readiness> {
        caller.require_admin()?;
        let without_runner = self.queue_state(caller, contest_id)?.languages_without_runner;
        let state = self.state()?;
        let stored = state.contest(contest_id)?;
        let contest = stored.contest.clone();
        let entered = stored.roster.entries().map(|(_, entry)| entry.participant.clone());
        let contestants: Vec<_> = entered.filter(|one| one.is_ranked()).collect();
        drop(state);

        let of_contest = [
            (ObstacleKind::Ended, contest.settings.end <= self.now()),
            (ObstacleKind::NoProblems, contest.counted_problems().next().is_none()),
            (ObstacleKind::NobodyEntered, contestants.is_empty() && !contest.settings.registration.is_open),
        ];
        let problems_where = |lacks: fn(&Problem) -> bool| {
            let lacking = contest.counted_problems().filter(|(_, problem)| lacks(problem));
            lacking.map(|(_, problem)| problem.settings.id.to_string()).collect::<Vec<_>>()
        };
        let of_parts = [
            (ObstacleKind::NoRunner, without_runner.iter().map(ToString::to_string).collect::<Vec<_>>()),
            (ObstacleKind::NoStatement, problems_where(lacks_statement)),
            (ObstacleKind::NoSample, problems_where(lacks_sample)),
        ];
        let mut obstacles = Vec::new();
        for (kind, holds) in of_contest {
            if holds {
                obstacles.push(Obstacle { kind, subjects: Vec::new() });
            }
        }
        for (kind, subjects) in of_parts {
            if !subjects.is_empty() {
                obstacles.push(Obstacle { kind, subjects });
            }
        }
        for subjects in alike_values(contestants.iter().map(|one| &**one)) {
            obstacles.push(Obstacle { kind: ObstacleKind::AlikeValues, subjects });
        }
        Ok(Readiness { obstacles, network_addresses: network_addresses(self.address) })
    }
}

/// The page has a standard text for every other kind.
fn lacks_statement(Problem { settings, .. }: &Problem) -> bool {
    settings.kind == ProblemKind::Text
        && settings.statement.trim().is_empty()
        && settings.attachments.is_empty()
}

fn lacks_sample(problem: &Problem) -> bool {
    !problem.settings.programs.languages.is_empty() && problem.tests.tests.iter().all(|test| test.is_graded())
}

fn alike_values<'a>(contestants: impl Iterator<Item = &'a Participant>) -> impl Iterator<Item = Vec<String>> {
    let values = contestants.flat_map(|one| one.attributes.iter()).map(|own| (own.name.clone(), &*own.value));
    let found = find_look_alikes(values).into_iter().take(MAX_LOOK_ALIKES);
    found.map(|alike| alike.spellings.into_iter().map(|(value, _)| value).collect())
}

fn network_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Vec::from_iter(Some(listening).filter(|address| !address.ip().is_loopback()));
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    // Nobody could type an IPv6 address from a slip.
    let usable = interfaces
        .filter(|one| one.ip().is_ipv4() && one.is_oper_up() && !one.is_loopback() && !one.is_link_local());
    usable.map(|one| SocketAddr::new(one.ip(), listening.port())).collect()
}
