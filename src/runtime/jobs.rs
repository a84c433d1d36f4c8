//! Timers as rows, so that a restart loses none and repeats none.

use std::sync::Arc;

use rusqlite::Connection;

use super::backoff::retry_delay;
use super::{Context, Hub, background, outages};
use crate::db::{Sql, atomically, tuple, value};
use crate::protocol::{Error, GameId, Job};
use crate::time::Moment;

pub fn set(db: &Connection, job: &Job) -> rusqlite::Result<()> {
    let Job { kind, subject, due } = job;
    if due.is_none() {
        return remove(db, kind, *subject);
    }
    let sql = "INSERT INTO jobs (kind, subject, due) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET due = ?3, failures = 0";
    db.run(sql, (kind, subject, due)).map(drop)
}

fn remove(db: &Connection, kind: &str, subject: i64) -> rusqlite::Result<()> {
    let sql = "DELETE FROM jobs WHERE kind = ? AND subject = ?";
    db.run(sql, (kind, subject)).map(drop)
}

pub fn next_due(db: &Connection) -> rusqlite::Result<Option<Moment>> {
    db.one("SELECT min(due) FROM jobs", [], value)
}

pub fn is_any_due(cx: &Context) -> rusqlite::Result<bool> {
    Ok(next_due(cx.db)?.is_some_and(|due| due <= cx.now))
}

/// Runs the oldest job that is due, and gives the game that it acted on. A job that fails is tried
/// again later and holds up no other.
pub fn run_next_due(cx: &Context) -> anyhow::Result<Option<GameId>> {
    let sql = "SELECT kind, subject, failures FROM jobs WHERE due <= ? ORDER BY due LIMIT 1";
    let due: Option<(String, i64, u32)> = cx.db.maybe(sql, [cx.now], tuple)?;
    let Some((kind, subject, failures)) = due else {
        return Ok(None);
    };
    let error = match atomically(cx.db, || run(cx, &kind, subject)) {
        Ok(game) => return Ok(game),
        // SQLite has rolled back the whole transaction, so the failure cannot be recorded.
        Err(error) if cx.db.is_autocommit() => return Err(error),
        Err(error) => error,
    };
    tracing::error!(
        kind,
        subject,
        "a job failed and will be tried again: {error:#}"
    );
    let later = cx.now + retry_delay(failures);
    let sql = "UPDATE jobs SET due = ?, failures = failures + 1 WHERE kind = ? AND subject = ?";
    cx.db.run(sql, (later, kind, subject))?;
    Ok(None)
}

fn run(cx: &Context, kind: &str, subject: i64) -> anyhow::Result<Option<GameId>> {
    remove(cx.db, kind, subject)?;
    let handler = cx.registry.job(kind)?;
    let mut outcome = handler(cx, subject).map_err(Error::into_fault)?;
    cx.store_outcome(&mut outcome)?;
    Ok(outcome.game)
}

/// What is left to run after a batch of jobs.
enum Next {
    Jobs,
    BackgroundTask(background::QueuedTask),
    Nothing,
}

impl Hub {
    /// Whether no background task waits, and no job is due by `until`.
    pub async fn is_idle(&self, until: Moment) -> anyhow::Result<bool> {
        self.read(move |cx| {
            let is_due = next_due(cx.db)?.is_some_and(|due| due <= until);
            Ok(!is_due && background::oldest(cx)?.is_none())
        })
        .await
    }

    /// Runs every background task, and every job that is due by `until`, moving a simulated clock
    /// to each one's time and then to `until`. Lists the games that they acted on.
    pub async fn run_jobs(&self, until: Moment) -> anyhow::Result<Vec<GameId>> {
        // In batches, since a savepoint costs more the more that its transaction has changed.
        const BATCH: usize = 128;
        let mut all = Vec::new();
        // A real clock needs no moving, so with nothing to run there is nothing to commit.
        if self.has_real_clock() && self.is_idle(until).await? {
            return Ok(all);
        }
        loop {
            let shared = Arc::clone(&self.shared);
            let run = move |cx: &Context| {
                let mut games = Vec::new();
                for _ in 0..BATCH {
                    if let Some(first) = background::oldest(&shared.context(cx.db))? {
                        return Ok((games, Next::BackgroundTask(first)));
                    }
                    let due = next_due(cx.db)?.filter(|&due| due <= until);
                    shared.clock.advance_to(due.unwrap_or(until));
                    let Some(due) = due else {
                        outages::heartbeat(&shared.context(cx.db), None)?;
                        return Ok((games, Next::Nothing));
                    };
                    let now = due.max(shared.clock.now());
                    games.extend(run_next_due(&Context { now, ..*cx })?);
                }
                Ok((games, Next::Jobs))
            };
            let (games, next) = self.writer.write(run).await?;
            all.extend(games);
            match next {
                Next::Jobs => {}
                Next::BackgroundTask(first) => all.extend(self.run_task(first).await?),
                Next::Nothing => return Ok(all),
            }
        }
    }
}
