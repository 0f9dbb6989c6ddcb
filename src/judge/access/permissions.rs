//! What each role may do.

use crate::contest::{Participant, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Permission {
    // The next permissions are about one contest. A participant has them in their own, and anybody else in all.
    /// See the contest and its public leaderboard, even if it is for participants only.
    SeeContest,
    /// Read the problems from the start on, submit for oneself, and read one's own submissions.
    Compete,
    /// Read every test and every submission.
    ActAsJury,
    /// Add contestants, and read the problems and the submissions as they would.
    ActAsSite,
    /// Submit for the contestants, and start their windows.
    SubmitForOthers,
    /// Claim the contest's programs, and report how they ran.
    RunPrograms,
    /// Read all that is kept from the public, answer, announce, correct verdicts, move the times, and manage the
    /// contestants. Only the contest's officials (its jurors and the admin) have this permission.
    Officiate,

    // The next permissions are about the whole server.
    /// Call the checkers, and read back one's own checks.
    UseCheckers,
    ReadAllChecks,
    /// Add and read accounts, make sign-in links, and join a participant to an account.
    ManageAccounts,
    /// Change any contest, and operate the server.
    Administer,
}

pub(super) const ADMIN_PERMISSIONS: &[Permission] = &[
    Permission::SeeContest,
    Permission::ActAsJury,
    Permission::RunPrograms,
    Permission::SubmitForOthers,
    Permission::Officiate,
    Permission::UseCheckers,
    Permission::ReadAllChecks,
    Permission::ManageAccounts,
    Permission::Administer,
];

pub(super) const RUNNER_PERMISSIONS: &[Permission] = &[
    Permission::SeeContest,
    Permission::ActAsJury,
    Permission::SubmitForOthers,
    Permission::RunPrograms,
    Permission::UseCheckers,
];

pub(super) const SITE_PERMISSIONS: &[Permission] =
    &[Permission::SeeContest, Permission::ActAsSite, Permission::SubmitForOthers, Permission::ManageAccounts];

pub(super) fn permissions_of(participant: &Participant) -> &'static [Permission] {
    match participant.role {
        // A disqualified contestant may still read. `admission` refuses their submissions.
        Role::Contestant => &[Permission::SeeContest, Permission::Compete],
        Role::Runner | Role::Jury if participant.disqualified => &[Permission::SeeContest],
        Role::Runner => RUNNER_PERMISSIONS,
        Role::Jury => &[Permission::SeeContest, Permission::ActAsJury, Permission::Officiate],
    }
}
