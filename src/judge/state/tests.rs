use proptest::prelude::*;

use super::*;
use crate::{
    contest::{
        Attempt, Feedback, Findings, GroupSet, Judgement, Leaderboard, Moment, Participant, ProblemId,
        ProblemKind, ProblemSettings, Revision, Role, Row, RowView, RunLimits, Scoring, SubmissionId,
        TestUpload, Verdict, Visibility, prepare_tests,
    },
    sudoku::Budget,
    testing::seeded,
};

const CONTESTANTS: u32 = 9;

#[derive(Debug, Clone)]
enum Event {
    Submit { who: u32, problem: u16, second: i64, outcome: (Verdict, GroupSet) },
    Rejudge(prop::sample::Index, (Verdict, GroupSet)),
    Disqualify(u32, bool),
}

fn event() -> impl Strategy<Value = Event> {
    let outcome = prop_oneof![
        Just((Verdict::Accepted, GroupSet::ALL)),
        Just((Verdict::Malformed, GroupSet(0))),
        (0..3_u64).prop_map(|passed| (Verdict::WrongAnswer, GroupSet(passed))),
    ];
    let submit = (0..CONTESTANTS, 0..2_u16, 0..14_i64, outcome.clone());
    prop_oneof![
        6 => submit.prop_map(|(who, problem, step, outcome)| Event::Submit { who, problem, second: step * 25, outcome }),
        2 => (any::<prop::sample::Index>(), outcome).prop_map(|(which, outcome)| Event::Rejudge(which, outcome)),
        1 => (0..CONTESTANTS, any::<bool>()).prop_map(|(who, is)| Event::Disqualify(who, is)),
    ]
}

fn member(slot: u32, disqualified: bool) -> Change {
    let id = ParticipantId::parse("", &format!("c{}", slot * 7 % CONTESTANTS)).unwrap();
    let participant =
        Arc::new(Participant { id, display_name: String::new(), role: Role::Contestant, disqualified });
    Change::SaveMember(ParticipantSlot(slot), Member { participant, token: TokenHash([slot as u8; 32]) })
}

fn problem(slot: u16) -> Change {
    let test =
        |group: &str| TestUpload { input: ".".repeat(81), group: group.into(), ..TestUpload::default() };
    let tests =
        prepare_tests(ProblemKind::Valid, vec![test("a"), test("b")], &[], None, &mut Budget::default());
    let settings = ProblemSettings {
        id: ProblemId::parse("", &format!("p{slot}")).unwrap(),
        title: String::new(),
        kind: ProblemKind::Valid,
        statement: String::new(),
        points: None,
        limits: RunLimits::DEFAULT,
        max_tries: None,
        feedback: Feedback::Full,
    };
    Change::SaveProblem(
        ProblemSlot(slot),
        Arc::new(Problem { settings, secret: None, tests: Arc::new(tests.unwrap()) }),
    )
}

fn contest(scoring: Scoring) -> ContestState {
    let mut state = ContestState::empty(ContestSettings {
        id: ContestId::parse("", "c").unwrap(),
        title: String::new(),
        start: Moment(0),
        end: Moment(0).plus_minutes(5),
        freeze: Some(Moment(0).plus_minutes(3)),
        scoring,
        penalty_minutes: 1,
        visibility: Visibility::Public,
        unfrozen: false,
    });
    change(&mut state, (0..2).map(problem).collect());
    change(&mut state, (0..CONTESTANTS).map(|slot| member(slot, false)).collect());
    state
}

fn change(state: &mut ContestState, changes: Vec<Change>) {
    state.apply(state.edit("test", String::new(), changes), &mut HashMap::new());
}

fn rows(board: &Leaderboard, offset: usize) -> Vec<RowView> {
    board.ranked_from(offset).map(|row| board.view(row)).collect()
}

/// The standings from the verdicts alone, with none of the indexes.
fn from_scratch(state: &ContestState, view: View) -> Leaderboard {
    let mut entries = state.ledger.entries().to_vec();
    entries.sort_by_key(Entry::order);
    let attempt = if view == View::Public { Attempt::public } else { Attempt::unfrozen };
    let row = |(member, slot): (&Member, u32)| {
        let own = entries.iter().filter(|entry| entry.participant.0 == slot);
        Arc::new(Row::new(
            &state.rules,
            member.participant.clone(),
            own.filter_map(|entry| attempt(entry, &state.rules.contest)),
        ))
    };
    let ranked = state.members.iter().flatten().zip(0..).filter(|(member, _)| member.participant.is_ranked());
    Leaderboard::new(state.rules.clone(), ranked.map(row))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn live_standings_equal_a_fresh_computation(
        scoring in prop::sample::select(vec![Scoring::Icpc, Scoring::Ioi, Scoring::Puzzle]),
        events in prop::collection::vec(event(), 1..70),
    ) {
        let mut state = contest(scoring);
        for event in events {
            let snapshot = state.standings.board(View::Unfrozen).clone();
            let (snapshot_rows, count) = (rows(&snapshot, 0), state.ledger.entries().len());
            match event {
                Event::Submit { who, problem, second, outcome: (verdict, passed) } => state.add(Entry {
                    id: SubmissionId(count as i64),
                    time: Moment(second * 1_000_000),
                    participant: ParticipantSlot(who),
                    problem: ProblemSlot(problem),
                    timing: Timing::InContest,
                    verdict,
                    passed,
                    request: None,
                }),
                Event::Rejudge(which, (verdict, passed)) => {
                    let findings = Findings::Overridden { reason: String::new() };
                    let judgement = Judgement { time: Moment(0), revision: Revision(1), verdict, passed, findings };
                    change(&mut state, vec![Change::Judge(SubmissionId(which.index(count.max(1)) as i64), judgement)]);
                }
                Event::Disqualify(who, is) => change(&mut state, vec![member(who, is)]),
            }
            prop_assert_eq!(rows(&snapshot, 0), snapshot_rows);
            for view in [View::Public, View::Unfrozen] {
                let (live, fresh) = (state.standings.board(view), rows(&from_scratch(&state, view), 0));
                prop_assert_eq!(&rows(live, 0), &fresh);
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
