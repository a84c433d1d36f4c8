//! Which games may be watched on the web by those who do not play in them.

use super::StoredGame;
use crate::chess::Color;
use crate::club::{ratings, web};
use crate::db::{Sql, value};
use crate::protocol::{CommunityId, GameId, PlayerId, Result};
use crate::runtime::Context;

impl StoredGame {
    /// Whether anyone who has its address may watch it.
    pub fn is_watchable(&self, cx: &Context) -> Result<bool> {
        Ok(self.import.is_none()
            && web::allows_watching(cx, &self.seats.white.place)?
            && web::allows_watching(cx, &self.seats.black.place)?)
    }

    /// Whether `player` may see its page even if others may not.
    pub fn belongs_to(&self, player: PlayerId) -> bool {
        self.side_of(player).is_some() || self.import.as_ref().is_some_and(|it| it.by == player)
    }

    /// The game, if the page of this `club` may show it.
    pub fn of_club(cx: &Context, club: CommunityId, id: GameId) -> Result<Option<Self>> {
        let Some(stored) = Self::unless_damaged(cx, id)? else {
            return Ok(None);
        };
        for seat in Color::ALL.map(|side| &stored.seats[side]) {
            if seat.place.community != Some(club) || !ratings::is_listed(cx, seat.player.id)? {
                return Ok(None);
            }
        }
        Ok(stored.is_watchable(cx)?.then_some(stored))
    }
}

/// Up to `most` running games with a seat in `community`: live ones first, and then the newest.
pub fn running_in(cx: &Context, community: CommunityId, most: usize) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE id IN (
                   SELECT game FROM places CROSS JOIN seats ON place = places.id AND running = 1
                   WHERE community = ? AND running_seats > 0)
               ORDER BY live DESC, id DESC LIMIT ?";
    Ok(cx.db.all(sql, (community, most), value)?)
}
