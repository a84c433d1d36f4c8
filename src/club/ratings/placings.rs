//! A closed season's table, whose places stay as they were announced whoever leaves or links.

use super::list::read_standing;
use super::{RatingList, RatingStanding};
use crate::db::{Sql, value};
use crate::protocol::{CommunityId, PlayerId, Result};
use crate::runtime::Context;

impl RatingList {
    /// Fixes the present order for good.
    fn close(&self, cx: &Context) -> Result<()> {
        let sql = "INSERT INTO placings
                   SELECT standings.*, row_number() OVER (ORDER BY key DESC, player)
                   FROM ranks JOIN standings USING (sheet, player) WHERE sheet = ?";
        cx.db.run(sql, [self.id])?;
        // A closed season is never corrected, so its ledger is no longer needed.
        (cx.db).run("DELETE FROM ledger WHERE sheet = ?", [self.id])?;
        Ok(())
    }

    /// How many places it had when it was closed.
    pub fn placed(&self, cx: &Context) -> Result<usize> {
        let sql = "SELECT coalesce(max(rank), 0) FROM placings WHERE sheet = ?";
        Ok(cx.db.one(sql, [self.id], value)?)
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
pub fn close_season(cx: &Context, community: CommunityId, season: i64, by: PlayerId) -> Result<()> {
    let sql = "INSERT INTO seasons VALUES (?, ?, ?, ?)";
    cx.db.run(sql, (community, season, cx.now, by))?;
    let lists = RatingList::all(cx, community, season)?;
    lists.iter().try_for_each(|list| list.close(cx))
}
