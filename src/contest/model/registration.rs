//! How people may enter a contest by themselves.

use super::{
    AttributeName, Invalid, Participant, ParticipantId, StatedAttributes, StatedParticipant, checked_text,
};
use crate::limits::{
    DEFAULT_REGISTRATION_LIMIT, DEFAULT_REGISTRATIONS_PER_ADDRESS, MAX_NAME_CHARS, MAX_REGISTRATION_LIMIT,
};

#[derive(Debug, Clone, Default)]
pub(crate) struct StatedRegistration {
    pub is_open: bool,
    pub code: String,
    pub attributes: Vec<String>,
    pub limit: Option<u32>,
    pub limit_per_address: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Registration {
    pub is_open: bool,
    /// The registration code, or empty if none is needed. No reply holds it.
    pub code: String,
    /// The attributes that a newcomer must give. No others are allowed.
    pub attributes: Vec<AttributeName>,
    /// Nobody can register once the contest has this many contestants.
    pub limit: u32,
    /// How often one address may try to register in an hour.
    pub limit_per_address: u32,
}

impl Registration {
    pub fn new(stated: StatedRegistration) -> Result<Self, Invalid> {
        let limit = stated.limit.unwrap_or(DEFAULT_REGISTRATION_LIMIT);
        let limit_per_address = stated.limit_per_address.unwrap_or(DEFAULT_REGISTRATIONS_PER_ADDRESS);
        Ok(Self {
            is_open: stated.is_open,
            code: checked_text("registration_code", stated.code.trim().to_owned(), MAX_NAME_CHARS)?,
            attributes: AttributeName::parse_list("registration_attributes", &stated.attributes)?,
            limit: checked_limit("registration_limit", limit)?,
            limit_per_address: checked_limit("registration_limit_per_address", limit_per_address)?,
        })
    }

    pub fn to_stated(&self) -> StatedRegistration {
        StatedRegistration {
            is_open: self.is_open,
            code: self.code.clone(),
            attributes: self.attributes.iter().map(ToString::to_string).collect(),
            limit: Some(self.limit),
            limit_per_address: Some(self.limit_per_address),
        }
    }

    pub fn needs_code(&self) -> bool {
        !self.code.is_empty()
    }

    /// Letter case does not matter, since a phone may change it.
    pub fn accepts_code(&self, code: &str) -> bool {
        !self.needs_code() || code.trim().to_lowercase() == self.code.to_lowercase()
    }

    /// Makes a contestant from the name and attributes that somebody registers with.
    pub fn newcomer(
        &self,
        id: &ParticipantId,
        name: &str,
        attributes: StatedAttributes,
    ) -> Result<Participant, Invalid> {
        let display_name = name.trim().to_owned();
        if display_name.is_empty() {
            return Err(Invalid::missing("display_name"));
        }
        require_one_line("display_name", &display_name)?;
        let stated = StatedParticipant {
            id: id.to_string(),
            display_name,
            attributes,
            ..StatedParticipant::default()
        };
        let mut newcomer = Participant::new(stated)?;
        for given in newcomer.attributes.iter() {
            if !self.attributes.contains(&given.name) {
                return Err(Invalid::new("attributes", format!("`{}` is not asked for", given.name)));
            }
            require_one_line(&format!("attributes.{}", given.name), &given.value)?;
        }
        if let Some(name) = self.attributes.iter().find(|name| newcomer.attributes.value(name).is_empty()) {
            return Err(Invalid::missing(format!("attributes.{name}")));
        }
        newcomer.attributes.spell_as_in(&mut self.attributes.iter().cloned().collect());
        Ok(newcomer)
    }
}

fn checked_limit(field: &str, limit: u32) -> Result<u32, Invalid> {
    if limit == 0 {
        return Err(Invalid::new(field, "is 0; to let nobody in, close the registration"));
    }
    if limit > MAX_REGISTRATION_LIMIT {
        return Err(Invalid::past_limit(field, MAX_REGISTRATION_LIMIT));
    }
    Ok(limit)
}

fn require_one_line(field: &str, text: &str) -> Result<(), Invalid> {
    if text.contains(char::is_control) {
        return Err(Invalid::new(field, "cannot hold a line break or another control character"));
    }
    Ok(())
}
