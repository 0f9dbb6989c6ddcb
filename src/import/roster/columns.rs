//! Decides what each of a roster's columns means.

use itertools::Itertools;

use super::{
    Choices, ColumnChoice, IdChoice, Interface,
    headings::{self, simplify},
    sheet::Sheet,
};
use crate::{
    contest::{AttributeName, is_email_address},
    format::escape,
    limits::{
        MAX_ATTRIBUTE_NAME_CHARS, MAX_ATTRIBUTE_VALUE_CHARS, MAX_ATTRIBUTES_PER_PARTICIPANT,
        MAX_COLUMNS_PER_ROSTER,
    },
};

/// The meaning of each column. Column indexes count from 0.
pub(super) struct Columns {
    pub id: Option<usize>,
    /// The columns that make the display name, joined by spaces.
    pub name: Vec<usize>,
    pub role: Option<usize>,
    pub token: Option<usize>,
    /// Set only for a credentials file.
    pub username: Option<usize>,
    pub password: Option<usize>,
    pub attributes: Vec<(usize, AttributeName)>,
    /// The unused columns, each with the reason.
    left_out: Vec<(usize, String)>,
}

/// The columns that have no meaning assigned yet.
struct Free {
    /// Each column's index and simplified heading.
    columns: Vec<(usize, String)>,
}

impl Free {
    fn find(&self, wanted: &[&str]) -> Option<usize> {
        let find = |wanted: &&str| self.columns.iter().find(|(_, heading)| heading == wanted);
        wanted.iter().find_map(find).map(|&(column, _)| column)
    }

    fn take(&mut self, taken: &[usize]) {
        self.columns.retain(|(column, _)| !taken.contains(column));
    }

    /// Returns the parts of the name in the file's order.
    fn find_name(&self) -> Vec<usize> {
        let mut parts = self.find_name_parts();
        parts.sort_unstable();
        parts
    }

    fn find_name_parts(&self) -> Vec<usize> {
        let first = self.find(headings::FIRST_NAME);
        let last = self.find(headings::LAST_NAME);
        let name = self.find(headings::NAME);
        let with_last = |first| {
            let parts = [
                first,
                self.find(headings::MIDDLE_NAME),
                self.find(headings::LAST_NAME_PREFIX),
                last,
                self.find(headings::SECOND_LAST_NAME),
            ];
            parts.into_iter().flatten().collect()
        };
        match (name, self.find(headings::FIRST_NAME_BESIDE_NAME), last) {
            // A credentials file has the whole name in one column, so any other name column is an attribute.
            (Some(name), ..) if self.find(headings::TOKEN).is_some() => vec![name],
            (Some(_), _, Some(_))
                if first.is_none() && name == self.find(headings::NAME_BESIDE_LAST_NAME) =>
            {
                with_last(name)
            }
            (Some(name), Some(first), None) => vec![first, name],
            (Some(name), ..) => vec![name],
            (None, ..) if first.is_some() || last.is_some() => with_last(first),
            (None, ..) => self.find(headings::WEAK_NAME).into_iter().collect(),
        }
    }

    /// Discards empty name columns. A form may export one beside the name column that people filled in.
    fn take_empty_names(&mut self, sheet: &Sheet) {
        self.columns
            .retain(|(column, heading)| !headings::NAME.contains(&&**heading) || sheet.has_values(*column));
    }

    /// Fails if a `taken` column's heading appears again, which suggests two lists side by side.
    fn refuse_second_list(&self, sheet: &Sheet, taken: &[usize], interface: Interface) -> Result<(), String> {
        let is_repeat = |(column, heading): &&(usize, String)| {
            !heading.is_empty()
                && taken.iter().any(|&own| simplify(sheet.heading(own)) == *heading)
                && sheet.has_values(*column)
        };
        let Some((column, _)) = self.columns.iter().find(is_repeat) else { return Ok(()) };
        Err(format!(
            "two columns are headed `{}`; put a second list under the first{}",
            escape(sheet.heading(*column)),
            interface.advise(&format!("or else pass --ignore-column {}", column + 1))
        ))
    }
}

