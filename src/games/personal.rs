//! A player's games, when their accounts are linked or their data is exported or deleted.

use super::ending::{cut_short, finish};
use super::{Seat, StoredGame, challenge, clock, shown};
use crate::db::{Sql, tuple, value};
use crate::game::{Ending, Reason};
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, GameId, Outcome, Person, Platform, PlayerId, Result, text};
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
        "SELECT games.id, tags, variant, start, moves, winner, reason, started AS imported_at,
                shared, (SELECT movetext FROM import_notes WHERE game = games.id) AS notes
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

/// Ends one running game of somebody who has been deleted.
pub const LEAVE_JOB: &str = "leave_game";
/// Deletes the next slice of a deleted player's imports, which a placeholder player holds.
pub const IMPORTS_JOB: &str = "delete_imports";
const IMPORTS_IN_A_SLICE: usize = 10;

/// Takes their name off threads, and begins to delete their imports.
pub fn before_erase(cx: &Context, player: &Player) -> Result<()> {
    let sql = "SELECT DISTINCT game, either.place
               FROM seats AS mine JOIN seats AS either USING (game) WHERE mine.player = ?";
    for (game, place) in cx.db.all(sql, [player.id], tuple::<(GameId, _)>)? {
        Place::retitle(cx.db, place, &format!("Game {game}"))?;
    }
    // Nobody can type a console name that has a space.
    let placeholder = Person::named(&format!("deleted {}", player.id));
    let (holder, account) = Player::meet(cx.db, Platform::Console, &placeholder)?;
    let sql = "UPDATE games SET imported_by = ?2
               WHERE imported_by IN (SELECT id FROM accounts WHERE player = ?1)";
    cx.db.run(sql, (player.id, account))?;
    delete_imports(cx, holder.id.0).map(drop)
}

/// An imported game belongs to nobody else, so it is deleted, with the players made for it.
pub fn delete_imports(cx: &Context, holder: i64) -> Result<Outcome> {
    let sql = "SELECT games.id FROM accounts JOIN games ON imported_by = accounts.id
               WHERE player = ? LIMIT ?";
    let games: Vec<GameId> = cx.db.all(sql, (holder, IMPORTS_IN_A_SLICE), value)?;
    for game in &games {
        let sql = "DELETE FROM seats WHERE game = ? RETURNING player";
        for named in cx.db.all(sql, [game], value::<PlayerId>)? {
            Player::delete(cx.db, named)?;
        }
        cx.db.run("DELETE FROM games WHERE id = ?", [game])?;
    }
    match games.len() {
        IMPORTS_IN_A_SLICE => cx.continue_later(IMPORTS_JOB, holder)?,
        _ => Player::delete(cx.db, PlayerId(holder))?,
    }
    Ok(Outcome::default())
}

/// Ends the running games of a player who has been deleted.
pub fn leave_all(cx: &Context, player: PlayerId) -> Result<Outcome> {
    let sql = "SELECT game FROM seats WHERE player = ? AND running = 1 ORDER BY game";
    cx.for_each(LEAVE_JOB, cx.db.all(sql, [player], value)?)
}

/// Resigns for the player who has been deleted, or aborts the game while that is allowed.
pub fn leave(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    let has_left = |seat: &Seat| seat.account.is_none() && seat.player.name == Player::ERASED;
    let Some(side) = stored
        .seats
        .find(has_left)
        .filter(|_| stored.game.ending.is_none())
    else {
        return Ok(Outcome::default());
    };
    match clock::fallen_flag(cx, &stored) {
        Some(ending) => finish(cx, stored, ending, None),
        None if stored.game.abort().is_ok() => {
            cut_short(cx, stored, Ending::ABORTED, &text!("A player has left."))
        }
        None => finish(
            cx,
            stored,
            Ending::win(!side, Reason::Resignation),
            Some(side),
        ),
    }
}

/// Moves the seats of `from` to `to`: all of them, or `only` those of one account.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId, only: Option<AccountId>) -> Result<()> {
    let sql = "UPDATE seats SET player = ?2 WHERE player = ?1 AND (?3 IS NULL OR account = ?3)";
    cx.db.run(sql, (from, to, only))?;
    shown::forget_all(cx, from)
}
