//! Backups on a schedule, which goes by the real clock and by the files that are there.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use crate::config;
use crate::db::backup::Shelf;
use crate::runtime::{Clock, Stop};
use crate::time::{MINUTE, Moment};

/// The wait after a failure. It is also the longest sleep, since a timer stands still while the
/// machine is suspended.
const LOOK_AGAIN: Duration = MINUTE.saturating_mul(10);

#[derive(Clone)]
pub struct Schedule {
    data: PathBuf,
    shelf: Shelf,
    every: Duration,
    keep: usize,
    pub record: Record,
}

#[derive(Clone, Default)]
pub struct Record {
    /// In seconds since 1970.
    pub newest: Gauge,
    pub failures: Counter,
}

impl Schedule {
    pub fn of(config: &config::Backup, data: &Path) -> Option<Self> {
        Some(Self {
            every: config.every?,
            keep: config.keep.get(),
            shelf: Shelf(config.folder(data)),
            data: data.to_owned(),
            record: Record::default(),
        })
    }

    /// Runs until `stop`, and finishes a backup that is under way.
    pub async fn follow(self, stop: Stop) {
        loop {
            let schedule = self.clone();
            let turn = tokio::task::spawn_blocking(move || schedule.turn(Clock::Real.now()));
            let wait = match turn.await.unwrap_or_else(|panic| Err(panic.into())) {
                Ok(next) => next.since(Clock::Real.now()),
                Err(error) => {
                    self.record.failures.inc();
                    tracing::error!("a scheduled backup failed, and will be retried: {error:#}");
                    self.every
                }
            };
            tokio::select! {
                biased;
                () = stop.requested() => return,
                () = tokio::time::sleep(wait.min(LOOK_AGAIN)) => {}
            }
        }
    }

    /// Makes a backup if one is due, and says when the next one is.
    fn turn(&self, now: Moment) -> Result<Moment> {
        if let Some(newest) = self.shelf.newest(now) {
            self.record.newest.set(newest.timestamp().as_second());
            if now < newest + self.every {
                return Ok(newest + self.every);
            }
        }
        let file = self.shelf.add(&self.data, now)?;
        self.record.newest.set(now.timestamp().as_second());
        let pruned = self.shelf.prune(self.keep, now)?;
        tracing::info!(file = %file.display(), pruned, "made a backup");
        Ok(now + self.every)
    }
}
