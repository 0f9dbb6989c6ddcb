//! All that is kept in memory of one contest.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use super::{
    clarifications::Clarifications, live_standings::LiveStandings, roster::Roster,
    selection::LeaderboardQuery, snapshots::Snapshots, submission_index::SubmissionIndex,
    verdict_log::VerdictLog,
};
use crate::{
    contest::{
        Action, Announcement, AttributeFilter, AttributeName, Change, ChangedVerdicts, Contest,
        ContestSettings, Correction, Edit, EditCounts, Fact, Judgement, LanguageId, LeaderboardKind, Moment,
        NoticedBy, Outcome, ParticipantSlot, Party, Problem, ProblemSlot, RequestDigest, RerunState, Row,
        RunKind, SubmissionContext, SubmissionId, SubmissionSummary, Timing, gets_full_feedback,
        verdict_shown,
    },
    judge::{Error, Result},
    store::{NewJudgement, StoredBytes, StoredContest, StoredSummaries},
};

pub(in crate::judge) struct ContestState {
    /// Every change of the settings or problems makes a new `Arc`, so comparing pointers detects one.
    pub contest: Arc<Contest>,
    pub roster: Roster,
    pub announcements: Vec<Announcement>,
    pub clarifications: Clarifications,
    pub submissions: SubmissionIndex,
    pub verdict_log: VerdictLog,
    pub stored_bytes: StoredBytes,
    pub standings: LiveStandings,
    pub snapshots: Arc<Snapshots>,
    pub(super) reruns: BTreeMap<SubmissionId, RerunState>,
    /// How many overrides have been set or taken off since the server started.
    pub override_count: u64,
    /// How many overrides and rejudges each contestant has been told of since the server started.
    pub correction_counts: HashMap<ParticipantSlot, u64>,
    done_requests: HashSet<RequestDigest>,
    edits: EditCounts,
    /// How many submissions were not practice when they arrived.
    submissions_in_contest: u64,
}

impl ContestState {
    pub(super) fn empty(settings: ContestSettings) -> Self {
        Self::new(StoredContest {
            contest: Contest::new(settings),
            edits: EditCounts::default(),
            roster: Vec::new(),
            announcements: Vec::new(),
            clarifications: Vec::new(),
            submissions: StoredSummaries::default(),
            reruns: Vec::new(),
            done_requests: Vec::new(),
            changed_verdicts: Vec::new(),
        })
    }

    pub fn new(stored: StoredContest) -> Self {
        let StoredSummaries { summaries, languages, stored_bytes } = stored.submissions;
        let in_contest = summaries.iter().filter(|submission| submission.timing == Timing::InContest);
        let submissions_in_contest = in_contest.count() as u64;
        let contest = Arc::new(stored.contest);
        let roster = Roster::new(stored.roster);
        let submissions = SubmissionIndex::new(summaries, languages);
        let mut verdict_log = VerdictLog::default();
        stored.changed_verdicts.iter().for_each(|changed| verdict_log.add(changed, &submissions));
        Self {
            verdict_log,
            standings: LiveStandings::new(contest.clone(), &roster, &submissions),
            contest,
            roster,
            announcements: stored.announcements,
            submissions,
            stored_bytes,
            clarifications: Clarifications::new(stored.clarifications),
            snapshots: Arc::default(),
            reruns: stored.reruns.into_iter().collect(),
            done_requests: stored.done_requests.into_iter().collect(),
            override_count: 0,
            correction_counts: HashMap::new(),
            edits: stored.edits,
            submissions_in_contest,
        }
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        let stale_rows = self.apply_all_but_rows(edit);
        self.update_standings(stale_rows);
    }

