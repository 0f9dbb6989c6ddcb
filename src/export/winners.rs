//! The winners, as a spreadsheet and as diplomas, in the reader's language.

use askama::Template;
use itertools::Itertools;

use super::csv::{BYTE_ORDER_MARK, lines_with_delimiter};
use crate::{
    contest::{
        AttributeFilter, AttributeName, ContestSettings, Invalid, Measure, ReaderLanguage, RowView, Word,
        checked_text,
    },
    limits::MAX_NAME_CHARS,
};

const DEFAULT_PLACES: u32 = 3;

#[derive(Clone)]
pub(crate) struct WinnerOptions {
    /// The lowest rank that wins.
    places: u32,
    language: ReaderLanguage,
    footer: String,
}

impl WinnerOptions {
    pub fn new(places: u32, language: &str, footer: String) -> Result<Self, Invalid> {
        Ok(Self {
            places: if places == 0 { DEFAULT_PLACES } else { places },
            language: ReaderLanguage::from_field("language", language)?.unwrap_or_default(),
            footer: checked_text("footer", footer, MAX_NAME_CHARS)?,
        })
    }
}

struct Words {
    /// A spreadsheet in a language with a decimal comma expects semicolons.
    delimiter: u8,
    place: &'static str,
    name: &'static str,
    solved: &'static str,
    penalty: &'static str,
    points: &'static str,
    diploma: &'static str,
    awarded_to: &'static str,
    jury: &'static str,
    for_place: fn(u32) -> String,
}

impl Words {
    fn of(language: ReaderLanguage) -> Self {
        match language {
            ReaderLanguage::English => Self {
                delimiter: b',',
                place: "Place",
                name: "Name",
                solved: "Solved",
                penalty: "Penalty",
                points: "Points",
                diploma: "Diploma",
                awarded_to: "is awarded to",
                jury: "For the jury",
                for_place: |place| format!("for {place}{} place", english_ordinal_ending(place)),
            },
            ReaderLanguage::Russian => Self {
                delimiter: b';',
                place: "Место",
                name: "Участник",
                solved: "Решено",
                penalty: "Штраф",
                points: "Баллы",
                diploma: "Диплом",
                awarded_to: "награждается",
                jury: "Жюри",
                for_place: |place| format!("за {place}-е место"),
            },
        }
    }
}

fn english_ordinal_ending(number: u32) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

#[derive(Template)]
#[template(path = "diplomas.html", config = "src/export/askama.toml")]
pub(crate) struct Winners<'a> {
    contest: &'a ContestSettings,
    options: &'a WinnerOptions,
    words: Words,
    /// The attribute for each of whose values the contestants are ranked apart, if any.
    rank_by: Option<&'a AttributeName>,
    filter: &'a AttributeFilter,
    columns: Vec<AttributeName>,
    rows: Vec<RowView>,
}

impl<'a> Winners<'a> {
    /// `rows` are ranked within their groups.
    pub fn among(
        mut rows: Vec<RowView>,
        contest: &'a ContestSettings,
        options: &'a WinnerOptions,
        rank_by: Option<&'a AttributeName>,
        filter: &'a AttributeFilter,
        columns: Vec<AttributeName>,
    ) -> Self {
        rows.retain(|row| row.rank <= options.places && (row.solved > 0 || row.points > 0));
        Self { contest, options, words: Words::of(options.language), rank_by, filter, columns, rows }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn to_csv(&self) -> csv::Result<Vec<u8>> {
        let Words { place, name, solved, penalty, points, .. } = self.words;
        let counts_solves = self.contest.scoring.measure() == Measure::Solves;
        let record = |place: String, name: &str, attributes: Vec<String>, solved: String, total: String| {
            [vec![place, name.to_owned()], attributes, vec![solved, total]].concat()
        };
        let attribute_names = self.columns.iter().map(ToString::to_string).collect();
        let total = if counts_solves { penalty } else { points };
        let headings = record(place.to_owned(), name, attribute_names, solved.to_owned(), total.to_owned());
        let rows = self.rows.iter().map(|row| {
            let total = if counts_solves { row.penalty_minutes } else { row.points.into() };
            let attributes = row.attributes.values(&self.columns);
            record(
                row.rank.to_string(),
                &row.display_name,
                attributes,
                row.solved.to_string(),
                total.to_string(),
            )
        });
        let lines = lines_with_delimiter(self.words.delimiter, std::iter::once(headings).chain(rows))?;
        Ok([BYTE_ORDER_MARK, &lines].concat())
    }

    pub fn to_diplomas(&self) -> String {
        self.to_string()
    }

    fn language_code(&self) -> &str {
        self.options.language.word()
    }

    fn place_of(&self, row: &RowView) -> String {
        (self.words.for_place)(row.rank)
    }

    /// Names the group that the place is within, such as `class: 9A`, so that it is not taken for the whole contest.
    fn group_of(&self, row: &RowView) -> String {
        let shown = |value: &str| if value.is_empty() { "—".to_owned() } else { value.to_owned() };
        let own = self.rank_by.map(|name| format!("{name}: {}", shown(row.attributes.value(name))));
        let others =
            self.filter.conditions().iter().filter(|condition| Some(&condition.name) != self.rank_by);
        let chosen = others
            .map(|one| format!("{}: {}", one.name, one.values.iter().map(|value| shown(value)).join(", ")));
        own.into_iter().chain(chosen).join("; ")
    }

    fn details_of(&self, row: &RowView) -> String {
        let others = self.columns.iter().filter(|&name| Some(name) != self.rank_by);
        others.map(|name| row.attributes.value(name)).filter(|value| !value.is_empty()).join(", ")
    }
}
