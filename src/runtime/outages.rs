//! When each platform was last within reach, so that no clock is charged for our downtime.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::Connection;

use super::{Context, Hub, Subject, locked};
use crate::db::{Sql, tuple, value};
use crate::protocol::{Error, Platform, Result};
use crate::time::{Moment, SECOND};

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

/// The last sign of life from each platform whose connection can drop without an error.
#[derive(Default)]
pub struct LastSeen(Mutex<HashMap<Platform, Moment>>);

impl LastSeen {
    pub fn note(&self, platform: Platform, at: Moment) {
        let mut seen = locked(&self.0);
        let last = seen.entry(platform).or_insert(at);
        *last = at.max(*last);
    }

    pub(super) fn limit_to(&self, now: Moment) {
        let mut seen = locked(&self.0);
        seen.values_mut().for_each(|last| *last = now.min(*last));
    }

    /// When we last heard from `platform`. `None` for the console, whose connection cannot drop.
    pub fn last(&self, platform: Platform) -> Option<Moment> {
        let last = locked(&self.0).get(&platform).copied();
        last.filter(|_| platform != Platform::Console)
    }
}

impl Context<'_> {
    /// The outage that `platform` is in, if it is not connected and caught up.
    pub fn outage(&self, platform: Platform) -> Result<Option<Outage>> {
        let sql = "SELECT alive FROM platforms WHERE platform = ? AND NOT connected";
        let from = self.db.maybe(sql, [platform], value)?;
        Ok(from.map(|from| Outage {
            platform,
            from,
            until: self.now,
        }))
    }

    /// The beginning and end of each of `platform`'s outages that ended after `since`.
    pub fn outages_since(
        &self,
        platform: Platform,
        since: Moment,
    ) -> Result<Vec<(Moment, Moment)>> {
        let sql = "SELECT began, ended FROM outages WHERE platform = ? AND ended > ?";
        Ok(self.db.all(sql, (platform, since), tuple)?)
    }
}

impl Hub {
    /// Says that `platform` is connected and caught up, which ends its outage.
    pub async fn connected(&self, platform: Platform) -> anyhow::Result<()> {
        let write = move |cx: &Context| connect(cx, platform);
        self.writer.write(write).await
    }

    /// Notes a sign of life from `platform`. A flag waits for one that is later than its deadline.
    pub fn heard(&self, platform: Platform, at: Moment) {
        self.shared.last_seen.note(platform, at);
    }

    /// Says that `platform` has been out of reach `since` then. Saying it again changes nothing.
    pub async fn disconnected(&self, platform: Platform, since: Moment) -> anyhow::Result<()> {
        let write = move |cx: &Context| {
            if cx.outage(platform).map_err(Error::into_fault)?.is_none() {
                cx.web.changed(Subject::Outages);
            }
            Ok(disconnect(cx.db, platform, since.min(cx.now))?)
        };
        self.writer.write(write).await
    }
}

/// Marks every platform as disconnected, for the start of a run.
pub fn reset(db: &Connection) -> rusqlite::Result<()> {
    db.run("UPDATE platforms SET connected = 0", []).map(drop)
}

/// Stamps the connected platforms as alive. A stamp older than `overdue` means that the process
/// was frozen or could not write, which is an outage like any other.
pub fn heartbeat(cx: &Context, overdue: Option<Duration>) -> anyhow::Result<()> {
    super::step_back::check(cx)?;
    if let Some(overdue) = overdue {
        let sql = "SELECT platform, alive FROM platforms WHERE connected AND alive < ?";
        for (platform, alive) in cx.db.all(sql, [cx.now - overdue], tuple)? {
            disconnect(cx.db, platform, alive)?;
            connect(cx, platform)?;
        }
    }
    let sql = "UPDATE platforms SET alive = ?1 WHERE connected AND alive <= ?2";
    cx.db.run(sql, (cx.now, cx.now - SECOND))?;
    Ok(())
}

pub fn connect(cx: &Context, platform: Platform) -> anyhow::Result<()> {
    super::step_back::repair(cx, platform)?;
    let outage = cx.outage(platform).map_err(Error::into_fault)?;
    let sql = "REPLACE INTO platforms VALUES (?, 1, ?)";
    cx.db.run(sql, (platform, cx.now))?;
    if let Some(outage) = outage.filter(|outage| outage.from < outage.until) {
        // No game is rewritten here: each clock is credited when it is next read.
        let sql = "INSERT OR IGNORE INTO outages VALUES (?, ?, ?)";
        cx.db.run(sql, (platform, outage.until, outage.from))?;
        cx.web.changed(Subject::Outages);
        let outcome = (cx.registry.after_outage)(cx, outage);
        cx.store_outcome(&mut outcome.map_err(Error::into_fault)?)?;
    }
    Ok(())
}

/// Starts an outage at `since`, which may be a while before it was noticed.
pub fn disconnect(db: &Connection, platform: Platform, since: Moment) -> rusqlite::Result<()> {
    let sql = "UPDATE platforms SET connected = 0, alive = ? WHERE platform = ? AND connected";
    db.run(sql, (since, platform)).map(drop)
}
