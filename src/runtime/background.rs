//! Slow work, such as an engine's search. It waits as a row, so a restart loses none, and runs
//! off the writer's thread, so it delays nobody's game.

#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Context as _;
use rusqlite::{Connection, Row};

use super::backoff::retry_delay;
use super::keyed_tasks::KeyedTasks;
use super::{Context, Hub};
use crate::db::{Sql, tuple, value};
use crate::protocol::{Error, GameId, Outcome, Result};

/// The pause after a failure that could not even be recorded, as on a full disk.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

/// Work that needs no database, and what to do on the writer with its result.
pub struct BackgroundTask(Box<dyn FnOnce() -> Finish + Send>);

type Finish = Box<dyn FnOnce(&Context) -> Result<Outcome> + Send>;

impl BackgroundTask {
    pub fn new<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&Context, T) -> Result<Outcome> + Send + 'static,
    ) -> Self {
        Self(Box::new(|| {
            let found = work();
            Box::new(|cx| finish(cx, found))
        }))
    }

    /// Does the work and finishes it, both on this thread.
    #[cfg(test)]
    pub fn run(self, cx: &Context) -> Result<Outcome> {
        self.0()(cx)
    }
}

/// A background task as it is stored.
#[derive(Clone)]
pub(super) struct QueuedTask {
    id: i64,
    kind: String,
    subject: i64,
}

impl QueuedTask {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        tuple(row).map(|(id, kind, subject)| Self { id, kind, subject })
    }

    /// Each kind has `workers` queues of its own, so that long work never holds up short. A
    /// subject is always in the same one, so it is never worked on twice at once.
    fn queue(&self, workers: usize) -> (String, i64) {
        (self.kind.clone(), self.subject % workers as i64)
    }
}

pub(super) fn enqueue(db: &Connection, kind: &str, subject: i64) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO errands (kind, subject) VALUES (?, ?)";
    db.run(sql, (kind, subject)).map(drop)
}

impl Context<'_> {
    /// How many background tasks of this kind are waiting or under way.
    pub fn tasks_waiting(&self, kind: &str) -> Result<usize> {
        let sql = "SELECT count(*) FROM errands WHERE kind = ?";
        Ok(self.db.one(sql, [kind], value)?)
    }
}

/// The first of each queue, oldest first.
fn heads(cx: &Context, workers: usize) -> anyhow::Result<Vec<QueuedTask>> {
    let sql = "SELECT min(id), kind, subject FROM errands WHERE not_before <= ?
               GROUP BY kind, subject % ? ORDER BY 1";
    Ok(cx.db.all(sql, (cx.now, workers), QueuedTask::from_row)?)
}

pub(super) fn oldest(cx: &Context) -> anyhow::Result<Option<QueuedTask>> {
    let sql = "SELECT id, kind, subject FROM errands WHERE not_before <= ? ORDER BY id LIMIT 1";
    Ok(cx.db.maybe(sql, [cx.now], QueuedTask::from_row)?)
}

/// Runs the oldest task on this thread, and says whether there was one.
#[cfg(test)]
pub fn run_oldest_task(cx: &Context) -> Result<bool> {
    let Some(QueuedTask { id, kind, subject }) = oldest(cx)? else {
        return Ok(false);
    };
    cx.db.run("DELETE FROM errands WHERE id = ?", [id])?;
    let prepare = cx.registry.task(&kind).context("no such task")?;
    if let Some(task) = prepare(cx, subject)? {
        cx.store_outcome(&mut task.run(cx)?)?;
    }
    Ok(true)
}

impl Hub {
    /// Runs background tasks as they are committed, for as long as it is polled.
    pub async fn work(self, workers: usize) {
        let mut committed = self.commits();
        let mut tasks = KeyedTasks::new();
        loop {
            let heads = self.read(move |cx| heads(cx, workers)).await;
            let heads =
                heads.inspect_err(|error| tracing::error!("cannot read the tasks: {error:#}"));
            for head in heads.unwrap_or_default() {
                let hub = self.clone();
                tasks.start(head.queue(workers), || async move {
                    if hub.run_task(head).await.is_err() {
                        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                    }
                });
            }
            tokio::select! {
                _ = committed.changed() => {}
                () = tasks.one_has_ended() => {}
            }
        }
    }

    /// Runs background tasks one at a time, the oldest first, until none is left.
    pub async fn work_now(&self) -> anyhow::Result<()> {
        while let Some(first) = self.read(oldest).await? {
            self.run_task(first).await?;
        }
        Ok(())
    }

    /// Returns the game that the task acted on. A task that fails is retried later, and holds up no
    /// other.
    pub(super) async fn run_task(&self, queued: QueuedTask) -> anyhow::Result<Option<GameId>> {
        let error = match self.attempt_task(queued.clone()).await {
            Ok(game) => return Ok(game),
            Err(error) => error,
        };
        let QueuedTask { id, kind, subject } = queued;
        tracing::error!(
            kind,
            subject,
            "a task failed and will be tried again: {error:#}"
        );
        let postpone = move |cx: &Context| {
            let sql = "SELECT failures FROM errands WHERE id = ?";
            let failures = cx.db.maybe(sql, [id], value)?.unwrap_or_default();
            let sql = "UPDATE errands SET not_before = ?, failures = failures + 1 WHERE id = ?";
            cx.db.run(sql, (cx.now + retry_delay(failures), id))?;
            Ok(None)
        };
        self.writer.write(postpone).await
    }

    async fn attempt_task(&self, queued: QueuedTask) -> anyhow::Result<Option<GameId>> {
        let QueuedTask { id, kind, subject } = queued;
        let prepare = move |cx: &Context| {
            let prepare = cx.registry.task(&kind);
            prepare.context("no feature runs this kind of task")?(cx, subject)
                .map_err(Error::into_fault)
        };
        let finish = match self.read(prepare).await? {
            Some(BackgroundTask(work)) => Some(tokio::task::spawn_blocking(work).await?),
            None => None,
        };
        let conclude = move |cx: &Context| {
            // If the task was queued again meanwhile, it has a new id and this result is stale.
            let is_wanted = cx.db.run("DELETE FROM errands WHERE id = ?", [id])? > 0;
            let Some(finish) = finish.filter(|_| is_wanted) else {
                return Ok(None);
            };
            let mut outcome = finish(cx).map_err(Error::into_fault)?;
            cx.store_outcome(&mut outcome)?;
            Ok(outcome.game)
        };
        self.writer.write(conclude).await
    }
}
