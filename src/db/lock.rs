//! A lock on a file or a folder, which other processes respect.

use std::fs::{File, TryLockError};

/// Released when it is dropped.
pub(super) struct FileLock(File);

impl FileLock {
    pub fn exclusive(file: File) -> Result<Self, TryLockError> {
        file.try_lock().map(|()| Self(file))
    }

    pub fn shared(file: File) -> Result<Self, TryLockError> {
        file.try_lock_shared().map(|()| Self(file))
    }
}

impl Drop for FileLock {
    /// Closing the file is not enough. A child process that another thread is starting has a copy
    /// of every open file for a moment, and the lock lasts until the last copy is closed.
    fn drop(&mut self) {
        // If this fails, closing the file still releases the lock.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_when_it_is_dropped_though_a_copy_of_its_file_is_still_open() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open = || File::open(file.path()).unwrap();
        for take in [FileLock::exclusive, FileLock::shared] {
            let lock = take(open()).unwrap();
            let _copy = lock.0.try_clone().unwrap();
            assert!(FileLock::exclusive(open()).is_err());
            drop(lock);
            assert!(FileLock::exclusive(open()).is_ok());
        }
    }
}
