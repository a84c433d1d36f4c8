//! Telling players that their boards are not getting through.

use crate::db::{Sql, tuple};
use crate::identity::Place;
use crate::protocol::{GameId, PlaceId, Result, Text, text};
use crate::runtime::{Call, Context};

/// Said once for each time that a place is parked.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let sql = "SELECT game, place FROM seats JOIN places ON places.id = place
               WHERE player = ? AND running = 1 AND parked_at > coalesce(warned, 0) ORDER BY game";
    let held: Vec<(GameId, PlaceId)> = cx.db.all(sql, [call.player.id], tuple)?;
    for &(game, place) in &held {
        let sql = "UPDATE seats SET warned = (SELECT parked_at FROM places WHERE id = ?2)
                   WHERE game = ?1 AND place = ?2 AND player = ?3";
        cx.db.run(sql, (game, place, call.player.id))?;
    }
    let Some(&(game, place)) = held.first() else {
        return Ok(None);
    };
    let place = Place::load(cx.db, place)?;
    let others = (held.len() > 1).then(|| text!(" and {} more", held.len() - 1));
    Ok(Some(text!(
        "I can't post game {}{} in its channel: {}. Nothing is lost. Once that is mended, any \
         command there sends the boards on; or bring the game here with `/board game:{} here:yes`.",
        game,
        others,
        place
            .parked
            .as_deref()
            .map(|reason| reason.trim_end_matches('.')),
        game,
    )))
}
