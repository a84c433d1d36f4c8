//! The record of when a place has refused our posts.

use rusqlite::{Connection, Result};

use super::Place;
use crate::db::{Sql, tuple, value};
use crate::protocol::{PlaceId, Platform};
use crate::time::Moment;

impl Place {
    pub fn park(
        db: &Connection,
        id: PlaceId,
        reason: &str,
        since: Moment,
        probe_at: Option<Moment>,
    ) -> Result<()> {
        let sql = "UPDATE places SET parked_at = ?, parked_for = ?, probe_at = ? WHERE id = ?";
        db.run(sql, (since, reason, probe_at, id)).map(drop)
    }

    pub fn unpark(db: &Connection, id: PlaceId, now: Moment) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO parkings
                   SELECT id, ?, parked_at FROM places WHERE id = ? AND parked_at IS NOT NULL";
        db.run(sql, (now, id))?;
        let sql =
            "UPDATE places SET parked_at = NULL, parked_for = NULL, probe_at = NULL WHERE id = ?";
        db.run(sql, [id]).map(drop)
    }

    /// After the host's clock has stepped back: moves future times to `now`, so that every probe is
    /// due at once, and forgets the parkings that end in the future.
    pub fn after_step_back(db: &Connection, now: Moment) -> Result<()> {
        for sql in [
            "UPDATE places INDEXED BY parked_places
             SET parked_at = min(parked_at, ?1), probe_at = min(probe_at, ?1)
             WHERE parked_at IS NOT NULL",
            "DELETE FROM parkings WHERE ended > ?1",
        ] {
            db.run(sql, [now])?;
        }
        Ok(())
    }

    /// Has the parked places of `channel` tried again at once.
    pub fn probe_soon(db: &Connection, platform: Platform, channel: &str) -> Result<()> {
        // Nearly always there is none, and one UPDATE would make a temporary table even so.
        let sql = "SELECT id FROM places INDEXED BY parked_places
                   WHERE platform = ? AND channel = ? AND parked_at IS NOT NULL";
        for id in db.all(sql, (platform, channel), value::<PlaceId>)? {
            db.run("UPDATE places SET probe_at = 0 WHERE id = ?", [id])?;
        }
        Ok(())
    }

    /// The beginning and end of each time that it was parked, in order, if that ended after
    /// `since`. One that goes on has no end.
    pub fn parkings(
        &self,
        db: &Connection,
        since: Moment,
    ) -> Result<Vec<(Moment, Option<Moment>)>> {
        let sql = "SELECT began, ended FROM parkings WHERE place = ? AND ended > ? ORDER BY ended";
        let mut parkings = db.all(sql, (self.id, since), tuple)?;
        parkings.extend(self.parked.as_ref().map(|parked| (parked.since, None)));
        Ok(parkings)
    }
}
