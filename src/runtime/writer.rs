//! The one thread that writes. Whatever is waiting shares a commit, and nobody hears of their
//! work until it is on the disk.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};
use tokio::sync::oneshot;

use super::hub::Shared;
use super::outages::{self, HEARTBEAT};
use super::{Context, jobs};
use crate::db::{Database, Sql, atomically};

/// Enough to share a slow disk's commit widely, and few enough to answer each in good time.
const LARGEST_BATCH: usize = 128;

const OVERSLEPT: Duration = Duration::from_millis(500);

/// Does its work, then gives back a function that takes the commit's failure, if any.
type Task = Box<dyn FnOnce(&Context) -> Report + Send>;
type Report = Box<dyn FnOnce(Option<&anyhow::Error>)>;

enum Order {
    Do(Task),
    Close(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer(Sender<Order>);

impl Writer {
    pub fn spawn(database: Database, shared: Arc<Shared>) -> Result<Self> {
        outages::reset(&database.connection)
            .context("cannot write to the database; is its disk full?")?;
        let (sender, orders) = std::sync::mpsc::channel();
        std::thread::Builder::new()
            .name("writer".into())
            .spawn(move || {
                let closed = serve(&database, &shared, &orders);
                shared.readers.close();
                drop(database);
                closed.map(|closed| closed.send(()));
            })?;
        Ok(Self(sender))
    }

    /// Queues `work` at once, in a savepoint of its own. The future is its result once committed.
    pub fn write<T, W>(&self, work: W) -> impl Future<Output = Result<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Context) -> Result<T> + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let task: Task = Box::new(|cx| {
            let result = atomically(cx.db, || work(cx));
            Box::new(|failure| {
                let failed = |failure| Err(anyhow!("the commit failed: {failure:#}"));
                // Whoever asked may have stopped listening, which undoes nothing.
                let _ = sender.send(result.and_then(|done| failure.map_or(Ok(done), failed)));
            })
        });
        // A task that is dropped unrun drops its sender, and the receiver says so.
        let _ = self.0.send(Order::Do(task));
        async {
            receiver
                .await
                .map_err(|_| anyhow!("the database cannot be written to"))?
        }
    }

    /// Finishes what is queued and closes the database.
    pub async fn close(&self) {
        let (sender, closed) = oneshot::channel();
        let _ = self.0.send(Order::Close(sender));
        let _ = closed.await;
    }
}

fn serve(
    database: &Database,
    shared: &Shared,
    orders: &Receiver<Order>,
) -> Option<oneshot::Sender<()>> {
    let (mut patience, mut failed) = (HEARTBEAT, false);
    let mut alarm = shared.clock.now() + patience;
    loop {
        let first = match orders.recv_timeout(patience) {
            Ok(order) => Some(order),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return None,
        };
        let cx = shared.context(&database.connection);
        let (mut tasks, mut closing) = (Vec::new(), None);
        for order in first
            .into_iter()
            .chain(orders.try_iter())
            .take(LARGEST_BATCH)
        {
            match order {
                Order::Do(task) => tasks.push(task),
                Order::Close(closed) => closing = Some(closed),
            }
        }

        let mut reports = Vec::new();
        // Sleeping through the alarm shows a stall, however short, that a deadline may lie within.
        // So does a failed commit, which may have turned away a move that was in time.
        let overdue = if failed || cx.now > alarm + OVERSLEPT {
            Duration::ZERO
        } else {
            3 * HEARTBEAT
        };
        let failure = commit(&cx, shared, overdue, tasks, &mut reports).err();
        failed = failure.is_some();
        let damage = failure
            .as_ref()
            .and_then(|it| database.stop_writing_if_damaged(it));
        patience = match &failure {
            None => {
                shared.committed.send_replace(());
                until_next_job(&cx, shared)
            }
            Some(failure) => {
                match &damage {
                    Some(advice) => tracing::error!("no more commands are taken: {advice}"),
                    None => tracing::error!(
                        "cannot write to the database; is its disk full? {failure:#}"
                    ),
                }
                // This fails only where SQLite has already rolled back.
                let _ = cx.db.run("ROLLBACK", []);
                HEARTBEAT
            }
        };
        alarm = shared.clock.now() + patience;
        reports
            .into_iter()
            .for_each(|report| report(failure.as_ref()));
        if closing.is_some() || damage.is_some() {
            return closing;
        }
    }
}

fn commit(
    cx: &Context,
    shared: &Shared,
    overdue: Duration,
    tasks: Vec<Task>,
    reports: &mut Vec<Report>,
) -> Result<()> {
    let real_time = shared.clock.is_real();
    let all_received = tasks.len() < LARGEST_BATCH;
    cx.db.run("BEGIN IMMEDIATE", [])?;
    atomically(cx.db, || {
        outages::heartbeat(cx, real_time.then_some(overdue))
    })?;
    for task in tasks {
        reports.push(task(cx));
        ensure!(!cx.db.is_autocommit(), "the transaction was rolled back");
    }
    // Jobs go last, so that a move received before its deadline is played before the flag falls.
    if real_time && all_received {
        jobs::run_due(cx, LARGEST_BATCH)?;
    }
    cx.db.run("COMMIT", [])?;
    Ok(())
}

fn until_next_job(cx: &Context, shared: &Shared) -> Duration {
    let due = jobs::next_due(cx.db)
        .ok()
        .flatten()
        .filter(|_| shared.clock.is_real());
    due.map_or(HEARTBEAT, |due| {
        due.since(shared.clock.now()).min(HEARTBEAT)
    })
}
