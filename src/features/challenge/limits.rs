//! What keeps challenges from being a nuisance: who may make one, how many, and when it pings.

use super::record::Challenge;
use super::start::ensure_room;
use crate::db::Sql;
use crate::features::{admin, block};
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Result, Text, text};
use crate::runtime::Context;
use crate::time::HOUR;

pub const EXPORT: (&str, &str) = (
    "challenge_pings",
    "SELECT maker.name AS challenger, other.name AS opponent, at AS pinged_at
     FROM challenge_pings JOIN accounts AS maker ON maker.id = account
     JOIN accounts AS other ON other.id = opponent WHERE ?1 IN (maker.player, other.player)",
);
pub const ERASE: &str = "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
                         DELETE FROM challenge_pings WHERE account IN mine OR opponent IN mine";

/// The most that one person may have open to one other.
const MOST_TO_ONE: usize = 10;

/// Refuses a challenge that may not be opened.
pub fn check(cx: &Context, challenge: &Challenge) -> Result<()> {
    let me = &challenge.challenger.player;
    let opponent = challenge.opponent.as_ref().map(|(opponent, _)| opponent);
    admin::ensure_may_meet(cx, me, opponent, challenge.places())?;
    ensure_room(cx, me, me)?;
    let mine = Challenge::made_by(cx, me.id)?;
    if mine.len() >= cx.limits.challenges as usize {
        return Err(Code::Limit.because(text!(
            "You have {} challenges open, which is the most allowed. `/cancel` one first.",
            mine.len()
        )));
    }
    let Some(opponent) = opponent else {
        return Ok(());
    };
    block::ensure_welcome(cx, me, opponent)?;
    let theirs = mine.iter().filter(|other| other.is_for(opponent.id));
    if theirs.count() >= MOST_TO_ONE {
        return Err(Code::Limit.because(text!(
            "{} has {} of your challenges to answer already. Wait, or `/cancel` one.",
            opponent,
            MOST_TO_ONE
        )));
    }
    Ok(())
}

/// The name of `opponent`, whom `caller` invites to a game. It pings them, unless the same caller
/// did so within the hour and no game came of it.
pub fn call_on(
    cx: &Context,
    caller: AccountId,
    (opponent, account): &(Player, AccountId),
) -> Result<Text> {
    (cx.db).run("DELETE FROM challenge_pings WHERE at <= ?", [cx.now - HOUR])?;
    let sql = "INSERT OR IGNORE INTO challenge_pings VALUES (?, ?, ?)";
    Ok(match cx.db.run(sql, (caller, account, cx.now))? {
        0 => opponent.into(),
        _ => opponent.ping(),
    })
}

impl Challenge {
    /// The opponent's name for its post, if it has an opponent.
    pub(super) fn call_on_opponent(&self, cx: &Context) -> Result<Option<Text>> {
        let pair = self.challenger.account.zip(self.opponent.as_ref());
        (pair.map(|(caller, opponent)| call_on(cx, caller, opponent))).transpose()
    }
}

/// Whoever accepts has shown that the challenger is welcome.
pub fn note_acceptance(cx: &Context, challenger: &Player, acceptor: &Player) -> Result<()> {
    let sql = "DELETE FROM challenge_pings
               WHERE account IN (SELECT id FROM accounts WHERE player = ?)
                 AND opponent IN (SELECT id FROM accounts WHERE player = ?)";
    cx.db.run(sql, (challenger.id, acceptor.id))?;
    Ok(())
}
