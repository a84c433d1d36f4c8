//! A player's entries, when their accounts are linked or their data is exported or deleted.

use super::event::Event;
use super::rounds;
use crate::club::events::State;
use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Outcome, PlayerId, Result, text};
use crate::runtime::Context;

pub const EXPORT: &[(&str, &str)] = &[
    (
        "tournaments_entered",
        "SELECT tournament, name, seed + 1 AS seed, rating, withdrawn, is_away, byes
         FROM entrants JOIN tournaments ON tournaments.id = tournament WHERE player = ?1",
    ),
    (
        "tournaments_created",
        "SELECT id, name, rules, state FROM tournaments WHERE creator = ?1",
    ),
];

pub const ERASE: &[&str] = &["UPDATE entrants SET account = NULL WHERE player = ?1"];

/// Withdraws from every tournament, and renames those that they created, in case one names them.
pub fn leave_all(cx: &Context, player: &Player) -> Result<Outcome> {
    let sql = "UPDATE tournaments SET name = 'Tournament ' || id WHERE creator = ?";
    cx.db.run(sql, [player.id])?;
    let sql = "SELECT tournament FROM entrants JOIN tournaments ON tournaments.id = tournament
               WHERE player = ? AND state IN ('open', 'running')";
    let mut outcome = Outcome::default();
    for id in cx.db.all(sql, [player.id], value)? {
        let mut event = Event::load(cx, id)?;
        if let Some(seed) = event.seed_of(player.id) {
            event.withdraw(cx, seed)?;
            outcome = outcome.then(rounds::schedule_advance(cx, id));
        }
    }
    Ok(outcome)
}

/// If both players are in one tournament, one entry goes. After its start, the link is refused.
pub fn transfer(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<Outcome> {
    let sql = "SELECT id FROM tournaments WHERE state IN ('open', 'running')
                 AND id IN (SELECT tournament FROM entrants WHERE player = ?1
                            INTERSECT SELECT tournament FROM entrants WHERE player = ?2)";
    for id in cx.db.all(sql, (from, to), value)? {
        let mut event = Event::load(cx, id)?;
        match (event.seed_of(from).zip(event.seed_of(to)), event.state) {
            (None, _) => {}
            (Some((one, other)), State::Open) => event.withdraw(cx, one.max(other))?,
            // By number, since its name may be private.
            (Some(_), _) => {
                return Err(Code::NotAllowed.because(text!(
                    "Both accounts are playing in tournament {}. Wait for its end, or take one \
                     out with `/tournament withdraw`, and then link them.",
                    id
                )));
            }
        }
    }
    let sql = "UPDATE entrants SET player = ?2 WHERE player = ?1 AND (?3 IS NULL OR account = ?3)";
    cx.db.run(sql, (from, to, only))?;
    let sql = "UPDATE tournaments SET creator = ?2 WHERE creator = ?1 AND ?3 IS NULL";
    cx.db.run(sql, (from, to, only))?;
    Ok(Outcome::default())
}
