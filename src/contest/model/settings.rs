//! A contest's title, times and scoring rule.

use encoding_rs::Encoding;

use super::{
    AttributeName, Attributes, Clearance, ContestId, Invalid, Length, Moment, Participant, Registration,
    StatedRegistration, SubmissionSummary, checked_text, invalid::checked_name,
    own_clock::check_window_length, required,
};
use crate::{
    format::escape,
    limits::{MAX_BONUS_PER_MINUTE, MAX_NOTE_CHARS, MAX_PENALTY_MINUTES},
};

const DEFAULT_PENALTY_MINUTES: u32 = 20;

/// The name of a scoring rule. Its methods in `contest::scoring` say all that differs between the rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Scoring {
    #[default]
    Icpc,
    Ioi,
    Puzzle,
    Best,
}

/// Who may know of a contest and see its leaderboard.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Visibility {
    #[default]
    Public,
    Participants,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct StatedContest {
    pub id: String,
    pub title: String,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    pub freeze: Option<Moment>,
    pub scoring: Option<Scoring>,
    pub penalty_minutes: Option<u32>,
    pub visibility: Option<Visibility>,
    pub public_attributes: Vec<String>,
    pub duration: Option<Length>,
    pub bonus_per_minute: u32,
    pub encoding: String,
    pub hide_sudokupad_links: bool,
    pub open_tests_after_end: bool,
    pub rules: String,
    pub registration: StatedRegistration,
}

