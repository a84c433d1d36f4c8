//! A folder of backups. Each name holds the time of its backup, so the schedule needs no other
//! state.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::archive;
use crate::time::{Moment, SECOND};

const MANUAL: &str = "rookery-";
const SCHEDULED: &str = "rookery-auto-";

const STAMP: &str = "%Y%m%dT%H%M%SZ";
const EXTENSION: &str = ".tar.zst";

#[derive(Clone)]
pub struct BackupFolder(pub PathBuf);

impl BackupFolder {
    /// A path for a manual backup, which is never pruned.
    pub fn new_name(&self, now: Moment) -> PathBuf {
        unused_path(&self.0, MANUAL, now, EXTENSION)
    }

    /// Makes a scheduled backup of the folder `data`.
    pub fn add(&self, data: &Path, now: Moment) -> Result<PathBuf> {
        let path = unused_path(&self.0, SCHEDULED, now, EXTENSION);
        super::write(data, &path, now)?;
        Ok(path)
    }

    /// When the newest scheduled backup was made.
    pub fn newest(&self, now: Moment) -> Option<Moment> {
        self.scheduled(now).pop().map(|(made, _)| made)
    }

    /// Deletes all but the newest `keep` of the scheduled backups, and says how many went.
    pub fn prune(&self, keep: usize, now: Moment) -> Result<usize> {
        let mut old = self.scheduled(now);
        old.truncate(old.len().saturating_sub(keep));
        for (_, path) in &old {
            fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        Ok(old.len())
    }

    /// Oldest first. Backups dated in the future are left out, so that a wrong clock cannot delay
    /// the next backup or have good ones pruned.
    fn scheduled(&self, now: Moment) -> Vec<(Moment, PathBuf)> {
        let dated = |(name, path): (String, PathBuf)| {
            let stamp = name.strip_prefix(SCHEDULED)?.strip_suffix(EXTENSION)?;
            let made = Offset::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?);
            let made = Moment::from(made.ok()?);
            (made <= now && archive::is_backup(&path)).then_some((made, path))
        };
        let mut found: Vec<_> = self.entries().filter_map(dated).collect();
        found.sort();
        found
    }

    fn entries(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
    }
}

/// A path in `folder` named after `now`, or after the first later second that is free.
pub fn unused_path(folder: &Path, prefix: &str, mut now: Moment, extension: &str) -> PathBuf {
    loop {
        let stamp = now.timestamp().strftime(STAMP);
        let path = folder.join(format!("{prefix}{stamp}{extension}"));
        if path.symlink_metadata().is_err() {
            return path;
        }
        now = now + SECOND;
    }
}
