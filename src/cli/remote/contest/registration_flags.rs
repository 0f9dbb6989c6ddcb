//! The flags that say how people may enter a contest by themselves.

use crate::{cli::remote::changed_fields::ChangedFields, import::split_names, wire::v1};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum RegistrationState {
    Open,
    Closed,
}

#[derive(Clone, clap::Args)]
pub(super) struct RegistrationFlags {
    /// Whether anybody may enter the contest and get a token; closed at first
    #[arg(long)]
    registration: Option<RegistrationState>,
    /// What they must know to do so; '' for none
    #[arg(long, value_name = "CODE")]
    registration_code: Option<String>,
    /// The attributes that they must give, such as country,club
    #[arg(long, value_name = "NAMES")]
    registration_attributes: Option<String>,
    /// Nobody can register once there are this many contestants; 10000 at first
    #[arg(long, value_name = "N")]
    registration_limit: Option<u32>,
    /// How often one address may try to register in an hour; 100 at first
    #[arg(long, value_name = "N")]
    registration_limit_per_address: Option<u32>,
}

impl RegistrationFlags {
    /// A contest with these settings and no others.
    pub fn into_message(self) -> v1::Contest {
        v1::Contest {
            registration_open: self.registration == Some(RegistrationState::Open),
            registration_code: self.registration_code.unwrap_or_default(),
            registration_attributes: split_names(&self.registration_attributes.unwrap_or_default()),
            registration_limit: self.registration_limit,
            registration_limit_per_address: self.registration_limit_per_address,
            ..Default::default()
        }
    }

    pub fn add_to(&self, fields: &mut ChangedFields) {
        fields.add_if_given("registration_open", &self.registration);
        fields.add_if_given("registration_code", &self.registration_code);
        fields.add_if_given("registration_attributes", &self.registration_attributes);
        fields.add_if_given("registration_limit", &self.registration_limit);
        fields.add_if_given("registration_limit_per_address", &self.registration_limit_per_address);
    }
}
