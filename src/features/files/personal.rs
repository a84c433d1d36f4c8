//! A player's imports, for exporting their data and for deleting it.

use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{GameId, Outcome, PlayerId, Result};
use crate::runtime::Context;

pub const EXPORT: &[(&str, &str)] = &[
    (
        "imported_games",
        "SELECT games.id, tags, variant, start, moves, winner, reason, started AS imported_at
         FROM accounts JOIN games ON imported_by = accounts.id WHERE player = ?1
         ORDER BY games.id",
    ),
    (
        "import_allowance",
        "SELECT at AS used_at, cost FROM imports JOIN accounts ON id = account
         WHERE player = ?1",
    ),
];

pub const ERASE: &[&str] =
    &["DELETE FROM imports WHERE account IN (SELECT id FROM accounts WHERE player = ?1)"];

/// Nobody else has a stake in an imported game, so it goes whole, with the players made for it.
pub fn delete_imports(cx: &Context, player: &Player) -> Result<Outcome> {
    let sql = "SELECT games.id FROM accounts JOIN games ON imported_by = accounts.id
               WHERE player = ?";
    for game in cx.db.all(sql, [player.id], value::<GameId>)? {
        let sql = "DELETE FROM seats WHERE game = ? RETURNING player";
        for named in cx.db.all(sql, [game], value::<PlayerId>)? {
            cx.db.run("DELETE FROM players WHERE id = ?", [named])?;
        }
        cx.db.run("DELETE FROM games WHERE id = ?", [game])?;
    }
    Ok(Outcome::default())
}
