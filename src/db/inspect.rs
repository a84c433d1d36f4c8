//! Reads a SQLite file without changing it, whether or not a bot has it open.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::damage::{self, wal_path};
use super::{Sql, migrate, value};
use crate::protocol::counted;

/// What a sound database holds.
pub struct Contents {
    schema: usize,
    games: u64,
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, schema {}", counted(self.games, "game"), self.schema)
    }
}

impl Contents {
    /// Whether the next start will upgrade it.
    pub fn is_old(&self) -> bool {
        self.schema < migrate::LATEST
    }
}

/// Checks every page of a Rookery database. `None` if it is blank.
pub fn examine(path: &Path) -> Result<Option<Contents>> {
    read_only(path, |db| {
        migrate::check(db)?;
        check_integrity(db)?;
        let tables: Vec<String> = db.all("SELECT name FROM sqlite_schema", [], value)?;
        let schema = migrate::version(db)?;
        if schema == 0 && tables.is_empty() {
            return Ok(None);
        }
        let has = |name| tables.iter().any(|table| table == name);
        ensure!(
            schema > 0 && has("players") && has("places"),
            "it is another program's database; move it, or choose another folder with --data"
        );
        let games = match has("games") {
            true => db.one("SELECT count(*) FROM games", [], value)?,
            false => 0,
        };
        Ok(Some(Contents { schema, games }))
    })
}

/// Checks every page of any SQLite file.
pub fn verify(path: &Path) -> Result<()> {
    read_only(path, check_integrity)
}

fn check_integrity(db: &Connection) -> Result<()> {
    damage::ensure_passes(db, "integrity_check")
}

/// Copies the database as of one moment. It takes a single step, since SQLite starts a copy in
/// several steps afresh after every write; the writer goes on in its log meanwhile.
pub(super) fn snapshot(from: &Path, to: &Path) -> Result<()> {
    read_only(from, |db| {
        std::fs::write(to, [])?;
        let mut copy = Connection::open(to)?;
        copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        let step = Backup::new(db, &mut copy)?.step(-1)?;
        ensure!(step == StepResult::Done, "it stays locked; try again");
        Ok(())
    })
}

/// Runs `read` without creating any file. A read-only connection would leave a write-ahead log
/// behind if there was none. With no log, nobody has the database open, so it is opened as
/// immutable, and read again the usual way if it changed meanwhile.
pub fn read_only<T>(path: &Path, read: impl Fn(&Connection) -> Result<T>) -> Result<T> {
    let read_as = |query| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let db = Connection::open_with_flags(uri(path, query), flags)?;
        db.busy_timeout(Duration::from_secs(10))?;
        read(&db).map_err(damage::without_repeated_cause)
    };
    let stamp_if_closed = || {
        let file = path.metadata().ok().filter(|_| !wal_path(path).exists())?;
        Some((file.len(), file.modified().ok()))
    };
    if let Some(before) = stamp_if_closed() {
        let result = read_as("?immutable=1");
        if stamp_if_closed() == Some(before) {
            return result;
        }
    }
    read_as("")
}

fn uri(path: &Path, query: &str) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let path: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{path}{query}")
}
