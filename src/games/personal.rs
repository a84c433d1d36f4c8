//! A player's games, when their accounts are linked or their data is exported or deleted.

use super::ending::{cut_short, finish};
use super::seats::running_of;
use super::{StoredGame, challenge, clock, shown};
use crate::db::{Sql, tuple, value};
use crate::game::{Ending, Reason};
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, GameId, Outcome, PlayerId, Result, text};
use crate::runtime::Context;

pub const EXPORT: &[(&str, &str)] = &[
    (
        "games",
        "SELECT games.id, mine.color, players.name AS opponent, variant, start, moves, clock, offers,
            winner, reason, started AS started_at, ended AS ended_at, rated_in,
            platform, community, channel, thread
     FROM seats AS mine JOIN games ON games.id = mine.game JOIN places ON places.id = mine.place
     JOIN seats AS theirs ON theirs.game = mine.game AND theirs.color != mine.color
     JOIN players ON players.id = theirs.player
     WHERE mine.player = ?1 ORDER BY games.id",
    ),
    (
        "imported_games",
        "SELECT games.id, tags, variant, start, moves, winner, reason, started AS imported_at
         FROM accounts JOIN games ON imported_by = accounts.id WHERE player = ?1
         ORDER BY games.id",
    ),
    challenge::EXPORT,
    shown::EXPORT,
];

pub const ERASE: &[&str] = &[
    challenge::ERASE,
    shown::ERASE,
    "UPDATE seats SET account = NULL WHERE player = ?1",
];

/// Deletes their imports, takes their name off threads, and resigns each running game, or aborts
/// it while that is allowed.
pub fn before_erase(cx: &Context, player: &Player) -> Result<Outcome> {
    delete_imports(cx, player)?;
    let sql = "SELECT game, either.place FROM seats AS mine JOIN seats AS either USING (game)
               WHERE mine.player = ?";
    for (game, place) in cx.db.all(sql, [player.id], tuple::<(GameId, _)>)? {
        Place::retitle(cx.db, place, &format!("Game {game}"))?;
    }
    let mut outcome = Outcome::default();
    for seat in running_of(cx, player.id)? {
        let (stored, side) = (StoredGame::load(cx, seat.game)?, seat.side);
        let resignation = Ending::win(!side, Reason::Resignation);
        let ended = match clock::fallen_flag(cx, &stored) {
            // One game's end may have ended another, as it can in a tournament.
            _ if stored.game.ending.is_some() => continue,
            Some(ending) => finish(cx, stored, ending, None)?,
            None if stored.game.abort().is_ok() => {
                cut_short(cx, stored, Ending::ABORTED, &text!("A player has left."))?
            }
            None => finish(cx, stored, resignation, Some(side))?,
        };
        outcome = outcome.then(ended);
    }
    Ok(outcome)
}

/// Nobody else has a stake in an imported game, so it goes whole, with the players made for it.
fn delete_imports(cx: &Context, player: &Player) -> Result<()> {
    let sql = "SELECT games.id FROM accounts JOIN games ON imported_by = accounts.id
               WHERE player = ?";
    for game in cx.db.all(sql, [player.id], value::<GameId>)? {
        let sql = "DELETE FROM seats WHERE game = ? RETURNING player";
        for named in cx.db.all(sql, [game], value::<PlayerId>)? {
            Player::delete(cx.db, named)?;
        }
        cx.db.run("DELETE FROM games WHERE id = ?", [game])?;
    }
    Ok(())
}

/// Moves the seats of `from` to `to`: all of them, or `only` those of one account.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId, only: Option<AccountId>) -> Result<()> {
    let sql = "UPDATE seats SET player = ?2 WHERE player = ?1 AND (?3 IS NULL OR account = ?3)";
    cx.db.run(sql, (from, to, only))?;
    shown::forget_all(cx, from)
}
