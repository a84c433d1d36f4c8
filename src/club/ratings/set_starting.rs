//! Changing the rating from which a player starts. The games since are then rated again.

use super::{RatingList, request_rebuild};
use crate::db::{Sql, value};
use crate::protocol::{AccountId, CommunityId, PlayerId, Result};
use crate::runtime::Context;

/// Says whether they have had rated games here, which are then rated again.
pub fn set_starting_rating(
    cx: &Context,
    community: CommunityId,
    player: PlayerId,
    points: Option<i64>,
) -> Result<bool> {
    let sql = "DELETE FROM starting_ratings WHERE player = ? AND community = ?";
    cx.db.run(sql, (player, community))?;
    if let Some(points) = points {
        cx.db.run(
            "INSERT INTO starting_ratings VALUES (?, ?, ?)",
            (player, community, points),
        )?;
    }
    let lists = RatingList::of_player(cx, player)?;
    let has_played = lists.iter().any(|list| list.community == community);
    if has_played {
        request_rebuild(cx, community)?;
    }
    Ok(has_played)
}

/// Linked accounts keep `to`'s if both have one. An account that is unlinked takes none along.
/// Either way some games may now have another starting point.
pub(super) fn transfer_starting_ratings(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<()> {
    let sql = "SELECT DISTINCT community FROM starting_ratings WHERE player IN (?, ?)";
    for community in cx.db.all(sql, (from, to), value)? {
        request_rebuild(cx, community)?;
    }
    if only.is_none() {
        let sql = "UPDATE OR IGNORE starting_ratings SET player = ?2 WHERE player = ?1";
        cx.db.run(sql, (from, to))?;
        cx.db
            .run("DELETE FROM starting_ratings WHERE player = ?", [from])?;
    }
    Ok(())
}
