//! The leaders' public scores over time.

use super::{Caller, Judge, Result, View};
use crate::contest::{Attempt, Cell, Moment, Row, Scoring};

pub(crate) struct History {
    pub name: String,
    /// Each new score, with its time: problems solved under ICPC scoring, and otherwise points.
    pub steps: Vec<(Moment, u32)>,
}

impl Judge {
    pub fn leaders_history(&self, caller: &Caller, contest: &str, leaders: usize) -> Result<Vec<History>> {
        let state = self.state()?;
        let contest = state.spectate(caller, contest, View::Public)?;
        let rules = &contest.rules;
        let history = |(_, leader): (u32, &Row)| {
            let entries = contest.ledger.of_participant(contest.find_member(&leader.participant.id)?.0);
            let (mut cells, mut steps) = (vec![Cell::default(); rules.problems.len()], Vec::new());
            let worth = |cell: &Cell| match rules.contest.scoring {
                Scoring::Icpc => u32::from(cell.solve.is_some()),
                Scoring::Ioi | Scoring::Puzzle => cell.points,
            };
            for attempt in entries.filter_map(|entry| Attempt::public(entry, &rules.contest)) {
                rules.count(&mut cells, attempt);
                let score = cells.iter().map(worth).sum();
                steps.extend(
                    (score > steps.last().map_or(0, |&(_, last)| last)).then_some((attempt.order.0, score)),
                );
            }
            Ok(History { name: leader.participant.display_name.clone(), steps })
        };
        contest.standings.board(View::Public).ranked_from(0).take(leaders).map(history).collect()
    }
}
