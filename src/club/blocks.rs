//! Who has blocked whom.

use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{Code, Message, PlayerId, Result, text};
use crate::runtime::Context;

/// Who has blocked a player is the blocker's secret, so it is left out.
pub const EXPORT: (&str, &str) = (
    "blocks",
    "SELECT name FROM blocks JOIN players ON id = blocked WHERE player = ?1 ORDER BY name",
);
pub const ERASE: &str = "DELETE FROM blocks WHERE ?1 IN (player, blocked)";

/// The names of those whom `player` has blocked.
pub fn names(cx: &Context, player: PlayerId) -> Result<Vec<String>> {
    Ok(cx.db.all(EXPORT.1, [player], value)?)
}

pub fn add(cx: &Context, player: PlayerId, blocked: PlayerId) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO blocks VALUES (?, ?)";
    cx.db.run(sql, (player, blocked))?;
    Ok(())
}

/// Says whether there was such a block.
pub fn remove(cx: &Context, player: PlayerId, blocked: PlayerId) -> Result<bool> {
    let sql = "DELETE FROM blocks WHERE player = ? AND blocked = ?";
    Ok(cx.db.run(sql, (player, blocked))? > 0)
}

/// Refuses `asker` a game with `other` if either has blocked the other.
pub fn ensure_welcome(cx: &Context, asker: &Player, other: &Player) -> Result<()> {
    let sql = "SELECT EXISTS (SELECT 1 FROM blocks WHERE player = ? AND blocked = ?)";
    if cx.db.one(sql, (asker.id, other.id), value)? {
        let cause = text!("You have blocked {}. `/unblock` them first.", other);
        return Err(Code::NotAllowed.because(Message::from(cause).secret_if(true)));
    }
    if cx.db.one(sql, (other.id, asker.id), value)? {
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
    Ok(())
}
