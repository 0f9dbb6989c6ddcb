//! Rosters that the server reads, and slips.

use super::{OnWire, given, v1};
use crate::{
    contest::{AttributeName, Invalid, LookAlikes, Participant, convert_each, required},
    export::{SlipOwner, SlipSecret},
    import::{
        encoding_named,
        roster::{Choices, ColumnChoice, ColumnOutline, Existing, IdChoice, Interface, Spelling},
    },
    judge::{RosterReading, RosterRequest, RosterSource, SlipRequest},
};

impl TryFrom<v1::ReadRosterRequest> for RosterRequest {
    type Error = Invalid;

    fn try_from(request: v1::ReadRosterRequest) -> Result<Self, Invalid> {
        let read_spelling = |v1::Spelling { attribute, value, .. }| {
            Ok(Spelling { attribute: AttributeName::parse("attribute", &attribute)?, value })
        };
        Ok(Self {
            contest_id: request.contest_id,
            source: match required("source", request.source)? {
                v1::read_roster_request::Source::File(file) => {
                    read_file(file).map_err(|error| error.under("file"))?
                }
                v1::read_roster_request::Source::FromContestId(id) => RosterSource::Contest(id),
            },
            existing: if request.update { Existing::Updated } else { Existing::Refused },
            spellings: convert_each("spellings", request.spellings, read_spelling)?,
        })
    }
}

fn read_file(file: v1::RosterFile) -> Result<RosterSource, Invalid> {
    let column = |number: u32| number.checked_sub(1).map(|index| ColumnChoice::Index(index as usize));
    let columns = |field, numbers: Vec<u32>| {
        let all: Option<Vec<_>> = numbers.into_iter().map(column).collect();
        all.ok_or_else(|| Invalid::new(field, "columns are numbered from 1"))
    };
    let choices = Choices {
        sheet: given(file.sheet),
        header_line: file.header_line.map(|line| line as usize),
        id: file
            .id_column
            .map_or(IdChoice::Guessed, |number| column(number).map_or(IdChoice::MadeUp, IdChoice::From)),
        name: columns("name_columns", file.name_columns)?,
        ignored: columns("ignored_columns", file.ignored_columns)?,
        interface: Interface::Page,
    };
    let encoding = given(file.encoding).map(|name| encoding_named(&name)).transpose();
    let encoding = encoding.map_err(|cause| Invalid::new("encoding", cause))?;
    Ok(RosterSource::File { name: file.name, content: file.content, encoding, choices })
}

impl From<RosterReading> for v1::ReadRosterResponse {
    fn from(RosterReading { outline, faults, remarks, look_alikes, plan }: RosterReading) -> Self {
        Self {
            faults,
            sheets: outline.sheets,
            header_line: outline.header_line as u32,
            columns: outline.columns.into_iter().map(Into::into).collect(),
            remarks,
            look_alikes: look_alikes.into_iter().map(Into::into).collect(),
            newcomers: plan.newcomers.into_iter().map(Into::into).collect(),
            updates: plan.changed.into_iter().map(Into::into).collect(),
            differences: plan.differences,
            unchanged_count: plan.unchanged_count as u32,
        }
    }
}

impl From<ColumnOutline> for v1::RosterColumn {
    fn from(ColumnOutline { index, heading, samples, used_as }: ColumnOutline) -> Self {
        Self { number: index as u32 + 1, heading, samples, used_as: used_as.number() }
    }
}

impl From<LookAlikes> for v1::LookAlikes {
    fn from(LookAlikes { attribute, spellings }: LookAlikes) -> Self {
        let write =
            |(value, count)| v1::Spelling { attribute: attribute.to_string(), value, count: count as u32 };
        Self { spellings: spellings.into_iter().map(write).collect() }
    }
}

impl TryFrom<v1::RenderSlipsRequest> for SlipRequest {
    type Error = Invalid;

    fn try_from(request: v1::RenderSlipsRequest) -> Result<Self, Invalid> {
        Ok(Self {
            contest_id: request.contest_id,
            owners: convert_each("people", request.people, read_slip_owner)?,
            address: request.address,
            by: given(request.by).map(|name| AttributeName::parse("by", &name)).transpose()?,
            start_text: request.start_text,
            text: request.text,
            username_label: request.username_label,
            password_label: request.password_label,
        })
    }
}

fn read_slip_owner(
    v1::Newcomer { participant, token, password, .. }: v1::Newcomer,
) -> Result<SlipOwner, Invalid> {
    let participant = Participant::try_from(required("participant", participant)?)?;
    let secret = match given(password) {
        Some(password) => SlipSecret::Password {
            username: required("participant.account", participant.account.as_ref())?.to_string(),
            password,
        },
        None => SlipSecret::Token(required("token", given(token))?),
    };
    Ok(SlipOwner { participant, secret })
}
