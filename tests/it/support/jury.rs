//! Short ways to ask and answer questions, give attributes, and read the audit log.

use tonic::Status;

use super::{Api, Judge, binary::Desk, v1};

pub fn attributes<Map: FromIterator<(String, String)>>(pairs: &[(&str, &str)]) -> Map {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Judge {
    /// For commands that call this server. The test needs a runtime with several threads.
    pub fn desk(&self) -> Desk {
        let mut desk = Desk::new();
        desk.url.clone_from(&self.url);
        desk
    }
}

impl Api {
    pub async fn give_attributes(&self, id: &str, pairs: &[(&str, &str)]) -> Result<(), Status> {
        let updates =
            vec![v1::Participant { id: id.into(), attributes: attributes(pairs), ..Default::default() }];
        let request = v1::ImportParticipantsRequest { contest_id: "c".into(), updates, ..Default::default() };
        self.admin().import_participants(request).await.map(drop)
    }

    pub async fn ask(&self, problem: &str, text: &str) -> Result<v1::Clarification, Status> {
        let request = v1::AskQuestionRequest {
            contest_id: "c".into(),
            problem_id: problem.into(),
            text: text.into(),
            ..Default::default()
        };
        Ok(self.contest().ask_question(request).await?.into_inner().clarification.unwrap())
    }

    pub async fn answer(
        &self,
        id: &str,
        text: &str,
        audience: v1::Audience,
    ) -> Result<v1::Clarification, Status> {
        let request = v1::AnswerQuestionRequest {
            contest_id: "c".into(),
            clarification_id: id.into(),
            text: text.into(),
            audience: audience.into(),
            expected_answer: None,
        };
        Ok(self.admin().answer_question(request).await?.into_inner().clarification.unwrap())
    }

    /// With an empty `participant`, all that the caller may read.
    pub async fn clarifications(&self, participant: &str) -> Result<Vec<v1::Clarification>, Status> {
        let request = v1::ListClarificationsRequest {
            contest_id: "c".into(),
            participant_id: participant.into(),
            ..Default::default()
        };
        Ok(self.contest().list_clarifications(request).await?.into_inner().clarifications)
    }

    /// The whole server's latest entries, newest first, each as `ACTOR ACTION`.
    pub async fn latest_audit(&self, count: i32) -> Vec<String> {
        let request =
            v1::ListAuditEntriesRequest { page_size: count, newest_first: true, ..Default::default() };
        let entries = self.admin().list_audit_entries(request).await.unwrap().into_inner().audit_entries;
        entries.iter().map(|entry| format!("{} {}", entry.actor, entry.action)).collect()
    }
}