impl Columns {
    pub fn choose(sheet: &Sheet, choices: &Choices) -> Result<Self, String> {
        if sheet.width() > MAX_COLUMNS_PER_ROSTER {
            return Err(format!("past the limit of {MAX_COLUMNS_PER_ROSTER} columns"));
        }
        let find_all = |named: &[ColumnChoice]| {
            named.iter().map(|column| find_named(sheet, column)).collect::<Result<Vec<_>, _>>()
        };
        let mut name = find_all(&choices.name)?;
        let ignored = find_all(&choices.ignored)?;
        let mut free = Free {
            columns: (0..sheet.width()).map(|column| (column, simplify(sheet.heading(column)))).collect(),
        };
        free.take(&ignored);
        free.take(&name);
        let id = match &choices.id {
            IdChoice::MadeUp => None,
            IdChoice::From(column) => Some(find_named(sheet, column)?),
            IdChoice::Guessed => free.find(headings::ID).or_else(|| free.find(headings::WEAK_ID)),
        };
        free.take(id.as_slice());
        if name.is_empty() {
            if !sheet.rows.is_empty() {
                free.take_empty_names(sheet);
            }
            name = free.find_name();
            free.take(&name);
        }
        if id.is_none() && name.is_empty() {
            let advice = "pass --name-column with the names' heading, or with their column's number if there is no header";
            let cause = "no header with an `id` or a `name` column that is filled in";
            return Err(cause.to_owned() + &choices.interface.advise(advice));
        }
        free.refuse_second_list(sheet, &name, choices.interface)?;
        let role = free.find(headings::ROLE);
        free.take(role.as_slice());
        let left_out = ignored.into_iter().map(|column| (column, "as asked".to_owned())).collect();
        let token = free.find(headings::TOKEN);
        let password = token.and(free.find(&["password"]));
        // An attribute may have the same heading, and the attributes come first.
        let last_username = free.columns.iter().rfind(|(_, heading)| heading == "username");
        let username = password.and(last_username.map(|&(column, _)| column));
        free.take(username.as_slice());
        let mut columns =
            Self { id, name, role, token, username, password, attributes: Vec::new(), left_out };
        for (column, heading) in free.columns {
            columns.add_attribute(sheet, column, &heading);
        }
        Ok(columns)
    }

    fn add_attribute(&mut self, sheet: &Sheet, column: usize, simplified_heading: &str) {
        let longest = sheet.rows.iter().map(|row| row.cell(column).chars().count()).max().unwrap_or(0);
        if longest == 0 && sheet.heading(column).is_empty() {
            return;
        }
        let reason = if headings::PARTS_OF_SECRET.iter().any(|part| simplified_heading.contains(part)) {
            "a secret".to_owned()
        } else if longest > MAX_ATTRIBUTE_VALUE_CHARS {
            format!("a value has more than {MAX_ATTRIBUTE_VALUE_CHARS} characters")
        } else if self.attributes.len() == MAX_ATTRIBUTES_PER_PARTICIPANT {
            format!("past the limit of {MAX_ATTRIBUTES_PER_PARTICIPANT} attributes")
        } else if let Some(name) = self.unused_name(sheet.heading(column), column) {
            return self.attributes.push((column, name));
        } else {
            "its heading is taken".to_owned()
        };
        self.left_out.push((column, reason));
    }

    /// Returns a free attribute name: the heading without forbidden characters, or else `column N`.
    fn unused_name(&self, heading: &str, column: usize) -> Option<AttributeName> {
        let words = heading
            .split(|letter: char| letter.is_whitespace() || letter.is_control() || "=,".contains(letter));
        let cleaned: String =
            words.filter(|word| !word.is_empty()).join(" ").chars().take(MAX_ATTRIBUTE_NAME_CHARS).collect();
        let names = [cleaned, format!("column {}", column + 1)]
            .into_iter()
            .filter_map(|name| AttributeName::parse("", &name).ok());
        names.into_iter().find(|name| self.attributes.iter().all(|(_, taken)| taken != name))
    }

    /// Tells the user how the columns are used, one line for each use.
    pub fn describe(&self, sheet: &Sheet) -> Vec<String> {
        let label = |&column: &usize| match sheet.heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("`{}`", escape(heading)),
        };
        let mut lines = vec![
            format!("id: {}", self.id.as_ref().map_or("made up".to_owned(), label)),
            format!(
                "name: {}",
                if self.name.is_empty() {
                    "the id".to_owned()
                } else {
                    self.name.iter().map(label).join(" + ")
                }
            ),
        ];
        lines.extend(self.role.map(|column| format!("role: {}", label(&column))));
        if !self.attributes.is_empty() {
            lines.push(format!(
                "attributes: {}",
                self.attributes.iter().map(|(_, name)| format!("`{name}`")).join(", ")
            ));
        }
        if !self.left_out.is_empty() {
            lines.push(format!(
                "left out: {}",
                self.left_out.iter().map(|(column, why)| format!("{} ({why})", label(column))).join(", ")
            ));
        }
        lines
    }
}

