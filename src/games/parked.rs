//! Finding the games whose places refuse our posts.

use crate::db::{Sql, value};
use crate::protocol::{GameId, PlaceId, PlayerId, Result};
use crate::runtime::Context;

/// The running games that have a seat in `place`.
pub fn games_in(cx: &Context, place: PlaceId) -> Result<Vec<GameId>> {
    let sql = "SELECT DISTINCT game FROM seats WHERE place = ? AND running = 1 ORDER BY game";
    Ok(cx.db.all(sql, [place], value)?)
}

/// The parked places of `game`, if it is running.
pub fn places_of(cx: &Context, game: GameId) -> Result<Vec<PlaceId>> {
    let sql = "SELECT DISTINCT place FROM seats JOIN places ON places.id = place
               WHERE game = ? AND running = 1 AND parked_at IS NOT NULL";
    Ok(cx.db.all(sql, [game], value)?)
}

/// The running games in which `player`'s own place is parked.
pub fn games_of(cx: &Context, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = "SELECT game FROM seats JOIN places ON places.id = place
               WHERE player = ? AND running = 1 AND parked_at IS NOT NULL ORDER BY game";
    Ok(cx.db.all(sql, [player], value)?)
}

/// Those of them that have been parked since this was last asked.
pub fn take_untold(cx: &Context, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = "UPDATE seats SET warned = parked_at FROM places
               WHERE places.id = place AND player = ? AND running = 1
                 AND parked_at > coalesce(warned, 0)
               RETURNING game";
    let mut games: Vec<GameId> = cx.db.all(sql, [player], value)?;
    games.sort_by_key(|game| game.0);
    Ok(games)
}
