//! The report of programs that are alike.

use std::{ops::RangeInclusive, sync::Arc};

use encoding_rs::Encoding;
use itertools::Itertools;

use crate::{
    contest::{
        Invalid, Participant, ProblemSettings, ProblemSlot, Submission, SubmissionId, Verdict, Work,
        similarity::{ComparedProgram, Fingerprints, GivenCode, SharedCode, Similarity, find_similar},
    },
    format::decode_text,
    judge::{Caller, Error, Judge, Result, state::ContestState},
    limits::{LATEST_PROGRAMS_COMPARED, MAX_TOKENS_PER_COMPARISON},
};

const MAX_PROGRAMS_PER_READ: usize = 500;

pub(crate) struct SimilarPrograms {
    /// Each pair with its percent. The earlier program comes first.
    pub pairs: Vec<(u32, [SimilarProgram; 2])>,
    pub program_count: usize,
}

pub(crate) struct SimilarProgram {
    pub submission: SubmissionId,
    pub contestant: Arc<Participant>,
    pub shared_lines: Vec<RangeInclusive<u32>>,
}

impl Judge {
    pub async fn similar_programs(
        &self,
        caller: &Caller,
        contest_id: &str,
        problem_id: &str,
    ) -> Result<SimilarPrograms> {
        let (problem, encoding, ids) = {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            let (slot, problem) = contest.find_problem(problem_id)?;
            (problem.clone(), contest.settings().encoding, programs_to_compare(contest, slot))
        };
        let mut programs: Vec<ComparedProgram> = Vec::new();
        let mut unread = &ids[..];
        while !unread.is_empty() {
            let submissions =
                self.reads.submissions(&unread[..unread.len().min(MAX_PROGRAMS_PER_READ)]).await?;
            unread = &unread[submissions.len()..];
            let read = move || submissions.iter().filter_map(|one| fingerprint(one, encoding)).collect_vec();
            programs.extend(self.pools.jury_work.run(read).await?);
            if programs.iter().map(|one| one.fingerprints.token_count).sum::<usize>()
                > MAX_TOKENS_PER_COMPARISON
            {
                let limit = format!("{MAX_TOKENS_PER_COMPARISON} tokens in the programs that are compared");
                return Err(Invalid::past_limit("problem_id", limit).into());
            }
        }
        let program_count = programs.len();
        let found =
            self.pools.jury_work.run(move || find_similar(&programs, &given_code(&problem.settings))).await?;

        let state = self.state()?;
        let roster = &state.contest(contest_id)?.roster;
        let with_contestant = |SharedCode { submission, contestant, lines }| {
            let contestant = roster.participant(contestant).ok_or(Error::Changed("the contest"))?.clone();
            Ok::<_, Error>(SimilarProgram { submission, contestant, shared_lines: lines })
        };
        let pairs = found.into_iter().map(|Similarity { percent, programs: [earlier, later] }| {
            Ok((percent, [with_contestant(earlier)?, with_contestant(later)?]))
        });
        Ok(SimilarPrograms { pairs: pairs.collect::<Result<_>>()?, program_count })
    }
}

/// Returns each contestant's first accepted program and their latest ones, in ascending order. Practice is left out.
/// The disqualified are not, since others may have copied from them.
fn programs_to_compare(contest: &ContestState, problem: ProblemSlot) -> Vec<SubmissionId> {
    let mut ids = Vec::new();
    for (slot, entry) in contest.roster.entries() {
        let own = contest.submissions.of_participant(slot).filter(|one| {
            one.problem == problem
                && contest.submissions.language_of(one.id).is_some()
                && contest.settings().counts(&entry.participant, one)
        });
        let own = own.collect_vec();
        let first_accepted = own.iter().find(|one| one.outcome.verdict == Verdict::Accepted);
        ids.extend(own.iter().rev().take(LATEST_PROGRAMS_COMPARED).chain(first_accepted).map(|one| one.id));
    }
    ids.into_iter().sorted_unstable().dedup().collect()
}

fn fingerprint(submission: &Submission, encoding: Option<&'static Encoding>) -> Option<ComparedProgram> {
    let Work::Program(program) = &submission.work else { return None };
    let source = decode_text(&program.source, encoding).ok()?;
    Some(ComparedProgram {
        submission: submission.id,
        contestant: submission.summary().participant,
        fingerprints: Fingerprints::new(&source, &program.language),
    })
}

/// The harnesses, and whatever code the statement and the attachments hold.
fn given_code(problem: &ProblemSettings) -> GivenCode {
    let mut given = GivenCode::default();
    for harness in &problem.programs.harnesses {
        given.add(&harness.text, &harness.language);
    }
    let attached = problem.attachments.iter().filter_map(|file| str::from_utf8(&file.content).ok());
    for text in attached.chain(problem.statement.split("```")) {
        problem.programs.languages.iter().for_each(|language| given.add(text, language));
    }
    given
}
