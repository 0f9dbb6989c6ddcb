//! Counts the standings as they will be after an edit, a few rows at a time, so that submissions can go on meanwhile.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;

use super::{
    contest::ContestState,
    live_standings::{LiveStandings, OwnRows},
};
use crate::contest::{Change, Contest, Corrections, Edit, Participant, ParticipantSlot, SubmissionSummary};

/// Rows per step (a few milliseconds).
const ROWS_PER_STEP: usize = 500;

/// Between the start of a recount and its `apply`, the contest may change only by new submissions.
pub(in crate::judge) struct Recount {
    standings: LiveStandings,
    contest: Arc<Contest>,
    changed_participants: HashMap<ParticipantSlot, Arc<Participant>>,
    corrections: Option<Arc<Corrections>>,
    uncounted: Vec<ParticipantSlot>,
    /// How many submissions the contest had at the start.
    submission_count: usize,
}

impl Recount {
    /// Returns `None` if the edit moves so few rows that they can be counted at once.
    pub fn for_edit(state: &ContestState, edit: &Edit) -> Option<Self> {
        let mut contest = Contest::clone(&state.contest);
        let mut changed_participants = HashMap::new();
        let mut corrections = None;
        for change in &edit.changes {
            match change {
                Change::SaveSettings(settings) => contest.settings = settings.clone(),
                Change::SaveProblem(slot, problem) => contest.set_problem(*slot, problem.clone()),
                Change::DeleteProblem(slot) => contest.remove_problem(*slot),
                Change::SaveParticipants(entries) => changed_participants
                    .extend(entries.iter().map(|(slot, entry)| (*slot, entry.participant.clone()))),
                Change::ApplyStaged(_, staged) => corrections = Some(staged.clone()),
                Change::DeleteReruns(_) | Change::DeletePreviews(_) | Change::OnServer(_) => {}
                _ => return None,
            }
        }
        let contest = Arc::new(contest);
        let keeps_rows = state.standings.suits(&contest);
        let corrected = corrections.iter().flat_map(|all| all.iter()).map(|one| one.before.participant);
        let everybody = (!keeps_rows).then(|| state.roster.used_slots()).into_iter().flatten();
        let stale = changed_participants.keys().copied().chain(corrected).chain(everybody);
        let uncounted: Vec<_> = stale.sorted_unstable().dedup().collect();
        (uncounted.len() > ROWS_PER_STEP).then(|| Self {
            standings: if keeps_rows {
                state.standings.clone()
            } else {
                LiveStandings::with_rows(contest.clone(), [])
            },
            contest,
            changed_participants,
            corrections,
            uncounted,
            submission_count: state.submissions.all().len(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.uncounted.is_empty()
    }

    pub fn step(&mut self, state: &ContestState) {
        let slots = self.uncounted.split_off(self.uncounted.len().saturating_sub(ROWS_PER_STEP));
        let corrected = |submission: &SubmissionSummary| match &self.corrections {
            Some(corrections) => corrections.applied_to(submission),
            None => *submission,
        };
        let count = |slot| {
            let participant = self.changed_participants.get(&slot).or(state.roster.participant(slot));
            (
                slot,
                OwnRows::count(
                    &self.contest,
                    participant,
                    state.submissions.of_participant(slot).map(corrected),
                ),
            )
        };
        self.standings.set_rows(slots.into_iter().map(count).collect());
    }

    /// Applies the edit that this recount was made for. Only the rows of contestants who have submitted since the
    /// recount began are counted now.
    pub(super) fn apply(self, state: &mut ContestState, edit: Edit) {
        state.apply_all_but_rows(edit);
        state.standings = self.standings;
        let new_submissions = state.submissions.all().iter().skip(self.submission_count);
        state.update_standings(new_submissions.map(|submission| submission.participant).collect());
    }
}
