//! Recovers from a kill while a database was being switched to WAL mode.
//!
//! That switch is the server's only write that uses a rollback journal. It is made at the first start on an
//! empty file or on a backup, and it changes nothing but the file's first page. SQLite would roll a journal
//! back into whatever file has the database's name, so this first checks that the two belong together.
//!
//! The offsets are those of <https://www.sqlite.org/fileformat.html>.

use std::{
    fs::File,
    io::{self, Read},
    ops::Range,
    path::Path,
};

use super::{
    OpenError,
    connect::{APPLICATION_ID, file_beside, log_bytes, roll_back_journal},
};

/// This holds a first page of the largest size, or a journal's header with one such page.
const BYTES_TO_READ: u64 = 256 * 1024;

const APPLICATION_ID_OFFSET: usize = 68;
/// What the switch changes in the first page: the mode, a count of changes, and who made the last one.
const SWITCHED_BYTES: [Range<usize>; 3] = [18..20, 24..28, 92..100];
/// The number of entries in the first page of the schema.
const SCHEMA_ENTRIES: Range<usize> = 103..105;

/// SQLite writes this once the rest of a journal is on the disk, and before it changes the database.
const JOURNAL_MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];
const ORIGINAL_PAGES_OFFSET: usize = 16;
const SECTOR_BYTES_OFFSET: usize = 20;
const PAGE_BYTES_OFFSET: usize = 24;
/// A page in a journal has its number before it and a checksum after it, each of this size.
const NUMBER_BYTES: usize = 4;

/// Rolls back a switch that was cut short. With any other unfinished change it fails, and writes nothing.
pub(super) async fn undo_interrupted_switch(database: &Path) -> Result<(), OpenError> {
    let journal = match read_start(&file_beside(database, "-journal")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        journal => journal?,
    };
    let file = read_start(database)?;
    // SQLite ignores a journal that it had not finished, and one whose database is empty.
    if !journal.starts_with(&JOURNAL_MAGIC) || file.is_empty() {
        return Ok(());
    }
    let is_ours = number_at(&file, APPLICATION_ID_OFFSET) == Some(APPLICATION_ID as usize);
    let is_of_switch =
        if is_ours { is_switch_of_backup(&journal, &file) } else { is_switch_of_empty_file(&journal, &file) };
    // A database gets its log only after the switch.
    if is_of_switch && log_bytes(database) == 0 {
        roll_back_journal(database).await?;
        tracing::info!("the last start was cut short, and its unfinished change is undone");
        return Ok(());
    }
    Err(if is_ours || is_of_switch { OpenError::StrayJournal } else { OpenError::Foreign })
}

/// Whether the file was empty before, and is now at most one page with no tables.
fn is_switch_of_empty_file(journal: &[u8], file: &[u8]) -> bool {
    let was_empty = number_at(journal, ORIGINAL_PAGES_OFFSET) == Some(0);
    let is_one_page =
        number_at(journal, PAGE_BYTES_OFFSET).is_some_and(|page_bytes| file.len() <= page_bytes);
    let has_no_owner = number_at(file, APPLICATION_ID_OFFSET) == Some(0);
    was_empty && is_one_page && has_no_owner && file.get(SCHEMA_ENTRIES) == Some(&[0, 0])
}

/// Whether the journal holds just this file's first page, as it was before the switch.
fn is_switch_of_backup(journal: &[u8], file: &[u8]) -> bool {
    let Some(saved_page) = first_page_if_alone(journal) else { return false };
    let Some(page) = file.get(..saved_page.len()) else { return false };
    let is_switched = |offset: usize| SWITCHED_BYTES.iter().any(|range| range.contains(&offset));
    (0..page.len()).all(|offset| page[offset] == saved_page[offset] || is_switched(offset))
}

/// The database's first page, if the journal holds that one and no other.
fn first_page_if_alone(journal: &[u8]) -> Option<&[u8]> {
    let records = journal.get(number_at(journal, SECTOR_BYTES_OFFSET)?..)?;
    let page = records.get(NUMBER_BYTES..records.len().checked_sub(NUMBER_BYTES)?)?;
    let is_first = number_at(records, 0)? == 1;
    let is_alone = number_at(journal, PAGE_BYTES_OFFSET)? == page.len();
    (is_first && is_alone).then_some(page)
}

fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    let number = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_be_bytes(*number) as usize)
}

fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(BYTES_TO_READ).read_to_end(&mut bytes)?;
    Ok(bytes)
}
