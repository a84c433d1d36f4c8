//! Telling a sound database from a damaged one, before anything is written to it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};
use thiserror::Error;

use super::value;

/// A larger file is not checked at the start, so that a restart stays quick. Damage in it is found
/// when a query reaches it.
const LARGEST_CHECKED_AT_START: u64 = 16 << 20;

/// SQLite's smallest page.
const SECTOR: u64 = 512;

/// What is wrong with a damaged file.
#[derive(Debug, Error)]
#[error("{0}")]
struct Damage(String);

pub fn sqlite_code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()
}

pub fn is_damage(error: &anyhow::Error) -> bool {
    use ErrorCode::{DatabaseCorrupt, NotADatabase};
    error.is::<Damage>() || matches!(sqlite_code(error), Some(DatabaseCorrupt | NotADatabase))
}

/// SQLite's errors give their cause twice, in words and by code. For damage, this keeps the words.
pub fn without_repeated_cause(error: anyhow::Error) -> anyhow::Error {
    match is_damage(&error) {
        true => Damage(error.to_string()).into(),
        false => error,
    }
}

pub fn advice(path: &Path) -> String {
    format!(
        "{} is damaged and was left untouched; `rookery restore` moves it aside and puts a \
         backup in its place",
        path.display()
    )
}

/// Opens the file if it is new, or ours and sound. Otherwise neither it nor its log changes.
pub fn open_if_sound(path: &Path) -> Result<Connection> {
    let (size, has_wal) = (file_size(path), file_size(&wal_path(path)) > 0);
    // SQLite would take these for a new database, and delete the log.
    let is_complete = match has_wal {
        true => size >= SECTOR,
        false => size.is_multiple_of(SECTOR),
    };
    ensure!(is_complete, Damage("it is missing or cut short".into()));

    let db = Connection::open(path)?;
    keep_wal_on_close(&db, has_wal)?;
    let sql = "SELECT count(*) = 0 OR sum(name = 'community_keys') FROM sqlite_schema";
    ensure!(
        db.query_row(sql, [], value::<bool>)?,
        "it is another program's database, and was left untouched; move it away, or choose another \
         folder with --data"
    );
    if size <= LARGEST_CHECKED_AT_START {
        ensure_passes(&db, "quick_check")?;
    }
    keep_wal_on_close(&db, false)?;
    Ok(db)
}

/// Runs one of SQLite's checks, stopping at the first problem.
pub fn ensure_passes(db: &Connection, check: &str) -> Result<()> {
    let verdict: String = db.query_row(&format!("PRAGMA {check}(1)"), [], value)?;
    let problem = verdict.lines().last().unwrap_or_default();
    ensure!(verdict == "ok", Damage(problem.into()));
    Ok(())
}

/// Whether closing `db` leaves its log as it is, instead of copying it into the file.
pub fn keep_wal_on_close(db: &Connection, keep: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep)
        .map(drop)
}

pub fn wal_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

fn file_size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
