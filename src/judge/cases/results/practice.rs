//! The report of what was solved in practice.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    contest::{AttributeFilter, Participant, ProblemId, Verdict},
    judge::{Caller, Judge, Page, PageRequest, Result, paging::Cursor, state::ContestState},
    limits::MAX_ID_BYTES,
};

pub(crate) struct PracticeSolves {
    pub contestant: Arc<Participant>,
    /// The problems that the contestant has solved in practice, and not in the contest.
    pub problems: Vec<ProblemId>,
}

impl PracticeSolves {
    /// Returns `None` if the contestant has no such problem.
    fn of(contest: &ContestState, contestant: &Arc<Participant>) -> Option<Self> {
        let own = contest.submissions.of_participant(contest.roster.slot_of(&contestant.id).ok()?);
        let (mut in_contest, mut in_practice) = (BTreeSet::new(), BTreeSet::new());
        for accepted in own.filter(|submission| submission.outcome.verdict == Verdict::Accepted) {
            let counts = contest.settings().counts(contestant, accepted);
            if counts { &mut in_contest } else { &mut in_practice }.insert(accepted.problem);
        }
        let problems: Vec<_> = (contest.contest.counted_problems())
            .filter(|(slot, _)| in_practice.contains(slot) && !in_contest.contains(slot))
            .map(|(_, problem)| problem.settings.id.clone())
            .collect();
        (!problems.is_empty()).then(|| Self { contestant: contestant.clone(), problems })
    }
}

impl Judge {
    pub fn list_practice_solves(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &AttributeFilter,
        page: &PageRequest,
    ) -> Result<Page<PracticeSolves>> {
        let state = self.state()?;
        let contest = state.officiate_among(caller, contest_id, filter)?;
        let cursor = Cursor::<String>::new(page, ("practice", contest_id, filter))?;
        let rest = contest.roster.participants_by_id(cursor.after.as_deref());
        let solves = rest
            .filter(|one| one.is_ranked() && filter.matches(&one.attributes))
            .filter_map(|contestant| PracticeSolves::of(contest, contestant));
        Ok(cursor.fill_within_bytes(
            solves,
            |one| one.contestant.id.to_string(),
            |one| one.contestant.display_name.len() + (one.problems.len() + 1) * 2 * MAX_ID_BYTES,
        ))
    }
}
