//! Reading a roster and comparing it with a contest, as `participant import` does before it sends anything.

use std::path::Path;

use encoding_rs::Encoding;

use crate::{
    contest::{Action, AuditQuery, LookAlikes, Participant, Word, checked_text},
    import::{
        ContestEncoding, Imported,
        roster::{self, BlankIds, Choices, Existing, Interface, Line, Outline, Plan, RosterFile, Spelling},
    },
    judge::{Caller, Judge, Result},
    limits::{MAX_ITEMS_PER_PAGE, MAX_NAME_CHARS, MAX_WARNINGS_PER_REPLY},
};

pub(crate) enum RosterSource {
    File {
        name: String,
        content: Vec<u8>,
        encoding: Option<&'static Encoding>,
        choices: Choices,
    },
    /// Holds the id of another contest.
    Contest(String),
}

pub(crate) struct RosterRequest {
    pub contest_id: String,
    pub source: RosterSource,
    pub existing: Existing,
    pub spellings: Vec<Spelling>,
}

#[derive(Default)]
pub(crate) struct RosterReading {
    pub outline: Outline,
    pub faults: Vec<String>,
    pub remarks: Vec<String>,
    pub look_alikes: Vec<LookAlikes>,
    /// Empty if there is a fault.
    pub plan: Plan,
}

impl RosterReading {
    /// Keeps the remarks and the faults of one step, and returns its result.
    fn record<T>(&mut self, Imported { notes, warnings, result }: Imported<T>) -> Option<T> {
        let remarks = notes.iter().chain(&warnings).take(MAX_WARNINGS_PER_REPLY);
        self.remarks.extend(remarks.map(|remark| remark.trim().to_owned()));
        if let Err(refusal) = &result {
            self.faults.extend(refusal.to_string().lines().take(MAX_WARNINGS_PER_REPLY).map(str::to_owned));
        }
        result.ok()
    }
}

impl Judge {
    pub async fn read_roster(&self, caller: &Caller, request: RosterRequest) -> Result<RosterReading> {
        caller.require_admin()?;
        let RosterRequest { contest_id, source, existing, spellings } = request;
        let contest_encoding = ContestEncoding::named(self.get_contest(caller, &contest_id)?.encoding_name());
        let present = self.everybody_in(&contest_id)?;
        let deleted_ids = self.deleted_ids(&contest_id).await?;
        let mut reading = RosterReading::default();
        let lines: Option<Vec<Line>> = match source {
            RosterSource::Contest(other) => {
                let people = self.everybody_in(&other)?.iter().map(Participant::to_stated).collect();
                reading.record(roster::from_contest(&other, people))
            }
            RosterSource::File { name, content, encoding, choices } => {
                let (name, contest_id) =
                    (checked_text("file.name", name, MAX_NAME_CHARS)?, contest_id.clone());
                let read = move || {
                    let file =
                        RosterFile { name: Path::new(&name), bytes: &content, encoding, contest_encoding };
                    let blank_ids =
                        if existing == Existing::Updated { BlankIds::Allowed } else { BlankIds::Refused };
                    (roster::outline(&file, &choices), roster::read(&file, &contest_id, &choices, blank_ids))
                };
                let (outline, lines) = self.pools.jury_work.run(read).await?;
                reading.outline = outline;
                reading.record(lines)
            }
        };
        let Some(mut lines) = lines else { return Ok(reading) };
        let compare = move || {
            reading.look_alikes = roster::look_alikes(&lines, &present);
            roster::respell(&mut lines, &spellings);
            let plan = roster::plan(&contest_id, lines, &present, &deleted_ids, existing, Interface::Page);
            reading.plan = reading.record(plan).unwrap_or_default();
            reading
        };
        self.pools.jury_work.run(compare).await
    }

    fn everybody_in(&self, contest_id: &str) -> Result<Vec<Participant>> {
        let shared: Vec<_> =
            self.state()?.contest(contest_id)?.roster.participants_by_id(None).cloned().collect();
        Ok(shared.iter().map(|one| Participant::clone(one)).collect())
    }

    /// A made-up id is never given twice, so the ids of deleted participants are looked up in the audit log.
    async fn deleted_ids(&self, contest_id: &str) -> Result<Vec<String>> {
        let query = AuditQuery {
            contest_id: Some(contest_id.to_owned()),
            participant_id: None,
            newest_first: false,
            since_creation: true,
        };
        let (mut ids, mut after) = (Vec::new(), None);
        loop {
            let entries = self.reads.audit_entries(&query, after, MAX_ITEMS_PER_PAGE).await?;
            let Some(last) = entries.last() else { return Ok(ids) };
            after = Some(last.id);
            let deletions =
                entries.into_iter().filter(|entry| entry.action == Action::DeleteParticipant.word());
            ids.extend(deletions.map(|entry| entry.detail));
        }
    }
}
