//! The events that we have acted on, so that a repeat does nothing.

use std::time::Duration;

use rusqlite::{Connection, Result};

use crate::db::{Sql, sweep};
use crate::protocol::{Platform, Request};
use crate::time::DAY;

/// Far longer than any platform goes on repeating an event.
const RETENTION: Duration = DAY.saturating_mul(30);

/// Notes the request's event, and says whether it is new.
pub fn admit(db: &Connection, request: &Request) -> Result<bool> {
    let Some(event) = &request.event else {
        return Ok(true);
    };
    let sql = "INSERT OR IGNORE INTO inbox VALUES (?, ?, ?)";
    let is_new = db.run(sql, (request.platform, event, request.received))? == 1;
    // Each event deletes a few old ones, so the table needs no timer.
    let sql = "DELETE FROM inbox WHERE (platform, event) =
               (SELECT platform, event FROM inbox WHERE received < ?)";
    sweep(db, sql, [request.received - RETENTION])?;
    Ok(is_new)
}

/// Undoes [`admit`], for a request that will come again.
pub fn forget(db: &Connection, platform: Platform, event: Option<&str>) -> Result<()> {
    let sql = "DELETE FROM inbox WHERE platform = ? AND event = ?";
    db.run(sql, (platform, event)).map(drop)
}
