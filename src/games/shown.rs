//! The game whose board a person has just called up, and that their next command probably means.

use std::time::Duration;

use super::seats;
use crate::db::{Sql, tuple};
use crate::protocol::{GameId, PlayerId, Result};
use crate::runtime::outbox::tracked;
use crate::runtime::{Call, Context};
use crate::time::{MINUTE, Moment};

const LIFETIME: Duration = MINUTE.saturating_mul(10);

pub const EXPORT: (&str, &str) = (
    "shown_games",
    "SELECT game, shown AS shown_at, platform, channel, thread
     FROM shown_games JOIN places ON places.id = place WHERE player = ?1",
);
pub const ERASE: &str = "DELETE FROM shown_games WHERE player = ?1";

/// Notes that the caller is being shown `game` because they asked for it.
pub fn note(cx: &Context, call: &Call, game: GameId) -> Result<()> {
    forget_others(cx, call.player.id, game)?;
    let sql = "REPLACE INTO shown_games (player, place, game, shown) VALUES (?, ?, ?, ?)";
    (cx.db).run(sql, (call.player.id, call.place.id, game, cx.now))?;
    Ok(())
}

/// The game that the caller has just been shown in this very place.
pub fn here(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    let sql = "SELECT game, shown FROM shown_games WHERE player = ? AND place = ?";
    let key = (call.player.id, call.place.id);
    let found: Option<(GameId, Moment)> = cx.db.maybe(sql, key, tuple)?;
    let Some((game, shown)) =
        found.filter(|&(_, shown)| (shown..=shown + LIFETIME).contains(&cx.now))
    else {
        return Ok(None);
    };
    // A board that was already queued then may have arrived since.
    for seat in seats::running_of(cx, call.player.id)? {
        if seat.game != game
            && tracked::last_turn_post(cx.db, seat.game, seat.place.id)? > Some(shown)
        {
            return Ok(None);
        }
    }
    Ok(Some(game))
}

/// For when `game` has come to `player`'s attention, in any place.
pub fn forget_others(cx: &Context, player: PlayerId, game: GameId) -> Result<()> {
    let sql = "DELETE FROM shown_games WHERE player = ? AND game != ?";
    cx.db.run(sql, (player, game))?;
    Ok(())
}

pub fn forget_all(cx: &Context, player: PlayerId) -> Result<()> {
    cx.db.run(ERASE, [player])?;
    Ok(())
}
