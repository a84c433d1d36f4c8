//! Putting a backup in a data folder, and what was there to one side.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{SCRATCH, Verified, scratch, shelf, unpack};
use crate::db::folder::{self, DATABASE, MATRIX, RESTORING};
use crate::time::Moment;

/// A log that stayed behind would be played into the restored database, and ruin both.
const REPLACED: [&str; 5] = [
    DATABASE,
    "rookery.db-wal",
    "rookery.db-shm",
    "rookery.db-journal",
    MATRIX,
];

/// Left among a Matrix device's stores, to tell the adapter that they may be behind the device.
const STALE_KEYS: &str = "restored";

pub struct Restored {
    pub backup: Verified,
    /// Where the earlier data went, if there was any.
    pub aside: Option<PathBuf>,
}

/// The folder `data` itself stays, since it may be a mount point or hold the backups.
pub fn restore(file: &Path, data: &Path, now: Moment) -> Result<Restored> {
    ensure!(!folder::is_in_use(data), folder::in_use(data));
    let staged = scratch(folder::nearest(data), SCRATCH)?;
    let backup = unpack(file, staged.path())?;
    mark_keys(&staged.path().join(MATRIX))?;
    let _lock = folder::lock(data)?;
    for made in [
        &data.join(folder::LOCK),
        &staged.path().join(DATABASE),
        &staged.path().join(MATRIX),
    ] {
        folder::hand_over(made, data);
    }
    let aside = exchange(staged.path(), data, now).with_context(|| {
        format!(
            "the restore into {} did not finish, and nothing was deleted; run it again",
            data.display()
        )
    })?;
    Ok(Restored { backup, aside })
}

fn mark_keys(matrix: &Path) -> io::Result<()> {
    if !matrix.exists() {
        return Ok(());
    }
    for entry in matrix.read_dir()? {
        let device = entry?.path();
        if device.is_dir() {
            fs::write(device.join(STALE_KEYS), "")?;
            folder::sync(&device)?;
        }
    }
    folder::sync(matrix)
}

fn exchange(staged: &Path, data: &Path, now: Moment) -> io::Result<Option<PathBuf>> {
    fs::write(data.join(RESTORING), "")?;
    folder::sync(data)?;
    let is_there = |name: &&str| data.join(name).symlink_metadata().is_ok();
    let old: Vec<_> = REPLACED.into_iter().filter(is_there).collect();
    let aside = (!old.is_empty()).then(|| shelf::unused(data, "replaced-", now, ""));
    if let Some(aside) = &aside {
        folder::create(aside)?;
        folder::hand_over(aside, data);
        for name in old {
            fs::rename(data.join(name), aside.join(name))?;
        }
        folder::sync(aside)?;
    }
    for name in [MATRIX, DATABASE] {
        if staged.join(name).exists() {
            fs::rename(staged.join(name), data.join(name))?;
        }
    }
    folder::sync(data)?;
    fs::remove_file(data.join(RESTORING))?;
    folder::sync(data)?;
    Ok(aside)
}
