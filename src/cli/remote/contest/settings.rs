//! The flags that give a contest's settings, for `contest create` and `contest update`.

use anyhow::Result;
use prost_types::FieldMask;

use crate::{
    cli::{
        remote::changed_fields::ChangedFields,
        terminal::{
            times::{self, When, parse_length},
            words::{wire_number_or_zero, word_parser},
        },
    },
    contest::{Length, Scoring, Visibility},
    import::split_names,
    wire::v1,
};

#[derive(Clone, clap::Args)]
pub(super) struct Settings {
    /// The contest's id
    pub contest: String,
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// The start: 2027-03-06T10:00+01:00, '2027-03-06 10:00[Europe/Berlin]', now (the default) or +10m
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    start: Option<When>,
    /// The end: a time, or a length such as +90m or +11w, which for a new contest counts from the start
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    end: Option<When>,
    /// When the public leaderboard freezes: a time, or a length as for --end
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    freeze: Option<When>,
    /// Give each contestant a window of this length, such as 90m, from their own start
    #[arg(long, value_name = "LENGTH", value_parser = parse_length)]
    duration: Option<Length>,
    /// The scoring rule; icpc at first
    #[arg(long, value_parser = word_parser::<Scoring>())]
    scoring: Option<Scoring>,
    /// What a costing try adds under icpc scoring; 20 at first
    #[arg(long, value_name = "N")]
    penalty_minutes: Option<u32>,
    /// Under puzzle scoring, what solving every problem earns for each whole minute left; 0 at first
    #[arg(long, value_name = "POINTS")]
    bonus_per_minute: Option<u32>,
    /// Your own rules, which contestants read before they start
    #[arg(long, value_name = "TEXT")]
    rules: Option<String>,
    /// The encoding of its sources, tests and answers that are not Unicode, such as windows-1251; "" for none
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Give contestants no link that opens a puzzle in SudokuPad
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    hide_sudokupad_links: Option<bool>,
    /// From the end on, let contestants read every test with its answer
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    open_tests_after_end: Option<bool>,
    /// Who can see the contest and its leaderboard; public at first
    #[arg(long, value_parser = word_parser::<Visibility>())]
    visibility: Option<Visibility>,
    /// The participants' attributes that everybody may read and filter by, such as class,school; none at first
    #[arg(long, value_name = "NAMES")]
    public_attributes: Option<String>,
    #[command(flatten)]
    registration: RegistrationFlags,
}

impl Settings {
    /// Whether any of the times is relative, and so depends on the contest's current times.
    pub fn has_relative_time(&self) -> bool {
        [self.start, self.end, self.freeze].iter().any(|time| matches!(time, Some(When::Relative(_))))
    }

    /// Converts the flags to a message. A length such as `+15m` moves a time from its value in `current`. If `current`
    /// has no such time, the start counts from now, and the end and the freeze count from the start.
    pub fn into_message(self, current: &v1::Contest) -> v1::Contest {
        let now = times::now();
        let this_second = times::start_of_this_second();
        let current_start = times::from_wire(current.start_time).unwrap_or(this_second);
        let start = self.start.map_or(current_start, |start| start.resolve(this_second, current_start));
        let end_base = times::from_wire(current.end_time).unwrap_or(start);
        let freeze_base = times::from_wire(current.freeze_time).unwrap_or(start);
        v1::Contest {
            id: self.contest,
            title: self.title.unwrap_or_default(),
            start_time: Some(start.into()),
            end_time: self.end.map(|end| end.resolve(now, end_base).into()),
            freeze_time: self.freeze.map(|freeze| freeze.resolve(now, freeze_base).into()),
            scoring: wire_number_or_zero(self.scoring),
            penalty_minutes: self.penalty_minutes,
            visibility: wire_number_or_zero(self.visibility),
            public_attributes: split_names(&self.public_attributes.unwrap_or_default()),
            duration: self.duration.map(Into::into),
            bonus_per_minute: self.bonus_per_minute.unwrap_or(0),
            hide_sudokupad_links: self.hide_sudokupad_links.unwrap_or(false),
            open_tests_after_end: self.open_tests_after_end.unwrap_or(false),
            encoding: self.encoding.unwrap_or_default(),
            rules: self.rules.unwrap_or_default(),
            ..self.registration.into_message()
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Changes {
    #[command(flatten)]
    pub settings: Settings,
    /// Take the freeze away
    #[arg(long, conflicts_with = "freeze")]
    no_freeze: bool,
    /// Take the duration away, so that all share the contest's clock and see its leaderboard
    #[arg(long, conflicts_with = "duration")]
    no_duration: bool,
    /// Count every bonus to the end and the duration as they now are, and not as they were when each window began
    #[arg(long)]
    pub move_bonus: bool,
}

impl Changes {
    pub fn mask(&self) -> Result<FieldMask> {
        let settings = &self.settings;
        let mut fields = ChangedFields::default();
        fields.add_if_given("title", &settings.title);
        fields.add_if_given("start_time", &settings.start);
        fields.add_if_given("end_time", &settings.end);
        // The server clears a field that is in the mask and has no value.
        if settings.freeze.is_some() || self.no_freeze {
            fields.add("freeze_time");
        }
        fields.add_if_given("scoring", &settings.scoring);
        fields.add_if_given("penalty_minutes", &settings.penalty_minutes);
        fields.add_if_given("visibility", &settings.visibility);
        fields.add_if_given("public_attributes", &settings.public_attributes);
        if settings.duration.is_some() || self.no_duration {
            fields.add("duration");
        }
        fields.add_if_given("bonus_per_minute", &settings.bonus_per_minute);
        fields.add_if_given("rules", &settings.rules);
        fields.add_if_given("hide_sudokupad_links", &settings.hide_sudokupad_links);
        fields.add_if_given("open_tests_after_end", &settings.open_tests_after_end);
        fields.add_if_given("encoding", &settings.encoding);
        settings.registration.add_to(&mut fields);
        // An empty mask would mean every field that is set. `id` fills it, and changes no setting.
        if self.move_bonus {
            fields.add("id");
        }
        fields.into_mask()
    }
}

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
    /// Returns a contest message with only the registration settings filled in.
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
