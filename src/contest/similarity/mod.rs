//! Finds the contestants whose programs are most alike. The result is evidence for a person, and no verdict.

mod fingerprints;
#[cfg(test)]
mod tests;
mod tokens;

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use itertools::Itertools;

pub(crate) use self::fingerprints::{Fingerprints, GivenCode};
use crate::{
    contest::{ParticipantSlot, SubmissionId},
    limits::{MAX_SHARED_RANGES_PER_PROGRAM, MAX_SIMILAR_PAIRS},
};

/// Code is common, and is ignored, if more than half of the contestants have it. That number is kept within this range,
/// so that a small class can have copies at all, and a large one costs no more for each program.
const MOST_HOLDERS: RangeInclusive<usize> = 4..=40;
/// Two short programs may share this much by chance.
const MIN_SHARED_FINGERPRINTS: u32 = 5;
const MIN_PERCENT: u32 = 25;

pub(crate) struct ComparedProgram {
    pub submission: SubmissionId,
    pub contestant: ParticipantSlot,
    pub fingerprints: Fingerprints,
}

pub(crate) struct Similarity {
    pub percent: u32,
    /// In the order in which the programs were given.
    pub programs: [SharedCode; 2],
}

pub(crate) struct SharedCode {
    pub submission: SubmissionId,
    pub contestant: ParticipantSlot,
    pub lines: Vec<RangeInclusive<u32>>,
}

/// The programs that have one fingerprint.
#[derive(Default)]
struct Holders {
    /// Indexes of programs, in ascending order.
    programs: Vec<usize>,
    /// What the fingerprint counts for: 1 if two contestants have it at most, and less with each further one.
    weight: f64,
}

/// What two programs share.
#[derive(Clone, Copy, Default)]
struct Overlap {
    count: u32,
    weight: f64,
}

struct Candidate {
    percent: u32,
    shared_weight: f64,
    programs: [usize; 2],
}

/// Returns the most similar pair of programs of each two contestants, the most alike first.
pub(crate) fn find_similar(programs: &[ComparedProgram], given: &GivenCode) -> Vec<Similarity> {
    let index = index_unusual_code(programs, given);
    let own_holders: Vec<Vec<&Holders>> = programs
        .iter()
        .map(|program| hashes(program).filter_map(|hash| index.get(&hash)).collect())
        .collect();
    let weights: Vec<f64> =
        own_holders.iter().map(|all| all.iter().map(|holders| holders.weight).sum()).collect();

    let mut candidates = Vec::new();
    for (first, all_holders) in own_holders.iter().enumerate() {
        let mut overlaps: HashMap<usize, Overlap> = HashMap::new();
        for Holders { programs: holders, weight } in all_holders {
            for &second in &holders[holders.partition_point(|&other| other <= first)..] {
                let overlap = overlaps.entry(second).or_default();
                (overlap.count, overlap.weight) = (overlap.count + 1, overlap.weight + weight);
            }
        }
        for (second, Overlap { count, weight }) in overlaps {
            let percent = (200.0 * weight / (weights[first] + weights[second])).round() as u32;
            if programs[first].contestant != programs[second].contestant
                && count >= MIN_SHARED_FINGERPRINTS
                && percent >= MIN_PERCENT
            {
                candidates.push(Candidate { percent, shared_weight: weight, programs: [first, second] });
            }
        }
    }
    candidates.sort_by(|a, b| {
        b.percent
            .cmp(&a.percent)
            .then(b.shared_weight.total_cmp(&a.shared_weight))
            .then(a.programs.cmp(&b.programs))
    });
    let contestants = |candidate: &&Candidate| {
        let [a, b] = candidate.programs.map(|index| programs[index].contestant);
        (a.min(b), a.max(b))
    };
    let describe = |&Candidate { percent, programs: [first, second], .. }: &Candidate| Similarity {
        percent,
        programs: [(first, second), (second, first)]
            .map(|(own, other)| shared_code(&programs[own], &programs[other], &index)),
    };
    candidates.iter().unique_by(contestants).take(MAX_SIMILAR_PAIRS).map(describe).collect()
}

fn hashes(program: &ComparedProgram) -> impl Iterator<Item = u64> {
    program.fingerprints.all.iter().map(|fingerprint| fingerprint.hash).sorted_unstable().dedup()
}

fn index_unusual_code(programs: &[ComparedProgram], given: &GivenCode) -> HashMap<u64, Holders> {
    let mut index: HashMap<u64, Holders> = HashMap::new();
    for (number, program) in programs.iter().enumerate() {
        for hash in hashes(program).filter(|hash| !given.0.contains(hash)) {
            index.entry(hash).or_default().programs.push(number);
        }
    }
    let contestant_count = programs.iter().map(|program| program.contestant).unique().count();
    let most_holders = (contestant_count / 2).clamp(*MOST_HOLDERS.start(), *MOST_HOLDERS.end());
    index.retain(|_, holders| {
        let count = holders
            .programs
            .iter()
            .map(|&number| programs[number].contestant)
            .sorted_unstable()
            .dedup()
            .count();
        holders.weight = 1.0 / (count.max(2) - 1) as f64;
        count <= most_holders
    });
    index
}

fn shared_code(own: &ComparedProgram, other: &ComparedProgram, index: &HashMap<u64, Holders>) -> SharedCode {
    let in_other: HashSet<u64> = hashes(other).filter(|hash| index.contains_key(hash)).collect();
    let shared =
        own.fingerprints.all.iter().filter(|one| in_other.contains(&one.hash)).map(|one| one.lines.clone());
    let joined = shared.coalesce(|before, after| match *after.start() <= before.end() + 1 {
        true => Ok(*before.start()..=*before.end().max(after.end())),
        false => Err((before, after)),
    });
    SharedCode {
        submission: own.submission,
        contestant: own.contestant,
        lines: joined.take(MAX_SHARED_RANGES_PER_PROGRAM).collect(),
    }
}
