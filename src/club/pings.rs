//! The limit on how often an invitation to a game pings the same person.

use crate::db::Sql;
use crate::identity::Player;
use crate::protocol::{AccountId, Result, Text};
use crate::runtime::Context;
use crate::time::{HOUR, MINUTE};

pub const EXPORT: (&str, &str) = (
    "challenge_pings",
    "SELECT maker.name AS challenger, other.name AS opponent, at AS pinged_at
     FROM challenge_pings JOIN accounts AS maker ON maker.id = account
     JOIN accounts AS other ON other.id = opponent WHERE ?1 IN (maker.player, other.player)",
);

pub const ERASE: &str = "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
                         DELETE FROM challenge_pings WHERE account IN mine OR opponent IN mine";

/// The name of `opponent`, whom `caller` invites to a game. It pings them, unless the same caller
/// did so within the hour and no game came of it.
pub fn ping_opponent(
    cx: &Context,
    caller: AccountId,
    (opponent, account): &(Player, AccountId),
) -> Result<Text> {
    (cx.db).run(
        "DELETE FROM challenge_pings WHERE at <= ? OR at > ?",
        [cx.now - HOUR, cx.now + MINUTE],
    )?;
    let sql = "INSERT OR IGNORE INTO challenge_pings VALUES (?, ?, ?)";
    Ok(match cx.db.run(sql, (caller, account, cx.now))? {
        0 => opponent.into(),
        _ => opponent.ping(),
    })
}

/// Once a challenge is accepted, the challenger may ping that person again.
pub fn note_acceptance(cx: &Context, challenger: &Player, acceptor: &Player) -> Result<()> {
    let sql = "DELETE FROM challenge_pings
               WHERE account IN (SELECT id FROM accounts WHERE player = ?)
                 AND opponent IN (SELECT id FROM accounts WHERE player = ?)";
    cx.db.run(sql, (challenger.id, acceptor.id))?;
    Ok(())
}
