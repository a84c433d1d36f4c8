//! A player's places in teams, when their accounts are linked or their data is exported or deleted.

use crate::db::Sql;
use crate::protocol::{AccountId, Outcome, PlayerId, Result};
use crate::runtime::Context;

pub const EXPORT: &[(&str, &str)] = &[(
    "matches",
    "SELECT team_match AS id, name AS team, board + 1 AS board
     FROM match_players JOIN match_teams USING (team_match, side) WHERE player = ?1",
)];

/// A board stays on its scorecard, with no name.
pub const ERASE: &[&str] = &[
    "DELETE FROM match_players WHERE player = ?1 AND board IS NULL",
    "UPDATE match_players SET account = NULL WHERE player = ?1",
];

/// Of two sign-ups for a match that has yet to start, the earlier stays.
pub fn transfer(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<Outcome> {
    let sql =
        "UPDATE match_players SET player = ?2 WHERE player = ?1 AND (?3 IS NULL OR account = ?3)";
    cx.db.run(sql, (from, to, only))?;
    let sql = "DELETE FROM match_players WHERE player = ?1 AND board IS NULL AND id NOT IN (
                   SELECT min(id) FROM match_players WHERE player = ?1 GROUP BY team_match)";
    cx.db.run(sql, [to])?;
    Ok(Outcome::default())
}
