//! Scheduled backups, timed by the real clock and the dates of the existing backups.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use crate::config;
use crate::db::backup::BackupFolder;
use crate::runtime::{Clock, Stop};
use crate::time::{MINUTE, Moment};

/// The wait after a failure. It is also the longest sleep, since a timer stands still while the
/// machine is suspended.
const LONGEST_SLEEP: Duration = MINUTE.saturating_mul(10);

#[derive(Clone)]
pub struct Schedule {
    data: PathBuf,
    backups: BackupFolder,
    every: Duration,
    keep: usize,
    pub metrics: BackupMetrics,
}

#[derive(Clone, Default)]
pub struct BackupMetrics {
    /// In seconds since 1970.
    pub newest: Gauge,
    pub failures: Counter,
}

impl Schedule {
    pub fn of(config: &config::Backup, data: &Path) -> Option<Self> {
        Some(Self {
            every: config.every?,
            keep: config.keep.get(),
            backups: BackupFolder(config.folder(data)),
            data: data.to_owned(),
            metrics: BackupMetrics::default(),
        })
    }

    /// Runs until `stop`, and finishes a backup that is under way.
    pub async fn run(self, stop: Stop) {
        loop {
            let schedule = self.clone();
            let next =
                tokio::task::spawn_blocking(move || schedule.back_up_if_due(Clock::Real.now()));
            let wait = match next.await.unwrap_or_else(|panic| Err(panic.into())) {
                Ok(next) => next.since(Clock::Real.now()),
                Err(error) => {
                    self.metrics.failures.inc();
                    tracing::error!("a scheduled backup failed, and will be retried: {error:#}");
                    self.every
                }
            };
            tokio::select! {
                biased;
                () = stop.requested() => return,
                () = tokio::time::sleep(wait.min(LONGEST_SLEEP)) => {}
            }
        }
    }

    /// Makes a backup if one is due, and says when the next one is.
    fn back_up_if_due(&self, now: Moment) -> Result<Moment> {
        if let Some(newest) = self.backups.newest(now) {
            self.metrics.newest.set(newest.timestamp().as_second());
            if now < newest + self.every {
                return Ok(newest + self.every);
            }
        }
        let file = self.backups.add(&self.data, now)?;
        self.metrics.newest.set(now.timestamp().as_second());
        let pruned = self.backups.prune(self.keep, now)?;
        tracing::info!(file = %file.display(), pruned, "made a backup");
        Ok(now + self.every)
    }
}
