//! The hidden folder in which a backup is made or unpacked. It holds a whole copy of the data, so
//! one that a killed process has left behind is removed at the next chance.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::db::lock::FileLock;

const PREFIX: &str = ".rookery-scratch-";
/// Earlier versions used this for scheduled backups, and may have left such a folder behind.
const OLD_PREFIX: &str = ".rookery-auto-scratch-";

pub struct Scratch {
    folder: TempDir,
    /// Keeps other processes from removing the folder. Not every system can lock a folder.
    _lock: Option<FileLock>,
}

impl Scratch {
    /// A private folder in `beside`, so that what is finished there can be renamed into place.
    pub fn new(beside: &Path) -> Result<Self> {
        remove_abandoned(beside);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = (builder.prefix(&own_prefix()).tempdir_in(beside))
            .with_context(|| format!("cannot write to {}", beside.display()))?;
        Ok(Self {
            _lock: lock(folder.path()),
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the scratch folders in `folder` that no process is using.
pub fn remove_abandoned(folder: &Path) {
    remove(folder, |name, path| {
        (name.starts_with(PREFIX) || name.starts_with(OLD_PREFIX)) && lock(path).is_some()
    });
}

/// Removes this process's own, when it is about to exit in the middle of its work.
pub fn remove_own(folder: &Path) {
    remove(folder, |name, _| name.starts_with(&own_prefix()));
}

fn own_prefix() -> String {
    format!("{PREFIX}{}-", std::process::id())
}

fn lock(folder: &Path) -> Option<FileLock> {
    FileLock::exclusive(File::open(folder).ok()?).ok()
}

fn remove(folder: &Path, is_unwanted: impl Fn(&str, &Path) -> bool) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_unwanted(&entry.file_name().to_string_lossy(), &entry.path()) {
            // What cannot be removed now is tried again next time.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
