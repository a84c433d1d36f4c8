//! Opening the data folder as its one writer.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::{Connection, ffi};

use super::lock::FileLock;
use super::{Readers, damage, folder, migrate};

/// The only connection that writes or checkpoints, and the lock that keeps it so.
pub struct Database {
    pub connection: Connection,
    path: PathBuf,
    _lock: FileLock,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self> {
        let lock = folder::lock(folder)?;
        folder::ensure_restore_finished(folder)?;
        folder::ensure_not_lost(folder)?;
        let path = folder.join(folder::DATABASE);
        let connection = connect(&path).map_err(|error| explain(error, &path))?;
        folder::mark_used(folder);
        Ok(Self {
            connection,
            path,
            _lock: lock,
        })
    }

    pub fn readers(&self) -> Readers {
        Readers::new(self.path.clone())
    }

    /// If `failure` shows the file to be damaged: makes sure that closing it writes nothing more,
    /// and says what to do.
    pub fn stop_writing_if_damaged(&self, failure: &anyhow::Error) -> Option<String> {
        damage::is_damage(failure).then(|| {
            // This fails only for an option that SQLite does not have.
            let _ = damage::keep_wal_on_close(&self.connection, true);
            damage::advice(&self.path)
        })
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let mut connection = damage::open_if_sound(path).map_err(damage::without_repeated_cause)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    super::cache_statements(&connection, 256)?;
    migrate::check(&connection)?;
    let mode: String = connection.query_row("PRAGMA journal_mode = WAL", [], super::value)?;
    ensure!(
        mode == "wal",
        "its disk cannot keep a write-ahead log; put the data folder on a local disk"
    );
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
         PRAGMA secure_delete = ON",
    )?;
    // 24 MiB, enough for the most games that one player may have, each of the greatest length.
    connection.execute_batch("PRAGMA cache_size = -24576")?;
    migrate::run(&mut connection, path)?;
    Ok(connection)
}

/// Says what a failure to open the database at `path` means for the operator.
pub fn explain(error: anyhow::Error, path: &Path) -> anyhow::Error {
    if damage::sqlite_code(&error) == Some(rusqlite::ErrorCode::CannotOpen) {
        return anyhow::anyhow!(
            "cannot open {}; it and its folder must belong to the user that runs the bot",
            path.display()
        );
    }
    if is_disk_full(&error) {
        return anyhow::anyhow!("cannot open {}; {DISK_FULL_ADVICE}", path.display());
    }
    let context = match damage::is_damage(&error) {
        true => damage::advice(path),
        false => format!("cannot open {}", path.display()),
    };
    error.context(context)
}

pub const DISK_FULL_ADVICE: &str = "its disk seems to be full, so free some space there";

/// Whether a file could not grow. SQLite says so in several ways, of which only one says "full".
pub fn is_disk_full(error: &anyhow::Error) -> bool {
    let sqlite = (error.downcast_ref()).and_then(rusqlite::Error::sqlite_error);
    let kind = error.downcast_ref().map(std::io::Error::kind);
    matches!(
        sqlite.map(|error| error.extended_code),
        Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_SHMSIZE | ffi::SQLITE_IOERR_SHMOPEN)
    ) || matches!(
        kind,
        Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(folder: &Path) -> String {
        let error = Database::open(folder).err().expect("it should be refused");
        format!("{error:#}")
    }

    #[test]
    fn a_second_writer_is_kept_out_until_the_first_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let first = Database::open(folder.path()).unwrap();
        assert!(refusal(folder.path()).contains("another Rookery is using"));
        drop(first);
        assert!(Database::open(folder.path()).is_ok());
    }

    /// No test can cut the power, and a kill would not show a sync that was left out.
    #[test]
    fn every_commit_waits_for_the_disk() {
        const FULL: u8 = 2;
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open(folder.path()).unwrap().connection;
        let level = db.query_row("PRAGMA synchronous", [], crate::db::value);
        assert_eq!(level, Ok(FULL));
    }

    #[test]
    fn a_newer_schema_is_refused_by_number() {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open(folder.path()).unwrap().connection;
        db.pragma_update(None, "user_version", 999).unwrap();
        drop(db);
        assert!(refusal(folder.path()).contains("schema 999"));
    }
}