    /// Returns the participants whose rows the edit has changed. Rows that a change of the settings or problems affects
    /// are not listed.
    pub(super) fn apply_all_but_rows(&mut self, edit: Edit) -> Vec<ParticipantSlot> {
        self.edits.add(edit.noticed_by);
        // While this clone is held, `make_mut` below has to copy, so a changed contest gets a new pointer.
        let _contest_before = self.contest.clone();
        let mut stale_rows = Vec::new();
        let mut new_outcomes = Vec::new();
        for change in edit.changes {
            match change {
                Change::SaveSettings(settings) => {
                    // A page token must not go on showing an attribute that has become private.
                    if settings.public_attributes != self.settings().public_attributes {
                        self.snapshots = Arc::default();
                    }
                    Arc::make_mut(&mut self.contest).settings = settings;
                }
                Change::SaveProblem(slot, problem) => {
                    Arc::make_mut(&mut self.contest).set_problem(slot, problem)
                }
                Change::DeleteProblem(slot) => Arc::make_mut(&mut self.contest).remove_problem(slot),
                Change::SaveParticipants(entries) => {
                    for (slot, entry) in entries {
                        self.roster.set(slot, Some(entry));
                        stale_rows.push(slot);
                    }
                }
                Change::DeleteParticipant(slot, _) => {
                    self.roster.set(slot, None);
                    stale_rows.push(slot);
                }
                Change::AddJudgement(id, judgement) => {
                    self.override_count += 1;
                    if let Some(&submission) = self.submissions.get(id) {
                        *self.correction_counts.entry(submission.participant).or_default() += 1;
                        new_outcomes.push((id, judgement.outcome()));
                        stale_rows.push(submission.participant);
                    }
                }
                Change::ApplyStaged(_, corrections) => {
                    for Correction { before, judgement } in corrections.iter() {
                        self.count_correction(before, judgement);
                        new_outcomes.push((before.id, judgement.outcome()));
                        stale_rows.push(before.participant);
                    }
                }
                Change::AddAnnouncement(announcement) => self.announcements.push(announcement),
                Change::SaveClarification(clarification) => self.clarifications.save(clarification),
                Change::AddReruns(ids) => {
                    self.reruns.extend(ids.into_iter().map(|id| (id, RerunState::Waiting)))
                }
                Change::DeleteReruns(ids) => ids.iter().for_each(|id| _ = self.reruns.remove(id)),
                Change::RememberRequest(digest) => _ = self.done_requests.insert(digest),
                Change::NoteChangedVerdicts(changed) => self.verdict_log.add(&changed, &self.submissions),
                Change::DeleteContest(_)
                | Change::OnServer(_)
                | Change::Archive
                | Change::Unarchive
                | Change::SavePreview(..)
                | Change::DeletePreviews(_) => {}
            }
        }
        self.submissions.set_outcomes(&new_outcomes);
        stale_rows
    }

    pub(super) fn update_standings(&mut self, mut stale_rows: Vec<ParticipantSlot>) {
        self.standings.follow(self.contest.clone(), &self.roster, &self.submissions);
        stale_rows.sort_unstable();
        stale_rows.dedup();
        self.standings.refresh(&stale_rows, &self.roster, &self.submissions);
    }

    /// Counts a rejudge's correction only if the contestant is told of it.
    fn count_correction(&mut self, submission: &SubmissionSummary, judgement: &Judgement) {
        let problem = self.contest.problem(submission.problem);
        if judgement.revision != submission.outcome.revision
            || problem.is_some_and(|problem| gets_full_feedback(Party::Contestant, problem))
        {
            *self.correction_counts.entry(submission.participant).or_default() += 1;
        }
    }

    pub fn add_submission(&mut self, submission: SubmissionSummary, language: Option<&LanguageId>) {
        self.submissions_in_contest += u64::from(submission.timing == Timing::InContest);
        self.submissions.push(submission, language);
        self.standings.count_new(&submission, &self.submissions);
    }

    pub fn add_judgement(&mut self, new: &NewJudgement) {
        self.edits.add(new.noticed_by);
        if new.kind == RunKind::Rerun {
            self.reruns.insert(new.submission, RerunState::Finished);
            return;
        }
        if let Some(changed) = &new.changed_verdicts {
            self.verdict_log.add(changed, &self.submissions);
        }
        self.submissions.set_outcomes(&[(new.submission, new.judgement.outcome())]);
        if let Some(submission) = self.submissions.get(new.submission) {
            self.standings.refresh(&[submission.participant], &self.roster, &self.submissions);
        }
    }

    pub fn add_start(&mut self, slot: ParticipantSlot, time: Moment) {
        let Some(mut entry) = self.roster.get(slot).cloned() else { return };
        let clock = &mut Arc::make_mut(&mut entry.participant).clock;
        *clock = self.settings().start_clock(*clock, time);
        self.edits.add(NoticedBy::Public);
        self.roster.set(slot, Some(entry));
        self.standings.refresh(&[slot], &self.roster, &self.submissions);
    }

    /// Whether `submission` is on the leaderboard: it counts, and its contestant is not disqualified.
    pub fn ranks(&self, submission: &SubmissionSummary) -> bool {
        let contestant = self.roster.participant(submission.participant);
        contestant.is_some_and(|one| one.is_ranked() && self.settings().counts(one, submission))
    }

    /// Whether `submission` is on the leaderboard of the contestants whom `filter` matches.
    pub fn ranks_among(&self, filter: &AttributeFilter, submission: &SubmissionSummary) -> bool {
        let contestant = self.roster.participant(submission.participant);
        self.ranks(submission) && contestant.is_some_and(|one| filter.matches(&one.attributes))
    }

