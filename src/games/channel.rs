//! Finding the games in which a whole channel holds a seat, and plays by vote.

use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{GameId, Result, Text, text};
use crate::runtime::{Call, Context};

/// The name of the side that votes.
pub const CHANNEL: &str = "The Channel";

/// What to tell somebody who may mean the game that this channel is playing, if it has one.
pub fn vote_advice(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let sql = "SELECT EXISTS (
                   SELECT * FROM places CROSS JOIN seats ON place = places.id
                   CROSS JOIN players ON players.id = player
                   WHERE places.id IN (
                       SELECT id FROM places WHERE platform = ?1 AND channel = ?2 AND thread IS NULL
                       UNION ALL
                       SELECT id FROM places WHERE platform = ?1 AND channel = ?2 AND thread = ?3)
                     AND running = 1 AND account IS NULL AND level IS NULL)";
    let address = &call.place.address;
    let here = (call.place.platform, &address.channel, &address.thread);
    Ok(cx.db.one(sql, here, value::<bool>)?.then(|| {
        text!("This channel is playing by vote: say `/vote` and then a move, `draw` or `resign`.")
    }))
}

/// The last game that this very place played by vote, if one is over.
pub fn last_finished(cx: &Context, here: &Place) -> Result<Option<GameId>> {
    let sql = "SELECT game FROM seats JOIN games ON games.id = game
               JOIN players ON players.id = player
               WHERE place = ? AND running = 0 AND account IS NULL AND imported_by IS NULL
                 AND name = ?
               ORDER BY game DESC";
    Ok(cx.db.maybe(sql, (here.id, CHANNEL), value)?)
}
