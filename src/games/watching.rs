//! Which games may be watched on the web by those who do not play in them.

use super::StoredGame;
use crate::club::{ratings, web};
use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{CommunityId, GameId, Result};
use crate::runtime::Context;

impl StoredGame {
    /// Whether anyone who has its address may watch it.
    pub fn is_watchable(&self, cx: &Context) -> Result<bool> {
        Ok(!self.is_private_import()
            && web::allows_watching(cx, &self.seats.white.place)?
            && web::allows_watching(cx, &self.seats.black.place)?)
    }
}

/// Whether the page of this `club` may show a game. A crosstable asks this of thousands, so the game
/// is not replayed.
pub fn is_on_page_of(cx: &Context, club: CommunityId, game: GameId) -> Result<bool> {
    let sql = "SELECT places.*, player FROM games JOIN seats ON game = games.id
               JOIN places ON places.id = place WHERE games.id = ? AND imported_by IS NULL";
    let seats = cx.db.all(sql, [game], |row| {
        let (place, mut row) = Place::from_first_columns(row)?;
        Ok((place, row.next()?))
    })?;
    for (place, player) in &seats {
        if place.community != Some(club)
            || !web::allows_watching(cx, place)?
            || !ratings::is_listed(cx, *player)?
        {
            return Ok(false);
        }
    }
    Ok(!seats.is_empty())
}

/// Up to `most` running games with a seat in `community`: live ones first, and then the newest.
pub fn running_in(cx: &Context, community: CommunityId, most: usize) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE id IN (
                   SELECT game FROM places CROSS JOIN seats ON place = places.id AND running = 1
                   WHERE community = ? AND running_seats > 0)
               ORDER BY live DESC, id DESC LIMIT ?";
    Ok(cx.db.all(sql, (community, most), value)?)
}
