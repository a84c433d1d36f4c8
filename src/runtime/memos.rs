//! The notes that adapters keep for themselves.

use rusqlite::{Connection, Result};

use super::{Context, Hub};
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

/// The keys of the memos that hold the id of `account`. Only an adapter knows what they mean.
pub fn about(db: &Connection, platform: Platform, account: &str) -> Result<Vec<String>> {
    let sql = "SELECT key, value FROM memos
               WHERE platform = ? AND instr(lower(key || value), lower(?))";
    let mut found: Vec<(String, String)> = db.all(sql, (platform, account), tuple)?;
    found.retain(|(key, value)| has_id(key, account) || has_id(value, account));
    Ok(found.into_iter().map(|(key, _)| key).collect())
}

/// Whether `id` is in `text`, in any letter case, and not merely as part of a longer one.
fn has_id(text: &str, id: &str) -> bool {
    // In JSON a line break is written `\n`, and that `n` must not count as a letter before the id.
    let (text, id) = (text.to_lowercase().replace("\\n", " "), id.to_lowercase());
    let separators = ['.', '-', '_', ':'];
    text.match_indices(&id).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + id.len()..]);
        !(before.trim_end_matches(separators)).ends_with(char::is_alphanumeric)
            && !(after.trim_start_matches(separators)).starts_with(char::is_alphanumeric)
    })
}

pub fn forget(db: &Connection, platform: Platform, key: &str) -> Result<()> {
    let sql = "DELETE FROM memos WHERE platform = ? AND key = ?";
    db.run(sql, (platform, key)).map(drop)
}

impl Hub {
    pub async fn remember(&self, platform: Platform, new_memos: Vec<Memo>) -> anyhow::Result<()> {
        let work = move |cx: &Context| Ok(write(cx.db, platform, &new_memos, cx.now)?);
        self.writer.write(work).await
    }

    pub async fn recall(&self, platform: Platform, key: String) -> anyhow::Result<Option<String>> {
        self.read(move |cx| Ok(read(cx.db, platform, &key)?)).await
    }

    /// The memos whose keys begin with `prefix`, in the order of their keys.
    pub async fn recall_all(
        &self,
        platform: Platform,
        prefix: String,
    ) -> anyhow::Result<Vec<(String, String)>> {
        self.read(move |cx| Ok(read_all(cx.db, platform, &prefix)?))
            .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_not_found_within_somebody_elses() {
        for (text, id, found) in [
            ("direct @ann:x.org !room:x.org", "@ann:x.org", true),
            (r#"{"sender":"@ann:x.org"}"#, "@ann:x.org", true),
            ("direct @ann:x.org.uk !room:x.org", "@ann:x.org", false),
            ("direct @ann:x.org:8448 !room:x.org", "@ann:x.org", false),
            (r"button/club\nann\nMove", "ann", true),
            ("Ann's draw offer", "ann", true),
            ("button/dm/mary-ann", "ann", false),
            ("button/dm/anna", "ann", false),
        ] {
            assert_eq!(has_id(text, id), found, "{text}");
        }
    }
}