impl StatedContest {
    pub fn with_times(self, ContestTimes { start, end, freeze }: ContestTimes) -> Self {
        Self { start: Some(start), end: Some(end), freeze, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ContestSettings {
    pub id: ContestId,
    pub title: String,
    pub start: Moment,
    pub end: Moment,
    pub freeze: Option<Moment>,
    pub scoring: Scoring,
    pub penalty_minutes: u32,
    pub visibility: Visibility,
    pub public_attributes: Vec<AttributeName>,
    /// The length of each contestant's own window. If unset, all contestants share the contest's clock.
    pub duration: Option<Length>,
    pub bonus_per_minute: u32,
    pub hide_sudokupad_links: bool,
    pub open_tests_after_end: bool,
    /// The encoding of sources and text answers that are not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The organiser's own words, which a contestant reads before starting.
    pub rules: String,
    pub registration: Registration,
    /// Whether the jury has lifted the freeze.
    pub unfrozen: bool,
    /// The end as it was at the start, if it has been moved since. On a shared clock, the bonus counts to it.
    pub promised_end: Option<Moment>,
}

/// The settings of a contest that a verdict depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GradingSettings {
    pub scoring: Scoring,
    pub encoding: Option<&'static Encoding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ContestTimes {
    pub start: Moment,
    pub end: Moment,
    pub freeze: Option<Moment>,
}

impl ContestSettings {
    pub fn new(stated: StatedContest) -> Result<Self, Invalid> {
        let id = ContestId::parse("id", &stated.id)?;
        let title = checked_name("title", stated.title, &id)?;
        let start = required("start_time", stated.start)?.checked("start_time")?;
        let end = required("end_time", stated.end)?.checked("end_time")?;
        if end <= start {
            return Err(Invalid::new("end_time", format!("{end} is not after the start, {start}")));
        }
        if let Some(freeze) = stated.freeze
            && !(start..=end).contains(&freeze)
        {
            let message =
                format!("{freeze} is not between {start} and {end}; move the freeze, or take it away");
            return Err(Invalid::new("freeze_time", message));
        }
        let penalty_minutes = stated.penalty_minutes.unwrap_or(DEFAULT_PENALTY_MINUTES);
        if penalty_minutes > MAX_PENALTY_MINUTES {
            return Err(Invalid::past_limit("penalty_minutes", MAX_PENALTY_MINUTES));
        }
        let scoring = stated.scoring.unwrap_or_default();
        check_duration(stated.duration, stated.freeze)?;
        check_bonus(stated.bonus_per_minute, scoring)?;
        Ok(Self {
            id,
            title,
            start,
            end,
            freeze: stated.freeze,
            scoring,
            penalty_minutes,
            visibility: stated.visibility.unwrap_or_default(),
            public_attributes: AttributeName::parse_list("public_attributes", &stated.public_attributes)?,
            duration: stated.duration,
            bonus_per_minute: stated.bonus_per_minute,
            hide_sudokupad_links: stated.hide_sudokupad_links,
            open_tests_after_end: stated.open_tests_after_end,
            encoding: parse_encoding(&stated.encoding)?,
            rules: checked_text("rules", stated.rules, MAX_NOTE_CHARS)?,
            registration: Registration::new(stated.registration)?,
            unfrozen: false,
            promised_end: None,
        })
    }

    /// The settings that replace these at `now`. The id stays. Moving the end into the future brings back a
    /// freeze that was lifted.
    pub fn updated(&self, stated: StatedContest, now: Moment) -> Result<Self, Invalid> {
        let new = Self::new(StatedContest { id: self.id.to_string(), ..stated })?;
        if self.has_open_tests_at(now) && new.open_tests_after_end && now < new.end {
            let message = "the contestants may have read the answers, since the tests were opened at the end; \
                           to go on all the same, the admin closes the tests first";
            return Err(Invalid::new("end_time", message));
        }
        let is_rescheduled = self.start < new.start && self.end != new.end;
        let keeps_promise = self.start.max(new.start) <= now && !is_rescheduled;
        let promised_end = self.promised_end.unwrap_or(self.end);
        Ok(Self {
            unfrozen: self.unfrozen && new.end <= now,
            promised_end: (keeps_promise && promised_end != new.end).then_some(promised_end),
            ..new
        })
    }

    /// Whether `other` differs only in what a juror may change: the times, and whether the registration is open.
    pub fn differs_only_in_schedule(&self, other: &Self) -> bool {
        let Self { start, end, freeze, unfrozen, promised_end, .. } = *self;
        let registration = Registration { is_open: self.registration.is_open, ..other.registration.clone() };
        *self == Self { start, end, freeze, unfrozen, promised_end, registration, ..other.clone() }
    }

    pub fn to_stated(&self) -> StatedContest {
        StatedContest {
            id: self.id.to_string(),
            title: self.title.clone(),
            start: Some(self.start),
            end: Some(self.end),
            freeze: self.freeze,
            scoring: Some(self.scoring),
            penalty_minutes: Some(self.penalty_minutes),
            visibility: Some(self.visibility),
            public_attributes: self.public_attributes.iter().map(ToString::to_string).collect(),
            duration: self.duration,
            bonus_per_minute: self.bonus_per_minute,
            hide_sudokupad_links: self.hide_sudokupad_links,
            open_tests_after_end: self.open_tests_after_end,
            encoding: self.encoding_name().to_owned(),
            rules: self.rules.clone(),
            registration: self.registration.to_stated(),
        }
    }

    /// Returns an empty string if the contest states none.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding.map_or("", Encoding::name)
    }

    pub fn grading(&self) -> GradingSettings {
        GradingSettings { scoring: self.scoring, encoding: self.encoding }
    }

    pub fn attributes_shown(&self, participant: &Participant, clearance: Clearance) -> Attributes {
        match clearance {
            Clearance::Public => participant.attributes.only(&self.public_attributes),
            Clearance::All => participant.attributes.clone(),
        }
    }

    pub fn times(&self) -> ContestTimes {
        ContestTimes { start: self.start, end: self.end, freeze: self.freeze }
    }

    pub fn takes_registrations_at(&self, time: Moment) -> bool {
        self.registration.is_open && time < self.end
    }

    /// Whether contestants may read every test with its answer.
    pub fn has_open_tests_at(&self, time: Moment) -> bool {
        self.open_tests_after_end && self.end <= time
    }

    /// Whether the contest has a freeze that has not been lifted.
    pub fn has_freeze(&self) -> bool {
        self.is_frozen_at(self.end)
    }

    /// Whether the verdict of `submission` bears on the public leaderboard.
    pub fn shows_verdict_of(&self, participant: &Participant, submission: &SubmissionSummary) -> bool {
        self.counts(participant, submission) && !self.is_frozen_at(submission.time)
    }

    /// Whether the public may not see the verdict of a submission made at `time`.
    pub fn is_frozen_at(&self, time: Moment) -> bool {
        !self.unfrozen && self.freeze.is_some_and(|freeze| freeze <= time)
    }
}

/// An empty `name` means no encoding. UTF-16 is known by its byte order mark, and cannot be stated.
pub(crate) fn parse_encoding(name: &str) -> Result<Option<&'static Encoding>, Invalid> {
    match Encoding::for_label(name.as_bytes()).filter(|encoding| encoding.is_ascii_compatible()) {
        None if !name.is_empty() => {
            let examples = "such as windows-1251, ibm866, koi8-r, windows-1252 or gbk";
            Err(Invalid::new("encoding", format!("`{}` is no code page, {examples}", escape(name))))
        }
        found => Ok(found),
    }
}

fn check_duration(duration: Option<Length>, freeze: Option<Moment>) -> Result<(), Invalid> {
    let Some(duration) = duration else { return Ok(()) };
    if duration <= Length::default() {
        return Err(Invalid::new("duration", "must be longer than 0"));
    }
    if freeze.is_some() {
        let message = "a contest with a duration has no freeze, since its results are withheld until its end";
        return Err(Invalid::new("freeze_time", message));
    }
    check_window_length("duration", duration).map(drop)
}

fn check_bonus(bonus_per_minute: u32, scoring: Scoring) -> Result<(), Invalid> {
    if bonus_per_minute > MAX_BONUS_PER_MINUTE {
        return Err(Invalid::past_limit("bonus_per_minute", MAX_BONUS_PER_MINUTE));
    }
    if bonus_per_minute > 0 && !scoring.allows_time_bonus() {
        return Err(Invalid::new(
            "bonus_per_minute",
            "needs puzzle scoring; under another rule it must be 0",
        ));
    }
    Ok(())
}
