//! Reading the ledger: what a game did to a player's lasting rating.

use rusqlite::Row;

use super::list::read_rating;
use super::{ALL_TIME, RatingList};
use crate::db::Sql;
use crate::protocol::{GameId, PlayerId, Result};
use crate::rating::Rating;
use crate::runtime::Context;
use crate::time::Moment;

pub struct Change {
    pub ended: Moment,
    pub rating: Rating,
    /// `None` for a repeat win that moved no rating.
    pub points: Option<i64>,
}

impl Change {
    pub fn in_game(cx: &Context, game: GameId, player: PlayerId) -> Result<Option<Self>> {
        let sql = "SELECT ledger.* FROM games JOIN endings ON game = games.id
                   JOIN sheets ON community = rated_in AND sheets.season = ?3
                              AND sheets.live = games.live
                   JOIN ledger ON sheet = sheets.id AND ledger.position = endings.position
                   WHERE games.id = ?1 AND player = ?2";
        Ok(cx.db.maybe(sql, (game, player, ALL_TIME), Self::from_row)?)
    }

    /// All of a player's on a list, the oldest first.
    pub fn history(cx: &Context, list: &RatingList, player: PlayerId) -> Result<Vec<Self>> {
        let sql = "SELECT * FROM ledger INDEXED BY ledger_by_player
                   WHERE sheet = ? AND player = ? ORDER BY position";
        Ok(cx.db.all(sql, (list.id, player), Self::from_row)?)
    }

    /// "+162", "-8" or "±0".
    pub fn signed(&self) -> String {
        match self.points.unwrap_or(0) {
            0 => "±0".into(),
            gain @ 1.. => format!("+{gain}"),
            loss => loss.to_string(),
        }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            ended: row.get("ended")?,
            rating: read_rating(row)?,
            points: row.get("change")?,
        })
    }
}
