//! The report of answers that solve somebody else's personal puzzle.

use std::{collections::HashMap, sync::Arc};

use super::{Caller, Error, Judge, Page, Paged, Result};
use crate::contest::{Copies, ParticipantId, Role, SubmissionId, TestNumber, Verdict};

pub(crate) struct CopiedAnswer {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub test: TestNumber,
    pub owner: ParticipantId,
}

impl Judge {
    pub async fn list_copied_answers(
        &self,
        caller: &Caller,
        (contest_id, problem_id): (&str, &str),
        page: &Page,
    ) -> Result<Paged<CopiedAnswer>> {
        caller.require_admin()?;
        let cursor = page.open::<(SubmissionId, TestNumber)>(("copies", contest_id, problem_id))?;
        let (slot, secret, contestants, ids) = {
            let state = self.state()?;
            let contest = state.contest(contest_id)?;
            let (slot, problem) = contest.find_problem(problem_id)?;
            let participants = contest.members.iter().flatten().map(|member| &member.participant);
            let contestants: Arc<[_]> =
                participants.filter(|one| one.role == Role::Contestant).map(|one| one.id.clone()).collect();
            let suspects = contest
                .ledger
                .entries()
                .iter()
                .filter(|entry| entry.problem == slot && entry.verdict != Verdict::Accepted);
            let ids: Vec<_> = suspects
                .map(|entry| entry.id)
                .filter(|&id| cursor.after.is_none_or(|(last, _)| id >= last))
                .collect();
            (slot, problem.secret.ok_or(Error::NotPersonal)?, contestants, ids)
        };
        let (mut ids, mut revisions, mut found) = (&ids[..], HashMap::new(), Vec::new());
        while !ids.is_empty() && found.len() <= cursor.size {
            let (pile, contestants) =
                (self.read_pile((contest_id, slot), &mut ids, &mut revisions).await?, contestants.clone());
            let search = move || {
                let (mut copies, mut found) = (Copies::new(secret, &contestants), Vec::new());
                for (participant, submission) in pile.submissions {
                    let owners = pile
                        .revisions
                        .get(&submission.first.revision)
                        .map(|tests| copies.owners(tests, &participant, &submission.work));
                    let copied = |(test, owner)| CopiedAnswer {
                        submission: submission.id,
                        participant: participant.clone(),
                        test,
                        owner,
                    };
                    found.extend(owners.into_iter().flatten().map(copied));
                }
                found
            };
            found.extend(
                self.jury_work
                    .run(search)
                    .await?
                    .into_iter()
                    .filter(|copy| Some((copy.submission, copy.test)) > cursor.after),
            );
        }
        Ok(cursor.take(found, |copy| (copy.submission, copy.test), |_| 0))
    }
}
