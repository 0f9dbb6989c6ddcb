//! A roster's file, and the user's choices of how it is read.

use std::path::Path;

use encoding_rs::Encoding;
use itertools::Itertools;

use super::{headings::simplify, workbook};
use crate::{
    format::{ChosenEncoding, decode_as, escape},
    import::{encoding::ContestEncoding, remarks::BadFile},
};

/// The delimiters to try in a text. If two fit equally well, the later one wins.
const DELIMITERS: &[char] = &['|', ',', ';', '\t'];

/// Where the user reads the remarks. A page has its controls beside them, and needs no word of flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Interface {
    #[default]
    Command,
    Page,
}

impl Interface {
    /// Returns the end of a remark that advises a command's user.
    pub(super) fn advise(self, advice: &str) -> String {
        if self == Self::Command { format!("; {advice}") } else { String::new() }
    }
}

pub(crate) struct RosterFile<'a> {
    /// The file's name in messages.
    pub name: &'a Path,
    pub bytes: &'a [u8],
    /// The encoding that the user has stated for this file. Only a byte order mark overrides it.
    pub encoding: Option<&'static Encoding>,
    pub contest_encoding: ContestEncoding,
}

pub(super) struct RosterText {
    pub text: String,
    pub delimiters: &'static [char],
    pub origin: Origin,
}

pub(super) enum Origin {
    Text(ChosenEncoding),
    /// Holds the name of a workbook's sheet.
    Sheet(String),
}

impl RosterFile<'_> {
    /// Returns the names of a workbook's sheets, and none for a text.
    pub(super) fn sheet_names(&self) -> Vec<String> {
        let sheets =
            workbook::is_workbook(self.bytes).then(|| workbook::read_sheets(self.bytes).ok()).flatten();
        sheets.into_iter().flatten().map(|sheet| sheet.name).collect()
    }

    pub(super) fn decode(&self, choices: &Choices) -> Result<RosterText, BadFile> {
        if workbook::is_workbook(self.bytes) {
            return self.read_sheet(choices).map_err(|cause| BadFile::new(self.name, cause));
        }
        let chosen = match self.encoding.filter(|_| Encoding::for_bom(self.bytes).is_none()) {
            Some(stated) => ChosenEncoding::Stated(stated),
            None => self.contest_encoding.choose(self.name, self.bytes)?,
        };
        let text = decode_as(chosen.encoding(), self.bytes);
        Ok(RosterText { text, delimiters: DELIMITERS, origin: Origin::Text(chosen) })
    }

    fn read_sheet(&self, choices: &Choices) -> Result<RosterText, String> {
        let sheets = workbook::read_sheets(self.bytes)?;
        let names = || sheets.iter().map(|sheet| format!("`{}`", escape(&sheet.name))).join(", ");
        let sheet = match (&choices.sheet, &sheets[..]) {
            (_, []) => return Err("the spreadsheet is empty".to_owned()),
            (None, [only]) => only,
            (None, _) => {
                let advice = choices.interface.advise("pass --sheet with its name");
                return Err(format!("choose one of the sheets {}{advice}", names()));
            }
            (Some(wanted), _) => (sheets.iter().find(|sheet| sheet.name.trim() == wanted.trim()))
                .ok_or_else(|| format!("there is no sheet `{}` among {}", escape(wanted), names()))?,
        };
        Ok(RosterText {
            text: sheet.to_text()?,
            delimiters: &['\t'],
            origin: Origin::Sheet(sheet.name.clone()),
        })
    }
}

pub(crate) enum ColumnChoice {
    /// A heading, or else a number from 1.
    Typed(String),
    /// From 0.
    Index(usize),
}

#[derive(Default)]
pub(crate) enum IdChoice {
    #[default]
    Guessed,
    MadeUp,
    From(ColumnChoice),
}

/// What the user has chosen. The rest is guessed.
#[derive(Default)]
pub(crate) struct Choices {
    pub sheet: Option<String>,
    /// The header's line number, or 0 if the roster has no header.
    pub header_line: Option<usize>,
    pub id: IdChoice,
    pub name: Vec<ColumnChoice>,
    pub ignored: Vec<ColumnChoice>,
    pub interface: Interface,
}

impl Choices {
    pub(super) fn guesses_id(&self) -> bool {
        matches!(self.id, IdChoice::Guessed)
    }

    pub(super) fn named_headings(&self) -> impl Iterator<Item = &str> {
        let id = if let IdChoice::From(column) = &self.id { Some(column) } else { None };
        id.into_iter().chain(&self.name).chain(&self.ignored).filter_map(|column| match column {
            ColumnChoice::Typed(text) if text.parse::<usize>().is_err() && !simplify(text).is_empty() => {
                Some(&**text)
            }
            ColumnChoice::Typed(_) | ColumnChoice::Index(_) => None,
        })
    }
}
