//! A closed season's table, whose places stay as they were announced whoever leaves or links.

use super::list::read_standing;
use super::{Measure, RatingList, RatingStanding};
use crate::db::{Sql, value};
use crate::protocol::{CommunityId, Outcome, PlayerId, Result};
use crate::runtime::Context;

/// Writes the next slice of a list's final table, once its season is closed.
pub const CLOSING_JOB: &str = "close_list";
const PLACES_IN_A_SLICE: usize = 50;

/// Fixes the order of a list for good, from the top down.
pub fn continue_closing(cx: &Context, id: i64) -> Result<Outcome> {
    let list = RatingList::load(cx, id)?.ok_or_else(|| anyhow::anyhow!("list {id} is missing"))?;
    let sql = "SELECT player FROM ranks INDEXED BY ranks_in_order
               WHERE sheet = ? AND measure = ? ORDER BY key DESC, player LIMIT ?";
    let next = cx
        .db
        .all(sql, (id, Measure::Rating as i64, PLACES_IN_A_SLICE), value)?;
    for player in &next {
        let sql = "INSERT INTO placings
                   SELECT *, (SELECT coalesce(max(rank), 0) + 1 FROM placings WHERE sheet = ?1)
                   FROM standings WHERE sheet = ?1 AND player = ?2
                   AND NOT EXISTS (SELECT * FROM placings WHERE player = ?2 AND +sheet = ?1)";
        cx.db.run(sql, (id, player))?;
    }
    list.unrank(cx, &next)?;
    let is_closing = next.len() == PLACES_IN_A_SLICE;
    cx.db.run(
        "UPDATE sheets SET is_closing = ? WHERE id = ?",
        (is_closing, id),
    )?;
    // A closed season is never corrected, so its ledger is no longer needed.
    let has_more = is_closing || list.delete_ledger(cx, PLACES_IN_A_SLICE)? == PLACES_IN_A_SLICE;
    Ok(Outcome::default().job(CLOSING_JOB, id, has_more.then_some(cx.now)))
}

impl RatingList {
    /// How many places it had when it was closed.
    pub fn placed(&self, cx: &Context) -> Result<usize> {
        let sql = "SELECT coalesce(max(rank), 0) FROM placings WHERE sheet = ?";
        let placed: usize = cx.db.one(sql, [self.id], value)?;
        Ok(match self.is_closing {
            true => placed + self.ranking(cx, Measure::Rating)?.players,
            false => placed,
        })
    }

    /// Up to `most` places after the first `skipped`, and any others that are `asker`'s.
    pub fn placings(
        &self,
        cx: &Context,
        skipped: usize,
        most: usize,
        asker: Option<PlayerId>,
    ) -> Result<Vec<(usize, RatingStanding)>> {
        let sql = "SELECT * FROM placings WHERE sheet = ?1 AND rank > ?2 AND rank <= ?3
                   UNION SELECT * FROM placings WHERE sheet = ?1 AND player = ?4 ORDER BY rank";
        let wanted = (self.id, skipped, skipped + most, asker);
        Ok(cx.db.all(sql, wanted, |row| {
            Ok((row.get("rank")?, read_standing(row)?))
        })?)
    }
}

/// Closes the running season, whose number is `season`.
pub fn close_season(
    cx: &Context,
    community: CommunityId,
    season: i64,
    by: PlayerId,
) -> Result<Outcome> {
    let sql = "INSERT INTO seasons VALUES (?, ?, ?, ?)";
    cx.db.run(sql, (community, season, cx.now, by))?;
    let lists = RatingList::all(cx, community, season)?;
    cx.for_each(CLOSING_JOB, lists.iter().map(|list| list.id))
}

/// After the host's clock has stepped back: a season that was closed in the future would take the
/// games that end from now on.
pub fn close_seasons_by_now(cx: &Context) -> Result<()> {
    let sql = "UPDATE seasons SET closed = ?1 WHERE closed > ?1";
    cx.db.run(sql, [cx.now])?;
    Ok(())
}
