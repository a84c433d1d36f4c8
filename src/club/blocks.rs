//! Who has blocked whom.
//!
//! A block on somebody who deletes their data is kept as a hash of each of their accounts, so that
//! they cannot lift it that way.

use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{Code, Message, PlayerId, Result, text};
use crate::runtime::Context;

const PURPOSE: &str = "block";

/// Who has blocked a player is the blocker's secret, so it is left out.
pub const EXPORT: (&str, &str) = (
    "blocks",
    "SELECT name FROM blocks JOIN players ON id = blocked WHERE player = ?1
     UNION ALL SELECT 'Deleted player' FROM kept_blocks WHERE player = ?1 ORDER BY name",
);
pub const ERASE: &str = "DELETE FROM blocks WHERE ?1 IN (player, blocked)";

pub const ERASE_KEPT: &str = "DELETE FROM kept_blocks WHERE player = ?1";

/// Keeps the blocks on `player`, who is about to be deleted.
pub fn keep(cx: &Context, player: &Player) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO kept_blocks SELECT player, ? FROM blocks WHERE blocked = ?";
    for account in &player.accounts {
        cx.db.run(sql, (account.fingerprint(PURPOSE), player.id))?;
    }
    Ok(())
}

/// The names of those whom `player` has blocked.
pub fn names(cx: &Context, player: PlayerId) -> Result<Vec<String>> {
    Ok(cx.db.all(EXPORT.1, [player], value)?)
}

pub fn add(cx: &Context, player: PlayerId, blocked: &Player) -> Result<()> {
    remove(cx, player, blocked)?;
    cx.db
        .run("INSERT INTO blocks VALUES (?, ?)", (player, blocked.id))?;
    Ok(())
}

/// Says whether there was such a block.
pub fn remove(cx: &Context, player: PlayerId, blocked: &Player) -> Result<bool> {
    let sql = "DELETE FROM blocks WHERE player = ? AND blocked = ?";
    let mut removed = cx.db.run(sql, (player, blocked.id))?;
    for account in &blocked.accounts {
        let sql = "DELETE FROM kept_blocks WHERE player = ? AND fingerprint = ?";
        removed += cx.db.run(sql, (player, account.fingerprint(PURPOSE)))?;
    }
    Ok(removed > 0)
}

fn has_blocked(cx: &Context, player: PlayerId, other: &Player) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM blocks WHERE player = ?1 AND blocked = ?2)
                   OR EXISTS (SELECT * FROM kept_blocks WHERE player = ?1 AND fingerprint = ?3)";
    for account in &other.accounts {
        let params = (player, other.id, account.fingerprint(PURPOSE));
        if cx.db.one(sql, params, value)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Refuses `asker` a game with `other` if either has blocked the other.
pub fn ensure_welcome(cx: &Context, asker: &Player, other: &Player) -> Result<()> {
    if has_blocked(cx, asker.id, other)? {
        let cause = text!("You have blocked {}. `/unblock` them first.", other);
        return Err(Code::NotAllowed.because(Message::from(cause).secret_if(true)));
    }
    if has_blocked(cx, other.id, asker)? {
        return Err(Code::NotAllowed.because(text!(
            "{} is not available for a game with you. Try someone else.",
            other
        )));
    }
    Ok(())
}

/// Blocks are copied in both directions, so that neither linking nor unlinking sheds one.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO blocks
               SELECT ?2, blocked FROM blocks WHERE player = ?1
               UNION SELECT player, ?2 FROM blocks WHERE blocked = ?1";
    cx.db.run(sql, (from, to))?;
    let sql = "DELETE FROM blocks WHERE player = ?2 AND blocked IN (?1, ?2)";
    cx.db.run(sql, (from, to))?;
    let sql = "DELETE FROM blocks WHERE (player = ?1 OR blocked = ?1)
               AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = ?1)";
    cx.db.run(sql, [from])?;
    let sql = "INSERT OR IGNORE INTO kept_blocks SELECT ?2, fingerprint FROM kept_blocks WHERE player = ?1";
    cx.db.run(sql, (from, to))?;
    let sql = "DELETE FROM kept_blocks WHERE player = ?1
               AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = ?1)";
    cx.db.run(sql, [from])?;
    Ok(())
}
