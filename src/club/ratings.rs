//! Each community's ratings: a ledger that is written as games end.

mod amend;
mod change;
mod ledger;
mod list;
mod placings;
mod ranks;
mod rebuild;
mod set_starting;
mod standing;
pub mod starting;
#[cfg(test)]
mod tests;

pub use amend::after_ruling;
pub use change::Change;
pub use ledger::{backdate, record};
pub use list::{ALL_TIME, Pool, RatingList, closing_of, current_season};
pub use placings::{CLOSING_JOB, close_season, close_seasons_by_now, continue_closing};
pub use ranks::{EXPIRY_JOB, Measure, expire, is_listed, rerank, set_listed};
pub use rebuild::{REBUILD_JOB, continue_rebuild, is_rebuilding, request_rebuild};
pub use set_starting::set_starting_rating;
pub use standing::{FREE_WINS, GAMES_TO_RANK, RatingStanding, WIDEST_LEAD};

use crate::db::Sql;
use crate::protocol::{AccountId, CommunityId, PlayerId, Result};
use crate::runtime::Context;

pub const EXPORT: &[(&str, &str)] = &[
    (
        "ratings",
        "SELECT community, live, season, rating, deviation, volatility, standings.games,
                    best_streak, played AS last_played_at
             FROM standings JOIN sheets ON id = sheet WHERE player = ?1 AND season >= 0",
    ),
    (
        "rating_changes",
        "SELECT game, ledger.rating, ledger.deviation, change, ended AS ended_at
             FROM standings JOIN ledger USING (sheet, player) JOIN endings USING (position)
             JOIN sheets ON id = sheet WHERE player = ?1 AND sheets.season = 0 ORDER BY position",
    ),
    (
        "season_places",
        "SELECT community, live, season, rank, rating, placings.games
             FROM placings JOIN sheets ON id = sheet WHERE player = ?1",
    ),
    (
        "starting_ratings",
        "SELECT community, rating FROM starting_ratings WHERE player = ?1",
    ),
    (
        "leaderboards",
        "SELECT 'no' AS listed FROM unlisted WHERE player = ?1",
    ),
    (
        "seasons_closed",
        "SELECT community, number, closed AS closed_at FROM seasons WHERE closed_by = ?1",
    ),
];

/// A player's rating in whole points: the one that they start from, if they have not played.
pub fn rating_of(
    cx: &Context,
    community: CommunityId,
    player: PlayerId,
    live: bool,
) -> Result<i64> {
    let rating = match RatingList::find(cx, community, ALL_TIME, Some(Pool::new(live)))? {
        Some(list) => list.standing(cx, player)?.rating,
        None => starting::rating(cx, community, player)?,
    };
    Ok(rating.points())
}

/// Runs once the seats have changed hands, so the games already say who played them.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId, only: Option<AccountId>) -> Result<()> {
    if !is_listed(cx, from)? {
        set_listed(cx, to, false)?;
    }
    set_starting::transfer_starting_ratings(cx, from, to, only)?;
    amend::after_transfer(cx, from, to)?;
    if only.is_none() {
        // What is left is in closed seasons, or waits for a rebuild. A final table keeps both rows,
        // while a person has one standing on each list.
        let sql = "UPDATE placings SET player = ?2 WHERE player = ?1";
        cx.db.run(sql, (from, to))?;
        for list in RatingList::of_player(cx, from)? {
            list.hand_over(cx, from, to)?;
        }
    }
    // A bar may have come with an account.
    rerank(cx, to)
}
