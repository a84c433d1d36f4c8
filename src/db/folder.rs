//! The data folder: what it holds, and the lock that keeps it to one writer.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::damage::wal_path;
use super::lock::FileLock;

pub const DATABASE: &str = "rookery.db";
/// The Matrix session, and a folder of stores for each device.
pub(super) const MATRIX: &str = "matrix";
/// A marker that exists while a restore is swapping files, which takes several renames.
pub(super) const RESTORING: &str = "rookery.restoring";
/// A marker that exists once the folder has held a database.
const USED: &str = "rookery.used";
pub const LOCK: &str = "rookery.lock";

/// Creates the folder if need be, and holds it until the lock is dropped.
pub(super) fn lock(folder: &Path) -> Result<FileLock> {
    let name = folder.display();
    let file =
        (create(folder).and_then(|()| File::create(folder.join(LOCK)))).with_context(|| {
            format!("cannot write to the data folder {name}; choose another with --data")
        })?;
    match FileLock::exclusive(file) {
        Ok(lock) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!(in_use(folder)),
        Err(TryLockError::Error(error)) => {
            Err(error).context(format!("cannot lock the data folder {name}"))
        }
    }
}

pub(super) fn in_use(folder: &Path) -> String {
    format!(
        "another Rookery is using the data folder {}; stop it, or choose another folder with \
         --data",
        folder.display()
    )
}

/// Whether a Rookery is running on it.
pub fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|file| matches!(FileLock::shared(file), Err(TryLockError::WouldBlock)))
}

/// Refuses a folder in which a restore was interrupted, as it may mix old and new files.
pub fn ensure_restore_finished(folder: &Path) -> Result<()> {
    ensure!(
        !folder.join(RESTORING).exists(),
        "a restore into {} has not finished; run `rookery restore` again",
        folder.display()
    );
    Ok(())
}

/// Refuses a folder whose database has been emptied or deleted. Starting afresh would hide the
/// loss, and in time backups of the empty database would replace the good ones.
pub fn ensure_not_lost(folder: &Path) -> Result<()> {
    let (database, used) = (folder.join(DATABASE), folder.join(USED));
    let is_empty = |path: &Path| match path.metadata() {
        Ok(file) => file.len() == 0,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    };
    ensure!(
        !(used.exists() && is_empty(&database) && is_empty(&wal_path(&database))),
        "{} is empty or gone, though this folder has been used; `rookery restore` puts a backup in \
         its place, or delete {} to start afresh",
        database.display(),
        used.display()
    );
    Ok(())
}

pub(super) fn mark_used(folder: &Path) {
    // A failure is harmless: either the marker exists, or the next start tries again.
    let _ = create_file(&folder.join(USED));
}

/// The Matrix session, keys and stores, by their paths from the data folder.
pub fn matrix_files(folder: &Path) -> Result<Vec<String>> {
    let is_temporary = |name: &str| {
        let mut ends = ["-wal", "-shm", "-journal", ".new"].into_iter();
        ends.any(|end| name.ends_with(end))
    };
    let (mut files, mut folders) = (Vec::new(), vec![MATRIX.to_owned()]);
    while let Some(parent) = folders.pop() {
        let path = folder.join(&parent);
        let entries = match path.read_dir() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            entries => entries.with_context(|| format!("cannot read {}", path.display()))?,
        };
        for entry in entries {
            let entry = entry?;
            let name = format!("{parent}/{}", entry.file_name().to_string_lossy());
            if !is_backed_up(&name) || is_temporary(&name) {
                continue;
            }
            if entry.path().is_dir() {
                folders.push(name);
            } else if entry.path().is_file() {
                files.push(name);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Whether a backup may hold a file of this name. No such name can escape the data folder.
pub(super) fn is_backed_up(name: &str) -> bool {
    let is_plain = |part: &&str| {
        let fits = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        !part.is_empty() && !part.starts_with('.') && part.chars().all(fits)
    };
    match &name.split('/').collect::<Vec<_>>()[..] {
        [DATABASE] => true,
        [MATRIX, rest @ ..] => matches!(rest.len(), 1 | 2) && rest.iter().all(is_plain),
        _ => false,
    }
}

pub fn is_database(name: &str) -> bool {
    name == DATABASE || name.ends_with(".sqlite3")
}

/// `path` itself, or the closest folder above it that exists.
pub fn nearest(path: &Path) -> &Path {
    let found = path.ancestors().find(|path| path.exists());
    found.unwrap_or(Path::new("."))
}

pub fn parent(path: &Path) -> &Path {
    let parent = path.parent().filter(|path| *path != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Creates a folder for its owner alone, since ours hold private games and encryption keys.
pub(super) fn create(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Creates a new file for its owner alone.
pub(super) fn create_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Gives `path` and all within it to whoever owns the folder `data`, so that what root makes there
/// does not lock the bot out. Only root may give files away, and only root needs to.
pub(super) fn match_owner(path: &Path, data: &Path) {
    #[cfg(unix)]
    if let Ok((owner, made)) = (data.metadata()).and_then(|it| Ok((it, path.symlink_metadata()?))) {
        use std::os::unix::fs::{MetadataExt, lchown};
        let entries = made.is_dir().then(|| path.read_dir().ok()).flatten();
        for entry in entries.into_iter().flatten().flatten() {
            match_owner(&entry.path(), data);
        }
        let _ = lchown(path, Some(owner.uid()), Some(owner.gid()));
    }
    #[cfg(not(unix))]
    let _ = (path, data);
}

/// Makes the names in a folder survive a power cut.
pub(super) fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