    /// Says which verdicts `judgements` would change, and for whom. Returns `None` if they would change none.
    pub fn changed_verdicts<'a>(
        &self,
        judgements: impl IntoIterator<Item = (SubmissionId, &'a Judgement)>,
        after_submission: SubmissionId,
        time: Moment,
    ) -> Option<ChangedVerdicts> {
        let (mut for_contestants, mut for_jury_only) = (Vec::new(), Vec::new());
        for (id, judgement) in judgements {
            let before = self.submissions.get(id)?;
            let problem = self.contest.problem(before.problem)?;
            let differs_for = |reader| {
                let shown = |outcome: Outcome| {
                    let points = self.settings().scoring.partial_credit(problem, outcome);
                    (verdict_shown(outcome.verdict, problem, reader), points)
                };
                shown(before.outcome) != shown(judgement.outcome())
            };
            if differs_for(Party::Contestant) {
                for_contestants.push(id);
            } else if differs_for(Party::Jury) {
                for_jury_only.push(id);
            }
        }
        let has_any = !for_contestants.is_empty() || !for_jury_only.is_empty();
        has_any.then_some(ChangedVerdicts { time, after_submission, for_contestants, for_jury_only })
    }

    /// Who can notice a new verdict of `submission`.
    pub fn who_notices_verdict_of(&self, submission: &SubmissionSummary) -> NoticedBy {
        let contestant = self.roster.participant(submission.participant);
        let is_shown = contestant.is_some_and(|one| self.settings().shows_verdict_of(one, submission));
        if is_shown { NoticedBy::Public } else { NoticedBy::JuryOnly }
    }

    pub fn settings(&self) -> &ContestSettings {
        &self.contest.settings
    }

    /// Fails unless each of `names` is public, or is an attribute of some participant.
    pub fn require_attributes<'a>(&self, names: impl Iterator<Item = &'a AttributeName>) -> Result<()> {
        let mut not_public = names.filter(|name| !self.settings().public_attributes.contains(name));
        not_public.try_for_each(|name| self.roster.require_attribute(name))
    }

    /// The participant's row, if `query` ranks them.
    pub fn selected_row(&self, query: &LeaderboardQuery, slot: ParticipantSlot) -> Option<Arc<Row>> {
        let row = self.standings.row(query.kind, slot)?;
        let contestant = &row.participant;
        let counted = || {
            self.submissions
                .of_participant(slot)
                .filter(|own| query.is_in_time(self.settings(), contestant, own))
        };
        let is_selected = query.attributes.matches(&contestant.attributes)
            && (!query.submitted_only || counted().any(|own| self.ranks(own)));
        is_selected.then(|| match query.minute {
            None => row.clone(),
            Some(_) => Arc::new(Row::new(&self.contest, contestant.clone(), query.kind, counted().copied())),
        })
    }

    /// Returns the rows among `slots` that `query` selects.
    pub fn selected_rows(&self, query: &LeaderboardQuery, slots: &[ParticipantSlot]) -> Vec<Arc<Row>> {
        slots.iter().filter_map(|&slot| self.selected_row(query, slot)).collect()
    }

    /// The version counts the submissions and edits, whatever their verdicts. If it changed only when the ranks do, it
    /// would give frozen verdicts away.
    pub fn leaderboard_version(&self, kind: LeaderboardKind) -> u64 {
        let edits = match kind {
            LeaderboardKind::Public => self.edits.noticed_by_public,
            LeaderboardKind::Unfrozen => self.edits.all,
        };
        self.submissions_in_contest + edits
    }

    pub fn find_problem(&self, id: &str) -> Result<(ProblemSlot, &Arc<Problem>)> {
        let found = self.contest.problems().find(|(_, problem)| *problem.settings.id == *id);
        found.ok_or_else(|| Error::unknown("problem", id))
    }

    pub fn problem_slot(&self, id: &str) -> Result<ProblemSlot> {
        self.find_problem(id).map(|(slot, _)| slot)
    }

    pub fn find_submission(&self, id: SubmissionId) -> Result<&SubmissionSummary> {
        self.submissions.get(id).ok_or_else(|| Error::NotFound("submission", id.to_string()))
    }

    /// Cannot fail for a stored submission, since nothing that has submissions can be deleted.
    pub fn context_of(&self, submission: &SubmissionSummary) -> Result<SubmissionContext<'_>> {
        let no_owner = || Error::Internal(format!("submission {} has no owner", submission.id));
        Ok(SubmissionContext {
            contest: self.settings(),
            participant: self.roster.participant(submission.participant).ok_or_else(no_owner)?,
            language: self.submissions.language_of(submission.id),
            problem: self.contest.problem(submission.problem).ok_or_else(no_owner)?,
        })
    }

    /// An edit of this contest that the public may notice.
    pub fn new_edit(&self, action: Action, facts: Vec<Fact>, changes: Vec<Change>) -> Edit {
        Edit { contest: self.settings().id.clone(), action, facts, noticed_by: NoticedBy::Public, changes }
    }

    /// The edit for a request that has been carried out already.
    pub fn no_edit(&self, action: Action) -> Edit {
        self.new_edit(action, Vec::new(), Vec::new())
    }

    pub fn has_done(&self, request: Option<RequestDigest>) -> bool {
        request.is_some_and(|request| self.done_requests.contains(&request))
    }
}