/// Finds the column that the user named, by heading or else by number.
fn find_named(sheet: &Sheet, choice: &ColumnChoice) -> Result<usize, String> {
    let named = match *choice {
        ColumnChoice::Typed(ref named) => named,
        ColumnChoice::Index(index) if index < sheet.width() => return Ok(index),
        ColumnChoice::Index(index) => return Err(format!("there is no column {}", index + 1)),
    };
    let columns = || 0..sheet.width();
    let exactly = || columns().find(|&column| sheet.heading(column) == named.trim());
    let loosely = || {
        columns()
            .find(|&column| !simplify(named).is_empty() && simplify(sheet.heading(column)) == simplify(named))
    };
    let by_number =
        || named.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < sheet.width());
    exactly().or_else(loosely).or_else(by_number).ok_or_else(|| {
        let first_row = sheet.header.as_ref().or(sheet.rows.first());
        let cells = first_row
            .into_iter()
            .flat_map(|row| row.cells())
            .map(|cell| format!("`{}`", escape(cell)))
            .join(", ");
        format!("there is no column `{}` among {cells}", escape(named))
    })
}

/// Refuses a guess at the columns that might misname people, or publish their e-mail addresses.
pub(super) fn check_guesses(sheet: &Sheet, columns: &Columns, choices: &Choices) -> Result<(), String> {
    if choices.name.is_empty() {
        check_teams_are_the_contestants(sheet, columns, choices.interface)?;
    }
    // The ids in a credentials file are public already.
    if choices.guesses_id() && columns.token.is_none() {
        check_ids_are_no_addresses(sheet, columns, choices.interface)?;
    }
    Ok(())
}

fn values<'a>(sheet: &'a Sheet, column: usize) -> impl Iterator<Item = &'a str> {
    sheet.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

/// Accepts a team column as the names only if no other column may hold people's names, and each team has one line.
fn check_teams_are_the_contestants(
    sheet: &Sheet,
    columns: &Columns,
    interface: Interface,
) -> Result<(), String> {
    let &[teams] = &columns.name[..] else { return Ok(()) };
    if !headings::TEAM.contains(&&*simplify(sheet.heading(teams))) {
        return Ok(());
    }
    let others = columns.attributes.iter().map(|&(column, _)| column);
    let rivals = others.filter(|&column| may_hold_names(sheet, column)).map(|column| sheet.heading(column));
    let rivals = rivals.map(|heading| format!("`{}`", escape(heading))).join(", ");
    let heading = escape(sheet.heading(teams));
    let doubt = if !rivals.is_empty() {
        format!("the names may be under `{heading}` or under {rivals}")
    } else if !values(sheet, teams).all_unique() {
        format!("`{heading}` has the same value on several lines, so it may not hold the names")
    } else {
        return Ok(());
    };
    Err(doubt + &interface.advise("say which column does with --name-column"))
}

fn may_hold_names(sheet: &Sheet, column: usize) -> bool {
    let is_name = |cell: &&str| {
        cell.contains(char::is_alphabetic)
            && !cell.contains(|letter: char| letter.is_numeric() || letter == '@')
    };
    !headings::NO_NAME.contains(&&*simplify(sheet.heading(column)))
        && 2 * values(sheet, column).filter(is_name).count() > sheet.rows.len()
}

fn check_ids_are_no_addresses(sheet: &Sheet, columns: &Columns, interface: Interface) -> Result<(), String> {
    match columns.id.filter(|&column| values(sheet, column).any(is_email_address)) {
        None => Ok(()),
        Some(column) => Err(format!(
            "ids are public, and `{}` holds e-mail addresses{}",
            escape(sheet.heading(column)),
            interface.advise(&format!(
                "pass --id-column none to keep them private, or --id-column {} to publish them",
                column + 1
            ))
        )),
    }
}
