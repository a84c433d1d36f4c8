//! The notes that adapters keep for themselves.

use rusqlite::{Connection, Result};

use crate::db::{Sql, sweep, tuple, value};
use crate::protocol::{Memo, Platform};
use crate::time::Moment;

pub fn write(db: &Connection, platform: Platform, memos: &[Memo], now: Moment) -> Result<()> {
    for memo in memos {
        if let Some(value) = &memo.value {
            let sql = "REPLACE INTO memos VALUES (?, ?, ?, ?)";
            db.run(sql, (platform, &memo.key, value, memo.expires))?;
        } else {
            forget(db, platform, &memo.key)?;
        }
        // Each write deletes a few expired ones, so the table needs no timer.
        let sql = "DELETE FROM memos WHERE (platform, key) =
                   (SELECT platform, key FROM memos WHERE expires < ?)";
        sweep(db, sql, [now])?;
    }
    Ok(())
}

pub fn read(db: &Connection, platform: Platform, key: &str) -> Result<Option<String>> {
    let sql = "SELECT value FROM memos WHERE platform = ? AND key = ?";
    db.maybe(sql, (platform, key), value)
}

/// The keys that begin with `prefix`, in order, with their values.
pub fn read_all(
    db: &Connection,
    platform: Platform,
    prefix: &str,
) -> Result<Vec<(String, String)>> {
    let sql = "SELECT key, value FROM memos
               WHERE platform = ?1 AND key >= ?2 AND key < ?2 || char(0x10ffff) ORDER BY key";
    db.all(sql, (platform, prefix), tuple)
}

pub fn forget(db: &Connection, platform: Platform, key: &str) -> Result<()> {
    let sql = "DELETE FROM memos WHERE platform = ? AND key = ?";
    db.run(sql, (platform, key)).map(drop)
}
