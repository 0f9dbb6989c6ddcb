use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::{
    contest::{
        Action, Attributes, Clearance, ContestSettings, Feedback, Findings, GroupSet, Judgement, Leaderboard,
        LeaderboardKind, Moment, NoticedBy, Outcome, OwnClock, Participant, ParticipantId, Problem,
        ProblemId, ProblemKind, ProblemSettings, ProblemSlot, ProgramSettings, Registration, Revision, Role,
        RosterEntry, Row, RowView, RunLimits, Scoring, StatedRegistration, StatementFormat, SubmissionId,
        SubmissionOrder, SubmissionSummary, TestUpload, Timing, UploadSettings, Verdict, Visibility, Wording,
        WorkKind, admission, prepare_tests, problem_statistics,
    },
    store::NewJudgement,
    sudoku::Budget,
    testing::seeded,
};

const CONTESTANTS: u32 = 9;

#[derive(Debug, Clone)]
enum Event {
    Submit {
        who: u32,
        problem: u16,
        second: i64,
        outcome: (Verdict, GroupSet),
    },
    Rejudge(prop::sample::Index, (Verdict, GroupSet)),
    /// A runner's judgement, which takes another way into the state than a rejudge's.
    Judge(prop::sample::Index, (Verdict, GroupSet)),
    Disqualify(u32, bool),
    Unfreeze(bool),
    SetPenalty(u32),
}

fn event() -> impl Strategy<Value = Event> {
    let outcome = prop_oneof![
        Just((Verdict::Accepted, GroupSet::ALL)),
        Just((Verdict::Malformed, GroupSet(0))),
        Just((Verdict::Pending, GroupSet(0))),
        (0..3_u64).prop_map(|passed| (Verdict::WrongAnswer, GroupSet(passed))),
    ];
    // One contestant gets a long history.
    let submit = (prop_oneof![Just(0), 0..CONTESTANTS], 0..2_u16, 0..14_i64, outcome.clone());
    prop_oneof![
        6 => submit.prop_map(|(who, problem, step, outcome)| Event::Submit { who, problem, second: step * 25, outcome }),
        2 => (any::<prop::sample::Index>(), outcome.clone()).prop_map(|(which, outcome)| Event::Judge(which, outcome)),
        2 => (any::<prop::sample::Index>(), outcome).prop_map(|(which, outcome)| Event::Rejudge(which, outcome)),
        1 => prop_oneof![any::<bool>().prop_map(Event::Unfreeze), (1..3_u32).prop_map(Event::SetPenalty)],
        1 => (0..CONTESTANTS, any::<bool>()).prop_map(|(who, is)| Event::Disqualify(who, is)),
    ]
}

fn contestant(slot: u32, disqualified: bool) -> Change {
    let id = ParticipantId::parse("", &format!("c{}", slot * 7 % CONTESTANTS)).unwrap();
    let participant = Arc::new(Participant {
        id_made_up_for: None,
        account: None,
        id,
        display_name: String::new(),
        role: Role::Contestant,
        disqualified,
        attributes: Attributes::default(),
        clock: OwnClock::default(),
    });
    Change::SaveParticipants(vec![(
        ParticipantSlot(slot),
        RosterEntry {
            participant,
            token: TokenHash([slot as u8; 32]),
            issuer: crate::contest::Issuer::Judge,
        },
    )])
}

fn problem(slot: u16) -> Change {
    let test =
        |group: &str| TestUpload { input: ".".repeat(81), group: group.into(), ..TestUpload::default() };
    let tests = prepare_tests(
        UploadSettings::kind(ProblemKind::Valid),
        vec![test("a"), test("b")],
        &[],
        None,
        &mut Budget::default(),
    );
    let settings = ProblemSettings {
        id: ProblemId::parse("", &format!("p{slot}")).unwrap(),
        title: String::new(),
        kind: ProblemKind::Valid,
        statement: String::new(),
        statement_format: StatementFormat::Plain,
        attachments: Vec::new(),
        points: None,
        limits: RunLimits::DEFAULT,
        max_tries: (slot == 1).then_some(1_000),
        feedback: Feedback::Full,
        programs: ProgramSettings::default(),
        judging: Default::default(),
        wording: Wording::Lenient,
    };
    Change::SaveProblem(
        ProblemSlot(slot),
        Arc::new(Problem::new(settings, None, Arc::new(tests.unwrap().set))),
    )
}

fn contest(scoring: Scoring) -> ContestState {
    let mut state = ContestState::empty(ContestSettings {
        encoding: None,
        promised_end: None,
        id: ContestId::parse("", "c").unwrap(),
        title: String::new(),
        start: Moment(0),
        end: Moment(0).plus_minutes(5),
        freeze: Some(Moment(0).plus_minutes(3)),
        scoring,
        penalty_minutes: 1,
        visibility: Visibility::Public,
        public_attributes: Vec::new(),
        duration: None,
        bonus_per_minute: 0,
        hide_sudokupad_links: false,
        open_tests_after_end: false,
        rules: String::new(),
        registration: Registration::new(StatedRegistration::default()).unwrap(),
        unfrozen: false,
    });
    change(&mut state, (0..2).map(problem).collect());
    change(&mut state, (0..CONTESTANTS).map(|slot| contestant(slot, false)).collect());
    state
}

fn change(state: &mut ContestState, changes: Vec<Change>) {
    state.apply(state.new_edit(Action::UpdateContest, Vec::new(), changes));
}

