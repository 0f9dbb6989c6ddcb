//! What runners do: claiming jobs and reporting on them.

pub(super) mod claim_job;
pub(super) mod report_job;
