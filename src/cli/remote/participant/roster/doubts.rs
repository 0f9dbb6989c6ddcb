//! Asks the user where a guess at a roster's columns might misname people, or publish their addresses.

use itertools::Itertools;

use super::{columns::Columns, flags::ColumnFlags, headings, sheet::Sheet};
use crate::{contest::is_email_address, format::escape};

/// The error names the flags that settle the doubt.
pub(super) fn check(sheet: &Sheet, columns: &Columns, flags: &ColumnFlags) -> Result<(), String> {
    if flags.name_column.is_empty() {
        check_teams_are_the_contestants(sheet, columns)?;
    }
    // A file of credentials has ids that are public already.
    if flags.id_column.is_none() && columns.token.is_none() {
        check_ids_are_no_addresses(sheet, columns)?;
    }
    Ok(())
}

fn values<'a>(sheet: &'a Sheet, column: usize) -> impl Iterator<Item = &'a str> {
    sheet.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

/// A column of teams gives the names only if no other column may hold people's, and each team has one line.
fn check_teams_are_the_contestants(sheet: &Sheet, columns: &Columns) -> Result<(), String> {
    let &[teams] = &columns.name[..] else { return Ok(()) };
    if !headings::TEAM.contains(&&*headings::simplify(sheet.heading(teams))) {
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
    Err(format!("{doubt}; say which column does with --name-column"))
}

fn may_hold_names(sheet: &Sheet, column: usize) -> bool {
    let is_name = |cell: &&str| {
        cell.contains(char::is_alphabetic)
            && !cell.contains(|letter: char| letter.is_numeric() || letter == '@')
    };
    !headings::NO_NAME.contains(&&*headings::simplify(sheet.heading(column)))
        && 2 * values(sheet, column).filter(is_name).count() > sheet.rows.len()
}

fn check_ids_are_no_addresses(sheet: &Sheet, columns: &Columns) -> Result<(), String> {
    match columns.id.filter(|&column| values(sheet, column).any(is_email_address)) {
        None => Ok(()),
        Some(column) => Err(format!(
            "ids are public, and `{}` holds e-mail addresses; pass --id-column none to keep them private, or --id-column {} to publish them",
            escape(sheet.heading(column)),
            column + 1
        )),
    }
}
