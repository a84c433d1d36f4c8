//! A host's clock that steps back. Timers are moved back with it, so that none stands still until
//! the old date comes round again. Records of the past keep the dates that they were given.
//!
//! A step forward needs nothing of its own: it is an outage.

use rusqlite::Connection;

use super::{Context, Hub, outages};
use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{Error, Platform};
use crate::time::{Moment, SECOND, in_words, millis};

/// In each, `?1` is the present.
const CLAMPS: &[&str] = &[
    "UPDATE last_run SET at = ?1",
    "UPDATE platforms SET alive = ?1 WHERE alive > ?1",
    "DELETE FROM outages WHERE began >= ?1",
    "UPDATE OR REPLACE outages SET ended = ?1 WHERE ended > ?1",
    "UPDATE errands SET not_before = ?1 WHERE not_before > ?1",
    "UPDATE outbox SET created = ?1, due = ?1 + due - created WHERE created > ?1",
    "UPDATE tracked_posts SET queued = min(queued, ?1), delivered = min(delivered, ?1)
     WHERE queued > ?1 OR delivered > ?1",
];

/// Notes the time, and deals with a step back since it was last noted.
pub fn check(cx: &Context) -> anyhow::Result<()> {
    let last: Moment = cx.db.one("SELECT at FROM last_run", [], value)?;
    if last > cx.now {
        move_timers(cx, last, Moment(i64::MIN))?;
    } else if cx.now.since(last) >= SECOND {
        cx.db.run("UPDATE last_run SET at = ?", [cx.now])?;
    }
    Ok(())
}

/// Repairs what a step back left behind when it went unnoticed: an outage that ends in the future.
pub fn repair(cx: &Context, platform: Platform) -> anyhow::Result<()> {
    let sql = "SELECT max(ended) FROM outages WHERE platform = ? AND ended > ?";
    match cx.db.one(sql, (platform, cx.now), value)? {
        // Jobs due before its end were set after the clock was corrected, so they stay.
        Some(end) => move_timers(cx, end, end),
        None => Ok(()),
    }
}

/// The latest moment at which a bot believes that it ran on this database.
pub fn latest_stored(db: &Connection) -> rusqlite::Result<Option<Moment>> {
    // A database that has yet to be upgraded has no `last_run`.
    let last_run = db.one("SELECT at FROM last_run", [], value).ok();
    let sql =
        "SELECT max(at) FROM (SELECT alive AS at FROM platforms UNION SELECT ended FROM outages)";
    Ok(last_run.max(db.one(sql, [], value)?))
}

fn move_timers(cx: &Context, from: Moment, first_job: Moment) -> anyhow::Result<()> {
    let step = from.since(cx.now);
    tracing::warn!(
        "this machine's clock has gone back by {}, so all timers are moved back with it",
        in_words(step)
    );
    let sql = "UPDATE jobs SET due = due - ? WHERE due >= ?";
    cx.db.run(sql, (millis(step), first_job))?;
    // Before the outages are cut short, since the hooks settle each clock as it stood at `from`.
    let outcome = cx.notify(|feature| feature.after_step_back, |hook| hook(cx, from));
    cx.store_outcome(&mut outcome.map_err(Error::into_fault)?)?;
    for sql in CLAMPS {
        cx.db.run(sql, [cx.now])?;
    }
    cx.last_seen.limit_to(cx.now);
    Ok(Place::after_step_back(cx.db, cx.now)?)
}

impl Hub {
    /// Sets a simulated clock as a host's can be set, with no time passing.
    pub async fn set_clock(&self, to: Moment) -> anyhow::Result<()> {
        let shared = std::sync::Arc::clone(&self.shared);
        let set = move |cx: &Context| {
            shared.clock.set(to);
            outages::heartbeat(&shared.context(cx.db), Some(std::time::Duration::ZERO))
        };
        self.writer.write(set).await
    }
}
