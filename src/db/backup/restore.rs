//! Restores a backup into a data folder, and moves the earlier data aside.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use super::{Verified, backup_folder, scratch::Scratch, unpack};
use crate::db::folder::{self, DATABASE, MATRIX, RESTORING};
use crate::time::Moment;

/// The files that are moved aside. A leftover write-ahead log would corrupt the restored database.
const REPLACED: [&str; 5] = [
    DATABASE,
    "rookery.db-wal",
    "rookery.db-shm",
    "rookery.db-journal",
    MATRIX,
];

/// A marker file in a Matrix device's folder, which tells the adapter that the keys may be stale.
const STALE_KEYS: &str = "restored";

pub struct Restored {
    pub backup: Verified,
    /// Where the earlier data went, if there was any.
    pub aside: Option<PathBuf>,
}

/// The folder `data` itself stays, since it may be a mount point or hold the backups.
/// `amend` changes the database before it is put in place.
pub fn restore(
    file: &Path,
    data: &Path,
    now: Moment,
    amend: impl FnOnce(&Connection) -> rusqlite::Result<()>,
) -> Result<Restored> {
    ensure!(!folder::is_in_use(data), folder::in_use(data));
    let staged = Scratch::new(folder::nearest(data))?;
    let backup = unpack(file, staged.path())?;
    mark_keys_stale(&staged.path().join(MATRIX))?;
    amend(&Connection::open(staged.path().join(DATABASE))?)?;
    let _lock = folder::lock(data)?;
    folder::match_owner(&data.join(folder::LOCK), data);
    for name in [DATABASE, MATRIX] {
        folder::match_owner(&staged.path().join(name), data);
    }
    let aside = swap_in(staged.path(), data, now).with_context(|| {
        format!(
            "the restore into {} did not finish, and nothing was deleted; run it again",
            data.display()
        )
    })?;
    Ok(Restored { backup, aside })
}

fn mark_keys_stale(matrix: &Path) -> io::Result<()> {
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

fn swap_in(staged: &Path, data: &Path, now: Moment) -> io::Result<Option<PathBuf>> {
    fs::write(data.join(RESTORING), "")?;
    folder::sync(data)?;
    let is_there = |name: &&str| data.join(name).symlink_metadata().is_ok();
    let old: Vec<_> = REPLACED.into_iter().filter(is_there).collect();
    let aside = (!old.is_empty()).then(|| backup_folder::unused_path(data, "replaced-", now, ""));
    if let Some(aside) = &aside {
        folder::create(aside)?;
        folder::match_owner(aside, data);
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
