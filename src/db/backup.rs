//! Backups of the data folder: making one while the bot runs, and restoring one while it is
//! stopped.

mod archive;
mod backup_folder;
mod restore;
pub mod scratch;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use archive::Manifest;
pub use backup_folder::BackupFolder;
pub use restore::{Restored, restore};

use self::scratch::Scratch;
use super::damage::is_damage;
use super::folder::{self, DATABASE, MATRIX};
use super::inspect::{self, Contents};
use super::is_disk_full;
use crate::time::Moment;

/// A backup that has been read to its end and found sound.
pub struct Verified {
    pub manifest: Manifest,
    pub contents: Contents,
}

/// Backs up the folder `data` to the file `to`, which appears only once it has been read back.
pub fn make(data: &Path, to: &Path, now: Moment) -> Result<Verified> {
    let name = to.file_name().unwrap_or_default().to_string_lossy();
    ensure!(
        name != folder::LOCK && !name.starts_with(DATABASE)
            || folder::parent(to).canonicalize().ok() != data.canonicalize().ok(),
        "{name} is the name of one of the bot's own files, so it was left alone; choose another name"
    );
    // An empty file is what `mktemp` gives.
    let is_free = !to.exists() || to.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
    ensure!(
        is_free || archive::is_backup(to),
        "{} exists and is not a Rookery backup, so it was left alone; choose another name",
        to.display()
    );
    let parent = std::path::absolute(folder::parent(to))?;
    let first_made = parent.ancestors().take_while(|it| !it.exists()).last();
    let made = write(data, to, now);
    // Fix the owner even after a failure, which may have created the folder for scheduled backups.
    if let (Ok(parent), Ok(data)) = (parent.canonicalize(), data.canonicalize())
        && parent.starts_with(&data)
    {
        folder::match_owner(first_made.unwrap_or(to), &data);
    }
    made
}

/// Reads a backup as a restore would, and keeps nothing.
pub fn verify(file: &Path) -> Result<Verified> {
    unpack(file, Scratch::new(&std::env::temp_dir())?.path())
}

fn write(data: &Path, to: &Path, now: Moment) -> Result<Verified> {
    folder::ensure_restore_finished(data)?;
    folder::ensure_not_lost(data)?;
    let exists = data.join(DATABASE).try_exists();
    ensure!(
        exists.with_context(|| format!("cannot read {}", data.display()))?,
        "there is nothing to back up: {} has no {DATABASE}. Name the bot's data folder with \
         --data, or its settings with --config",
        data.display()
    );
    let parent = folder::parent(to);
    folder::create(parent).with_context(|| format!("cannot create {}", parent.display()))?;
    let scratch = Scratch::new(parent)?;
    let (copies, draft) = (scratch.path().join("copies"), scratch.path().join("draft"));
    let cannot_write = || format!("cannot write {}; is its disk full?", to.display());

    let names = copy(data, &copies)?;
    archive::pack(&copies, &names, &draft, now).with_context(cannot_write)?;
    fs::remove_dir_all(&copies)?;
    let verified = unpack_and_examine(&draft, &copies).with_context(|| {
        format!(
            "no backup was kept, since the copy of {} is not sound; run `rookery doctor`",
            data.display()
        )
    })?;
    (fs::rename(&draft, to).and_then(|()| folder::sync(parent))).with_context(cannot_write)?;
    Ok(verified)
}

/// Copies the files for a backup, and lists them. The database is copied first, so that the Matrix
/// keys are at least as new as the messages that the database records as read.
fn copy(data: &Path, copies: &Path) -> Result<Vec<String>> {
    let mut names = vec![DATABASE.to_owned()];
    names.extend(folder::matrix_files(data)?);
    for name in &names {
        let (from, to) = (data.join(name), copies.join(name));
        folder::create(folder::parent(&to))?;
        // Closing a database that was opened as a plain file would drop this process's locks on it.
        let copied = if folder::is_database(name) {
            inspect::snapshot(&from, &to)
        } else {
            fs::copy(&from, &to).map(drop).map_err(Into::into)
        };
        copied.map_err(|error| {
            let advice = match is_disk_full(&error) {
                true => "; its disk or the backup's seems to be full, so free some space there",
                false => "",
            };
            error.context(format!("cannot copy {}{advice}", from.display()))
        })?;
    }
    Ok(names)
}

fn unpack(file: &Path, into: &Path) -> Result<Verified> {
    let name = file.display();
    ensure!(
        !file.is_dir(),
        "{name} is a folder; name one backup in it, such as the newest"
    );
    File::open(file).with_context(|| format!("cannot read {name}"))?;
    unpack_and_examine(file, into)
        .with_context(|| format!("cannot use {name}, and nothing was changed"))
}

fn unpack_and_examine(file: &Path, copies: &Path) -> Result<Verified> {
    let manifest = archive::unpack(file, copies)?;
    let name_file = |error: anyhow::Error, name: &str| match is_damage(&error) {
        true => error.context(format!("{name} is damaged")),
        false => error.context(name.to_owned()),
    };
    let is_store = |name: &&String| name.starts_with(MATRIX) && folder::is_database(name);
    for name in manifest.files.keys().filter(is_store) {
        inspect::verify(&copies.join(name)).map_err(|error| name_file(error, name))?;
    }
    let contents = (inspect::examine(&copies.join(DATABASE)))
        .and_then(|contents| contents.context("it is blank"))
        .map_err(|error| name_file(error, DATABASE))?;
    Ok(Verified { manifest, contents })
}
