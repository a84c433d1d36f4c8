//! When each platform was last within reach, so that nobody pays for our downtime.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::Connection;

use super::Context;
use crate::db::{Sql, tuple, value};
use crate::protocol::{Error, Platform};
use crate::time::Moment;

/// How often a connected platform is stamped as alive. After a crash, up to this much time is
/// credited that was not really lost.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// A stretch of time in which a platform's players could not reach us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub platform: Platform,
    pub from: Moment,
    pub until: Moment,
}

/// The last sign of life from each platform whose connection can die without a sound.
#[derive(Default)]
pub struct LastSeen(Mutex<HashMap<Platform, Moment>>);

impl LastSeen {
    pub fn note(&self, platform: Platform, at: Moment) {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = seen.entry(platform).or_insert(at);
        *last = at.max(*last);
    }

    /// The moment up to which `platform` is known to have been within reach, if that is in doubt.
    pub fn last(&self, platform: Platform) -> Option<Moment> {
        let last_seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last_seen
            .get(&platform)
            .copied()
            .filter(|_| platform != Platform::Console)
    }
}

pub fn current(cx: &Context, platform: Platform) -> rusqlite::Result<Option<Outage>> {
    let sql = "SELECT alive FROM platforms WHERE platform = ? AND NOT connected";
    let from = cx.db.maybe(sql, [platform], value)?;
    Ok(from.map(|from| Outage {
        platform,
        from,
        until: cx.now,
    }))
}

/// Whatever the last run believed, nothing is connected at the start of this one.
pub fn reset(db: &Connection) -> rusqlite::Result<()> {
    db.run("UPDATE platforms SET connected = 0", []).map(drop)
}

/// Stamps the connected platforms as alive. A stamp older than `overdue` means that the process
/// was frozen or could not write, which is an outage like any other.
pub fn heartbeat(cx: &Context, overdue: Option<Duration>) -> anyhow::Result<()> {
    if let Some(overdue) = overdue {
        let sql = "SELECT platform, alive FROM platforms WHERE connected AND alive < ?";
        for (platform, alive) in cx.db.all(sql, [cx.now - overdue], tuple)? {
            disconnect(cx.db, platform, alive)?;
            connect(cx, platform)?;
        }
    }
    cx.db.run(
        "UPDATE platforms SET alive = ?1 WHERE connected AND alive < ?1",
        [cx.now],
    )?;
    Ok(())
}

pub fn connect(cx: &Context, platform: Platform) -> anyhow::Result<()> {
    let outage = current(cx, platform)?;
    cx.db.run(
        "REPLACE INTO platforms VALUES (?, 1, ?)",
        (platform, cx.now),
    )?;
    if let Some(outage) = outage.filter(|outage| outage.from < outage.until) {
        // This row is all that it takes to credit it: each game catches up when it is next read.
        let sql = "INSERT OR IGNORE INTO outages VALUES (?, ?, ?)";
        cx.db.run(sql, (platform, outage.until, outage.from))?;
        let outcome = (cx.registry.after_outage)(cx, outage);
        cx.enact(&mut outcome.map_err(Error::into_fault)?)?;
    }
    Ok(())
}

/// Starts an outage at `since`, which may be a while before it was noticed.
pub fn disconnect(db: &Connection, platform: Platform, since: Moment) -> rusqlite::Result<()> {
    let sql = "UPDATE platforms SET connected = 0, alive = ? WHERE platform = ? AND connected";
    db.run(sql, (since, platform)).map(drop)
}

pub fn since(
    db: &Connection,
    platform: Platform,
    since: Moment,
) -> rusqlite::Result<Vec<(Moment, Moment)>> {
    let sql = "SELECT began, ended FROM outages WHERE platform = ? AND ended > ?";
    db.all(sql, (platform, since), tuple)
}
