//! The one thread that writes. Whatever is waiting shares a commit, and nobody is answered until
//! that commit is on the disk.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, ensure};
use tokio::sync::oneshot;

use super::health::Waits;
use super::hub::Shared;
use super::outages::{self, HEARTBEAT};
use super::{Context, jobs};
use crate::db::{Database, Sql, atomically};

/// Enough to share a slow disk's commit widely, and few enough to answer each in good time.
const LARGEST_BATCH: usize = 128;

/// Jobs that are due give way to requests once they have had the writer for this long.
const JOBS_TURN: Duration = Duration::from_millis(2);
/// Waking later than planned by more than this counts as a stall.
const WAKE_TOLERANCE: Duration = Duration::from_millis(500);

/// Does its work, then gives back a function that takes the commit's failure, if any.
type WriteFn = Box<dyn FnOnce(&Context) -> ReplyFn + Send>;
type ReplyFn = Box<dyn FnOnce(Option<&anyhow::Error>)>;

/// Whether a commit waits for the disk. Either kind outlasts a crash of the process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Synced,
    /// For a write whose loss in a power cut only makes us repeat something. The next synced commit
    /// takes it to the disk.
    Unsynced,
}

enum WriterMessage {
    Write(WriteFn, Durability),
    Close(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer {
    queue: Sender<WriterMessage>,
    pub waits: Waits,
}

impl Writer {
    pub fn spawn(database: Database, shared: Arc<Shared>) -> Result<Self> {
        outages::reset(&database.connection)
            .context("cannot write to the database; is its disk full?")?;
        let (sender, messages) = std::sync::mpsc::channel();
        std::thread::Builder::new()
            .name("writer".into())
            .spawn(move || {
                let closed = serve(&database, &shared, &messages);
                shared.readers.close();
                drop(database);
                closed.map(|closed| closed.send(()));
            })?;
        Ok(Self {
            queue: sender,
            waits: Waits::default(),
        })
    }

    /// Queues `work` at once, in a savepoint of its own. The future is its result once committed.
    pub fn write<T, W>(&self, work: W) -> impl Future<Output = Result<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Context) -> Result<T> + Send + 'static,
    {
        self.write_as(Durability::Synced, work)
    }

    pub fn write_as<T, W>(
        &self,
        durability: Durability,
        work: W,
    ) -> impl Future<Output = Result<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Context) -> Result<T> + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let (waits, queued) = (self.waits.clone(), Instant::now());
        let write: WriteFn = Box::new(move |cx| {
            waits.note(queued.elapsed());
            let result = atomically(cx.db, || work(cx));
            Box::new(|failure| {
                let failed = |failure| Err(anyhow!("the commit failed: {failure:#}"));
                // Whoever asked may have stopped listening, which undoes nothing.
                let _ = sender.send(result.and_then(|done| failure.map_or(Ok(done), failed)));
            })
        });
        // A write that is dropped unrun drops its sender, and the receiver says so.
        let _ = self.queue.send(WriterMessage::Write(write, durability));
        let stopped = |_| anyhow!("the database cannot be written to");
        async move { receiver.await.map_err(stopped)? }
    }

    /// Finishes what is queued and closes the database.
    pub async fn close(&self) {
        let (sender, closed) = oneshot::channel();
        let _ = self.queue.send(WriterMessage::Close(sender));
        let _ = closed.await;
    }
}

fn serve(
    database: &Database,
    shared: &Shared,
    messages: &Receiver<WriterMessage>,
) -> Option<oneshot::Sender<()>> {
    let (mut timeout, mut failed) = (HEARTBEAT, false);
    let mut wake_at = shared.clock.now() + timeout;
    loop {
        let first = match messages.recv_timeout(timeout) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return None,
        };
        let cx = shared.context(&database.connection);
        let (mut writes, mut closing) = (Vec::new(), None);
        let waiting = first.into_iter().chain(messages.try_iter());
        for message in waiting.take(LARGEST_BATCH) {
            match message {
                WriterMessage::Write(write, durability) => writes.push((write, durability)),
                WriterMessage::Close(closed) => closing = Some(closed),
            }
        }

        let mut replies = Vec::new();
        // Waking late means that the process was stalled, and a failed commit may have turned away
        // a move that was in time. Record either as an outage, so that no clock is charged for it.
        let overdue = if failed || cx.now > wake_at + WAKE_TOLERANCE {
            Duration::ZERO
        } else {
            3 * HEARTBEAT
        };
        let failure = commit(&cx, shared, overdue, writes, &mut replies).err();
        failed = failure.is_some();
        let damage = (failure.as_ref()).and_then(|it| database.stop_writing_if_damaged(it));
        timeout = match &failure {
            None => {
                shared.web.after_commit();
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
        wake_at = shared.clock.now() + timeout;
        for reply in replies {
            reply(failure.as_ref());
        }
        if closing.is_some() || damage.is_some() {
            return closing;
        }
    }
}

fn commit(
    cx: &Context,
    shared: &Shared,
    overdue: Duration,
    writes: Vec<(WriteFn, Durability)>,
    replies: &mut Vec<ReplyFn>,
) -> Result<()> {
    let real_time = shared.clock.is_real();
    let all_received = writes.len() < LARGEST_BATCH;
    let is_unsynced = !writes.is_empty()
        && writes.iter().all(|&(_, it)| it == Durability::Unsynced)
        && !(real_time && jobs::is_any_due(cx)?);
    let level = if is_unsynced { "NORMAL" } else { "FULL" };
    cx.db.pragma_update(None, "synchronous", level)?;
    cx.db.run("BEGIN IMMEDIATE", [])?;
    atomically(cx.db, || {
        outages::heartbeat(cx, real_time.then_some(overdue))
    })?;
    for (write, _) in writes {
        replies.push(write(cx));
        ensure!(!cx.db.is_autocommit(), "the transaction was rolled back");
    }
    // Jobs go last, so that a move received before its deadline is played before the flag falls.
    let (began, runs_jobs) = (Instant::now(), real_time && all_received && !is_unsynced);
    while runs_jobs && began.elapsed() < JOBS_TURN && jobs::is_any_due(cx)? {
        jobs::run_next_due(cx)?;
    }
    cx.db.run("COMMIT", [])?;
    Ok(())
}

fn until_next_job(cx: &Context, shared: &Shared) -> Duration {
    match jobs::next_due(cx.db) {
        Ok(Some(due)) if shared.clock.is_real() => due.since(shared.clock.now()).min(HEARTBEAT),
        _ => HEARTBEAT,
    }
}