fn rows(leaderboard: &Leaderboard, offset: usize) -> Vec<RowView> {
    leaderboard
        .ranked_from(offset)
        .map(|ranked| leaderboard.row_view(ranked.rank, ranked.row, Clearance::All))
        .collect()
}

/// The standings from the verdicts alone, with none of the indexes.
fn from_scratch(state: &ContestState, kind: LeaderboardKind) -> Leaderboard {
    let mut submissions = state.submissions.all().to_vec();
    submissions.sort_by_key(SubmissionSummary::order);
    let ranked = state.roster.entries().filter(|(_, entry)| entry.participant.is_ranked());
    let rows = ranked.map(|(slot, entry)| {
        let own = submissions.iter().filter(|submission| submission.participant == slot);
        Arc::new(Row::new(&state.contest, entry.participant.clone(), kind, own.copied()))
    });
    Leaderboard::new(state.contest.clone(), rows)
}

fn check_indexes(state: &ContestState) {
    let mut all: Vec<_> = state.submissions.all().iter().collect();
    all.sort_by_key(|submission| submission.order());
    let at = |second: i64| SubmissionOrder { time: Moment(second * 1_000_000), id: SubmissionId(0) };
    let range = at(50)..at(250);
    let is_wanted = |_, verdict| verdict != Verdict::Accepted;
    let listed = state.submissions.list(Among::All, is_wanted, range.clone(), Direction::NewestFirst);
    let wanted = all
        .iter()
        .rev()
        .filter(|one| range.contains(&one.order()) && one.outcome.verdict != Verdict::Accepted);
    assert!(listed.eq(wanted.copied()));

    for (slot, entry) in state.roster.entries() {
        let own = || all.iter().copied().filter(move |submission| submission.participant == slot);
        assert_eq!(state.submissions.pending_count_of(slot), own().filter(|one| one.is_pending()).count());
        if let Some(row) = state.standings.row(LeaderboardKind::Unfrozen, slot) {
            let at_capped = own().filter(|submission| submission.problem == ProblemSlot(1));
            let tries = admission::count_tries(state.settings(), &entry.participant, at_capped);
            assert_eq!(row.cells[1].tries_against_cap, tries);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn live_standings_equal_a_fresh_computation(
        scoring in prop::sample::select(vec![Scoring::Icpc, Scoring::Ioi, Scoring::Puzzle, Scoring::Best]),
        events in prop::collection::vec(event(), 1..70),
    ) {
        let mut state = contest(scoring);
        for event in events {
            let snapshot = state.standings.leaderboard(LeaderboardKind::Unfrozen).clone();
            let snapshot_rows = rows(&snapshot, 0);
            let count = state.submissions.all().len();
            match event {
                Event::Submit { who, problem, second, outcome: (verdict, passed) } => state.add_submission(SubmissionSummary {
                    id: SubmissionId(count as i64),
                    time: Moment(second * 1_000_000),
                    participant: ParticipantSlot(who),
                    problem: ProblemSlot(problem),
                    timing: Timing::InContest,
                    work: WorkKind::Answers,
                    outcome: Outcome { verdict, passed, parts: Default::default(), revision: Revision(1) },
                    request: None,
                }, None),
                Event::Rejudge(which, (verdict, passed)) => {
                    let findings = Findings::Overridden { reason: String::new() };
                    let judgement = Judgement { time: Moment(0), revision: Revision(1), verdict, passed, parts: Default::default(), findings };
                    change(&mut state, vec![Change::AddJudgement(SubmissionId(which.index(count.max(1)) as i64), judgement)]);
                }
                Event::Judge(which, (verdict, passed)) => state.add_judgement(&NewJudgement {
                    kind: crate::contest::RunKind::First,
                    changed_verdicts: None,
                    contest: state.settings().id.clone(),
                    submission: SubmissionId(which.index(count.max(1)) as i64),
                    judgement: Judgement { passed, ..Judgement::not_run(verdict, "", Revision(1), Moment(0)) },
                    noticed_by: NoticedBy::Public,
                }),
                Event::Disqualify(who, is) => change(&mut state, vec![contestant(who, is)]),
                Event::Unfreeze(unfrozen) => {
                    let settings = ContestSettings { unfrozen, ..state.settings().clone() };
                    change(&mut state, vec![Change::SaveSettings(settings)]);
                }
                Event::SetPenalty(penalty_minutes) => {
                    let settings = ContestSettings { penalty_minutes, ..state.settings().clone() };
                    change(&mut state, vec![Change::SaveSettings(settings)]);
                }
            }
            prop_assert_eq!(rows(&snapshot, 0), snapshot_rows);
            check_indexes(&state);
            for kind in [LeaderboardKind::Public, LeaderboardKind::Unfrozen] {
                let live = state.standings.leaderboard(kind);
                let fresh = rows(&from_scratch(&state, kind), 0);
                prop_assert_eq!(&rows(live, 0), &fresh);
                prop_assert_eq!(problem_statistics(live), problem_statistics(&from_scratch(&state, kind)));
                prop_assert_eq!(&rows(live, 3)[..], fresh.get(3..).unwrap_or_default());
                // Order and ranks follow the values that are shown.
                let shown = |row: &RowView| (std::cmp::Reverse(if scoring == Scoring::Icpc { row.solved } else { row.points }), row.penalty_minutes, row.last_solve);
                prop_assert!(fresh.is_sorted_by_key(shown));
                for row in &fresh {
                    prop_assert_eq!(row.rank as usize, 1 + fresh.iter().filter(|other| shown(other) < shown(row)).count());
                }
            }
        }
    }
}
