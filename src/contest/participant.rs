use super::ParticipantId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Contestant,
    Runner,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Participant {
    pub id: ParticipantId,
    pub display_name: String,
    pub role: Role,
    pub disqualified: bool,
}

impl Participant {
    pub fn is_ranked(&self) -> bool {
        self.role == Role::Contestant && !self.disqualified
    }
}
