//! The real binary under crashes, full disks, damage, excess and old databases.

mod crashes;
mod damage;
#[cfg(target_os = "linux")]
mod full_disk;
mod host_clock;
mod limits;
mod schemas;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

fn database_in(folder: &Path) -> PathBuf {
    folder.join("data/rookery.db")
}

/// Read-only, so that recovery and checkpoints are left to the bot.
fn open_read_only(folder: &Path) -> Connection {
    Connection::open_with_flags(database_in(folder), OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap()
}

fn count(db: &Connection, sql: &str) -> usize {
    db.query_row(sql, [], |row| row.get(0)).unwrap()
}

fn assert_sound(db: &Connection) {
    let verdict = db.query_row("PRAGMA integrity_check", [], |row| row.get(0));
    assert_eq!(verdict, Ok("ok".to_owned()));
    let orphans = "SELECT count(*) FROM pragma_foreign_key_check";
    assert_eq!(count(db, orphans), 0);
}
